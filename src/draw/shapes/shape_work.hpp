#pragma once

#include <vector>

#include "draw/shapes/masks.hpp"
#include "draw/shapes/shape_pages.hpp"
#include "draw/shapes/stroker.hpp"

namespace tierline::detail {

/// The memory of a scene's shapes, in the order in which a shape goes through it.
struct ShapeWork {
    std::vector<LinePoint> line;
    Contour contour;
    Masks masks;
    ShapePages pages;
    std::vector<Vec2> corners, steps;  ///< Of an arc that is drawn as a line, and of a line over hills.
};

}  // namespace tierline::detail
