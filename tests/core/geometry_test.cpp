#include <tierline/geometry.hpp>

#include <climits>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "core/math.hpp"

namespace tierline {
namespace {

TEST(Geometry, RectanglesAreHalfOpen) {
    const IntRect cells{-2, 3, 4, 1};
    EXPECT_TRUE(cells.contains(-2, 3) && cells.contains(1, 3));
    EXPECT_FALSE(cells.contains(2, 3) || cells.contains(0, 4) || cells.contains(-3, 3));
    const Rect area = cells;
    EXPECT_TRUE(area.contains(-2, 3) && area.contains(1.5F, 3.5F));
    EXPECT_FALSE(area.contains(2, 3) || area.contains(0, 4) || area.contains(0, 2.5F));
}

TEST(Geometry, LengthNeitherOverflowsNorUnderflows) {
    EXPECT_EQ(length(Vec2{3, -4}), 5);
    EXPECT_EQ(length(Vec3{2, 3, 6}), 7);
    EXPECT_FLOAT_EQ(length(Vec2{3e30F, 4e30F}), 5e30F);
    EXPECT_FLOAT_EQ(length(Vec2{3e-30F, 4e-30F}), 5e-30F);
}

TEST(Geometry, MixIsExactAtBothEnds) {
    EXPECT_EQ(mix(1e30F, 0.1F, 0), 1e30F);
    EXPECT_EQ(mix(1e30F, 0.1F, 1), 0.1F);
    EXPECT_EQ(mix(-3e38F, 3e38F, 0.5F), 0);
    EXPECT_EQ(mix(Vec2{0, 8}, Vec2{4, 0}, 0.25F), (Vec2{1, 6}));
    EXPECT_EQ(mix(Vec3{0, 0, 1}, Vec3{1, 2, 0}, 2), (Vec3{2, 4, -1}));
}

TEST(Geometry, Intersection) {
    EXPECT_EQ(intersection({0, 0, 10, 10}, {5, -5, 10, 8}), (IntRect{5, 0, 5, 3}));
    EXPECT_TRUE(intersection({0, 0, 10, 10}, {10, 0, 10, 10}).empty());
    EXPECT_TRUE(intersection({0, 0, 10, 10}, {5, 5, -3, 2}).empty());
    EXPECT_EQ(intersection({5, 5, INT_MAX, INT_MAX}, {9, 9, INT_MAX, 1}), (IntRect{9, 9, INT_MAX - 4, 1}));
    EXPECT_TRUE(intersection({INT_MIN, 0, INT_MIN, 1}, {INT_MAX, 0, INT_MAX, 1}).empty());
}

TEST(Angles, QuarterTurnsAreExact) {
    for (const float turns : {-1000.0F, -1.0F, 0.0F, 2.0F, 1000.0F}) {
        EXPECT_EQ(Angle::degrees(360 * turns).direction(), (Vec2{1, 0}));
        EXPECT_EQ(Angle::degrees(360 * turns + 90).direction(), (Vec2{0, 1}));
        EXPECT_EQ(Angle::degrees(360 * turns + 180).direction(), (Vec2{-1, 0}));
        EXPECT_EQ(Angle::degrees(360 * turns + 270).direction(), (Vec2{0, -1}));
    }
    EXPECT_EQ(Angle::of({0, 0}), Angle{});
    EXPECT_EQ(Angle::of({2, 2}), Angle::degrees(45));
    EXPECT_EQ(Angle::of({0, -3}), Angle::degrees(-90));
    EXPECT_EQ(Angle::of({-3, 0}), Angle::degrees(180));
    EXPECT_FLOAT_EQ(Angle::radians(std::numbers::pi_v<float>).in_degrees(), 180);
}

TEST(Angles, AgreeWithTheCLibraryToAFloatsPrecision) {
    for (int step = -8000; step <= 8000; ++step) {
        const float degrees = static_cast<float>(step) * 0.137F;
        const double radians = degrees * std::numbers::pi / 180;
        const Vec2 direction = Angle::degrees(degrees).direction();
        ASSERT_NEAR(direction.x, std::cos(radians), 4e-8) << degrees;
        ASSERT_NEAR(direction.y, std::sin(radians), 4e-8) << degrees;
        const double back = std::atan2(double{direction.y}, double{direction.x}) * 180 / std::numbers::pi;
        ASSERT_FLOAT_EQ(Angle::of(direction).in_degrees(), static_cast<float>(back)) << degrees;
    }
}

TEST(Angles, TurnTheShortWayAndNeverOvershoot) {
    const auto turned = [](float from, float to, float limit) {
        return Angle::degrees(from).towards(Angle::degrees(to), Angle::degrees(limit)).in_degrees();
    };
    EXPECT_EQ(turned(0, 90, 30), 30);
    EXPECT_EQ(turned(0, 270, 30), -30);
    EXPECT_EQ(turned(170, -100, 30), -160);
    EXPECT_EQ(turned(10, 20, 30), 20);
    EXPECT_EQ(turned(0, 90, -30), 30);
}

TEST(Rounding, SaturatesAndTakesNaN) {
    EXPECT_EQ(detail::floor_to_int(-1.5), -2);
    EXPECT_EQ(detail::floor_to_int(-2), -2);
    EXPECT_EQ(detail::ceil_to_int(1.25), 2);
    EXPECT_EQ(detail::floor_to_int(1e300), 1 << 30U);
    EXPECT_EQ(detail::floor_to_int(NAN), -(1 << 30U));
}

TEST(Edges, GrowFromEmptyAndOverlapOnlyByArea) {
    detail::Edges edges;
    EXPECT_EQ(edges.rect(), Rect{});
    EXPECT_FALSE(edges.overlaps(detail::Edges::of({-9, -9, 20, 20})));
    edges.add(Vec2{1, 5});
    edges.add(Vec2{4, 3});
    EXPECT_EQ(edges.rect(), (Rect{1, 3, 3, 2}));
    EXPECT_TRUE(edges.overlaps(detail::Edges::of({3, 4, 5, 5})));
    EXPECT_FALSE(edges.overlaps(detail::Edges::of({4, 4, 5, 5})));
}

TEST(Geometry, WellFormedBoxes) {
    EXPECT_TRUE(detail::well_formed(Box{}));
    EXPECT_FALSE(detail::well_formed({{0, 0, 1}, {1, 1, 0}}));
    EXPECT_FALSE(detail::well_formed({{0, 0, 0}, {1, HUGE_VALF, 1}}));
}

}  // namespace
}  // namespace tierline
