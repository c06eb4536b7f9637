#pragma once

#include <vector>

#include "formats/tiled/tiled_tilesets.hpp"

namespace tierline::detail {

/// The cells of a tile layer, as `MapLayer::blocks` holds them.
[[nodiscard]] std::vector<CellBlock> read_tiled_cells(MapBuilder& builder, const TiledTilesets& tilesets, Node layer,
                                                      bool infinite);

}  // namespace tierline::detail
