#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include <tierline/box_order.hpp>

namespace tierline::test {

/// Whether each box's slices cover every column exactly once.
inline bool tiles_each_box(std::span<const BoxSlice> slices, std::size_t boxes) {
    std::vector<BoxSlice> sorted(slices.begin(), slices.end());
    std::ranges::sort(sorted, {}, &BoxSlice::left);
    std::vector<float> reached(boxes, -HUGE_VALF);
    for (const BoxSlice& slice : sorted) {
        if (slice.box >= boxes || slice.left != reached[slice.box] || slice.left >= slice.right) return false;
        reached[slice.box] = slice.right;
    }
    return std::ranges::all_of(reached, [](float right) { return right == HUGE_VALF; });
}

/// The box of each slice.
inline std::vector<std::uint32_t> boxes_of(std::span<const BoxSlice> slices) {
    std::vector<std::uint32_t> indices;
    indices.reserve(slices.size());
    for (const BoxSlice& slice : slices) indices.push_back(slice.box);
    return indices;
}

/// Three bars, each of which hides a part of the next.
inline std::vector<Box> three_bar_cycle() {
    return {{{0, 0, 1}, {3, 1, 2}}, {{1, 1, -1}, {2, 2, 2}}, {{2, -1, 0}, {3, 2, 1}}};
}

/// The rectangle around a box's outline, wider by `margin` on every side.
inline Rect picture_around(const Box& box, float margin) {
    const Vec3 size = box.max - box.min;
    return {box.min.x - box.max.y - margin, box.min.x + box.min.y - 2 * box.max.z - margin,
            size.x + size.y + 2 * margin, size.x + size.y + 2 * size.z + 2 * margin};
}

}  // namespace tierline::test
