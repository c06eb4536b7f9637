#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <tierline/geometry.hpp>
#include <tierline/time.hpp>

#include "core/inlining.hpp"

namespace tierline::detail {

inline bool finite(float value) {
    return std::isfinite(value);
}
inline bool finite(Vec2 v) {
    return finite(v.x) && finite(v.y);
}
inline bool finite(Vec3 v) {
    return finite(v.x) && finite(v.y) && finite(v.z);
}
inline bool finite(Rect r) {
    return finite(Vec2{r.x, r.y}) && finite(Vec2{r.width, r.height});
}

inline bool well_formed(const Box& box) {
    return finite(box.min) && finite(box.max) && box.min.x <= box.max.x && box.min.y <= box.max.y &&
           box.min.z <= box.max.z;
}

/// Rounds down, saturating at 2^30 either way; a NaN gives the low end.
/// Without SSE4, std::floor is a library call.
inline int floor_to_int(double value) {
    constexpr double limit = 1 << 30U;
    if (!(std::abs(value) < limit)) [[unlikely]]
        return value > 0 ? 1 << 30U : -(1 << 30U);
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(value < whole);
}

inline int ceil_to_int(double value) {
    return -floor_to_int(-value);
}

/// A value past 2^30 is not.
inline bool is_whole(double value) {
    // A sum of this size has no bits left for a fraction.
    constexpr double large = 0x1.8p52;
    return value + large - large == value && std::abs(value) <= 0x1p30;
}

/// Faster than comparing floats. It tells 0 from -0.
template <class Floats>
TIERLINE_INLINE bool same_bits(const Floats& a, const Floats& b) {
    using Words = std::array<std::uint64_t, sizeof(Floats) / sizeof(std::uint64_t)>;
    const auto first = std::bit_cast<Words>(a);
    const auto second = std::bit_cast<Words>(b);
    std::uint64_t differing = 0;
    for (std::size_t word = 0; word < first.size(); ++word) differing |= first[word] ^ second[word];
    return differing == 0;
}

/// All bits or none, as a vector comparison gives.
constexpr std::uint32_t mask_of(bool condition) {
    return condition ? ~0U : 0U;
}

/// How often `smallest` must be doubled to reach a size, but at most `most`, which a NaN gives too.
inline std::size_t size_class(float size, float smallest, std::size_t most) {
    std::size_t doublings = 0;
    for (; doublings < most && !(size <= smallest); smallest *= 2) ++doublings;
    return doublings;
}

/// From 0 to 1; a NaN gives 0.
inline float clamp_fraction(float fraction) {
    return fraction > 0 ? std::min(fraction, 1.0F) : 0;
}

/// No clock reads more than this, so that the sum or difference of two readings cannot overflow.
inline constexpr Duration longest_time{(std::int64_t{1} << 62U) - 1};

inline Duration clamp_time(Duration time) {
    return std::clamp(time, Duration::zero(), longest_time);
}

/// An area by its edges. The default is empty, and grows to hold what is added.
struct Edges {
    float left = HUGE_VALF, top = HUGE_VALF, right = -HUGE_VALF, bottom = -HUGE_VALF;

    static Edges of(Rect r) { return {r.x, r.y, r.x + r.width, r.y + r.height}; }
    [[nodiscard]] bool empty() const { return !(left <= right); }
    [[nodiscard]] Rect rect() const { return empty() ? Rect{} : Rect{left, top, right - left, bottom - top}; }
    [[nodiscard]] bool overlaps(const Edges& other) const {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }
    [[nodiscard]] bool holds(const Edges& other) const {
        return other.left >= left && other.top >= top && other.right <= right && other.bottom <= bottom;
    }
    /// Not on an edge.
    [[nodiscard]] bool holds(Projected point) const {
        return point.x > left && point.x < right && point.y > top && point.y < bottom;
    }
    void add(const Edges& other) {
        left = std::min(left, other.left);
        top = std::min(top, other.top);
        right = std::max(right, other.right);
        bottom = std::max(bottom, other.bottom);
    }
    void add(Vec2 point) { add(Edges{point.x, point.y, point.x, point.y}); }
};

/// Of a cell in a table that is stored row after row.
constexpr std::size_t index_in_rows(int column, int row, int width) {
    return static_cast<std::size_t>(std::ptrdiff_t{row} * width + column);
}

/// As `mix`, for the library's own loops.
inline float mixed(float from, float to, float fraction) {
    return fraction == 1 ? to : static_cast<float>(from + (double{to} - from) * fraction);
}

}  // namespace tierline::detail
