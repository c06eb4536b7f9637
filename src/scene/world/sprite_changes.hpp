#pragma once

#include <optional>
#include <utility>

#include "scene/world/world.hpp"

namespace tierline::detail {

/// A live sprite that lies in its room, if the scene is ready for changes. It reads no slot.
TIERLINE_INLINE Sprite* sprite_ready_to_change(const World& world, TaskId task) {
    if (!world.slots().has(task.slot) || !world.is_ready_for_changes()) [[unlikely]]
        return nullptr;
    const Records::Row row = Records::row(world.slots(), task.slot);
    return row.motion->generation == task.generation && row.motion->holds_sprite != 0 ? &Records::sprite_in(row.room)
                                                                                      : nullptr;
}

/// The sprite that a setter is to change, or null if it must refuse.
TIERLINE_INLINE Sprite* sprite_to_change(World& world, TaskId task) {
    if (Sprite* sprite = sprite_ready_to_change(world, task)) [[likely]] {
        prefetch(Records::row(world.slots(), task.slot).record);
        return sprite;
    }
    world.catch_up();
    return world.can_change(task) ? world.records.sprite(task.slot) : nullptr;
}

/// Why that was null.
inline Status refusal_of_sprite(const World& world, TaskId task) {
    const Status status = world.can_change(task);
    return status ? Status{Code::wrong_type, "`sprite` is not a Sprite"} : status;
}

/// Whether a change to this task could concern the history.
inline bool is_noted(const World& world, std::uint32_t slot) {
    return world.in_pass() || motion_of(world.slots(), slot).has_history != 0;
}

/// Runs `change()` on a live sprite, and lets the history know.
template <class Change>
TIERLINE_INLINE void change_sprite(World& world, std::uint32_t slot, const Sprite& sprite, const Change& change) {
    if (!is_noted(world, slot)) {
        change();
        return;
    }
    Sprite before = sprite;
    change();
    world.history.note_sprite(slot, std::move(before));
}

}  // namespace tierline::detail
