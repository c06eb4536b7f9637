#include "scene/space/hills.hpp"
#include "core/refusal.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {

Status Hills::check(const GroundHeights& heights) {
    const auto [columns, rows] = heights.points;
    if (std::max(columns, rows) > most_points) return {Code::limit, "`points` is past 4097 a side"};
    // Their differences must be finite too.
    const auto is_sound = [](float z) { return finite(4 * z); };
    if (std::min(columns, rows) < 0 || std::ssize(heights.z) != std::ptrdiff_t{columns} * rows)
        return invalid("`z` does not have one value for each of the `points`");
    if (!finite(heights.corner)) return invalid("`corner` is not finite");
    if (!finite(heights.cell_size) || heights.cell_size <= 0)
        return invalid("`cell_size` is not finite and above zero");
    return std::ranges::all_of(heights.z, is_sound) ? Status{} : invalid("`z` holds a value that is not finite");
}

Hills::Hills(GroundHeights heights) : heights_(std::move(heights)) {
    for (const float z : heights_.z) {
        lowest_ = std::min(lowest_, z);
        highest_ = std::max(highest_, z);
    }
}

float Hills::at(Vec2 point) const {
    if (!*this) return 0;
    struct Tap {
        std::size_t first, second;
        float fraction;
    };
    const auto tap = [this](float place, float corner, int count) {
        const double in_cells = (double{place} - corner) / heights_.cell_size;
        const double inside = in_cells > 0 ? std::min(in_cells, count - 1.0) : 0;
        const auto first = static_cast<int>(inside);
        return Tap{static_cast<std::size_t>(first), static_cast<std::size_t>(std::min(first + 1, count - 1)),
                   static_cast<float>(inside - first)};
    };
    const Tap x = tap(point.x, heights_.corner.x, heights_.points.width);
    const Tap y = tap(point.y, heights_.corner.y, heights_.points.height);
    const auto in_row = [&](std::size_t row) {
        const float* z = &heights_.z[row * static_cast<std::size_t>(heights_.points.width)];
        return z[x.first] + (z[x.second] - z[x.first]) * x.fraction;
    };
    const float upper = in_row(y.first);
    return upper + (in_row(y.second) - upper) * y.fraction;
}

Axes Hills::slope_at(Vec2 point, Projection projection) const {
    const auto rise_along = [&](Projected way) {
        const Vec2 step = on_ground(projection.unproject(way)) * (cell_size() / 4);
        return (at(point + step) - at(point - step)) * rise_of(projection) / (cell_size() / 2);
    };
    // On a cliff, or a slope that faces away, it would be a streak or nothing.
    return {{1, -std::clamp(rise_along({1, 0}), -1.F, 1.F)}, {0, 1 - std::clamp(rise_along({0, 1}), -1.F, 0.75F)}};
}

Vec3 Hills::seen_at(Projected point, Projection projection, float above) const {
    if (!*this) return projection.unproject(point, above);
    const auto is_under = [&](float z) { return z <= at(on_ground(projection.unproject(point, z + above))); };
    // Down the ray, in steps of a quarter of a cell, and then by halves.
    const int steps = std::clamp(ceil_to_int(4.0 * relief() / cell_size()), 1, 4096);
    float clear = highest_;
    float under = highest_;
    for (int step = 1; step <= steps && !is_under(under); ++step) {
        clear = std::exchange(under, mix(highest_, lowest_, static_cast<float>(step) / static_cast<float>(steps)));
    }
    for (int halving = 0; halving < 20; ++halving) {
        const float middle = (clear + under) / 2;
        (is_under(middle) ? under : clear) = middle;
    }
    return projection.unproject(point, under + above);
}

}  // namespace tierline::detail
