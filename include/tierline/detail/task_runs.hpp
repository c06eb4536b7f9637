#pragma once

// Neighbours of one type are updated, and drawn, by one loop that is compiled with the type, so that a task costs no
// indirect call. These are the records that such a loop reads. Nothing here is for games.

#include <cstddef>
#include <cstdint>

#include <tierline/detail/prefetch.hpp>
#include <tierline/handle.hpp>

namespace tierline::detail {

struct TaskType;

/// All that a pass needs of a task.
struct Updater {
    void* object = nullptr;
    const TaskType* type = nullptr;  ///< Null once the task has ended.
    TaskId id;
    std::uint32_t place = 0;    ///< The owner's own number for the task.
    std::uint32_t setting = 0;  ///< Twice its clock, plus one if it has a parent.
};

/// How far a pass has come. An update may add tasks, which moves both pointers.
struct UpdateCursor {
    static constexpr std::ptrdiff_t look_ahead = 32;

    const Updater *current = nullptr, *last = nullptr;
    std::size_t calls = 0;

    /// Steps to the next live task, if that belongs to the run.
    bool step(const TaskType* type, std::uint32_t setting) {
        const Updater* next = current;
        do {
            if (next == last) return false;
            ++next;
            if (last - next >= look_ahead) prefetch(next[look_ahead].object);
        } while (next->type == nullptr);
        if (next->type != type || next->setting != setting) return false;
        current = next;
        return true;
    }
};

/// A task in its place in a queue's order.
struct DrawRow {
    static constexpr std::uint32_t kind_count = 32;
    static constexpr std::ptrdiff_t look_ahead = 96;

    std::uint64_t rank = 0;  ///< Its depth, number and kind, from the top down.
    const void* object = nullptr;

    [[nodiscard]] std::uint32_t number() const { return static_cast<std::uint32_t>(rank) / kind_count; }
    [[nodiscard]] std::uint32_t kind() const { return static_cast<std::uint32_t>(rank) % kind_count; }
};

/// Draws the row at `next` and those of its kind that follow. `next` is past a row before that row is drawn.
/// A row of another kind must come, and `look_ahead` rows must be readable beyond it.
using DrawRun = void (*)(const DrawRow*& next, void* context);

template <class T, class Context>
void draw_run(const DrawRow*& next, void* context) {
    const DrawRow* row = next;
    const std::uint32_t kind = row->kind();
    do {
        prefetch<Cache::second>(row[DrawRow::look_ahead].object);
        next = row + 1;
        static_cast<const T*>(row->object)->draw(*static_cast<Context*>(context));
    } while ((++row)->kind() == kind);
}

}  // namespace tierline::detail
