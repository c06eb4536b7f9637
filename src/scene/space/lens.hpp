#pragma once

#include <limits>

#include <tierline/view.hpp>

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

/// How far up the screen one unit of height goes.
inline float rise_of(Projection projection) {
    return projection.is_isometric() ? 2 * projection.k() : 1;
}

/// In degrees clockwise from screen right, on the ground: where the world's +x axis runs.
inline float heading_of_x(Projection projection) {
    return projection.is_isometric() ? 45.F : 0.F;
}

/// A step towards the eye that leaves a point where it is on screen, and takes its ground point 1 projected unit down.
inline Vec3 towards_eye(Projection projection) {
    return Vec3{projection.is_isometric() ? 1.F : 0.F, 1, 1} * (1 / rise_of(projection));
}

inline Projected top_down(Vec3 point) {
    return {point.x, point.y - point.z};
}

inline Projected isometric(float k, Vec3 point) {
    return {point.x - point.y, (point.x + point.y) * k - 2 * k * point.z};
}

inline Projected project(Projection projection, Vec3 point) {
    return projection.is_isometric() ? isometric(projection.k(), point) : top_down(point);
}

/// The sort key of a point in a `Sort::by_y` layer.
inline float ground_y(Projection projection, Vec3 at) {
    return project(projection, {at.x, at.y, 0}).y;
}

inline Box placed(const Box& box, Vec3 at) {
    return {box.min + at, box.max + at};
}

/// A view's pan and zoom.
struct Lens {
    Point origin;  ///< The pixel of the projected origin.
    double zoom = 1;

    Lens() = default;
    explicit Lens(const View& view)
        : origin{view.viewport.x + view.viewport.width / 2.0 - double{view.centre.x} * view.zoom,
                 view.viewport.y + view.viewport.height / 2.0 - double{view.centre.y} * view.zoom},
          zoom(view.zoom) {}

    /// For what pans at this rate. Under the nearest filter it pans by whole pixels: each picture would otherwise take
    /// its step at another point of the pan, and so wobble against its neighbours.
    static Lens for_drawing(const View& view, Vec2 parallax = {1, 1}) {
        const auto origin_of = [&](int start, int side, double centre) {
            if (view.filter != Filter::nearest) return start + side / 2.0 - centre * view.zoom;
            return start + std::floor(side / 2.0) - nearest_edge(centre * view.zoom);
        };
        Lens lens;
        lens.origin = {origin_of(view.viewport.x, view.viewport.width, double{view.centre.x} * parallax.x),
                       origin_of(view.viewport.y, view.viewport.height, double{view.centre.y} * parallax.y)};
        lens.zoom = view.zoom;
        return lens;
    }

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

}  // namespace tierline::detail
