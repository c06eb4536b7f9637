#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/memory.hpp"

namespace tierline::detail {

/// One key for a pair of coordinates.
inline std::uint64_t pair_key(int x, int y) {
    return std::uint64_t{static_cast<std::uint32_t>(y)} << 32U | static_cast<std::uint32_t>(x);
}

/// A hash map from 64-bit keys to indices, in one array. Erasing leaves no tombstones, so a map whose size is steady
/// never allocates.
class IndexMap {
public:
    /// `no_index` if absent.
    [[nodiscard]] std::uint32_t find(std::uint64_t key) const {
        return size_ == 0 ? no_index : entries_[probe(key)].value;
    }

    /// After this, setting that many new keys cannot throw.
    void reserve_more(std::size_t count) {
        while ((size_ + count) * 2 > entries_.size()) grow();
    }

    /// Returns the key's previous value, or `no_index`.
    std::uint32_t set(std::uint64_t key, std::uint32_t value) {
        if (entries_.empty()) grow();
        std::size_t at = probe(key);
        const std::uint32_t previous = entries_[at].value;
        if (previous == no_index) {
            if ((size_ + 1) * 2 > entries_.size()) {
                grow();
                at = probe(key);
            }
            ++size_;
        }
        entries_[at] = {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U), value};
        return previous;
    }

    void erase(std::uint64_t key) noexcept {
        if (size_ == 0) return;
        std::size_t hole = probe(key);
        if (entries_[hole].value == no_index) return;
        // Later entries of the run move back into the hole, if that does not put them before their home.
        for (std::size_t at = next(hole); entries_[at].value != no_index; at = next(at)) {
            if (((at - home(entries_[at].key())) & mask_) >= ((at - hole) & mask_)) {
                entries_[hole] = entries_[at];
                hole = at;
            }
        }
        entries_[hole].value = no_index;
        --size_;
    }

    /// It keeps its memory.
    void clear() noexcept {
        if (std::exchange(size_, 0) != 0) std::ranges::fill(entries_, Entry{});
    }

    /// Gives back most of the room that it does not need, unless there is no memory for the copy.
    void shrink() noexcept {
        const std::size_t fitting = std::max<std::size_t>(16, std::bit_ceil(size_ * 4));
        if (fitting < capacity()) has_memory_for([&] { rehash(fitting); });
    }

    void prefetch_key(std::uint64_t key) const {
        if (!entries_.empty()) prefetch(&entries_[home(key)]);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// What `for_each` costs.
    [[nodiscard]] std::size_t capacity() const { return entries_.size(); }

    /// Calls `visit(key, value)` in no useful order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : entries_) {
            if (entry.value != no_index) visit(entry.key(), entry.value);
        }
    }

private:
    struct Entry {
        std::uint32_t low = 0, high = 0, value = no_index;
        [[nodiscard]] std::uint64_t key() const { return std::uint64_t{high} << 32U | low; }
    };

    [[nodiscard]] std::size_t home(std::uint64_t key) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        const std::uint64_t mixed = key * golden_ratio;
        return static_cast<std::size_t>(((mixed ^ (mixed >> 32U)) * golden_ratio) >> shift_);
    }
    [[nodiscard]] std::size_t next(std::size_t at) const { return (at + 1) & mask_; }
    /// Where the key is, or would go.
    [[nodiscard]] std::size_t probe(std::uint64_t key) const {
        std::size_t at = home(key);
        while (entries_[at].value != no_index && entries_[at].key() != key) at = next(at);
        return at;
    }

    void grow() { rehash(entries_.empty() ? 16 : entries_.size() * 2); }

    void rehash(std::size_t capacity) {
        std::vector<Entry> old;
        reserve_in_bulk(old, capacity);
        old.resize(capacity);
        old.swap(entries_);
        mask_ = entries_.size() - 1;
        shift_ = 64U - static_cast<unsigned>(std::countr_zero(entries_.size()));
        for (const Entry& entry : old) {
            if (entry.value != no_index) entries_[probe(entry.key())] = entry;
        }
    }

    std::vector<Entry> entries_;
    std::size_t size_ = 0, mask_ = 0;
    unsigned shift_ = 63;
};

}  // namespace tierline::detail
