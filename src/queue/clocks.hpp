#pragma once

#include <cstdint>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/time.hpp>

#include "core/memory.hpp"

namespace tierline::detail {

inline constexpr Duration never = Duration::max();

/// The tree of clocks. Clock 0 is the queue's own; a group gets one when its speed is first set.
class Clocks {
public:
    /// Speeds count in these.
    static constexpr std::int64_t full_speed = 0x10000;

    /// What a clock read at the ends of the last two passes.
    struct Tick {
        Duration from{}, to{};
        bool stood_still = false;  ///< It is paused, and was for all of that time.
    };

    /// The queue's own time.
    [[nodiscard]] Duration now() const { return now_; }
    [[nodiscard]] Duration read(std::uint32_t clock) const {
        return clock == 0 && pinned_clock_ != 0 ? now_ : reading(clock, true);
    }
    /// The same, whatever is pinned.
    [[nodiscard]] Duration present(std::uint32_t clock) const { return reading(clock, false); }
    /// What it read when the queue's own time was `time`, in the last tick. Exact if its speed was set at most once.
    [[nodiscard]] Duration read_in_last_tick(std::uint32_t clock, Duration time) const;
    [[nodiscard]] bool has(std::uint32_t clock) const { return clock < clocks_.size() && clocks_[clock].in_use; }
    [[nodiscard]] std::uint32_t parent(std::uint32_t clock) const { return clocks_[clock].parent; }
    [[nodiscard]] const Tick& tick(std::uint32_t clock) const { return clocks_[clock].tick; }
    [[nodiscard]] TIERLINE_API bool paused(std::uint32_t clock) const;
    /// The queue's time when a clock first reads `due`, at today's speeds; `never` if it is paused.
    [[nodiscard]] Duration when(std::uint32_t clock, Duration due) const;

    void advance_to(Duration time) { now_ = time; }
    /// Makes one clock read exactly `reading`. A fast clock skips nanoseconds, and a wait must see its own due time.
    void pin(std::uint32_t clock, Duration reading) {
        pinned_clock_ = clock;
        pinned_reading_ = reading;
    }
    void unpin() { pinned_clock_ = no_index; }
    void end_tick();

    /// A clock that reads as its parent does.
    [[nodiscard]] std::uint32_t add(std::uint32_t parent);
    void remove(std::uint32_t clock) noexcept;
    /// Has it go on from its reading, by a parent that may read anything.
    void move(std::uint32_t clock, std::uint32_t parent) noexcept;
    /// Returns whether that was a change.
    bool set_speed(std::uint32_t clock, std::int64_t speed);
    /// Forgets the free clocks at the end.
    void trim() noexcept;

    /// Calls `visit(clock)` on a clock and on all that run by it.
    template <class Visit>
    void walk_down(std::uint32_t clock, const Visit& visit) const {
        visit(clock);
        for (std::uint32_t child = clocks_[clock].first_child; child != 0; child = clocks_[child].next) {
            walk_down(child, visit);
        }
    }
    /// What `add` gives next.
    [[nodiscard]] std::uint32_t next_free() const {
        return first_free_ != 0 ? first_free_ : static_cast<std::uint32_t>(clocks_.size());
    }

private:
    /// A reading, with the part of a nanosecond that is left over, in 65536ths.
    struct Fine {
        Duration whole{};
        std::int64_t fraction = 0;
    };
    struct Clock {
        std::uint32_t parent = 0;  ///< Once free: the next free clock.
        bool in_use = true;
        std::int64_t speed = full_speed;
        Duration parent_anchor{};
        Fine anchor;
        Tick tick;
        std::uint32_t first_child = 0, previous = 0, next = 0;

        [[nodiscard]] Fine at(Duration parent_reading) const;
    };

    [[nodiscard]] Duration reading(std::uint32_t clock, bool pinned) const;
    void set_parent(std::uint32_t clock, std::uint32_t parent) noexcept;
    void link(std::uint32_t clock, std::uint32_t parent) noexcept;
    void unlink(std::uint32_t clock) noexcept;

    std::vector<Clock> clocks_{1};
    std::uint32_t first_free_ = 0;
    Duration now_{};
    std::uint32_t pinned_clock_ = no_index;
    Duration pinned_reading_{};
};

}  // namespace tierline::detail
