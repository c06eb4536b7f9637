#include "scene/world/instant.hpp"

#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace detail {

bool Instant::exists(std::uint32_t slot) const {
    const Slots& slots = world_->slots();
    if (!is_past_) return slots[slot].alive;
    if (!slots[slot].alive) {
        const History::Life* life = life_of(slot);
        return life != nullptr && life->born <= moment_ && life->ended > moment_ &&
               (!life->parent || exists(life->parent));
    }
    // An older task under one that is not yet born has come from another parent.
    for (std::uint32_t above = slot; above != no_slot; above = parent(above)) {
        const History::Life* life = life_of(above);
        if (life != nullptr && life->born > moment_ && slots[above].created <= slots[slot].created) return false;
    }
    return true;
}

std::uint32_t Instant::parent(std::uint32_t slot) const {
    const History::Life* life = life_of(slot);
    const SortState* old =
        life != nullptr && life->has_new_parent && world_->history.knows_parents_ ? old_sort_state(slot) : nullptr;
    if (old == nullptr) return world_->slots()[slot].parent;
    return world_->slots().holds(old->parent) ? old->parent.slot : no_slot;
}

std::uint32_t Instant::anchor(std::uint32_t slot) const {
    const History::Life* life = life_of(slot);
    const History::Place* place =
        life != nullptr ? world_->history.places_.at(life->place, life->born, moment_).before : nullptr;
    if (place != nullptr) return world_->slots().holds(place->anchor) ? place->anchor.slot : no_slot;
    const TaskId lost =
        is_past_ && world_->records[slot].has_extras != 0 ? world_->records.extras(slot).lost_target() : TaskId{};
    return lost && exists(lost) ? lost.slot : world_->hierarchy.anchor_of(slot);
}

const Options& Instant::options(std::uint32_t slot) const {
    const History::Life* life = life_of(slot);
    const Options* old =
        life != nullptr ? world_->history.options_.at(life->options, life->born, moment_).before : nullptr;
    return old != nullptr ? *old : world_->records.options(slot);
}

Vec3 Instant::position(std::uint32_t slot) const {
    return is_past_ && !world_->history.options_.empty() ? position(slot, 0) + shift_by_looks(slot) : position(slot, 0);
}

Vec3 Instant::shift_by_looks(std::uint32_t slot) const {
    Vec3 shift;
    for (int depth = 0; slot != no_slot && depth <= max_nesting; ++depth, slot = anchor(slot)) {
        const FamilyTransform& then = options(parent(slot)).transform;
        const FamilyTransform& last = world_->records.options(parent(slot)).transform;
        if (then == last || (world_->records[slot].is_remote != 0 && anchor(slot) != parent(slot))) continue;
        const Vec3 offset = position(slot, 0) - position(anchor(slot), 0);
        if (const std::optional<Vec3> plain = last.undo(offset, world_->projection()))
            shift = shift + (then.apply(*plain, world_->projection()) - offset);
    }
    return shift;
}

Vec3 Instant::position(std::uint32_t slot, int depth) const {
    if (slot == no_slot) return {};
    if (const std::optional<Vec3> noted = is_past_ ? way_point(slot, depth) : std::nullopt) return *noted;
    const Vec3 own = world_->records.motion(slot).shown_at(moment_, world_->index.tick());
    return world_->records[slot].relative != 0 ? position(world_->slots()[slot].parent, depth + 1) + own : own;
}

std::optional<Vec3> Instant::way_point(std::uint32_t slot, int depth) const {
    // A task may by now depend on one that depended on it in the last tick.
    if (slot == no_slot || depth > max_nesting) return std::nullopt;
    const Hierarchy& hierarchy = world_->hierarchy;
    if (!world_->history.has_own_way(slot)) {
        const std::optional<Vec3> anchor = way_point(hierarchy.anchor_of(slot), depth + 1);
        if (!anchor) return std::nullopt;
        return *anchor +
               interpolate(hierarchy.offset_before(slot, Travel::Tick::last), hierarchy.offset(slot), moment_);
    }
    const History::Life& life = *life_of(slot);
    const auto [before, after, fraction] = world_->history.places_.at(life.place, life.born, moment_);
    if (before == nullptr) {
        if (!world_->slots()[slot].alive) return world_->records.motion(slot).at;
        return position(hierarchy.anchor_of(slot), depth + 1) + hierarchy.offset(slot);
    }
    if (before->anchor && !world_->slots().holds(before->anchor)) {
        const Travel travel = hierarchy.travel(slot);
        return interpolate(travel.from, travel.at, moment_);
    }
    const Vec3 anchor = position(before->anchor.slot, depth + 1);
    if (fraction == 0) return anchor + before->offset;
    return anchor + mix(before->offset, after != nullptr ? after->offset : hierarchy.offset(slot), fraction);
}

Color Instant::tint(std::uint32_t slot) const {
    const Record& record = world_->records[slot];
    Color own = record.tint;
    if (const History::Life* life = life_of(slot)) {
        const auto [before, after, fraction] = world_->history.tints_.at(life->tint, life->born, moment_);
        if (before != nullptr) own = mix(*before, after != nullptr ? *after : own, fraction);
    }
    const bool inherits = is_past_ ? slot != no_slot && options(slot).takes_tint : record.inherits_tint != 0;
    return inherits ? own * tint(parent(slot)) : own;
}

const Sprite* Instant::sprite(std::uint32_t slot) const {
    const History::Life* life = life_of(slot);
    const Sprite* old =
        life != nullptr ? world_->history.sprites_.at(life->sprite, life->born, moment_).before : nullptr;
    return old != nullptr ? old : world_->records.sprite(slot);
}

const SortState* Instant::old_sort_state(std::uint32_t slot) const {
    const History::Life* life = life_of(slot);
    return life != nullptr ? world_->history.sort_states_.at(life->sort_state, life->born, moment_).before : nullptr;
}

Inherited Instant::inherited(std::uint32_t slot) const {
    const Slot& task = world_->slots()[slot];
    const Record& record = world_->records[slot];
    if (!is_past_ || slot == no_slot) {
        return {{static_cast<std::uint8_t>(task.layer)},
                static_cast<std::uint8_t>(record.draw_flags & cover_and_glow),
                task.hidden,
                task.bound};
    }
    const SortState* old = old_sort_state(slot);
    const SortState own = old != nullptr ? *old : world_->history.sort_state(slot, task);
    const std::uint32_t above = parent(slot);
    const Inherited passed = inherited(above);
    const Layer layer = own.own_layer ? Layer{static_cast<std::uint8_t>(own.layer)} : passed.layer;
    const bool in_group = above != no_slot && world_->slots()[above].type->is_group;
    const bool bound = above != no_slot && !in_group && layer == passed.layer;
    return {layer, cover_and_glow_of(own.cover, own.glows, bound || in_group ? passed.draw_flags : 0U),
            own.own_hidden || passed.hidden, bound};
}

std::uint32_t Instant::sort_root(std::uint32_t slot) const {
    while (inherited(slot).bound) slot = parent(slot);
    return slot;
}

int Instant::sub(std::uint32_t slot) const {
    const SortState* old = old_sort_state(slot);
    return old != nullptr ? old->sub : world_->slots()[slot].sub;
}

float Instant::depth(std::uint32_t slot) const {
    const SortState* old = old_sort_state(slot);
    return old != nullptr ? old->depth : world_->slots()[slot].depth;
}

Sight Instant::needs(std::uint32_t slot) const {
    const SortState* old = old_sort_state(slot);
    const Record& record = world_->records[slot];
    const Sight own = old != nullptr ? old->needs : static_cast<Sight>(record.needs);
    return record.has_extras != 0 ? std::max(own, world_->records.extras(slot).targets_needs) : own;
}

std::optional<Box> Instant::own_box(std::uint32_t slot) const {
    if (const SortState* old = old_sort_state(slot)) return old->box;
    return world_->records[slot].has_box != 0 ? std::optional{world_->records.extras(slot).box} : std::nullopt;
}

Box Instant::any_box(std::uint32_t slot) const {
    if (const std::optional<Box> own = own_box(slot)) return *own;
    const Sprite* shown = sprite(slot);
    return shown != nullptr ? box_around(*shown, world_->projection()) : Box{};
}

Angle Instant::heading(std::uint32_t slot, Angle turn) const {
    // A task has its parent's family look, but not that of a task which it follows.
    const FamilyTransform* transform = &options(slot).transform;
    for (int depth = 0; slot != no_slot && sprite(slot) == nullptr && depth <= max_nesting; ++depth) {
        const bool follows = anchor(slot) != parent(slot);
        slot = anchor(slot);
        if (follows && slot != no_slot) transform = &options(slot).transform;
    }
    const Sprite* shown = slot != no_slot ? sprite(slot) : nullptr;
    const Angle own = shown != nullptr ? shown->look().heading + turn : turn;
    if (*transform == FamilyTransform{}) return own;
    const Vec2 way = own.direction();
    return Angle::of(on_ground(transform->apply({way.x, way.y, 0}, world_->projection())));
}

Color Instant::team(std::uint32_t slot) const {
    for (; slot != no_slot; slot = parent(slot)) {
        const Sprite* shown = sprite(slot);
        if (shown != nullptr && shown->look().team != Color{}) return shown->look().team;
    }
    return {};
}

}  // namespace detail

std::optional<Vec3> Scene::position(TaskId task, const View& view) const {
    const detail::Instant instant{detail::World::of(*this), detail::clamp_fraction(view.between_ticks)};
    return instant.exists(task) ? std::optional{instant.position(task.slot)} : std::nullopt;
}

}  // namespace tierline
