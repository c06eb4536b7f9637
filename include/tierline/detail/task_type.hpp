#pragma once

// How a queue calls a task without knowing its type. Nothing here is for games.

#include <cstddef>
#include <string_view>

#include <tierline/detail/task_runs.hpp>
#include <tierline/handle.hpp>
#include <tierline/time.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline::detail {

/// One constant for each type of task. A function is null where the type has no such member.
struct TaskType {
    const std::string_view* tag = nullptr;
    std::size_t size = 0, alignment = 0;
    bool is_group = false;
    void (*destroy)(void* task) = nullptr;
    /// Updates a run of tasks from the cursor on, and leaves it at the last. Returns whether that one has finished.
    bool (*update)(UpdateCursor& cursor, Tasks& owner, Duration dt) = nullptr;
    void (*draw)(const void* task, void* context) = nullptr;
    void (*retire)(void* task, Tasks& owner, const void* retirement) = nullptr;
    /// The owner's own additions to this table.
    const void* extension = nullptr;
};

/// A call that constructs a task in the given memory.
struct Constructor {
    void (*construct)(void* memory, void* state);
    void* state;
};

struct AddedTask {
    TaskId id;
    Status status;
};

/// The compiler's name for T, which is the same in every shared library and needs no RTTI.
template <class T>
constexpr std::string_view type_name() {
#if defined(_MSC_VER) && !defined(__clang__)
    constexpr std::string_view text = __FUNCSIG__;
    constexpr std::size_t begin = text.find("type_name<") + 10;
    constexpr std::size_t end = text.rfind(">(");
#else
    constexpr std::string_view text = __PRETTY_FUNCTION__;
    constexpr std::size_t begin = text.find("T = ") + 4;
    constexpr std::size_t end = text.find(';') != std::string_view::npos ? text.find(';') : text.size() - 1;
#endif
    return text.substr(begin, end - begin);
}

/// Its address tells apart types that share a name, as those of two unnamed namespaces may.
template <class T>
inline constexpr std::string_view type_tag = type_name<T>();

}  // namespace tierline::detail

#include <tierline/detail/restore_macros.hpp>
