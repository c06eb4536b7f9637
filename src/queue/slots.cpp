#include "queue/slots.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace tierline::detail {

Slots::Slots(SlotLayout layout) : layout_(layout), extension_start_(page_slots * (sizeof(Slot) + layout.object)) {
    add_page();
    pages_[0].used = 1;
}

void Slots::add_page() {
    while (first_gap_ < pages_.size() && pages_[first_gap_].memory) ++first_gap_;
    if (first_gap_ == pages_.size()) pages_.emplace_back();
    Page& page = pages_[first_gap_];
    const std::size_t size = extension_start_ + layout_.extension;
    page.memory.reset(static_cast<std::byte*>(::operator new(size, std::align_val_t{alignof(Slot)})));
    std::uninitialized_fill_n(reinterpret_cast<Slot*>(page.memory.get()), page_slots,
                              Slot{.generation = page.first_generation});
    std::memset(page.memory.get() + extension_start_, 0, layout_.extension);
    end_ = std::max(end_, (first_gap_ + 1) * page_slots);
    list_free_slots(first_gap_);
}

void Slots::list_free_slots(std::uint32_t page) noexcept {
    for (std::uint32_t index = (page + 1) * page_slots; index-- > std::max(page * page_slots, 1U);) {
        Slot& slot = (*this)[index];
        if (slot.type == nullptr && slot.generation != 0) slot.next = std::exchange(first_free_, index);
    }
}

std::uint32_t Slots::take(const TaskType& type) {
    if (first_free_ == no_slot) add_page();
    const std::uint32_t index = first_free_;
    Slot& slot = (*this)[index];
    first_free_ = slot.next;
    prefetch(&(*this)[first_free_]);
    slot = {.type = &type, .generation = slot.generation};
    ++pages_[index / page_slots].used;
    return index;
}

void Slots::give_back(std::uint32_t index) noexcept {
    Slot& slot = (*this)[index];
    slot.type = nullptr;
    // A slot that has used up its generations is never used again, so that no old id can name a new task.
    if (++slot.generation == 0) return;
    slot.next = std::exchange(first_free_, index);
    --pages_[index / page_slots].used;
}

void Slots::trim() noexcept {
    first_free_ = no_slot;
    end_ = first_gap_ = 0;
    for (auto number = static_cast<std::uint32_t>(pages_.size()); number-- > 0;) {
        Page& page = pages_[number];
        if (page.used != 0) {
            end_ = std::max(end_, (number + 1) * page_slots);
            list_free_slots(number);
        } else if (page.memory) {
            const std::span slots{&(*this)[number * page_slots], page_slots};
            page.first_generation = std::ranges::max_element(slots, {}, &Slot::generation)->generation;
            page.memory.reset();
        }
    }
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
