// Holds the box order against a ray caster, which knows nothing of its rules.

#include <algorithm>
#include <array>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/box_order.hpp>
#include <tierline/random.hpp>

#include "order/box_checks.hpp"

namespace tierline::test {
namespace {

struct Rays {
    int layered = 0;  ///< Those that hit several boxes.
    int wrong = 0;
};

/// Follows the points (a, b, 0) + t (1, 1, 1). A slice is wrong if it is painted over something wholly nearer.
void cast_ray(std::span<const Box> boxes, std::span<const BoxSlice> slices, double a, double b, Rays& rays) {
    double enters_nearest = -HUGE_VAL;
    double leaves_nearest = -HUGE_VAL;
    int hits = 0;
    bool wrong = false;
    for (const BoxSlice& slice : slices) {
        if (a - b < slice.left || a - b >= slice.right) continue;
        const Box& box = boxes[slice.box];
        const double enters = std::max({box.min.x - a, box.min.y - b, double{box.min.z}});
        const double leaves = std::min({box.max.x - a, box.max.y - b, double{box.max.z}});
        if (enters > leaves) continue;
        ++hits;
        wrong = wrong || (leaves <= enters_nearest && enters < leaves_nearest);
        if (enters >= enters_nearest) {
            leaves_nearest = enters == enters_nearest ? std::max(leaves, leaves_nearest) : leaves;
            enters_nearest = enters;
        }
    }
    rays.layered += hits > 1 ? 1 : 0;
    rays.wrong += wrong ? 1 : 0;
}

/// A grid of rays that graze no edge of a box with round coordinates.
Rays cast_rays(std::span<const Box> boxes, std::span<const BoxSlice> slices, double reach, int across) {
    Rays rays;
    const double step = 2 * reach / across;
    for (int i = 0; i < across; ++i) {
        for (int j = 0; j < across; ++j) {
            cast_ray(boxes, slices, (i + 0.3271) * step - reach, (j + 0.7071) * step - reach, rays);
        }
    }
    return rays;
}

bool intersect(const Box& p, const Box& q) {
    return p.min.x < q.max.x && q.min.x < p.max.x && p.min.y < q.max.y && q.min.y < p.max.y && p.min.z < q.max.z &&
           q.min.z < p.max.z;
}

struct Recipe {
    float room = 7;
    std::size_t tries = 100;
    bool whole_numbers = true;  ///< Makes many boxes touch.
    bool flats = false;
};

/// Bars along every axis that do not pass through each other.
std::vector<Box> dense_scene(Random& random, const Recipe& recipe) {
    const auto number = [&](float low, float high) {
        const float value = random.between(low, high);
        return recipe.whole_numbers ? std::floor(value) : value;
    };
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < recipe.tries; ++i) {
        std::array<float, 3> size{number(1, 2.2F), number(1, 2.2F), number(1, 2.2F)};
        size.at(random.below(3)) = number(1, 7);
        if (recipe.flats && random.below(3) == 0) size.at(random.below(3)) = 0;
        const Vec3 min{number(0, recipe.room), number(0, recipe.room), number(0, recipe.room)};
        const Box box{min, min + Vec3{size[0], size[1], size[2]}};
        if (std::ranges::none_of(boxes, [&](const Box& other) { return intersect(box, other); })) boxes.push_back(box);
    }
    return boxes;
}

void expect_right_pictures(const Recipe& recipe, int scenes, bool with_pictures) {
    Random random{7};
    BoxSorter sorter;
    int cut_scenes = 0;
    int layered = 0;
    for (int scene = 0; scene < scenes; ++scene) {
        const std::vector<Box> boxes = dense_scene(random, recipe);
        std::vector<Rect> pictures;
        pictures.reserve(boxes.size());
        for (const Box& box : boxes) pictures.push_back(with_pictures ? picture_around(box, 1) : Rect{});
        const std::span<const BoxSlice> slices = sorter.sort(boxes, pictures);
        ASSERT_TRUE(tiles_each_box(slices, boxes.size())) << "scene " << scene;
        const Rays rays = cast_rays(boxes, slices, recipe.room + 1, 48);
        ASSERT_EQ(rays.wrong, 0) << "scene " << scene;
        layered += rays.layered;
        cut_scenes += slices.size() > boxes.size() ? 1 : 0;
    }
    EXPECT_GT(layered, 500 * scenes);
    EXPECT_GT(cut_scenes, scenes / 20);
}

TEST(BoxRays, TouchingBoxes) {
    expect_right_pictures({}, 50, false);
}

TEST(BoxRays, FlatBoxes) {
    expect_right_pictures({.flats = true}, 50, false);
}

TEST(BoxRays, BoxesOffTheGrid) {
    expect_right_pictures({.tries = 200, .whole_numbers = false, .flats = true}, 50, false);
}

TEST(BoxRays, OverhangingArtNeverOutweighsHiding) {
    expect_right_pictures({.flats = true}, 50, true);
}

TEST(BoxRays, OneLargeTangle) {
    expect_right_pictures({.room = 22, .tries = 3000, .flats = true}, 1, true);
}

TEST(BoxRays, NoOrderOfWholeBarsIsRightButTheSlicesAre) {
    const std::vector<Box> bars = three_bar_cycle();
    std::vector<BoxSlice> whole(3);
    for (std::uint32_t i = 0; i < 3; ++i) whole[i] = {i, -HUGE_VALF, HUGE_VALF};
    do {
        EXPECT_GT(cast_rays(bars, whole, 4, 40).wrong, 0);
    } while (std::ranges::next_permutation(whole, {}, &BoxSlice::box).found);
    EXPECT_EQ(cast_rays(bars, order_boxes(bars), 4, 40).wrong, 0);
}

TEST(BoxRays, ThreePilesInACycle) {
    std::vector<Box> boxes(3000);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = three_bar_cycle()[i % 3];
    const std::vector<BoxSlice> slices = order_boxes(boxes);
    EXPECT_TRUE(tiles_each_box(slices, boxes.size()));
    EXPECT_LE(slices.size(), 2 * boxes.size());
    EXPECT_EQ(cast_rays(boxes, slices, 4, 16).wrong, 0);
}

}  // namespace
}  // namespace tierline::test
