#include "scene/frame/key_order.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace tierline::detail {
namespace {

/// A task's parts come in their order, so that those past the last that fits need no bits of their own.
DepthKey age_key(const Item& item) {
    return item.created << 16U | std::min<std::uint32_t>(item.part, 0xFFFF);
}

DepthKey rank_key(FamilyRank rank) {
    return static_cast<DepthKey>(rank.sub + 0x8000) << 48U | rank.created;
}

}  // namespace

std::pair<FamilyRank, FamilyRank> family_ranks(const Slots& slots, std::uint32_t a, std::uint32_t b) {
    std::pair ranks{FamilyRank{0, slots[a].created}, FamilyRank{0, slots[b].created}};
    while (a != b) {
        // A parent is older than its child, so the younger of the two cannot be the ancestor.
        const bool a_is_younger = slots[a].created > slots[b].created;
        std::uint32_t& younger = a_is_younger ? a : b;
        (a_is_younger ? ranks.first : ranks.second) = {slots[younger].sub, slots[younger].created};
        younger = slots[younger].parent;
    }
    return ranks;
}

std::span<const std::uint32_t> KeyOrder::sort(const LayerItems& layer) {
    items_ = layer.items();
    const std::span<const DepthKey> keys = layer.keys();
    const std::span<const std::uint32_t> by_key = sorter_.sort(keys);
    // The sort is stable, so items that came by age have no ties to settle.
    if (std::ranges::adjacent_find(items_, std::greater_equal{}, age_key) == items_.end()) return by_key;

    const Run order{scratch(order_, keys.size()), keys.size()};
    scratch(keys_, keys.size());
    std::ranges::copy(by_key, order.begin());
    for (std::size_t first = 0, end = 1; end <= order.size(); ++end) {
        if (end < order.size() && keys[order[end]] == keys[order[first]]) continue;
        if (end - first > 1) settle_tie(order.subspan(first, end - first));
        first = end;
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
        return rank_key({branch == head ? 0 : slots_[branch].sub, slots_[branch].created});
    };
    refine(run, rank_of, [&](Run members) {
        if (const std::uint32_t branch = branch_of(items_[members[0]]); branch != head) order_family(members, branch);
    });
}

}  // namespace tierline::detail
