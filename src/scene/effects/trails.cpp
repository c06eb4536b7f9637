#include <tierline/trails.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <tierline/actions.hpp>

#include "scene/world/instant.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace detail {
namespace {

/// Drops the entries that no particle needs any more. A view between ticks looks back by up to a tick.
/// It waits until those are a third of all, so that an entry costs O(1). Returns whether it dropped any.
template <class Entry>
bool forget_old(std::vector<Entry>& entries, const EmitterStyle& style, Duration age, Duration Entry::* since) {
    const Duration needed = from_seconds(std::max(std::abs(style.life.low), std::abs(style.life.high)) + 1);
    if (entries.size() < 3 || entries[entries.size() / 3].*since > age - needed) return false;
    entries.erase(entries.begin(), std::ranges::upper_bound(entries, age - needed, {}, since) - 1);
    return true;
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

void EmitterAccess::start_way(Emitter& emitter, Self self) {
    const Vec3 at = self.position();
    emitter.way_.assign(1,
                        {Duration{}, at, World::of(self.scene()).records.options(TaskId{self}.slot).transform.heading});
    emitter.birthplaces_ = {at, at};
    emitter.noted_until_ = self.scene().age(self);
}

void EmitterAccess::take_way(Emitter& emitter, const Emitter& old, Vec3 shift, Duration older_by) {
    if (old.way_.empty()) return;
    emitter.way_ = old.way_;
    emitter.birthplaces_ = placed(old.birthplaces_, shift);
    for (Emitter::Waypoint& waypoint : emitter.way_)
        waypoint = {waypoint.age + older_by, waypoint.at + shift, waypoint.heading};
}

void EmitterAccess::note_way(Emitter& emitter, Self self, bool stops) {
    const World& world = World::of(self.scene());
    const std::uint32_t slot = TaskId{self}.slot;
    const Clocks::Tick tick = world.clocks().tick(world.records.clock(slot));
    const Duration age = world.animation.age(slot);
    const Duration length = tick.to - tick.from;
    EmitterStyle& style = emitter.style_;
    if (stops && style.emits_for > age - length) {
        const TaskId target = world.records.extras(slot).lost_target();
        const double rest =
            target && world.slots().holds(target) ? 1.0 - world.history.life_of(target.slot)->ended : 1.0;
        style.emits_for =
            std::min(style.emits_for, std::max(age - std::chrono::round<Duration>(length * rest), Duration{}));
        self.scene().finish_in(self, std::max(emitter.lifetime() - age, Duration{}));
    }

    // As in `Emitter::draw`.
    const auto born_by = [&](Duration time) {
        return std::floor(std::chrono::duration<double>{time}.count() * style.rate);
    };
    const double newest = born_by(std::min(age, style.emits_for));
    const double oldest =
        std::max(born_by(std::exchange(emitter.noted_until_, age)), newest - Emitter::max_particles) + 1;
    const bool streams = style.rate > 0 && oldest <= newest && newest < 0x1p53;
    if (!streams) return;
    auto& way = emitter.way_;
    Vec3& low = emitter.birthplaces_.min;
    Vec3& high = emitter.birthplaces_.max;
    const auto include = [&](Vec3 at) {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    };
    for (auto number = static_cast<std::uint64_t>(oldest); number <= static_cast<std::uint64_t>(newest); ++number) {
        const Duration born = from_seconds(static_cast<double>(number) / style.rate);
        const Instant then{world, fraction_of(length - (age - born), length)};
        const Vec3 at = then.position(slot);
        const Angle heading = then.options(slot).transform.heading;
        if (at != way.back().at || heading != way.back().heading) way.push_back({born, at, heading});
        include(at);
    }
    if (!forget_old(way, style, age, &Emitter::Waypoint::age)) return;
    low = high = way[0].at;
    for (const Emitter::Waypoint& waypoint : way) include(waypoint.at);
}

}  // namespace detail

void Trail::note_birth(const detail::Birthday& birthday) {
    const Self self{birthday.scene, birthday.task};
    detail::EmitterAccess::start_way(*this, self);
    follows_ = detail::World::of(birthday.scene).hierarchy.target_of(birthday.task.slot) != detail::no_slot;
}

void Trail::on_aged(Self self, Duration /*age*/) {
    detail::EmitterAccess::start_way(*this, self);
}

void Trail::after_tick(detail::AskedByScene /*asker*/, Self self) {
    const detail::World& world = detail::World::of(self.scene());
    const std::uint32_t slot = TaskId{self}.slot;
    const bool has_let_go = std::exchange(follows_, world.hierarchy.target_of(slot) != detail::no_slot) && !follows_;
    const bool stops = self.scene().alive(self) && (has_let_go || world.records.extras(slot).lost_target());
    detail::EmitterAccess::note_way(*this, self, stops);
}

}  // namespace tierline
