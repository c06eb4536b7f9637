#pragma once

#include <vector>

#include "draw/shapes/stroker.hpp"

namespace tierline::detail {

/// An arc of a circle, as it lies on the screen.
struct ScreenArc {
    Point centre, radii;
    double from = 0, sweep = 0;  ///< In degrees. The sweep is from -360 to 360.
    double length = 0;           ///< In the shape's units.

    [[nodiscard]] bool is_whole() const { return std::abs(sweep) == 360; }
};

/// Adds the disc, or its slice.
void fill_arc(const ScreenArc& arc, Contour& contour);
/// `line` is scratch space.
void stroke_arc(const ScreenArc& arc, const Pen& pen, std::vector<LinePoint>& line, Contour& contour);

}  // namespace tierline::detail
