#include "demo/show.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::demo {
namespace {

void select_nearest(Battle& battle, Projected point, std::size_t count) {
    std::vector<Body> bodies = battle.world().armies[west].bodies;
    std::ranges::stable_sort(
        bodies, {}, [&](const Body& body) { return length(battle.scene().projection().project(body.at) - point); });
    std::vector<TaskId> tasks;
    for (const Body& body : std::span{bodies}.first(std::min(count, bodies.size()))) tasks.push_back(body.unit);
    battle.select(tasks);
}

/// A whole number, which keeps pixel art even.
float zoom_to_fit(Rect map, const Settings& settings) {
    const float most = std::min(static_cast<float>(settings.size.width) / std::max(map.width, 1.F),
                                static_cast<float>(settings.size.height) / std::max(map.height, 1.F));
    return std::clamp(std::floor(most / settings.density), 1.F, 2.F);
}

}  // namespace

Show::Show(const Settings& settings)
    : battle(settings.battle),
      camera(battle.view(settings.size)),
      with_fog(settings.fog),
      with_hud(settings.hud),
      with_overdraw(settings.overdraw),
      greyness(settings.paused ? 1 : 0),
      with_text_(settings.text),
      cpu_(settings.cpu) {
    battle.set_density(settings.density);
    camera.zoom = settings.zoom.value_or(zoom_to_fit(battle.map().canvas, settings)) * settings.density;
    camera.keep_within(hud.charted());
    for (int tick = 0; tick < settings.skip; ++tick) battle.tick();
    camera.ambient = ambient_at(settings.hour);
    select_nearest(battle, camera.centre, settings.select);
}

View Show::view() const {
    View view = camera;
    if (!with_fog) view.fog = nullptr;
    view.filter = view.zoom == std::round(view.zoom) ? Filter::nearest : Filter::mipmap;
    return view;
}

void Show::set_density(float density) {
    if (density == this->density()) return;
    camera.zoom = camera.zoom / this->density() * density;
    battle.set_density(density);
}

DrawList& Show::draw(Notes notes, const DrawScene& draw_scene) {
    list_.clear();
    View shown = view();
    // The cpu back end counts the overdraw, and only of what is drawn straight on the screen.
    materials_.prepare(shown, with_shaders && !with_overdraw, with_overdraw ? 0 : greyness);
    draw_scene(battle.scene(), shown, list_);
    stats = battle.scene().stats();
    heat_caption.clear();
    if (with_overdraw) {
        if (!heat_map_) heat_map_.emplace(cpu_);
        notes.footer = heat_caption = heat_map_->apply(list_, {camera.viewport.width, camera.viewport.height});
    }
    notes.corner = std::to_string(stats.alive) + " tasks, " + std::to_string(stats.drawn) + " drawn" + notes.corner;
    if (battle.over()) notes.banner = standing(battle) + notes.banner;
    if (with_hud) hud.draw(view(), notes.band, list_);
    if (with_hud && with_text_) hud.write(camera.viewport, notes, list_);
    return list_;
}

std::string standing(const Battle& battle) {
    const std::size_t ours = battle.survivors(west);
    const std::size_t theirs = battle.survivors(east);
    if (!battle.over()) return "West has " + std::to_string(ours) + " left, and East " + std::to_string(theirs);
    if (ours == theirs) return "Nobody is left";
    return (ours > 0 ? "West wins with " : "East wins with ") + std::to_string(ours + theirs) + " left";
}

}  // namespace tierline::demo
