#include "order/component_solver.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

constexpr std::size_t pairs_a_box = 128;
constexpr std::size_t steps_a_slice = 2048;

}  // namespace

void ComponentSolver::solve(std::span<const Solid> solids, std::span<const std::uint32_t> ranks,
                            std::vector<BoxSlice>& slices) {
    ranks_.assign(ranks.begin(), ranks.end());
    std::ranges::sort(ranks_);
    cut_slices_ = cutter_.cut(solids, ranks_);
    link_slices();

    order_.reset(static_cast<std::uint32_t>(cut_slices_.size()), steps_a_slice * cut_slices_.size());
    if (gather_pairs(solids)) {
        for (const std::uint32_t i : sorter_.sort(weaknesses_))
            order_.demand(constraints_[i].first, constraints_[i].second);
    }
    for (const std::uint32_t item : order_.items()) {
        const SolidSlice& slice = cut_slices_[item];
        slices.push_back({solids[slice.rank].index, slice.columns.low, slice.columns.high});
    }
}

void ComponentSolver::link_slices() {
    first_slices_.assign(ranks_.size(), no_index);
    next_slices_.resize(cut_slices_.size());
    for (auto slice = static_cast<std::uint32_t>(cut_slices_.size()); slice-- > 0;) {
        const auto member = std::ranges::lower_bound(ranks_, cut_slices_[slice].rank) - ranks_.begin();
        next_slices_[slice] = std::exchange(first_slices_[static_cast<std::size_t>(member)], slice);
    }
}

bool ComponentSolver::gather_pairs(std::span<const Solid> solids) {
    constraints_.clear();
    weaknesses_.clear();
    tree_.build(solids, ranks_);
    std::size_t room = pairs_a_box * ranks_.size();
    for (std::uint32_t member = 0; member < ranks_.size(); ++member) {
        const Solid& solid = solids[ranks_[member]];
        const auto add_until_full = [&](std::uint32_t before) {
            if (!solids[ranks_[before]].meets(solid)) return false;
            // Both boxes' slices tile the line, so one sweep meets every two that share a column.
            for (std::uint32_t p = first_slices_[before], q = first_slices_[member]; p != no_index && q != no_index;) {
                if (room-- == 0) return true;
                add_pair(solids, p, q);
                const float p_ends = cut_slices_[p].columns.high;
                const float q_ends = cut_slices_[q].columns.high;
                if (p_ends <= q_ends) p = next_slices_[p];
                if (q_ends <= p_ends) q = next_slices_[q];
            }
            return false;
        };
        if (tree_.find({solid.box, solid.area(), static_cast<std::int32_t>(member)}, add_until_full) != no_index) {
            return false;
        }
    }
    return true;
}

void ComponentSolver::add_pair(std::span<const Solid> solids, std::uint32_t first, std::uint32_t second) {
    const Solid& p = solids[cut_slices_[first].rank];
    const Solid& q = solids[cut_slices_[second].rank];
    const Interval columns = cut_slices_[first].columns.within(cut_slices_[second].columns);
    const bool hidden = p.hidden_by(q, columns);
    if (hidden && first < second) {
        order_.demand(first, second);
        return;
    }
    const bool outlines_meet =
        p.outline().overlaps(q.outline()) && p.outline().shared_columns(q.outline()).overlaps(columns);
    const bool pictures_meet =
        p.picture.overlaps(q.picture) &&
        Interval{p.picture.left, p.picture.right}.within({q.picture.left, q.picture.right}).overlaps(columns);
    if (!outlines_meet && !pictures_meet) return;
    constraints_.push_back({first, second});
    const DepthKey indices = DepthKey{std::max(p.index, q.index)} << 32U | std::min(p.index, q.index);
    weaknesses_.push_back(hidden ? 0 : indices);
}

}  // namespace tierline::detail
