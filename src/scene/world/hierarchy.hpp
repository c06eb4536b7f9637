#pragma once

#include <cstdint>
#include <optional>

#include "scene/world/records.hpp"

namespace tierline::detail {

class World;

/// Where tasks are, and what they take their positions from. The calls that return a Status are those of Scene.
///
/// A task's anchor is the task that it follows, or else its parent. A relative task stores only its offset, so moving
/// its anchor does not touch it. Any other stores its place in the world, and its anchor carries it along.
///
/// A detached task keeps the family look that it had at its birth. With no target, its anchor is the world.
class Hierarchy {
public:
    Hierarchy(World& world, const Slots& slots, Records& records) : world_(world), slots_(slots), records_(records) {}

    [[nodiscard]] std::uint32_t target_of(std::uint32_t slot) const {
        const bool has_target = records_[slot].follows != 0 && records_.extras(slot).lost_generation == 0;
        return has_target ? records_.extras(slot).target : no_slot;
    }
    [[nodiscard]] std::uint32_t anchor_of(std::uint32_t slot) const {
        return records_[slot].follows != 0 ? target_of(slot) : slots_[slot].parent;
    }
    [[nodiscard]] bool is_detached(std::uint32_t slot) const {
        return records_[slot].follows != 0 && records_[slot].is_remote != 0;
    }
    /// Calls `visit(slot)` for each task that has this one as its anchor.
    template <class Visit>
    void for_each_dependent(std::uint32_t slot, const Visit& visit) const {
        for (std::uint32_t child = slots_[slot].first_child; child != no_slot; child = slots_[child].next) {
            if (records_[child].follows == 0) visit(child);
        }
        for_each_follower(slot, visit);
    }
    template <class Visit>
    void for_each_follower(std::uint32_t slot, const Visit& visit) const {
        std::uint32_t other = records_[slot].has_extras != 0 ? records_.extras(slot).first_follower : no_slot;
        for (; other != no_slot; other = records_.extras(other).next_follower) visit(other);
    }

    /// What `Record::inherits_needs` must be.
    [[nodiscard]] bool inherits_needs(std::uint32_t slot) const {
        const auto passes = [this](std::uint32_t other) {
            return records_[other].needs != 0 || records_[other].inherits_needs != 0;
        };
        return passes(slots_[slot].parent) ||
               (records_[slot].has_extras != 0 &&
                (passes(target_of(slot)) || records_.extras(slot).targets_needs != Sight::unseen));
    }

    /// In the world.
    [[nodiscard]] Vec3 position(std::uint32_t slot) const {
        const Vec3 own = records_.motion(slot).at;
        return records_[slot].relative != 0 ? position(slots_[slot].parent) + own : own;
    }
    /// The same with its plain motion.
    [[nodiscard]] Travel travel(std::uint32_t slot) const;
    /// From its anchor, along the world's axes.
    [[nodiscard]] Vec3 offset(std::uint32_t slot) const { return offset(slot, position(anchor_of(slot))); }
    /// The same before its motion of that tick, or of a later one.
    [[nodiscard]] Vec3 offset_before(std::uint32_t slot, Travel::Tick since) const;
    /// As `move` takes it: before its parent's transform.
    [[nodiscard]] Vec3 at(std::uint32_t slot) const {
        return records_[slot].has_offset != 0 ? ats_[slot] : offset(slot);
    }
    /// Between a live task's `at` and the world.
    [[nodiscard]] Vec3 in_world(std::uint32_t slot, Vec3 at) const;
    [[nodiscard]] Vec3 from_world(std::uint32_t slot, Vec3 point) const;

    /// Gives a task that is about to be born the records that `add` needs.
    void prepare(std::uint32_t slot, const Placement& placement);
    void add(std::uint32_t slot, const Placement& placement) noexcept;
    /// Leaves its last place in the world in its motion.
    void remove(std::uint32_t slot) noexcept;
    /// For a child that was just added. `targets_needs` is as in `Extras`, and only counts if it follows no task.
    void detach(std::uint32_t slot, Sight targets_needs);
    /// Call it when a task may have come to sort with its parent.
    void rebind(std::uint32_t slot) noexcept;

    /// For a task that does not move freely. With `blends`, views show it on its way.
    Status move(TaskId task, Vec3 at, bool blends);
    /// What is unset stays.
    Status attach(TaskId task, std::optional<TaskId> parent, std::optional<TaskId> target, Reattach keep);
    /// For a live task. If it throws, nothing that shows has changed.
    void set_options(std::uint32_t slot, const Options& options);

    void trim() noexcept { trim_with(slots_, ats_); }

private:
    [[nodiscard]] const FamilyTransform& parents_transform(std::uint32_t slot) const {
        return records_.options(is_detached(slot) ? no_slot : slots_[slot].parent).transform;
    }
    [[nodiscard]] Vec3 transformed(std::uint32_t slot, Vec3 at) const;
    [[nodiscard]] Vec3 offset(std::uint32_t slot, Vec3 anchor_at) const;
    /// Keeps an `at` that the task's motion does not tell exactly. With no memory for that, it will be rounded.
    void keep_at(std::uint32_t slot, Vec3 at, Vec3 anchor_at) noexcept;
    /// Its own motion in this tick or the last, from an anchor that has this way through the world.
    [[nodiscard]] Travel own_travel(std::uint32_t slot, const Travel& anchor) const;
    /// Puts a task at its `at`, and takes along all that depends on it. Unless it `blends`, it jumps; but then it has
    /// come from the start of `kept`, if that has a tick.
    void place(std::uint32_t slot, Vec3 at, bool blends, const Travel& kept = {}) noexcept;
    /// `offset` is from the anchor. Only its end counts if the task `blends`.
    void put_in_world(std::uint32_t slot, const Travel& offset, const Travel& anchor, bool blends) noexcept;
    /// After a task has changed its way, which `was` this. Returns whether any task is carried by it.
    bool carry(std::uint32_t slot, const Travel& was, bool blends) noexcept;
    /// Whether a move could only store, if the task carried no other.
    [[nodiscard]] bool may_move_freely(std::uint32_t slot, const Travel& anchor) const;

    [[nodiscard]] bool fits_family(std::uint32_t slot) const;
    /// Makes it a member or a root, as it should now be, with this way through the world.
    void settle(std::uint32_t slot, bool is_member, const Travel& travel) noexcept;
    void start_following(std::uint32_t slot, std::uint32_t target) noexcept;
    void stop_following(std::uint32_t slot) noexcept;
    /// Works out the nesting of a task as if it had these, and of all that depends on it. Returns the deepest.
    int renest(std::uint32_t slot, std::uint32_t parent, std::uint32_t target) noexcept;
    /// Gives a task and its descendants the records that options need. No one can tell.
    void prepare_options(std::uint32_t root);
    void pass_down_options(std::uint32_t slot, const Options& before, bool keeps_look = false) noexcept;
    /// After its parent's transform has changed from `before`. It keeps its own motion.
    void follow_transform(std::uint32_t child, const FamilyTransform& before) noexcept;

    World& world_;
    const Slots& slots_;
    Records& records_;
    PagedArray<Vec3> ats_;  ///< Of the tasks that are `has_offset`.
};

}  // namespace tierline::detail
