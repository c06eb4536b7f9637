#include "demo/art.hpp"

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
    open("blast");
    blast = clip("blast");
    open("burst");
    burst = clip("burst");
    open("storm");
    storm = clip("storm");
    open("sparks");
    shell = clip("shell");
    missile = clip("missile");
    flash = clip("flash");
    spark = clip("spark");
    puff = clip("puff");
    scorch = clip("scorch");
    glow = clip("glow").frame(0);
    beam = clip("beam").frame(0);
    ring = clip("ring").frame(0);
}

}  // namespace tierline::demo
