#include "order/box_walk.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

struct Members {
    std::span<const Solid> solids;
    std::span<const std::uint32_t> ranks;

    const Solid& operator[](std::uint32_t member) const { return solids[ranks[member]]; }
};

// A rule says what to search the tree for, and whether a box that the search meets really goes before.

struct AllRules {
    static constexpr bool cuts = false;
    Members members;

    [[nodiscard]] BoxTree::Search search(std::uint32_t member, std::int32_t label_limit) const {
        return {members[member].box, members[member].area(), static_cast<std::int32_t>(member), label_limit};
    }
    [[nodiscard]] bool holds(std::uint32_t before, std::uint32_t member) const {
        return members[before].meets(members[member]);
    }
};

struct HidingRule {
    static constexpr bool cuts = true;
    Members members;
    Interval columns;

    [[nodiscard]] BoxTree::Search search(std::uint32_t member, std::int32_t label_limit) const {
        Edges area = members[member].outline().edges();
        area.left = std::max(area.left, columns.low);
        area.right = std::min(area.right, columns.high);
        return {members[member].box, area, 0, label_limit};
    }
    [[nodiscard]] bool holds(std::uint32_t before, std::uint32_t member) const {
        return members[before].hidden_by(members[member], columns);
    }
};

}  // namespace

void BoxWalk::by_all_rules(std::span<const Solid> solids, std::span<const std::uint32_t> ranks) {
    walk(AllRules{{solids, ranks}});
}

void BoxWalk::by_hiding(std::span<const Solid> solids, std::span<const std::uint32_t> ranks, Interval columns) {
    walk(HidingRule{{solids, ranks}, columns});
}

template <class Rule>
void BoxWalk::walk(const Rule& rule) {
    const auto [solids, ranks] = rule.members;
    order_.clear();
    components_.clear();
    path_.clear();
    waiting_.clear();
    roots_.clear();
    overlaps_.clear();
    last_label_ = 0;
    if (ranks.empty()) return;

    tree_.build(solids, ranks);
    // For most boxes the key is right: no higher key goes before them, so in their turn they need no search.
    tree_.find_against_key(needs_search_);
    tree_.zero_labels();

    for (std::uint32_t member = 0; member < ranks.size(); ++member) {
        if (member + 16 < ranks.size()) tree_.prefetch_label(member + 16);
        if (tree_.label(member) == BoxTree::gone) continue;
        if (!needs_search_[member]) {
            tree_.set_label(member, BoxTree::gone);
            order_.push_back(ranks[member]);
        } else {
            enter(member);
            descend(rule);
        }
    }
}

template <class Rule>
void BoxWalk::descend(const Rule& rule) {
    while (!path_.empty()) {
        const std::uint32_t member = path_.back();
        const std::uint32_t before = tree_.find(rule.search(member, roots_.back().label),
                                                [&](std::uint32_t other) { return rule.holds(other, member); });
        if (before == no_index) {
            leave(rule.members.ranks);
            continue;
        }
        if (const std::int32_t label = tree_.label(before); label == 0) {
            enter(before);
        } else {
            while (roots_.back().label > label) roots_.pop_back();
        }
        if constexpr (Rule::cuts) {
            overlaps_.push_back(rule.members[member].outline().shared_columns(rule.members[before].outline()));
        }
    }
}

void BoxWalk::enter(std::uint32_t member) {
    tree_.set_label(member, ++last_label_);
    path_.push_back(member);
    roots_.push_back({member, last_label_, static_cast<std::uint32_t>(waiting_.size()),
                      static_cast<std::uint32_t>(overlaps_.size())});
}

void BoxWalk::leave(std::span<const std::uint32_t> ranks) {
    waiting_.push_back(path_.back());
    path_.pop_back();
    const Root root = roots_.back();
    if (root.member != waiting_.back()) return;

    roots_.pop_back();
    const auto begin = static_cast<std::uint32_t>(order_.size());
    for (const std::uint32_t member : std::span{waiting_}.subspan(root.waiting)) {
        tree_.set_label(member, BoxTree::gone);
        order_.push_back(ranks[member]);
    }
    if (const auto end = static_cast<std::uint32_t>(order_.size()); end - begin > 1) {
        // The pair that led into the component is no part of it.
        const std::size_t first = std::min(overlaps_.size(), root.overlaps + std::size_t{path_.empty() ? 0U : 1U});
        components_.push_back({begin, end, choose_cut(std::span{overlaps_}.subspan(first))});
    }
    waiting_.resize(root.waiting);
    overlaps_.resize(root.overlaps);
}

/// Each side of the cut lacks at least one overlap. The middle choice halves a large component.
std::optional<float> BoxWalk::choose_cut(std::span<const Interval> overlaps) {
    Interval common;
    for (const Interval overlap : overlaps) common = common.within(overlap);
    if (common.low < common.high) return std::nullopt;

    cuts_.clear();
    for (const Interval overlap : overlaps) {
        if (overlap.high <= common.low) cuts_.push_back(overlap.high);
        if (overlap.low >= common.high) cuts_.push_back(overlap.low);
    }
    const auto middle = cuts_.begin() + std::ssize(cuts_) / 2;
    std::ranges::nth_element(cuts_, middle);
    return *middle + 0;  // -0 and 0 tie, and libraries differ in which they pick
}

}  // namespace tierline::detail
