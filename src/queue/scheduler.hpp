#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/paged_array.hpp"
#include "queue/slots.hpp"
#include "queue/strand.hpp"
#include "queue/wait_heap.hpp"

namespace tierline::detail {

class TaskStore;

/// Runs one queue's scripts and timers. Only the `reserve` calls and `watchers_of` allocate.
class Scheduler {
public:
    Scheduler(TaskStore& store, const Slots& slots, Clocks& clocks) : store_(store), slots_(slots), clocks_(clocks) {}

    /// Makes room for this many more strands of a task.
    void reserve(std::uint32_t task, std::size_t count);
    ScriptId start(std::uint32_t task, Script script, Strand::Kind kind) noexcept;
    /// Finishes a task when its clock reads `due`, in place of its other timer with that tag, if any.
    /// Unless `due` is `never`, a strand must have been reserved.
    void set_timer(std::uint32_t task, std::uint8_t tag, Duration due) noexcept;
    /// Null unless it is running.
    [[nodiscard]] Strand* find(ScriptId id);
    void stop(Strand& strand) noexcept;
    /// As in Tasks.
    void set_age(Strand& strand, Duration age) noexcept;
    /// Adds to the age of each of a task's scripts. An age does not go below zero.
    void grow_older(std::uint32_t task, Duration by) noexcept;
    /// Of the script that is running, if any.
    [[nodiscard]] Duration skew() const { return running_ != nullptr ? running_->skew : Duration{}; }
    /// Whether the step that is running belongs to the past.
    [[nodiscard]] bool is_catching_up() const { return catching_up_; }

    [[nodiscard]] bool serves(const TaskStore& store) const { return &store == &store_; }
    /// The reading of a strand's clock.
    [[nodiscard]] Duration now(const Strand& strand) const { return clocks_.read(slots_[strand.task].clock); }
    /// Has the running strand wait until its clock reads `due`, or until the list that it watches is woken.
    void park(Strand& strand, Duration due, Strand** watchers = nullptr) noexcept;
    void park_until_pass_end(Strand& strand, Duration latest) noexcept;
    /// Has the running strand wait for new forks, which must have been reserved.
    void fork(Strand& joiner, std::span<Script> scripts, bool first_wins) noexcept;
    [[nodiscard]] Strand*& watchers_of(std::uint32_t task);
    void wake_watchers(std::uint32_t task) noexcept;

    /// Resumes what falls due until `end`, and leaves the clocks there. False if it put some steps off.
    bool run_until(Duration end) noexcept;
    /// The same until now, with no pass to begin or end.
    bool run_due() noexcept;
    [[nodiscard]] std::size_t steps_taken() const { return steps_taken_; }
    /// How many scripts and timers there are.
    [[nodiscard]] std::size_t size() const { return strand_count_ - free_count_; }

    /// Call before a task is given this clock, and `note_clock` after.
    void reserve_clock(std::uint32_t clock) { by_clock_.ensure(clock); }
    /// `jump` is how much more the new clock reads than the old one.
    void note_clock(std::uint32_t task, Duration jump) noexcept;
    /// Call after a clock's speed has changed. Cost: the scripts and timers that run by it.
    void retime(std::uint32_t clock) noexcept;
    /// Frees the memory that scripts and tasks have left. Not during a pass.
    void trim() noexcept;

    /// See `TaskStore::first_fault`.
    [[nodiscard]] const char* first_fault() const;

    void on_ended(std::uint32_t task) noexcept;
    /// Runs the destructors of an ended task's scripts.
    void destroy_scripts(std::uint32_t task) noexcept;

private:
    struct TaskLists {
        Strand* strands = nullptr;
        Strand* watchers = nullptr;
    };

    void add_page();
    Strand& take(std::uint32_t task, ScriptPromise* script, Strand::Kind kind, Strand*& list) noexcept;
    [[nodiscard]] Duration root_due(const Strand& strand) const;
    [[nodiscard]] Wait wait_of(Strand& strand) const;
    void file_by_clock(Strand& strand) noexcept;
    [[nodiscard]] Duration present(const Strand& strand) const { return clocks_.present(slots_[strand.task].clock); }
    void move_on(Strand& strand, Duration ahead) noexcept;
    void change_clock(Strand& strand, Duration jump) noexcept;
    void set_due(Strand& strand, Duration due) const noexcept;
    void retime(Strand& strand) noexcept;
    bool run_steps() noexcept;
    void schedule(Strand& strand) noexcept;
    void wake(Strand& strand) noexcept;
    void unpark(Strand& strand) noexcept;
    void step(Strand& strand) noexcept;
    void on_returned(Strand& strand) noexcept;
    void halt(Strand& strand) noexcept;
    void destroy(Strand& strand) noexcept;
    void destroy_stopped() noexcept;

    TaskStore& store_;
    const Slots& slots_;
    Clocks& clocks_;

    PagedArray<Strand> strands_;
    PagedArray<TaskLists> lists_;
    PagedArray<Strand*> by_clock_;
    WaitHeap waits_;
    Strand* free_ = nullptr;
    Strand* stopped_ = nullptr;
    Strand* for_next_pass_ = nullptr;
    const Strand* running_ = nullptr;
    std::size_t strand_count_ = 0, free_count_ = 0;
    std::uint32_t first_gap_ = 0;  ///< All strands before this one have memory.
    /// What a new strand starts with: past those of all that were freed, so that no old id names a new script.
    std::uint32_t first_generation_ = slots_.first_generation();

    std::uint64_t turns_ = 0;
    Duration pass_end_{};
    std::size_t steps_taken_ = 0;
    bool out_of_steps_ = false, catching_up_ = false;
    /// A script or one of its destructors is on the stack, so no frame may be destroyed.
    bool in_script_ = false;
};

}  // namespace tierline::detail
