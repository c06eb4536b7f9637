// Families that change: another parent or target, and a look that a whole family takes.

#include <algorithm>
#include <utility>

#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

bool SceneStore::needs_manner(const Placement& placement) const {
    return placement.family_look != FamilyLook{} || !placement.takes_tint || !placement.zooms || !placement.pickable ||
           warp_of(placement.parent.slot) != Warp{};
}

Manner& SceneStore::ensure_manner(std::uint32_t slot) {
    Manner& manner = manners_.ensure(slot);
    if (!slots()[slot].has_manner) manner = {.own_look = {}, .warp = {}, .at = own_at(slot)};
    slots()[slot].has_manner = true;
    address_of(slots(), slot).direct = 0;
    return manner;
}

void SceneStore::prepare_family(std::uint32_t root, bool for_warp, bool for_parallax) {
    slots().walk_down(root, [&](std::uint32_t slot) {
        if (for_warp) ensure_manner(slot);
        if (for_parallax) ensure_extras(slot);
        return for_warp || for_parallax;
    });
}

int SceneStore::renest(std::uint32_t slot, std::uint32_t parent, std::uint32_t target) noexcept {
    const int nesting = std::min(std::max(slots()[parent].nesting, slots()[target].nesting) + 1, 255);
    if (std::exchange(slots()[slot].nesting, static_cast<std::uint8_t>(nesting)) == nesting) return nesting;
    int deepest = nesting;
    const auto go_on = [&](std::uint32_t other) {
        deepest = std::max(deepest, renest(other, slots()[other].parent, target_of(other)));
    };
    for (std::uint32_t child = slots()[slot].first_child; child != no_slot; child = slots()[child].next) go_on(child);
    std::uint32_t follower = marks(slot).has_extras ? extras_[slot].first_follower : no_slot;
    for (; follower != no_slot; follower = extras_[follower].next_follower) go_on(follower);
    return deepest;
}

Status SceneStore::attach(TaskId task, std::optional<TaskId> parent, std::optional<TaskId> target, Reattach keep) {
    if (const Status status = can_change(task); !status) return status;
    const TaskId other = parent ? *parent : target.value_or(TaskId{});
    if (other != TaskId{} && slots().find(other) == no_slot)
        return {Code::stale, "the new `parent` or `target` has ended"};
    const std::uint32_t slot = task.slot;
    const std::uint32_t old_parent = slots()[slot].parent;
    const std::uint32_t old_target = target_of(slot);
    const std::uint32_t new_parent = parent ? other.slot : old_parent;
    const std::uint32_t new_target = parent ? old_target : other.slot;
    if (new_parent == old_parent && new_target == old_target) return {};

    prepare_family(slot, warp_of(new_parent) != warp_of(old_parent) || warp_of(new_parent) != Warp{},
                   marks(new_parent).has_parallax);
    if (new_target != no_slot) {
        ensure_extras(slot);
        ensure_extras(new_target);
    }
    // If the other hangs from this task, making this one deeper than it makes it deeper in turn.
    const int deepest = renest(slot, new_parent, new_target);
    const bool is_cycle = slots()[other.slot].nesting >= slots()[slot].nesting;
    if (is_cycle || deepest > max_nesting + 1) {
        renest(slot, old_parent, old_target);
        if (is_cycle) return invalid("the new `parent` or `target` is the task itself, or depends on it");
        return {Code::limit, "a task would have more than `max_nesting` ancestors"};
    }

    const Vec3 at = placement(slot).at;
    static_cast<void>(note_move(slot, false));
    if (new_target != old_target) {
        if (old_target != no_slot) stop_following(slot);
        if (new_target != no_slot) start_following(slot, new_target);
    } else {
        note_old_ancestors(slot);
        reparent(slot, new_parent);
        if (slots()[slot].eventful) history_.life_of(slot).parent = other;
        pass_down_tint(slot);
    }
    address_of(slots(), new_parent).direct = 0;
    keep_place(slot);
    if (keep == Reattach::keep_offset) jump_to(slot, at);
    if (new_parent != old_parent) pass_down_manner(slot);
    return {};
}

void SceneStore::note_old_ancestors(std::uint32_t slot) noexcept {
    if (moment() == 0) return;
    History::Standing before = standing_of(slot, slots()[slot]);
    before.own_hidden = slots()[slot].hidden;
    for (std::uint32_t above = slot; above != no_slot; above = slots()[above].parent)
        before.needs = std::max<std::uint8_t>(before.needs, marks(above).needs);
    note_standing(slot, before);
}

void SceneStore::jump_to(std::uint32_t slot, Vec3 at) noexcept {
    if (slots()[slot].has_manner) manners_[slot].at = at;
    const Vec3 offset = warped(slot, at);
    const RowRef anchor = row(anchor_of(slot));
    reposition(slot, finite(offset) ? offset : Vec3{}, anchor.at(), anchor.motion(), false);
}

void SceneStore::pass_down_manner(std::uint32_t slot) noexcept {
    const Slot& record = slots()[slot];
    const bool had_parallax = marks(slot).has_parallax;
    if (marks(slot).has_extras) {
        Extras& extras = extras_[slot];
        const Vec2 inherited = marks(record.parent).has_parallax ? extras_[record.parent].parallax : Vec2{1, 1};
        extras.parallax = {extras.own_parallax.x * inherited.x, extras.own_parallax.y * inherited.y};
        marks(slot).has_parallax = extras.own_parallax != Vec2{1, 1} || marks(record.parent).has_parallax;
    }
    const Warp before = warp_of(slot);
    if (record.has_manner) manners_[slot].take_warp(warp_of(record.parent));
    const bool is_warped = warp_of(slot) != before;
    if (is_warped || had_parallax != marks(slot).has_parallax) on_changed(slot);

    for (std::uint32_t child = record.first_child; child != no_slot; child = slots()[child].next) {
        if (is_warped && slots()[child].has_manner) {
            // Its picture changes in every view of the tick, so its offset must too.
            if (slots()[child].eventful) history_.life_of(child).place = no_index;
            jump_to(child, manners_[child].at);
        }
        pass_down_manner(child);
    }
}

Status SceneStore::set_family_look(TaskId task, const FamilyLook& look) {
    if (const Status status = can_change(task); !status) return status;
    if (!well_formed(look)) return invalid("`look` is not finite");
    if (look == (slots()[task.slot].has_manner ? manners_[task.slot].own_look : FamilyLook{})) return {};
    prepare_family(task.slot, true, false);
    manners_[task.slot].own_look = look;
    pass_down_manner(task.slot);
    return {};
}

Status SceneStore::set_pickable(TaskId task, bool pickable) {
    if (const Status status = can_change(task); !status) return status;
    if (!pickable || slots()[task.slot].has_manner) ensure_manner(task.slot).pickable = pickable;
    return {};
}

Status SceneStore::set_parallax(TaskId task, Vec2 parallax) {
    if (const Status status = can_change(task); !status) return status;
    if (!finite(parallax)) return invalid("`parallax` is not finite");
    prepare_family(task.slot, false, true);
    extras_[task.slot].own_parallax = parallax;
    pass_down_manner(task.slot);
    return {};
}

Status SceneStore::set_zooms(TaskId task, bool zooms) {
    if (const Status status = can_change(task); !status) return status;
    ensure_manner(task.slot);
    prepare_family(task.slot, warp_of(slots()[task.slot].parent) != Warp{}, false);
    manners_[task.slot].zooms = zooms;
    pass_down_manner(task.slot);
    on_changed(task.slot);
    return {};
}

Status SceneStore::set_takes_tint(TaskId task, bool takes_tint) {
    if (const Status status = can_change(task); !status) return status;
    ensure_manner(task.slot).takes_tint = takes_tint;
    pass_down_tint(task.slot);
    return {};
}

bool SceneStore::is_pickable(std::uint32_t slot) const {
    if (!slots()[slot].alive) return false;
    while (slot != no_slot && (!slots()[slot].has_manner || manners_[slot].pickable)) slot = slots()[slot].parent;
    return slot == no_slot;
}

}  // namespace tierline::detail
