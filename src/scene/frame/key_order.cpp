#include "scene/frame/key_order.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

/// A task's parts come in their order, so that those past the last that fits need no bits of their own.
DepthKey age_key(const Item& item) {
    return item.created() << 16U | std::min<std::uint32_t>(item.part, 0xFFFF);
}

struct Stretch {
    std::size_t first = 0, size = 0;
};

/// The stretch of items in order of age that holds the middle one. In a crowd that moves, that is nearly all.
Stretch stretch_by_age(std::span<const Item> items) {
    const auto in_order = [](const Item& a, const Item& b) {
        if ((a.tag | 0xFFFFU) < b.tag) [[likely]]
            return true;
        return a.created() == b.created() && a.part <= b.part;
    };
    const std::size_t middle = items.size() / 2;
    if (items.empty()) return {};
    std::size_t first = middle;
    std::size_t last = middle;
    while (first > 0 && in_order(items[first - 1], items[first])) --first;
    while (last + 1 < items.size() && in_order(items[last], items[last + 1])) ++last;
    return {first, last + 1 - first};
}

}  // namespace

std::span<const std::uint32_t> KeyOrder::sort(const LayerItems& layer) {
    const std::span<const DepthKey> keys = layer.keys();
    const std::span<const std::uint32_t> by_key = sorter_.sort(keys);
    // The sort is stable, so there are no ties to settle among items that came by age.
    const Stretch by_age = stretch_by_age(layer.items());
    if (by_age.size == keys.size()) return by_key;

    const std::span order{scratch(order_, keys.size()), keys.size()};
    std::ranges::copy(by_key, order.begin());
    for (std::size_t at = 0; at < order.size(); ++at) {
        if (order[at] - by_age.first < by_age.size) [[likely]]
            continue;
        const DepthKey key = keys[order[at]];
        std::size_t first = at;
        while (first > 0 && keys[order[first - 1]] == key) --first;
        while (at + 1 < order.size() && keys[order[at + 1]] == key) ++at;
        if (at > first) settle_tie(layer.items(), order.subspan(first, at + 1 - first));
    }
    return order;
}

void KeyOrder::settle_tie(std::span<const Item> items, std::span<std::uint32_t> tie) {
    const std::span ages{scratch(ages_, tie.size()), tie.size()};
    std::ranges::transform(tie, ages.begin(), [&](std::uint32_t index) { return age_key(items[index]); });
    if (std::ranges::is_sorted(ages)) return;
    std::uint32_t* unsorted = scratch(tie_, tie.size());
    std::ranges::copy(tie, unsorted);
    std::ranges::transform(sorter_.sort(ages), tie.begin(), [=](std::uint32_t at) { return unsorted[at]; });
}

}  // namespace tierline::detail
