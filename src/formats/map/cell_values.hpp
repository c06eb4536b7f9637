#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/document/document.hpp"

namespace tierline::detail {

/// How a layer of Tiled stores its cells. The default is a plain list, as LDtk has too.
struct CellEncoding {
    std::string_view encoding{};
    std::string_view compression{};
};

/// A number for each cell of an area, row after row. Fails the load, and gives none, unless `data` has just as many.
[[nodiscard]] std::vector<std::uint32_t> read_cell_values(Node data, Size area, CellEncoding how = {});

}  // namespace tierline::detail
