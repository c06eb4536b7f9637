// How tasks look: their depths, tints, cover, boxes and looks.

#include <utility>

#include "draw/assets/clip_data.hpp"
#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

Status SceneStore::check_look_here(const Look& look) const {
    const Status status = check_look(look);
    return status ? check_layer(look.shadow_layer, unknown_shadow_layer) : status;
}

Box SceneStore::box_of(std::uint32_t slot) const {
    if (marks(slot).has_box) return extras_[slot].box;
    const Sprite* as_sprite = sprite(slot);
    return as_sprite != nullptr ? box_around(*as_sprite, projection_) : Box{};
}

Angle SceneStore::heading_of(std::uint32_t slot) const {
    for (; slot != no_slot; slot = anchor_of(slot)) {
        const Sprite* as_sprite = sprite(slot);
        if (as_sprite == nullptr) continue;
        const Angle own = as_sprite->look().heading;
        if (warp_of(slot) == Warp{}) return own;
        const Vec2 way = own.direction();
        return Angle::of(on_ground(warp_of(slot).apply(Vec3{way.x, way.y, 0}, projection_)));
    }
    return {};
}

std::optional<Vec3> SceneStore::position_of_point(std::uint32_t slot, std::string_view name) const {
    const Sprite* shown = sprite(slot);
    if (shown == nullptr || !shown->clip()) return std::nullopt;
    const auto [clip, elapsed, play] = Playing{*ClipAccess::data(shown->clip()),
                                               shown->clip_elapsed(clocks().read(slots()[slot].clock)), shown->play()};
    if (clip->points.empty()) return std::nullopt;
    const Look& look = shown->look();
    const Warp warp = warp_of(slot);
    const Facing facing = clip->facing_at((look.heading + warp.heading).in_degrees() + heading_of_x(projection_));
    const std::vector<FramePoint>& points =
        clip->points[clip->body.index_of(facing.index, clip->frame_at(elapsed, play))];
    const auto point = std::ranges::find(points, name, &FramePoint::name);
    if (point == points.end()) return std::nullopt;

    const Vec3 scaled{point->at.x * (facing.mirrored ? -look.scale.x : look.scale.x), point->at.y * look.scale.y, 0};
    const Vec2 offset = warp.apply(on_ground(Warp::turned(scaled, look.rotation)) + look.offset);
    return row(slot).at() + projection_.unproject({offset.x, 0}) + Vec3{0, 0, -offset.y / rise_of(projection_)};
}

Color SceneStore::team_of(std::uint32_t slot) const {
    for (; slot != no_slot; slot = slots()[slot].parent) {
        const Sprite* as_sprite = sprite(slot);
        if (as_sprite != nullptr && as_sprite->look().team != Color{}) return as_sprite->look().team;
    }
    return {};
}

Status SceneStore::set_depth(TaskId task, float depth) {
    catch_up();
    if (const Status status = can_change(task); !status) return status;
    if (std::isnan(depth)) return invalid("`depth` is NaN");
    const Slot before = slots()[task.slot];
    slots()[task.slot].depth = depth;
    if (is_noted(task.slot) && !is_steering()) on_own_change(task.slot, before);
    return {};
}

Status SceneStore::set_tint(TaskId task, Color tint) {
    if (const Status status = can_change(task); !status) return status;
    // Part way through a tick, even the same tint is news: a fade may begin then.
    if (own_place(task.slot).tint == tint && !is_early()) return {};
    note_tint(task.slot, tint);
    own_place(task.slot).tint = tint;
    pass_down_tint(task.slot);
    return {};
}

void SceneStore::pass_down_tint(std::uint32_t slot) const noexcept {
    slots().walk_down(slot, [this](std::uint32_t member) {
        const Color inherited = tint_of(member);
        return std::exchange(row(member).tint(), inherited) != inherited;
    });
}

Status SceneStore::set_cover_and_glow(TaskId task, std::optional<CoverRole> cover, std::optional<bool> glows) {
    if (const Status status = can_change(task); !status) return status;
    if (cover > CoverRole::shows_through) return invalid("`cover` is no CoverRole");
    Slot& slot = slots()[task.slot];
    const Slot before = slot;
    if (cover) slot.own_cover = static_cast<unsigned>(*cover) & 3U;
    if (glows) slot.own_glows = *glows;
    on_own_change(task.slot, before);
    on_changed(task.slot);
    return {};
}

Status SceneStore::set_needs(TaskId task, Sight needs) {
    if (const Status status = can_change(task); !status) return status;
    if (needs > Sight::visible) return invalid("`needs` is no Sight");
    const History::Standing before = standing_of(task.slot, slots()[task.slot]);
    marks(task.slot).needs = static_cast<unsigned>(needs) & 3U;
    if (marks(task.slot).needs == before.needs) return {};
    note_standing(task.slot, before);
    slots().walk_down(task.slot, [this](std::uint32_t member) {
        on_changed(member);
        return true;
    });
    return {};
}

Status SceneStore::set_box(TaskId task, const Box& box) {
    if (const Status status = can_change(task); !status) return status;
    if (!well_formed(box)) return bad_box;
    const History::Standing before = standing_of(task.slot, slots()[task.slot]);
    ensure_extras(task.slot).box = box;
    marks(task.slot).has_box = true;
    note_standing(task.slot, before);
    return {};
}

Status SceneStore::set_bounds(TaskId task, Rect bounds) {
    if (const Status status = can_change(task); !status) return status;
    if (slots()[task.slot].type->draw == nullptr) return {Code::wrong_type, "`task` has no `draw` of its own"};
    if (!finite(bounds)) return invalid("`bounds` is not finite");
    extras_[task.slot].bounds = bounds;
    marks(task.slot).has_bounds = true;
    on_changed(task.slot);
    return {};
}

Status SceneStore::can_change_sprite(TaskId task) const {
    const Status status = can_change(task);
    return status && sprite(task.slot) == nullptr ? Status{Code::wrong_type, "`sprite` is not a Sprite"} : status;
}

inline void SceneStore::change_look(std::uint32_t slot, Sprite& changed, const Look& look, bool only_turns) noexcept {
    const Look old = std::exchange(SpriteAccess::look(changed), look);
    if (!is_noted(slot) || (only_turns && is_steering())) return;
    note_showing(slot, {changed.clip(), changed.started(), old, changed.play(), SpriteAccess::pace(changed)});
}

Status SceneStore::set_look(TaskId task, const Look& look) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (const Status status = check_look_here(look); !status) return status;
    Sprite& changed = *sprite(task.slot);
    const Look& old = changed.look();
    const bool same_shape = old.shadow_layer == look.shadow_layer && old.scale == look.scale &&
                            old.offset == look.offset && old.altitude == look.altitude;
    const bool same_filing = same_shape && (old.rotation == Angle{}) == (look.rotation == Angle{});
    const bool only_turns = same_shape && old.team == look.team && old.blend == look.blend && old.filter == look.filter;
    if (only_turns && old.heading == look.heading && old.rotation == look.rotation) return {};
    change_look(task.slot, changed, look, only_turns);
    if (!same_filing) on_changed(task.slot);
    return {};
}

Status SceneStore::set_heading(TaskId task, Angle heading) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (!finite(heading.in_degrees())) return invalid("`heading` is not finite");
    Sprite& turned = *sprite(task.slot);
    Look look = turned.look();
    if (std::exchange(look.heading, heading) != heading) change_look(task.slot, turned, look, true);
    return {};
}

}  // namespace tierline::detail
