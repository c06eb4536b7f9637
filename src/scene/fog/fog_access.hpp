#pragma once

#include <cstddef>
#include <optional>

#include <tierline/fog.hpp>

#include "scene/space/projection.hpp"

namespace tierline::detail {

struct FogAccess {
    static const FogOptions& options(const Fog& fog) { return fog.options_; }

    /// A coordinate in cells from the fog's corner.
    static Point in_cells(const Fog& fog, Vec3 point) {
        const FogOptions& options = fog.options_;
        return {(double{point.x} - options.area.x) / options.cell_size,
                (double{point.y} - options.area.y) / options.cell_size};
    }

    static std::optional<std::size_t> index_at(const Fog& fog, Vec3 point) {
        const auto [x, y] = in_cells(fog, point);
        const bool inside = x >= 0 && y >= 0 && x < fog.cells_.width && y < fog.cells_.height;
        if (!inside) return std::nullopt;
        return static_cast<std::size_t>(static_cast<int>(y) * fog.cells_.width + static_cast<int>(x));
    }

    /// Whether the sight at a point is less than something needs.
    static bool hides(const Fog& fog, Vec3 point, Sight needs) {
        if (needs == Sight::unseen) return false;
        const std::optional<std::size_t> index = index_at(fog, point);
        return !index || fog.sight_[*index] < needs;
    }

    /// A pixel for each cell, within a border of unseen ones. It gets a new revision only if a cell has changed.
    static const Image& shade(const Fog& fog);
};

}  // namespace tierline::detail
