#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "scene/frame/items.hpp"

namespace tierline::detail {

/// What decides between two tasks of one family: the lower is drawn first.
struct FamilyRank {
    int sub = 0;
    bool is_child = false;  ///< If not, it is the ancestor itself, which may be the younger.
    std::uint64_t created = 0;
    friend auto operator<=>(const FamilyRank&, const FamilyRank&) = default;
};

/// The ranks of the two branches that lead to `a` and `b` from their nearest common ancestor.
[[nodiscard]] std::pair<FamilyRank, FamilyRank> family_ranks(const Slots& slots, std::uint32_t a, std::uint32_t b);

/// Orders a layer's items by their keys, then by age, and then by their places in their families.
class KeyOrder {
public:
    explicit KeyOrder(const Slots& slots) : slots_(slots) {}

    /// Their indices, far to near. Valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> sort(const LayerItems& layer);

private:
    using Run = std::span<std::uint32_t>;

    /// Sorts a run by `key_of(item)`, keeping the order of equals. Then calls `on_equals(run)` for each run of those.
    template <class KeyOf, class OnEquals>
    void refine(Run run, const KeyOf& key_of, const OnEquals& on_equals);
    void settle_tie(Run run);
    /// The items are of one task and its descendants.
    void order_family(Run run, std::uint32_t head);

    const Slots& slots_;
    std::span<const Item> items_;
    Sorter sorter_;
    std::vector<std::uint32_t> order_;
    std::vector<DepthKey> keys_;  ///< Beside `order_`.
    std::vector<std::pair<DepthKey, std::uint32_t>> moved_;
};

}  // namespace tierline::detail
