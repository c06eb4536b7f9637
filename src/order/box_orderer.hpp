#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/box_order.hpp>
#include <tierline/sorter.hpp>

#include "order/box_rules.hpp"
#include "order/box_sweep.hpp"
#include "order/box_walk.hpp"
#include "order/component_solver.hpp"

namespace tierline::detail {

/// The work of `BoxSorter`.
class BoxOrderer {
public:
    /// How well two boxes must meet to count as touching. See `with_slack`.
    enum class Touching : std::uint8_t { exactly, nearly };

    explicit BoxOrderer(Touching touching = Touching::exactly) : touching_(touching) {}

    /// As `BoxSorter::sort`.
    [[nodiscard]] std::span<const BoxSlice> sort(std::span<const Box> boxes, std::span<const Rect> pictures);

    /// Only finds the groups of boxes that cycles tie together.
    void find_components(std::span<const Box> boxes, std::span<const Rect> pictures) {
        rank(boxes, pictures);
        walk_.by_all_rules(solids_, sweep_.find_doubtful(solids_));
    }
    /// Calls `visit(indices)` for each such group that the last call met.
    template <class Visit>
    void for_each_component(const Visit& visit) {
        for (const BoxWalk::Component& component : walk_.components()) {
            members_.clear();
            for (std::uint32_t at = component.begin; at < component.end; ++at)
                members_.push_back(solids_[walk_.order()[at]].index);
            visit(std::span<const std::uint32_t>{members_});
        }
    }

private:
    /// Fills `solids_`, and returns the indices of the boxes that take no part.
    std::span<const std::uint32_t> rank(std::span<const Box> boxes, std::span<const Rect> pictures);

    Touching touching_;
    std::vector<DepthKey> keys_;
    Sorter sorter_;
    std::vector<Solid> solids_;
    std::vector<std::uint32_t> members_;
    std::vector<bool> is_placed_;
    BoxSweep sweep_;
    BoxWalk walk_;
    ComponentSolver solver_;
    std::vector<BoxSlice> slices_;
};

}  // namespace tierline::detail
