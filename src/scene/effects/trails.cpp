#include <tierline/trails.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/world/world.hpp"

namespace tierline {
namespace detail {
namespace {

/// Drops the entries that no particle needs any more. A view between ticks looks back by up to a tick.
template <class Entry>
void forget_old(std::vector<Entry>& entries, const EmitterStyle& style, Duration age, Duration Entry::* since) {
    const Duration needed = from_seconds(std::max(std::abs(style.life.low), std::abs(style.life.high)) + 1);
    const auto later = std::ranges::upper_bound(entries, age - needed, {}, since);
    if (later != entries.begin()) entries.erase(entries.begin(), later - 1);
}

}  // namespace

Status EmitterAccess::aim(Emitter& emitter, Scene& scene, TaskId task, Angle heading) {
    if (const Status status = World::of(scene).can_change(task); !status) return status;
    if (!finite(heading.in_degrees())) return invalid("`heading` is not finite");
    const Duration age = scene.age(task);
    auto& aims = emitter.aims_;
    while (!aims.empty() && aims.back().since >= age) aims.pop_back();
    forget_old(aims, emitter.style_, age, &Emitter::Aim::since);
    if (heading != (aims.empty() ? Angle{} : aims.back().heading)) aims.push_back({age, heading});
    return {};
}

Status EmitterAccess::stop(Emitter& emitter, Scene& scene, TaskId task) {
    if (const Status status = World::of(scene).can_change(task); !status) return status;
    const Duration age = scene.age(task);
    if (emitter.style_.emits_for <= age) return {};
    emitter.style_.emits_for = age;
    return scene.finish_in(task, std::max(emitter.lifetime() - age, Duration{}));
}

Rect EmitterAccess::note_place(Emitter& emitter, Self self, bool forgets_all) {
    const Scene& scene = self.scene();
    const Duration age = scene.age(self);
    auto& way = emitter.way_;
    if (forgets_all) way.clear();
    if (way.empty() || way.back().age < age) way.push_back({age, self.position()});
    forget_old(way, emitter.style_, age, &Emitter::Waypoint::age);
    emitter.particles_need_ = scene.placement(self).value_or(Placement{}).needs;

    // Between ticks it shows on its way, so the bounds must hold from where it was a tick ago too.
    const World& world = World::of(scene);
    const Axes inverse = world.records.options(world.slots().find(self)).transform.screen.inverse();
    const Rect one = emitter.bounds(scene.projection());
    Edges all;
    for (const Vec3 from : {self.position(), way[way.size() - std::min<std::size_t>(way.size(), 2)].at}) {
        for (const Emitter::Waypoint& point : way) {
            const Vec2 offset = inverse.apply(scene.projection().project(point.at - from) - Projected{});
            all.add(Edges::of({one.x + offset.x, one.y + offset.y, one.width, one.height}));
        }
    }
    return all.rect();
}

}  // namespace detail

void Trail::note_birth(const detail::Birthday& birthday) {
    follows_ = birthday.scene.placement(birthday.task).value_or(Placement{}).follow != TaskId{};
    detail::EmitterAccess::note_place(*this, {birthday.scene, birthday.task}, true);
}

void Trail::on_aged(Self self, Duration /*age*/) {
    detail::EmitterAccess::note_place(*this, self, true);
}

void Trail::update(Self self, Duration /*dt*/) {
    Scene& scene = self.scene();
    scene.set_bounds(self, detail::EmitterAccess::note_place(*this, self, false));
    const bool follows = scene.placement(self).value_or(Placement{}).follow != TaskId{};
    if (std::exchange(follows_, follows) && !follows) detail::EmitterAccess::stop(*this, scene, self);
}

}  // namespace tierline
