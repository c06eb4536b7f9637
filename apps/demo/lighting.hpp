#pragma once

#include <cstdint>

#include <tierline/formats/map_scene.hpp>

#include "demo/world.hpp"

namespace tierline::demo {

enum class Hour : std::uint8_t { day, dusk, night };

[[nodiscard]] Color ambient_at(Hour hour);

/// Hangs a lamp on each of the map's buildings, which it knows by their names.
void add_lamps(World& world, const Map& map, const PlacedMap& placed);

}  // namespace tierline::demo
