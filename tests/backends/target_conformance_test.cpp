// Targets and erasing, on every back end, against the reference renderer.

#include <gtest/gtest.h>

#include <chrono>
#include <vector>

#include "backends/conformance.hpp"
#include "support/ground_show.hpp"

namespace tierline::test {
namespace {

Quad blended(Quad quad, Blend blend, Color tint = white) {
    quad.blend = blend;
    quad.tint = tint;
    return quad;
}

Quad enlarged(Quad quad, float scale, Filter filter = Filter::nearest) {
    quad.transform.across = {scale, 0};
    quad.transform.down = {0, scale};
    quad.filter = filter;
    return quad;
}

/// Gives the target a new revision that shows an image.
void redraw_with(Image& target, const Image& shown, Color clear = {}) {
    DrawList& pass = *target.redraw(clear);
    pass.add(whole(pass, shown));
}

TEST_P(Conformance, ShowsATargetAsTheImageThatItHolds) {
    const Image picture = sheet;
    sheet = *assets.add_target(picture.size());
    list.add(whole(list, sheet));
    const Bitmap before_any_pass = draw();
    EXPECT_TRUE(matches(before_any_pass, Bitmap{size, slate}, 0));

    redraw_with(sheet, picture);
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::mipmap}) {
        list.clear();
        add_grid(filter, spin);
        EXPECT_TRUE(draws_nearly_alike());
    }
}

TEST_P(Conformance, BlendsInATargetOverAnyClearColour) {
    Image page = *assets.add_target({110, 60});
    for (const Color clear : {Color{}, black, white, amber}) {
        DrawList& pass = *page.redraw(clear);
        double y = -3;
        // Those that follow an erasing quad meet pixels that are no longer opaque.
        for (const Blend blend : {Blend::normal, Blend::erase, Blend::additive, Blend::multiply}) {
            double x = -2;
            for (const Color tint : {white, amber, Color{90, 40, 200, 0}, Color{}}) {
                pass.add(blended(whole(pass, sheet, x, y), blend, tint));
                x += 28;
            }
            y += 14;
        }
        list.clear();
        list.add(whole(list, page, 4, 20));
        EXPECT_TRUE(draws_alike(Color{}));
    }
}

TEST_P(Conformance, ErasesFromTheListsOwnSurfaceOrElsePaintsBlack) {
    list.add(blended(whole(list, sheet, 2, 2), Blend::erase));
    list.add(solid({30, 2, 40, 30}, amber, Blend::erase));
    list.add(Marker{});
    if (GetParam().erases) {
        list.add(blended(whole(list, sheet, 25, 10), Blend::additive));
        list.add(blended(whole(list, sheet, 55, 10), Blend::multiply));
    }
    open();
    EXPECT_TRUE(target->render(list, {.clear = slate, .on_marker = [](const Marker&) {}}));
    Bitmap expected = reference(list, size, slate);
    EXPECT_EQ(expected.at(50, 4).a, 255 - amber.a);
    for (Color& pixel : expected.pixels()) pixel.a = GetParam().erases ? pixel.a : 255;
    EXPECT_TRUE(matches(target->read(), expected, tolerance(2)));
}

TEST_P(Conformance, MultipliesByAnEnlargedMapOfLight) {
    Image light = *assets.add_target({33, 25});
    DrawList& pass = *light.redraw(Color::rgb(0x202848));
    for (int i = 0; i < 5; ++i) {
        pass.add(blended(enlarged(whole(pass, sheet, i * 7 - 3, i * 4), 0.5F), Blend::additive, {200, 150, 60, 0}));
    }
    list.add(whole(list, image(noise({100, 80}, 2))));
    list.add(blended(enlarged(whole(list, light, -5, -3), 4, Filter::linear), Blend::multiply));
    list.add(whole(list, sheet, 50, 30));
    EXPECT_TRUE(draws_nearly_alike());
}

TEST_P(Conformance, DrawsAChainOfTargetsAlsoPastItsLimit) {
    Image last = image(Bitmap{{12, 12}, green});
    for (int depth = 1; depth <= max_pass_depth + 1; ++depth) {
        Image next = *assets.add_target({12, 12});
        DrawList& pass = *next.redraw(red);
        pass.add(whole(pass, last, 1, 0));
        last = next;
        list.add(whole(list, last, depth * 12 - 12));
    }
    const Bitmap drawn = draw();
    EXPECT_TRUE(matches(drawn, reference(list, size, slate), 0));
    EXPECT_EQ(drawn.at((max_pass_depth - 1) * 13, 0), red);
    EXPECT_EQ(drawn.at((max_pass_depth - 1) * 13 + 1, 0), green);
    EXPECT_EQ(drawn.at(max_pass_depth * 13, 0), red);
    EXPECT_EQ(drawn.at(max_pass_depth * 13 + 1, 0), green);
}

TEST_P(Conformance, LeavesOutOfATargetWhatWouldShowThatTarget) {
    Image mirror = *assets.add_target({20, 20});
    DrawList& pass = *mirror.redraw(red);
    pass.add(solid({0, 0, 5, 5}, green));
    pass.add(whole(pass, mirror, 5, 5));
    list.add(whole(list, mirror));
    const Bitmap drawn = draw();
    EXPECT_EQ(drawn.at(1, 1), green);
    EXPECT_EQ(drawn.at(6, 6), red);

    // Assigning a list gets round the refusal of `use`.
    list.clear();
    DrawList& cycle = *mirror.redraw(red);
    list.add(whole(list, mirror));
    cycle = list;
    EXPECT_TRUE(draws_alike());
    cycle.clear();
}

TEST_P(Conformance, ShowsEachRevisionOfATargetThatAListHolds) {
    Image page = *assets.add_target({24, 24});
    Image frame = *assets.add_target({24, 24});
    for (unsigned count = 1; count < 4; ++count) {
        list.clear();
        for (unsigned view = 0; view < count; ++view) {
            paint_part(sheet, {3, 4, 9, 9}, Color::rgb(0x123456U * (count + view * 3)));
            redraw_with(page, sheet);
            redraw_with(frame, page, amber);
            list.add(whole(list, page, view * 30));
            list.add(whole(list, frame, view * 30, 30));
        }
        EXPECT_TRUE(draws_alike());
    }
}

TEST_P(Conformance, DrawsItsTargetsAgainAfterLosingTheDevice) {
    Image outer = *assets.add_target({30, 30});
    {
        Image inner = *assets.add_target({24, 24});
        redraw_with(inner, image(noise({24, 24}, 8)));
        redraw_with(outer, inner, amber);
    }
    list.add(whole(list, outer, 5, 6));
    EXPECT_TRUE(draws_alike());
    const Bitmap before = target->read();
    target->lose_device();
    EXPECT_TRUE(matches(draw(), before, 0));
}

TEST_P(Conformance, DrawsATargetPastTheTextureLimit) {
    open({.max_texture_side = 16});
    Image inner = *assets.add_target({16, 16});
    Image paged = *assets.add_target({40, 24});
    Image outer = *assets.add_target({16, 16});
    for (const Color clear : {red, amber}) {
        redraw_with(inner, sheet, clear);
        redraw_with(paged, inner, green);
        redraw_with(outer, paged);
        list.clear();
        list.add(whole(list, paged));
        list.add(whole(list, outer, 60));
        EXPECT_TRUE(draws_alike());
    }
}

TEST_P(Conformance, CallsNoMarkerOfATargetAndShowsOneAfterAMarker) {
    open();
    Image page = *assets.add_target({24, 24});
    DrawList& pass = *page.redraw(red);
    pass.add(Marker{.tag = 1});
    pass.add(whole(pass, sheet));
    EXPECT_TRUE(target->render(list, {.clear = slate}));
    list.add(Marker{.tag = 2});
    list.add(whole(list, page));
    std::vector<std::uint32_t> tags;
    EXPECT_TRUE(target->render(list, {.on_marker = [&](const Marker& marker) { tags.push_back(marker.tag); }}));
    EXPECT_EQ(tags, std::vector{2U});
    EXPECT_TRUE(matches(target->read(), reference(list, size, slate), tolerance(2)));
}

TEST_P(Conformance, DrawsTheGamesOwnTextureInATargetOrSaysThatItCannot) {
    open();
    const bool can = GetParam().draws_targets;
    Image page = *assets.add_target({30, 30});
    redraw_with(page, *assets.add_texture(target->games_texture(sheet.texture().bitmap), sheet.size()), red);
    DrawList with_own;
    with_own.add(whole(with_own, page));
    list.add(solid({0, 0, 30, 30}, red));
    if (can) list.add(whole(list, sheet));
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_EQ(target->render(with_own, {.clear = slate}).code(), can ? Code::ok : Code::unsupported);
        EXPECT_TRUE(matches(target->read(), reference(list, size, slate), tolerance(2)));
    }
}

TEST_P(Conformance, ScalesUpAViewThatWasDrawnIntoATarget) {
    constexpr Size small{40, 30};
    GroundShow show{small, 2};
    Image screen = *assets.add_target(small);
    for (int frame = 0; frame < 3; ++frame) {
        show.view().centre.x += 5;
        show.draw(*screen.redraw(show.clear()));
        list.clear();
        list.add(enlarged(whole(list, screen), 3));
        const Bitmap drawn = draw();

        // The same back end draws the view straight to its surface.
        ASSERT_TRUE(target->render(show.list(), {.clear = show.clear()}));
        const Bitmap direct = target->read();
        Bitmap expected{size};
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) expected.at(x, y) = direct.at(x / 3, y / 3);
        }
        EXPECT_NE(expected, (Bitmap{size, show.clear()}));
        EXPECT_TRUE(matches(drawn, expected, tolerance(1))) << "frame " << frame;
    }
}

TEST_P(Conformance, KeepsNoGroundThatShowsAnOldRevisionOfATarget) {
    open({}, {70, 40});
    Scene scene{assets};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    Image floor = *assets.add_target(size);
    scene.add(Sprite{Frame::whole(floor)}, {.layer = ground});
    for (int frame = 0; frame < 8; ++frame) {
        if (frame % 4 == 0) redraw_with(floor, sheet, frame == 0 ? red : green);
        scene.update(std::chrono::milliseconds{16});
        list.clear();
        scene.draw({.viewport = {0, 0, size.width, size.height}}, list);
        EXPECT_TRUE(draws_alike()) << "frame " << frame;
    }
}

}  // namespace
}  // namespace tierline::test
