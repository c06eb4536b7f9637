#pragma once

#include <tierline/geometry.hpp>

namespace tierline::detail {

[[nodiscard]] inline Vec2 to_vec2(Size size) {
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

/// Axis by axis.
[[nodiscard]] inline Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

[[nodiscard]] inline Vec2 turned(Vec2 v, Angle by) {
    const auto [cosine, sine] = by.direction();
    return {v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

}  // namespace tierline::detail
