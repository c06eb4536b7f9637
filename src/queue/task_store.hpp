#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/tasks.hpp>

#include "core/refusal.hpp"
#include "core/shrink_policy.hpp"
#include "queue/clocks.hpp"
#include "queue/end_lists.hpp"
#include "queue/id_index.hpp"
#include "queue/pool.hpp"
#include "queue/scheduler.hpp"
#include "queue/slots.hpp"
#include "queue/update_list.hpp"

namespace tierline::detail {

/// The part of a placement that queues and scenes share.
struct Lineage {
    TaskId parent;
    std::optional<std::int16_t> layer;
    std::int16_t sub = 0;
    std::optional<std::uint64_t> id;
    /// The nesting of another task that it hangs from, besides its parent.
    int other_nesting = 0;
    bool takes_layer = false;
};

/// The rules of life and time. A queue and a scene each derive from it to add their way of drawing.
class TaskStore {
public:
    TaskStore(const TaskStore&) = delete;
    TaskStore& operator=(const TaskStore&) = delete;
    virtual ~TaskStore() = default;

    void set_owner(Tasks& owner) { owner_ = &owner; }
    [[nodiscard]] const Slots& slots() const { return slots_; }
    [[nodiscard]] const Clocks& clocks() const { return clocks_; }
    [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
    [[nodiscard]] Pool& pool() { return pool_; }
    [[nodiscard]] std::size_t size() const { return alive_; }
    /// How many tasks were ever added.
    [[nodiscard]] std::uint64_t created() const { return created_; }
    [[nodiscard]] bool drawing() const { return drawing_; }
    [[nodiscard]] bool in_pass() const { return in_pass_; }
    [[nodiscard]] TaskId find(std::uint64_t id) const;
    [[nodiscard]] std::optional<std::uint64_t> id_of(std::uint32_t slot) const;

    /// Tasks that finish in their updates are ended in batches, so that their memory is fetched side by side. This
    /// ends them now. `TasksAccess` calls it for every call from the game, so that no game can tell.
    void catch_up() noexcept {
        if (!finished_.empty()) end_finished();
    }
    /// Whether a change needs no `catch_up` first, is not refused as busy, and is not early.
    [[nodiscard]] bool is_ready_for_changes() const { return finished_.empty() && !(drawing_ || early_); }

    /// Whether changes are being made for a moment before the end of the pass's time.
    [[nodiscard]] bool is_early() const { return early_; }
    void set_early(bool early) noexcept { early_ = early; }
    /// Whether changes are a step of a tween, and so stand for all the time since its last step.
    [[nodiscard]] bool is_gradual() const { return gradual_; }
    void set_gradual(bool gradual) noexcept { gradual_ = gradual; }

    /// Whether a task can be changed now.
    [[nodiscard]] Status can_change(TaskId task) const {
        if (drawing_) return during_draw;
        return slots_.find(task) != no_slot ? Code::ok : Code::stale;
    }

    // As in Tasks.
    Status update(Duration dt);
    Status run_due();
    Status end(TaskId task, Reason reason, int code);
    Status clear();
    Status set_visible(TaskId task, bool visible);
    Status set_layer(TaskId task, std::int16_t layer);
    Status set_sub(TaskId task, std::int16_t sub);
    Status set_speed(TaskId group, double speed);
    /// Its caller does not `catch_up`.
    virtual Status set_depth(TaskId task, float depth) = 0;
    void watch_disposals() { watches_disposals_ = true; }
    Status stop(ScriptId script);
    void shut_down() noexcept;
    void fail_quietly(TaskId task) noexcept;

    /// Ends a live task, and leaves its retirement to the call that is under way.
    void end_slot(std::uint32_t slot, Reason reason, int code = 0) noexcept;
    /// Makes a live task a part of its parent.
    void make_part(std::uint32_t slot) noexcept {
        slots_[slot].is_part = slots_[slots_[slot].parent].has_had_parts = true;
    }
    /// For a part that has been given another parent.
    void release_part(std::uint32_t slot, std::uint32_t old_parent);
    /// Has a live task finish when its last part ends, or no longer.
    void set_ends_with_parts(std::uint32_t slot, bool ends) noexcept { slots_[slot].ends_with_parts = ends; }
    [[nodiscard]] bool has_parts(std::uint32_t slot) const noexcept;
    /// Keeps the first exception, for the outermost call to throw.
    void keep_failure(const std::exception_ptr& failure) noexcept {
        if (!failure_) failure_ = failure;
    }

    /// The first of the store's invariants that does not hold, or null. Not during a call. Cost: O(tasks).
    [[nodiscard]] virtual const char* first_fault() const;

    /// Runs the game's code. If that throws, keeps the exception and returns false.
    template <class Action>
    bool guarded(const Action& action) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            action();
        } catch (...) {
            keep_failure(std::current_exception());
            return false;
        }
#else
        action();
#endif
        return true;
    }

    /// Runs `draw`, refusing changes meanwhile; then ends the tasks that failed to draw.
    template <class Draw>
    Status while_drawing(const Draw& draw) {
        if (drawing_) return during_draw;
        drawing_ = true;
        guarded(draw);
        drawing_ = false;
        end_failed_draws();
        settle();
        return {};
    }
    /// Runs the game's code as `guarded` does, and refuses changes meanwhile.
    template <class Read>
    void while_reading(const Read& read) noexcept {
        const bool was_drawing = std::exchange(drawing_, true);
        guarded(read);
        drawing_ = was_drawing;
    }
    void note_failed_draw(std::uint32_t slot) noexcept { slots_[slot].failed_to_draw = draw_failed_ = true; }
    /// Destroys a retired task, and gives its slot memory for one of another type. If it throws, nothing has changed.
    [[nodiscard]] TIERLINE_API void* replace(std::uint32_t index, const TaskType& type);
    /// A live task's own timer is about to end it.
    virtual void on_time_up(std::uint32_t /*slot*/) noexcept {}

    // For the parts of a queue or scene.
    [[nodiscard]] std::size_t updates_run() const { return updates_.calls(); }
    [[nodiscard]] std::size_t waits_resumed() const { return scheduler_.steps_taken(); }
    [[nodiscard]] Tasks& owner() const { return *owner_; }
    /// The task that is in its update, which `catch_up` would not end. With none, its `type` is null.
    [[nodiscard]] const Updater& updating() const { return updates_.current(); }
    /// Runs a member of a live task outside its update. Nothing retires meanwhile, and if it throws, the task fails.
    template <class Call>
    void call_task(std::uint32_t slot, const Call& call) {
        const bool nested = std::exchange(in_call_, true);
        if (!guarded(call) && slots_[slot].alive) end_slot(slot, Reason::failed);
        in_call_ = nested;
        settle();
    }

    /// Works out what a task has from its parent.
    void inherit(Slot& slot) const noexcept;
    /// Gives a live task another parent, which must not be its descendant. The caller sees to their `nesting`.
    void reparent(std::uint32_t index, std::uint32_t parent) noexcept;
    /// Destroys a retired task, and frees its slot.
    void dispose(std::uint32_t index) noexcept;

protected:
    TaskStore(SlotLayout layout, std::int16_t default_layer) : slots_(layout) { slots_[no_slot].layer = default_layer; }

    /// A task that is constructed but not yet alive. Unless it is committed, it is destroyed again.
    class Birth {
    public:
        Birth(TaskStore& store, const TaskType& type, Constructor constructor);
        Birth(const Birth&) = delete;
        Birth& operator=(const Birth&) = delete;
        ~Birth();

        [[nodiscard]] std::uint32_t slot() const { return slot_; }
        /// The constructor may have called the queue, so ask `can_add` again first.
        /// `place` is the owner's own number for the task, which `updating` gives back.
        TaskId commit(const Lineage& lineage, std::uint32_t place = 0);

    private:
        TaskStore& store_;
        std::uint32_t slot_;
    };

    [[nodiscard]] Status can_add(const Lineage& lineage) const;
    [[nodiscard]] UpdateList& updates() { return updates_; }

    /// A live task's own visibility, layer or sub-order has been set.
    virtual void on_own_change(std::uint32_t /*slot*/, const Slot& /*before*/) noexcept {}
    /// A live task's visibility, layer or binding may have changed.
    virtual void on_changed(std::uint32_t slot) noexcept = 0;
    /// A hint that a task is about to end.
    virtual void prefetch_place(std::uint32_t /*slot*/, std::uint32_t /*place*/) const noexcept {}
    /// The same for any slot that can be read, before its handle is checked.
    virtual void prefetch_task(std::uint32_t /*slot*/) const noexcept {}
    virtual void on_ended(std::uint32_t slot) noexcept = 0;
    /// Its slot is about to be free. It is called only after `watch_disposals`.
    virtual void on_disposed(std::uint32_t /*slot*/) noexcept {}
    /// Calls the hook of an ended task that has one.
    virtual void tell_retired(std::uint32_t slot) = 0;
    /// A live task has been given another clock, which reads `jump` more than its old one.
    virtual void on_clock_changed(std::uint32_t /*slot*/, Duration /*jump*/) noexcept {}
    /// A spike is over, and the slots have been trimmed.
    virtual void on_trim() noexcept = 0;
    /// A task that is `deferred` has retired.
    virtual void on_deferred(std::uint32_t /*slot*/) noexcept {}
    /// No destruction may be deferred any longer.
    virtual void forget_last_pass() noexcept {}
    virtual void on_pass_begins(Duration /*dt*/) noexcept {}
    virtual void on_pass_ends() noexcept {}

private:
    void run_updates(std::size_t count) noexcept;
    void note_finished(const Updater& updater) noexcept;
    TIERLINE_API void end_finished() noexcept;
    void trim() noexcept;
    void finish_if_no_part_is_left(std::uint32_t slot) noexcept;
    void end_family(std::uint32_t index, Reason reason, int code) noexcept;
    void end_all() noexcept;
    void end_failed_draws() noexcept;
    /// Unless a call is under way: retires what has ended, and throws the kept exception.
    void settle();
    void retire_ended() noexcept;
    void free_object(std::uint32_t index) noexcept;
    void release(std::uint32_t index) noexcept;
    void give_clock(std::uint32_t group);
    /// For the tasks of a family that run by `from`.
    void change_clock(std::uint32_t root, std::uint32_t from, std::uint32_t to) noexcept;

    Tasks* owner_ = nullptr;
    Pool pool_;
    Slots slots_;
    Clocks clocks_;
    Scheduler scheduler_{*this, slots_, clocks_};

    UpdateList updates_;
    FinishedList finished_;
    RetireList retiring_;
    IdIndex ids_;

    std::uint64_t created_ = 0;
    std::size_t alive_ = 0;
    ShrinkPolicy shrink_policy_;
    std::exception_ptr failure_;
    /// A pass, a hook or a destructor is on the stack, so nothing may retire yet.
    bool in_call_ = false;
    bool in_pass_ = false, gradual_ = false;
    bool drawing_ = false, early_ = false, draw_failed_ = false, closing_ = false;
    bool watches_disposals_ = false;
};

struct TasksAccess {
    static TaskStore& store_as_it_is(const Tasks& tasks) { return *tasks.store_; }
    static TaskStore& store(const Tasks& tasks) {
        tasks.store_->catch_up();
        return *tasks.store_;
    }
};

}  // namespace tierline::detail
