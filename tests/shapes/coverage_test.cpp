// Holds each kind of shape to a count of sample points, from geometry that shares nothing with the library's.

#include <cmath>
#include <numbers>

#include "shapes/shape_set.hpp"

namespace tierline::test {
namespace {

using Inside = std::function<bool(double x, double y)>;

constexpr double full_turn = 2 * std::numbers::pi;

/// A view that is too wide for one block, with the origin in its middle.
struct Sampled : ShapeSet {
    explicit Sampled(std::uint64_t seed)
        : ShapeSet(seed % 2 == 0 ? Projection::top_down() : Projection::isometric()), random(seed) {
        view = {.viewport = {0, 0, 72, 36}, .zoom = seed % 3 == 0 ? 1.5F : 1};
    }

    Random random;

    std::vector<Vec2> some_points() {
        std::vector<Vec2> points(3 + random.below(3));
        for (Vec2& point : points) point = {random.between(-34, 34), random.between(-18, 18)};
        return points;
    }

    /// The share of a pixel's samples that are inside, as points on the ground.
    [[nodiscard]] double sample(const Inside& inside, int column, int row, int side) const {
        const bool is_isometric = scene.projection().is_isometric();
        double hits = 0;
        for (int down = 0; down < side; ++down) {
            for (int across = 0; across < side; ++across) {
                const double x = (column - 36 + (across + (down + 0.5) / side) / side) / view.zoom;
                const double y = (row - 18 + (down + (across + 0.5) / side) / side) / view.zoom;
                hits += static_cast<int>(is_isometric ? inside(y + x / 2, y - x / 2) : inside(x, y));
            }
        }
        return hits / (side * side);
    }

    /// The library's lines and chords can each be off by a 32nd of a pixel at an edge.
    void expect_coverage(const Inside& inside) const {
        const Bitmap bitmap = shown();
        double worst = 0;
        for (int row = 0; row < 36; ++row) {
            for (int column = 0; column < 72; ++column) {
                const double covered = bitmap.at(column, row).a / 255.0;
                if (covered != sample(inside, column, row, 3))
                    worst = std::max(worst, std::abs(covered - sample(inside, column, row, 16)));
            }
        }
        EXPECT_LE(worst, 0.08);
    }
};

int winding_around(const std::vector<Vec2>& points, double x, double y) {
    int winding = 0;
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        const double side = (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        if (from.y <= y && to.y > y && side > 0) ++winding;
        if (from.y > y && to.y <= y && side < 0) --winding;
        from = to;
    }
    return winding;
}

bool is_in_dash(const ShapeStyle& style, double along) {
    const double period = style.dash + style.gap;
    return style.gap == 0 || std::fmod(along - style.dash_offset + 100 * period, period) < style.dash;
}

bool is_on_path(const std::vector<Vec2>& points, const ShapeStyle& style, double x, double y) {
    double along = 0;
    double past_last = -1;
    for (std::size_t at = 1; at < points.size(); ++at) {
        const double way_x = points[at].x - points[at - 1].x;
        const double way_y = points[at].y - points[at - 1].y;
        const double size = std::sqrt(way_x * way_x + way_y * way_y);
        const double ahead = ((x - points[at - 1].x) * way_x + (y - points[at - 1].y) * way_y) / size;
        const double aside = ((x - points[at - 1].x) * way_y - (y - points[at - 1].y) * way_x) / size;
        const bool is_beside = ahead >= 0 && ahead <= size && std::abs(aside) <= style.width / 2;
        if (is_beside && is_in_dash(style, along + ahead)) return true;
        const bool is_at_corner = past_last > 0 && ahead < 0 && std::hypot(ahead, aside) <= style.width / 2;
        if (is_at_corner && is_in_dash(style, along)) return true;
        along += size;
        past_last = ahead - size;
    }
    return false;
}

class ShapeCoverage : public testing::TestWithParam<std::uint64_t> {};

TEST_P(ShapeCoverage, OfAPolygonFollowsTheNonZeroRule) {
    Sampled set{GetParam()};
    const std::vector<Vec2> points = set.some_points();
    set.paint = [&](Canvas& canvas) { canvas.polygon(points, {.filled = true, .on_ground = true}); };
    set.expect_coverage([&](double x, double y) { return winding_around(points, x, y) != 0; });
}

TEST_P(ShapeCoverage, OfAPathHasFlatEndsRoundedCornersAndDashes) {
    Sampled set{GetParam()};
    const std::vector<Vec2> points = set.some_points();
    ShapeStyle style{.width = set.random.between(0.5F, 9), .on_ground = true};
    if (GetParam() % 4 >= 2) {
        style.dash = set.random.between(3, 12);
        style.gap = set.random.between(2, 5);
        style.dash_offset = set.random.between(-30, 30);
    }
    set.paint = [&](Canvas& canvas) { canvas.path(points, style); };
    set.expect_coverage([&](double x, double y) { return is_on_path(points, style, x, y); });
}

TEST_P(ShapeCoverage, OfAnArcOrASliceLiesBetweenItsAngles) {
    Sampled set{GetParam()};
    const ShapeStyle style{.filled = GetParam() % 4 >= 2, .width = set.random.between(0.5F, 7), .on_ground = true};
    const float radius = set.random.between(4, 34);
    const float from = set.random.between(-500, 500);
    const float sweep = set.random.between(-420, 420);
    set.paint = [&](Canvas& canvas) { canvas.arc({}, radius, Angle::degrees(from), Angle::degrees(sweep), style); };
    set.expect_coverage([&](double x, double y) {
        const double beyond = std::hypot(x, y) - radius;
        if (style.filled ? beyond > 0 : std::abs(beyond) > style.width / 2) return false;
        const double turned = (std::atan2(y, x) * 360 / full_turn - from) * (sweep < 0 ? -1 : 1);
        return std::fmod(turned + 3600, 360) <= std::abs(sweep);
    });
}

TEST_P(ShapeCoverage, OfARingWithAWidthInPixelsIsEvenOnTheScreen) {
    Sampled set{GetParam()};
    const ShapeStyle style{.width = set.random.between(1, 8), .width_in_pixels = true, .on_ground = true};
    const float radius = GetParam() % 4 >= 2 ? set.random.between(1, 5) : set.random.between(5, 20);
    set.paint = [&](Canvas& canvas) { canvas.circle({}, radius, style); };
    const bool is_isometric = set.scene.projection().is_isometric();
    const double wide = radius * (is_isometric ? std::numbers::sqrt2 : 1);
    const double tall = is_isometric ? wide / 2 : wide;
    set.expect_coverage([&](double x, double y) {
        const double across = std::abs(is_isometric ? x - y : x);
        const double down = std::abs(is_isometric ? (x + y) / 2 : y);
        // Within one quarter of an ellipse, the distance falls and then rises.
        double low = 0;
        double high = 1;
        double distance = 0;
        for (int step = 0; step < 11; ++step) {
            const double t = (low + high) / 2;
            const double cosine = (1 - t * t) / (1 + t * t);
            const double sine = 2 * t / (1 + t * t);
            const double off_x = wide * cosine - across;
            const double off_y = tall * sine - down;
            (off_y * tall * cosine > off_x * wide * sine ? high : low) = t;
            distance = std::sqrt(off_x * off_x + off_y * off_y);
        }
        return distance * set.view.zoom <= style.width / 2;
    });
}

TEST_P(ShapeCoverage, OfADashedCircleHasAWholeNumberOfDashes) {
    Sampled set{GetParam()};
    const ShapeStyle style{.width = 2, .dash = 6, .gap = 3, .on_ground = true};
    const float radius = set.random.between(10, 22);
    set.paint = [&](Canvas& canvas) { canvas.circle({}, radius, style); };
    const double dashes = std::round(full_turn * radius / 9);
    set.expect_coverage([&](double x, double y) {
        return std::abs(std::hypot(x, y) - radius) <= 1 &&
               std::fmod((std::atan2(y, x) / full_turn + 1) * dashes, 1) < 2.0 / 3;
    });
}

INSTANTIATE_TEST_SUITE_P(Seeds, ShapeCoverage, testing::Range<std::uint64_t>(0, 8));

}  // namespace
}  // namespace tierline::test
