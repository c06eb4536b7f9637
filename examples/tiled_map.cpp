// Units on a Tiled map, whose trees and walls sort among them. `example_tiled_map FILE` takes a map of your own.

#include <iostream>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/random.hpp>

using namespace tierline;

namespace {

int fail(const Error& error) {
    std::cerr << error.message << '\n';
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    Assets assets;
    const Result<Map> map = load_map(assets, argc > 1 ? argv[1] : ART "/valley.tmx");
    if (!map) return fail(map.error());
    const Result<Sheet> walker = load_sheet(assets, ART "/walker.json");
    if (!walker) return fail(walker.error());

    Scene scene{assets, map->projection};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    const Layer units = scene.add_layer("units", Sort::by_box);
    if (const auto placed = add_map(scene, *map, {.ground = ground, .sorted = units}); !placed) {
        return fail(placed.error());
    }

    const Vec3 middle =
        map->centre_of({map->cells.x + map->cells.width * 2 / 3, map->cells.y + map->cells.height * 2 / 3});
    const Clip walk = *walker->clip("walk");
    Random random{1};
    for (int count = 0; count < 30; ++count) {
        const Look look{.team = Color::rgb(0x2673FF), .heading = Angle::degrees(random.between(0, 360))};
        const Vec3 at = middle + Vec3{random.between(-160, 160), random.between(-160, 160)};
        scene.add(Sprite{walk, look}, {.layer = units, .at = at});
    }

    DrawList list;
    scene.draw({.viewport = {0, 0, 800, 450}, .centre = scene.projection().project(middle)}, list);
    Bitmap picture{{800, 450}};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = map->background});
    if (const Result<void> saved = save_png(picture, "map.png"); !saved) return fail(saved.error());
    std::cout << "wrote map.png\n";
}
