#pragma once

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
class WaitHeap {
public:
    void reserve(std::size_t count) { make_room(waits_, count); }
    [[nodiscard]] bool empty() const { return waits_.empty(); }
    [[nodiscard]] const Wait& soonest() const { return waits_.front(); }
    [[nodiscard]] std::span<const Wait> all() const { return waits_; }

    /// Adds the strand's wait, or replaces it. Room must have been reserved.
    void set(const Wait& wait) noexcept {
        if (wait.strand->heap_index != no_index) {
            settle(wait, wait.strand->heap_index);
        } else {
            waits_.push_back(wait);
            settle(wait, waits_.size() - 1);
        }
    }

    void remove(Strand& strand) noexcept {
        const std::size_t hole = std::exchange(strand.heap_index, no_index);
        if (hole == no_index) return;
        const Wait last = waits_.back();
        waits_.pop_back();
        if (hole < waits_.size()) settle(last, hole);
    }

    /// Leaves room for `count` waits.
    void trim(std::size_t count) noexcept {
        has_memory_for([&] { reserve_in_bulk(waits_, count); });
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
};

}  // namespace tierline::detail
