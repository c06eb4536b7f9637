#pragma once

#include <vector>

#include "draw/shapes/bars.hpp"
#include "draw/shapes/mask_cache.hpp"

namespace tierline::detail {

/// The memory of a scene's shapes, in the order in which a shape goes through it.
struct ShapeWork {
    std::vector<LinePoint> line;
    LineRows rows;
    Contour contour;
    Masks masks;
    MaskCache cache;
    std::vector<Vec2> corners, steps;  ///< Of an arc that is drawn as a line, and of a line over hills.
};

}  // namespace tierline::detail
