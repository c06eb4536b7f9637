// The invariants of a task store, for tests and fuzzers.

#include "queue/task_store.hpp"

namespace tierline::detail {
namespace {

const char* fault_in_family(const Slots& slots, std::uint32_t index) {
    const Slot& slot = slots[index];
    std::uint32_t previous = no_slot;
    for (std::uint32_t child = slot.first_child; child != no_slot; previous = child, child = slots[child].next) {
        if (!slots.has(child) || !slots[child].alive) return "a child that is not alive is linked";
        if (slots[child].parent != index) return "a child names another parent";
        if (slots[child].nesting <= slot.nesting) return "a child is nested no deeper than its parent";
        if (previous == no_slot) continue;
        if (slots[child].previous != previous) return "siblings' links disagree";
    }
    const bool ring_is_closed = previous == no_slot || slots[slot.first_child].previous == previous;
    return ring_is_closed ? nullptr : "the first child does not name the last";
}

const char* fault_in_clock(const Clocks& clocks, const Slot& slot, const Slot& parent) {
    if (!clocks.has(slot.clock)) return "a live task's clock is free";
    const bool runs_by_parent = (slot.owns_clock ? clocks.parent(slot.clock) : slot.clock) == parent.clock;
    return runs_by_parent ? nullptr : "a task does not run by its parent's clock";
}

}  // namespace

const char* TaskStore::first_fault() const {
    if (in_call_ || in_pass_ || drawing_ || early_ || gradual_) return "a call has not ended";
    if (!finished_.empty() || !retiring_.empty()) return "a task is still on its way out";

    const char* fault = nullptr;
    std::size_t linked = 0;
    std::size_t updated = 0;
    slots_.walk_down(no_slot, [&](std::uint32_t index) {
        if (fault == nullptr) fault = fault_in_family(slots_, index);
        if (fault != nullptr || index == no_slot) return fault == nullptr;
        const Slot& slot = slots_[index];
        ++linked;
        updated += slot.type->update != nullptr ? 1 : 0;
        Slot inherited = slot;
        inherit(inherited);
        if (inherited.layer != slot.layer || inherited.hidden != slot.hidden || inherited.bound != slot.bound) {
            fault = "a task's layer, visibility or binding is out of date";
        } else if (slot.has_id && ids_.find(ids_.id_of(index)) != index) {
            fault = "a task is not found by its ID";
        } else {
            fault = fault_in_clock(clocks_, slot, slots_[slot.parent]);
        }
        return fault == nullptr;
    });
    if (fault != nullptr) return fault;

    std::size_t held = 0;
    for (std::uint32_t index = 1; index < slots_.end(); ++index) {
        held += slots_.has(index) && slots_[index].type != nullptr && !slots_[index].deferred ? 1U : 0U;
    }
    if (linked != alive_ || held != alive_) return "the count of tasks, their tree and their slots disagree";
    fault = updates_.first_fault(slots_, updated);
    return fault != nullptr ? fault : scheduler_.first_fault();
}

const char* UpdateList::first_fault(const Slots& slots, std::size_t expected) const {
    if (updaters_.size() - blanks_ != expected) return "the update list has too many or too few tasks";
    const Slot* previous = nullptr;
    for (std::size_t rank = 0; rank < updaters_.size(); ++rank) {
        const Updater& updater = updaters_[rank];
        if (updater.type == nullptr) continue;
        const Slot& slot = slots[slots.find(updater.id)];
        if (slot.object != updater.object || slot.type != updater.type || setting_of(slot) != updater.setting ||
            ranks_[updater.id.slot] != rank) {
            return "an entry of the update list is out of date";
        }
        if (previous != nullptr && previous->created >= slot.created) return "updates are not in order of age";
        previous = &slot;
    }
    return nullptr;
}

const char* Scheduler::first_fault() const {
    if (stopped_ != nullptr || in_script_) return "a stopped script is not destroyed";
    const std::span<const Wait> waits = waits_.all();
    for (std::size_t at = 0; at < waits.size(); ++at) {
        const Strand& strand = *waits[at].strand;
        if (strand.heap_index != at || (at > 0 && waits[at].before(waits[(at - 1) / 2])))
            return "the waits are no heap";
        if (!strand.live || !slots_[strand.task].alive) return "a script waits although it or its task has ended";
    }
    return nullptr;
}

}  // namespace tierline::detail
