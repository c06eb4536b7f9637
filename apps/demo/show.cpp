#include "demo/show.hpp"

#include <algorithm>

#include <fmt/format.h>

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

}  // namespace

Show::Show(const Settings& settings)
    : battle(settings.battle),
      camera(battle.view(settings.size)),
      with_fog(settings.fog),
      with_hud(settings.hud),
      with_overdraw(settings.overdraw),
      cpu_(settings.cpu) {
    for (const std::string& warning : battle.map().warnings) fmt::print(stderr, "tierline: warning: {}\n", warning);
    inspector.open = false;
    camera.zoom = settings.zoom;
    for (int tick = 0; tick < settings.skip; ++tick) battle.tick();
    camera.ambient = ambient_at(settings.hour);
    select_nearest(battle, camera.centre, settings.select);
}

View Show::view() const {
    View view = camera;
    if (!with_fog) view.fog = nullptr;
    view.filter = view.zoom == 1 ? Filter::nearest : Filter::mipmap;
    return view;
}

const DrawList& Show::draw(Notes notes, Duration elapsed) {
    const bool inspecting = inspector.open;
    if (inspecting) overlay.begin_frame({camera.viewport.width, camera.viewport.height}, elapsed);
    list_.clear();
    inspector.draw(battle.scene(), view(), list_);
    stats = battle.scene().stats();
    if (with_overdraw) {
        if (!heat_map_) heat_map_.emplace(cpu_);
        notes.footer = heat_map_->apply(list_, {camera.viewport.width, camera.viewport.height});
    }
    notes.corner = fmt::format("{} tasks, {} drawn{}", stats.alive, stats.drawn, notes.corner);
    if (battle.over()) notes.banner = standing(battle) + notes.banner;
    if (with_hud) hud.draw(view(), notes, list_);
    if (inspecting) overlay.end_frame(list_);
    return list_;
}

std::string standing(const Battle& battle) {
    const std::size_t ours = battle.survivors(west);
    const std::size_t theirs = battle.survivors(east);
    if (!battle.over()) return fmt::format("West has {} left, and East {}", ours, theirs);
    if (ours == theirs) return "Nobody is left";
    return fmt::format("{} wins with {} left", ours > 0 ? "West" : "East", ours + theirs);
}

}  // namespace tierline::demo
