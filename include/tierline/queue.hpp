#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/detail/describe_task.hpp>
#include <tierline/task_owner.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// Where a task goes in a Queue. Low layers draw first; in a layer, low depths; among equals, the older.
struct QueuePlacement {
    /// Unset: the parent's, or 0. A child in its parent's layer sorts with it as one object, unless that is a Group.
    std::optional<std::int16_t> layer{};
    float depth = 0;
    /// The task whose visibility, clock and life this one follows.
    TaskId parent{};
    /// See `Tasks::set_sub`.
    std::int16_t sub = 0;
    /// The game's own ID, to `find` the task by.
    std::optional<std::uint64_t> id{};
    /// If it starts in its parent's layer, it changes layer with its parent, as a task with no `layer` does.
    bool takes_layer = false;
};

template <class Context>
class Queue;

/// What a Queue gives to its tasks' updates and scripts.
template <class Context>
class QueueSelf : public TaskRef {
public:
    QueueSelf(Queue<Context>& queue, TaskId id) : TaskRef(queue, id) {}
    [[nodiscard]] Queue<Context>& queue() const { return static_cast<Queue<Context>&>(tasks()); }
};

namespace detail {
TIERLINE_API std::unique_ptr<TaskStore> make_queue_store();
TIERLINE_API AddedTask queue_add(TaskStore& store, const TaskType& type, Constructor constructor,
                                 const QueuePlacement& placement);
TIERLINE_API Status queue_set_depth(Tasks& queue, TaskId task, float depth);
TIERLINE_API Status queue_set_layer(TaskStore& store, TaskId task, std::int16_t layer);
TIERLINE_API std::optional<QueuePlacement> queue_placement(const TaskStore& store, TaskId task);
TIERLINE_API Status queue_draw(TaskStore& store, void* context);

template <class T, class Context>
inline constexpr DrawRun draw_run_of = [] {
    if constexpr (Draws<T, Context>) return DrawRun{draw_run<T, Context>};
    return DrawRun{};
}();

template <class T, class Owner, class Context>
inline constexpr TaskType type_in_queue =
    describe_task<T, Owner, Context>(static_cast<const void*>(&draw_run_of<T, Context>));
}  // namespace detail

/// The layered queue alone, for a game that draws with its own calls: a task's `draw(Context&) const` is called at
/// the right depth. See `Tasks` for what a task is.
template <class Context>
class Queue : public TaskOwner<Queue<Context>, QueuePlacement, QueueSelf<Context>> {
    using Base = TaskOwner<Queue, QueuePlacement, QueueSelf<Context>>;

public:
    using Self = QueueSelf<Context>;
    using Retirement = RetirementAt<QueuePlacement>;

    Queue() : Base(detail::make_queue_store) {}
    /// Retires what is left as `cleared`. Exceptions from those hooks are dropped.
    ~Queue() { this->shut_down(); }

    /// Draws the visible tasks, far to near. Refuses a nested call.
    /// Cost: O(tasks); only those that were added or re-ordered are sorted.
    Status draw(Context& context) const {  // NOLINT(modernize-use-nodiscard)
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): each task gets it back as a Context
        return detail::queue_draw(this->store(), const_cast<std::remove_const_t<Context>*>(std::addressof(context)));
    }

    /// As `Tasks::set_depth`, by a shorter way.
    Status set_depth(TaskId task, float depth) { return detail::queue_set_depth(*this, task, depth); }
    /// Moves a task to another layer, along with the descendants that have no layer of their own.
    /// Cost: O(descendants).
    Status set_layer(TaskId task, std::int16_t layer) { return detail::queue_set_layer(this->store(), task, layer); }
    /// Where a live task is now.
    [[nodiscard]] std::optional<QueuePlacement> placement(TaskId task) const {
        return detail::queue_placement(this->store(), task);
    }

private:
    friend Base;
    template <class T>
    static const detail::TaskType& type_of() {
        return detail::type_in_queue<T, Queue, Context>;
    }

    detail::AddedTask add_erased(const detail::TaskType& type, detail::Constructor constructor,
                                 const QueuePlacement& placement) {
        return detail::queue_add(this->store(), type, constructor, placement);
    }
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
