#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Camera = SceneTest;

TEST_F(Camera, StaysWithinAMapOrIsCentredOnASmallOne) {
    view.zoom = 2;
    view.centre = {-5, 500};
    view.keep_within({0, 0, 300, 200});
    EXPECT_EQ(view.centre, (Projected{25, 175}));
    view.zoom = 0.4F;
    view.keep_within({0, 0, 300, 200});
    EXPECT_EQ(view.centre, (Projected{125, 100}));
}

TEST_F(Camera, SnappedItShowsPixelArtTheSameUnderAnyFilter) {
    put('a', {.at = {50, 50}});
    for (const int side : {100, 99}) {
        view = {.viewport = {0, 0, side, side}, .centre = {47.3F, 51.8F}, .zoom = 1.2F};
        view.snap();
        const View once = view;
        view.snap();
        EXPECT_EQ(view.centre, once.centre);
        const Bitmap sharp = picture();
        view.filter = Filter::linear;
        view.snap();
        EXPECT_TRUE(picture() == sharp);
        const Pixel corner = scene.to_pixel(view, {45, 40});
        EXPECT_EQ(corner.x, std::floor(corner.x));
        EXPECT_EQ(letter_at(static_cast<int>(corner.x), static_cast<int>(corner.y)), 'a');
        EXPECT_EQ(letter_at(static_cast<int>(corner.x) - 1, static_cast<int>(corner.y)), '.');
    }
    view.zoom = 0.3F;
    view.snap();
    EXPECT_EQ(view.zoom, 1 / 3.F);
}

TEST_F(Camera, SnappedItTellsWhereThingsShowInAnOddViewport) {
    put('a', {.at = {1025, 10}});
    for (const float zoom : {3.F, 5.F, 1 / 3.F}) {
        for (int step = 0; step < 100; ++step) {
            view = {.viewport = {0, 0, 301, 301}, .centre = {1000 + 0.37F * static_cast<float>(step), 0}, .zoom = zoom};
            view.snap();
            ASSERT_NEAR(list().quads()[0].transform.x, scene.to_pixel(view, {1020, 0}).x, 0.02) << zoom << ' ' << step;
        }
    }
}

TEST_F(Camera, WhatItFollowsStandsStillBetweenTicksUntilItEnds) {
    const TaskId hero = scene.spawn(Sprite{block('h')}, {.layer = air}, [](Self self) {
        return sequence(self, move_to(self, {13, 7}, 130ms), move_to(self, {-9, 31}, 120ms));
    });
    view.centre = {};
    const Bitmap still = picture();
    int shown = 0;
    for (int tick = 0; tick < 3; ++tick) {
        scene.update(100ms);
        for (int step = 0; step < 10; ++step) {
            view.between_ticks = static_cast<float>(step) / 10;
            const std::optional<Vec3> place = scene.position(hero, view);
            if (!place) continue;
            view.centre = scene.projection().project(*place);
            EXPECT_TRUE(picture() == still) << tick << ' ' << step;
            ++shown;
        }
    }
    EXPECT_EQ(shown, 25);
}

}  // namespace
}  // namespace tierline::test
