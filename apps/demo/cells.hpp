#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <tierline/tile_layer.hpp>

namespace tierline::demo {

constexpr Vec3 raised(Vec2 point, float z = 0) {
    return {point.x, point.y, z};
}
constexpr Vec2 middle_of(Rect area) {
    return {area.x + area.width / 2, area.y + area.height / 2};
}

/// Square cells over an area of the ground, numbered row by row.
struct Cells {
    Cells(Rect covered, float cell_side)
        : area(covered),
          side(cell_side),
          columns(static_cast<int>(std::ceil(area.width / side))),
          rows(static_cast<int>(std::ceil(area.height / side))) {}

    [[nodiscard]] std::size_t count() const { return number({0, rows}); }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < columns && cell.y < rows;
    }
    /// The cell that is nearest to a point.
    [[nodiscard]] Cell cell_near(Vec2 point) const {
        return {static_cast<int>(std::clamp((point.x - area.x) / side, 0.F, static_cast<float>(columns - 1))),
                static_cast<int>(std::clamp((point.y - area.y) / side, 0.F, static_cast<float>(rows - 1)))};
    }
    [[nodiscard]] std::size_t number(Cell cell) const {
        const int index = cell.y * columns + cell.x;
        return static_cast<std::size_t>(index);
    }
    [[nodiscard]] Cell cell(std::size_t number) const {
        return {static_cast<int>(number) % columns, static_cast<int>(number) / columns};
    }
    [[nodiscard]] Vec2 centre(Cell cell) const {
        return {area.x + (static_cast<float>(cell.x) + 0.5F) * side,
                area.y + (static_cast<float>(cell.y) + 0.5F) * side};
    }

    Rect area;
    float side;
    int columns, rows;
};

}  // namespace tierline::demo
