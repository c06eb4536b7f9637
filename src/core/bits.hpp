#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tierline::detail {

/// A set of small numbers. `clear` keeps its memory.
class Bits {
public:
    [[nodiscard]] bool has(std::size_t number) const {
        return number / 64 < words_.size() && (words_[number / 64] & bit_of(number)) != 0;
    }
    void add(std::size_t number) {
        if (number / 64 >= words_.size()) [[unlikely]]
            words_.resize(number / 64 + 1);
        words_[number / 64] |= bit_of(number);
    }
    /// Keeps only the numbers below `end`.
    void cut_at(std::size_t end) {
        if (end / 64 >= words_.size()) return;
        words_.resize(end / 64 + 1);
        words_.back() &= bit_of(end) - 1;
    }
    void clear() { words_.clear(); }

private:
    static std::uint64_t bit_of(std::size_t number) { return std::uint64_t{1} << number % 64; }

    std::vector<std::uint64_t> words_;
};

}  // namespace tierline::detail
