#pragma once

#include <type_traits>
#include <utility>

#include <tierline/script.hpp>
#include <tierline/tasks.hpp>

namespace tierline {

/// The calls of `Queue` and `Scene` that depend on their kinds of placement and `Self`.
template <class Owner, class Placement, class Self>
class TaskOwner : public Tasks {
public:
    /// Adds a task, moved or copied from `task`. It is in the next draw, and has its first update in the next pass.
    /// Refuses a placement with a NaN, a stale parent or an ID in use. Cost: O(1), amortised.
    template <class T>
    Added<std::remove_cvref_t<T>> add(T&& task, const Placement& placement = {}) {
        return emplace<std::remove_cvref_t<T>>(placement, std::forward<T>(task));
    }

    /// As `add`, but constructs the task in place, so that it need not be movable.
    template <class T, class... Args>
    Added<T> emplace(const Placement& placement, Args&&... args) {
        const auto add_to_owner = [&](detail::Constructor constructor) {
            return static_cast<Owner*>(this)->add_erased(Owner::template type_of<T>(), constructor, placement);
        };
        return construct<T>(add_to_owner, std::forward<Args>(args)...);
    }

    /// Gives a task the script `script(self, args...)`, which takes its first step as a wait that is due now.
    /// The function and its arguments are kept as long as the script lives, so a lambda may capture.
    /// A member function takes its object first: `run(task, &Game::patrol, this)`.
    /// The task lives on when the script returns, and may have several.
    template <class Function, class... Args>
    Started run(TaskId task, Function script, Args... args) {
        return start(task, keep(self(task), std::move(script), std::move(args)...), false);
    }

    /// Adds a task with a script, and retires it as `finished` when the script returns.
    template <class T, class Function, class... Args>
    Added<std::remove_cvref_t<T>> spawn(T&& task, const Placement& placement, Function script, Args... args) {
        const auto added = add(std::forward<T>(task), placement);
        EndUnlessStarted guard{*this, added};
        if (added) {
            [[maybe_unused]] const ScriptId id =
                start(added, keep(self(added), std::move(script), std::move(args)...), true);
            if constexpr (requires { placement.age; }) Tasks::set_age(id, placement.age);
        }
        guard.task = {};
        return added;
    }

    /// Calls `action()` or `action(self)` once, after `delay` on the task's clock, unless the task ends first.
    template <class Action>
    Started after(TaskId task, Duration delay, Action action) {
        return start(task, timer(self(task), delay, false, std::move(action)), false);
    }

    /// Calls it after each `period`, as often as an update holds periods. Refuses a period of zero or less.
    template <class Action>
    Started every(TaskId task, Duration period, Action action) {
        if (period <= Duration::zero()) return {{}, {Code::invalid, "`period` is not above zero"}};
        return start(task, timer(self(task), period, true, std::move(action)), false);
    }

private:
    friend Owner;
    explicit TaskOwner(std::unique_ptr<detail::TaskStore> (*make_store)()) : Tasks(make_store) {}
    ~TaskOwner() = default;

    struct EndUnlessStarted {
        Tasks& tasks;
        TaskId task;
        ~EndUnlessStarted() {
            if (task) detail::fail_quietly(tasks, task);
        }
    };

    Self self(TaskId task) { return {static_cast<Owner&>(*this), task}; }

    template <class Function, class... Args>
    static Script keep(Self self, Function script, Args... args) {
        co_await script(self, std::move(args)...);
    }

    template <class Member, class Class, class Object, class... Args>
    static Script keep(Self self, Member Class::* script, Object object, Args... args) {
        // g++ 15 crashes on this call inside a co_await.
        Script steps = ((*object).*script)(self, std::move(args)...);
        co_await std::move(steps);
    }

    template <class Action>
    static Script timer(Self self, Duration delay, bool repeats, Action action) {
        for (bool again = true; again; again = repeats) {
            co_await wait(self, delay);
            if constexpr (std::is_invocable_v<Action&, Self>) {
                action(self);
            } else {
                action();
            }
        }
    }
};

}  // namespace tierline
