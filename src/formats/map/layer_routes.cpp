#include "formats/map/layer_routes.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

/// What a layer's properties, or its groups', ask for.
struct LayerWish {
    std::optional<bool> sorted{};
    std::string_view layer{};
};

std::vector<LayerWish> wishes_of(const Map& map) {
    std::vector<LayerWish> wishes;
    for (const MapLayer& layer : map.layers) {
        LayerWish wish = layer.group && *layer.group < wishes.size() ? wishes[*layer.group] : LayerWish{};
        if (layer.properties.find("tierline.sort") != nullptr) {
            // An author may have left the property a string, as Tiled first offers it.
            wish.sorted = layer.properties.flag("tierline.sort") || layer.properties.text("tierline.sort") == "true";
        }
        wish.layer = layer.properties.text("tierline.layer", wish.layer);
        wishes.push_back(wish);
    }
    return wishes;
}

bool has_tall_tiles(const Map& map, const MapLayer& layer) {
    const float tall = static_cast<float>(layer.grid.cell_size.height) * 1.5F;
    const auto is_tall = [&](TileRef ref) {
        if (ref.index == 0 || ref.index >= map.tiles.size()) return false;
        const Tile& tile = map.tiles[ref.index].tile;
        return (tile.size.y != 0 ? tile.size.y : tile.clip.bounds().height) - tile.offset.y >= tall;
    };
    return std::ranges::any_of(layer.blocks,
                               [&](const CellBlock& block) { return std::ranges::any_of(block.tiles, is_tall); });
}

bool looks_upright(const Map& map, const MapLayer& layer, bool over_tiles) {
    if (layer.parallax != Vec2{1, 1}) return false;
    return (over_tiles && has_tall_tiles(map, layer)) ||
           std::ranges::any_of(layer.objects,
                               [](const MapObject& object) { return object.shape == MapObject::Shape::tile; });
}

void route_flat_layers(std::span<LayerRoute> routes, const MapPlacement& placement,
                       std::optional<std::size_t> last_sorted) {
    const Layer ground = placement.ground ? placement.ground : Layer{1};
    for (std::size_t index = 0; index < routes.size(); ++index) {
        const bool above = placement.above && last_sorted && index > *last_sorted;
        if (!routes[index].layer) routes[index].layer = above ? placement.above : ground;
    }
}

}  // namespace

Result<std::vector<LayerRoute>> route_layers(const Scene& scene, const Map& map, const MapPlacement& placement) {
    if (scene.layer_count() == 0) return Error{Code::invalid, "the scene needs a layer before it can take a map"};
    const bool any_given = placement.ground || placement.sorted || placement.above;
    const std::vector<LayerWish> wishes = wishes_of(map);
    const bool guess = std::ranges::none_of(wishes, [](const LayerWish& wish) { return wish.sorted.value_or(false); });

    std::vector<LayerRoute> routes;
    std::optional<std::size_t> last_sorted;
    bool over_tiles = false;
    for (const MapLayer& layer : map.layers) {
        const LayerWish& wish = wishes[routes.size()];
        LayerRoute route{wish.layer.empty() ? Layer{} : scene.find_layer(wish.layer)};
        if (!wish.layer.empty() && !route.layer && any_given) {
            return Error{Code::not_found, "the map's layer " + quote(layer.name) + " asks for the scene layer " +
                                              quote(wish.layer) + ", which the scene lacks"};
        }
        if ((route.layer || placement.sorted) && layer.kind != MapLayer::Kind::group) {
            route.sorted = wish.sorted ? *wish.sorted : guess && looks_upright(map, layer, over_tiles);
        }
        if (route.sorted) last_sorted = routes.size();
        if (route.sorted && !route.layer) route.layer = placement.sorted;
        over_tiles = over_tiles || !layer.blocks.empty();
        routes.push_back(route);
    }

    route_flat_layers(routes, placement, last_sorted);
    return routes;
}

}  // namespace tierline::detail
