#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/box_order.hpp>
#include <tierline/sorter.hpp>

#include "order/box_cutter.hpp"
#include "order/box_tree.hpp"
#include "order/growing_order.hpp"

namespace tierline::detail {

/// Orders a group of boxes that cycles tie together: first by what hides what, with cuts, and then by as many of the
/// weaker rules' pairs as still fit.
class ComponentSolver {
public:
    /// Appends the slices of `solids[ranks[i]]`, far to near.
    void solve(std::span<const Solid> solids, std::span<const std::uint32_t> ranks, std::vector<BoxSlice>& slices);

private:
    struct SoftConstraint {
        std::uint32_t first, second;
    };

    void link_slices();
    /// False if there are too many pairs.
    bool gather_pairs(std::span<const Solid> solids);
    void add_pair(std::span<const Solid> solids, std::uint32_t first, std::uint32_t second);

    std::vector<std::uint32_t> ranks_;
    BoxCutter cutter_;
    std::span<const SolidSlice> cut_slices_;
    /// For each member its leftmost slice, and for each slice the one to its right.
    std::vector<std::uint32_t> first_slices_, next_slices_;
    BoxTree tree_;
    std::vector<SoftConstraint> constraints_;
    std::vector<DepthKey> weaknesses_;  ///< Of each constraint.
    Sorter sorter_;
    GrowingOrder order_;
};

}  // namespace tierline::detail
