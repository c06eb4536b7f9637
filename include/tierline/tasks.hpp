#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/detail/task_type.hpp>
#include <tierline/handle.hpp>
#include <tierline/status.hpp>
#include <tierline/time.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

class Script;
namespace detail {
class TaskStore;
struct TasksAccess;
}  // namespace detail

/// The most tasks alive in one queue.
inline constexpr std::uint32_t max_tasks = 1U << 26U;
/// The most ancestors that a task can have, and the deepest that scripts can await scripts.
inline constexpr int max_nesting = 200;
/// How many script steps one update runs beyond one for each script that it began with. The rest wait for the next.
inline constexpr std::uint32_t max_extra_steps = 1U << 20U;

/// A task that draws nothing, and gives its children a life and a clock to share. They sort each on its own.
struct Group {};

/// Why a task retires.
enum class Reason : std::uint8_t {
    finished,      ///< It said so, or its clip or spawned script ran out.
    ended,         ///< By `end`.
    failed,        ///< Its update, draw or script threw, or its scripts nested past `max_nesting`.
    parent_ended,  ///< An ancestor retired.
    cleared,       ///< By `clear`, or the queue's destruction.
};

/// What a task's `on_retire` is told.
template <class Placement>
struct RetirementAt {
    TaskId task{};  ///< Stale by now.
    Reason reason = Reason::finished;
    int code = 0;  ///< What `end` was given, for this task or its ancestor.
    Placement last{};
};

/// The life and time of tasks: what `Queue` and `Scene` have in common.
///
/// A task is an object of any type. It never moves in memory, and it may have any of these members:
///
///     void update(Self self, Duration dt);    // or update(Duration dt)
///     bool finished() const;                  // asked after each update
///     void draw(Context& context) const;
///     void on_retire(Owner& queue_or_scene, const Owner::Retirement& why);
///
/// Every call may be made from an update, a script or `on_retire`. During a draw, changes are refused as `busy`.
/// An exception from a task ends it as `failed`; the call completes, and then throws the first such exception.
/// A queue belongs to one thread at a time.
class TIERLINE_API Tasks {
public:
    Tasks(const Tasks&) = delete;
    Tasks& operator=(const Tasks&) = delete;

    /// One pass: resumes the waits that fall due in the next `dt`, by due time and then by their tasks' creation;
    /// updates, in creation order, the tasks whose type has an update; then retires what has ended.
    /// Tasks added on the way have their first update in the next pass.
    /// Refuses a negative `dt`, a total past 146 years and a nested call. Returns `limit` if it put off steps past
    /// `max_extra_steps`.
    /// A `dt` of zero is no tick: views between ticks go on showing the last one, as a paused game needs.
    /// Cost: the due waits and the tasks that have an update. Others cost nothing.
    Status update(Duration dt);
    /// Runs the steps of scripts and timers that are due now, as those of a new script are, and retires what they end.
    /// It is no tick: no time passes, and no task is updated. It answers as `update` does.
    Status run_due();

    /// Ends a task and its descendants. At once, no look-up, update or draw finds them. Their hooks run, children
    /// first, before this returns; or, when called from a pass or a hook, as that pass or outermost call ends.
    /// Cost: O(descendants). It cannot fail for lack of memory.
    Status end(TaskId task, int code = 0);
    /// Ends every task, as `end` does. What their hooks add survives.
    Status clear();

    /// Whether it was added and has not ended. Cost: O(1), as for every look-up.
    [[nodiscard]] bool alive(TaskId task) const;
    /// How many tasks are alive.
    [[nodiscard]] std::size_t size() const;
    /// The live task that was added with this ID, or none. Cost: O(1).
    [[nodiscard]] TaskId find(std::uint64_t id) const;
    /// The ID that a live task was added with.
    [[nodiscard]] std::optional<std::uint64_t> id_of(TaskId task) const;
    /// None for a task that has no parent, or has ended.
    [[nodiscard]] TaskId parent(TaskId task) const;
    /// A task's live children, oldest first; for `TaskId{}`, the tasks that have no parent. With a group for each
    /// army, this is the list of its units. Cost: O(children), and a sort if one came from another parent.
    [[nodiscard]] std::vector<TaskId> children(TaskId task) const;
    /// The name of a live task's type, for people; else empty.
    [[nodiscard]] std::string_view type_name(TaskId task) const;

    /// The task, or null once it has ended. The pointer stays valid until the task retires.
    template <class T>
    [[nodiscard]] T* get(Handle<T> task) {
        return static_cast<T*>(object(task));
    }
    template <class T>
    [[nodiscard]] const T* get(Handle<T> task) const {
        return static_cast<const T*>(object(task));
    }
    /// The task if it is alive and exactly a T, else null.
    template <class T>
    [[nodiscard]] T* get(TaskId task) {
        return get(as<T>(task));
    }
    template <class T>
    [[nodiscard]] const T* get(TaskId task) const {
        return get(as<T>(task));
    }
    /// A typed handle if the task is alive and exactly a T, else a handle to nothing.
    template <class T>
    [[nodiscard]] Handle<T> as(TaskId task) const {
        return Handle<T>{has_type(task, detail::type_tag<T>) ? task : TaskId{}};
    }

    /// A hidden task and its descendants are not drawn, but live on. Cost: O(descendants).
    Status set_visible(TaskId task, bool visible);
    /// Whether it is alive, and neither it nor an ancestor is hidden.
    [[nodiscard]] bool visible(TaskId task) const;
    /// Orders a task within its layer; for a scene, see `Placement::depth`. Refuses a NaN. Cost: O(1).
    Status set_depth(TaskId task, float depth);
    /// Orders a child among those that sort with its parent: under the parent if negative, else over it. Cost: O(1).
    Status set_sub(TaskId task, std::int16_t sub);

    /// The sum of all updates. During a wait's step, the wait's due time.
    [[nodiscard]] Duration now() const;
    /// The reading of the clock that a task lives by; zero for a stale one.
    [[nodiscard]] Duration now(TaskId task) const;
    /// Sets how fast a group's clock runs against its parent's: 0 to 1024, to the nearest 1/65536.
    /// At 0 nothing in the group is updated or resumed.
    /// Cost: O(log n) for each wait in the group, and O(descendants) the first time.
    Status set_speed(TaskId group, double speed);

    /// Stops a script or timer, and runs its destructors: at once or, from a script, when that next waits.
    Status stop(ScriptId script);
    /// Has a script or timer go on as if it had begun this long ago. Its next steps then catch up, each at its own
    /// time in the past, in `run_due` or the next update; what they move jumps. It can go back within the tween, flight
    /// or wait that it is in, but takes no earlier step again. Refuses a negative age.
    Status set_age(ScriptId script, Duration age);
    /// Whether it has neither returned nor been stopped.
    [[nodiscard]] bool running(ScriptId script) const;

protected:
    explicit Tasks(std::unique_ptr<detail::TaskStore> (*make_store)());
    ~Tasks();

    [[nodiscard]] detail::TaskStore& store() const;
    /// Retires all tasks, while the derived object that their hooks are given still exists.
    void shut_down() noexcept;
    Started start(TaskId task, Script script, bool finish_task);

    /// Calls `add` with a constructor of T, and types its answer.
    template <class T, class Add, class... Args>
    static Added<T> construct(Add add, Args&&... args) {
        auto make = [&](void* memory) {
            if constexpr (std::is_constructible_v<T, Args...>) {
                ::new (memory) T(std::forward<Args>(args)...);
            } else {
                ::new (memory) T{std::forward<Args>(args)...};
            }
        };
        const detail::AddedTask added =
            add({[](void* memory, void* state) { (*static_cast<decltype(make)*>(state))(memory); }, &make});
        return {added.id, added.status};
    }

private:
    friend struct detail::TasksAccess;
    [[nodiscard]] void* object(TaskId task) const;
    [[nodiscard]] bool has_type(TaskId task, const std::string_view& tag) const;

    std::unique_ptr<detail::TaskStore> store_;
};

/// A task's way to its queue and to itself: the base of each kind of `Self`. It converts to the task's id.
class TaskRef {
public:
    TaskRef(Tasks& tasks, TaskId id) : tasks_(&tasks), id_(id) {}

    operator TaskId() const { return id_; }
    [[nodiscard]] Tasks& tasks() const { return *tasks_; }
    /// The task's clock.
    [[nodiscard]] Duration now() const { return tasks_->now(id_); }
    /// Ends the task; see `Tasks::end`.
    Status end(int code = 0) const { return tasks_->end(id_, code); }  // NOLINT(modernize-use-nodiscard)

private:
    Tasks* tasks_;
    TaskId id_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
