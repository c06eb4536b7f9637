#pragma once

#include <span>
#include <string_view>

#include "formats/sheets/sheet_builder.hpp"

namespace tierline::detail {

/// A frame of a JSON sheet, as the builder has it.
struct JsonFrame {
    std::string_view name;
    std::size_t draft = 0;
    Cut cut;
    Vec2 corner;
};

/// Reads what Aseprite adds to a JSON sheet: tags, layers and slices.
void read_aseprite_meta(SheetBuilder& builder, Node meta, std::span<const JsonFrame> frames);

}  // namespace tierline::detail
