#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include <tierline/tasks.hpp>

#include "core/memory.hpp"
#include "core/paged_array.hpp"

namespace tierline::detail {

/// Slot 0 holds no task. It is the parent of all that have none, and 0 also ends every list of slots.
inline constexpr std::uint32_t no_slot = 0;

/// What every task has, in one cache line.
struct alignas(64) Slot {
    void* object = nullptr;
    const TaskType* type = nullptr;  ///< Null while the slot is free.
    std::uint64_t created = 0;       ///< How many tasks were added before it.
    std::uint32_t generation = 1;
    std::uint32_t parent = no_slot;
    /// Siblings are linked in the order in which they came; the first one's `previous` is the last.
    std::uint32_t first_child = no_slot;
    std::uint32_t previous = no_slot;  ///< Once it has ended: see `RetireList`.
    std::uint32_t next = no_slot;      ///< Once it has ended: the next to retire; once free: the next free slot.
    std::uint32_t clock = 0;
    int end_code = 0;
    float depth = 0;  ///< A queue keeps that of a live task with its sort key.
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
    bool owns_clock : 1 = false;
    bool deferred : 1 = false;  ///< It has ended, and its owner will `dispose` of it.
    // The tasks of an effect.
    bool is_part : 1 = false;
    bool has_had_parts : 1 = false;
    bool ends_with_parts : 1 = false;  ///< It finishes when its last part ends.
};
static_assert(sizeof(Slot) == 64);

/// What a page holds besides its slots.
struct SlotLayout {
    std::size_t object = 0;     ///< Bytes for each task itself, if it fits; a multiple of 64.
    std::size_t extension = 0;  ///< Bytes for the owner's own data on all of the page's tasks. They start as zeros.
};

/// The tree of tasks. Slots never move.
///
/// A page holds its slots, then their tasks, then the owner's data, so a loop reads only the kind that it needs.
class Slots {
    struct Page;

public:
    static constexpr std::uint32_t page_slots = 128;

    explicit Slots(SlotLayout layout);

    Slot& operator[](std::uint32_t index) const {
        return std::launder(reinterpret_cast<Slot*>(page_of(index)))[index % page_slots];
    }
    /// Where the task lies if it fits.
    [[nodiscard]] void* room(std::uint32_t index) const {
        return page_of(index) + page_slots * sizeof(Slot) + index % page_slots * layout_.object;
    }
    [[nodiscard]] bool fits(const TaskType& type) const {
        return type.size <= layout_.object && type.alignment <= alignof(Slot);
    }
    /// The memory of the page that holds this slot.
    [[nodiscard]] std::byte* page_of(std::uint32_t index) const { return pages_[index / page_slots].memory; }

    /// The same for a loop, which can keep it in a register. Valid until a task is added or the slots are trimmed.
    struct Pages {
        const Page* first;
        [[nodiscard]] std::byte* page_of(std::uint32_t index) const { return first[index / page_slots].memory; }
    };
    [[nodiscard]] Pages pages() const { return {pages_.data()}; }

    /// One more than the highest index that may be in use.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    /// Whether a slot with this index can be read. It takes any index.
    [[nodiscard]] bool has(std::uint32_t index) const { return index < end_ && page_of(index) != nullptr; }
    /// The slot of a live task, or `no_slot`.
    [[nodiscard]] std::uint32_t find(TaskId id) const {
        if (!has(id.slot)) return no_slot;
        const Slot& slot = (*this)[id.slot];
        return slot.generation == id.generation && slot.alive ? id.slot : no_slot;
    }
    /// Whether the task is alive, or its destruction is deferred.
    [[nodiscard]] bool holds(TaskId id) const {
        if (!has(id.slot)) return false;
        const Slot& slot = (*this)[id.slot];
        return slot.generation == id.generation && (slot.alive || slot.deferred);
    }
    [[nodiscard]] TaskId id(std::uint32_t index) const {
        return index == no_slot ? TaskId{} : TaskId{index, (*this)[index].generation};
    }

    /// Each queue's ids start at a generation of its own, so that they are stale in every other.
    [[nodiscard]] std::uint32_t first_generation() const { return first_generation_; }

    [[nodiscard]] std::uint32_t take(const TaskType& type);
    /// What `take` gives next, or `no_slot` for one on a new page.
    [[nodiscard]] std::uint32_t next_free() const { return first_free_; }
    void give_back(std::uint32_t index) noexcept;
    /// Frees the pages that hold no task.
    void trim() noexcept;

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
    struct FreeBlock {
        std::align_val_t alignment;
        void operator()(std::byte* block) const { ::operator delete(block, alignment); }
    };
    /// The memory of one page or, in a large table, of as many as fill a huge page.
    struct Block {
        std::unique_ptr<std::byte, FreeBlock> memory;
        std::uint32_t pages_in_use = 0;
    };
    struct Page {
        std::byte* memory = nullptr;
        /// Its slots that are not on the free list.
        std::uint32_t used = 0;
        /// What its slots start with when it is made again, so that no old id names a new task.
        std::uint32_t first_generation = 1;
    };

    [[nodiscard]] std::size_t page_bytes() const;
    /// The index of a page's block, and its place in that.
    [[nodiscard]] std::pair<std::size_t, std::size_t> home_of(std::uint32_t page) const;
    void add_page();
    /// Puts a page's free slots at the front of the free list, lowest first.
    void list_free_slots(std::uint32_t page) noexcept;

    std::vector<Page> pages_;
    std::vector<Block> blocks_;
    SlotLayout layout_;
    std::size_t extension_start_;
    std::uint32_t first_generation_;
    std::uint32_t end_ = 0;
    std::uint32_t first_free_ = no_slot;
    std::uint32_t first_gap_ = 0;  ///< All pages before this one have memory.
};

/// Frees the pages of an array by slot whose slots have been freed.
template <class T>
void trim_with(const Slots& slots, PagedArray<T>& by_slot) noexcept {
    static_assert(PagedArray<T>::page_size == Slots::page_slots);
    by_slot.trim([&](std::uint32_t first) { return !slots.has(first); });
}

}  // namespace tierline::detail
