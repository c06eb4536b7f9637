#include "scene/store/rewinder.hpp"

#include <ranges>
#include <utility>

#include "core/assert.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

void Rewinder::rewind(float moment) {
    TIERLINE_ASSERT(moment_ == 1);
    if (moment == 1 || history_.lives.empty() || scene_.in_pass()) return;
    moment_ = moment;
    swap_states();
    for (const History::Life& life : history_.lives) {
        if (life.tint == no_index || !scene_.slots().holds(life.task)) continue;
        const auto [before, after, share] = history_.tints.at(life.tint, life.born, moment);
        if (before == nullptr) continue;
        tinted_.push_back({life.task.slot, scene_.own_place(life.task.slot).tint});
        set_own_tint(life.task.slot, mix(*before, after != nullptr ? *after : tinted_.back().tint, share));
    }
    mark_unborn(true);
    show_lingering();
    move_all();
}

void Rewinder::restore() noexcept {
    if (moment_ == 1) return;
    for (const auto& [slot, at, motion] : std::span{moved_}.first(std::exchange(placed_, 0))) {
        const RowRef row = scene_.row(slot);
        row.block->at.set(row.lane, at);
        static_cast<AwakeBlock*>(row.block)->set_motion(row.lane, motion);
    }
    moved_.clear();
    for (const std::uint32_t slot : history_.lingering) scene_.row(slot).set_absent(true);
    mark_unborn(false);
    for (const auto& [slot, tint] : tinted_) set_own_tint(slot, tint);
    tinted_.clear();
    swap_states();
    moment_ = 1;
}

void Rewinder::swap_states() noexcept {
    for (const History::Life& life : history_.lives) {
        if ((life.showing & life.standing) == no_index || !scene_.slots().holds(life.task)) continue;
        const std::uint32_t slot = life.task.slot;
        if (History::Showing* then = history_.showings.at(life.showing, life.born, moment_).before) {
            SpriteAccess::swap(*scene_.sprite(slot), then->clip, then->started, then->look, then->play, then->pace);
            if (scene_.slots()[slot].alive) scene_.on_changed(slot);
        }
        if (History::Standing* then = history_.standings.at(life.standing, life.born, moment_).before) {
            swap_standing(slot, *then);
        }
    }
}

void Rewinder::swap_standing(std::uint32_t index, History::Standing& standing) const noexcept {
    Slot& slot = scene_.slots()[index];
    const History::Standing then = std::exchange(standing, scene_.standing_of(index, slot));
    slot.depth = then.depth;
    slot.layer = then.layer;
    slot.sub = then.sub;
    slot.own_layer = then.own_layer;
    slot.own_hidden = then.own_hidden;
    slot.own_cover = then.own_cover & 3U;
    slot.own_glows = then.own_glows;
    scene_.marks(index).needs = then.needs & 3U;
    scene_.marks(index).has_box = then.box.has_value();
    if (then.box) scene_.extras_[index].box = *then.box;
    if (!slot.alive) return;
    scene_.slots().walk_down(index, [&](std::uint32_t member) {
        scene_.inherit(scene_.slots()[member]);
        scene_.on_changed(member);
        return true;
    });
}

void Rewinder::set_own_tint(std::uint32_t slot, Color tint) const noexcept {
    scene_.own_place(slot).tint = tint;
    if (scene_.slots()[slot].alive) scene_.pass_down_tint(slot);
}

void Rewinder::mark_unborn(bool absent) const noexcept {
    for (const History::Life& life : history_.lives) {
        if (life.born <= moment_ || scene_.slots().find(life.task) == no_slot) continue;
        const std::uint64_t created = scene_.slots()[life.task.slot].created;
        scene_.slots().walk_down(life.task.slot, [&](std::uint32_t slot) {
            // An older one has come from another parent.
            if (scene_.slots()[slot].created < created) return false;
            const RowRef row = scene_.row(slot);
            const bool changes = row.is_absent() != absent;
            row.set_absent(absent);
            return changes;
        });
    }
}

void Rewinder::show_lingering() const noexcept {
    // They are no longer among their parents' children, so each looks up. Parents come first.
    for (const std::uint32_t index : history_.lingering | std::views::reverse) {
        const History::Life& life = history_.life_of(index);
        const bool has_parent =
            !life.parent || (scene_.slots().holds(life.parent) && !scene_.row(life.parent.slot).is_absent());
        if (!has_parent || life.born > moment_ || life.ended <= moment_) continue;
        scene_.inherit(scene_.slots()[index]);
        scene_.on_changed(index);
        scene_.pass_down_tint(index);
        scene_.row(index).set_absent(false);
    }
}

std::optional<Vec3> Rewinder::way_point(std::uint32_t slot, int depth) const {
    // A task may by now hang from one that hung from it in the last tick.
    if (slot == no_slot || depth > max_nesting) return std::nullopt;
    if (!scene_.has_own_way(slot)) {
        const std::optional<Vec3> anchor = way_point(scene_.anchor_of(slot), depth + 1);
        if (!anchor) return std::nullopt;
        return *anchor + mix(scene_.own_start(slot, Motion::Tick::last), scene_.own_at(slot), moment_);
    }
    const auto shown = [this, depth](std::uint32_t other) {
        return way_point(other, depth + 1).value_or(scene_.row(other).shown_at(moment_));
    };
    const History::Life& life = history_.life_of(slot);
    const auto [before, after, share] = history_.places.at(life.place, life.born, moment_);
    if (before == nullptr) {
        return scene_.slots()[slot].alive ? shown(scene_.anchor_of(slot)) + scene_.own_at(slot) : scene_.row(slot).at();
    }
    if (before->anchor && !scene_.slots().holds(before->anchor)) return scene_.row(slot).shown_at(moment_);
    return shown(before->anchor.slot) + mix(before->at, after != nullptr ? after->at : scene_.own_at(slot), share);
}

void Rewinder::find_moved(std::uint32_t slot) {
    const RowRef row = scene_.row(slot);
    if (!row.is_absent()) {
        const Vec3 at = way_point(slot).value_or(row.at());
        if (at != row.shown_at(moment_)) moved_.push_back({slot, at, {Motion::Tick::last, at}});
    }
    scene_.for_each_dependent(slot, [this](std::uint32_t other) {
        if (!scene_.has_own_way(other)) find_moved(other);
    });
}

void Rewinder::move_all() {
    for (const History::Life& life : history_.lives) {
        if (life.place != no_index && scene_.slots().holds(life.task)) find_moved(life.task.slot);
    }
    for (Moved& moved : moved_) {
        RowRef row = scene_.row(moved.slot);
        if (!scene_.space_.wake(row)) return;
        const Moved shown = std::exchange(moved, {moved.slot, row.at(), row.motion()});
        row.block->at.set(row.lane, shown.at);
        static_cast<AwakeBlock*>(row.block)->set_motion(row.lane, shown.motion);
        ++placed_;
    }
}

}  // namespace tierline::detail
