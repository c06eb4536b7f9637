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
/// Each member has a label, and a search sees only those below a limit. A node knows the least of each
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
    /// Its label is -i.
    void build(std::span<const Solid> solids, std::span<const std::uint32_t> ranks);

    [[nodiscard]] std::int32_t label(std::uint32_t member) const {
        return nodes_[places_[member] / width].label[places_[member] % width];
    }
    void set_label(std::uint32_t member, std::int32_t label);
    void zero_labels();
    void prefetch_label(std::uint32_t member) const { prefetch(&nodes_[places_[member] / width].label); }

    /// Of the members that touch the area and would go before the box, the first that `accept` takes, or `no_index`.
    template <class Accept>
    std::uint32_t find(const Search& search, Accept accept);
    /// Sets `found[i]` to whether some member of a higher key is behind member i and touches its area.
    /// Only before any label is changed. Much cheaper than a `find` for each.
    void find_against_key(std::vector<bool>& found);

private:
    static constexpr std::uint32_t width = 8;
    static constexpr std::size_t most_levels = 11;
    /// A search that reads more nodes than this is being misled by the bounds of members that are gone.
    static constexpr unsigned usual_visits = 32;

    template <class T>
    using Lanes = std::array<T, width>;

    /// Each lane is a member or, above the leaves, the least values of a child. Right and bottom are negated.
    struct alignas(64) BoxNode {
        Lanes<float> min_x, min_y, min_z, max_x, max_y, max_z, left, top, minus_right, minus_bottom;
        Lanes<std::int32_t> member, label;

        /// A bit for each lane that may hold what is sought.
        [[nodiscard]] std::uint32_t matches(const Search& search) const;
    };

    // The nodes are a heap: the root is node 0, and lane l of node n stands for node n * width + l + 1.
    [[nodiscard]] static std::uint32_t child(std::uint32_t node, std::uint32_t lane) { return node * width + lane + 1; }
    [[nodiscard]] std::span<const std::uint32_t> curve_order(std::span<const Solid> solids,
                                                             std::span<const std::uint32_t> ranks);
    /// Goes down from `node` to the level that begins at `last_level`, until `stop(node, lane)` for a match there.
    template <class Stop>
    bool search_under(std::uint32_t node, std::uint32_t last_level, Search search, Stop stop);
    /// For what is behind the member in this place, with a higher key.
    [[nodiscard]] Search against_key(std::uint32_t place) const;
    /// Sets `starts_` to a few nodes that hold all that `against_key` can find for these places.
    void choose_starts(std::uint32_t first_place, std::uint32_t end_place);
    [[nodiscard]] std::uint32_t member_at(std::uint32_t node, std::uint32_t lane) const {
        return static_cast<std::uint32_t>(nodes_[node].member[lane]);
    }
    /// Writes a node's bounds into its parent's lane.
    void summarise(std::uint32_t node);

    std::vector<BoxNode> nodes_;
    std::uint32_t first_leaf_ = 0, size_ = 0;
    std::vector<std::uint32_t> places_;  ///< Of each member: its node * width + its lane.
    std::vector<std::uint8_t> stale_;    ///< Whether a node has lost members since it was summarised.
    std::vector<std::uint32_t> starts_;
    std::vector<DepthKey> codes_;
    Sorter sorter_;
};

inline std::uint32_t BoxTree::BoxNode::matches(const Search& search) const {
    static constexpr Lanes<std::uint32_t> bits{1, 2, 4, 8, 16, 32, 64, 128};
    const Box& box = search.box;
    const Edges& area = search.area;
    std::uint32_t found = 0;
    // Free of branches, so that it compiles to vector instructions.
    for (std::size_t i = 0; i < width; ++i) {
        const std::uint32_t ends_before =
            mask_of(max_x[i] <= box.min.x) | mask_of(max_y[i] <= box.min.y) | mask_of(max_z[i] <= box.min.z);
        const std::uint32_t begins_before =
            mask_of(min_x[i] < box.max.x) & mask_of(min_y[i] < box.max.y) & mask_of(min_z[i] < box.max.z);
        const std::uint32_t goes_before =
            (ends_before & begins_before) | ((ends_before | begins_before) & mask_of(member[i] < search.member));
        const std::uint32_t touches = mask_of(left[i] <= area.right) & mask_of(minus_right[i] <= -area.left) &
                                      mask_of(top[i] <= area.bottom) & mask_of(minus_bottom[i] <= -area.top);
        found |= goes_before & touches & mask_of(label[i] < search.label_limit) & bits[i];
    }
    return found;
}

template <class Stop>
bool BoxTree::search_under(std::uint32_t node, std::uint32_t last_level, const Search search, Stop stop) {
    std::array<std::uint32_t, most_levels> lanes_above;
    std::size_t depth = 0;
    std::uint32_t lanes = nodes_[node].matches(search);
    for (unsigned visits = 0;;) {
        while (lanes == 0) {
            if (depth == 0) return false;
            if (visits > usual_visits && stale_[node] != 0) summarise(node);
            node = (node - 1) / width;
            lanes = lanes_above[--depth];
        }
        const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
        lanes &= lanes - 1;
        if (node >= last_level) {
            if (stop(node, lane)) return true;
        } else {
            lanes_above[depth++] = lanes;
            node = child(node, lane);
            lanes = nodes_[node].matches(search);
            ++visits;
        }
    }
}

template <class Accept>
std::uint32_t BoxTree::find(const Search& search, Accept accept) {
    std::uint32_t member = no_index;
    const auto stop = [&](std::uint32_t node, std::uint32_t lane) {
        member = member_at(node, lane);
        return accept(member);
    };
    return search_under(0, first_leaf_, search, stop) ? member : no_index;
}

}  // namespace tierline::detail
