#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "order/box_rules.hpp"
#include "order/box_walk.hpp"

namespace tierline::detail {

/// A slice of the solid of this rank.
struct SolidSlice {
    std::uint32_t rank = 0;
    Interval columns;
};

/// Orders boxes by what hides what, and cuts those that form cycles.
class BoxCutter {
public:
    /// The slices of `solids[ranks[i]]`, far to near; a box's own slices, left to right. The ranks ascend.
    /// Valid until the next call.
    [[nodiscard]] std::span<const SolidSlice> cut(std::span<const Solid> solids, std::span<const std::uint32_t> ranks);

private:
    /// A range of `pool_`, seen within some columns.
    struct Job {
        std::size_t begin = 0, end = 0;
        Interval columns;
        bool ordered = false;
    };

    [[nodiscard]] std::span<const std::uint32_t> ranks_of(const Job& job) const {
        return std::span{pool_}.subspan(job.begin, job.end - job.begin);
    }
    void order(std::span<const Solid> solids, const Job& job);
    void split(std::span<const Solid> solids, const Job& component, float column);
    void emit(std::span<const Solid> solids, const Job& job);

    BoxWalk walk_;
    std::vector<std::uint32_t> pool_;
    std::vector<Job> jobs_;  ///< The farthest is last.
    std::vector<SolidSlice> cut_slices_;
    /// A cut spends one for each box of its component, which bounds both the slices and the time.
    std::size_t budget_ = 0;
};

}  // namespace tierline::detail
