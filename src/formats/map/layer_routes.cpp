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

bool has_tile_objects(const MapLayer& layer) {
    return std::ranges::any_of(layer.objects,
                               [](const MapObject& object) { return object.shape == MapObject::Shape::tile; });
}

/// On a map of diamonds or hexagons, a layer that is moved straight up by half a cell or more is an upper floor.
/// Less is a nudge. A lowest layer that is moved down is a basement, and lifts nothing.
float lift_of(const MapLayer& layer, const MapLayer* lowest) {
    if (lowest == nullptr || layer.grid.shape == TileGrid::Shape::orthogonal || layer.kind == MapLayer::Kind::image)
        return 0;
    const float lift = std::min(lowest->offset.y, 0.0F) - layer.offset.y;
    return layer.offset.x == lowest->offset.x && lift * 2 >= static_cast<float>(layer.grid.cell_size.height) ? lift : 0;
}

bool looks_upright(const Map& map, const MapLayer& layer, bool over_tiles, bool is_upper_floor) {
    if (layer.parallax != Vec2{1, 1}) return false;
    return (over_tiles && has_tall_tiles(map, layer)) || (is_upper_floor && !layer.blocks.empty()) ||
           has_tile_objects(layer);
}

/// Whether it can come to lie over any part of the map, as the view pans.
bool is_overlay(const MapLayer& layer, const MapPlacement& placement) {
    const bool shows = !layer.blocks.empty() || !layer.image.source.empty() || has_tile_objects(layer);
    return layer.visible && shows &&
           (layer.repeat_x || layer.repeat_y || (placement.parallax && layer.parallax != Vec2{1, 1}));
}

/// Gives a scene layer to each route that has none, so that the editor's order holds.
void route_the_rest(std::span<LayerRoute> routes, const Map& map, const MapPlacement& placement) {
    using Way = LayerRoute::Way;
    const auto is_free_overlay = [&](std::size_t index) {
        return !routes[index].layer && !routes[index].sorts() && is_overlay(map.layers[index], placement);
    };
    std::size_t end = routes.size();
    while (end > 0 && !(routes[end - 1].sorts() && map.layers[end - 1].visible)) --end;
    // What lies under an overlay cannot sort with what lies over it.
    std::size_t start = end;
    while (start > 0 && !is_free_overlay(start - 1)) --start;

    const Layer ground = placement.ground ? placement.ground : Layer{1};
    bool is_over_sorted = false;
    bool is_over_overlay = false;
    for (std::size_t index = 0; index < routes.size(); ++index) {
        LayerRoute& route = routes[index];
        is_over_overlay = is_over_overlay || (is_over_sorted && is_free_overlay(index));
        if (route.layer) {
            is_over_sorted = is_over_sorted || (route.sorts() && route.layer == placement.sorted);
        } else if (route.sorts() && index >= start) {
            route.layer = placement.sorted;
            is_over_sorted = true;
        } else if (placement.above && end > 0 && index >= end) {
            route = {placement.above};
        } else if (is_over_overlay) {
            route = {placement.sorted, Way::in_front};
        } else {
            route = {ground, is_over_sorted ? Way::flat_if_clear : Way::flat, route.lift};
        }
    }
}

Result<void> check_layers(const Scene& scene, const MapPlacement& placement) {
    if (scene.layer_count() == 0) return Error{Code::invalid, "the scene needs a layer before it can take a map"};
    for (const Layer layer : {placement.ground, placement.sorted, placement.above}) {
        if (const Status status = layer.status(); !status)
            return Error{status.code(), std::string{"the map's `ground`, `sorted` or `above`: "} + status.message()};
    }
    return {};
}

}  // namespace

Result<std::vector<LayerRoute>> route_layers(const Scene& scene, const Map& map, const MapPlacement& placement) {
    if (const Result<void> checked = check_layers(scene, placement); !checked) return checked.error();
    const bool any_given = placement.ground || placement.sorted || placement.above;
    const std::vector<LayerWish> wishes = wishes_of(map);
    const bool guess = std::ranges::none_of(wishes, [](const LayerWish& wish) { return wish.sorted.value_or(false); });

    std::vector<LayerRoute> routes;
    const MapLayer* lowest_tiles = nullptr;
    bool over_sorted = false;
    for (const MapLayer& layer : map.layers) {
        const LayerWish& wish = wishes[routes.size()];
        LayerRoute route{{wish.layer.empty() ? std::uint8_t{} : scene.find_layer(wish.layer).number}};
        if (!wish.layer.empty() && !route.layer && any_given) {
            return Error{Code::not_found, "the map's layer " + quote(layer.name) + " asks for the scene layer " +
                                              quote(wish.layer) + ", which the scene lacks"};
        }
        route.lift = lift_of(layer, lowest_tiles);
        if ((route.layer || placement.sorted) && layer.kind != MapLayer::Kind::group) {
            const bool is_upper_floor = over_sorted && route.lift > 0;
            if (wish.sorted.value_or(false)) route.way = LayerRoute::Way::sorted;
            if (!wish.sorted && guess && looks_upright(map, layer, lowest_tiles != nullptr, is_upper_floor))
                route.way = LayerRoute::Way::guessed;
        }
        over_sorted = over_sorted || route.sorts();
        if (lowest_tiles == nullptr && !layer.blocks.empty()) lowest_tiles = &layer;
        routes.push_back(route);
    }

    route_the_rest(routes, map, placement);
    return routes;
}

}  // namespace tierline::detail
