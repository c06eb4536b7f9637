#pragma once

#include <cstdint>

#include <tierline/tile_layer.hpp>

#include "core/index_map.hpp"
#include "scene/space/lens.hpp"

namespace tierline::detail {

/// A tile grid's arithmetic.
class GridGeometry {
public:
    explicit GridGeometry(const TileGrid& grid);

    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] double height() const { return height_; }
    /// The top-left corner of the rectangle round a cell.
    [[nodiscard]] Point corner(Cell cell) const {
        if (grid_.shape == TileGrid::Shape::isometric) {
            return {(1.0 * cell.x - cell.y - 1) * width_ / 2, (1.0 * cell.x + cell.y) * height_ / 2};
        }
        const bool shift = shifted(cell);
        return {cell.x * column_step_ + (shift && !grid_.stagger_columns ? width_ / 2 : 0),
                cell.y * row_step_ + (shift && grid_.stagger_columns ? height_ / 2 : 0)};
    }
    [[nodiscard]] Cell cell_at(Point point) const;
    /// A range that holds every cell whose corner lies in an area, within `max_cell_distance`.
    [[nodiscard]] KeyRange cells_with_corner_in(const Area& area) const;
    /// Orders the cells of a range as they are drawn.
    [[nodiscard]] std::uint64_t draw_rank(Cell cell, const KeyRange& range) const;

private:
    [[nodiscard]] bool shifted(Cell cell) const {
        return staggered_ && ((grid_.stagger_columns ? cell.x : cell.y) % 2 != 0) != grid_.stagger_even;
    }

    TileGrid grid_;
    bool staggered_;
    double width_, height_, side_;
    double column_step_, row_step_;
};

}  // namespace tierline::detail
