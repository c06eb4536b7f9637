#include <algorithm>
#include <array>

#include "core/math.hpp"
#include "formats/ldtk/ldtk_layers.hpp"
#include "formats/map/read_properties.hpp"

namespace tierline::detail {
namespace {

/// Lists the project's levels in the map, and finds the wanted one and its place.
Node choose_level(MapBuilder& builder, Node project, const std::string& wanted) {
    Map& map = builder.map;
    std::vector<Node> worlds = project.list("worlds");
    if (worlds.empty()) worlds.push_back(project);
    Node chosen;
    for (const Node world : worlds) {
        const std::string prefix = std::string{world.text("identifier")} + "/";
        const std::string_view layout = world.text("worldLayout");
        const Vec2 row_step{layout == "LinearHorizontal" ? 1.0F : 0, layout == "LinearVertical" ? 1.0F : 0};
        Vec2 next_in_row;
        for (const Node level : world.list("levels")) {
            if (!level.accept(builder.load.data.spend(std::int64_t{sizeof(std::string)} + std::ssize(prefix))))
                return {};
            const std::string name{level.text("identifier")};
            map.levels.push_back(worlds.size() > 1 ? prefix + name : name);
            if (!chosen &&
                (wanted.empty() || wanted == name || wanted == prefix + name || wanted == level.text("iid"))) {
                chosen = level;
                map.level = map.levels.back();
                // The levels of a linear layout state no place.
                const Vec2 at = row_step == Vec2{} ? level.vec2("worldX", "worldY") : next_in_row;
                map.level_position = {at.x, at.y, 0};
            }
            next_in_row = next_in_row + times(level.vec2("pxWid", "pxHei"), row_step);
        }
    }
    return chosen;
}

/// `level` is the project's own entry, whose paths are from the project's file.
void add_background(MapBuilder& builder, Node level, bool exported) {
    const Node placing = level["__bgPos"];
    if (level.text("bgRelPath").empty() || !placing) return;
    const SourceImage image = level["bgRelPath"].take(builder.atlas.open(builder.load, level, "bgRelPath"));
    std::array<float, 4> crop{};
    if (!parse_numbers(placing["cropRect"].text(), crop)) placing.fail("\"cropRect\" must hold four numbers");
    MapLayer layer{.kind = MapLayer::Kind::image, .name = "background", .exported = exported, .grid = builder.map.grid};
    layer.image_scale = placing.pair("scale");
    if (builder.load.failed()) return;

    const Cell first{std::max(floor_to_int(crop[0]), 0), std::max(floor_to_int(crop[1]), 0)};
    const Cell end{std::clamp(ceil_to_int(crop[0] + crop[2]), 0, image.size.width),
                   std::clamp(ceil_to_int(crop[1] + crop[3]), 0, image.size.height)};
    Cut cut{image, {first.x, first.y, end.x - first.x, end.y - first.y}};
    if (level.text("bgPos") == "Repeat") {
        const Vec2 size{builder.map.canvas.width, builder.map.canvas.height};
        const Vec2 start = times(size - to_vec2(cut.size()), level.vec2("bgPivotX", "bgPivotY"));
        cut.repeat_over = {-floor_to_int(start.x), -floor_to_int(start.y), floor_to_int(size.x), floor_to_int(size.y)};
    } else {
        layer.offset = placing.pair("topLeftPx");
        layer.image.pivot = Vec2{crop[0], crop[1]} - to_vec2({first.x, first.y});
    }
    builder.layer_pictures.emplace_back(builder.map.layers.size(), level.take(builder.atlas.add(cut)));
    builder.map.layers.push_back(std::move(layer));
}

}  // namespace

void read_ldtk_level(MapBuilder& builder, Node project, const std::string& wanted) {
    Map& map = builder.map;
    const Node entry = choose_level(builder, project, wanted);
    if (!entry) {
        project.fail(no_such_level(wanted, map.levels), Code::not_found);
        return;
    }
    const Size size{entry.integer("pxWid", cell_count), entry.integer("pxHei", cell_count)};
    const int side = project.integer("defaultGridSize", pixel_side, 16);
    map.grid.cell_size = {side, side};
    map.cells = {0, 0, (size.width + side - 1) / side, (size.height + side - 1) / side};
    map.canvas = {0, 0, to_vec2(size).x, to_vec2(size).y};
    map.parallax_origin = Projected{} + to_vec2(size) * 0.5F;
    map.background = entry["__bgColor"] ? entry.color("__bgColor") : project.color("bgColor");

    // Where LDtk exports each layer as well, it keeps the background image out of the whole level's picture.
    const bool exports_background = project.flag("exportLevelBg", true);
    const bool exports_layers =
        project.flag("simplifiedExport") || project.text("imageExportMode") == "LayersAndLevels";
    if (exports_background) map.canvas_color = map.background;
    add_background(builder, entry, exports_background && !exports_layers);

    const bool external = !entry["layerInstances"] && entry["externalRelPath"];
    const Node level = external ? builder.load.open(entry, "externalRelPath") : entry;
    if (!level["layerInstances"] && level["externalRelPath"])
        level.fail("a level's file cannot include itself or another");
    if (!level.require("layerInstances")) return;
    map.properties = read_ldtk_fields(builder.load, level, project.file());
    read_ldtk_layers(builder, project, level);

    // Projects often leave the default grid as it was, and give their layers another.
    const auto gridded = std::ranges::find_if(map.layers, [](const MapLayer& layer) { return !layer.blocks.empty(); });
    if (gridded != map.layers.end()) {
        map.grid = gridded->grid;
        map.cells = gridded->blocks[0].area;
    }
}

}  // namespace tierline::detail
