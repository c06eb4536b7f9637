#pragma once

#include <span>

#include "draw/shapes/contour.hpp"

namespace tierline::detail {

/// A point of a line, in pixels, with its distance along the line in the shape's units.
struct LinePoint {
    Point at;
    double along = 0;
};

/// How a line is drawn.
struct Pen {
    /// Its tip is an ellipse that reaches this many pixels across and down.
    Point reach;
    /// In the shape's units: a dash starts at `offset`, and again after each period. No period gives a solid line.
    double dash = 0, period = 0, offset = 0;

    /// The direction in which the tip, seen as a circle, reaches furthest towards `normal`. Zero if there is none.
    [[nodiscard]] Point side_towards(Point normal) const;
    /// The point of the tip in such a direction.
    [[nodiscard]] Point edge(Point centre, Point side) const {
        return {centre.x + side.x * reach.x, centre.y + side.y * reach.y};
    }
};

/// Adds a line as pieces that overlap, and all wind the same way. A closed line ends with its first point.
void stroke(std::span<const LinePoint> line, bool is_closed, const Pen& pen, Contour& contour);

/// The same for a solid line that bends gently, as one band between two outlines. That is much faster to cover.
void stroke_curve(std::span<const LinePoint> line, bool is_closed, const Pen& pen, Contour& contour);

/// About how many of a line's dashes touch an area.
[[nodiscard]] double count_dashes(std::span<const LinePoint> line, const Pen& pen, const Area& area);

}  // namespace tierline::detail
