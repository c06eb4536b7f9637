#include "queue/scheduler.hpp"

#include <algorithm>
#include <limits>

#include "core/assert.hpp"
#include "core/math.hpp"
#include "queue/task_store.hpp"

namespace tierline::detail {
namespace {

constexpr std::uint32_t page_strands = PagedArray<Strand>::page_size;

/// A time that no clock can reach stays so.
Duration shifted(Duration due, Duration by) {
    return due > longest_time ? due : std::clamp(due + by, -longest_time, longest_time + Duration{1});
}

}  // namespace

void Scheduler::reserve(std::uint32_t task, std::size_t count) {
    static_cast<void>(watchers_of(task));
    while (free_count_ < count) add_page();
}

void Scheduler::add_page() {
    while (strands_.has(first_gap_)) first_gap_ += page_strands;
    waits_.reserve(strand_count_ + page_strands);
    strands_.ensure(first_gap_);
    for (std::uint32_t index = first_gap_ + page_strands; index-- > first_gap_;) {
        strands_[index].id = {index, first_generation_};
        enter_list<&Strand::owned>(strands_[index], free_);
    }
    strand_count_ += page_strands;
    free_count_ += page_strands;
}

void Scheduler::trim() noexcept {
    strands_.trim([this](std::uint32_t first) {
        const std::span page{&strands_[first], page_strands};
        const auto is_free = [](const Strand& strand) { return strand.scheduler == nullptr; };
        if (!std::ranges::all_of(page, is_free)) return false;
        for (Strand& strand : page) {
            first_generation_ = std::max(first_generation_, strand.id.generation);
            leave_list<&Strand::owned>(strand);
        }
        strand_count_ -= page_strands;
        free_count_ -= page_strands;
        return true;
    });
    first_gap_ = 0;
    waits_.trim(strand_count_);
    trim_with(slots_, lists_);
}

Strand*& Scheduler::watchers_of(std::uint32_t task) {
    TaskLists& lists = lists_.ensure(task);
    slots_[task].has_scripts = true;
    return lists.watchers;
}

Strand& Scheduler::take(std::uint32_t task, ScriptPromise* script, Strand::Kind kind, Strand*& list) noexcept {
    TIERLINE_ASSERT(free_ != nullptr);
    Strand& strand = *free_;
    leave_list<&Strand::owned>(strand);
    --free_count_;
    strand = {.scheduler = this,
              .outermost = script,
              .innermost = script,
              .id = strand.id,
              .task = task,
              .kind = kind,
              .live = true};
    strand.began = now(strand);
    if (script != nullptr) script->strand = &strand;
    enter_list<&Strand::owned>(strand, list);
    file_by_clock(strand);
    return strand;
}

void Scheduler::file_by_clock(Strand& strand) noexcept {
    leave_list<&Strand::clocked>(strand);
    if (const std::uint32_t clock = slots_[strand.task].clock; clock != 0) {
        enter_list<&Strand::clocked>(strand, by_clock_[clock]);
    }
}

void Scheduler::note_clock(std::uint32_t task, Duration jump) noexcept {
    if (!slots_[task].has_scripts) return;
    for (Strand* strand = lists_[task].strands; strand != nullptr; strand = strand->owned.next)
        change_clock(*strand, jump);
}

void Scheduler::change_clock(Strand& strand, Duration jump) noexcept {
    file_by_clock(strand);
    strand.due = shifted(strand.due, jump);
    strand.began = shifted(strand.began, jump);
    strand.skew = shifted(strand.skew, -jump);
    strand.last_event.time = shifted(strand.last_event.time, jump);
    strand.last_event.clip_started = shifted(strand.last_event.clip_started, jump);
    retime(strand);
    for (Strand* branch = strand.forks; branch != nullptr; branch = branch->owned.next) change_clock(*branch, jump);
}

void Scheduler::grow_older(std::uint32_t task, Duration by) noexcept {
    if (!slots_[task].has_scripts) return;
    for (Strand* strand = lists_[task].strands; strand != nullptr; strand = strand->owned.next) {
        if (strand->live && strand->kind != Strand::Kind::timer)
            set_age(*strand, clamp_time(now(*strand) - strand->began) + by);
    }
}

void Scheduler::set_age(Strand& strand, Duration age) noexcept {
    const Duration began = shifted(now(strand), -clamp_time(age));
    const Duration ahead = std::clamp(std::exchange(strand.began, began) - began, -longest_time, longest_time);
    if (ahead != Duration{}) move_on(strand, ahead);
}

void Scheduler::move_on(Strand& strand, Duration ahead) noexcept {
    strand.skew = shifted(strand.skew, ahead);
    for (Strand* branch = strand.forks; branch != nullptr; branch = branch->owned.next) move_on(*branch, ahead);
    Duration due = shifted(strand.due, -ahead);
    if (strand.is_stepping) {
        unpark(strand);
        strand.is_stepping = true;
        due = std::min(due, present(strand));
    }
    strand.due = due;
    strand.is_late = due <= present(strand);
    if (due != never) schedule(strand);
}

ScriptId Scheduler::start(std::uint32_t task, Script script, Strand::Kind kind) noexcept {
    Strand& strand = take(task, ScriptAccess::release(script), kind, lists_[task].strands);
    park(strand, now(strand));
    return strand.id;
}

void Scheduler::set_timer(std::uint32_t task, std::uint8_t tag, Duration due) noexcept {
    if (!slots_[task].has_scripts) return;
    for (Strand* strand = lists_[task].strands; strand != nullptr; strand = strand->owned.next) {
        if (strand->kind != Strand::Kind::timer || strand->timer_tag != tag) continue;
        halt(*strand);
        destroy(*strand);
        break;
    }
    if (due == never) return;
    Strand& timer = take(task, nullptr, Strand::Kind::timer, lists_[task].strands);
    timer.timer_tag = tag;
    set_due(timer, due);
    // Last, so that a script that waits for the same moment still runs, and can give the task a new clip.
    timer.turn = std::numeric_limits<std::uint64_t>::max() - tag;
    schedule(timer);
}

Strand* Scheduler::find(ScriptId id) {
    if (!strands_.has(id.slot)) return nullptr;
    Strand& strand = strands_[id.slot];
    return strand.live && strand.id == id ? &strand : nullptr;
}

void Scheduler::stop(Strand& strand) noexcept {
    halt(strand);
    enter_list<&Strand::owned>(strand, stopped_);
    destroy_stopped();
}

void Scheduler::set_due(Strand& strand, Duration due) const noexcept {
    strand.due = due;
    strand.is_late = catching_up_ && due <= present(strand);
}

void Scheduler::park(Strand& strand, Duration due, Strand** watchers) noexcept {
    if (!strand.live) return;
    set_due(strand, due);
    strand.turn = turns_++;
    if (watchers != nullptr) enter_list<&Strand::watching>(strand, *watchers);
    if (due != never || strand.wants_pass_end) schedule(strand);
}

void Scheduler::park_until_pass_end(Strand& strand, Duration latest) noexcept {
    strand.is_stepping = strand.live;
    if (catching_up_ && now(strand) < present(strand)) {
        park(strand, std::min(latest, present(strand)));
        return;
    }
    strand.wants_pass_end = clocks_.now() < pass_end_;
    if (strand.wants_pass_end || latest <= present(strand)) {
        park(strand, latest, strand.wants_pass_end ? nullptr : &for_next_pass_);
    } else if (strand.live) {
        // No time passes until the next pass, which schedules it.
        set_due(strand, latest);
        strand.turn = turns_++;
        enter_list<&Strand::watching>(strand, for_next_pass_);
    }
}

void Scheduler::fork(Strand& joiner, std::span<Script> scripts, bool first_wins) noexcept {
    if (!joiner.live) return;
    joiner.first_fork_wins = first_wins;
    park(joiner, never);
    for (Script& script : scripts) {
        ScriptPromise* promise = ScriptAccess::release(script);
        if (promise == nullptr) continue;
        Strand& branch = take(joiner.task, promise, Strand::Kind::fork, joiner.forks);
        branch.joiner = &joiner;
        branch.depth = joiner.depth;
        park(branch, now(branch));
    }
    if (joiner.forks == nullptr) wake(joiner);
}

Duration Scheduler::root_due(const Strand& strand) const {
    const std::uint32_t clock = slots_[strand.task].clock;
    // Those that are late go in the order of their times in the past.
    if (strand.is_late && !out_of_steps_)
        return std::min(shifted(strand.due, -present(strand)), Duration{}) + clocks_.now();
    Duration due = strand.is_late ? Duration{} : clocks_.when(clock, strand.due);
    if (strand.wants_pass_end && !clocks_.paused(clock)) due = std::min(due, pass_end_);
    return std::max(due, out_of_steps_ ? pass_end_ + Duration{1} : clocks_.now());
}

Wait Scheduler::wait_of(Strand& strand) const {
    return {root_due(strand), slots_[strand.task].created, strand.turn, &strand};
}

void Scheduler::schedule(Strand& strand) noexcept {
    waits_.set(wait_of(strand));
}

void Scheduler::retime(std::uint32_t clock) noexcept {
    clocks_.walk_down(clock, [this](std::uint32_t changed) {
        for (Strand* strand = by_clock_[changed]; strand != nullptr; strand = strand->clocked.next) retime(*strand);
    });
}

void Scheduler::retime(Strand& strand) noexcept {
    if (strand.heap_index == no_index && !strand.is_in_batch) return;
    schedule(strand);
    // The pass whose end it is now timed for may be over already.
    if (strand.wants_pass_end) enter_list<&Strand::watching>(strand, for_next_pass_);
}

void Scheduler::wake(Strand& strand) noexcept {
    leave_list<&Strand::watching>(strand);
    set_due(strand, now(strand));
    schedule(strand);
}

void Scheduler::wake_watchers(std::uint32_t task) noexcept {
    // Its slot is seldom in the cache.
    if (!lists_.has(task) || !slots_[task].has_scripts) return;
    while (lists_[task].watchers != nullptr) wake(*lists_[task].watchers);
}

void Scheduler::unpark(Strand& strand) noexcept {
    waits_.remove(strand);
    leave_list<&Strand::watching>(strand);
    strand.due = never;
    strand.wants_pass_end = strand.is_stepping = strand.is_late = false;
}

bool Scheduler::run_until(Duration end) noexcept {
    pass_end_ = end;
    while (for_next_pass_ != nullptr) {
        Strand& strand = *for_next_pass_;
        leave_list<&Strand::watching>(strand);
        strand.wants_pass_end = true;
        const Wait wait = wait_of(strand);
        wait.due == end ? waits_.add_to_batch(wait) : waits_.set(wait);
    }
    waits_.end_batch();
    return run_steps();
}

bool Scheduler::run_due() noexcept {
    pass_end_ = clocks_.now();
    return run_steps();
}

bool Scheduler::run_steps() noexcept {
    const Duration end = pass_end_;
    const std::size_t most_steps = size() + max_extra_steps;
    steps_taken_ = 0;
    for (const Wait* wait = nullptr; (wait = waits_.soonest()) != nullptr && wait->due <= end; ++steps_taken_) {
        // Waits that are already queued still run, so that a runaway script starves no other.
        out_of_steps_ = steps_taken_ >= most_steps;
        Strand& strand = *wait->strand;
        clocks_.advance_to(std::max(wait->due, clocks_.now()));
        if (now(strand) > strand.due) clocks_.pin(slots_[strand.task].clock, strand.due);
        catching_up_ = strand.is_late;
        store_.set_early(clocks_.now() < end || catching_up_);
        unpark(strand);
        running_ = &strand;
        step(strand);
        running_ = nullptr;
        destroy_stopped();
        clocks_.unpin();
    }
    clocks_.advance_to(end);
    catching_up_ = false;
    store_.set_early(false);
    return !std::exchange(out_of_steps_, false);
}

void Scheduler::step(Strand& strand) noexcept {
    if (strand.kind == Strand::Kind::timer) {
        store_.on_time_up(strand.task);
        if (strand.live) store_.end_slot(strand.task, Reason::finished);
        return;
    }
    for (;;) {
        ScriptPromise& script = *strand.innermost;
        in_script_ = true;
        script.frame.resume();
        in_script_ = false;
        store_.set_gradual(false);
        if (!strand.live) {
            // It ended its own task or stopped itself. Nothing more of it runs, but an exception is still reported.
            store_.keep_failure(script.failure);
            return;
        }
        if (strand.innermost != &script) {
            if (++strand.depth <= max_nesting) continue;
            store_.end_slot(strand.task, Reason::failed);
            return;
        }
        if (!script.frame.done()) return;
        if (script.caller == nullptr) break;
        strand.innermost = script.caller;
        --strand.depth;
    }
    on_returned(strand);
}

void Scheduler::on_returned(Strand& strand) noexcept {
    const std::exception_ptr failure = strand.outermost->failure;
    if (Strand* joiner = strand.joiner) {
        joiner->innermost->failure = failure;
        in_script_ = true;
        stop(strand);
        while (joiner->forks != nullptr && (failure || joiner->first_fork_wins)) stop(*joiner->forks);
        in_script_ = false;
        if (joiner->forks == nullptr) wake(*joiner);
    } else if (failure || strand.kind == Strand::Kind::spawned) {
        store_.keep_failure(failure);
        store_.end_slot(strand.task, failure ? Reason::failed : Reason::finished);
    } else {
        stop(strand);
    }
}

void Scheduler::halt(Strand& strand) noexcept {
    strand.live = false;
    unpark(strand);
    for (Strand* branch = strand.forks; branch != nullptr; branch = branch->owned.next) halt(*branch);
    while (strand.watchers != nullptr) wake(*strand.watchers);
}

void Scheduler::destroy(Strand& strand) noexcept {
    leave_list<&Strand::owned>(strand);
    leave_list<&Strand::clocked>(strand);
    // Forks may refer to their joiner's variables, so they go first.
    while (strand.forks != nullptr) destroy(*strand.forks);
    if (strand.outermost != nullptr) strand.outermost->frame.destroy();
    if (++strand.id.generation == 0) return;
    strand.scheduler = nullptr;
    enter_list<&Strand::owned>(strand, free_);
    ++free_count_;
}

void Scheduler::destroy_stopped() noexcept {
    if (in_script_) return;
    in_script_ = true;
    while (stopped_ != nullptr) {
        // A destructor may stop the joiner of a fork in this batch, which must then outlast the batch.
        Strand* batch = std::exchange(stopped_, nullptr);
        batch->owned.pointer_here = &batch;
        while (batch != nullptr) destroy(*batch);
    }
    in_script_ = false;
}

void Scheduler::on_ended(std::uint32_t task) noexcept {
    if (!slots_[task].has_scripts) return;
    for (Strand* strand = lists_[task].strands; strand != nullptr; strand = strand->owned.next) halt(*strand);
    wake_watchers(task);
}

void Scheduler::destroy_scripts(std::uint32_t task) noexcept {
    if (!slots_[task].has_scripts) return;
    while (lists_[task].strands != nullptr) destroy(*lists_[task].strands);
}

}  // namespace tierline::detail
