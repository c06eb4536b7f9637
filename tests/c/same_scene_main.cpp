// One scene in C++, which must have the same bytes as in same_scene.c, and in the tests of both packages.
// Usage: same_scene ASSETS OUT.rgba

#include <array>
#include <iostream>
#include <string>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/font_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/tierline.hpp>

#include "same_scene.h"

namespace {

using namespace tierline;
using namespace std::chrono_literals;

constexpr Size picture_size{320, 240};
constexpr Color blue = Color::rgb(0x2673FF), red = Color::rgb(0xFF471A);

struct HealthBar : Sprite {
    float health = 1;

    void update(Duration dt) { health -= static_cast<float>(std::chrono::duration<double>{dt}.count()); }
    void draw(Canvas& canvas) const { canvas.fill({-16, -40, 32 * health, 4}, Color::straight(0, 255, 0, 200)); }
};

Bitmap draw_same_scene(const std::string& folder) {
    Assets assets;
    const Map map = *load_map(assets, folder + "/valley.tmx");
    const Sheet tank = *load_sheet(assets, folder + "/tank.json");
    const Sheet walker = *load_sheet(assets, folder + "/walker.json");
    const Sheet sparks = *load_sheet(assets, folder + "/sparks.json");
    const Effect rubble = *load_effect(assets, folder + "/effects/rubble.effect.json");
    const Font font = *load_grid_font(assets, folder + "/font.png", {{10, 16}});
    Fog fog = *Fog::make(assets, {.area = {0, 0, 2304, 2304}});
    fog.reveal({1330, 1640}, 110);

    Scene scene{assets, map.projection};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    const Layer units = scene.add_layer("units", Sort::by_box);
    const PlacedMap placed = *add_map(scene, map, {.ground = ground, .sorted = units});
    const TaskId hull = scene.add(Sprite{*tank.clip("hull"), {.team = blue}}, {.layer = units, .at = {1290, 1680}});
    scene.add(Sprite{*tank.clip("turret"), {.team = blue, .heading = Angle::degrees(-60)}}, {.parent = hull, .sub = 1});
    scene.add(HealthBar{}, {.parent = hull, .sub = 2});
    scene.add(Label{font, "Tank", {.anchor = {0.5F, 0}}}, {.at = {16, 16}, .parent = hull});
    scene.add(Light{{.radius = 120}}, {.parent = hull});
    scene.run(hull, move_to, Vec3{1300, 1650}, 1s, Ease::in_out);

    const std::array clips{*walker.clip("idle"), *walker.clip("walk")};
    const Material grey = *Material::make({.matrix = ColorMatrix::saturation(0.25F)});
    const std::array<TaskId, 2> walkers{scene.add(Sprite{clips[0], {.team = red}}, {.layer = units}),
                                        scene.add(Sprite{clips[0], {.team = red}}, {.layer = units, .material = grey})};
    scene.pose_many(
        walkers,
        {std::array<Vec3, 2>{{{1370, 1610}, {1380, 1680}}}, std::array{Angle::degrees(135), Angle::degrees(200)}, clips,
         std::array<std::uint16_t, 2>{1, 0}, std::array{white, Color::straight(255, 255, 255, 160)}});
    const auto burst = [&](Self shell, TaskId /*target*/) {
        scene.add(rubble.with({.seed = 5}), {.layer = units, .at = shell.position()});
    };
    scene.add(Projectile{Sprite{*sparks.clip("shell")}, walkers[0], {.arc = 20}, burst},
              {.layer = units, .at = {1290, 1680}});
    for (int tick = 0; tick < 30; ++tick) scene.update(20ms);

    DrawList list;
    scene.draw({.viewport = {0, 0, picture_size.width, picture_size.height},
                .centre = scene.projection().project({1330, 1640}),
                .between_ticks = 0.5F,
                .fog = &fog,
                .ambient = Color::rgb(0xB0B0C0)},
               list);
    Bitmap picture{picture_size};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = black});
    return picture;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const Bitmap wanted = draw_same_scene(arguments[1]);
    Bitmap from_c{picture_size};
    if (!draw_same_scene_in_c(arguments[1], from_c.pixels().data()) || from_c != wanted) {
        std::cerr << "the picture from C differs\n";
        return 1;
    }
    const std::span pixels = wanted.pixels();
    return write_file(arguments[2], {reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}) ? 0 : 1;
}
