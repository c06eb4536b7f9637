#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>

namespace tierline {

/// A place in the draw order: smaller keys draw first.
using DepthKey = std::uint64_t;

/// Orders by layer, then by depth, exactly, with -0 equal to 0. Nothing for a NaN.
[[nodiscard]] TIERLINE_API std::optional<DepthKey> depth_key(std::int16_t layer, float depth);

/// A stable sort of 64-bit keys that keeps its memory between calls.
class TIERLINE_API Sorter {
public:
    /// The indices of `keys` by ascending key, equal keys by ascending index. Valid until the next call.
    /// Takes fewer than 2^32 keys.
    /// Cost: O(n), one pass for each 12 bits in which the keys differ; no allocation once warm.
    [[nodiscard]] std::span<const std::uint32_t> sort(std::span<const DepthKey> keys);

private:
    std::vector<std::uint32_t> order_, counts_;
    std::vector<std::uint64_t> front_, back_;
};

}  // namespace tierline
