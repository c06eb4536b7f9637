#include "scene/tiles/grid_geometry.hpp"

#include <algorithm>

namespace tierline {
namespace detail {

using GridShape = TileGrid::Shape;

namespace {

/// The steps that lie from `low` to `high`, where step 0 lies at `zeroth` and step 1 at `first`.
Span steps_between(double zeroth, double first, double low, double high) {
    constexpr int most = 4 * max_cell_distance;
    const double step = first - zeroth;
    if (step < 0) std::swap(low, high);
    return {std::clamp(ceil_to_int((low - zeroth) / step), -most, most),
            std::clamp(floor_to_int((high - zeroth) / step), -most, most)};
}

}  // namespace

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

    // How far the point is from a cell's centre, as a fraction of the way to the cell's outline.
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

Cell GridGeometry::neighbour(Cell cell, int along_x, int along_y) const {
    if (!staggered_) return {cell.x + along_x, cell.y + along_y};
    // In half cells on the screen.
    const int right = along_x - along_y;
    const int down = along_x + along_y;
    const int shift = shifted(cell) ? 1 : 0;
    if (grid_.stagger_columns) return {cell.x + right, (2 * cell.y + shift + down) >> 1};
    return {(2 * cell.x + shift + right) >> 1, cell.y + down};
}

Span GridGeometry::lines_in(IntRect cells) const {
    const int first = turn_of({cells.x, cells.y}).line;
    const int last = turn_of({cells.x + cells.width - 1, cells.y + cells.height - 1}).line;
    // A row of staggered columns has two lines.
    const int more = staggered_ && grid_.stagger_columns ? 1 : 0;
    return {std::min(first, last) - more, std::max(first, last) + more};
}

Span GridGeometry::places_in(int line, IntRect cells) const {
    const Cell start = cell_of({line, 0});
    const Cell next = cell_of({line, 1});
    Span places{-4 * max_cell_distance, 4 * max_cell_distance};
    // The step is from -1 to 2. The bounds are from the cell at place 0.
    const auto limit = [&places](int step, int low, int high) {
        if (step == 0 && (low > 0 || high < 0)) places = {};
        if (step == 0) return;
        const Span own = step < 0 ? Span{-high, -low} : Span{(low + step - 1) >> (step - 1), high >> (step - 1)};
        places = {std::max(places.first, own.first), std::min(places.last, own.last)};
    };
    limit(next.x - start.x, cells.x - start.x, cells.x + cells.width - 1 - start.x);
    limit(next.y - start.y, cells.y - start.y, cells.y + cells.height - 1 - start.y);
    return places;
}

Span GridGeometry::lines_with_corner_in(const Area& area) const {
    return steps_between(corner(cell_of({0, 0})).y, corner(cell_of({1, 0})).y, area.top, area.bottom);
}

Span GridGeometry::places_with_corner_in(int line, const Area& area) const {
    return steps_between(corner(cell_of({line, 0})).x, corner(cell_of({line, 1})).x, area.left, area.right);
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
