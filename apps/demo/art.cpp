#include "demo/art.hpp"

#include <tierline/formats/sheet.hpp>

#include "backend.hpp"

namespace tierline::demo {
namespace {

using app::value_of;

Font load_grid_font(Assets& assets, const std::string& path) {
    const Sheet sheet = value_of(load_grid_sheet(assets, path, {.frame_size = {10, 16}}));
    std::vector<Glyph> glyphs;
    glyphs.reserve(sheet.frames.size());
    char32_t character = U' ';
    for (const SheetFrame& cell : sheet.frames) {
        glyphs.push_back({character++, {cell.frame.image, cell.frame.source, {0, 12}}, 9});
    }
    return {{.ascent = 12, .line_height = 16}, std::move(glyphs)};
}

}  // namespace

Art::Art(Assets& assets, const std::string& folder) : font(load_grid_font(assets, folder + "/font.png")) {
    Sheet sheet;
    const auto open = [&](const char* name) { sheet = value_of(load_sheet(assets, folder + "/" + name + ".json")); };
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
