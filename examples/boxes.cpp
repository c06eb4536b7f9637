// Why isometric scenes need boxes: the same walls, bridge and sculpture, ordered by y and then by box, in boxes.png.

#include <iostream>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>

using namespace tierline;

namespace {

constexpr Size panel{300, 220};

Result<void> draw_row(Assets& assets, Sort sort, int top, DrawList& list) {
    const Result<Map> map = load_map(assets, ART "/valley.tmx");
    if (!map) return map.error();
    const Result<Sheet> sheet = load_sheet(assets, ART "/walker.json");
    if (!sheet) return sheet.error();

    Scene scene{assets, map->projection};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    const Layer units = scene.add_layer("units", sort);
    if (const auto placed = add_map(scene, *map, {.ground = ground, .sorted = units}); !placed) return placed.error();

    const Sprite walker{*sheet->clip("walk"), {.team = Color::rgb(0x2673FF)}};
    const Box body{{-8, -8, 0}, {8, 8, 36}};
    for (const Vec3 at : {Vec3{1622, 1208}, Vec3{1152, 1200, 48}, Vec3{1172, 1130}}) {
        scene.add(walker, {.layer = units, .at = at, .box = body});
    }

    int left = 0;
    for (const Vec3 place : {Vec3{1570, 1215, 20}, Vec3{1152, 1152, 40}, Vec3{1370, 1350, 30}}) {
        scene.draw({.viewport = {left, top, panel.width, panel.height}, .centre = scene.projection().project(place)},
                   list);
        left += panel.width + 4;
    }
    return {};
}

Result<void> run() {
    Assets assets;
    DrawList list;
    if (Result<void> drawn = draw_row(assets, Sort::by_y, 0, list); !drawn) return drawn;
    if (Result<void> drawn = draw_row(assets, Sort::by_box, panel.height + 4, list); !drawn) return drawn;
    Bitmap picture{{3 * panel.width + 8, 2 * panel.height + 4}};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = white});
    return save_png(picture, "boxes.png");
}

}  // namespace

int main() {
    const Result<void> result = run();
    std::cout << (result ? "wrote boxes.png" : result.error().message) << '\n';
    return result ? 0 : 1;
}
