#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/index_map.hpp"
#include "core/paged_array.hpp"
#include "queue/slots.hpp"

namespace tierline::detail {

/// The game's own IDs, both ways.
///
/// Games mostly count their IDs up, so a new one is known to be free without a look at the table. It then waits in a
/// short list while its place there is fetched from memory.
class IdIndex {
public:
    /// `no_index` if no slot has it.
    [[nodiscard]] std::uint32_t find(std::uint64_t id) const {
        if (id > highest_) return no_index;
        const std::uint32_t found = table_.find(id);
        for (const Waiting& entry : std::span{waiting_}.first(found == no_index ? waiting_count_ : 0)) {
            if (entry.id == id) return entry.slot;
        }
        return found;
    }
    /// The slot must have been given one. It is kept after `remove`.
    [[nodiscard]] std::uint64_t id_of(std::uint32_t slot) const { return ids_[slot]; }

    /// The ID must be free. If this throws, nothing has changed.
    void add(std::uint64_t id, std::uint32_t slot) {
        if (waiting_count_ == waiting_.size()) enter_waiting();
        table_.reserve_more(waiting_count_ + 1);
        ids_.ensure(slot) = id;
        table_.prefetch_key(id);
        waiting_[waiting_count_++] = {id, slot};
        highest_ = std::max(highest_, id);
    }
    void remove(std::uint32_t slot) noexcept {
        enter_waiting();
        table_.erase(ids_[slot]);
    }

    void trim(const Slots& slots) noexcept {
        enter_waiting();
        table_.shrink();
        trim_with(slots, ids_);
    }

    /// What `remove` reads, in two steps. Only the second needs a slot that has an ID.
    void prefetch_id(std::uint32_t slot) const { ids_.prefetch(slot); }
    void prefetch_entry(std::uint32_t slot) const { table_.prefetch_key(ids_[slot]); }

private:
    struct Waiting {
        std::uint64_t id;
        std::uint32_t slot;
    };

    void enter_waiting() noexcept {
        for (const Waiting& entry : std::span{waiting_}.first(waiting_count_)) table_.set(entry.id, entry.slot);
        waiting_count_ = 0;
    }

    IndexMap table_;
    PagedArray<std::uint64_t> ids_;
    std::array<Waiting, 16> waiting_{};
    std::size_t waiting_count_ = 0;
    std::uint64_t highest_ = 0;
};

}  // namespace tierline::detail
