#include "queue/slots.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <span>
#include <utility>

namespace tierline::detail {
namespace {

/// Beyond these, the unused end of one huge page is a small fraction of the table.
constexpr std::uint32_t lone_pages = 4096;

/// Steps of the golden ratio keep these far apart: the first thousand by about a million, and each from the next by
/// over 2^29. Half of all generations lie above every one of them.
std::uint32_t new_first_generation() {
    static std::atomic<std::uint32_t> next{0};
    return 1 + next.fetch_add(0x9E3779B9, std::memory_order_relaxed) / 2;
}

}  // namespace

Slots::Slots(SlotLayout layout)
    : layout_(layout),
      extension_start_(page_slots * (sizeof(Slot) + layout.object)),
      first_generation_(new_first_generation()) {
    add_page();
    pages_[0].used = 1;
}

std::size_t Slots::page_bytes() const {
    return (extension_start_ + layout_.extension + alignof(Slot) - 1) / alignof(Slot) * alignof(Slot);
}

std::pair<std::size_t, std::size_t> Slots::home_of(std::uint32_t page) const {
    if (page < lone_pages) return {page, 0};
    const std::size_t pages_a_block = huge_page / page_bytes();
    return {lone_pages + (page - lone_pages) / pages_a_block, (page - lone_pages) % pages_a_block};
}

void Slots::add_page() {
    while (first_gap_ < pages_.size() && pages_[first_gap_].memory != nullptr) ++first_gap_;
    if (first_gap_ == pages_.size()) pages_.push_back({.first_generation = first_generation_});
    const auto [index, place] = home_of(first_gap_);
    if (index == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[index];
    if (!block.memory) {
        const std::size_t size = index < lone_pages ? page_bytes() : huge_page;
        const std::align_val_t alignment{index < lone_pages ? alignof(Slot) : huge_page};
        block.memory = {static_cast<std::byte*>(::operator new(size, alignment)), FreeBlock{alignment}};
        prefer_huge_pages(block.memory.get(), size);
    }
    ++block.pages_in_use;
    Page& page = pages_[first_gap_];
    page.memory = block.memory.get() + place * page_bytes();
    std::uninitialized_fill_n(reinterpret_cast<Slot*>(page.memory), page_slots,
                              Slot{.generation = page.first_generation});
    std::memset(page.memory + extension_start_, 0, layout_.extension);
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
        } else if (page.memory != nullptr) {
            const std::span slots{&(*this)[number * page_slots], page_slots};
            page.first_generation = std::ranges::max_element(slots, {}, &Slot::generation)->generation;
            page.memory = nullptr;
            if (Block& block = blocks_[home_of(number).first]; --block.pages_in_use == 0) block.memory.reset();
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
