#include "order/box_tree.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

/// All bits or none, as a vector comparison gives.
constexpr std::uint32_t mask_of(bool condition) {
    return condition ? ~0U : 0U;
}

/// Puts a zero before each of 16 bits.
std::uint32_t spread_bits(std::uint32_t bits) {
    bits = (bits | bits << 8U) & 0x00FF00FFU;
    bits = (bits | bits << 4U) & 0x0F0F0F0FU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

/// A box's screen column and its key. Depth, unlike screen height, also parts boxes along one line of sight.
Vec2 column_and_key(const Box& box) {
    return {(box.min.x + box.max.x - box.min.y - box.max.y) / 2, static_cast<float>(box_key(box))};
}

template <class T>
T least_of(const std::array<T, 8>& v) {
    return std::min(std::min(std::min(v[0], v[4]), std::min(v[1], v[5])),
                    std::min(std::min(v[2], v[6]), std::min(v[3], v[7])));
}

}  // namespace

std::uint32_t BoxTree::Node::matches(const Search& search) const {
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

/// The members along a Z-shaped curve; those that it cannot tell apart, by key.
std::span<const std::uint32_t> BoxTree::curve_order(std::span<const Solid> solids,
                                                    std::span<const std::uint32_t> ranks) {
    Edges all;
    for (const std::uint32_t rank : ranks) all.add(column_and_key(solids[rank].box));
    const float scale = 65535 / std::max({all.right - all.left, all.bottom - all.top, 1e-20F});
    DepthKey* codes = scratch(codes_, ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const Vec2 at = (column_and_key(solids[ranks[i]].box) - Vec2{all.left, all.top}) * scale;
        codes[i] = spread_bits(static_cast<std::uint32_t>(at.x)) | spread_bits(static_cast<std::uint32_t>(at.y)) << 1U;
    }
    return sorter_.sort({codes, ranks.size()});
}

void BoxTree::build(std::span<const Solid> solids, std::span<const std::uint32_t> ranks) {
    const auto size = static_cast<std::uint32_t>(ranks.size());
    const std::uint32_t leaves = (size + width - 1) / width;
    first_leaf_ = 0;
    for (std::uint32_t room = 1; room < leaves; room *= width) first_leaf_ += room;
    scratch(nodes_, first_leaf_ + leaves);
    scratch(places_, size);

    nodes_[first_leaf_ + leaves - 1].label.fill(gone);
    std::uint32_t place = first_leaf_ * width;
    for (const std::uint32_t member : curve_order(solids, ranks)) {
        const Solid& solid = solids[ranks[member]];
        const Edges area = solid.area();
        Node& leaf = nodes_[place / width];
        const std::uint32_t lane = place % width;
        leaf.min_x[lane] = solid.box.min.x;
        leaf.min_y[lane] = solid.box.min.y;
        leaf.min_z[lane] = solid.box.min.z;
        leaf.max_x[lane] = solid.box.max.x;
        leaf.max_y[lane] = solid.box.max.y;
        leaf.max_z[lane] = solid.box.max.z;
        leaf.left[lane] = area.left;
        leaf.top[lane] = area.top;
        leaf.minus_right[lane] = -area.right;
        leaf.minus_bottom[lane] = -area.bottom;
        leaf.member[lane] = static_cast<std::int32_t>(member);
        leaf.label[lane] = 0;
        places_[member] = place++;
    }

    for (std::uint32_t first = first_leaf_, last = first + leaves - 1; first != 0;) {
        nodes_[(last - 1) / width].label.fill(gone);
        for (std::uint32_t node = first; node <= last; ++node) summarise(node);
        first = (first - 1) / width;
        last = (last - 1) / width;
    }
}

void BoxTree::summarise(std::uint32_t node) {
    const Node& from = nodes_[node];
    Node& parent = nodes_[(node - 1) / width];
    const std::uint32_t lane = (node - 1) % width;
    Lanes<float> penalty;
    Lanes<std::int32_t> members;
    for (std::size_t i = 0; i < width; ++i) {
        penalty[i] = from.label[i] == gone ? HUGE_VALF : -HUGE_VALF;
        members[i] = from.label[i] == gone ? gone : from.member[i];
    }
    for (const auto field : {&Node::min_x, &Node::min_y, &Node::min_z, &Node::max_x, &Node::max_y, &Node::max_z,
                             &Node::left, &Node::top, &Node::minus_right, &Node::minus_bottom}) {
        Lanes<float> values;
        for (std::size_t i = 0; i < width; ++i) values[i] = std::max((from.*field)[i], penalty[i]);
        (parent.*field)[lane] = least_of(values);
    }
    parent.member[lane] = least_of(members);
    parent.label[lane] = least_of(from.label);
}

void BoxTree::set_label(std::uint32_t member, std::int32_t label) {
    for (std::uint32_t place = places_[member];; place = place / width - 1) {
        Lanes<std::int32_t>& labels = nodes_[place / width].label;
        if (labels[place % width] == label) return;
        labels[place % width] = label;
        if (place < width) return;
        label = least_of(labels);
    }
}

}  // namespace tierline::detail
