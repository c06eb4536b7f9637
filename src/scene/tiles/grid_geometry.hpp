#pragma once

#include <tierline/tile_layer.hpp>

#include "scene/space/projection.hpp"

namespace tierline::detail {

/// A cell by its turn in the order of drawing: line after line, and in a line place after place. On screen a line is
/// level, whatever the grid.
struct Turn {
    int line = 0, place = 0;
};

/// The whole numbers from one to the other, both included. The default has none.
struct Span {
    int first = 0, last = -1;
};

/// A tile grid's arithmetic.
class GridGeometry {
public:
    explicit GridGeometry(const TileGrid& grid);

    [[nodiscard]] double width() const { return width_; }
    [[nodiscard]] double height() const { return height_; }
    /// The top-left corner of the rectangle around a cell.
    [[nodiscard]] Point corner(Cell cell) const {
        if (grid_.shape == TileGrid::Shape::isometric) {
            return {(1.0 * cell.x - cell.y - 1) * width_ / 2, (1.0 * cell.x + cell.y) * height_ / 2};
        }
        const bool shift = shifted(cell);
        return {cell.x * column_step_ + (shift && !grid_.stagger_columns ? width_ / 2 : 0),
                cell.y * row_step_ + (shift && grid_.stagger_columns ? height_ / 2 : 0)};
    }
    [[nodiscard]] Cell cell_at(Point point) const;
    /// The cell that is this far along the grid's two axes. In a grid of diamonds or hexagons, x runs down to the right
    /// on the screen, and y down to the left.
    [[nodiscard]] Cell neighbour(Cell cell, int along_x, int along_y) const;

    /// The cell must lie within `max_cell_distance`.
    [[nodiscard]] Turn turn_of(Cell cell) const {
        if (grid_.shape == TileGrid::Shape::isometric) return {cell.x + cell.y, cell.x};
        if (!staggered_) return {grid_.bottom_to_top ? -cell.y : cell.y, grid_.right_to_left ? -cell.x : cell.x};
        return grid_.stagger_columns ? Turn{2 * cell.y + (shifted(cell) ? 1 : 0), cell.x >> 1} : Turn{cell.y, cell.x};
    }
    [[nodiscard]] Cell cell_of(Turn turn) const {
        const auto [line, place] = turn;
        if (grid_.shape == TileGrid::Shape::isometric) return {place, line - place};
        if (!staggered_) return {grid_.right_to_left ? -place : place, grid_.bottom_to_top ? -line : line};
        if (!grid_.stagger_columns) return {place, line};
        return {2 * place + ((line % 2 != 0) != grid_.stagger_even ? 1 : 0), line >> 1};
    }

    /// Holds those of some cells, which must lie within `max_cell_distance`.
    [[nodiscard]] Span lines_in(IntRect cells) const;
    /// Exactly those of the cells.
    [[nodiscard]] Span places_in(int line, IntRect cells) const;

    /// These hold all that have a cell's corner in the area.
    [[nodiscard]] Span lines_with_corner_in(const Area& area) const;
    [[nodiscard]] Span places_with_corner_in(int line, const Area& area) const;
    [[nodiscard]] bool has_corner_in(int line, const Area& area) const {
        const double y = corner(cell_of({line, 0})).y;
        return y >= area.top && y <= area.bottom;
    }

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
