#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/frame/items.hpp"

namespace tierline::detail {

/// Orders a layer's items by their keys, and then by age. Those of one object keep their order.
class KeyOrder {
public:
    /// Their indices, far to near. Valid until the next call.
    [[nodiscard]] std::span<const std::uint32_t> sort(const LayerItems& layer);

private:
    void settle_tie(std::span<const Item> items, std::span<std::uint32_t> tie);

    Sorter sorter_;
    std::vector<std::uint32_t> order_, tie_;
    std::vector<DepthKey> ages_;
};

}  // namespace tierline::detail
