#include "queue/slots.hpp"

#include "queue/pool.hpp"

namespace tierline::detail {

Slots::Slots(SlotLayout layout) : layout_(layout), stride_(slot_bytes + layout.extension + layout.object) {
    static_cast<void>(take());
}

void* Slots::room_for(const TaskType& type, std::uint32_t index) const {
    const bool fits = type.size <= layout_.object && type.alignment <= Pool::grain;
    return fits ? record(index) + slot_bytes + layout_.extension : nullptr;
}

std::uint32_t Slots::take() {
    if (first_free_ != no_slot) {
        const std::uint32_t index = first_free_;
        Slot& slot = (*this)[index];
        first_free_ = slot.next;
        prefetch(record(first_free_));
        const std::uint32_t generation = slot.generation;
        slot = {};
        slot.generation = generation;
        return index;
    }
    if (end_ / page_slots == pages_.size()) {
        make_room(pages_, pages_.size() + 1);
        pages_.push_back(arena_.take(page_slots * stride_));
    }
    ::new (record(end_)) Slot{};
    return end_++;
}

void Slots::give_back(std::uint32_t index) noexcept {
    Slot& slot = (*this)[index];
    // A slot that has used up its generations is never used again, so that no old id can name a new task.
    if (++slot.generation == 0) return;
    slot.next = first_free_;
    first_free_ = index;
}

void Slots::link(std::uint32_t index) const noexcept {
    Slot& slot = (*this)[index];
    Slot& parent = (*this)[slot.parent];
    if (parent.first_child == no_slot) {
        parent.first_child = slot.previous = index;
        return;
    }
    Slot& first = (*this)[parent.first_child];
    slot.previous = first.previous;
    (*this)[first.previous].next = index;
    first.previous = index;
}

void Slots::unlink(std::uint32_t index) const noexcept {
    Slot& slot = (*this)[index];
    Slot& parent = (*this)[slot.parent];
    (*this)[slot.next != no_slot ? slot.next : parent.first_child].previous = slot.previous;
    (parent.first_child == index ? parent.first_child : (*this)[slot.previous].next) = slot.next;
    slot.next = no_slot;
}

}  // namespace tierline::detail
