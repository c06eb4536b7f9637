#include "queue/clocks.hpp"

#include <algorithm>
#include <utility>

#include "core/assert.hpp"
#include "core/math.hpp"

namespace tierline::detail {

Clocks::Fine Clocks::Clock::at(Duration parent_reading) const {
    // In two halves, as the whole product needs more than 64 bits.
    const std::int64_t passed = std::max(parent_reading - parent_anchor, Duration{}).count();
    const std::int64_t high = passed / full_speed;
    if (speed != 0 && high > (longest_time - anchor.whole).count() / speed) return {longest_time};
    const std::int64_t low = passed % full_speed * speed + anchor.fraction;
    return {clamp_time(anchor.whole + Duration{high * speed + low / full_speed}), low % full_speed};
}

Duration Clocks::read_in_last_tick(std::uint32_t clock, Duration time) const {
    if (clock == 0) return time;
    const Clock& own = clocks_[clock];
    const Duration parent_reading = read_in_last_tick(own.parent, time);
    if (parent_reading >= own.parent_anchor) return own.at(parent_reading).whole;
    // Its speed has been set since.
    const Duration parent_from = std::min(clocks_[own.parent].tick.from, parent_reading);
    const double fraction =
        std::chrono::duration<double, std::nano>{parent_reading - parent_from} / (own.parent_anchor - parent_from);
    return own.tick.from + std::chrono::round<Duration>((own.anchor.whole - own.tick.from) * fraction);
}

Duration Clocks::reading(std::uint32_t clock, bool pinned) const {
    TIERLINE_ASSERT(has(clock));
    if (pinned && clock == pinned_clock_) return pinned_reading_;
    if (clock == 0) return now_;
    return clocks_[clock].at(reading(clocks_[clock].parent, pinned)).whole;
}

bool Clocks::paused(std::uint32_t clock) const {
    while (clock != 0 && clocks_[clock].speed != 0) clock = clocks_[clock].parent;
    return clock != 0;
}

Duration Clocks::when(std::uint32_t clock, Duration due) const {
    for (; clock != 0; clock = clocks_[clock].parent) {
        const Clock& own = clocks_[clock];
        if (own.speed == 0 || due > longest_time) return never;
        const std::int64_t ahead = (due - own.anchor.whole).count();
        due = own.parent_anchor;
        if (ahead <= 0) continue;
        // One nanosecond is held back from the division, so that the anchor's fraction can come off it.
        const std::int64_t high = (ahead - 1) / own.speed;
        if (high > (longest_time - due).count() / full_speed) return never;
        const std::int64_t low = ((ahead - 1) % own.speed + 1) * full_speed - own.anchor.fraction;
        due += Duration{high * full_speed + (low + own.speed - 1) / own.speed};
    }
    return due;
}

void Clocks::end_tick() {
    for (std::uint32_t clock = 0; clock < clocks_.size(); ++clock) {
        if (!clocks_[clock].in_use) continue;
        Tick& tick = clocks_[clock].tick;
        tick.from = tick.to;
        tick.to = read(clock);
        tick.stood_still = tick.from == tick.to && paused(clock);
    }
}

std::uint32_t Clocks::add(std::uint32_t parent) {
    std::uint32_t clock = first_free_;
    if (clock == 0) {
        clock = static_cast<std::uint32_t>(clocks_.size());
        clocks_.emplace_back();
    } else {
        first_free_ = clocks_[clock].parent;
    }
    clocks_[clock] = {parent, true, full_speed, {}, {}, clocks_[parent].tick};
    link(clock, parent);
    return clock;
}

void Clocks::link(std::uint32_t clock, std::uint32_t parent) noexcept {
    Clock& own = clocks_[clock];
    own.parent = parent;
    own.previous = 0;
    own.next = std::exchange(clocks_[parent].first_child, clock);
    if (own.next != 0) clocks_[own.next].previous = clock;
}

void Clocks::unlink(std::uint32_t clock) noexcept {
    const Clock& own = clocks_[clock];
    (own.previous != 0 ? clocks_[own.previous].next : clocks_[own.parent].first_child) = own.next;
    if (own.next != 0) clocks_[own.next].previous = own.previous;
}

void Clocks::set_parent(std::uint32_t clock, std::uint32_t parent) noexcept {
    unlink(clock);
    link(clock, parent);
}

void Clocks::move(std::uint32_t clock, std::uint32_t parent) noexcept {
    Clock& own = clocks_[clock];
    // An anchor that need not change keeps its rounding, and what it tells of the last tick.
    const Clock& other = clocks_[parent];
    const bool is_copy = parent != 0 && other.parent == own.parent && other.speed == full_speed &&
                         other.anchor.fraction == 0 && other.anchor.whole == other.parent_anchor;
    if (!is_copy) {
        own.anchor = own.at(present(own.parent));
        own.parent_anchor = present(parent);
    }
    set_parent(clock, parent);
}

void Clocks::trim() noexcept {
    while (!clocks_.back().in_use) clocks_.pop_back();
    shrink(clocks_);
    first_free_ = 0;
    for (auto clock = static_cast<std::uint32_t>(clocks_.size()); clock-- > 0;) {
        if (!clocks_[clock].in_use) clocks_[clock].parent = std::exchange(first_free_, clock);
    }
}

void Clocks::remove(std::uint32_t clock) noexcept {
    TIERLINE_ASSERT(clock != 0 && clocks_[clock].in_use);
    // Only the clock of a task that lingers can outlast its parent, and nothing reads it after that.
    while (clocks_[clock].first_child != 0) set_parent(clocks_[clock].first_child, 0);
    unlink(clock);
    clocks_[clock].in_use = false;
    clocks_[clock].parent = first_free_;
    first_free_ = clock;
}

bool Clocks::set_speed(std::uint32_t clock, std::int64_t speed) {
    Clock& own = clocks_[clock];
    if (own.speed == speed) return false;
    const Duration parent_reading = reading(own.parent, false);
    own.anchor = own.at(parent_reading);
    own.parent_anchor = parent_reading;
    own.speed = speed;
    return true;
}

}  // namespace tierline::detail
