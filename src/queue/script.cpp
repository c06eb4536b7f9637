#include <tierline/script.hpp>

#include <cstring>

#include "core/math.hpp"
#include "queue/task_store.hpp"

namespace tierline {

using detail::Strand;
using detail::ThisStrand;

namespace {

Duration due_after(const Strand& strand, Duration time) {
    return time > detail::longest_time ? detail::never : strand.scheduler->now(strand) + detail::clamp_time(time);
}

/// Parks a strand among some watchers. Another queue cannot wake it, so there it looks again in each pass.
template <class Watchers>
void watch(Strand& strand, TaskRef self, const Watchers& watchers) {
    if (strand.scheduler->serves(detail::TasksAccess::store(self.tasks()))) {
        strand.scheduler->park(strand, detail::never, watchers());
    } else {
        strand.scheduler->park_until_pass_end(strand, detail::never);
    }
}

}  // namespace

Script wait(TaskRef /*self*/, Duration time) {
    Strand& strand = co_await ThisStrand{};
    strand.scheduler->park(strand, due_after(strand, time));
    co_await std::suspend_always{};
}

Script next_step(TaskRef /*self*/, Duration at_most) {
    co_await detail::NextStep{{}, at_most};
}

Script until_ended(TaskRef self, TaskId other) {
    Strand& strand = co_await ThisStrand{};
    // A task's watchers are also woken when its clip changes.
    while (self.tasks().alive(other)) {
        watch(strand, self, [&] { return &strand.scheduler->watchers_of(other.slot); });
        co_await std::suspend_always{};
    }
}

Script until_ended(TaskRef self, ScriptId other) {
    Strand& strand = co_await ThisStrand{};
    while (self.tasks().running(other)) {
        watch(strand, self, [&] { return &strand.scheduler->find(other)->watchers; });
        co_await std::suspend_always{};
    }
}

namespace detail {

void NextStep::await_suspend(std::coroutine_handle<Script::promise_type> script) const noexcept {
    Strand& strand = *script.promise().strand;
    strand.scheduler->park_until_pass_end(strand, due_after(strand, at_most));
}

Script join(TaskRef /*self*/, std::span<Script> scripts, bool first_only) {
    Strand& strand = co_await ThisStrand{};
    strand.scheduler->reserve(strand.task, scripts.size());
    strand.scheduler->fork(strand, scripts, first_only);
    // A fork's exception is left in this script's promise, from where it passes to the caller.
    co_await std::suspend_always{};
}

void call_script(ScriptPromise& caller, ScriptPromise& callee) noexcept {
    callee.caller = &caller;
    callee.strand = caller.strand;
    caller.strand->innermost = &callee;
}

namespace {

/// Follows each coroutine frame, and tells where its memory came from.
struct FrameTrailer {
    Pool* pool = nullptr;
};

}  // namespace

// NOLINTNEXTLINE(misc-new-delete-overloads): its partner is the sized delete below
void* ScriptPromise::operator new(std::size_t size, Arg a, Arg b, Arg c, Arg d, Arg e, Arg f, Arg g, Arg h, Arg i,
                                  Arg j, Arg k, Arg l) {
    FrameTrailer trailer;
    for (const Arg argument : {a, b, c, d, e, f, g, h, i, j, k, l}) {
        if (argument.tasks == nullptr) continue;
        trailer.pool = &TasksAccess::store(*argument.tasks).pool();
        break;
    }
    const std::size_t total = size + sizeof trailer;
    void* memory = trailer.pool != nullptr ? trailer.pool->take(total, Pool::grain) : ::operator new(total);
    std::memcpy(static_cast<std::byte*>(memory) + size, &trailer, sizeof trailer);
    return memory;
}

// NOLINTNEXTLINE(misc-new-delete-overloads)
void ScriptPromise::operator delete(void* memory, std::size_t size) noexcept {
    FrameTrailer trailer;
    std::memcpy(&trailer, static_cast<std::byte*>(memory) + size, sizeof trailer);
    if (trailer.pool != nullptr) {
        trailer.pool->give_back(memory, size + sizeof trailer, Pool::grain);
    } else {
        ::operator delete(memory);
    }
}

}  // namespace detail
}  // namespace tierline
