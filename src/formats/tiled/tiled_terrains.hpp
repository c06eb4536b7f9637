#pragma once

#include <cstdint>
#include <map>

#include "formats/map/map_builder.hpp"

namespace tierline::detail {

/// A tileset's entries for single tiles, by id.
using TileNodes = std::map<std::uint32_t, Node>;

/// Adds the terrain sets of the builder's last tileset, whose tiles start at the index `first_tile`.
/// A map draws without them, so a fault in one is a warning.
void read_tiled_terrains(MapBuilder& builder, Node tileset, const TileNodes& tiles, std::size_t first_tile);

}  // namespace tierline::detail
