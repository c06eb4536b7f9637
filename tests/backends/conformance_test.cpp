// Quads, images and markers, on every back end, against the reference renderer.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "backends/conformance.hpp"
#include "support/ground_show.hpp"

namespace tierline::test {
namespace {

TEST_P(Conformance, ClearsOrKeepsTheTarget) {
    EXPECT_TRUE(draws_alike(amber));
    EXPECT_TRUE(draws_alike(slate));
    list.add(whole(list, sheet, 3, 4));
    EXPECT_TRUE(target->render(list, {}));
    EXPECT_TRUE(matches(target->read(), reference(list, size, slate), tolerance(2)));
}

TEST_P(Conformance, TintsAndBlendsOnOpaqueAndTranslucentTargets) {
    list.add(whole(list, image(noise({120, 60}, 2))));
    float y = 1;
    for (const Blend blend : {Blend::normal, Blend::additive, Blend::multiply}) {
        float x = 1;
        for (const Color tint : {white, amber, red, white.faded(0.3F), Color{90, 40, 200, 0}, Color{}}) {
            Quad quad = sprite({x, y});
            quad.tint = tint;
            quad.blend = blend;
            list.add(quad);
            list.add(solid({x, y + 12, 14, 12}, tint, blend));
            x += 20;
        }
        y += 28;
    }
    EXPECT_TRUE(draws_alike());
    EXPECT_TRUE(draws_alike(Color{}));
    open({});
    EXPECT_TRUE(target->render(DrawList{}, {.clear = amber}));
    EXPECT_TRUE(target->render(list, {}));
    EXPECT_TRUE(matches(target->read(), reference(list, size, amber), tolerance(2)));
}

TEST_P(Conformance, AddsLightThroughATintWithNoAlpha) {
    const Image block = image(Bitmap{{12, 9}, white});
    for (const Color clear : {slate, Color{}}) {
        for (const Blend blend : {Blend::normal, Blend::additive}) {
            list.clear();
            add_grid(Filter::nearest, [&](Quad& quad, float i, int left, int top) {
                quad = whole(list, block);
                if (i > 1) spin(quad, i, left, top);
                if (i > 8) quad.texture = Quad::solid;
                quad.filter = left < 60 ? Filter::nearest : Filter::linear;
                quad.tint = {90, 40, 100, 0};
                quad.blend = blend;
            });
            const Bitmap drawn = draw(clear);
            const Bitmap expected = reference(list, size, clear);
            for (int i = 0; i < 12; ++i) {
                const auto middle = [i](const Bitmap& of) {
                    return Bitmap{{1, 1}, of.at(i % 4 * 30 + 15, i / 4 * 30 + 15)};
                };
                EXPECT_NE(middle(expected).at(0, 0), clear);
                EXPECT_TRUE(matches(middle(drawn), middle(expected), tolerance(1))) << i;
            }
        }
    }
}

TEST_P(Conformance, DrawsTeamColoursInOrder) {
    const Image mask = image(noise({12, 9}, 3));
    for (int unit = 0; unit < 12; ++unit) {
        list.add(sprite({unit * 8.0, unit * 3.0}));
        Quad team = whole(list, mask, unit * 8, unit * 3);
        team.blend = Blend::additive;
        team.tint = unit % 2 == 0 ? red : Color::rgb(0x3060FF);
        list.add(team);
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, FlipsAndTurnsByQuarters) {
    double x = 12;
    for (const float a : {1.0F, -1.0F}) {
        for (const float b : {1.0F, -1.0F}) {
            for (const Filter filter : {Filter::nearest, Filter::linear}) {
                const double y = filter == Filter::nearest ? 12.5 : 56;
                list.add(sprite({x + y - std::floor(y), y, {a, 0}, {0, b}}, filter));
                list.add(sprite({x + y - std::floor(y), y + 22, {0, a}, {b, 0}}, filter));
            }
            x += 28;
        }
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, PlacesUnscaledQuadsBetweenPixels) {
    double y = -1.5;
    for (const double x : {-1.5, -0.5, 0.5, 1.5, 0.25, 0.499, 0.501, 0.75}) {
        list.add(sprite({x, y}));
        list.add(sprite({x + 40, y}, Filter::linear));
        list.add(solid({static_cast<float>(x) + 80, static_cast<float>(y), 7.5F, 6.25F}, amber));
        y += 11.25;
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, MovesInEvenSteps) {
    const Image bar = image(Bitmap{{4, 1}, white});
    for (int step = 0; step < 4; ++step) list.add(whole(list, bar, step - 1.5, step));
    const Bitmap drawn = draw(black);
    for (int step = 0; step < 4; ++step) {
        EXPECT_EQ(drawn.at(step + 1, step), white);
        EXPECT_EQ(drawn.at(step + 2, step), black);
    }
}

TEST_P(Conformance, BreaksTiesAsTheReferenceDoesAtWholeZooms) {
    double y = 0;
    for (const float zoom : {0.25F, 0.5F, 2.0F, 3.0F}) {
        list.add(sprite({0, y, {zoom, 0}, {0, zoom}}));
        list.add(sprite({40.5, y + 0.5, {zoom, 0}, {0, zoom}}));
        list.add(sprite({118, y, {-zoom, 0}, {0, zoom}}));
        y += 12 * zoom;
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, Scales) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        list.clear();
        add_grid(filter, [](Quad& quad, float i, int, int) {
            quad.transform.across = {(0.2F + i * 0.17F) * (i > 7 ? -1.0F : 1.0F), 0};
            quad.transform.down = {0, 2.6F - i * 0.21F};
        });
        EXPECT_TRUE(draws_nearly_alike());
    }
}

TEST_P(Conformance, RotatesAndShears) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        list.clear();
        add_grid(filter, spin);
        EXPECT_TRUE(draws_nearly_alike());
    }
}

TEST_P(Conformance, DrawsThinLinesAndHugeQuads) {
    list.add({.transform = {-1e6, 70.25, {3e6F, 0}, {0, 1e7F}}, .tint = amber});
    list.add({.transform = {3.3, 2.2, {110, 41}, {-0.5F, 1.5F}}, .tint = green});
    list.add({.transform = {-3000.3, -980.2, {6000, 2000}, {-0.4F, 1.2F}}, .clip = {0, 0, 100, 60}, .tint = red});
    EXPECT_TRUE(draws_nearly_alike());
}

TEST_P(Conformance, ClipsEachQuad) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        list.clear();
        add_grid(filter, [](Quad& quad, float i, int left, int top) {
            if (i > 3) spin(quad, i, left, top);
            quad.clip = PackedRect::of({left + 12, top + 11, 3 + static_cast<int>(i), 7});
        });
        EXPECT_TRUE(draws_nearly_alike());
    }
    list.clear();
    for (const double x : {-5.0, 113.0}) {
        for (const double y : {-4.0, 85.0}) list.add(sprite({x, y}));
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, SlicesMeetWithNoGapOrOverlap) {
    const Image glass = image(Bitmap{{10, 10}, amber});
    for (int left = 0; left < 120; left += 7) {
        Quad slice = whole(list, glass);
        slice.transform = {-20, -150, {30, 7}, {-7, 30}};
        slice.clip = PackedRect::of({left, 0, 7, 90});
        slice.filter = Filter::linear;
        list.add(slice);
    }
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, ShowsNoNeighbourAndNoSeamBetweenTiles) {
    Bitmap atlas{{24, 24}, red};
    for (int i = 0; i < 64; ++i) atlas.at(8 + i % 8, 8 + i / 8) = green;
    const Image tiles = image(atlas);
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const float zoom : {1.3F, 0.7F, 1.0F, 2.0F, 6.1F}) {
            list.clear();
            for (int i = 0; i < 24 * 24; ++i) {
                const int row = i / 24;
                list.add({.transform = {(i % 24 * 8 - 0.5) * zoom, (row * 8 - 0.5) * zoom, {zoom, 0}, {0, zoom}},
                          .source = {8, 8, 16, 16},
                          .texture = list.use(tiles),
                          .filter = filter});
            }
            const Bitmap drawn = draw();
            EXPECT_TRUE(matches(drawn, Bitmap{size, green}, 0)) << "zoom " << zoom;
        }
    }
}

TEST_P(Conformance, LeavesNoDarkFringe) {
    Bitmap edge{{2, 2}};
    edge.at(0, 0) = white;
    Quad quad = whole(list, image(edge));
    quad.transform = {10, 10, {4, 0}, {0, 4}};
    quad.filter = Filter::linear;
    list.add(quad);
    const Bitmap drawn = draw(white);
    EXPECT_TRUE(matches(drawn, Bitmap{size, white}, 0));
}

TEST_P(Conformance, DrawsTwentyThousandSprites) {
    open({}, {200, 100});
    const Image dot = image(Bitmap{{1, 1}, green});
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 200; ++x) list.add(whole(list, dot, x, y));
    }
    EXPECT_TRUE(matches(draw(), Bitmap{size, green}, 0));
}

TEST_P(Conformance, KeepsTheOrderAmongManyImages) {
    std::vector<Image> images;
    images.reserve(40);
    for (unsigned i = 0; i < 40; ++i) images.push_back(image(noise({6, 20}, i)));
    for (unsigned i = 0; i < 110; ++i) list.add(whole(list, images[i * 7 % 40], i * 3 % 114, i > 37 ? 20 + i / 2 : 0));
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, DrawsTheLastTileOfAnImagePastTheTextureLimit) {
    for (const auto& [limit, height] : {std::pair{4096, 4112}, {0, max_image_side}}) {
        open({.max_texture_side = limit});
        list.clear();
        Quad tile = whole(list, image(noise({16, height}, 4)));
        tile.source = PackedRect::of({0, height - 16, 16, 16});
        list.add(tile);
        EXPECT_TRUE(draws_alike());
    }
}

TEST_P(Conformance, JoinsThePagesOfAnImagePastTheTextureLimit) {
    open({.max_texture_side = 7});
    list.add(whole(list, sheet, -3, 70));
    EXPECT_TRUE(draws_alike());
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        list.clear();
        add_grid(filter, [](Quad& quad, float i, int left, int top) {
            quad.transform.across = {1.7F, 0};
            if (i > 2) spin(quad, i, left, top);
        });
        EXPECT_TRUE(draws_nearly_alike());
    }
}

TEST_P(Conformance, FollowsEditsEvenWithinOneList) {
    for (unsigned frame = 0; frame < 3; ++frame) {
        list.clear();
        for (unsigned view = 0; view <= frame; ++view) {
            list.add(whole(list, sheet, view * 30));
            const Bitmap next = noise(sheet.size(), 10 + frame * 3 + view);
            std::ranges::copy(next.pixels(), sheet.edit().begin());
        }
        EXPECT_TRUE(draws_alike());
    }
}

TEST_P(Conformance, FollowsEditsOfPartsOnAnyPagesAndAfterFramesThatItMissed) {
    std::mt19937 random{3};
    const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
    const auto edit_parts = [&](int count, bool each_is_listed) {
        for (; count > 0; --count) {
            const IntRect area{below(28) - 4, below(28) - 4, below(12), below(12)};
            paint_part(sheet, area, Color::rgb(static_cast<std::uint32_t>(below(1U << 24U))));
            if (each_is_listed) std::ignore = DrawList{}.use(sheet);
        }
    };
    for (const int limit : {0, 9}) {
        open({.max_texture_side = limit}, {60, 24});
        for (int frame = 0; frame < 12; ++frame) {
            list.clear();
            for (const Filter filter : {Filter::nearest, Filter::linear}) {
                edit_parts(frame % 5 == 4 ? 40 : below(3), frame == 9);
                Quad quad = whole(list, sheet, filter == Filter::nearest ? 0 : 30);
                quad.filter = filter;
                list.add(quad);
            }
            if (frame % 4 != 2) {
                ASSERT_TRUE(draws_alike()) << "frame " << frame;
            }
        }
    }
}

TEST_P(Conformance, UploadsOnlyThePartThatWasEdited) {
    Image canvas = image(Bitmap{{40, 30}, red});
    list.add(whole(list, canvas));
    draw();
    for (int x = 10; x < 13; ++x) {
        // A pixel that changes against the promise shows whether more was sent.
        const std::span<Color> pixels = canvas.edit({x, 5, 1, 2});
        pixels.begin()[5 * 40 + x] = pixels.begin()[5 * 40 + 30] = green;
        list.clear();
        list.add(whole(list, canvas));
        const Bitmap drawn = draw();
        EXPECT_EQ(drawn.at(x, 5), green);
        EXPECT_EQ(drawn.at(30, 5), GetParam().uploads_parts ? red : green);
    }
}

TEST_P(Conformance, TellsApartImagesWithOneId) {
    for (unsigned seed = 0; seed < 3; ++seed) {
        list.clear();
        list.add(whole(list, sheet));
        list.add(whole(list, *Assets{}.add_image(noise({24, 24}, 20 + seed)), 30));
        EXPECT_TRUE(draws_alike());
    }
}

TEST_P(Conformance, DrawsTheSameAfterLosingTheDevice) {
    add_grid(Filter::linear, spin);
    const Bitmap before = draw();
    target->lose_device();
    EXPECT_TRUE(matches(draw(), before, 0));
}

TEST_P(Conformance, SkipsQuadsThatMeanNothing) {
    list.add(sprite({NAN, 0}));
    list.add(sprite({0, 0, {INFINITY, 0}, {0, 1}}));
    list.add(sprite({20, 20, {1, 1}, {2, 2}}));
    list.add(sprite({1e300, -1e300}));
    list.add(sprite({5.4999, 5, {1e-4F, 0}, {0, 1}}));
    list.add({.source = {20, 20, 25, 24}, .texture = list.use(sheet)});
    list.add({.source = {9, 9, 3, 3}, .texture = list.use(sheet)});
    list.add({.texture = 77});
    list.add({.transform = {0, 0, {50, 0}, {0, 50}}, .clip = {30, 30, 10, 10}});
    const Bitmap drawn = draw();
    EXPECT_TRUE(matches(drawn, Bitmap{size, slate}, 0));
}

TEST_P(Conformance, KeepsExtremeQuadsInsideTheirClips) {
    constexpr std::array sizes{0.0F, 1e-30F, 1e-3F, 0.3F, 1.0F, 7.0F, 4e4F, 1e9F, 3e38F};
    std::mt19937 random{5};
    const auto any = [&] { return sizes[random() % sizes.size()] * (random() % 2 == 0 ? 1.0F : -1.0F); };
    open({.max_texture_side = 9});
    for (int i = 0; i < 600; ++i) {
        Quad quad = sprite({50.0 + any(), 40.0 + any(), {any(), any()}, {any(), any()}},
                           i % 2 == 0 ? Filter::nearest : Filter::linear);
        if (i % 3 == 0) quad.transform.across.y = quad.transform.down.x = 0;
        quad.clip = {46, 36, 54, 44};
        list.add(quad);
    }
    Bitmap drawn = draw();
    EXPECT_NE(drawn, (Bitmap{size, slate}));
    for (int i = 0; i < 64; ++i) drawn.at(46 + i % 8, 36 + i / 8) = slate;
    EXPECT_TRUE(matches(drawn, Bitmap{size, slate}, 0));
}

TEST_P(Conformance, CallsMarkersWhenWhatLiesBeforeIsDrawn) {
    open();
    list.add(Marker{.tag = 1});
    list.add(solid({0, 0, 4, 4}, red));
    list.add(Marker{.tag = 2});
    list.add(solid({0, 0, 4, 4}, green));
    list.add(Marker{.tag = 3});
    std::vector<std::function<Bitmap()>> seen;
    const auto look = [&](const Marker& marker) {
        seen.push_back(target->snapshot());
        EXPECT_EQ(marker.tag, seen.size());
    };
    EXPECT_TRUE(target->render(list, {.clear = slate, .on_marker = look}));
    ASSERT_EQ(seen.size(), 3U);
    EXPECT_EQ((std::array{seen[0]().at(1, 1), seen[1]().at(1, 1), seen[2]().at(1, 1)}),
              (std::array{slate, red, green}));
}

TEST_P(Conformance, SurvivesAMarkerThatThrows) {
    open();
    list.add(whole(list, sheet));
    list.add(Marker{});
    list.add(whole(list, sheet, 40));
    EXPECT_THROW(target->render(list, {.on_marker = [](const Marker&) { throw std::runtime_error("the game's"); }}),
                 std::runtime_error);
    EXPECT_TRUE(draws_alike());
}

TEST_P(Conformance, DrawsTheGamesOwnTextureOrSaysThatItCannot) {
    open();
    const Image own = *assets.add_texture(target->games_texture(sheet.texture().bitmap), sheet.size());
    DrawList with_own;
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::nearest}) {
        Quad quad = sprite({30.25 * static_cast<double>(with_own.quads().size()), 3, {2, 0}, {0, 2}}, filter);
        if (!GetParam().exact) list.add(quad);
        quad.texture = with_own.use(own);
        with_own.add(quad);
    }
    for (DrawList* each : {&list, &with_own}) each->add(solid({0, 50, 9, 9}, red));
    EXPECT_EQ(target->render(with_own, {.clear = slate}).code(), GetParam().exact ? Code::unsupported : Code::ok);
    EXPECT_TRUE(is_nearly_alike(target->read()));
}

TEST_P(Conformance, WhatItKeepsOfEarlierFramesNeverShows) {
    open({}, {150, 140});
    GroundShow show{size, 5};
    for (int frame = 0; frame < 60; ++frame) {
        show.change();
        if (frame % 25 == 24) target->lose_device();
        const DrawList from_scene = show.list(frame < 30 ? 0 : static_cast<std::size_t>(frame % 2));
        ASSERT_TRUE(target->render(from_scene, {.clear = show.clear()}));
        const Bitmap drawn = target->read();
        // With no clear colour, nothing kept is used.
        list.clear();
        ASSERT_TRUE(target->render(list, {.clear = show.clear()}));
        ASSERT_TRUE(target->render(from_scene, {}));
        ASSERT_TRUE(matches(drawn, target->read(), tolerance(1))) << "frame " << frame;
    }
}

INSTANTIATE_TEST_SUITE_P(, Conformance, testing::ValuesIn(all_backends()), testing::PrintToStringParamName());

}  // namespace
}  // namespace tierline::test
