#include "order/box_tree.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {
namespace {

/// One step along a Hilbert curve takes four bits of x and of y. A table index is the curve's turn (bit 0: mirrored
/// in the diagonal, bit 1: upside down) over those eight bits, and an entry is the next turn over eight bits of
/// distance.
constexpr std::array<std::uint16_t, 1024> hilbert_steps = [] {
    std::array<std::uint16_t, 1024> steps{};
    for (unsigned index = 0; index < steps.size(); ++index) {
        unsigned turn = index >> 8U;
        unsigned distance = 0;
        for (unsigned bit = 4; bit-- > 0;) {
            unsigned x = (index >> (bit + 4) ^ turn >> 1U) & 1U;
            unsigned y = (index >> bit ^ turn >> 1U) & 1U;
            if ((turn & 1U) != 0) std::swap(x, y);
            distance = distance << 2U | ((3 * x) ^ y);
            if (y == 0) turn ^= 1 + 2 * x;
        }
        steps[index] = static_cast<std::uint16_t>(turn << 8U | distance);
    }
    return steps;
}();

/// For coordinates of 16 bits. The curve never jumps, so any run of it makes a compact node.
std::uint32_t hilbert_distance(std::uint32_t x, std::uint32_t y) {
    std::uint32_t distance = 0;
    std::uint32_t step = 0;
    for (const unsigned shift : {12U, 8U, 4U, 0U}) {
        step = hilbert_steps[(step & 0x300U) | (x >> shift & 15U) << 4U | (y >> shift & 15U)];
        distance = distance << 8U | (step & 0xFFU);
    }
    return distance;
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

/// The members along a Hilbert curve; those that it cannot tell apart, by key.
std::span<const std::uint32_t> BoxTree::curve_order(std::span<const Solid> solids,
                                                    std::span<const std::uint32_t> ranks) {
    Edges all;
    for (const std::uint32_t rank : ranks) all.add(column_and_key(solids[rank].box));
    const float scale = 65535 / std::max({all.right - all.left, all.bottom - all.top, 1e-20F});
    DepthKey* codes = scratch(codes_, ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const Vec2 at = (column_and_key(solids[ranks[i]].box) - Vec2{all.left, all.top}) * scale;
        codes[i] = hilbert_distance(static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y));
    }
    return sorter_.sort({codes, ranks.size()});
}

void BoxTree::build(std::span<const Solid> solids, std::span<const std::uint32_t> ranks) {
    size_ = static_cast<std::uint32_t>(ranks.size());
    const std::uint32_t leaves = (size_ + width - 1) / width;
    first_leaf_ = 0;
    for (std::uint32_t room = 1; room < leaves; room *= width) first_leaf_ += room;
    scratch(nodes_, first_leaf_ + leaves);
    scratch(places_, size_);
    scratch(stale_, first_leaf_ + leaves);

    nodes_[first_leaf_ + leaves - 1].label.fill(gone);
    std::uint32_t place = first_leaf_ * width;
    const std::span<const std::uint32_t> members = curve_order(solids, ranks);
    for (std::size_t i = 0; i < size_; ++i) {
        if (i + 32 < size_) prefetch(&ranks[members[i + 32]]);
        if (i + 16 < size_) {
            const Solid& later = solids[ranks[members[i + 16]]];
            prefetch(&later.box);
            prefetch(&later.picture.bottom);
        }
        const std::uint32_t member = members[i];
        const Solid& solid = solids[ranks[member]];
        const Edges area = solid.area();
        BoxNode& leaf = nodes_[place / width];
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
        leaf.label[lane] = -leaf.member[lane];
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
    const BoxNode& from = nodes_[node];
    BoxNode& parent = nodes_[(node - 1) / width];
    const std::uint32_t lane = (node - 1) % width;
    stale_[node] = 0;
    stale_[(node - 1) / width] = 1;
    Lanes<float> penalty;
    Lanes<std::int32_t> members;
    for (std::size_t i = 0; i < width; ++i) {
        penalty[i] = from.label[i] == gone ? HUGE_VALF : -HUGE_VALF;
        members[i] = from.label[i] == gone ? gone : from.member[i];
    }
    for (const auto field :
         {&BoxNode::min_x, &BoxNode::min_y, &BoxNode::min_z, &BoxNode::max_x, &BoxNode::max_y, &BoxNode::max_z,
          &BoxNode::left, &BoxNode::top, &BoxNode::minus_right, &BoxNode::minus_bottom}) {
        Lanes<float> values;
        for (std::size_t i = 0; i < width; ++i) values[i] = std::max((from.*field)[i], penalty[i]);
        (parent.*field)[lane] = least_of(values);
    }
    parent.member[lane] = least_of(members);
    parent.label[lane] = least_of(from.label);
}

BoxTree::Search BoxTree::against_key(std::uint32_t place) const {
    const BoxNode& leaf = nodes_[place / width];
    const std::uint32_t at = place % width;
    return {{{leaf.min_x[at], leaf.min_y[at], leaf.min_z[at]}, {leaf.max_x[at], leaf.max_y[at], leaf.max_z[at]}},
            {leaf.left[at], leaf.top[at], -leaf.minus_right[at], -leaf.minus_bottom[at]},
            0,
            leaf.label[at]};
}

void BoxTree::find_against_key(std::vector<bool>& found) {
    found.resize(size_);
    const std::uint32_t end = first_leaf_ * width + size_;
    for (std::uint32_t place = first_leaf_ * width; place < end; ++place) {
        if (place % width == 0) choose_starts(place, std::min(place + width, end));
        const Search search = against_key(place);
        found[member_at(place / width, place % width)] = std::ranges::any_of(starts_, [&](std::uint32_t start) {
            return search_under(start, first_leaf_, search, [](std::uint32_t, std::uint32_t) { return true; });
        });
    }
}

// Neighbours share the way down to the leaves' parents, so the cost of a box hardly grows with the tree's height.
void BoxTree::choose_starts(std::uint32_t first_place, std::uint32_t end_place) {
    starts_.clear();
    if (first_leaf_ > width) {
        Search all = against_key(first_place);
        for (std::uint32_t place = first_place + 1; place < end_place; ++place) {
            const Search one = against_key(place);
            all.box = {greatest_of(all.box.min, one.box.min), greatest_of(all.box.max, one.box.max)};
            all.area.add(one.area);
            all.label_limit = std::max(all.label_limit, one.label_limit);
        }
        const auto add_until_many = [this](std::uint32_t node, std::uint32_t lane) {
            starts_.push_back(child(node, lane));
            return starts_.size() > width;
        };
        if (!search_under(0, first_leaf_ / width / width, all, add_until_many)) return;
    }
    starts_.assign(1, 0);
}

void BoxTree::zero_labels() {
    for (BoxNode& node : std::span{nodes_}.first(first_leaf_ + (size_ + width - 1) / width)) {
        for (std::int32_t& label : node.label) label = std::max(label, 0);
    }
}

void BoxTree::set_label(std::uint32_t member, std::int32_t label) {
    for (std::uint32_t place = places_[member];; place = place / width - 1) {
        Lanes<std::int32_t>& labels = nodes_[place / width].label;
        if (labels[place % width] == label) return;
        labels[place % width] = label;
        if (label == gone) stale_[place / width] = 1;
        if (place < width) return;
        label = least_of(labels);
    }
}

}  // namespace tierline::detail
