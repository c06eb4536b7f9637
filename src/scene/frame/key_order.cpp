#include "scene/frame/key_order.hpp"

#include <algorithm>
#include <tuple>

namespace tierline::detail {
namespace {

/// A task's parts come in their order, so that those past the last that fits need no bits of their own.
DepthKey age_key(const Item& item) {
    return item.created << 16U | std::min<std::uint32_t>(item.part, 0xFFFF);
}

struct Stretch {
    std::size_t first = 0, size = 0;
};

/// The stretch of items in order of age that holds the middle one. In a crowd that moves, that is nearly all.
Stretch stretch_by_age(std::span<const Item> items) {
    const auto in_order = [](const Item& a, const Item& b) {
        if (a.created < b.created) [[likely]]
            return true;
        return a.created == b.created && a.part < b.part;
    };
    const std::size_t middle = items.size() / 2;
    if (items.empty()) return {};
    std::size_t first = middle;
    std::size_t last = middle;
    while (first > 0 && in_order(items[first - 1], items[first])) --first;
    while (last + 1 < items.size() && in_order(items[last], items[last + 1])) ++last;
    return {first, last + 1 - first};
}

DepthKey rank_key(FamilyRank rank) {
    return static_cast<DepthKey>(rank.sub + 0x8000) << 48U | (rank.is_child ? rank.created + 1 : 0);
}

}  // namespace

std::pair<FamilyRank, FamilyRank> family_ranks(const Slots& slots, std::uint32_t a, std::uint32_t b) {
    std::pair ranks{FamilyRank{0, false, slots[a].created}, FamilyRank{0, false, slots[b].created}};
    while (a != b) {
        // The one that is nested deeper cannot be the ancestor.
        const bool a_is_deeper = slots[a].nesting > slots[b].nesting;
        std::uint32_t& deeper = a_is_deeper ? a : b;
        (a_is_deeper ? ranks.first : ranks.second) = FamilyRank{slots[deeper].sub, true, slots[deeper].created};
        deeper = slots[deeper].parent;
    }
    return ranks;
}

std::span<const std::uint32_t> KeyOrder::sort(const LayerItems& layer) {
    items_ = layer.items();
    const std::span<const DepthKey> keys = layer.keys();
    const std::span<const std::uint32_t> by_key = sorter_.sort(keys);
    // The sort is stable, so there are no ties to settle among items that came by age.
    const Stretch by_age = stretch_by_age(items_);
    if (by_age.size == keys.size()) return by_key;

    const Run order{scratch(order_, keys.size()), keys.size()};
    scratch(keys_, keys.size());
    std::ranges::copy(by_key, order.begin());
    for (std::size_t at = 0; at < order.size(); ++at) {
        if (order[at] - by_age.first < by_age.size) continue;
        const DepthKey key = keys[order[at]];
        std::size_t first = at;
        while (first > 0 && keys[order[first - 1]] == key) --first;
        while (at + 1 < order.size() && keys[order[at + 1]] == key) ++at;
        if (at > first) settle_tie(order.subspan(first, at + 1 - first));
    }
    return order;
}

template <class KeyOf, class OnEquals>
void KeyOrder::refine(Run run, const KeyOf& key_of, const OnEquals& on_equals) {
    const std::span keys = std::span{keys_}.subspan(static_cast<std::size_t>(run.data() - order_.data()), run.size());
    std::ranges::transform(run, keys.begin(), [&](std::uint32_t index) { return key_of(items_[index]); });
    if (!std::ranges::is_sorted(keys)) {
        auto* moved = scratch(moved_, run.size());
        std::ranges::transform(sorter_.sort(keys), moved,
                               [&](std::uint32_t at) { return std::pair{keys[at], run[at]}; });
        for (std::size_t at = 0; at < run.size(); ++at) std::tie(keys[at], run[at]) = moved[at];
    }
    for (std::size_t first = 0, end = 1; end <= run.size(); ++end) {
        if (end < run.size() && keys[end] == keys[first]) continue;
        if (end - first > 1) on_equals(run.subspan(first, end - first));
        first = end;
    }
}

void KeyOrder::settle_tie(Run run) {
    refine(run, age_key, [this](Run object) {
        const Item& first = items_[object[0]];
        if (first.part == 0) order_family(object, slots_.sort_root(first.slot));
    });
}

void KeyOrder::order_family(Run run, std::uint32_t head) {
    const auto branch_of = [&](const Item& item) {
        std::uint32_t slot = item.slot;
        while (slot != head && slots_[slot].parent != head) slot = slots_[slot].parent;
        return slot;
    };
    const auto rank_of = [&](const Item& item) {
        const std::uint32_t branch = branch_of(item);
        return rank_key({branch == head ? 0 : slots_[branch].sub, branch != head, slots_[branch].created});
    };
    refine(run, rank_of, [&](Run members) {
        if (const std::uint32_t branch = branch_of(items_[members[0]]); branch != head) order_family(members, branch);
    });
}

}  // namespace tierline::detail
