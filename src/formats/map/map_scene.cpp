#include <tierline/formats/map_scene.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "formats/map/layer_routes.hpp"
#include "formats/map/map_tasks.hpp"
#include "formats/map/plane.hpp"

namespace tierline {
namespace detail {
namespace {

/// Mirrors and turns a tile's picture, of `size` before that, whose box has its top-left at `corner`.
Look tile_look(TileRef tile, Vec2 corner, Vec2 size, const MapLayer& layer) {
    Look look{.offset = corner + size * 0.5F, .blend = layer.blend};
    look.scale = {tile.mirror_x ? -1.0F : 1, tile.mirror_y ? -1.0F : 1};
    if (layer.grid.shape == TileGrid::Shape::hexagonal) {
        look.rotation = Angle::degrees((tile.transpose ? 60.0F : 0) + (tile.turn_120 ? 120.0F : 0));
    } else if (tile.transpose) {
        look.rotation = Angle::degrees(90);
        look.scale = {look.scale.y, -look.scale.x};
        look.offset = look.offset + Vec2{1, 1} * ((size.y - size.x) / 2);
    }
    return look;
}

/// Tiled puts a picture that starts on a half pixel on the next whole one, and the renderers on the one before.
Vec2 half_pixel_nudge(Vec2 corner) {
    const auto along = [](float at) { return std::abs(at - std::floor(at) - 0.5F) < 0x1p-8F ? 0x1p-7F : 0; };
    return {along(corner.x), along(corner.y)};
}

/// Adds the tasks of one map. After a refusal it adds no more; and unless it is told to `keep` them, it ends them.
class MapAdder {
public:
    MapAdder(Scene& scene, const Map& map, const MapPlacement& placement)
        : scene_(scene), map_(map), parallax_(placement.parallax) {
        std::vector<Tile> tiles(map.tiles.size());
        std::ranges::transform(map.tiles, tiles.begin(), &MapTile::tile);
        tiles_ = TileSet{std::move(tiles)};
        placed_.layers.reserve(map.layers.size());
        placed_.group = add(Group{}, {.at = placement.at, .parent = placement.parent});
    }
    MapAdder(const MapAdder&) = delete;
    MapAdder& operator=(const MapAdder&) = delete;
    ~MapAdder() {
        if (placed_.group) scene_.end(placed_.group);
    }

    void add_layer(const MapLayer& layer, LayerRoute route) {
        PlacedLayer& placed = placed_.layers.emplace_back();
        if (layer.kind == MapLayer::Kind::group || !status_) return;
        placed.task = add_holder(layer, route);
        const Placement inside{.at = in_scene(layer.offset), .parent = placed.task};
        if (layer.kind == MapLayer::Kind::image) {
            add(Backdrop{layer.image, layer.image_scale, layer.repeat_x, layer.repeat_y, layer.blend}, inside);
        } else if (layer.kind != MapLayer::Kind::objects) {
            TileLayer cells{layer.grid, tiles_, {.tall = route.sorted, .blend = layer.blend}};
            for (const auto& [area, tiles] : layer.blocks) {
                if (status_ && !area.empty()) status_ = cells.set_block(area, tiles);
            }
            placed.tiles = add(std::move(cells), inside);
            add_stacked(layer, placed.task, route.sorted);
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

    [[nodiscard]] Vec3 in_scene(Vec2 projected) const { return scene_.projection().unproject(Projected{} + projected); }
    [[nodiscard]] Vec2 projected(Vec3 in_map) const { return map_.projection.project(in_map) - Projected{}; }
    [[nodiscard]] Clip clip_of(TileRef tile) const {
        return tile.index != 0 && tile.index < map_.tiles.size() ? map_.tiles[tile.index].tile.clip : Clip{};
    }

    /// The parent of a layer's tasks. Where they must not sort each on its own, it is a sprite that binds them.
    TaskId add_holder(const MapLayer& layer, LayerRoute route) {
        Placement placement{.layer = route.layer, .parent = placed_.group, .tint = layer.tint};
        if (parallax_ && layer.parallax != Vec2{1, 1}) {
            // A scene's parallax turns about the projected origin, and the map's about a point of its own.
            const Projected origin = scene_.projection().project(scene_.position(placed_.group).value_or(Vec3{}));
            const Vec2 still = (origin - Projected{}) + (map_.parallax_origin - Projected{});
            placement.at = in_scene(times(still, layer.parallax - Vec2{1, 1}));
            placement.parallax = layer.parallax;
        }
        if (route.sorted || scene_.layer_sort(route.layer) == Sort::by_creation) return add(Group{}, placement);
        TaskId& binder = binders_[route.layer.number];
        if (!binder)
            binder =
                add(Sprite{},
                    {.layer = route.layer, .at = in_scene({map_.canvas.x, map_.canvas.y}), .parent = placed_.group});
        placement.parent = binder;
        placement.at = placement.at - in_scene({map_.canvas.x, map_.canvas.y});
        return add(Sprite{}, placement);
    }

    /// Runs of tiles share a task, which the scene culls as one.
    void add_stacked(const MapLayer& layer, TaskId parent, bool sorted) {
        const std::size_t run = sorted ? 1 : 64;
        for (std::size_t first = 0; first < layer.stacked.size(); first += run) {
            LooseTiles loose;
            const Vec2 foot = layer.stacked[first].corner + times(to_vec2(layer.grid.cell_size), {0.5F, 1});
            for (const StackedTile& one :
                 std::span{layer.stacked}.subspan(first, std::min(run, layer.stacked.size() - first))) {
                const Clip clip = clip_of(one.tile);
                if (!clip) continue;
                const Vec2 size{clip.bounds().width, clip.bounds().height};
                loose.pieces.push_back(
                    {clip, tile_look(one.tile, one.corner - foot, size, layer), size, white.faded(one.opacity)});
            }
            add(std::move(loose), {.at = in_scene(layer.offset + foot), .parent = parent});
        }
    }

    TaskId add_object(const MapLayer& layer, const MapObject& object, TaskId parent) {
        const Clip clip = clip_of(object.tile);
        if (object.shape != MapObject::Shape::tile || !clip) return {};
        Look look = tile_look(object.tile, object.corner, object.size, layer);
        look.offset = turned(look.offset, object.rotation) + projected(object.position - object.sort_point);
        look.rotation = look.rotation + object.rotation;
        look.offset = look.offset + half_pixel_nudge(projected(object.sort_point) + look.offset - object.size * 0.5F);

        const Placement placement{
            .at = scene_.projection() == map_.projection ? object.sort_point : in_scene(projected(object.sort_point)),
            .parent = parent,
            .box = object.box,
            .tint = white.faded(object.opacity)};
        // A sprite has one scale for all its frames, which will not do where they are stretched to one size.
        const bool stretches_frames = clip.frame_count() > 1 && map_.tiles[object.tile.index].tile.size != Vec2{};
        TaskId task;
        if (stretches_frames) {
            task = add(LooseTiles{{{clip, look, object.size, white}}}, placement);
        } else {
            task = add(Sprite{clip, stretched(look, clip.frame(0), object.size)}, placement);
        }
        if (!object.visible) scene_.set_visible(task, false);
        return task;
    }

    Scene& scene_;
    const Map& map_;
    bool parallax_;
    TileSet tiles_;
    PlacedMap placed_;
    Status status_;
    /// By scene layer: what holds the flat layers in their order, where the scene layer would sort them otherwise.
    std::map<int, TaskId> binders_;
};

}  // namespace
}  // namespace detail

Result<PlacedMap> add_map(Scene& scene, const Map& map, const MapPlacement& placement) {
    const Result<std::vector<detail::LayerRoute>> routes = detail::route_layers(scene, map, placement);
    if (!routes) return routes.error();
    detail::MapAdder adder{scene, map, placement};
    for (std::size_t index = 0; index < map.layers.size(); ++index)
        adder.add_layer(map.layers[index], (*routes)[index]);
    return adder.keep();
}

}  // namespace tierline
