#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/math.hpp"

namespace tierline::detail {

/// A pixel or projected point, exact enough for tiles far from the origin to meet.
struct Point {
    double x = 0, y = 0;
};

/// An area by its edges, at the same precision.
struct Area {
    double left = 0, top = 0, right = 0, bottom = 0;

    template <class Rectangle>
    static Area of(const Rectangle& edges) {
        return {1.0 * edges.left, 1.0 * edges.top, 1.0 * edges.right, 1.0 * edges.bottom};
    }
    /// Inside out, so that joining it with an area gives that area.
    static Area nothing() { return {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL}; }
    [[nodiscard]] Edges edges() const {
        return {static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                static_cast<float>(bottom)};
    }
    /// In floats, with the edges moved out by a few steps of their rounding, but still finite.
    [[nodiscard]] Edges edges_around() const {
        constexpr double most = std::numeric_limits<float>::max();
        const double slack = std::max({std::abs(left), std::abs(top), std::abs(right), std::abs(bottom)}) * 0x1p-21;
        const auto bounded = [=](double edge) { return std::clamp(edge, -most, most); };
        return Area{bounded(left - slack), bounded(top - slack), bounded(right + slack), bounded(bottom + slack)}
            .edges();
    }
    /// Where a thing that reaches this far from its position must stand to touch this area.
    [[nodiscard]] Area touched_from(const Edges& reach) const {
        return {left - reach.right, top - reach.bottom, right - reach.left, bottom - reach.top};
    }
    [[nodiscard]] Area moved_by(Point by) const { return {by.x + left, by.y + top, by.x + right, by.y + bottom}; }
    [[nodiscard]] Area widened(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    /// The part that also lies in the other. It may be inside out.
    [[nodiscard]] Area within(const Area& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The smallest area that holds both.
    [[nodiscard]] Area joined(const Area& other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    [[nodiscard]] Area joined(Point point) const { return joined(Area{point.x, point.y, point.x, point.y}); }
    [[nodiscard]] bool overlaps(const Area& other) const {
        return other.left < right && other.right > left && other.top < bottom && other.bottom > top;
    }
    [[nodiscard]] bool contains(const Area& other) const {
        return other.left >= left && other.right <= right && other.top >= top && other.bottom <= bottom;
    }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
    }
};

/// The nearest edge between pixels. A tie, and what is too near one to tell, goes as it does for the edge of a quad: so
/// a sprite that the view is centred on stays put.
inline double nearest_edge(double pixel) {
    return std::ceil(pixel - (0.5 + 0x1p-20));
}

/// A pan and a zoom, from projected units to pixels.
struct Camera {
    Point origin;  ///< The pixel of the projected origin.
    double zoom = 1;

    [[nodiscard]] Point to_pixel(Point point) const { return {origin.x + point.x * zoom, origin.y + point.y * zoom}; }
    [[nodiscard]] Point to_projected(Point pixel) const {
        return {(pixel.x - origin.x) / zoom, (pixel.y - origin.y) / zoom};
    }
    [[nodiscard]] Area to_projected(const Area& pixels) const {
        const Point first = to_projected(Point{pixels.left, pixels.top});
        const Point last = to_projected(Point{pixels.right, pixels.bottom});
        return {first.x, first.y, last.x, last.y};
    }
};

/// A linear map of the plane, by where it takes the unit steps along x and y.
struct Axes {
    Vec2 across{1, 0}, down{0, 1};

    static Axes of(Vec2 scale, Angle rotation) {
        if (rotation == Angle{}) return {{scale.x, 0}, {0, scale.y}};
        const Vec2 turn = rotation.direction();
        return {turn * scale.x, Vec2{-turn.y, turn.x} * scale.y};
    }
    friend bool operator==(const Axes&, const Axes&) = default;

    [[nodiscard]] Axes scaled(float factor) const { return {across * factor, down * factor}; }
    [[nodiscard]] float determinant() const { return across.x * down.y - across.y * down.x; }
    /// Of lengths, on average.
    [[nodiscard]] float scale() const { return std::sqrt(std::abs(determinant())); }
    /// It is not finite if this map flattens all.
    [[nodiscard]] Axes inverse() const {
        return {Vec2{down.y, -across.y} * (1 / determinant()), Vec2{-down.x, across.x} * (1 / determinant())};
    }

    [[nodiscard]] Vec2 apply(Vec2 way) const { return across * way.x + down * way.y; }
    [[nodiscard]] Point apply(Point way) const {
        return {across.x * way.x + down.x * way.y, across.y * way.x + down.y * way.y};
    }
    [[nodiscard]] Axes apply(const Axes& inner) const { return {apply(inner.across), apply(inner.down)}; }
    [[nodiscard]] Edges apply(const Edges& edges) const {
        if (edges.empty() || same_bits(*this, Axes{})) return edges;
        const auto [left, right] = std::pair{across * edges.left, across * edges.right};
        const auto [top, bottom] = std::pair{down * edges.top, down * edges.bottom};
        return {std::min(left.x, right.x) + std::min(top.x, bottom.x),
                std::min(left.y, right.y) + std::min(top.y, bottom.y),
                std::max(left.x, right.x) + std::max(top.x, bottom.x),
                std::max(left.y, right.y) + std::max(top.y, bottom.y)};
    }
    /// Moves a quad by this map, about one pixel.
    void apply_about(Point pivot, Point& at, Axes& sides) const {
        const Point way = apply(Point{at.x - pivot.x, at.y - pivot.y});
        at = {pivot.x + way.x, pivot.y + way.y};
        sides = apply(sides);
    }
};

}  // namespace tierline::detail
