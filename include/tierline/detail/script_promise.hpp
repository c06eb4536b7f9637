#pragma once

// The coroutine machinery behind Script. Nothing here is for games.

#include <coroutine>
#include <cstddef>
#include <exception>
#include <type_traits>

#include <tierline/detail/api.hpp>
#include <tierline/tasks.hpp>

namespace tierline::detail {

struct Strand;
struct ScriptAccess;

/// Stands for any parameter of a coroutine, and notes the queue if it is a Self.
struct ScriptArgument {
    ScriptArgument() = default;
    template <class T>
    ScriptArgument(const T& argument) {
        if constexpr (std::is_convertible_v<const T*, const TaskRef*>) tasks = &argument.tasks();
    }
    Tasks* tasks = nullptr;
};

struct ScriptPromise {
    using Arg = ScriptArgument;
    // Defaults stand in for a parameter pack, as g++ takes a template here for a mismatch with the delete below.
    // NOLINTNEXTLINE(misc-new-delete-overloads)
    TIERLINE_API static void* operator new(std::size_t size, Arg a = {}, Arg b = {}, Arg c = {}, Arg d = {}, Arg e = {},
                                           Arg f = {}, Arg g = {}, Arg h = {}, Arg i = {}, Arg j = {}, Arg k = {},
                                           Arg l = {});
    // NOLINTNEXTLINE(misc-new-delete-overloads): its partner is above
    TIERLINE_API static void operator delete(void* memory, std::size_t size) noexcept;

    // NOLINTBEGIN(readability-convert-member-functions-to-static): the compiler calls these on the object
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() noexcept {}
    // NOLINTEND(readability-convert-member-functions-to-static)
    void unhandled_exception() noexcept { failure = std::current_exception(); }

    std::coroutine_handle<> frame;
    Strand* strand = nullptr;
    ScriptPromise* caller = nullptr;
    std::exception_ptr failure;
};

/// Makes `callee` the next to run. The queue's loop resumes it, so the stack does not grow with scripts' nesting.
TIERLINE_API void call_script(ScriptPromise& caller, ScriptPromise& callee) noexcept;

/// Ends a task as failed while an exception is under way, dropping any that its hook throws.
TIERLINE_API void fail_quietly(Tasks& tasks, TaskId task) noexcept;

/// Until the running script next awaits or returns, its changes stand for all the time since it last ran.
TIERLINE_API void begin_gradual_step(Tasks& tasks) noexcept;

struct Call {
    ScriptPromise* callee;

    [[nodiscard]] bool await_ready() const noexcept { return callee == nullptr || callee->frame.done(); }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> caller) const noexcept {
        call_script(caller.promise(), *callee);
    }
    void await_resume() const {
        if (callee != nullptr && callee->failure) std::rethrow_exception(callee->failure);
    }
};

template <class Argument>
constexpr void check_safe_temporary() {
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
    static_assert(std::is_lvalue_reference_v<Argument> || std::is_trivially_destructible_v<Argument>,
                  "g++ 12 destroys a temporary lambda's captures twice inside co_await: name the lambda first");
#endif
}

}  // namespace tierline::detail
