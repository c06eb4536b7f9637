// Maps as data.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

const MapLayer& layer_named(const Map& map, const char* name) {
    const MapLayer* layer = map.find_layer(text_from(name));
    if (layer == nullptr) refuse(Code::not_found, "the map has no layer named \"" + text_from(name) + '"');
    return *layer;
}

std::vector<tl_property> listed(const Properties& properties) {
    return mapped(properties.list, [&](const Property& property) {
        const auto* text = std::get_if<std::string>(&property.value);
        return tl_property{property.name.c_str(), text != nullptr ? text->c_str() : "",
                           properties.number(property.name, properties.flag(property.name) ? 1 : 0)};
    });
}

template <class Item>
const Item& item_at(const std::vector<Item>& items, std::size_t index, const char* kind) {
    if (index >= items.size())
        refuse(Code::not_found, std::string{"there is no "} + kind + " " + std::to_string(index));
    return items[index];
}

}  // namespace

tl_map_options tl_default_map_options() {
    return {};
}

tl_code tl_assets_load_map(tl_assets assets, const char* path, const tl_map_options* options, tl_map* out) {
    return create(out, [&] {
        const auto store = pin(assets);
        const char* level = or_default(options, tl_default_map_options).level;
        return value_of(
            load_map(*store, text_from(path), {.read = store->read, .level = level != nullptr ? level : ""}));
    });
}

tl_code tl_map_destroy(tl_map map) {
    return destroy(map);
}

tl_code tl_map_get_info(tl_map map, tl_map_info* out) {
    return give(out, [&] {
        const Map& own = peek(map);
        return tl_map_info{own.projection.k(), to_c(own.cells), to_c(own.canvas), to_c(own.background),
                           keep_text(as_lines(own.warnings))};
    });
}

tl_code tl_map_centre_of(tl_map map, tl_cell cell, tl_vec3* out) {
    return give(out, [&] { return to_c(peek(map).centre_of(from(cell))); });
}

tl_code tl_map_cell_at(tl_map map, tl_vec3 point, tl_cell* out) {
    return give(out, [&] { return to_c(peek(map).cell_at(from(point))); });
}

tl_code tl_map_find_tile(tl_map map, const char* tileset, uint32_t id, uint32_t* out) {
    return give(out, [&] {
        const TileRef tile = peek(map).find_tile(text_from(tileset), id);
        if (tile.index == 0)
            refuse(Code::not_found, "the map has no tile " + std::to_string(id) + " in a tileset \"" + tileset + '"');
        return to_c(tile);
    });
}

tl_code tl_map_tile_at(tl_map map, const char* layer, tl_cell cell, uint32_t* out) {
    return give(out, [&] { return to_c(layer_named(peek(map), layer).at(from(cell))); });
}

tl_code tl_map_objects(tl_map map, const char* layer, const tl_map_object** out, size_t* out_count) {
    return give_items(out, out_count, [&] {
        return mapped(layer_named(peek(map), layer).objects, [](const MapObject& object) {
            return tl_map_object{object.name.c_str(), object.class_name.c_str(), to_c(object.position),
                                 to_c(object.size)};
        });
    });
}

tl_code tl_map_properties(tl_map map, const tl_property** out, size_t* out_count) {
    return give_items(out, out_count, [&] { return listed(peek(map).properties); });
}

tl_code tl_map_tile_properties(tl_map map, uint32_t tile, const tl_property** out, size_t* out_count) {
    return give_items(out, out_count,
                      [&] { return listed(item_at(peek(map).tiles, tile_from(tile).index, "tile").properties); });
}

tl_code tl_map_object_properties(tl_map map, const char* layer, uint32_t index, const tl_property** out,
                                 size_t* out_count) {
    return give_items(out, out_count, [&] {
        return listed(item_at(layer_named(peek(map), layer).objects, index, "object").properties);
    });
}

tl_code tl_map_tile_set(tl_map map, tl_tile_set* out) {
    return create(out, [&] { return TileSetObject{peek(map).grid, peek(map).tile_set()}; });
}

tl_code tl_map_terrain_set(tl_map map, const char* name, tl_terrain_set* out) {
    return create(out, [&] { return value_of(peek(map).terrain_set(text_from(name))); });
}
