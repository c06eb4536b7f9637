#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "order/box_rules.hpp"
#include "order/box_tree.hpp"

namespace tierline::detail {

/// Puts boxes in order as far as whole boxes can be, and finds the groups that cycles tie together.
///
/// It takes the boxes by key and goes depth first into whatever must come before each: the path-based search for
/// strongly connected components. Each step asks the tree for one box that is new or that closes a wider cycle, so
/// there are at most four searches a box.
class BoxWalk {
public:
    /// A strongly connected component of several boxes: a range of `order()`.
    struct Component {
        std::uint32_t begin = 0, end = 0;
        /// From `by_hiding`: a screen column that parts two of its overlaps, if there is one.
        std::optional<float> cut;
    };

    /// Orders `solids[ranks[i]]` by all the rules. The ranks ascend.
    void by_all_rules(std::span<const Solid> solids, std::span<const std::uint32_t> ranks);
    /// Orders them only by what hides what within `columns`.
    void by_hiding(std::span<const Solid> solids, std::span<const std::uint32_t> ranks, Interval columns);

    /// Ranks, far to near. Within a component, only pairs that close a cycle are out of order.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }
    [[nodiscard]] std::span<const Component> components() const { return components_; }

private:
    /// The first member of a component that may yet grow, and the sizes of the stacks when it was entered.
    struct Root {
        std::uint32_t member;
        std::int32_t label;
        std::uint32_t waiting, overlaps;
    };

    template <class Rule>
    void walk(const Rule& rule);
    template <class Rule>
    void descend(const Rule& rule);
    void enter(std::uint32_t member);
    void leave(std::span<const std::uint32_t> ranks);
    [[nodiscard]] std::optional<float> choose_cut(std::span<const Interval> overlaps);

    BoxTree tree_;
    std::int32_t last_label_ = 0;
    std::vector<bool> needs_search_;
    std::vector<std::uint32_t> path_;
    std::vector<std::uint32_t> waiting_;  ///< Members that are left, but whose component is still open.
    std::vector<Root> roots_;
    std::vector<Interval> overlaps_;  ///< The columns of the pairs that hold the open components together.
    std::vector<float> cuts_;
    std::vector<std::uint32_t> order_;
    std::vector<Component> components_;
};

}  // namespace tierline::detail
