#pragma once

#include <algorithm>
#include <cstddef>

namespace tierline::detail {

/// Tells when a spike is over, so that its memory can be given back. A load that comes and goes keeps its memory.
class ShrinkPolicy {
public:
    /// How many rounds in a row must use less than a quarter of the peak.
    static constexpr int rounds = 240;

    void rise(std::size_t used) { peak_ = std::max(peak_, used); }

    /// Call it once an update or a draw. After it returns true, the peak starts again from `used`.
    [[nodiscard]] bool is_over(std::size_t used) {
        constexpr std::size_t too_few_to_matter = 4096;
        rise(used);
        low_rounds_ = 4 * used + too_few_to_matter < peak_ ? low_rounds_ + 1 : 0;
        if (low_rounds_ < rounds) return false;
        peak_ = used;
        low_rounds_ = 0;
        return true;
    }

private:
    std::size_t peak_ = 0;
    int low_rounds_ = 0;
};

}  // namespace tierline::detail
