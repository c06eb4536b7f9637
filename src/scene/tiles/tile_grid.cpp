#include "scene/tiles/grid_geometry.hpp"

#include <algorithm>

namespace tierline {
namespace detail {

using GridShape = TileGrid::Shape;

GridGeometry::GridGeometry(const TileGrid& grid)
    : grid_(grid), staggered_(grid.shape == GridShape::staggered || grid.shape == GridShape::hexagonal) {
    const auto usable = [this](int size) { return staggered_ ? std::max(size - size % 2, 2) : std::max(size, 1); };
    width_ = column_step_ = usable(grid.cell_size.width);
    height_ = row_step_ = usable(grid.cell_size.height);
    side_ = grid.shape == GridShape::hexagonal ? std::max(grid.hex_side, 0) : 0;
    if (staggered_) {
        double& step = grid.stagger_columns ? column_step_ : row_step_;
        step = std::trunc((step - side_) / 2) + side_;
    }
}

Cell GridGeometry::cell_at(Point point) const {
    if (grid_.shape == GridShape::isometric) {
        return {floor_to_int(point.y / height_ + point.x / width_), floor_to_int(point.y / height_ - point.x / width_)};
    }
    const Cell rough{floor_to_int(point.x / column_step_), floor_to_int(point.y / row_step_)};
    if (!staggered_) return rough;

    // How far the point is from a cell's centre, as a share of the way to the cell's outline.
    const auto distance = [&](Cell cell) {
        const Point at = corner(cell);
        const double x = std::abs((point.x - at.x) / width_ * 2 - 1);
        const double y = std::abs((point.y - at.y) / height_ * 2 - 1);
        return grid_.stagger_columns ? std::max(y, x + y * (1 - side_ / width_))
                                     : std::max(x, y + x * (1 - side_ / height_));
    };
    return std::ranges::min(
        {rough, Cell{rough.x - 1, rough.y}, Cell{rough.x, rough.y - 1}, Cell{rough.x - 1, rough.y - 1}}, {}, distance);
}

KeyRange GridGeometry::cells_with_corner_in(const Area& area) const {
    const auto bounded = [](double cell) {
        return std::clamp(floor_to_int(cell), -max_cell_distance, max_cell_distance);
    };
    if (grid_.shape != GridShape::isometric) {
        return {bounded(area.left / column_step_ - 1), bounded(area.top / row_step_ - 1),
                bounded(area.right / column_step_), bounded(area.bottom / row_step_)};
    }
    const Area cells{area.left / width_, area.top / height_, area.right / width_, area.bottom / height_};
    return {bounded(cells.top + cells.left), bounded(cells.top - cells.right - 1),
            bounded(cells.bottom + cells.right + 1), bounded(cells.bottom - cells.left)};
}

std::uint64_t GridGeometry::draw_rank(Cell cell, const KeyRange& range) const {
    int column = cell.x - range.left;
    int row = cell.y - range.top;
    if (grid_.shape == GridShape::orthogonal) {
        if (grid_.right_to_left) column = range.right - cell.x;
        if (grid_.bottom_to_top) row = range.bottom - cell.y;
    } else if (grid_.shape == GridShape::isometric) {
        row += column;
    } else if (grid_.stagger_columns) {
        row = 2 * row + static_cast<int>(shifted(cell));
    }
    return static_cast<std::uint64_t>(std::int64_t{row} * (range.right - range.left + 1) + column);
}

}  // namespace detail

Rect TileGrid::bounds(Cell cell) const {
    const detail::GridGeometry geometry{*this};
    const detail::Point corner = geometry.corner(cell);
    return {static_cast<float>(corner.x), static_cast<float>(corner.y), static_cast<float>(geometry.width()),
            static_cast<float>(geometry.height())};
}

Cell TileGrid::cell_at(Vec2 point) const {
    return detail::GridGeometry{*this}.cell_at({point.x, point.y});
}

}  // namespace tierline
