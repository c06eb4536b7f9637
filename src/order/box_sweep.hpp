#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "order/box_rules.hpp"

namespace tierline::detail {

/// Finds the few boxes for which the order of the keys may be wrong, so that only those need a `BoxWalk`.
///
/// It sweeps over the boxes by key, in strips of screen columns. A box can be behind an earlier one only if it begins
/// before that ends along the ground's diagonal. Most boxes begin after all earlier ones in their strips, and so are
/// compared with none. Cost: O(n); a pile that would take more gives all its boxes.
class BoxSweep {
public:
    /// The ranks, ascending, of the boxes that must wait for a higher key, and of all that they can wait for.
    [[nodiscard]] std::span<const std::uint32_t> find_doubtful(std::span<const Solid> solids);

private:
    /// How far along the diagonal a box can be in front of one with a higher key: beside it, or over it.
    struct Ends {
        float beside = -HUGE_VALF, over = -HUGE_VALF;
    };
    /// One box in one strip.
    struct Node {
        std::uint32_t rank, earlier;
        Ends ends;  ///< The greatest of it and all earlier ones.
    };
    /// A box that is behind one with a lower key.
    struct Behind {
        std::uint32_t rank, next;
    };

    /// These two return false when their steps are used up.
    [[nodiscard]] bool sweep(std::span<const Solid> solids);
    [[nodiscard]] bool mark_waited_for(std::span<const Solid> solids, std::uint32_t waiting);

    std::vector<Edges> areas_;
    std::vector<Node> nodes_;                 ///< The first stands for none.
    std::vector<std::uint32_t> first_nodes_;  ///< Of each box, and then the end.
    std::vector<std::uint32_t> strips_;       ///< The last node of each.
    std::vector<Behind> behind_;
    std::vector<std::uint32_t> first_behind_;  ///< Of each box.
    std::vector<std::uint8_t> is_doubtful_;
    std::vector<std::uint32_t> pending_, doubtful_;
    std::ptrdiff_t steps_left_ = 0;
};

}  // namespace tierline::detail
