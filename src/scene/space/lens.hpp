#pragma once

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

    /// Where a thing that reaches this far from its position must stand to touch this area.
    [[nodiscard]] Area touched_from(const Edges& reach) const {
        return {left - reach.right, top - reach.bottom, right - reach.left, bottom - reach.top};
    }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
    }
};

/// How far up the screen one unit of height goes.
inline float rise_of(Projection projection) {
    return projection.is_isometric() ? 2 * projection.k() : 1;
}

inline Projected project(Projection projection, Vec3 point) {
    if (!projection.is_isometric()) return {point.x, point.y - point.z};
    return {point.x - point.y, (point.x + point.y) * projection.k() - rise_of(projection) * point.z};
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
