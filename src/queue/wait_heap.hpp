#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "queue/strand.hpp"

namespace tierline::detail {

struct Wait {
    Duration due{};  ///< In the queue's own time.
    std::uint64_t task_created = 0;
    std::uint64_t turn = 0;
    Strand* strand = nullptr;

    [[nodiscard]] bool before(const Wait& other) const {
        return std::tie(due, task_created, turn) < std::tie(other.due, other.task_created, other.turn);
    }
};

/// A binary heap whose strands know their places, so that any can leave in O(log n).
///
/// The waits for the end of a pass lie beside it, in a batch. They mostly come in order, and then cost O(1) each.
class WaitHeap {
public:
    void reserve(std::size_t count) {
        make_room(waits_, count);
        make_room(batch_, count);
    }
    /// Null if there is none.
    [[nodiscard]] const Wait* soonest() noexcept {
        while (!batch_.empty() && !batch_.back().strand->is_in_batch) batch_.pop_back();
        if (batch_.empty()) return waits_.empty() ? nullptr : waits_.data();
        if (constexpr std::size_t ahead = 8; batch_.size() > ahead)
            prefetch_all(batch_[batch_.size() - ahead].strand, sizeof(Strand));
        return !waits_.empty() && waits_[0].before(batch_.back()) ? waits_.data() : &batch_.back();
    }
    /// Those of the heap.
    [[nodiscard]] std::span<const Wait> all() const { return waits_; }

    /// Adds the strand's wait, or replaces it. Room must have been reserved.
    void set(const Wait& wait) noexcept {
        wait.strand->is_in_batch = false;
        if (wait.strand->heap_index != no_index) {
            settle(wait, wait.strand->heap_index);
        } else {
            waits_.push_back(wait);
            settle(wait, waits_.size() - 1);
        }
    }

    /// As `set`, for a batch that is fastest from its last wait to its first. `end_batch` must follow, and all of the
    /// batch before must have left.
    void add_to_batch(const Wait& wait) noexcept {
        remove(*wait.strand);
        wait.strand->is_in_batch = true;
        batch_.push_back(wait);
    }
    void end_batch() noexcept {
        const auto is_later = [](const Wait& a, const Wait& b) { return b.before(a); };
        if (!std::ranges::is_sorted(batch_, is_later)) std::ranges::sort(batch_, is_later);
    }

    void remove(Strand& strand) noexcept {
        strand.is_in_batch = false;
        const std::size_t hole = std::exchange(strand.heap_index, no_index);
        if (hole == no_index) return;
        const Wait last = waits_.back();
        waits_.pop_back();
        if (hole < waits_.size()) settle(last, hole);
    }

    /// Leaves room for `count` waits.
    void trim(std::size_t count) noexcept {
        has_memory_for([&] {
            reserve_in_bulk(waits_, count);
            reserve_in_bulk(batch_, count);
        });
    }

private:
    void put(const Wait& wait, std::size_t at) {
        waits_[at] = wait;
        wait.strand->heap_index = static_cast<std::uint32_t>(at);
    }

    void settle(const Wait& wait, std::size_t at) {
        for (; at > 0 && wait.before(waits_[(at - 1) / 2]); at = (at - 1) / 2) put(waits_[(at - 1) / 2], at);
        sink(wait, at);
    }

    void sink(const Wait& wait, std::size_t at) {
        for (std::size_t child = 2 * at + 1; child < waits_.size(); at = child, child = 2 * at + 1) {
            if (child + 1 < waits_.size() && waits_[child + 1].before(waits_[child])) ++child;
            if (!waits_[child].before(wait)) break;
            put(waits_[child], at);
        }
        put(wait, at);
    }

    std::vector<Wait> waits_;
    std::vector<Wait> batch_;  ///< The soonest is last. Some may have left.
};

}  // namespace tierline::detail
