#pragma once

// What a scene keeps for each slot. A plain sprite takes 64 bytes for its slot, 64 for itself, 33 here, and 32 for its
// row, or 44 while it moves.

#include <array>
#include <cstdint>
#include <new>

#include <tierline/fog.hpp>
#include <tierline/sprite.hpp>

#include "queue/slots.hpp"
#include "scene/space/warp.hpp"

namespace tierline::detail {

/// Where a task's row is. It is all that `move` reads to check a handle.
struct RowAddress {
    std::uint32_t generation;
    /// A move only has to store: the row is awake, its `at` is in the world, and no task hangs from it.
    std::uint32_t direct : 1;
    std::uint32_t row : 31;  ///< Its block's number and its lane.
};

/// What a task was given, before its ancestors have their say.
struct OwnPlace {
    Vec3 at;  ///< Out of date while `Marks::at_is_world`. Once the task has ended, its last place in the world.
    Color tint;
    Duration born;  ///< On its clock.
};

struct Marks {
    std::uint8_t needs : 2;  ///< A `Sight`.
    bool has_extras : 1;
    bool has_box : 1;
    bool has_bounds : 1;
    bool has_parallax : 1;  ///< Its own or an ancestor's.
    bool follows : 1;
    bool at_is_world : 1;  ///< What it hangs from stands at the origin.
};

/// Lies after each page of slots.
struct RecordPage {
    std::array<RowAddress, Slots::page_slots> addresses;
    std::array<OwnPlace, Slots::page_slots> places;
    std::array<Marks, Slots::page_slots> marks;

    static RecordPage& of(const Slots& slots, std::uint32_t slot) {
        return *std::launder(static_cast<RecordPage*>(slots.extension(slot)));
    }
};

inline RowAddress& address_of(const Slots& slots, std::uint32_t slot) {
    return RecordPage::of(slots, slot).addresses[slot % Slots::page_slots];
}

/// What few tasks have, kept apart so that a plain sprite does not pay for it.
struct Extras {
    Box box;
    Rect bounds;
    Layer shadow_layer{};  ///< What its member of that name gave.
    Vec2 own_parallax{1, 1}, parallax{1, 1};
    std::uint32_t target = no_slot;
    std::uint32_t first_follower = no_slot, next_follower = no_slot, previous_follower = no_slot;
};

/// What still fewer have: an unusual way of taking after their parents, or an ancestor with a `FamilyLook`.
struct Manner {
    FamilyLook own_look;
    Warp warp;  ///< With its ancestors'.
    Vec3 at;    ///< As the game gave it. Its `OwnPlace` has what its parent's warp makes of that.
    bool takes_tint = true, zooms = true, pickable = true;

    void take_warp(const Warp& parents) { warp = (zooms ? parents : Warp{}).over(Warp::of(own_look)); }
};

inline constexpr SlotLayout scene_layout{.object = 64, .extension = sizeof(RecordPage)};
static_assert(sizeof(Sprite) <= scene_layout.object);

}  // namespace tierline::detail
