// How tasks look: their depths, tints, cover, boxes and clips.

#include <utility>

#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

bool SceneStore::accepts(const Look& look) const {
    return well_formed(look) && (!look.shadow_layer || has_layer(look.shadow_layer));
}

Box SceneStore::box_of(std::uint32_t slot) const {
    if (marks(slot).has_box) return extras_[slot].box;
    const Sprite* as_sprite = sprite(slot);
    return as_sprite != nullptr ? box_around(*as_sprite, projection_) : Box{};
}

Angle SceneStore::heading_of(std::uint32_t slot) const {
    for (; slot != no_slot; slot = anchor_of(slot)) {
        if (const Sprite* as_sprite = sprite(slot)) return as_sprite->look().heading;
    }
    return {};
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
    if (std::isnan(depth)) return Code::invalid;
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
        const Color inherited = own_place(member).tint * row(slots()[member].parent).tint();
        return std::exchange(row(member).tint(), inherited) != inherited;
    });
}

Status SceneStore::set_cover_and_glow(TaskId task, std::optional<Cover> cover, std::optional<bool> glows) {
    if (const Status status = can_change(task); !status) return status;
    if (cover > Cover::shows_through) return Code::invalid;
    Slot& slot = slots()[task.slot];
    const Slot before = slot;
    if (cover) slot.own_cover = static_cast<unsigned>(*cover) & 3U;
    if (glows) slot.own_glows = *glows;
    on_own_change(task.slot, before);
    on_changed(task.slot);
    return {};
}

Status SceneStore::set_box(TaskId task, const Box& box) {
    if (const Status status = can_change(task); !status) return status;
    if (!well_formed(box)) return Code::invalid;
    const History::Standing before = standing_of(task.slot, slots()[task.slot]);
    ensure_extras(task.slot).box = box;
    marks(task.slot).has_box = true;
    note_standing(task.slot, before);
    return {};
}

Status SceneStore::set_bounds(TaskId task, Rect bounds) {
    if (const Status status = can_change(task); !status) return status;
    if (slots()[task.slot].type->draw == nullptr) return Code::wrong_type;
    if (!finite(bounds)) return Code::invalid;
    extras_[task.slot].bounds = bounds;
    marks(task.slot).has_bounds = true;
    on_changed(task.slot);
    return {};
}

Status SceneStore::can_change_sprite(TaskId task) const {
    const Status status = can_change(task);
    return status && sprite(task.slot) == nullptr ? Code::wrong_type : status;
}

Status SceneStore::play(TaskId task, Clip* clip, std::optional<Play> how, Duration elapsed) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (elapsed < Duration{}) return Code::invalid;
    Sprite& played = *sprite(task.slot);
    const Play chosen = how.value_or(clip != nullptr ? clip->play() : played.play());
    if (chosen == Play::once) scheduler().reserve(task.slot, 1);
    History::Showing before{played.clip(), played.started(), played.look(), played.play()};
    if (clip != nullptr) {
        SpriteAccess::set_clip(played, std::move(*clip), chosen);
        on_changed(task.slot);
    }
    start_clip(task.slot, played, clamp_time(elapsed));
    note_showing(task.slot, std::move(before));
    scheduler().wake_watchers(task.slot);
    return {};
}

void SceneStore::start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed) noexcept {
    const Duration now = clocks().read(slots()[slot].clock);
    SpriteAccess::start(sprite, now - elapsed);
    const Duration end = std::max(now, sprite.started() + sprite.clip().length());
    scheduler().set_timer(slot, clip_timer, sprite.play() == Play::once ? end : never);
}

inline void SceneStore::change_look(std::uint32_t slot, Sprite& changed, const Look& look, bool only_turns) noexcept {
    const Look old = std::exchange(SpriteAccess::look(changed), look);
    if (!is_noted(slot) || (only_turns && is_steering())) return;
    note_showing(slot, {changed.clip(), changed.started(), old, changed.play()});
}

Status SceneStore::set_look(TaskId task, const Look& look) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (!accepts(look)) return Code::invalid;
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
    if (!finite(heading.in_degrees())) return Code::invalid;
    Sprite& turned = *sprite(task.slot);
    Look look = turned.look();
    if (std::exchange(look.heading, heading) != heading) change_look(task.slot, turned, look, true);
    return {};
}

}  // namespace tierline::detail
