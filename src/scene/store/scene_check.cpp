// The invariants of a scene's store, for tests and fuzzers.

#include "scene/store/scene_store.hpp"

namespace tierline::detail {

const char* SceneStore::first_fault() const {
    const char* fault = TaskStore::first_fault();
    slots().walk_down(no_slot, [&](std::uint32_t slot) {
        if (fault == nullptr && slot != no_slot) fault = fault_in_row(slot);
        if (fault == nullptr && slot != no_slot) fault = fault_in_place(slot);
        return fault == nullptr;
    });
    if (fault != nullptr) return fault;
    for (const std::uint32_t slot : history_.lingering) {
        if (slots()[slot].alive || !slots()[slot].lingers) return "a task lingers that should not";
        if (row(slot).slot() != slot || !row(slot).is_absent()) return "a task that has ended can be found";
    }
    // `no_slot` has a row too.
    return space_.size() == size() + history_.lingering.size() + 1 ? nullptr : "there are too many or too few rows";
}

const char* SceneStore::fault_in_row(std::uint32_t index) const {
    const Slot& slot = slots()[index];
    const RowRef own = row(index);
    if (address_of(slots(), index).generation != slot.generation || own.slot() != index ||
        (own.block->used & lane_bit(own.lane)) == 0 || own.is_absent()) {
        return "a task has lost its row";
    }
    if (own.clock() != slot.clock || own.tag() != tag_of(index) || own.tint() != tint_of(index)) {
        return "a row's clock, tag or tint is out of date";
    }
    if (!own.block->awake && own.is_moving()) return "a row at rest is moving";
    if (slot.eventful && history_.lives[history_.life_numbers[index]].task != slots().id(index)) {
        return "a task has another's history";
    }
    return misfiled_ || space_.would_find(index, filing_of(index)) ? nullptr : "a row is filed in the wrong place";
}

const char* SceneStore::fault_in_place(std::uint32_t slot) const {
    const std::uint32_t anchor = anchor_of(slot);
    if (anchor != no_slot && !slots()[anchor].alive) return "a task hangs from one that has ended";
    const Slot& record = slots()[slot];
    if (record.nesting <= slots()[target_of(slot)].nesting) return "a follower is nested no deeper than its target";
    if (!record.has_manner && warp_of(record.parent) != Warp{}) return "a task lacks its parent's warp";
    // A follower that has lost its target keeps its place in the world, of which its own is the rounded rest.
    const Vec3 anchor_at = row(anchor).at();
    if (length(anchor_at + own_at(slot) - row(slot).at()) > (length(anchor_at) + length(own_at(slot))) * 1e-6F) {
        return "a task is not where its anchor puts it";
    }
    bool leads = false;
    bool links_agree = true;
    for_each_dependent(slot, [&](std::uint32_t other) {
        leads = true;
        links_agree = links_agree && anchor_of(other) == slot;
    });
    if (!links_agree) return "a follower names another target";
    const bool only_stores = row(slot).block->awake && marks(slot).at_is_world && !leads && !record.has_manner;
    return address_of(slots(), slot).direct == 0 || only_stores ? nullptr : "a move would take the short way wrongly";
}

}  // namespace tierline::detail
