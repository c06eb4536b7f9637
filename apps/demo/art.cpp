#include "demo/art.hpp"

#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/font_file.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/sheet.hpp>

#include "backend.hpp"

namespace tierline::demo {

using app::value_of;

Art::Art(Assets& assets, const std::string& folder, const ReadFile& read)
    : font(value_of(load_grid_font(assets, folder + "/font.png", {{10, 16}}, {.tracking = -1, .read = read}))),
      waves(value_of(load_palette(folder + "/tiles/ripples.png", 1, 12, read))) {
    waves.step = std::chrono::milliseconds{160};
    Sheet sheet;
    const auto open = [&](const char* name) {
        sheet = value_of(load_sheet(assets, folder + "/" + name + ".json", {.read = read}));
    };
    const auto clip = [&](const char* name) { return value_of(sheet.clip(name)); };

    open("trooper");
    trooper_idle = clip("idle");
    trooper_walk = clip("walk");
    open("walker");
    walker_idle = clip("idle");
    walker_walk = clip("walk");
    walker_fire = value_of(value_of(clip("fire").with_mark(0, "left")).with_mark(1, "right"));
    open("tank");
    hull = clip("hull");
    turret = clip("turret");
    wreck = clip("wreck");
    open("carrier");
    carrier = clip("fly");
    open("sparks");
    shell = clip("shell");
    missile = clip("missile");
    scorch = clip("scorch");
    ring = clip("ring").frame(0);

    const auto effect = [&](const char* name) {
        return value_of(load_effect(assets, folder + "/effects/" + name + ".effect.json", read));
    };
    muzzle = effect("muzzle");
    burst = effect("burst");
    missile_smoke = effect("missile_smoke");
    missile_hit = effect("missile_hit");
    rifle = effect("rifle");
    lance = effect("lance");
    storm = effect("storm");
    trooper_death = effect("trooper_death");
    vehicle_death = effect("vehicle_death");
    falling = effect("falling");
    crash = effect("crash");
}

}  // namespace tierline::demo
