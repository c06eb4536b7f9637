#include <tierline/box_order.hpp>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/random.hpp>

#include "order/box_checks.hpp"
#include "order/box_rules.hpp"

namespace tierline::test {
namespace {

using Indices = std::vector<std::uint32_t>;

Box unit_at(float x, float y, float z = 0) {
    return {{x, y, z}, {x + 1, y + 1, z + 1}};
}

Indices order_of(const std::vector<Box>& boxes, const std::vector<Rect>& pictures = {}) {
    BoxSorter sorter;
    return boxes_of(sorter.sort(boxes, pictures));
}

std::vector<Rect> pictures_around(const std::vector<Box>& boxes, float margin) {
    std::vector<Rect> pictures(boxes.size());
    std::ranges::transform(boxes, pictures.begin(), [margin](const Box& box) { return picture_around(box, margin); });
    return pictures;
}

bool draws_before(const Indices& order, std::uint32_t first, std::uint32_t second) {
    return std::ranges::find(order, first) < std::ranges::find(order, second);
}

TEST(BoxOrder, NoBoxesAndOneBox) {
    EXPECT_TRUE(order_boxes({}).empty());
    EXPECT_EQ(order_boxes(std::vector{unit_at(3, 4)}), (std::vector<BoxSlice>{{0, -HUGE_VALF, HUGE_VALF}}));
}

TEST(BoxOrder, UnitsAtBothEndsOfALongBuilding) {
    EXPECT_EQ(order_of({{{0, 0, 0}, {5, 1, 2}}, {{0, 1, 0}, {1, 2, 2}}, {{4, -1, 0}, {5, 0, 2}}}), (Indices{2, 0, 1}));
}

TEST(BoxOrder, AUnitOnAPlatformsFarCorner) {
    EXPECT_EQ(order_of({unit_at(0, 0, 1), {{0, 0, 0}, {4, 4, 1}}}), (Indices{1, 0}));
}

TEST(BoxOrder, UnitsOverAndUnderABridge) {
    EXPECT_EQ(order_of({unit_at(0, 0, 1.5F), {{0, 0, 1.25F}, {9, 2, 1.5F}}, unit_at(7, 0.5F)}), (Indices{2, 1, 0}));
}

TEST(BoxOrder, PointsOnBothSidesOfAWall) {
    const Vec3 in_front{1, 1.5F, 1};
    const Vec3 behind{9, -0.5F, 1};
    EXPECT_EQ(order_of({{in_front, in_front}, {{0, 0, 0}, {10, 1, 3}}, {behind, behind}}), (Indices{2, 1, 0}));
}

TEST(BoxOrder, IntersectingAndCoplanarBoxesGoByKeyThenIndex) {
    EXPECT_EQ(order_of({unit_at(0.5F, 0), unit_at(0, 0), unit_at(0, 0.5F)}), (Indices{1, 0, 2}));
    EXPECT_EQ(order_of({{{1, 1, 0}, {3, 3, 0}}, {{0, 0, 0}, {2, 2, 0}}}), (Indices{1, 0}));
}

TEST(BoxOrder, KeysFarFromTheOriginStayApart) {
    EXPECT_EQ(order_of({unit_at(8e6F, 8e6F, 0.25F), unit_at(8e6F, 8e6F, 0)}), (Indices{1, 0}));
}

TEST(BoxOrder, OnlyTheBoxesOfACycleAreCut) {
    std::vector<Box> boxes = three_bar_cycle();
    boxes.push_back({{-9, -9, -2}, {9, 9, -1}});
    boxes.push_back(unit_at(4, 3, 3));
    const std::vector<BoxSlice> slices = order_boxes(boxes);
    const Indices order = boxes_of(slices);
    EXPECT_TRUE(tiles_each_box(slices, boxes.size()));
    EXPECT_GT(slices.size(), boxes.size());
    EXPECT_EQ(std::ranges::count(order, 3U), 1);
    EXPECT_EQ(std::ranges::count(order, 4U), 1);
}

TEST(BoxOrder, OverhangingArtStaysInFrontOfAWallWhoeverWalksBetween) {
    const Box wall{{0, 0, 0}, {20, 1, 2}};
    const Box tree = unit_at(3, 3);
    ASSERT_FALSE(detail::axis_behind(wall, tree));
    ASSERT_LT(detail::box_key(tree), detail::box_key(wall));
    for (int step = 0; step < 80; ++step) {
        const std::vector<Box> boxes{tree, wall, unit_at(static_cast<float>(step) / 4 - 2, 1.5F)};
        EXPECT_TRUE(draws_before(order_of(boxes, pictures_around(boxes, 1)), 1, 0)) << step;
    }
}

TEST(BoxOrder, StillSpritesKeepTheirOrderWhileAWalkerPasses) {
    // The wall needs the nearer bush drawn early, and that must not lift it past the farther one.
    const std::vector<Box> still{{{0, 0, 0}, {12, 1, 2}}, unit_at(9, -2.5F), unit_at(9.25F, -1.75F)};
    for (int step = 0; step < 80; ++step) {
        std::vector<Box> boxes = still;
        boxes.push_back(unit_at(static_cast<float>(step) / 4 - 4, 1));
        EXPECT_TRUE(draws_before(order_of(boxes), 1, 2)) << step;
    }
}

TEST(BoxOrder, AWeakCycleOpensAtTheHighestIndexWithoutACut) {
    // Far is behind near. The plank passes through both, and its key lies between near's and far's.
    const Box far{{0, 0, 0}, {10, 1, 1}};
    const Box near = unit_at(0, 1);
    const Box plank{{0, 0.5F, 0}, {5, 1.5F, 1}};
    EXPECT_EQ(order_of({far, near, plank}), (Indices{2, 0, 1}));
    EXPECT_EQ(order_of({near, far, plank}), (Indices{1, 0, 2}));
    EXPECT_EQ(order_of({plank, near, far}), (Indices{2, 1, 0}));
}

/// The rules written out for every pair: `before[p][q]` if p should draw before q.
std::vector<std::vector<bool>> wanted_pairs(const std::vector<Box>& boxes, const std::vector<Rect>& pictures) {
    std::vector before(boxes.size(), std::vector<bool>(boxes.size()));
    for (std::size_t p = 0; p < boxes.size(); ++p) {
        for (std::size_t q = 0; q < boxes.size(); ++q) {
            const bool meet = detail::Hexagon::of(boxes[p]).overlaps(detail::Hexagon::of(boxes[q])) ||
                              detail::Edges::of(pictures[p]).overlaps(detail::Edges::of(pictures[q]));
            const bool by_key = std::pair{detail::box_key(boxes[p]), p} < std::pair{detail::box_key(boxes[q]), q};
            before[p][q] =
                meet && (detail::axis_apart(boxes[p], boxes[q]) || (by_key && !detail::axis_apart(boxes[q], boxes[p])));
        }
    }
    return before;
}

/// Whether pairs that the order keeps lead from `order[from]` to `order[to]`.
bool forced(const std::vector<std::vector<bool>>& before, const Indices& order, std::size_t from, std::size_t to) {
    Indices reached{order[from]};
    for (std::size_t at = from + 1; at <= to; ++at) {
        if (std::ranges::any_of(reached, [&](std::uint32_t p) { return before[p][order[at]]; })) {
            reached.push_back(order[at]);
        }
    }
    return reached.back() == order[to];
}

std::vector<Box> crowd_with_walls_and_sparks(Random& random) {
    std::vector<Box> boxes;
    for (int i = 0; i < 70; ++i) {
        const Vec3 at{random.between(0, 12), random.between(0, 12), i % 4 == 0 ? random.between(0, 2) : 0};
        const Vec3 size = i % 10 == 1 ? Vec3{6, 0.5F, 2} : Vec3{1, 1, 1.5F};
        boxes.push_back({at, i % 4 == 0 ? at : at + size});
    }
    return boxes;
}

TEST(BoxOrder, APairGivesWayOnlyToOpenACycle) {
    Random random{3};
    int given_way = 0;
    for (int scene = 0; scene < 60; ++scene) {
        const std::vector<Box> boxes = crowd_with_walls_and_sparks(random);
        const std::vector<Rect> pictures = pictures_around(boxes, 0.4F);
        const Indices order = order_of(boxes, pictures);
        ASSERT_EQ(order.size(), order_of(boxes).size()) << "pictures caused a cut in scene " << scene;
        if (order.size() > boxes.size()) continue;
        const auto before = wanted_pairs(boxes, pictures);
        for (std::size_t late = 0; late < order.size(); ++late) {
            for (std::size_t early = 0; early < late; ++early) {
                if (!before[order[late]][order[early]]) continue;
                ++given_way;
                ASSERT_TRUE(forced(before, order, early, late)) << "scene " << scene;
            }
        }
    }
    EXPECT_GT(given_way, 20);
}

TEST(BoxOrder, NoPairIsMissedInALargeCrowd) {
    Random random{8};
    std::vector<Box> boxes;
    for (std::uint32_t i = 0; i < 5000; ++i) {
        // Bars that cross can form cycles, so each direction has a floor of its own.
        const Vec3 at{random.between(0, 120), random.between(0, 120), i % 2 == 0 ? 1.0F : 0.0F};
        boxes.push_back({at, at + (i % 2 == 0 ? Vec3{3, 0.2F, 1} : Vec3{0.2F, 3, 1})});
    }
    const std::vector<BoxSlice> slices = order_boxes(boxes);
    ASSERT_EQ(slices.size(), boxes.size());
    std::vector<std::pair<float, std::size_t>> by_x(slices.size());
    for (std::size_t i = 0; i < slices.size(); ++i) by_x[i] = {boxes[slices[i].box].min.x, i};
    std::ranges::sort(by_x);
    int against_key = 0;
    for (std::size_t i = 0; i < by_x.size(); ++i) {
        for (std::size_t j = i + 1; j < by_x.size() && by_x[j].first < by_x[i].first + 5; ++j) {
            const Box& early = boxes[slices[std::min(by_x[i].second, by_x[j].second)].box];
            const Box& late = boxes[slices[std::max(by_x[i].second, by_x[j].second)].box];
            ASSERT_FALSE(detail::axis_behind(late, early));
            against_key += detail::axis_behind(early, late) && detail::box_key(early) > detail::box_key(late) ? 1 : 0;
        }
    }
    EXPECT_GT(against_key, 500);
}

TEST(BoxOrder, IllFormedBoxesComeLastAndDisturbNothing) {
    const std::vector<Box> boxes{{{NAN, 0, 0}, {1, 1, 1}},       unit_at(1, 0), {{2, 0, 0}, {1, 1, 1}},
                                 {{0, 0, 0}, {HUGE_VALF, 1, 1}}, unit_at(0, 0), {{-3e38F, 0, 0}, {3e38F, 1, 1}}};
    EXPECT_EQ(order_of(boxes), (Indices{4, 1, 0, 2, 3, 5}));
    EXPECT_EQ(order_of({boxes[0]}), Indices{0});
}

TEST(BoxOrder, IllFormedAndMissingPicturesCoverNothing) {
    const std::vector<Box> boxes{unit_at(3, 3), {{0, 0, 0}, {20, 1, 2}}};
    const Rect all{-99, -99, 200, 200};
    EXPECT_EQ(order_of(boxes, {all, all, all}), (Indices{1, 0}));
    EXPECT_EQ(order_of(boxes, {all}), (Indices{0, 1}));
    for (const Rect bad : {Rect{NAN, 0, 1, 1}, Rect{0, 0, -1, 1}, Rect{0, 0, HUGE_VALF, 1}, Rect{}}) {
        EXPECT_EQ(order_of(boxes, {all, bad}), (Indices{0, 1}));
    }
}

TEST(BoxOrder, APileOfEqualBoxesGoesByIndex) {
    Indices expected(100'000);
    std::iota(expected.begin(), expected.end(), 0U);
    EXPECT_EQ(order_of(std::vector(expected.size(), unit_at(2, 2))), expected);
}

TEST(BoxOrder, ADeepStackAgainstTheKeyNeedsNoDeepRecursion) {
    // Each plate lies on a larger one, whose key is higher.
    std::vector<Box> plates;
    Indices expected;
    for (std::uint32_t i = 0; i < 50'000; ++i) {
        const auto side = static_cast<float>(60'000 - i);
        const float z = static_cast<float>(i) / 1024;
        plates.push_back({{0, 0, z}, {side, side, z}});
        expected.push_back(i);
    }
    EXPECT_EQ(order_of(plates), expected);
}

TEST(BoxOrder, ATangleOfIntersectingBoxesKeepsToTheBudget) {
    Random random{5};
    const auto point = [&](float most) {
        return Vec3{random.between(0, most), random.between(0, most), random.between(0, most)};
    };
    std::vector<Box> boxes(2000);
    for (Box& box : boxes) {
        box.min = point(4);
        box.max = box.min + point(4);
    }
    const std::vector<BoxSlice> slices = order_boxes(boxes);
    EXPECT_TRUE(tiles_each_box(slices, boxes.size()));
    EXPECT_LE(slices.size(), 2 * boxes.size() + 4096);
}

TEST(BoxOrder, ASorterForgetsEarlierCallsAndSurvivesAMove) {
    Random random{1};
    const std::vector<Box> crowd = crowd_with_walls_and_sparks(random);
    BoxSorter first;
    EXPECT_TRUE(std::ranges::equal(first.sort(crowd), order_boxes(crowd)));
    BoxSorter second = std::move(first);
    EXPECT_TRUE(std::ranges::equal(second.sort(three_bar_cycle()), order_boxes(three_bar_cycle())));
    EXPECT_TRUE(second.sort({}).empty());
}

TEST(BoxRules, NameTheAxis) {
    EXPECT_EQ(detail::axis_behind(unit_at(0, 0), unit_at(1, 0)), 0);
    EXPECT_EQ(detail::axis_behind(unit_at(0, 0), unit_at(0, 1)), 1);
    EXPECT_EQ(detail::axis_behind(unit_at(0, 0), unit_at(0, 0, 1)), 2);
    EXPECT_FALSE(detail::axis_behind(unit_at(1, 0), unit_at(0, 0)));
    EXPECT_FALSE(detail::axis_behind(unit_at(0, 0), unit_at(2, 0)));
    EXPECT_EQ(detail::axis_apart(unit_at(0, 0), unit_at(2, 0)), 0);
    EXPECT_EQ(detail::box_key(unit_at(1, 2, 4)), 8);
}

}  // namespace
}  // namespace tierline::test
