// A shell flies to a tank and bursts beneath a carrier. The picture goes to blast.png.

#include <iostream>

#include <tierline/actions.hpp>
#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/sheet.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

Script shell(Self self, TaskId target, Clip blast) {
    co_await fly_to(self, target, {.speed = 300, .arc = 20});
    self.scene().end(target);
    co_await play(self, blast);
}

}  // namespace

int main() {
    Assets assets;
    // `*` aborts with a message that names the file. To go on after an error, test the Result first.
    const auto load = [&](const std::string& name, std::string_view clip) {
        return *load_sheet(assets, ART "/" + name + ".json")->clip(clip);
    };

    Scene scene{assets};
    const Layer ground = scene.add_layer("ground", Sort::by_y);
    const Layer air = scene.add_layer("air", Sort::by_y);
    const Look red{.team = Color::rgb(0xFF4820)};
    const auto tank = scene.add(Sprite{load("tank", "hull"), red}, {.layer = ground, .at = {200, 140}});
    scene.add(Sprite{load("tank", "turret"), red}, {.parent = tank, .sub = +1});  // moves, sorts and ends with it
    scene.add(Sprite{load("carrier", "fly"), red}, {.layer = air, .at = {180, 140, 40}});
    scene.spawn(Sprite{load("sparks", "shell")}, {.layer = ground, .at = {50, 140}}, shell, tank,
                load("blast", "blast"));
    std::cout << scene.size() << " tasks\n";

    scene.update(700ms);
    DrawList list;
    scene.draw({.viewport = {0, 0, 320, 200}, .centre = {160, 100}}, list);
    Bitmap picture{{320, 200}};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = Color::rgb(0x4A7040)});

    scene.update(1s);
    std::cout << scene.size() << " left\n";  // the carrier
    return save_png(picture, "blast.png") ? 0 : 1;
}
