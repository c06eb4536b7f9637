// Changes to who depends on whom: births, ends, another parent or target, and the options that pass to descendants.

#include <algorithm>
#include <utility>

#include "core/assert.hpp"
#include "scene/world/sight.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace detail {

void Hierarchy::prepare(std::uint32_t slot, const Placement& placement) {
    if (placement.follow) {
        records_.ensure_extras(slot);
        records_.ensure_extras(placement.follow.slot);
    }
    const Options& parent = records_.options(placement.parent.slot);
    if (placement.family_look == FamilyLook{} && placement.parallax == Vec2{1, 1} && placement.zooms &&
        placement.takes_tint && placement.pickable && !placement.material && !parent.reach_children())
        return;
    Options& options = records_.ensure_options(slot);
    options = {.zooms = placement.zooms,
               .takes_tint = placement.takes_tint,
               .pickable = placement.pickable,
               .own_look = placement.family_look,
               .own_parallax = placement.parallax,
               .own_material = placement.material};
    if (placement.material) world_.watch_disposals();
    options.inherit(parent);
}

void Hierarchy::add(std::uint32_t slot, const Placement& placement) noexcept {
    if (placement.follow) start_following(slot, placement.follow.slot);
    const Travel anchor = travel(anchor_of(slot));
    const Vec3 at = placement.in_world ? from_world(slot, placement.at) : placement.at;
    Vec3 way = placement.in_world ? placement.at - anchor.at : transformed(slot, at);
    if (!finite(way)) way = {};
    settle(slot, fits_family(slot), {anchor.from + way, anchor.at + way, anchor.tick});
    Motion& motion = records_.motion(slot);
    if (records_[slot].relative != 0) motion.set_travel({way, way}, world_.index.tick());
    keep_at(slot, at, anchor.at);
    motion.moves_freely = may_move_freely(slot, anchor);
}

void Hierarchy::remove(std::uint32_t slot) noexcept {
    History& history = world_.history;
    const bool had_own_way = history.has_own_way(slot);
    history.note_end(slot);
    Record& record = records_[slot];
    const bool is_followed = record.has_extras != 0 && records_.extras(slot).first_follower != no_slot;
    const Sight needs = is_followed ? needs_with_sources(Instant{world_}, slot) : Sight::unseen;
    while (record.has_extras != 0 && records_.extras(slot).first_follower != no_slot) {
        const std::uint32_t follower = records_.extras(slot).first_follower;
        // Otherwise its plain motion takes it to where it stops.
        if (had_own_way || history.has_own_way(follower)) static_cast<void>(history.note_move(follower, false));
        const Travel way = travel(follower);
        stop_following(follower);
        // What it left in the fog must stay hidden.
        records_.extras(follower).lost_generation = slots_[slot].generation;
        records_.extras(follower).targets_needs = needs;
        records_[follower].follows = records_[follower].is_remote;
        settle(follower, records_[follower].is_member != 0, way);
        world_.refresh(follower);
    }
    const Travel last = travel(slot);
    if (target_of(slot) != no_slot) stop_following(slot);
    record.is_member != 0 ? world_.families.mark_stale(slot) : world_.index.erase(slot);
    record.relative = record.has_offset = 0;
    records_.motion(slot).set_travel(last, world_.index.tick());
}

void Hierarchy::detach(std::uint32_t slot, Sight targets_needs) {
    Extras& extras = records_.ensure_extras(slot);
    const Travel was = travel(slot);
    const bool has_target = target_of(slot) != no_slot;
    if (!has_target) extras.targets_needs = targets_needs;
    records_[slot].follows = records_[slot].is_remote = 1;
    settle(slot, fits_family(slot), has_target ? was : Travel{was.at, was.at});
    carry(slot, was, false);
    world_.refresh(slot);
}

// What sorts with its parent must be listed with it. A few other children, such as a health bar, are cheaper so too.
bool Hierarchy::fits_family(std::uint32_t slot) const {
    constexpr int few_children = 8;
    const Slot& task = slots_[slot];
    if (task.bound) return true;
    if (task.parent == no_slot || records_[slot].follows != 0 || slots_[task.parent].type->is_group) return false;
    if (records_[task.parent].has_draw == 0 && records_.sprite(task.parent) == nullptr) return false;
    std::uint32_t child = slots_[task.parent].first_child;
    for (int count = 0; count < few_children && child != no_slot; ++count) child = slots_[child].next;
    return child == no_slot;
}

void Hierarchy::rebind(std::uint32_t slot) noexcept {
    if (slots_[slot].bound && records_[slot].is_member == 0) settle(slot, true, travel(slot));
}

void Hierarchy::settle(std::uint32_t slot, bool is_member, const Travel& travel) noexcept {
    Record& record = records_[slot];
    const std::uint32_t parent = slots_[slot].parent;
    const Travel anchor = this->travel(anchor_of(slot));
    if (is_member) world_.index.erase(slot);
    record.is_member = is_member;
    record.relative = is_member && record.follows == 0;
    record.has_offset = 0;

    Motion& motion = records_.motion(slot);
    motion.moves_freely = 0;
    const Travel::Tick tick = std::max(travel.tick, anchor.tick);
    const Travel stored = record.relative != 0
                              ? Travel{travel.start_of(tick) - anchor.start_of(tick), travel.at - anchor.at, tick}
                              : travel;
    motion.set_travel(stored, world_.index.tick());
    if (record.has_options != 0) keep_at(slot, from_world(slot, travel.at), anchor.at);

    // Its anchor may now have to carry it, or one that depends on it.
    if (record.relative == 0 || slots_[slot].first_child != no_slot || record.has_extras != 0) {
        std::uint32_t above = anchor_of(slot);
        while (records_[above].relative != 0) above = slots_[above].parent;
        records_.motion(above).moves_freely = 0;
    }
    if (!is_member && parent != no_slot && records_[parent].has_other_children == 0) {
        records_[parent].has_other_children = 1;
        world_.families.mark_stale(parent);
    }
    if (!is_member && !world_.index.has(slot)) has_memory_for([&] { world_.index.set(slot, {}); });
    world_.families.mark_stale(slot);
}

void Hierarchy::start_following(std::uint32_t slot, std::uint32_t target) noexcept {
    Extras& extras = records_.extras(slot);
    extras.target = target;
    extras.lost_generation = 0;
    extras.targets_needs = Sight::unseen;
    extras.next_follower = std::exchange(records_.extras(target).first_follower, slot);
    if (extras.next_follower != no_slot) records_.extras(extras.next_follower).previous_follower = slot;
    records_[slot].follows = 1;
}

void Hierarchy::stop_following(std::uint32_t slot) noexcept {
    Extras& extras = records_.extras(slot);
    (extras.previous_follower != no_slot ? records_.extras(extras.previous_follower).next_follower
                                         : records_.extras(extras.target).first_follower) = extras.next_follower;
    if (extras.next_follower != no_slot)
        records_.extras(extras.next_follower).previous_follower = extras.previous_follower;
    extras.next_follower = extras.previous_follower = no_slot;
    records_[slot].follows = 0;
}

int Hierarchy::renest(std::uint32_t slot, std::uint32_t parent, std::uint32_t target) noexcept {
    const int nesting = std::min(std::max(slots_[parent].nesting, slots_[target].nesting) + 1, 255);
    if (std::exchange(slots_[slot].nesting, static_cast<std::uint8_t>(nesting)) == nesting) return nesting;
    int deepest = nesting;
    const auto go_on = [&](std::uint32_t other) {
        deepest = std::max(deepest, renest(other, slots_[other].parent, target_of(other)));
    };
    for (std::uint32_t child = slots_[slot].first_child; child != no_slot; child = slots_[child].next) go_on(child);
    for_each_follower(slot, go_on);
    return deepest;
}

Status Hierarchy::attach(TaskId task, std::optional<TaskId> parent, std::optional<TaskId> target, Reattach keep) {
    if (const Status status = world_.can_change(task); !status) return status;
    const TaskId other = parent ? *parent : target.value_or(TaskId{});
    if (other != TaskId{} && slots_.find(other) == no_slot)
        return {Code::stale, "the new `parent` or `target` has ended"};
    const std::uint32_t slot = task.slot;
    const std::uint32_t old_parent = slots_[slot].parent;
    const std::uint32_t old_target = target_of(slot);
    const std::uint32_t new_parent = parent ? other.slot : old_parent;
    const std::uint32_t new_target = parent ? old_target : other.slot;
    if (new_parent == old_parent && new_target == old_target) return {};

    if (records_.options(new_parent).reach_children() || records_.options(old_parent).reach_children())
        prepare_options(slot);
    if (new_target != no_slot) {
        records_.ensure_extras(slot);
        records_.ensure_extras(new_target);
    }
    // If the other depends on this task, making this one deeper than it makes it deeper in turn.
    const int deepest = renest(slot, new_parent, new_target);
    const bool is_cycle = slots_[other.slot].nesting >= slots_[slot].nesting;
    if (is_cycle || deepest > max_nesting + 1) {
        renest(slot, old_parent, old_target);
        if (is_cycle) return invalid("the new `parent` or `target` is the task itself, or depends on it");
        return {Code::limit, "a task would have more than `max_nesting` ancestors"};
    }

    const Vec3 old_at = at(slot);
    static_cast<void>(world_.history.note_move(slot, false));
    const Travel way = travel(slot);
    // It stands alone meanwhile.
    world_.families.mark_stale(slot);
    // The game takes it over from its effect.
    records_[slot].follows = old_target != no_slot;
    records_[slot].is_remote = 0;
    settle(slot, false, way);
    if (new_target != old_target) {
        if (old_target != no_slot) stop_following(slot);
        if (new_target != no_slot) start_following(slot, new_target);
        world_.refresh(slot);
    } else {
        const SortState before = world_.history.sort_state(slot, slots_[slot]);
        world_.reparent(slot, new_parent);
        world_.history.note_new_parent(slot, before);
        world_.pass_down_tint(slot);
    }
    settle(slot, fits_family(slot), way);
    if (keep == Reattach::keep_offset) place(slot, old_at, false);
    if (new_parent != old_parent) pass_down_options(slot, Options{records_.options(slot)});
    if (new_parent != old_parent && slots_[slot].is_part) world_.release_part(slot, old_parent);
    return {};
}

void Hierarchy::prepare_options(std::uint32_t root) {
    slots_.walk_down(root, [this](std::uint32_t slot) {
        records_.ensure_options(slot);
        ats_.ensure(slot);
        return true;
    });
}

void Hierarchy::set_options(std::uint32_t slot, const Options& options) {
    Options resolved = options;
    resolved.inherit(records_.options(slots_[slot].parent));
    if (resolved.reach_children()) prepare_options(slot);
    Options& own = records_.ensure_options(slot);
    pass_down_options(slot, std::exchange(own, options));
    world_.pass_down_tint(slot);
}

void Hierarchy::pass_down_options(std::uint32_t slot, const Options& before, bool keeps_look) noexcept {
    if (records_[slot].has_options == 0) return;
    Options& options = records_.ensure_options(slot);
    options.inherit(records_.options(slots_[slot].parent));
    if (keeps_look) options.transform = before.transform;
    world_.history.note_options(slot, before);
    world_.refresh(slot);
    const bool moves_children = options.transform != before.transform;
    if (!moves_children && options.parallax == before.parallax && options.material == before.material) return;
    // The history measures all offsets by the present looks, also those of tasks that are its children no longer.
    const auto change_way = [&](std::uint32_t former) {
        world_.history.change_way(former, slots_.id(slot), [&](Vec3 offset) {
            return options.transform.apply(before.transform.undo(offset, world_.projection()).value_or(offset),
                                           world_.projection());
        });
    };
    world_.history.for_each_ended_child(slot, change_way);
    for (const TaskId moved : world_.history.maybe_former_children(slot)) {
        if (slots_.holds(moved) && slots_[moved.slot].parent != slot) change_way(moved.slot);
    }
    for (std::uint32_t child = slots_[slot].first_child; child != no_slot; child = slots_[child].next) {
        if (moves_children && !is_detached(child)) follow_transform(child, before.transform);
        pass_down_options(child, Options{records_.options(child)}, is_detached(child));
    }
}

void Hierarchy::follow_transform(std::uint32_t child, const FamilyTransform& before) noexcept {
    const Projection projection = world_.projection();
    const auto map = [&](Vec3 offset) {
        const Vec3 mapped = transformed(child, before.undo(offset, projection).value_or(at(child)));
        return finite(mapped) ? mapped : Vec3{};
    };
    Travel own = own_travel(child, travel(anchor_of(child)));
    own.from = map(own.from);
    world_.history.change_way(child, slots_.id(anchor_of(child)), map);
    place(child, at(child), false, own);
}

namespace {

template <class Value>
Status set_option(Scene& scene, TaskId task, Value Options::* option, const Value& value) {
    World& world = World::of(scene);
    if (const Status status = world.can_change(task); !status) return status;
    Options options = world.records.options(task.slot);
    if (std::exchange(options.*option, value) != value) world.hierarchy.set_options(task.slot, options);
    return {};
}

}  // namespace
}  // namespace detail

using detail::Options;

Status Scene::set_parent(TaskId task, TaskId parent, Reattach keep) {
    return detail::World::of(*this).hierarchy.attach(task, parent, {}, keep);
}

Status Scene::set_follow(TaskId task, TaskId target, Reattach keep) {
    detail::World& world = detail::World::of(*this);
    if (const Status status = world.hierarchy.attach(task, {}, target, keep); !status) return status;
    const detail::Slot& slot = world.slots()[task.slot];
    if (const auto tell = detail::traits_of(*slot.type).after_set_follow) tell(slot.object, {*this, task});
    return {};
}

Status Scene::set_family_look(TaskId task, const FamilyLook& look) {
    if (!detail::well_formed(look)) return detail::invalid("`look` is not finite");
    return detail::set_option(*this, task, &Options::own_look, look);
}

Status Scene::set_material(TaskId task, const Material& material) {
    detail::World::of(*this).watch_disposals();
    return detail::set_option(*this, task, &Options::own_material, material);
}

Status Scene::set_parallax(TaskId task, Vec2 parallax) {
    if (!detail::finite(parallax)) return detail::invalid("`parallax` is not finite");
    return detail::set_option(*this, task, &Options::own_parallax, parallax);
}

Status Scene::set_zooms(TaskId task, bool zooms) {
    return detail::set_option(*this, task, &Options::zooms, zooms);
}

Status Scene::set_takes_tint(TaskId task, bool takes_tint) {
    return detail::set_option(*this, task, &Options::takes_tint, takes_tint);
}

Status Scene::set_pickable(TaskId task, bool pickable) {
    return detail::set_option(*this, task, &Options::pickable, pickable);
}

}  // namespace tierline
