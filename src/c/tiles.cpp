// Maps in a scene, and tile layers.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

const PlacedLayer& placed_layer(tl_placed_map placed, const char* name) {
    const PlacedMapObject& own = peek(placed);
    const auto found = std::ranges::find(own.names, text_from(name));
    if (found == own.names.end()) refuse(Code::not_found, "the map has no layer named \"" + text_from(name) + '"');
    return own.layers[static_cast<std::size_t>(found - own.names.begin())];
}

tl_task found_task(TaskId task, const char* why) {
    if (!task) refuse(Code::wrong_type, why);
    return to_c(task);
}

TileLayer& tiles_of(tl_scene scene, tl_task layer) {
    return *peek(scene).get(typed<TileLayer>(peek(scene), layer, "a tile layer"));
}

}  // namespace

tl_tile_grid tl_default_tile_grid() {
    return {TL_GRID_SHAPE_ORTHOGONAL, to_c(TileGrid{}.cell_size), 0, false, false, cookie};
}

tl_code tl_tile_set_create(const tl_clip* clips, size_t clips_count, const tl_tile_grid* grid, tl_tile_set* out) {
    return create(out, [&] {
        const auto [shape, cell_size, hex_side, columns, even, mark] = or_default(grid, tl_default_tile_grid);
        std::vector<Tile> tiles(1);
        for (const Clip& clip : clips_from(clips, clips_count)) tiles.push_back({clip});
        return TileSetObject{
            {choice_from(shape, TileGrid::Shape::hexagonal, "shape"), from(cell_size), hex_side, columns, even},
            TileSet{std::move(tiles)}};
    });
}

tl_code tl_tile_set_destroy(tl_tile_set set) {
    return destroy(set);
}

tl_code tl_terrain_set_destroy(tl_terrain_set set) {
    return destroy(set);
}

tl_map_placement tl_default_map_placement() {
    return {};
}

tl_code tl_scene_add_map(tl_scene scene, tl_map map, const tl_map_placement* placement, tl_placed_map* out) {
    return create(out, [&] {
        const auto own = pin(map);
        const auto [ground, sorted, above, at, parent] = or_default(placement, tl_default_map_placement);
        const MapPlacement chosen{from(ground), from(sorted), from(above), from(at), from(parent)};
        return PlacedMapObject{value_of(add_map(*pin(scene), *own, chosen)),
                               mapped(own->layers, [](const MapLayer& layer) { return layer.name; })};
    });
}

tl_code tl_placed_map_destroy(tl_placed_map placed) {
    return destroy(placed);
}

tl_code tl_placed_map_group(tl_placed_map placed, tl_task* out) {
    return give(out, [&] { return to_c(TaskId{peek(placed).group}); });
}

tl_code tl_placed_map_layer(tl_placed_map placed, const char* name, tl_task* out) {
    return give(out, [&] { return found_task(placed_layer(placed, name).task, "that layer is a group of layers"); });
}

tl_code tl_placed_map_tiles(tl_placed_map placed, const char* name, tl_task* out) {
    return give(out, [&] { return found_task(placed_layer(placed, name).tiles, "that layer has no cells"); });
}

tl_tile_layer_options tl_default_tile_layer_options() {
    return {TileLayerOptions{}.tall, TL_BLEND_NORMAL, TileLayerOptions{}.remembered, cookie};
}

tl_code tl_scene_add_tile_layer(tl_scene scene, tl_tile_set set, const tl_tile_layer_options* options,
                                const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [tall, blend, remembered, mark] = or_default(options, tl_default_tile_layer_options);
        return own.add(TileLayer{peek(set).grid, peek(set).tiles, {tall, from(blend), remembered}}, from(placement));
    });
}

tl_code tl_scene_set_tile(tl_scene scene, tl_task layer, tl_cell cell, uint32_t tile) {
    return guarded([&] { return tiles_of(scene, layer).set(from(cell), tile_from(tile)); });
}

tl_code tl_scene_set_tiles(tl_scene scene, tl_task layer, tl_int_rect block, const uint32_t* tiles,
                           size_t tiles_count) {
    return guarded([&] {
        return tiles_of(scene, layer).set_block(from(block), mapped(span_from(tiles, tiles_count), tile_from));
    });
}

tl_code tl_scene_tile_at(tl_scene scene, tl_task layer, tl_cell cell, uint32_t* out) {
    return give(out, [&] { return to_c(tiles_of(scene, layer).at(from(cell))); });
}

tl_cell_look tl_default_cell_look() {
    return {to_c(CellLook{}.tint), {}, 0, cookie};
}

tl_code tl_scene_set_cell_look(tl_scene scene, tl_task layer, tl_cell cell, const tl_cell_look* look) {
    return guarded([&] {
        const auto [tint, team, height, mark] = or_default(look, tl_default_cell_look);
        return tiles_of(scene, layer).set_look(from(cell), {from(tint), from(team), height});
    });
}

tl_code tl_scene_cell_at(tl_scene scene, tl_task layer, const tl_view* view, tl_vec2 pixel, tl_cell* out) {
    return give(out, [&] {
        const auto own = pin(scene);
        return to_c(
            value_of(cell_at(*own, typed<TileLayer>(*own, layer, "a tile layer"), from(view), pixel_from(pixel))));
    });
}

tl_paint_options tl_default_paint_options() {
    return {};
}

tl_code tl_scene_paint_terrain(tl_scene scene, tl_task layer, tl_terrain_set set, tl_cell cell, const char* terrain,
                               const tl_paint_options* options) {
    return guarded([&] {
        const std::uint32_t seed = or_default(options, tl_default_paint_options).seed;
        TileLayer& tiles = tiles_of(scene, layer);
        const std::string name = text_from(terrain);
        return name.empty() ? peek(set).erase(tiles, from(cell), seed) : peek(set).paint(tiles, from(cell), name, seed);
    });
}

tl_code tl_scene_terrain_at(tl_scene scene, tl_task layer, tl_terrain_set set, tl_cell cell, const char** out) {
    return give_text(out, [&] { return peek(set).at(tiles_of(scene, layer), from(cell)); });
}
