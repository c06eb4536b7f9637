#pragma once

#include <array>
#include <concepts>
#include <coroutine>
#include <span>
#include <type_traits>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/detail/script_promise.hpp>
#include <tierline/tasks.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// A coroutine that belongs to a task, and is destroyed with it wherever it is waiting.
///
///     Script blink(Self self) {
///         for (bool on = false;; on = !on) {
///             self.tasks().set_visible(self, on);
///             co_await wait(self, 200ms);
///         }
///     }
///
/// It does nothing until it is awaited, or given to a task by `run` or `spawn`. Every awaitable is itself a Script,
/// so a game adds its own by writing one. A script that has a `Self` among its parameters takes its memory from that
/// queue's pool, and must not outlive the queue.
class [[nodiscard]] Script {
public:
    struct promise_type : detail::ScriptPromise {  // NOLINT(readability-identifier-naming): the language's name
        Script get_return_object() {
            frame = std::coroutine_handle<promise_type>::from_promise(*this);
            return Script{this};
        }
    };

    Script(Script&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
    Script& operator=(Script&& other) noexcept {
        std::swap(promise_, other.promise_);
        return *this;
    }
    ~Script() {
        if (promise_ != nullptr) promise_->frame.destroy();
    }

    /// Runs it as part of the awaiting script, to which its exceptions pass.
    detail::Call operator co_await() && { return {promise_}; }

private:
    friend struct detail::ScriptAccess;
    explicit Script(detail::ScriptPromise* promise) : promise_(promise) {}
    detail::ScriptPromise* promise_;
};

/// Waits on the task's clock. The script goes on at exactly the due time, however time is cut into updates.
TIERLINE_API Script wait(TaskRef self, Duration time);

/// Waits for the end of the current pass's time or, if it is already there, of the next pass's; but no longer than
/// `at_most`. This is how to do something once an update.
TIERLINE_API Script next_step(TaskRef self, Duration at_most = Duration::max());

/// Waits until another task has ended.
TIERLINE_API Script until_ended(TaskRef self, TaskId other);
/// Waits until a script has returned or been stopped.
TIERLINE_API Script until_ended(TaskRef self, ScriptId other);

namespace detail {

/// The task's clock, plus all by which the running script has been moved on.
[[nodiscard]] TIERLINE_API Duration script_time(TaskRef self);

/// As `next_step`, with no coroutine of its own.
struct NextStep : std::suspend_always {
    Duration at_most;
    TIERLINE_API void await_suspend(std::coroutine_handle<Script::promise_type> script) const noexcept;
};

TIERLINE_API Script join(TaskRef self, std::span<Script> scripts, bool first_only);

template <std::size_t Count>
Script join_owned(TaskRef self, std::array<Script, Count> scripts, bool first_only) {
    co_await join(self, scripts, first_only);
}

template <class Condition>
Script poll(TaskRef self, Condition condition) {
    while (!condition()) co_await next_step(self);
}

template <class Action>
Script invoke(TaskRef /*self*/, Action action) {
    action();
    co_return;
}

}  // namespace detail

/// Waits until `condition()` holds. It is asked at once, and then once an update.
template <class Condition>
Script until(TaskRef self, Condition&& condition) {
    detail::check_safe_temporary<Condition>();
    return detail::poll<std::decay_t<Condition>>(self, std::forward<Condition>(condition));
}

/// Calls `action()`: a plain function as a step of a `sequence`.
template <class Action>
Script call(TaskRef self, Action&& action) {
    detail::check_safe_temporary<Action>();
    return detail::invoke<std::decay_t<Action>>(self, std::forward<Action>(action));
}

/// Runs scripts side by side, until all have returned.
template <std::same_as<Script>... Scripts>
Script all(TaskRef self, Scripts... scripts) {
    return detail::join_owned<sizeof...(scripts)>(self, {std::move(scripts)...}, false);
}

/// Runs scripts side by side until one returns, and stops the others. In a tie, the earlier to wait wins.
template <std::same_as<Script>... Scripts>
Script first(TaskRef self, Scripts... scripts) {
    return detail::join_owned<sizeof...(scripts)>(self, {std::move(scripts)...}, true);
}

namespace detail {

template <std::size_t Count>
Script in_turn(TaskRef /*self*/, std::array<Script, Count> scripts) {
    for (Script& script : scripts) co_await std::move(script);
}

}  // namespace detail

/// Runs scripts one after another. With `call`, `all` and `first`, it scripts a task with no coroutine of your own:
///
///     queue.run(door, [](auto self) { return sequence(self, wait(self, 2s), call(self, close_door)); });
template <std::same_as<Script>... Scripts>
Script sequence(TaskRef self, Scripts... scripts) {
    return detail::in_turn<sizeof...(scripts)>(self, {std::move(scripts)...});
}

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
