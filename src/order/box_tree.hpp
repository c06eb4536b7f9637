#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <tierline/sorter.hpp>

#include "core/memory.hpp"
#include "order/box_rules.hpp"

namespace tierline::detail {

/// Finds the boxes that go before a given one, so that no pair is ever stored: a pile has too many.
///
/// Each member has a label, at first 0, and a search sees only those below a limit. A node knows the least of each
/// coordinate under it, so a search skips boxes that are in front or that intersect, as well as those elsewhere.
class BoxTree {
public:
    /// The label of a member that no search will want again.
    static constexpr std::int32_t gone = std::numeric_limits<std::int32_t>::max();

    struct Search {
        Box box;
        Edges area;
        /// If neither box is behind the other, members below this one go before.
        std::int32_t member = 0;
        std::int32_t label_limit = gone;
    };

    /// Member i is `solids[ranks[i]]`. The ranks ascend, and there is at least one.
    void build(std::span<const Solid> solids, std::span<const std::uint32_t> ranks);

    [[nodiscard]] std::int32_t label(std::uint32_t member) const {
        return nodes_[places_[member] / width].label[places_[member] % width];
    }
    void set_label(std::uint32_t member, std::int32_t label);

    /// Of the members that touch the area and would go before the box, the first that `accept` takes, or `no_index`.
    template <class Accept>
    std::uint32_t find(const Search& search, Accept accept);

private:
    static constexpr std::uint32_t width = 8;
    static constexpr std::size_t most_levels = 11;
    /// A search that reads more nodes than this is being misled by the bounds of members that are gone.
    static constexpr unsigned usual_visits = 32;

    template <class T>
    using Lanes = std::array<T, width>;

    /// Each lane is a member or, above the leaves, the least values of a child. Right and bottom are negated.
    struct alignas(32) Node {
        Lanes<float> min_x, min_y, min_z, max_x, max_y, max_z, left, top, minus_right, minus_bottom;
        Lanes<std::int32_t> member, label;

        /// A bit for each lane that may hold what is sought.
        [[nodiscard]] std::uint32_t matches(const Search& search) const;
    };

    // The nodes are a heap: the root is node 0, and lane l of node n stands for node n * width + l + 1.
    [[nodiscard]] static std::uint32_t child(std::uint32_t node, std::uint32_t lane) { return node * width + lane + 1; }
    [[nodiscard]] std::span<const std::uint32_t> curve_order(std::span<const Solid> solids,
                                                             std::span<const std::uint32_t> ranks);
    /// Writes a node's bounds into its parent's lane.
    void summarise(std::uint32_t node);

    std::vector<Node> nodes_;
    std::uint32_t first_leaf_ = 0;
    std::vector<std::uint32_t> places_;  ///< Of each member: its node * width + its lane.
    std::vector<DepthKey> codes_;
    Sorter sorter_;
};

template <class Accept>
std::uint32_t BoxTree::find(const Search& search, Accept accept) {
    std::array<std::uint32_t, most_levels> lanes_above;
    std::size_t depth = 0;
    std::uint32_t node = 0;
    std::uint32_t lanes = nodes_[0].matches(search);
    for (unsigned visits = 0;;) {
        while (lanes == 0) {
            if (depth == 0) return no_index;
            if (visits > usual_visits) summarise(node);
            node = (node - 1) / width;
            lanes = lanes_above[--depth];
        }
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
        lanes &= lanes - 1;
        if (node >= first_leaf_) {
            const auto member = static_cast<std::uint32_t>(nodes_[node].member[lane]);
            if (accept(member)) return member;
        } else {
            lanes_above[depth++] = lanes;
            node = child(node, lane);
            lanes = nodes_[node].matches(search);
            ++visits;
        }
    }
}

}  // namespace tierline::detail
