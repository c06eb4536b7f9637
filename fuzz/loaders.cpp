#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/font_file.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>

#include "input.hpp"
#include "targets.hpp"
#include "tile_calls.hpp"

namespace fuzz {
namespace {

using namespace tierline;

std::map<std::string, std::string> read_test_data() {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{TIERLINE_TEST_DATA}) {
        if (const Result<std::string> bytes = read_file(entry.path().string())) {
            files[entry.path().lexically_relative(TIERLINE_TEST_DATA).generic_string()] = *bytes;
        }
    }
    return files;
}

/// Serves the test data from memory, with the input in place of one file. No input can reach the file system.
ReadFile serving(std::string_view input, const std::string& as) {
    return [input, as](const std::string& path) -> Result<std::string> {
        static const std::map<std::string, std::string> files = read_test_data();
        if (path == as) return std::string{input};
        if (const auto found = files.find(path); found != files.end()) return found->second;
        return Error{Code::not_found, "no such file"};
    };
}

template <class T>
bool loaded(const Result<T>& result, const Assets& assets) {
    check(result || (result.error().code != Code::ok && !result.error().message.empty() && assets.image_count() == 0));
    return static_cast<bool>(result);
}

void show_map(const std::string& path, const MapOptions& options) {
    Assets assets;
    const Result<Map> map = load_map(assets, path, options);
    if (!loaded(map, assets)) return;
    for (const MapLayer& layer : map->layers)
        check(layer.at(map->cell_at(map->centre_of({1, 1}))).index < map->tiles.size());
    Input choices{"Any bytes will do, as long as there are enough of them."};
    for (const MapTerrainSet& terrains : map->terrain_sets) {
        TileLayer layer{map->grid, {}};
        for (int at = 0; at < 6; ++at) paint_some_terrain(choices, terrains.set, layer, {at % 3, at / 3});
    }

    Scene scene{assets, map->projection};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    const Layer units = scene.add_layer("units", Sort::by_box);
    if (!add_map(scene, *map, {ground, units})) {
        check(scene.size() == 0);
        return;
    }
    scene.update(std::chrono::milliseconds{120});
    DrawList list;
    scene.draw({.viewport = {0, 0, 16, 16}}, list);
}

void show_sheet(std::string_view input, SheetOptions options) {
    Assets assets;
    options.read = serving(input, "sheets/input");
    const Result<Sheet> sheet = load_sheet(assets, "sheets/input", options);
    if (!loaded(sheet, assets)) return;
    check(sheet->frames.empty() || sheet->sequence(0, 1));
    for (const SheetClip& named : sheet->clips) check(static_cast<bool>(named.clip));
    for (const SheetSlice& slice : sheet->frames.empty() ? std::vector<SheetSlice>{} : sheet->frames[0].slices) {
        check(static_cast<bool>(sheet->slice(slice.name)));
        if (const Result<NinePatch> patch = sheet->nine_patch(slice.name)) {
            DrawList list;
            Scene{assets}.draw_overlay({0, 0, 16, 16}, list,
                                       [&](Canvas& canvas) { canvas.draw(*patch, {1, 1, 9, 20}); });
        }
    }
    const Result<Clip> walk = sheet->clip("walk", Facings::mirrored);
    if (!walk) return;
    Scene scene{assets};
    scene.add_layer("all");
    static_cast<void>(scene.position_of_point(scene.add(Sprite{*walk, {.team = white}}, {}), "muzzle"));
    DrawList list;
    scene.draw({.viewport = {0, 0, 16, 16}}, list);
}

Result<std::vector<std::string>> list_maps(const std::string& /*folder*/) {
    return std::vector<std::string>{"field_1_2.tmx", "town.tmx", std::string(200, '1')};
}

}  // namespace

void tiled(std::string_view input) {
    show_map("tiled/input", {.read = serving(input, "tiled/input"), .list = list_maps});
    if (input.find("layer") != std::string_view::npos) return;
    // It may be a tileset or a template, which only a map can bring in.
    show_map("tiled/town.tmx", {serving(input, "tiled/letters.tsx")});
    show_map("tiled/town.tmx", {serving(input, "tiled/crate.tx")});
}

void ldtk(std::string_view input) {
    if (input.find("defs") == std::string_view::npos) {
        show_map("ldtk/worlds.ldtk", {serving(input, "ldtk/worlds/Gate.ldtkl"), "g-2"});
        return;
    }
    for (const char* level : {"", "Yard", "g-2"})
        show_map("ldtk/input", {serving(input, "ldtk/input"), level, list_maps});
}

void sheets(std::string_view input) {
    show_sheet(input, {});
    if (input.find("layers") != std::string_view::npos)
        show_sheet(input, {.team_layers = {"hat"}, .team_colors = {white}});
}

void aseprite(std::string_view input) {
    show_sheet(input, {});
    show_sheet(input, {.team_layers = {"cloth"}, .shadow_layers = {"shadow"}});
    show_sheet(input, {.team_palette = {1, 2}});
    images(input);
}

void images(std::string_view input) {
    const Result<Bitmap> bitmap = load_bitmap("input", serving(input, "input"));
    if (!loaded(bitmap, Assets{}) || bitmap->pixels().size() > 4096) return;
    const Result<std::string> png = encode_png(*bitmap);
    check(static_cast<bool>(png));
    const Result<Bitmap> again = load_bitmap("png", serving(*png, "png"));
    check(again && *again == *bitmap);
    show_sheet(input, {.transparent = {white, 0}});
    Assets assets;
    static_cast<void>(loaded(
        load_grid_sheet(assets, "input", {bitmap->size()}, {.read = serving(input, "input"), .team_palette = {1, 2}}),
        assets));
}

void fonts(std::string_view input) {
    Assets assets;
    const Result<Font> font =
        load_font(assets, "fonts/input", {.characters = "汉", .read = serving(input, "fonts/input")});
    if (!loaded(font, assets)) return;
    // The input's end serves as text too.
    for (const std::string_view text : {std::string_view{"AV 汉 fio\u0301\tببب To😀"},
                                        input.substr(input.size() - std::min<std::size_t>(input.size(), 48))}) {
        for (const PlacedGlyph& placed : font->lay_out(text, 0.5F, 20, {{2, 9, black}}).glyphs)
            check(placed.glyph != nullptr);
    }
}

void effects(std::string_view input) {
    Assets assets;
    Result<Effect> effect = load_effect(assets, "effects/input", serving(input, "effects/input"));
    if (!loaded(effect, assets)) return;
    const Result<bool> changed = reload_effect(assets, *effect);
    check(changed && !*changed);

    Scene scene{assets, Projection::isometric()};
    scene.add(ScarLayer{16 * ScarLayer::page_bytes}, {.layer = scene.add_layer("", Sort::by_y)});
    for (const std::string& name : effect->layers()) scene.add_layer(name);
    const TaskId target = scene.add(Sprite{}, {.at = {30, 0}});
    const Added<Effect> playing = scene.add(effect->with({.target = target}));
    check(playing || effect->layers().size() >= max_layers);
    DrawList list;
    for (const int milliseconds : {30, 400}) {
        scene.update(std::chrono::milliseconds{milliseconds});
        list.clear();
        scene.draw({.viewport = {0, 0, 16, 16}, .between_ticks = 0.5F, .ambient = black}, list);
    }
    // Whatever a file says, its effect retires once it is stopped.
    stop(scene, playing);
    scene.update(std::chrono::hours{24 * 400});
    check(scene.size() == 2);
}

}  // namespace fuzz
