#pragma once

#include "formats/map/map_builder.hpp"

namespace tierline::detail {

/// Adds the layers of an LDtk level, from the bottom up, with the project's tilesets.
void read_ldtk_layers(MapBuilder& builder, Node project, Node level);

}  // namespace tierline::detail
