#include "queue/task_store.hpp"

#include <algorithm>
#include <utility>

#include "core/assert.hpp"
#include "core/math.hpp"

namespace tierline::detail {

namespace {

constexpr Status nested_update{Code::busy, "time cannot pass during an update, script, hook or draw"};
constexpr Status too_many_steps{Code::limit, "scripts took more than `max_extra_steps` steps; the rest were put off"};

}  // namespace

// Birth

TaskStore::Birth::Birth(TaskStore& store, const TaskType& type, Constructor constructor)
    : store_(store), slot_(store.slots_.take(type)) {
    OnExit undo{[this] { store_.release(slot_); }};
    Slot& slot = store.slots_[slot_];
    slot.object = store.slots_.fits(type) ? store.slots_.room(slot_) : store.pool_.take(type.size, type.alignment);
    allow_access(slot.object, type.size);
    constructor.construct(slot.object, constructor.state);
    undo.dismiss();
}

TaskStore::Birth::~Birth() {
    const Slot& slot = store_.slots_[slot_];
    if (slot.alive) return;
    slot.type->destroy(slot.object);
    store_.release(slot_);
}

TaskId TaskStore::Birth::commit(const Lineage& lineage, std::uint32_t place) {
    Slot& slot = store_.slots_[slot_];
    const TaskId id{slot_, slot.generation};
    if (slot.type->update != nullptr) {
        if (!store_.in_call_) store_.updates_.sweep_if_due();
        store_.updates_.reserve(slot_);
    }
    if (lineage.id) store_.ids_.add(*lineage.id, slot_);

    slot.parent = store_.slots_.find(lineage.parent);
    const Slot& parent = store_.slots_[slot.parent];
    slot.created = store_.created_++;
    slot.clock = parent.clock;
    slot.nesting = static_cast<std::uint8_t>(std::max<int>(parent.nesting, lineage.other_nesting) + 1);
    slot.layer = lineage.layer.value_or(0);
    slot.own_layer = lineage.layer && !(lineage.takes_layer && lineage.layer == parent.layer);
    slot.sub = lineage.sub;
    slot.has_id = lineage.id.has_value();
    slot.alive = true;
    store_.inherit(slot);
    store_.slots_.link(slot_);
    if (slot.type->update != nullptr) store_.updates_.add(slot, id, place);
    store_.shrink_policy_.rise(++store_.alive_);
    store_.updates_.prefetch_rank(store_.slots_.next_free());
    store_.ids_.prefetch_id(store_.slots_.next_free());
    return id;
}

Status TaskStore::can_add(const Lineage& lineage) const {
    if (drawing_) return during_draw;
    if (closing_) return {Code::busy, "no task can be added while its queue or scene is being destroyed"};
    const std::uint32_t parent = slots_.find(lineage.parent);
    if (lineage.parent != TaskId{} && parent == no_slot) return {Code::stale, "`parent` has ended, or was refused"};
    if (alive_ >= max_tasks) return {Code::limit, "`max_tasks` tasks are alive"};
    if (std::max<int>(slots_[parent].nesting, lineage.other_nesting) > max_nesting)
        return {Code::limit, "`parent` or `follow` would give the task more than `max_nesting` ancestors"};
    if (lineage.id && ids_.find(*lineage.id) != no_index) return {Code::id_in_use, "a live task has that `id`"};
    return {};
}

TaskId TaskStore::find(std::uint64_t id) const {
    const std::uint32_t slot = ids_.find(id);
    return slot == no_index ? TaskId{} : slots_.id(slot);
}

std::optional<std::uint64_t> TaskStore::id_of(std::uint32_t slot) const {
    return slots_[slot].has_id ? std::optional{ids_.id_of(slot)} : std::nullopt;
}

// What children inherit

void TaskStore::inherit(Slot& slot) const noexcept {
    const Slot& parent = slots_[slot.parent];
    if (!slot.own_layer) slot.layer = parent.layer;
    slot.hidden = slot.own_hidden || parent.hidden;
    slot.bound = slot.parent != no_slot && !parent.type->is_group && parent.layer == slot.layer;
}

Status TaskStore::set_visible(TaskId task, bool visible) {
    if (const Status status = can_change(task); !status) return status;
    if (slots_[task.slot].own_hidden == !visible) return {};
    const Slot before = slots_[task.slot];
    slots_[task.slot].own_hidden = !visible;
    on_own_change(task.slot, before);
    slots_.walk_down(task.slot, [this](std::uint32_t index) {
        Slot& slot = slots_[index];
        const bool was_hidden = slot.hidden;
        inherit(slot);
        if (slot.hidden == was_hidden) return false;
        on_changed(index);
        return true;
    });
    return {};
}

Status TaskStore::set_layer(TaskId task, std::int16_t layer) {
    if (const Status status = can_change(task); !status) return status;
    const Slot before = slots_[task.slot];
    slots_[task.slot].own_layer = true;
    slots_[task.slot].layer = layer;
    on_own_change(task.slot, before);
    slots_.walk_down(task.slot, [&](std::uint32_t index) {
        inherit(slots_[index]);
        on_changed(index);
        return index == task.slot || !slots_[index].own_layer;
    });
    return {};
}

Status TaskStore::set_sub(TaskId task, std::int16_t sub) {
    if (const Status status = can_change(task); !status) return status;
    const Slot before = slots_[task.slot];
    slots_[task.slot].sub = sub;
    on_own_change(task.slot, before);
    return {};
}

Status TaskStore::set_speed(TaskId group, double speed) {
    if (const Status status = can_change(group); !status) return status;
    const Slot& slot = slots_[group.slot];
    if (!slot.type->is_group) return {Code::wrong_type, "`group` is not a Group"};
    const bool in_range = speed >= 0 && speed <= 1024;
    if (!in_range) return invalid("`speed` is not from 0 to 1024");
    if (!slot.owns_clock) give_clock(group.slot);
    if (clocks_.set_speed(slot.clock, floor_to_int(speed * Clocks::full_speed + 0.5))) scheduler_.retime(slot.clock);
    return {};
}

void TaskStore::give_clock(std::uint32_t group) {
    const std::uint32_t old_clock = slots_[group].clock;
    scheduler_.reserve_clock(clocks_.next_free());
    const std::uint32_t clock = clocks_.add(old_clock);
    change_clock(group, old_clock, clock);
    slots_[group].owns_clock = true;
}

void TaskStore::change_clock(std::uint32_t root, std::uint32_t from, std::uint32_t to) noexcept {
    const Duration jump = clocks_.present(to) - clocks_.present(from);
    slots_.walk_down(root, [&](std::uint32_t index) {
        Slot& slot = slots_[index];
        if (slot.clock != from) {
            clocks_.move(slot.clock, to);
            scheduler_.retime(slot.clock);
            return false;
        }
        slot.clock = to;
        if (slot.type->update != nullptr) updates_.note_clock(index, slot);
        scheduler_.note_clock(index, jump);
        on_clock_changed(index, jump);
        return true;
    });
}

void TaskStore::reparent(std::uint32_t index, std::uint32_t parent) noexcept {
    Slot& slot = slots_[index];
    const std::uint32_t old_clock = slots_[slot.parent].clock;
    slots_.unlink(index);
    slot.parent = parent;
    slots_.link(index);
    if (slot.type->update != nullptr) updates_.note_clock(index, slot);
    if (slots_[parent].clock != old_clock) change_clock(index, old_clock, slots_[parent].clock);
    slots_.walk_down(index, [this](std::uint32_t member) {
        inherit(slots_[member]);
        on_changed(member);
        return true;
    });
}

// A pass

Status TaskStore::update(Duration dt) {
    if (in_call_ || drawing_) return nested_update;
    if (dt < Duration{}) return invalid("`dt` is negative");
    if (dt > longest_time - clocks_.now()) return invalid("`dt` would take the clock past 146 years");
    // With no time there is no new tick, so views between ticks go on showing the last.
    const bool ticks = dt > Duration{};
    in_call_ = true;
    if (ticks) forget_last_pass();
    retire_ended();
    in_pass_ = ticks;
    if (ticks) on_pass_begins(dt);
    if (shrink_policy_.is_over(alive_ + scheduler_.size())) trim();
    updates_.sweep_if_due();
    const std::size_t count = updates_.size();
    in_call_ = true;
    const bool complete = scheduler_.run_until(clocks_.now() + dt);
    if (ticks) clocks_.end_tick();
    run_updates(count);
    retire_ended();
    in_pass_ = false;
    if (ticks) on_pass_ends();
    settle();
    return complete ? Status{} : too_many_steps;
}

Status TaskStore::run_due() {
    if (in_call_ || drawing_) return nested_update;
    in_call_ = true;
    const bool complete = scheduler_.run_due();
    retire_ended();
    settle();
    return complete ? Status{} : too_many_steps;
}

void TaskStore::run_updates(std::size_t count) noexcept {
    updates_.begin_pass();
    for (std::size_t rank = 0; rank < count; ++rank) {
        const Updater& first = updates_[rank];
        if (first.type == nullptr) continue;
        // Its parent may be among the finished.
        if (UpdateList::has_parent(first)) catch_up();
        const std::uint32_t clock = UpdateList::clock_of(first);
        const Clocks::Tick tick = in_pass_ ? clocks_.tick(clock) : Clocks::Tick{.stood_still = clocks_.paused(clock)};
        if (first.type == nullptr || tick.stood_still) continue;

        UpdateCursor& cursor = updates_.start_run(rank, count);
        bool finished = false;
        const bool failed = !guarded([&] { finished = first.type->update(cursor, *owner_, tick.to - tick.from); });
        const Updater& last = updates_.current();
        rank = updates_.current_rank();
        if (last.type != nullptr && (failed || (finished && early_))) {
            catch_up();
            end_slot(last.id.slot, failed ? Reason::failed : Reason::finished);
        } else if (last.type != nullptr && finished) {
            note_finished(last);
        }
        early_ = false;
    }
    catch_up();
    updates_.end_pass();
}

void TaskStore::note_finished(const Updater& updater) noexcept {
    if (finished_.full()) end_finished();
    finished_.add(updater.id.slot, slots_, ids_);
    updates_.prefetch_rank(updater.id.slot);
    prefetch_place(updater.id.slot, updater.place);
}

void TaskStore::end_finished() noexcept {
    for (const std::uint32_t index : finished_.take(slots_, ids_)) end_slot(index, Reason::finished);
}

void TaskStore::trim() noexcept {
    slots_.trim();
    pool_.trim();
    clocks_.trim();
    scheduler_.trim();
    updates_.trim(slots_);
    ids_.trim(slots_);
    on_trim();
}

// Ending and retiring

Status TaskStore::end(TaskId task, Reason reason, int code) {
    if (slots_.has(task.slot)) prefetch_task(task.slot);
    if (const Status status = can_change(task); !status) return status;
    end_slot(task.slot, reason, code);
    settle();
    return {};
}

Status TaskStore::clear() {
    if (drawing_) return during_draw;
    end_all();
    if (!in_pass_) {
        const bool nested = std::exchange(in_call_, true);
        forget_last_pass();
        in_call_ = nested;
    }
    settle();
    return {};
}

Status TaskStore::stop(ScriptId script) {
    if (drawing_) return during_draw;
    Strand* strand = scheduler_.find(script);
    if (strand == nullptr) return Code::stale;
    const bool nested = std::exchange(in_call_, true);
    scheduler_.stop(*strand);
    in_call_ = nested;
    settle();
    return {};
}

void TaskStore::shut_down() noexcept {
    closing_ = in_call_ = true;
    end_all();
    forget_last_pass();
    retire_ended();
}

void TaskStore::fail_quietly(TaskId task) noexcept {
    if (!can_change(task)) return;
    end_slot(task.slot, Reason::failed);
    if (in_call_) return;
    retire_ended();
    failure_ = nullptr;
}

void TaskStore::end_all() noexcept {
    while (slots_[no_slot].first_child != no_slot) end_slot(slots_[no_slot].first_child, Reason::cleared);
}

void TaskStore::end_failed_draws() noexcept {
    if (!std::exchange(draw_failed_, false)) return;
    for (std::uint32_t index = 1; index < slots_.end(); ++index) {
        if (slots_.has(index) && slots_[index].alive && slots_[index].failed_to_draw) end_slot(index, Reason::failed);
    }
}

void TaskStore::end_slot(std::uint32_t slot, Reason reason, int code) noexcept {
    TIERLINE_ASSERT(slots_[slot].alive && !drawing_);
    slots_.unlink(slot);
    end_family(slot, reason, code);
    if (slots_[slot].is_part) finish_if_no_part_is_left(slots_[slot].parent);
}

bool TaskStore::has_parts(std::uint32_t slot) const noexcept {
    std::uint32_t child = slots_[slot].first_child;
    while (child != no_slot && !slots_[child].is_part) child = slots_[child].next;
    return child != no_slot;
}

void TaskStore::finish_if_no_part_is_left(std::uint32_t slot) noexcept {
    if (slots_[slot].ends_with_parts && !has_parts(slot)) end_slot(slot, Reason::finished);
}

void TaskStore::release_part(std::uint32_t slot, std::uint32_t old_parent) {
    slots_[slot].is_part = false;
    finish_if_no_part_is_left(old_parent);
    settle();
}

void TaskStore::end_family(std::uint32_t index, Reason reason, int code) noexcept {
    Slot& slot = slots_[index];
    for (std::uint32_t child = std::exchange(slot.first_child, no_slot); child != no_slot;) {
        const std::uint32_t next = std::exchange(slots_[child].next, no_slot);
        end_family(child, reason == Reason::cleared ? reason : Reason::parent_ended, code);
        child = next;
    }
    if (slot.type->update != nullptr) updates_.remove(index);
    if (slot.has_id) ids_.remove(index);
    slot.alive = false;
    slot.reason = reason;
    slot.end_code = code;
    --alive_;
    scheduler_.on_ended(index);
    on_ended(index);
    retiring_.add(index, slots_);
}

void TaskStore::settle() {
    if (in_call_) return;
    retire_ended();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void TaskStore::retire_ended() noexcept {
    in_call_ = true;
    while (!retiring_.empty()) {
        const std::uint32_t index = retiring_.take(slots_);
        const Slot& slot = slots_[index];
        scheduler_.destroy_scripts(index);
        if (slot.type->retire != nullptr) guarded([&] { tell_retired(index); });
        if (slot.deferred) {
            on_deferred(index);
        } else {
            dispose(index);
        }
    }
    in_call_ = false;
}

void TaskStore::dispose(std::uint32_t index) noexcept {
    const Slot& slot = slots_[index];
    TIERLINE_ASSERT(!slot.alive);
    slot.type->destroy(slot.object);
    if (slot.owns_clock) clocks_.remove(slot.clock);
    if (watches_disposals_) on_disposed(index);
    release(index);
}

void* TaskStore::replace(std::uint32_t index, const TaskType& type) {
    Slot& slot = slots_[index];
    TIERLINE_ASSERT(!slot.alive);
    void* room = slots_.fits(type) ? slots_.room(index) : pool_.take(type.size, type.alignment);
    slot.type->destroy(slot.object);
    free_object(index);
    slot.type = &type;
    slot.object = room;
    allow_access(room, type.size);
    return room;
}

inline void TaskStore::free_object(std::uint32_t index) noexcept {
    const Slot& slot = slots_[index];
    if (slots_.fits(*slot.type)) {
        forbid_access(slot.object, slot.type->size);
    } else if (slot.object != nullptr) {
        pool_.give_back(slot.object, slot.type->size, slot.type->alignment);
    }
}

void TaskStore::release(std::uint32_t index) noexcept {
    free_object(index);
    slots_.give_back(index);
}

}  // namespace tierline::detail
