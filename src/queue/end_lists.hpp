#pragma once

// Where tasks wait on their way out. Both lists fetch a task's memory some time before it is needed.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "queue/id_index.hpp"
#include "queue/slots.hpp"

namespace tierline::detail {

/// Tasks that have finished in their updates, to be ended together.
class FinishedList {
public:
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] bool full() const { return count_ == finished_.size(); }

    void add(std::uint32_t slot, const Slots& slots, const IdIndex& ids) noexcept {
        finished_[count_++] = slot;
        prefetch<Cache::second>(&slots[slot]);
        ids.prefetch_id(slot);
    }

    /// Empties the list. What it held is valid until the next `add`.
    [[nodiscard]] std::span<const std::uint32_t> take(const Slots& slots, const IdIndex& ids) noexcept {
        const std::span finished = std::span{finished_}.first(std::exchange(count_, 0));
        for (const std::uint32_t index : finished) {
            const Slot& slot = slots[index];
            if (slot.has_id) ids.prefetch_entry(index);
            prefetch<Cache::second>(&slots[slot.previous]);
            prefetch<Cache::second>(&slots[slot.next]);
        }
        return finished;
    }

private:
    std::array<std::uint32_t, 32> finished_{};
    std::size_t count_ = 0;
};

/// Tasks that have ended, in the order in which they retire. It is threaded through their slots' `next`, so it needs
/// no memory. A slot's `previous` names one that retires a little later.
class RetireList {
public:
    [[nodiscard]] bool empty() const { return first_ == no_slot; }

    void add(std::uint32_t index, const Slots& slots) noexcept {
        if (empty()) added_ = 0;
        (empty() ? first_ : slots[last_].next) = index;
        last_ = index;
        slots[index].previous = no_slot;
        const std::uint32_t earlier = std::exchange(latest_[added_ % latest_.size()], index);
        if (added_++ >= latest_.size() && !slots[earlier].alive) slots[earlier].previous = index;
    }

    [[nodiscard]] std::uint32_t take(const Slots& slots) noexcept {
        const Slot& slot = slots[first_];
        prefetch(&slots[slot.previous]);
        prefetch(slots[slot.next].object);
        return std::exchange(first_, slot.next);
    }

private:
    std::uint32_t first_ = no_slot, last_ = no_slot;
    std::array<std::uint32_t, 16> latest_{};
    std::size_t added_ = 0;  ///< Since it was last empty.
};

}  // namespace tierline::detail
