#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include <tierline/tasks.hpp>

#include "core/arena.hpp"
#include "core/memory.hpp"

namespace tierline::detail {

/// Slot 0 holds no task. It is the parent of all that have none, and 0 also ends every list of slots.
inline constexpr std::uint32_t no_slot = 0;

/// What every task has, in one cache line.
struct Slot {
    void* object = nullptr;
    const TaskType* type = nullptr;
    std::uint64_t created = 0;  ///< How many tasks were added before it.
    std::uint32_t generation = 1;
    std::uint32_t parent = no_slot;
    /// Siblings are linked oldest first; the first one's `previous` is the last.
    std::uint32_t first_child = no_slot;
    std::uint32_t previous = no_slot;  ///< Once it has ended: a slot that retires a little later, as a hint.
    std::uint32_t next = no_slot;      ///< Once it has ended: the next to retire; once free: the next free slot.
    std::uint32_t clock = 0;
    int end_code = 0;
    float depth = 0;  ///< In a scene. A queue keeps depths with its sort keys.
    std::int16_t layer = 0;
    std::int16_t sub = 0;
    std::uint8_t nesting = 0;
    Reason reason = Reason::finished;

    bool alive : 1 = false;
    bool has_id : 1 = false;
    bool has_scripts : 1 = false;  ///< It has had a script or a watcher.
    bool own_layer : 1 = false;
    bool own_hidden : 1 = false;
    bool hidden : 1 = false;  ///< Itself, or by an ancestor.
    bool bound : 1 = false;   ///< It sorts with its parent as one object.
    bool failed_to_draw : 1 = false;
};
static_assert(sizeof(Slot) <= 64);

/// What lies after each slot, so that one page of memory serves all that is read about a task.
struct SlotLayout {
    std::size_t extension = 0;  ///< Bytes for the owner's own data; a multiple of 16.
    std::size_t object = 0;     ///< Bytes for the task itself, if it fits; a multiple of 16.
};

/// The tree of tasks. Slots never move.
class Slots {
public:
    explicit Slots(SlotLayout layout);

    Slot& operator[](std::uint32_t index) const { return *std::launder(reinterpret_cast<Slot*>(record(index))); }
    [[nodiscard]] void* extension(std::uint32_t index) const { return record(index) + slot_bytes; }
    /// Where a task of this type goes, or null if it does not fit.
    [[nodiscard]] void* room_for(const TaskType& type, std::uint32_t index) const;
    void prefetch_record(std::uint32_t index) const {
        for (std::size_t at = 0; at < stride_; at += slot_bytes) prefetch(record(index) + at);
        prefetch(record(index) + stride_ - 1);
    }

    /// One more than the highest index so far.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    /// The slot of a live task, or `no_slot`.
    [[nodiscard]] std::uint32_t find(TaskId id) const {
        if (id.slot >= end_) return no_slot;
        const Slot& slot = (*this)[id.slot];
        return slot.generation == id.generation && slot.alive ? id.slot : no_slot;
    }
    [[nodiscard]] TaskId id(std::uint32_t index) const {
        return index == no_slot ? TaskId{} : TaskId{index, (*this)[index].generation};
    }

    [[nodiscard]] std::uint32_t take();
    /// What `take` gives next, or `no_slot` for a new one.
    [[nodiscard]] std::uint32_t next_free() const { return first_free_; }
    void give_back(std::uint32_t index) noexcept;
    /// Makes it its parent's youngest child.
    void link(std::uint32_t index) const noexcept;
    void unlink(std::uint32_t index) const noexcept;

    /// Calls `visit(index)` on a task and then, wherever it returns true, on the children.
    template <class Visit>
    void walk_down(std::uint32_t index, const Visit& visit) const {
        if (!visit(index)) return;
        for (std::uint32_t child = (*this)[index].first_child; child != no_slot; child = (*this)[child].next) {
            walk_down(child, visit);
        }
    }

    /// The top of the object that a task sorts with.
    [[nodiscard]] std::uint32_t sort_root(std::uint32_t index) const {
        while ((*this)[index].bound) index = (*this)[index].parent;
        return index;
    }

private:
    static constexpr std::size_t slot_bytes = 64;
    static constexpr std::uint32_t page_slots = 256;

    [[nodiscard]] std::byte* record(std::uint32_t index) const {
        return pages_[index / page_slots] + (index % page_slots) * stride_;
    }

    Arena arena_;
    std::vector<std::byte*> pages_;
    SlotLayout layout_;
    std::size_t stride_;
    std::uint32_t end_ = 0;
    std::uint32_t first_free_ = no_slot;
};

}  // namespace tierline::detail
