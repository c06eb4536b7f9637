#pragma once

#include <cstdint>
#include <vector>

#include <tierline/formats/map_scene.hpp>

namespace tierline::detail {

/// Where one layer of a map goes in a scene.
struct LayerRoute {
    enum class Way : std::uint8_t {
        flat,
        /// Its tiles and objects sort each on its own, among the layer's other tasks.
        sorted,
        /// The same, though its author did not ask for that. So its low tiles lie under the units.
        guessed,
        /// Flat, unless it covers something that sorts. Then it goes to the sorted layer, under the units.
        flat_if_clear,
        /// Flat, in front of all else in the sorted layer.
        in_front,
    };

    Layer layer{};
    Way way = Way::flat;
    /// How far its offset lifts it above the ground, in projected units.
    float lift = 0;

    [[nodiscard]] bool sorts() const { return way == Way::sorted || way == Way::guessed; }
};

/// A route for each of the map's layers, by the rules of `MapPlacement`.
Result<std::vector<LayerRoute>> route_layers(const Scene& scene, const Map& map, const MapPlacement& placement);

}  // namespace tierline::detail
