#include "queue/task_store.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/math.hpp"

namespace tierline::detail {

namespace {

std::uint32_t setting_of(const Slot& slot) {
    return slot.clock * 2 + (slot.parent != no_slot ? 1 : 0);
}

}  // namespace

const Updater TaskStore::no_updater{};

// Birth

TaskStore::Birth::Birth(TaskStore& store, const TaskType& type, Constructor constructor)
    : store_(store), slot_(store.slots_.take()) {
    OnExit undo{[this] { store_.release(slot_); }};
    Slot& slot = store.slots_[slot_];
    slot.type = &type;
    slot.object = store.slots_.room_for(type, slot_);
    if (slot.object == nullptr) slot.object = store.pool_.take(type.size, type.alignment);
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
    std::vector<Updater>& updaters = store_.updaters_;
    if (slot.type->update != nullptr) {
        if (!store_.in_call_) store_.compact_updaters();
        if (updaters.size() == updaters.capacity()) store_.grow_updaters();
        store_.ranks_.ensure(slot_);
    }
    if (lineage.id) store_.ids_.add(*lineage.id, slot_);

    slot.parent = store_.slots_.find(lineage.parent);
    const Slot& parent = store_.slots_[slot.parent];
    slot.created = store_.created_++;
    slot.clock = parent.clock;
    slot.nesting = static_cast<std::uint8_t>(std::max<int>(parent.nesting, lineage.other_nesting) + 1);
    slot.layer = lineage.layer.value_or(0);
    slot.own_layer = lineage.layer.has_value();
    slot.sub = lineage.sub;
    slot.has_id = lineage.id.has_value();
    slot.alive = true;
    store_.inherit(slot);
    store_.slots_.link(slot_);
    if (slot.type->update != nullptr) {
        store_.ranks_[slot_] = static_cast<std::uint32_t>(updaters.size());
        updaters.push_back({slot.object, slot.type, id, place, setting_of(slot)});
    }
    ++store_.alive_;
    store_.ranks_.prefetch(store_.slots_.next_free());
    store_.ids_.prefetch_id(store_.slots_.next_free());
    return id;
}

Status TaskStore::can_add(const Lineage& lineage) const {
    if (drawing_ || closing_) return Code::busy;
    const std::uint32_t parent = slots_.find(lineage.parent);
    if (lineage.parent != TaskId{} && parent == no_slot) return Code::stale;
    if (alive_ >= max_tasks || std::max<int>(slots_[parent].nesting, lineage.other_nesting) > max_nesting) {
        return Code::limit;
    }
    return lineage.id && ids_.find(*lineage.id) != no_index ? Code::id_in_use : Code::ok;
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
    slots_[task.slot].own_hidden = !visible;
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
    slots_[task.slot].own_layer = true;
    slots_[task.slot].layer = layer;
    slots_.walk_down(task.slot, [&](std::uint32_t index) {
        inherit(slots_[index]);
        on_changed(index);
        return index == task.slot || !slots_[index].own_layer;
    });
    return {};
}

Status TaskStore::set_speed(TaskId group, double speed) {
    if (const Status status = can_change(group); !status) return status;
    const Slot& slot = slots_[group.slot];
    if (!slot.type->is_group) return Code::wrong_type;
    const bool in_range = speed >= 0 && speed <= 1024;
    if (!in_range) return Code::invalid;
    if (!owns_clock(slot)) give_clock(group.slot);
    if (clocks_.set_speed(slot.clock, floor_to_int(speed * Clocks::full_speed + 0.5))) scheduler_.retime();
    return {};
}

void TaskStore::give_clock(std::uint32_t group) {
    const std::uint32_t old_clock = slots_[group].clock;
    const std::uint32_t clock = clocks_.add(old_clock);
    slots_.walk_down(group, [&](std::uint32_t index) {
        Slot& slot = slots_[index];
        if (slot.clock != old_clock) {
            clocks_.set_parent(slot.clock, clock);
            return false;
        }
        slot.clock = clock;
        if (slot.type->update != nullptr) updaters_[ranks_[index]].setting = setting_of(slot);
        return true;
    });
}

// A pass

Status TaskStore::update(Duration dt) {
    if (in_call_ || drawing_) return Code::busy;
    if (dt < Duration{} || dt > longest_time - clocks_.now()) return Code::invalid;
    on_pass_begins();
    compact_updaters();
    const std::size_t count = updaters_.size();
    in_call_ = true;
    const bool complete = scheduler_.run_until(clocks_.now() + dt);
    clocks_.end_tick();
    run_updates(count);
    retire_ended();
    on_pass_ends();
    settle();
    return complete ? Code::ok : Code::limit;
}

void TaskStore::run_updates(std::size_t count) noexcept {
    cursor_.calls = 0;
    for (std::size_t rank = 0; rank < count; ++rank) {
        const Updater& first = updaters_[rank];
        // Its parent may be among the finished.
        if (first.setting % 2 != 0) catch_up();
        const Clocks::Tick& tick = clocks_.tick(first.setting / 2);
        if (first.type == nullptr || tick.stood_still) continue;

        cursor_.current = &first;
        cursor_.last = &updaters_[count - 1];
        bool finished = false;
        const bool failed = !guarded([&] { finished = first.type->update(cursor_, *owner_, tick.to - tick.from); });
        const Updater& last = *cursor_.current;
        rank = static_cast<std::size_t>(&last - updaters_.data());
        if (last.type == nullptr) continue;
        if (finished) note_finished(last);
        if (failed) {
            catch_up();
            end_slot(last.id.slot, Reason::failed);
        }
    }
    catch_up();
    cursor_.current = &no_updater;
}

void TaskStore::note_finished(const Updater& updater) noexcept {
    if (finished_count_ == finished_.size()) end_finished();
    const std::uint32_t slot = updater.id.slot;
    finished_[finished_count_++] = slot;
    prefetch<Cache::second>(&slots_[slot]);
    ranks_.prefetch(slot);
    ids_.prefetch_id(slot);
    prefetch_place(slot, updater.place);
}

void TaskStore::end_finished() noexcept {
    const std::span finished = std::span{finished_}.first(std::exchange(finished_count_, 0));
    for (const std::uint32_t index : finished) {
        const Slot& slot = slots_[index];
        if (slot.has_id) ids_.prefetch_entry(index);
        prefetch<Cache::second>(&slots_[slot.previous]);
        prefetch<Cache::second>(&slots_[slot.next]);
    }
    for (const std::uint32_t index : finished) end_slot(index, Reason::finished);
}

void TaskStore::grow_updaters() {
    const bool in_pass = cursor_.current != &no_updater;
    const std::ptrdiff_t current = in_pass ? cursor_.current - updaters_.data() : 0;
    const std::ptrdiff_t last = in_pass ? cursor_.last - updaters_.data() : 0;
    make_room(updaters_, updaters_.size() + 1);
    if (in_pass) cursor_ = {updaters_.data() + current, updaters_.data() + last, cursor_.calls};
}

void TaskStore::compact_updaters() noexcept {
    if (ended_updaters_ * 8 <= updaters_.size()) return;
    std::uint32_t kept = 0;
    for (const Updater updater : updaters_) {
        updaters_[kept] = updater;
        kept += static_cast<std::uint32_t>(updater.type != nullptr);
    }
    updaters_.resize(kept);
    for (std::uint32_t rank = 0; rank < kept; ++rank) ranks_[updaters_[rank].id.slot] = rank;
    ended_updaters_ = 0;
}

// Ending and retiring

Status TaskStore::end(TaskId task, Reason reason, int code) {
    if (const Status status = can_change(task); !status) return status;
    end_slot(task.slot, reason, code);
    settle();
    return {};
}

Status TaskStore::clear() {
    if (drawing_) return Code::busy;
    end_all();
    settle();
    return {};
}

Status TaskStore::stop(ScriptId script) {
    if (drawing_) return Code::busy;
    Strand* strand = scheduler_.find(script);
    if (strand == nullptr) return Code::stale;
    const bool nested = std::exchange(in_call_, true);
    scheduler_.stop(*strand);
    in_call_ = nested;
    settle();
    return {};
}

void TaskStore::shut_down() noexcept {
    closing_ = true;
    end_all();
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
        if (slots_[index].alive && slots_[index].failed_to_draw) end_slot(index, Reason::failed);
    }
}

void TaskStore::end_slot(std::uint32_t slot, Reason reason, int code) noexcept {
    slots_.unlink(slot);
    end_family(slot, reason, code);
}

void TaskStore::end_family(std::uint32_t index, Reason reason, int code) noexcept {
    Slot& slot = slots_[index];
    for (std::uint32_t child = std::exchange(slot.first_child, no_slot); child != no_slot;) {
        const std::uint32_t next = std::exchange(slots_[child].next, no_slot);
        end_family(child, reason == Reason::cleared ? reason : Reason::parent_ended, code);
        child = next;
    }
    if (slot.type->update != nullptr) {
        updaters_[ranks_[index]].type = nullptr;
        ++ended_updaters_;
    }
    if (slot.has_id) ids_.remove(index);
    slot.alive = false;
    slot.reason = reason;
    slot.end_code = code;
    --alive_;
    scheduler_.on_ended(index);
    on_ended(index);
    (first_retiring_ == no_slot ? first_retiring_ : slots_[last_retiring_].next) = index;
    last_retiring_ = index;
    slot.previous = no_slot;
    const std::uint32_t earlier = std::exchange(lately_ended_[ended_count_++ % lately_ended_.size()], index);
    if (earlier != no_slot && !slots_[earlier].alive) slots_[earlier].previous = index;
}

void TaskStore::settle() {
    if (in_call_) return;
    retire_ended();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void TaskStore::retire_ended() noexcept {
    in_call_ = true;
    while (first_retiring_ != no_slot) {
        const std::uint32_t index = first_retiring_;
        const Slot& slot = slots_[index];
        first_retiring_ = slot.next;
        prefetch(&slots_[slot.previous]);
        prefetch(slots_[slot.next].object);
        scheduler_.destroy_scripts(index);
        if (slot.type->retire != nullptr) guarded([&] { tell_retired(index); });
        slot.type->destroy(slot.object);
        if (slot.clock != 0 && owns_clock(slot)) clocks_.remove(slot.clock);
        release(index);
    }
    in_call_ = false;
}

void TaskStore::release(std::uint32_t index) noexcept {
    const Slot& slot = slots_[index];
    if (slots_.room_for(*slot.type, index) != nullptr) {
        forbid_access(slot.object, slot.type->size);
    } else if (slot.object != nullptr) {
        pool_.give_back(slot.object, slot.type->size, slot.type->alignment);
    }
    slots_.give_back(index);
}

}  // namespace tierline::detail
