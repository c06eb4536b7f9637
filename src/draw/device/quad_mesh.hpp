#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/device/tiling.hpp"

namespace tierline::detail {

/// A point on the target, and the point of the image that shows there.
struct MeshPoint {
    double x = 0, y = 0, u = 0, v = 0;
};

/// A convex polygon. Clipping a cell leaves at most 8 points; the rest is room for what rounding may add.
struct MeshPolygon {
    std::array<MeshPoint, 12> points;
    std::size_t count = 0;

    void add(const MeshPoint& point) {
        if (count < points.size()) points[count++] = point;
    }
};

/// A quad cut into a grid of cells that a plain texture unit draws as the reference renderer does.
///
/// There is a cut wherever the image goes on in another texture and, under a linear filter, half a pixel inside
/// each edge of the source: the rim repeats the outermost pixels' centres, so the filter never reaches a neighbour.
class QuadMesh {
public:
    /// `tiling` is null for a solid quad.
    void cut(const Quad& quad, const Tiling* tiling);

    /// How many lines the grid has, which is one more than its cells.
    [[nodiscard]] std::size_t columns() const { return columns_.size(); }
    [[nodiscard]] std::size_t rows() const { return rows_.size(); }
    [[nodiscard]] MeshPoint point(std::size_t column, std::size_t row) const;

    [[nodiscard]] bool inside(PackedRect clip) const;
    /// What the clip leaves of the cell that starts at this point.
    [[nodiscard]] MeshPolygon cell(std::size_t column, std::size_t row, PackedRect clip) const;

    struct Line {
        double place;  ///< Along the quad, in source pixels.
        double shows;  ///< In the image.
    };

private:
    Transform transform_;
    std::vector<Line> columns_, rows_;
};

}  // namespace tierline::detail
