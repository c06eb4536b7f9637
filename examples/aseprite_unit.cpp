// Two wizards from one Aseprite file. Its layers give their colours and shadows, its user data tells when a spell
// goes off, and a slice tells where.

#include <iostream>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/tierline.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

Script cast(Self self, Clip casting, Clip spark, TaskId target) {
    Scene& scene = self.scene();
    scene.switch_clip(self, casting);
    co_await until_mark(self, "fire");
    const Vec3 tip = scene.position_of_point(self, "tip").value_or(self.position());
    const Vec3 chest = scene.position(target).value_or(tip) + Vec3{0, 0, 14};
    scene.add(Projectile{Sprite{spark}, chest, {.speed = 200}}, {.at = tip});
    std::cout << "the spell starts " << tip.z << " above the ground\n";
}

}  // namespace

int main() {
    Assets assets;
    const Result<Sheet> wizard =
        load_sheet(assets, ART "/wizard.aseprite", {.team_layers = {"robe"}, .shadow_layers = {"shadow"}});
    const Clip idle = *wizard->clip("idle");

    Scene scene{assets};
    scene.add_layer("field");
    const TaskId blue = scene.add(Sprite{idle, {.team = Color::rgb(0x2673FF)}}, {.at = {-40, 0}});
    const TaskId red = scene.add(Sprite{idle, {.team = Color::rgb(0xFF471A), .scale = {-1, 1}}}, {.at = {40, 0}});
    scene.run(blue, cast, *wizard->clip("cast")->then(idle), *load_sheet(assets, ART "/sparks.json")->clip("shell"),
              red);
    for (int tick = 0; tick < 16; ++tick) scene.update(20ms);

    DrawList list;
    scene.draw({.viewport = {0, 0, 480, 200}, .centre = {0, -14}, .zoom = 4}, list);
    Bitmap picture{{480, 200}};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = Color::rgb(0x4A7040)});
    return save_png(picture, "wizards.png") ? 0 : 1;
}
