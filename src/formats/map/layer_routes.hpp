#pragma once

#include <vector>

#include <tierline/formats/map_scene.hpp>

namespace tierline::detail {

/// Where one layer of a map goes in a scene.
struct LayerRoute {
    Layer layer{};
    /// Its tiles and objects sort each on its own, among the layer's other tasks.
    bool sorted = false;
};

/// A route for each of the map's layers, by the rules of `MapPlacement`.
Result<std::vector<LayerRoute>> route_layers(const Scene& scene, const Map& map, const MapPlacement& placement);

}  // namespace tierline::detail
