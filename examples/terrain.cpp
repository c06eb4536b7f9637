// The pictures of docs/tiles.md: walls that join, and a terraced hill.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <utility>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/random.hpp>

using namespace tierline;

namespace {

constexpr Color blue = Color::rgb(0x2673FF), red = Color::rgb(0xFF471A), green = Color::rgb(0x60F060);
constexpr Size picture_size{480, 240};

/// A diamond of grass, with 16 pixels of earth below it.
Tile block_of_earth(Assets& assets) {
    Bitmap pixels{{64, 48}};
    Random random{1};
    for (int y = 0; y < 48; ++y) {
        for (int x = 0; x < 64; ++x) {
            const int inset = (std::abs(2 * x - 63) + 1) / 4;
            if (y < inset || y >= 48 - inset) continue;
            const Color earth = Color::rgb(x < 32 ? 0x8C6A42 : 0x5E452C);
            const Color color = y < 32 - inset ? Color::rgb(0x5A8C3C) : earth;
            pixels.at(x, y) = mix(color, black, static_cast<float>(random.below(12)) / 100);
        }
    }
    return {.clip = Clip{Frame::whole(*assets.add_image(std::move(pixels)))}, .offset = {0, 16}};
}

struct Field {
    [[nodiscard]] bool save(const std::string& name) const {
        DrawList list;
        scene.draw(view, list);
        Bitmap picture{picture_size};
        return CpuRenderer{}.render(list, Surface::of(picture), {.clear = black}) && save_png(picture, name);
    }

    Assets assets;
    Map kit = *load_map(assets, ART "/walls.tmx");
    Scene scene{assets, kit.projection};
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer units = scene.add_layer("units", Sort::by_box);
    TileSet blocks{{Tile{}, block_of_earth(assets)}};
    View view{.viewport = {0, 0, picture_size.width, picture_size.height}, .centre = {0, 8}};
};

bool draw_walls() {
    Field field;
    Scene& scene = field.scene;
    const Map& kit = field.kit;
    TileLayer& grass = *scene.get(scene.add(TileLayer{kit.grid, field.blocks}, {.layer = field.ground}));
    for (int at = 0; at < 20 * 20; ++at) grass.set({at % 20 - 10, at / 20 - 10}, {1});

    const TerrainSet walls = *kit.terrain_set("Walls");
    TileLayer& built =
        *scene.get(scene.add(TileLayer{kit.grid, kit.tile_set(), {.tall = true}}, {.layer = field.units}));
    const auto build = [&](Cell cell, Color owner) {
        walls.paint(built, cell, "Wall");
        built.set_look(cell, {.team = owner});
    };
    for (int at = 0; at < 16; ++at) {
        if (at % 4 % 3 == 0 || at / 4 % 3 == 0) build({at % 4 - 3, at / 4}, blue);
    }
    walls.erase(built, {0, 2});
    for (const Cell cell : {Cell{-1, -2}, {0, -2}, {1, -2}, {1, -3}, {1, -4}, {2, -2}, {3, -2}, {4, 0}})
        build(cell, red);

    TileLayer& footprint = *scene.get(scene.add(TileLayer{kit.grid, kit.tile_set()}, {.layer = field.ground}));
    for (const Cell cell : {Cell{2, 1}, {3, 1}, {2, 2}, {3, 2}}) {
        footprint.set(cell, kit.find_tile("walls", 32));
        footprint.set_look(cell, {.tint = cell == Cell{3, 1} ? red : green});
    }
    return field.save("walls.png");
}

bool draw_hill() {
    Field field;
    Scene& scene = field.scene;
    const auto hill = scene.add(TileLayer{field.kit.grid, field.blocks, {.tall = true}}, {.layer = field.units});
    TileLayer& cells = *scene.get(hill);
    for (int at = 0; at < 20 * 20; ++at) {
        const Cell cell{at % 20 - 10, at / 20 - 10};
        const float terrace = std::max(std::floor(3.9F - static_cast<float>(std::hypot(cell.x, cell.y))), 0.F);
        cells.set(cell, {1});
        cells.set_look(cell, {.tint = mix(Color::rgb(0x9A9A9A), white, terrace / 3), .height = 16 * terrace});
    }
    const Clip walker = *load_sheet(field.assets, ART "/walker.json")->clip("idle");
    for (const Cell cell : {Cell{0, 0}, {0, 3}, {-4, -1}}) {
        const Vec3 at = field.kit.centre_of(cell) + Vec3{0, 0, cells.look_at(cell).height};
        scene.add(Sprite{walker, {.team = blue}}, {.layer = field.units, .at = at});
    }

    const View& view = field.view;
    const Pixel mouse{290, 110};
    if (const std::optional<Cell> pointed = cell_at(scene, hill, view, mouse)) {
        cells.set_look(*pointed, {.tint = red, .height = cells.look_at(*pointed).height});
        std::cout << "the mouse is on cell " << pointed->x << ", " << pointed->y << '\n';
    }
    return field.save("hill.png");
}

}  // namespace

int main() {
    return draw_walls() && draw_hill() ? 0 : 1;
}
