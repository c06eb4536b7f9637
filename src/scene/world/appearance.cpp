// Scene's calls for how tasks look and sort: their depths, tints, cover, boxes and looks.

#include <algorithm>
#include <cmath>

#include "draw/assets/clip_data.hpp"
#include "draw/list/instance.hpp"
#include "scene/world/sprite_changes.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {

using detail::Record;
using detail::SpriteAccess;
using detail::World;

namespace {

/// Runs `change(record)` on a live task, and lets the history and its descendants know.
template <class Change>
Status change_sort_state(World& world, TaskId task, const Change& change) {
    if (const Status status = world.can_change(task); !status) return status;
    const detail::Slot& slot = world.slots()[task.slot];
    const detail::SortState before = world.history.sort_state(task.slot, slot);
    change(world.records[task.slot]);
    const detail::SortState now = world.history.sort_state(task.slot, slot);
    world.history.note_sort_state(task.slot, before);
    if (now.cover != before.cover || now.glows != before.glows) world.refresh(task.slot);
    if (now.needs == before.needs) return {};
    for (std::uint32_t child = slot.first_child; child != detail::no_slot; child = world.slots()[child].next)
        world.refresh(child);
    world.hierarchy.for_each_follower(task.slot, [&](std::uint32_t follower) { world.refresh(follower); });
    return {};
}

/// Whether two looks differ at most in which way they face and are rotated.
TIERLINE_INLINE bool only_turns(const Look& a, const Look& b) {
    return detail::word_of(a.team) == detail::word_of(b.team) && detail::same_bits(a.scale, b.scale) &&
           detail::same_bits(a.offset, b.offset) && a.altitude == b.altitude && a.shadow_layer == b.shadow_layer &&
           a.shadow_layer.failure == b.shadow_layer.failure && a.blend == b.blend && a.filter == b.filter;
}

template <class Change>
TIERLINE_INLINE void turn(World& world, std::uint32_t slot, Sprite& sprite, const Change& change) {
    world.in_pass() && world.history.is_steering() ? change() : detail::change_sprite(world, slot, sprite, change);
}

TIERLINE_NOINLINE Status turn_with_checks(World& world, TaskId sprite, Angle heading) {
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    if (!detail::finite(heading.in_degrees())) return detail::invalid("`heading` is not finite");
    if (shown->look().heading != heading)
        turn(world, sprite.slot, *shown, [&] { SpriteAccess::set_heading(*shown, heading); });
    return {};
}

TIERLINE_INLINE bool is_same_look(const Look& a, const Look& b) {
    return a.heading == b.heading && a.rotation == b.rotation && only_turns(a, b);
}

TIERLINE_NOINLINE Status set_look_with_checks(World& world, TaskId sprite, const Look& look) {
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    const Look& old = shown->look();
    const bool turns = only_turns(old, look);
    if (is_same_look(old, look)) return {};
    if (const Status status = world.check_look(look); !status) return status;
    // Any rotation has the same reach.
    const bool same_reach = old.shadow_layer == look.shadow_layer && old.scale == look.scale &&
                            old.offset == look.offset && old.altitude == look.altitude &&
                            (old.rotation == Angle{}) == (look.rotation == Angle{});
    const auto change = [&] { SpriteAccess::set_look(*shown, look); };
    turns ? turn(world, sprite.slot, *shown, change) : detail::change_sprite(world, sprite.slot, *shown, change);
    if (!same_reach) world.families.note_reach(sprite.slot);
    return {};
}

}  // namespace

Status World::set_depth(TaskId task, float depth) {
    catch_up();
    if (const Status status = can_change(task); !status) return status;
    if (std::isnan(depth)) return invalid("`depth` is NaN");
    const Slot before = slots()[task.slot];
    slots()[task.slot].depth = depth;
    records[task.slot].has_depth = depth != 0;
    if (is_noted(*this, task.slot) && !history.is_steering()) on_own_change(task.slot, before);
    if (!before.has_had_parts) return {};
    // The parts of an effect sort on their own, so each in its layer holds the sum of the two depths.
    for (std::uint32_t child = before.first_child; child != no_slot; child = slots()[child].next) {
        const float own = slots()[child].depth - before.depth;
        if (slots()[child].is_part && !slots()[child].own_layer)
            set_depth(slots().id(child), detail::finite(own) ? own + depth : depth);
    }
    return {};
}

Status Scene::set_layer(TaskId task, Layer layer) {
    if (const Status status = layer.status(); !status) return status;
    if (!World::of(*this).has_layer(layer)) return detail::invalid("`layer` is not a layer of this scene");
    return store().set_layer(task, layer.number);
}

Status Scene::set_tint(TaskId task, Color tint) {
    World& world = World::as_it_is(*this);
    if (detail::sprite_ready_to_change(world, task) == nullptr) {
        world.catch_up();
        if (const Status status = world.can_change(task); !status) return status;
    }
    Color& own = world.records[task.slot].tint;
    // Part way through a tick, setting the same tint also counts as a change: a fade may begin then.
    if (detail::word_of(own) == detail::word_of(tint) && !world.is_early()) return {};
    world.history.note_tint(task.slot, tint);
    if ((std::exchange(own, tint) == white) != (tint == white)) world.pass_down_tint(task.slot);
    return {};
}

Status Scene::set_cover(TaskId task, CoverRole cover) {
    if (cover > CoverRole::shows_through) return detail::invalid("`cover` is no CoverRole");
    return change_sort_state(World::of(*this), task,
                             [=](Record& record) { record.own_cover = static_cast<unsigned>(cover) & 3U; });
}

Status Scene::set_glows(TaskId task, bool glows) {
    return change_sort_state(World::of(*this), task, [=](Record& record) { record.own_glows = glows; });
}

Status Scene::set_needs(TaskId task, Sight needs) {
    if (needs > Sight::visible) return detail::invalid("`needs` is no Sight");
    return change_sort_state(World::of(*this), task,
                             [=](Record& record) { record.needs = static_cast<unsigned>(needs) & 3U; });
}

Status Scene::set_box(TaskId task, const Box& box) {
    if (!detail::well_formed(box)) return detail::bad_box;
    World& world = World::of(*this);
    return change_sort_state(world, task, [&](Record& record) {
        world.records.ensure_extras(task.slot).box = box;
        record.has_box = 1;
    });
}

Status Scene::set_bounds(TaskId task, Rect bounds) {
    World& world = World::of(*this);
    if (const Status status = world.can_change(task); !status) return status;
    Record& record = world.records[task.slot];
    if (record.has_draw == 0) return {Code::wrong_type, "`task` has no `draw` of its own"};
    if (!detail::finite(bounds)) return detail::invalid("`bounds` is not finite");
    world.records.extras(task.slot).bounds = bounds;
    record.has_bounds = 1;
    world.families.mark_stale(task.slot);
    return {};
}

Status Scene::set_look(TaskId sprite, const Look& look) {
    World& world = World::as_it_is(*this);
    const Sprite* shown = detail::sprite_ready_to_change(world, sprite);
    if (shown != nullptr && is_same_look(shown->look(), look)) return {};
    return set_look_with_checks(world, sprite, look);
}

Status Scene::set_heading(TaskId sprite, Angle heading) {
    World& world = World::as_it_is(*this);
    Sprite* shown = detail::sprite_ready_to_change(world, sprite);
    if (shown == nullptr || !detail::finite(heading.in_degrees()) || detail::is_noted(world, sprite.slot)) [[unlikely]]
        return turn_with_checks(world, sprite, heading);
    // A store does not wait for memory, as a comparison would.
    SpriteAccess::set_heading(*shown, heading);
    return {};
}

const Sprite* Scene::sprite(TaskId task) const {
    return World::of(*this).records.sprite(store().slots().find(task));
}

std::optional<Vec3> Scene::position_of_point(TaskId sprite, std::string_view name) const {
    const World& world = World::of(*this);
    const Sprite* shown = this->sprite(sprite);
    if (shown == nullptr || !shown->clip()) return std::nullopt;
    const auto [clip, elapsed, play] =
        detail::Playing{*detail::ClipAccess::data(shown->clip()), shown->clip_elapsed(now(sprite)), shown->play()};
    if (clip->points.empty()) return std::nullopt;
    const Look& look = shown->look();
    const Projection seen = world.projection();
    const detail::FamilyTransform& family = world.records.options(sprite.slot).transform;
    const detail::FrameCode facing =
        clip->facing_at((look.heading + family.heading).in_degrees() + detail::heading_of_x(seen));
    const std::vector<FramePoint>& points = clip->points[facing.later(clip->frame_at(elapsed, play)).frame()];
    const auto point = std::ranges::find(points, name, &FramePoint::name);
    if (point == points.end()) return std::nullopt;
    const Vec3 scaled{point->at.x * (facing.is_mirrored() ? -look.scale.x : look.scale.x), point->at.y * look.scale.y,
                      0};
    const Vec2 offset =
        family.screen.apply(on_ground(detail::FamilyTransform::turned(scaled, look.rotation)) + look.offset);
    return world.hierarchy.position(sprite.slot) + seen.unproject({offset.x, 0}) +
           Vec3{0, 0, -offset.y / detail::rise_of(seen)};
}

}  // namespace tierline
