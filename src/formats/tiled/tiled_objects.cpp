#include "formats/tiled/tiled_objects.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/map/plane.hpp"
#include "formats/map/read_properties.hpp"

namespace tierline::detail {
namespace {

using Shape = MapObject::Shape;

std::vector<Vec2> read_points(Load& load, Node object, std::string_view key) {
    std::vector<Vec2> points;
    if (!object.is_xml()) {
        for (const Node point : object.list(key)) points.push_back(point.vec2("x", "y"));
        return points;
    }
    for (std::string_view rest = object[key].text("points"); !rest.empty() && !load.failed();) {
        const std::string_view item = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
        if (item.empty() || !object.accept(load.data.spend(sizeof(Vec2)))) continue;
        std::array<float, 2> point{};
        if (!parse_numbers(item, point)) object[key].fail(quote(item) + " is not a point \"x,y\"");
        points.push_back({point[0], point[1]});
    }
    return points;
}

Properties read_text_style(Node text) {
    Properties style;
    for (const std::string key : {"fontfamily", "color", "halign", "valign"}) {
        if (text[key])
            style.list.push_back({"text." + key, key == "color" ? key : "string", std::string{text.text(key)}});
    }
    for (const std::string key : {"wrap", "bold", "italic", "underline", "strikeout", "kerning"}) {
        if (text[key]) style.list.push_back({"text." + key, "bool", text.flag(key)});
    }
    if (text["pixelsize"]) style.list.push_back({"text.pixelsize", "int", text.wide("pixelsize", any_int)});
    return style;
}

std::int64_t object_weight(const MapObject& object) {
    return std::ssize(object.name) + std::ssize(object.class_name) + std::ssize(object.text) +
           std::ssize(object.points) * std::int64_t{sizeof(Vec2)} + weight_of(object.properties);
}

std::uint32_t read_gid(Node object) {
    return static_cast<std::uint32_t>(object.wide("gid", any_gid, 0));
}

void give_tile(Node node, MapObject& object, TileRef tile) {
    object.shape = Shape::tile;
    object.tile = tile;
    if (tile.index == 0) node.warn("no tileset has the gid " + std::to_string(read_gid(node) & TileRef::max_index));
}

/// A box for a picture that is scaled, and mirrored where the scale is negative.
Box scaled_box(Box box, Vec2 scale, bool isometric) {
    const float wide = std::abs(scale.x);
    const float deep = isometric ? wide : std::abs(scale.y);
    for (Vec3* corner : {&box.min, &box.max}) {
        *corner = {corner->x * wide, corner->y * deep, corner->z * std::abs(scale.y)};
        if (scale.x < 0 && isometric) std::swap(corner->x, corner->y);
    }
    if (scale.x < 0 && !isometric) box.min.x = -std::exchange(box.max.x, -box.min.x);
    return box;
}

}  // namespace

void read_object_fields(Load& load, Node node, MapObject& object) {
    object.id = node.text("id");
    object.name = std::string{node.text("name", object.name)};
    object.class_name = std::string{node.text("type", node.text("class", object.class_name))};
    object.visible = node.flag("visible", object.visible);
    object.opacity = std::clamp(static_cast<float>(node.number("opacity", object.opacity)), 0.0F, 1.0F);
    const Vec2 at = node.vec2("x", "y");
    object.position = {at.x, at.y, 0};
    object.size = node.vec2("width", "height", object.size);
    object.rotation = Angle::degrees(static_cast<float>(node.number("rotation", object.rotation.in_degrees())));

    for (const auto& [key, shape] :
         {std::pair{"ellipse", Shape::ellipse}, {"capsule", Shape::capsule}, {"point", Shape::point}}) {
        if (node.is_xml() ? static_cast<bool>(node[key]) : node.flag(key)) object.shape = shape;
    }
    for (const auto& [key, shape] : {std::pair{"polygon", Shape::polygon}, {"polyline", Shape::polyline}}) {
        if (!node[key]) continue;
        object.shape = shape;
        object.points = read_points(load, node, key);
    }
    Properties own = read_tiled_properties(load, node);
    if (const Node text = node["text"]) {
        object.shape = Shape::text;
        object.text = node.is_xml() ? text.text() : text.text("text");
        inherit(own, read_text_style(text));
    }
    inherit(own, object.properties);
    object.properties = std::move(own);
}

std::vector<MapObject> TiledObjects::read(Node layer, Vec2 offset) {
    std::vector<Node> nodes = layer.list("object", "objects");
    if (!layer.accept(builder_.objects.spend(std::ssize(nodes)))) return {};
    if (layer.text("draworder") != "index") {
        std::multimap<double, Node> by_y;
        for (const Node node : nodes) by_y.emplace(node.number("y"), node);
        std::ranges::transform(by_y, nodes.begin(), [](const auto& entry) { return entry.second; });
    }

    // On an isometric map, Tiled measures both axes in the cell's height.
    const Map& map = builder_.map;
    const Vec2 cell = to_vec2(map.grid.cell_size);
    const float unit = map.projection.is_isometric() ? cell.x / (2 * cell.y) : 1;
    const Vec3 shift = map.projection.unproject(Projected{} + offset);
    std::vector<MapObject> objects;
    objects.reserve(nodes.size());
    for (const Node node : nodes) {
        MapObject& object = objects.emplace_back(read_object(node));
        if (builder_.load.failed()) break;
        object.position = object.position * unit + shift;
        object.sort_point = object.position;
        for (Vec2& point : object.points) point = point * unit;
        if (object.shape != Shape::tile && object.shape != Shape::text) object.size = object.size * unit;
        if (object.tile.index != 0) place_tile(node, object);
    }
    return objects;
}

MapObject TiledObjects::read_object(Node node) {
    const MapObject& base = template_of(node);
    if (!node.accept(builder_.load.data.spend(object_weight(base)))) return {};
    MapObject object = base;
    read_object_fields(builder_.load, node, object);
    if (const std::uint32_t gid = read_gid(node); gid != 0) {
        give_tile(node, object, tilesets_.tile_of(gid));
        tilesets_.fail_if_lost(gid);
    }

    const MapTile& tile = builder_.map.tiles[object.tile.index];
    if (!node.accept(builder_.load.data.spend(std::ssize(tile.class_name) + weight_of(tile.properties)))) return {};
    if (object.class_name.empty()) object.class_name = tile.class_name;
    inherit(object.properties, tile.properties);
    return object;
}

const MapObject& TiledObjects::template_of(Node node) {
    const auto [entry, is_new] = templates_.try_emplace(node.path("template"));
    if (!is_new) return entry->second;
    const Node root = builder_.load.open(node, "template");
    const Node object = root["object"];
    if (!object) node.fail(entry->first + " is not a template");
    if (object["template"]) {
        builder_.load.open(object, "template");
        object.fail("a template cannot include another");
    }
    read_object_fields(builder_.load, object, entry->second);
    if (const std::uint32_t gid = read_gid(object); gid != 0) {
        give_tile(object, entry->second, tilesets_.tile_of(gid, root["tileset"]));
    }
    return entry->second;
}

void TiledObjects::place_tile(Node node, MapObject& object) const {
    const Map& map = builder_.map;
    const Size picture = builder_.art[object.tile.index].size;
    const TilesetRules& rules = tilesets_.rules(map.tiles[object.tile.index].tileset);
    const Vec2 box{object.size.x != 0 ? object.size.x : to_vec2(picture).x,
                   object.size.y != 0 ? object.size.y : to_vec2(picture).y};
    const Vec2 scale = rules.scale(picture, box);
    object.size = rules.keep_aspect ? to_vec2(picture) * scale.x : box;
    object.corner = (box - object.size) * 0.5F + times(rules.offset, scale) - times(box, rules.alignment);

    const SortProperties sorting = read_sort_properties(node, object.properties);
    const Vec2 mirrored = times(scale, {object.tile.mirror_x ? -1.0F : 1, object.tile.mirror_y ? -1.0F : 1});
    const Vec2 from_centre =
        sorting.point ? times(*sorting.point - to_vec2(picture) * 0.5F, mirrored) : Vec2{0, object.size.y / 2};
    Vec2 from_anchor = turned(object.corner + object.size * 0.5F + from_centre, object.rotation);
    if (!sorting.point && map.projection.is_isometric()) from_anchor.y -= to_vec2(map.grid.cell_size).y / 2;
    object.sort_point = object.position + map.projection.unproject(Projected{} + from_anchor);
    if (sorting.box) object.box = scaled_box(*sorting.box, mirrored, map.projection.is_isometric());
}

}  // namespace tierline::detail
