#pragma once

#include <algorithm>
#include <cmath>

#include "core/area.hpp"

namespace tierline::detail {

/// Zero for a vector with no length.
inline Point unit_vector(Point way) {
    const double size = std::sqrt(way.x * way.x + way.y * way.y);
    return size > 0 ? Point{way.x / size, way.y / size} : Point{};
}

inline Area area_between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

/// A circle that is stretched along the screen's axes. Its points are named by the circle's unit vectors.
struct Ellipse {
    Point centre, radii;
    double margin = 0;  ///< How many pixels further what is drawn along it reaches.

    [[nodiscard]] Point at(Point way) const { return {centre.x + way.x * radii.x, centre.y + way.y * radii.y}; }

    /// Cuts an arc of at most a quarter turn into chords by halving it, and calls `visit(way, fraction)` for the end of
    /// each, with the fraction of the arc that it stands for. A part that cannot touch the window stays one chord. So
    /// the cost follows what is in the window, and the chords in it are always the same.
    template <class Visit>
    void flatten(Point from, Point to, const Area& window, const Visit& visit, double fraction = 1) const {
        constexpr double most_bulge = 1.0 / 24;
        const Point chord{to.x - from.x, to.y - from.y};
        const double bulge = (std::max(radii.x, radii.y) + margin) * (chord.x * chord.x + chord.y * chord.y) / 6;
        if (bulge <= most_bulge || !window.overlaps(area_between(at(from), at(to)).widened(bulge + margin + 1))) {
            visit(to, fraction);
            return;
        }
        const Point middle = unit_vector({from.x + to.x, from.y + to.y});
        flatten(from, middle, window, visit, fraction / 2);
        flatten(middle, to, window, visit, fraction / 2);
    }
};

}  // namespace tierline::detail
