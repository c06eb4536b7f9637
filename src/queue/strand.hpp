#pragma once

#include <cstdint>

#include <tierline/script.hpp>

#include "queue/clocks.hpp"

namespace tierline::detail {

class Scheduler;

/// A strand's place in a list whose head is a plain pointer.
struct StrandLink {
    Strand* next = nullptr;
    Strand** pointer_here = nullptr;
};

/// The last mark or end of a clip that a script was told of, so that a loop is not told of it twice.
struct ClipEvent {
    Duration time = never, clip_started{};
    std::uint64_t what = 0;
    friend bool operator==(const ClipEvent&, const ClipEvent&) = default;
};

/// One line of execution: a chain of scripts that await each other, or a bare timer.
struct Strand {
    enum class Kind : std::uint8_t {
        script,
        spawned,  ///< Its return finishes the task.
        fork,     ///< One branch of `all` or `first`.
        timer,    ///< Has no script. When it falls due, the task finishes.
    };

    Scheduler* scheduler = nullptr;      ///< Null while it is free.
    ScriptPromise* outermost = nullptr;  ///< Owned.
    ScriptPromise* innermost = nullptr;  ///< The one to resume.
    Strand* joiner = nullptr;            ///< Of a fork.
    Strand* forks = nullptr;
    Strand* watchers = nullptr;
    StrandLink owned{};     ///< Among its task's strands, its joiner's forks, or the stopped or free ones.
    StrandLink watching{};  ///< Among the watchers of a task or strand, or those that wait for the next pass.
    StrandLink clocked{};   ///< Among those of its clock, unless that is the queue's own.

    Duration due = never;  ///< On its task's clock.
    Duration began{};
    Duration skew{};  ///< How far it has been moved on, against that clock.
    ClipEvent last_event{};
    std::uint64_t turn = 0;  ///< Orders the waits of one task that fall due together.
    ScriptId id{0, 1};
    std::uint32_t task = 0;
    std::uint32_t heap_index = no_index;
    int depth = 0;
    Kind kind = Kind::script;
    std::uint8_t timer_tag = 0;
    bool live = false;
    bool wants_pass_end = false;
    bool is_stepping = false;  ///< It waits in `next_step`.
    bool is_late = false;      ///< It has been moved on, and its next step lies in the past or the present.
    bool is_in_batch = false;  ///< See `WaitHeap`.
    bool first_fork_wins = false;
};

template <StrandLink Strand::* Link>
void leave_list(Strand& strand) noexcept {
    const auto [next, pointer_here] = strand.*Link;
    if (pointer_here == nullptr) return;
    *pointer_here = next;
    if (next != nullptr) (next->*Link).pointer_here = pointer_here;
    strand.*Link = {};
}

template <StrandLink Strand::* Link>
void enter_list(Strand& strand, Strand*& head) noexcept {
    leave_list<Link>(strand);
    strand.*Link = {head, &head};
    if (head != nullptr) (head->*Link).pointer_here = &(strand.*Link).next;
    head = &strand;
}

struct ScriptAccess {
    static ScriptPromise* release(Script& script) { return std::exchange(script.promise_, nullptr); }
};

/// Gives a script its own strand, without waiting.
struct ThisStrand : std::suspend_always {
    Strand* strand = nullptr;

    bool await_suspend(std::coroutine_handle<Script::promise_type> script) noexcept {
        strand = script.promise().strand;
        return false;
    }
    [[nodiscard]] Strand& await_resume() const noexcept { return *strand; }
};

}  // namespace tierline::detail
