#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <tierline/geometry.hpp>

#include "core/math.hpp"

// The rules for one pair of boxes. <tierline/box_order.hpp> states them.

namespace tierline::detail {

/// Orders boxes of which neither is behind the other.
inline double box_key(const Box& box) {
    return (double{box.min.x} + box.max.x + box.min.y + box.max.y) / 2 + box.min.z;
}

/// A box whose max is drawn in by more than rounding can move it, so that boxes which were meant to touch do not
/// intersect. Its max may then lie just below its min, which all the rules here allow.
inline Box with_slack(Box box) {
    for (float* max : {&box.max.x, &box.max.y, &box.max.z}) *max -= 0x1p-10F + std::abs(*max) * 0x1p-22F;
    return box;
}

inline Vec3 greatest_of(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

/// An open interval. One of no length overlaps those that hold it.
struct Interval {
    float low = -HUGE_VALF, high = HUGE_VALF;

    [[nodiscard]] bool overlaps(Interval other) const { return low < other.high && other.low < high; }
    [[nodiscard]] Interval within(Interval other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
};

/// A box on screen: a hexagon, as three slabs. `x_y` is its extent in screen columns.
struct Hexagon {
    Interval x_y, x_z, y_z;

    static Hexagon of(const Box& box) {
        return {{box.min.x - box.max.y, box.max.x - box.min.y},
                {box.min.x - box.max.z, box.max.x - box.min.z},
                {box.min.y - box.max.z, box.max.y - box.min.z}};
    }
    [[nodiscard]] bool overlaps(const Hexagon& other) const {
        return x_y.overlaps(other.x_y) && x_z.overlaps(other.x_z) && y_z.overlaps(other.y_z);
    }
    /// The screen columns in which two outlines that overlap do so.
    [[nodiscard]] Interval shared_columns(const Hexagon& other) const {
        const Interval a = x_z.within(other.x_z);
        const Interval b = y_z.within(other.y_z);
        return x_y.within(other.x_y).within({a.low - b.high, a.high - b.low});
    }
    [[nodiscard]] Edges edges() const { return {x_y.low, x_z.low + y_z.low, x_y.high, x_z.high + y_z.high}; }
};

/// The axis, 0 to 2, on which `p` is behind `q`, wherever they are on screen. It decides for pictures that overlap.
inline std::optional<int> axis_apart(const Box& p, const Box& q) {
    if (q.max.x <= p.min.x || q.max.y <= p.min.y || q.max.z <= p.min.z) return std::nullopt;
    if (p.max.x <= q.min.x) return 0;
    if (p.max.y <= q.min.y) return 1;
    if (p.max.z <= q.min.z) return 2;
    return std::nullopt;
}

/// As `axis_apart`, but only if their outlines overlap.
inline std::optional<int> axis_behind(const Box& p, const Box& q) {
    return Hexagon::of(p).overlaps(Hexagon::of(q)) ? axis_apart(p, q) : std::nullopt;
}

/// A box as the sorter holds it. Solids are kept by ascending key, and a solid's place there is its rank.
struct Solid {
    Box box;
    Edges picture;
    std::uint32_t index = 0;  ///< In the caller's boxes.

    [[nodiscard]] Hexagon outline() const { return Hexagon::of(box); }
    /// Holds the outline and the picture.
    [[nodiscard]] Edges area() const {
        Edges all = outline().edges();
        all.add(picture);
        return all;
    }
    [[nodiscard]] bool meets(const Solid& other) const {
        return picture.overlaps(other.picture) || outline().overlaps(other.outline());
    }
    /// Whether `other` hides a part of this box within these screen columns.
    [[nodiscard]] bool hidden_by(const Solid& other, Interval columns) const {
        return axis_behind(box, other.box) && outline().shared_columns(other.outline()).overlaps(columns);
    }
};

}  // namespace tierline::detail
