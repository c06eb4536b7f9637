#include <tierline/formats/map_scene.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "formats/map/layer_routes.hpp"
#include "formats/map/map_pieces.hpp"
#include "formats/map/plane.hpp"
#include "scene/space/projection.hpp"

namespace tierline::detail {
namespace {

using RouteWay = LayerRoute::Way;

/// How much further off a picture of this height must sort to lie under every unit that overlaps it.
float depth_to_lie_under(float height) {
    constexpr float art_below_the_feet = 128;
    return height + art_below_the_feet;
}

/// Adds the tasks of one map. After a refusal it adds no more; and unless it is told to `keep` them, it ends them.
class MapAdder {
public:
    MapAdder(Scene& scene, const Map& map, const MapPlacement& placement)
        : scene_(scene), map_(map), placement_(placement), pieces_(map, scene.projection()), tiles_(map.tile_set()) {
        placed_.layers.reserve(map.layers.size());
        placed_.group = add(Group{}, {.at = placement.at, .parent = placement.parent});
        origin_ = scene.position(placed_.group).value_or(Vec3{});
    }
    MapAdder(const MapAdder&) = delete;
    MapAdder& operator=(const MapAdder&) = delete;
    ~MapAdder() {
        if (placed_.group) scene_.end(placed_.group);
    }

    void add_layer(const MapLayer& layer, LayerRoute route) {
        PlacedLayer& placed = placed_.layers.emplace_back();
        if (layer.kind == MapLayer::Kind::group || !status_) return;
        TileLayer cells{layer.grid, tiles_, {.tall = route.sorts(), .blend = layer.blend}};
        for (const auto& [area, tiles] : layer.blocks) {
            if (status_ && !area.empty()) status_ = cells.set_block(area, tiles);
        }
        route_ = route;
        order_ = route.sorts() ? &order_of(route.layer) : nullptr;
        if (route.way == RouteWay::flat_if_clear && covers_sorted(layer, cells)) {
            route_.layer = placement_.sorted;
            order_ = &order_of(route_.layer);
        }

        placed.task = add_holder(layer);
        if (layer.kind == MapLayer::Kind::image) {
            add(Backdrop{layer.image, layer.image_scale, layer.repeat_x, layer.repeat_y, layer.blend},
                {.at = place_of(pieces_.image(layer), layer.visible).value_or(pieces_.in_scene(layer.offset)),
                 .parent = placed.task});
        } else if (layer.kind != MapLayer::Kind::objects) {
            if (order_ != nullptr) settle_cells(layer, cells);
            placed.tiles = add(std::move(cells), {.at = pieces_.in_scene(layer.offset), .parent = placed.task});
            add_stacked(layer, placed.task);
        }
        for (const MapObject& object : layer.objects) placed.objects.push_back(add_object(layer, object, placed.task));
        if (!layer.visible) scene_.set_visible(placed.task, false);
    }

    Result<PlacedMap> keep() {
        if (!status_) return Error{status_.code(), std::string{"the scene refused the map: "} + status_.message()};
        return std::exchange(placed_, {});
    }

private:
    template <class Task>
    Handle<Task> add(Task task, const Placement& placement) {
        if (!status_) return {};
        const Added<Task> added = scene_.add(std::move(task), placement);
        status_ = added.status();
        return added;
    }

    EditorOrder& order_of(Layer layer) {
        const auto side = static_cast<float>(std::max(map_.grid.cell_size.width, map_.grid.cell_size.height));
        return orders_.try_emplace(layer.number, scene_.projection(), scene_.layer_sort(layer), side).first->second;
    }

    bool covers_sorted(const MapLayer& layer, const TileLayer& cells) {
        EditorOrder& order = order_of(placement_.sorted);
        const auto covers = [&](const std::optional<LoosePiece>& piece) {
            return piece && order.covers_any(pieces_.sorting(*piece, origin_));
        };
        bool found =
            covers(pieces_.image(layer)) ||
            std::ranges::any_of(layer.objects,
                                [&](const MapObject& object) { return covers(pieces_.object(layer, object)); }) ||
            std::ranges::any_of(layer.stacked,
                                [&](const StackedTile& tile) { return covers(pieces_.stacked(layer, tile, {})); });
        TileLayerAccess::for_each_tile(cells, scene_.projection(), [&](const TilePose& tile) {
            found = found || order.covers_any(pieces_.sorting(tile, origin_ + pieces_.in_scene(layer.offset)));
        });
        return found;
    }

    /// How much nearer a picture of the current layer sorts, unless it must pass another.
    [[nodiscard]] float usually_nearer(float height) const {
        return route_.sorts() || route_.lift > 0 ? route_.lift : -depth_to_lie_under(height);
    }

    void settle_cells(const MapLayer& layer, TileLayer& cells) {
        const auto cell_height = static_cast<float>(layer.grid.cell_size.height);
        const float usual = usually_nearer(cell_height);
        const bool may_lie =
            route_.way == RouteWay::guessed && route_.lift == 0 && layer.grid.shape != TileGrid::Shape::orthogonal;
        const Vec3 origin = origin_ + pieces_.in_scene(layer.offset);
        TileLayerAccess::sort_tiles(cells, usual);
        TileLayerAccess::for_each_tile(cells, scene_.projection(), [&](const TilePose& tile) {
            const MapPiece piece = pieces_.sorting(tile, origin);
            const float cell_top = scene_.projection().project(piece.at).y - cell_height / 2;
            const bool lies = may_lie && !tile.tile->sort_point && piece.ink.bounds().top > cell_top - 0.5F;
            TileLayerAccess::set_nearer(
                cells, tile.cell,
                order_->settle(piece, lies ? -depth_to_lie_under(cell_height) : usual, layer.visible));
        });
    }

    /// Where a piece of the current layer goes: on its line of sight, where it sorts in the editor's order.
    std::optional<Vec3> place_of(const std::optional<LoosePiece>& piece, bool is_shown) {
        if (!piece) return std::nullopt;
        if (order_ == nullptr) return piece->at;
        const float nearer =
            order_->settle(pieces_.sorting(*piece, origin_), usually_nearer(std::abs(piece->picture.size.y)), is_shown);
        return piece->at + towards_eye(scene_.projection()) * nearer;
    }

    /// The parent of a layer's tasks. Where they must not sort each on its own, it is a sprite that binds them.
    TaskId add_holder(const MapLayer& layer) {
        Placement placement{.layer = route_.layer, .parent = placed_.group, .tint = layer.tint};
        if (placement_.parallax && layer.parallax != Vec2{1, 1}) {
            // A scene's parallax turns about the projected origin, and the map's about a point of its own.
            const Vec2 still =
                (scene_.projection().project(origin_) - Projected{}) + (map_.parallax_origin - Projected{});
            placement.at = pieces_.in_scene(times(still, layer.parallax - Vec2{1, 1}));
            placement.parallax = layer.parallax;
        }
        if (order_ != nullptr || scene_.layer_sort(route_.layer) == Sort::by_creation) return add(Group{}, placement);

        const bool in_front = route_.way == RouteWay::in_front;
        constexpr float margin = 2048;
        const Vec3 place =
            pieces_.in_scene({map_.canvas.x, map_.canvas.y + (in_front ? map_.canvas.height + margin : -margin)});
        const Vec3 far_off = Vec3{1, 1, 1} * (in_front ? 0x1p26F : -0x1p26F);
        TaskId& binder = binders_[{route_.layer.number, in_front}];
        if (!binder)
            binder = add(Sprite{},
                         {.layer = route_.layer, .at = place, .parent = placed_.group, .box = Box{far_off, far_off}});
        placement.parent = binder;
        placement.at = placement.at - place;
        return add(Sprite{}, placement);
    }

    /// Runs of flat tiles share a task, which the scene culls as one.
    void add_stacked(const MapLayer& layer, TaskId parent) {
        const std::size_t run = order_ != nullptr ? 1 : 64;
        for (std::size_t first = 0; first < layer.stacked.size(); first += run) {
            LooseTiles loose;
            Vec3 at;
            for (const StackedTile& tile :
                 std::span{layer.stacked}.subspan(first, std::min(run, layer.stacked.size() - first))) {
                const std::optional<LoosePiece> piece =
                    pieces_.stacked(layer, tile, foot_of(layer, layer.stacked[first]));
                at = place_of(piece, layer.visible).value_or(at);
                if (piece) loose.pieces.push_back(piece->picture);
            }
            add(std::move(loose), {.at = at, .parent = parent});
        }
    }

    TaskId add_object(const MapLayer& layer, const MapObject& object, TaskId parent) {
        const std::optional<LoosePiece> piece = pieces_.object(layer, object);
        if (!piece) return {};
        const Placement placement{.at = place_of(piece, layer.visible && object.visible).value_or(Vec3{}),
                                  .parent = parent,
                                  .box = object.box,
                                  .tint = white.faded(object.opacity)};
        const TaskId task = piece->is_sprite ? TaskId{add(piece->sprite(), placement)}
                                             : TaskId{add(LooseTiles{{piece->picture}}, placement)};
        if (!object.visible) scene_.set_visible(task, false);
        return task;
    }

    Scene& scene_;
    const Map& map_;
    const MapPlacement& placement_;
    MapPieces pieces_;
    TileSet tiles_;
    PlacedMap placed_;
    Vec3 origin_;  ///< Of the map, in the world.
    Status status_;
    /// By scene layer, behind or in front: what holds flat layers in their order, where they would sort otherwise.
    std::map<std::pair<int, bool>, TaskId> binders_;
    std::map<int, EditorOrder> orders_;  ///< By scene layer.

    // The current layer.
    LayerRoute route_;
    EditorOrder* order_ = nullptr;  ///< Null if it is flat.
};

}  // namespace
}  // namespace tierline::detail

namespace tierline {

Result<PlacedMap> add_map(Scene& scene, const Map& map, const MapPlacement& placement) {
    const Result<std::vector<detail::LayerRoute>> routes = detail::route_layers(scene, map, placement);
    if (!routes) return routes.error();
    detail::MapAdder adder{scene, map, placement};
    for (std::size_t index = 0; index < map.layers.size(); ++index)
        adder.add_layer(map.layers[index], (*routes)[index]);
    return adder.keep();
}

}  // namespace tierline
