// Positions: reading them, and moving tasks along with those that depend on them.

#include "scene/world/hierarchy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/assert.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace detail {

namespace {

/// The way through the world of a point that has its own way around another.
Travel added_travel(const Travel& anchor, const Travel& own) {
    const Travel::Tick tick = std::max(own.tick, anchor.tick);
    return {anchor.start_of(tick) + own.start_of(tick), anchor.at + own.at, tick};
}

}  // namespace

Travel Hierarchy::travel(std::uint32_t slot) const {
    if (slot == no_slot) return {};
    const Travel own = records_.motion(slot).travel(world_.index.tick());
    return records_[slot].relative != 0 ? added_travel(travel(slots_[slot].parent), own) : own;
}

Travel Hierarchy::own_travel(std::uint32_t slot, const Travel& anchor) const {
    const Travel stored = records_.motion(slot).travel(world_.index.tick());
    if (records_[slot].relative != 0) return stored;
    const Travel::Tick tick = std::max(stored.tick, anchor.tick);
    const Travel own{stored.start_of(tick) - anchor.start_of(tick), stored.at - anchor.at, tick};
    // One that is only carried differs by rounding.
    return length(own.at - own.from) > (length(stored.at) + length(anchor.at)) * 1e-6F ? own : Travel{own.at, own.at};
}

Vec3 Hierarchy::transformed(std::uint32_t slot, Vec3 at) const {
    return records_[slot].has_options != 0 ? parents_transform(slot).apply(at, world_.projection()) : at;
}

Vec3 Hierarchy::offset(std::uint32_t slot, Vec3 anchor_at) const {
    const Vec3 stored = records_.motion(slot).at;
    if (records_[slot].relative != 0) return stored;
    if (records_[slot].has_offset == 0) return stored - anchor_at;
    const Vec3 exact = transformed(slot, ats_[slot]);
    return finite(exact) ? exact : Vec3{};
}

Vec3 Hierarchy::offset_before(std::uint32_t slot, Travel::Tick since) const {
    const auto start_of = [since](const Travel& way) { return way.tick >= since ? way.from : way.at; };
    const Vec3 start = start_of(records_.motion(slot).travel(world_.index.tick()));
    if (records_[slot].relative != 0) return start;
    const Vec3 anchor_start = start_of(travel(anchor_of(slot)));
    return anchor_start + offset(slot) == start ? offset(slot) : start - anchor_start;
}

Vec3 Hierarchy::in_world(std::uint32_t slot, Vec3 at) const {
    return position(anchor_of(slot)) + transformed(slot, at);
}

Vec3 Hierarchy::from_world(std::uint32_t slot, Vec3 point) const {
    const Vec3 way = point - position(anchor_of(slot));
    if (records_[slot].has_options == 0) return way;
    return parents_transform(slot).undo(way, world_.projection()).value_or(at(slot));
}

void Hierarchy::keep_at(std::uint32_t slot, Vec3 at, Vec3 anchor_at) noexcept {
    Record& record = records_[slot];
    const bool is_exact = (record.relative != 0 || anchor_at == Vec3{}) &&
                          (record.has_options == 0 || parents_transform(slot) == FamilyTransform{});
    record.has_offset = !is_exact && has_memory_for([&] { ats_.ensure(slot) = at; });
}

bool Hierarchy::may_move_freely(std::uint32_t slot, const Travel& anchor) const {
    return world_.index.is_dynamic(slot) && anchor.at == Vec3{} && anchor.tick == Travel::Tick::none &&
           records_[slot].has_offset == 0 && parents_transform(slot) == FamilyTransform{} &&
           world_.history.allows_plain_move(slot);
}

Status Hierarchy::move(TaskId task, Vec3 at, bool blends) {
    world_.catch_up();
    if (const Status status = world_.can_change(task); !status) return status;
    if (!finite(transformed(task.slot, at))) return invalid("`at` is not finite");
    blends = blends && !world_.scheduler().is_catching_up();
    // Part way through a tick, staying in place counts as a change too: the next move begins then.
    const bool stays = blends && this->at(task.slot) == at;
    if (stays && !world_.is_early()) return {};
    const bool keeps_start = world_.history.note_move(task.slot, blends);
    if (!stays) place(task.slot, at, keeps_start);
    return {};
}

void Hierarchy::place(std::uint32_t slot, Vec3 at, bool blends, const Travel& kept) noexcept {
    const Travel anchor = travel(anchor_of(slot));
    const Travel was = travel(slot);
    Vec3 way = transformed(slot, at);
    if (!finite(way)) way = {};
    keep_at(slot, at, anchor.at);
    Motion& motion = records_.motion(slot);
    const Travel own{kept.tick != Travel::Tick::none ? kept.from : way, way, kept.tick};
    if (records_[slot].relative == 0) {
        put_in_world(slot, own, anchor, blends);
    } else {
        blends ? motion.move(way, world_.index.tick()) : motion.set_travel(own, world_.index.tick());
        world_.families.note_reach(slot);
    }
    motion.moves_freely = !carry(slot, was, blends) && may_move_freely(slot, anchor);
}

void Hierarchy::put_in_world(std::uint32_t slot, const Travel& offset, const Travel& anchor, bool blends) noexcept {
    if (records_[slot].is_member == 0 && !world_.index.wake(slot)) world_.families.mark_stale(slot);
    Motion& motion = records_.motion(slot);
    motion.moves_freely = 0;
    if (blends) {
        motion.move(anchor.at + offset.at, world_.index.tick());
    } else {
        motion.set_travel(added_travel(anchor, offset), world_.index.tick());
    }
}

bool Hierarchy::carry(std::uint32_t slot, const Travel& was, bool blends) noexcept {
    bool carries = false;
    for_each_dependent(slot, [&](std::uint32_t other) {
        const Travel stored = records_.motion(other).travel(world_.index.tick());
        if (records_[other].relative != 0) {
            carries = carry(other, added_travel(was, stored), blends) || carries;
            return;
        }
        const Travel anchor = travel(slot);
        const Vec3 way = offset(other, was.at);
        const Travel own = blends ? Travel{} : own_travel(other, was);
        keep_at(other, records_[other].has_offset != 0 ? ats_[other] : way, anchor.at);
        put_in_world(other, {own.tick != Travel::Tick::none ? own.from : way, way, own.tick}, anchor, blends);
        carry(other, stored, blends);
        carries = true;
    });
    return carries;
}

namespace {

/// Null unless a move to a finite point only has to store.
TIERLINE_INLINE Motion* free_motion(const World& world, TaskId task) {
    if (!world.slots().has(task.slot) || !world.is_ready_for_changes()) return nullptr;
    Motion& motion = motion_of(world.slots(), task.slot);
    return motion.generation == task.generation && motion.moves_freely != 0 ? &motion : nullptr;
}

/// A game that poses all its units in each tick also does so for those at rest.
bool is_there_already(const World& world, TaskId task, Vec3 at) {
    if (!world.slots().has(task.slot) || !world.is_ready_for_changes()) return false;
    const Records::Row row = world.records.row(task.slot);
    return row.motion->at == at && row.motion->generation == task.generation && row.motion->holds_sprite != 0 &&
           row.record->has_offset == 0 && row.record->has_extras == 0;
}

TIERLINE_NOINLINE Status move_with_checks(World& world, TaskId task, Vec2 ground, float z) {
    if (is_there_already(world, task, {ground.x, ground.y, z})) return {};
    return world.hierarchy.move(task, {ground.x, ground.y, z}, true);
}

/// With no early exit, so that it takes vector instructions.
bool all_finite(std::span<const Vec3> points) {
    const std::span<const std::byte> bytes = std::as_bytes(points);
    std::uint32_t any_is_not = 0;
    for (std::size_t at = 0; at < bytes.size() / sizeof(float); ++at) {
        float value = 0;
        std::memcpy(&value, &bytes[at * sizeof(float)], sizeof(float));
        any_is_not |= mask_of(!finite(value));
    }
    return any_is_not == 0;
}

/// A point in two parts stays in registers.
TIERLINE_INLINE Status move_task(World& world, TaskId task, Vec2 ground, float z) {
    Motion* motion = free_motion(world, task);
    // The sum is finite only if its terms are.
    if (motion == nullptr || !finite(ground.x + ground.y + z)) [[unlikely]]
        return move_with_checks(world, task, ground, z);
    // Bits are compared faster than floats. From 0 to -0 is then a move, but one that shows nothing.
    if (std::bit_cast<std::uint64_t>(on_ground(motion->at)) != std::bit_cast<std::uint64_t>(ground) ||
        std::bit_cast<std::uint32_t>(motion->at.z) != std::bit_cast<std::uint32_t>(z)) {
        motion->move({ground.x, ground.y, z}, world.index.tick());
    }
    return {};
}

}  // namespace
}  // namespace detail

using detail::World;

Status Scene::move(TaskId task, Vec3 at) {
    return detail::move_task(World::as_it_is(*this), task, {at.x, at.y}, at.z);
}

Status Scene::teleport(TaskId task, Vec3 at) {
    return World::as_it_is(*this).hierarchy.move(task, at, false);
}

Status Scene::move_many(std::span<const TaskId> tasks, std::span<const Vec3> places) {
    World& world = World::of(*this);
    if (world.drawing()) return detail::during_draw;
    if (tasks.size() != places.size()) return detail::invalid("`tasks` and `places` differ in size");
    if (!detail::all_finite(places)) return detail::invalid("`places` holds a point that is not finite");
    constexpr std::size_t ahead = 16;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (index + ahead < tasks.size() && world.slots().has(tasks[index + ahead].slot))
            detail::prefetch(&world.records.motion(tasks[index + ahead].slot));
        detail::move_task(world, tasks[index], on_ground(places[index]), places[index].z);
    }
    return {};
}

std::optional<Vec3> Scene::position(TaskId task) const {
    const World& world = World::of(*this);
    return world.slots().find(task) != detail::no_slot ? std::optional{world.hierarchy.position(task.slot)}
                                                       : std::nullopt;
}

}  // namespace tierline
