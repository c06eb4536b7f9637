#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>

#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

class Tasks;

/// Names a task of one queue or scene. Once the task has ended the id is stale: every call takes it harmlessly, and
/// it never names a later task. It is stale in every other queue too. `TaskId{}` names none.
/// Its numbers differ from queue to queue: for a save or another player, give the task an ID of the game's own.
/// It has a `std::hash`, as every Handle does.
struct TaskId {
    std::uint32_t slot = 0, generation = 0;

    // As an aggregate it would refuse `TaskId{handle}`.
    constexpr TaskId() = default;
    constexpr TaskId(std::uint32_t its_slot, std::uint32_t its_generation)
        : slot(its_slot), generation(its_generation) {}

    /// Whether it ever named a task. Ask the queue whether that task is still `alive`.
    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(TaskId, TaskId) = default;
};

/// A TaskId whose task is known to be a T. `Tasks::as` makes one from a TaskId.
template <class T>
class Handle {
public:
    constexpr Handle() = default;

    constexpr operator TaskId() const { return id_; }
    constexpr explicit operator bool() const { return static_cast<bool>(id_); }
    friend constexpr bool operator==(Handle handle, TaskId id) { return handle.id_ == id; }
    friend constexpr bool operator==(Handle a, Handle b) { return a.id_ == b.id_; }

protected:
    friend class Tasks;
    constexpr explicit Handle(TaskId id) : id_(id) {}

private:
    TaskId id_;
};

/// What adding a task returns: its handle or, after a refusal, the reason and a handle that is false. That one
/// counts as stale and not as none, so a child of a refused task is refused too.
template <class T>
class Added : public Handle<T> {
public:
    /// Why it was refused, if it was.
    [[nodiscard]] constexpr Status status() const { return status_; }

private:
    friend class Tasks;
    constexpr Added(TaskId id, Status status) : Handle<T>(status ? id : TaskId{~0U, 0}), status_(status) {}
    Status status_;
};

/// Names a running script or timer. It goes stale as a TaskId does.
struct ScriptId {
    std::uint32_t slot = 0, generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr bool operator==(ScriptId, ScriptId) = default;
};

/// What starting a script or timer returns: its id or, after a refusal, the reason and no id.
class Started : public ScriptId {
public:
    constexpr Started(ScriptId id = {}, Status status = {}) : ScriptId(id), status_(status) {}
    /// Why it was refused, if it was.
    [[nodiscard]] constexpr Status status() const { return status_; }

private:
    Status status_;
};

namespace detail {
template <class T>
void take_handle(const Handle<T>& handle);
}

}  // namespace tierline

// It is a partial specialisation, so that a game's own still comes first.
/// @cond
template <class Id>
    requires std::same_as<Id, tierline::TaskId> || requires(Id id) { tierline::detail::take_handle(id); }
struct std::hash<Id> {
    std::size_t operator()(tierline::TaskId task) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{task.generation} << 32U | task.slot);
    }
};
/// @endcond

#include <tierline/detail/restore_macros.hpp>
