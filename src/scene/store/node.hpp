#pragma once

#include <cstdint>
#include <new>

#include <tierline/fog.hpp>
#include <tierline/sprite.hpp>

#include "queue/slots.hpp"

namespace tierline::detail {

/// What every task of a scene has besides its slot. It lies right after the slot.
struct Node {
    Vec3 world, local;
    std::uint32_t next_in_cell = no_slot, previous_in_cell = no_slot;
    Color tint = white;  ///< With its ancestors'.
    Color own_tint = white;
    std::uint32_t motion = no_index;  ///< Its place among the tasks that have just moved.
    std::uint8_t indexed_layer = 0;   ///< 0 while it is in no index: it is hidden, or draws nothing.
    std::uint8_t level = 0;           ///< In that index.
    Sight needs = Sight::unseen;

    bool has_extras : 1 = false;
    bool has_box : 1 = false;
    bool has_bounds : 1 = false;
    bool has_parallax : 1 = false;  ///< Its own or an ancestor's.
    bool needs_sight : 1 = false;   ///< It or an ancestor does.
    bool follows : 1 = false;
};

/// What few tasks have, kept apart so that a plain sprite does not pay for it.
struct Extras {
    Duration born{};
    Box box;
    Rect bounds;
    Vec2 own_parallax{1, 1}, parallax{1, 1};
    std::uint32_t target = no_slot;
    std::uint32_t first_follower = no_slot, next_follower = no_slot, previous_follower = no_slot;
};

/// A plain sprite is one record of 176 bytes.
inline constexpr SlotLayout scene_layout{48, 64};
static_assert(sizeof(Node) <= scene_layout.extension && sizeof(Sprite) <= scene_layout.object);

inline Node& node_of(const Slots& slots, std::uint32_t slot) {
    return *std::launder(static_cast<Node*>(slots.extension(slot)));
}

}  // namespace tierline::detail
