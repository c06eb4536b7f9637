#include "scene/world/history.hpp"

#include <algorithm>
#include <utility>

#include "core/assert.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace detail {
namespace {

/// Gives `then` those of the fields that differ between `before` and `now`.
template <class T, class... Fields>
void take_changed(T& then, const T& before, const T& now, Fields... fields) {
    ((then.*fields = before.*fields == now.*fields ? then.*fields : now.*fields), ...);
}

}  // namespace

// Moments

void History::begin_tick(Duration start, Duration length) noexcept {
    tick_start_ = start;
    tick_length_ = length;
    dated_.reset();
}

float History::moment_at(Duration time) const {
    if (time <= tick_start_ || !world_.in_pass()) return 0;
    return static_cast<float>(static_cast<double>((time - tick_start_).count()) /
                              static_cast<double>(tick_length_.count()));
}

float History::moment() const {
    if (!world_.in_pass()) return 0;
    if (!world_.is_early()) return 1;
    if (!dated_) return moment_at(world_.clocks().now());
    return dated_->by == TaskId{} || dated_->by == world_.updating().id ? dated_->moment : 1;
}

bool History::is_steering() const {
    return world_.updating().type != nullptr && (!world_.is_early() || moment() == 1);
}

bool History::is_in_a_wait() const {
    return world_.is_early() && !dated_;
}

Status History::date_back(TaskId task, Duration ago) {
    if (const Status status = world_.can_change(task); !status) return status;
    if (ago < Duration{}) return invalid("`ago` is negative");
    if (world_.updating().type == nullptr || world_.updating().id != task)
        return invalid("only a task's own update can be dated back");
    const Clocks& clocks = world_.clocks();
    const std::uint32_t clock = slots_[task.slot].clock;
    const bool as_it_began = ago >= clocks.read(clock) - clocks.tick(clock).from;
    const Duration time = ago == Duration{} ? clocks.now() : clocks.when(clock, clocks.read(clock) - ago);
    dated_ = {task, as_it_began ? 0 : moment_at(std::min(time, clocks.now()))};
    world_.set_early(true);
    return {};
}

void History::date_to_end_of(std::uint32_t slot) noexcept {
    if (world_.in_pass()) dated_ = {{}, slots_[slot].deferred ? life_of(slot)->ended : 0};
    world_.set_early(world_.in_pass());
}

// Notes

History::Life& History::open_life(std::uint32_t slot) {
    Motion& motion = records_.motion(slot);
    if (motion.has_history != 0) return lives_[life_numbers_[slot]];
    life_numbers_.ensure(slot) = static_cast<std::uint32_t>(lives_.size());
    lives_.push_back({{slot, motion.generation}, {}});
    motion.has_history = 1;
    return lives_.back();
}

template <class T, class Overwrite>
void History::note(std::uint32_t slot, Changes<T>& changes, std::uint32_t Life::* chain, T&& before,
                   const Overwrite& overwrite) noexcept {
    if (const float now = moment(); now > 0) {
        const bool gradual = std::is_same_v<T, Color> && world_.is_gradual();
        has_memory_for([&] { changes.add(open_life(slot).*chain, std::forward<T>(before), now, gradual); });
    } else if (const Life* life = life_of(slot)) {
        changes.change_all(life->*chain, overwrite);
    }
}

void History::note_birth(std::uint32_t slot) noexcept {
    const float now = moment();
    if (now > 0 && has_memory_for([&] { open_life(slot).born = now; })) records_.motion(slot).moves_freely = 0;
}

void History::note_tint(std::uint32_t slot, Color tint) noexcept {
    note(slot, tints_, &Life::tint, Color{records_[slot].tint}, [tint](Color& then) { then = tint; });
}

void History::note_sprite(std::uint32_t slot, Sprite&& before) noexcept {
    // Only one of the two uses `before`.
    const Sprite& old = before;
    note(slot, sprites_, &Life::sprite, std::move(before), [&](Sprite& then) {
        const Sprite& now = *records_.sprite(slot);
        if (!SpriteAccess::plays_alike(old, now)) SpriteAccess::play_as(then, now);
        Look look = then.look();
        take_changed(look, old.look(), now.look(), &Look::team, &Look::heading, &Look::scale, &Look::rotation,
                     &Look::offset, &Look::altitude, &Look::shadow_layer, &Look::blend, &Look::filter);
        SpriteAccess::set_look(then, look);
    });
}

void History::note_new_clock(std::uint32_t slot, Duration jump) noexcept {
    if (const Life* life = life_of(slot))
        sprites_.change_all(life->sprite, [jump](Sprite& then) { SpriteAccess::shift(then, jump); });
}

SortState History::sort_state(std::uint32_t index, const Slot& slot) const {
    const Record& record = records_[index];
    return {record.has_box != 0 ? std::optional{records_.extras(index).box} : std::nullopt,
            slot.depth,
            slot.layer,
            slot.sub,
            slot.own_layer,
            slot.own_hidden,
            static_cast<CoverRole>(record.own_cover),
            record.own_glows != 0,
            static_cast<Sight>(record.needs),
            slots_.id(slot.parent)};
}

void History::note_sort_state(std::uint32_t slot, const SortState& before) noexcept {
    const SortState now = sort_state(slot, slots_[slot]);
    if (now == before) return;
    note(slot, sort_states_, &Life::sort_state, SortState{before}, [&](SortState& then) {
        if (now.own_layer && (now.layer != before.layer || !before.own_layer)) {
            then.layer = now.layer;
            then.own_layer = true;
        }
        take_changed(then, before, now, &SortState::box, &SortState::depth, &SortState::sub, &SortState::own_hidden,
                     &SortState::cover, &SortState::glows, &SortState::needs);
    });
}

void History::note_new_parent(std::uint32_t slot, const SortState& before) noexcept {
    const float now = moment();
    if (now < std::exchange(last_new_parent_, now)) knows_parents_ = false;
    const auto note_both = [&] {
        if (before.parent) open_life(before.parent.slot).has_lost_children = true;
        if (!open_life(slot).has_new_parent) reparented_.push_back(slots_.id(slot));
        open_life(slot).has_new_parent = true;
        sort_states_.add(open_life(slot).sort_state, SortState{before}, now, false);
    };
    if (now > 0 && !has_memory_for(note_both)) knows_parents_ = false;
    // What was noted before a change that every view shows must not name the old parent.
    if (const Life* life = now == 0 ? life_of(slot) : nullptr)
        sort_states_.change_all(life->sort_state,
                                [&](SortState& then) { then.parent = slots_.id(slots_[slot].parent); });
}

void History::note_options(std::uint32_t slot, const Options& before) noexcept {
    const Options& now = records_.options(slot);
    if (now != before && !is_steering())
        note(slot, options_, &Life::options, Options{before}, [&](Options& then) { then = now; });
}

bool History::note_place(std::uint32_t slot, float now, bool gradual) noexcept {
    const Hierarchy& hierarchy = world_.hierarchy;
    const TaskId anchor = slots_.id(hierarchy.anchor_of(slot));
    return has_memory_for([&] {
        std::uint32_t& newest = open_life(slot).place;
        if (newest == no_index)
            places_.add(newest, {anchor, hierarchy.offset_before(slot, Travel::Tick::current)}, now, true);
        places_.add(newest, {anchor, hierarchy.offset(slot)}, now, gradual);
        records_.motion(slot).moves_freely = 0;
    });
}

void History::forget_way(std::uint32_t slot) noexcept {
    if (life_of(slot) != nullptr) lives_[life_numbers_[slot]].place = no_index;
}

bool History::note_move(std::uint32_t slot, bool blends) noexcept {
    if (const float now = moment(); now > 0) {
        const bool is_plain = now == 1 && blends && allows_plain_move(slot);
        return is_plain || note_place(slot, now, blends) || blends;
    }
    if (!blends) forget_way(slot);
    // Its motion will only tell of the coming tick, while views still show its anchor on its way through the last.
    const Hierarchy& hierarchy = world_.hierarchy;
    if (blends && !world_.in_pass() && records_[slot].relative == 0 &&
        hierarchy.travel(hierarchy.anchor_of(slot)).tick == Travel::Tick::last)
        note_place(slot, 1, true);
    return blends;
}

void History::note_end(std::uint32_t slot) noexcept {
    const float now = moment();
    const std::uint32_t parent = slots_[slot].parent;
    const auto reserve = [&] {
        make_room(ended_, ended_.size() + 1);
        if (records_[slot].is_member != 0) open_life(parent);
    };
    // A plain motion keeps its pace, and the end cuts it short.
    if (now == 0 || !has_memory_for(reserve) || !note_place(slot, has_own_way(slot) ? now : 1, false)) {
        forget_recording(slot);
        return;
    }
    Life& life = lives_[life_numbers_[slot]];
    life.ended = now;
    life.parent = slots_.id(parent);
    if (records_[slot].is_member != 0)
        life.next_ended = std::exchange(lives_[life_numbers_[parent]].first_ended_child, slot);
    ended_.push_back(slot);
    slots_[slot].deferred = true;
}

void History::forget_recording(std::uint32_t slot) noexcept {
    if (records_[slot].has_draw != 0 && recordings_.has(slot)) recordings_[slot].clear();
}

void History::clear() noexcept {
    for (const Life& life : lives_) {
        if (slots_.has(life.task.slot)) records_.motion(life.task.slot).has_history = 0;
    }
    lives_.clear();
    places_.clear();
    tints_.clear();
    sprites_.clear();
    sort_states_.clear();
    options_.clear();
    reparented_.clear();
    knows_parents_ = true;
    last_new_parent_ = 0;
    // A destructor may call `clear`, and so come here again.
    while (disposed_ < ended_.size()) {
        const std::uint32_t slot = ended_[disposed_++];
        TIERLINE_ASSERT(slots_[slot].deferred);
        forget_recording(slot);
        world_.dispose(slot);
    }
    ended_.clear();
    disposed_ = 0;
}

void History::trim() noexcept {
    shrink(lives_);
    shrink(ended_);
    trim_with(slots_, life_numbers_);
    trim_with(slots_, recordings_);
    places_.trim();
    tints_.trim();
    sprites_.trim();
    sort_states_.trim();
    options_.trim();
    shrink(reparented_);
}

}  // namespace detail

Status Self::date_back(Duration ago) const {
    return detail::World::of(scene()).history.date_back(*this, ago);
}

}  // namespace tierline
