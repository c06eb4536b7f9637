#pragma once

#include <array>
#include <cstdint>
#include <new>

#include "queue/slots.hpp"
#include "scene/space/projection.hpp"

namespace tierline::detail {

/// The way of a point through a tick. A tick runs from the end of one update to the end of the next.
struct Travel {
    enum class Tick : std::uint8_t { none, last, current };

    Vec3 from, at;
    Tick tick = Tick::none;

    /// Where it was as that tick began.
    [[nodiscard]] Vec3 start_of(Tick asked) const { return tick == asked ? from : at; }
};

/// Where a task is, and all else that a move reads: half a cache line.
struct Motion {
    static constexpr std::uint32_t tick_mask = (1U << 29U) - 1;

    Vec3 at;  ///< In the world; or, for a task that is `Record::relative`, from its parent.
    std::uint32_t generation;
    Vec3 from;                 ///< Where it was as the tick of its last move began.
    std::uint32_t moved : 29;  ///< The number of that tick.
    /// It is alive, and a move only has to store: it is dynamic, its offset is its place, and no one is carried along.
    std::uint32_t moves_freely : 1;
    std::uint32_t holds_sprite : 1;  ///< It is alive, and its `Sprite` starts where `Slots::room` does.
    std::uint32_t has_history : 1;   ///< More happened to it in the last tick than a plain move.

    [[nodiscard]] std::uint32_t ticks_at_rest(std::uint32_t tick) const { return (tick - moved) & tick_mask; }
    /// Whether a view between two ticks shows it on its way.
    [[nodiscard]] bool is_moving(std::uint32_t tick) const { return ticks_at_rest(tick) < 2; }
    [[nodiscard]] Vec3 shown_at(float fraction, std::uint32_t tick) const {
        return fraction < 1 && is_moving(tick) ? interpolate(from, at, fraction) : at;
    }

    void move(Vec3 to, std::uint32_t tick) {
        if (moved != tick) [[likely]] {
            from = at;
            moved = tick & tick_mask;
        }
        at = to;
    }
    [[nodiscard]] Travel travel(std::uint32_t tick) const {
        if (!is_moving(tick)) return {at, at};
        return {from, at, moved == tick ? Travel::Tick::current : Travel::Tick::last};
    }
    void set_travel(const Travel& travel, std::uint32_t tick) {
        at = travel.at;
        from = travel.from;
        moved = (tick - 2 + static_cast<std::uint32_t>(travel.tick)) & tick_mask;
    }
};
static_assert(sizeof(Motion) == 32);

/// The bytes that a scene gives to each task itself, beside its slot.
inline constexpr std::size_t task_room = 64;

/// What a scene keeps after each page of slots starts with this.
struct MotionPage {
    std::array<Motion, Slots::page_slots> motions;
    std::array<std::uint32_t, Slots::page_slots> index_entries;  ///< See `SpaceIndex`.
};

/// The page is a `MotionPage`, or starts with one. A table is `Slots` or its `Pages`.
template <class Page = MotionPage, class Table>
Page& page_of(const Table& slots, std::uint32_t slot) {
    return *std::launder(reinterpret_cast<Page*>(slots.page_of(slot) + Slots::page_slots * (sizeof(Slot) + task_room)));
}

template <class Table>
Motion& motion_of(const Table& slots, std::uint32_t slot) {
    return page_of(slots, slot).motions[slot % Slots::page_slots];
}

}  // namespace tierline::detail
