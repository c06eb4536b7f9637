#include "passes/night_set.hpp"

namespace tierline::test {
namespace {

/// A hull over the pixels 40 to 60 and 40 to 50, and a turret over 45 to 55 and 35 to 45.
struct Tank : SceneTest {
    TaskId hull = put('H', {.layer = units, .at = {50, 50}}, {20, 10});
    TaskId turret = put('T', {.at = {0, 0, 5}, .parent = hull});

    [[nodiscard]] std::ptrdiff_t count(Color color) const { return pixels_of(picture(), color); }
};

TEST_F(Tank, AFlashTurnsTheFamilyOrTheSpriteAloneAndThenRetires) {
    const Bitmap before = picture();
    const TaskId flash = scene.add(Flash{}, {.parent = hull});
    EXPECT_EQ(count(white), 250);
    scene.update(100ms);
    EXPECT_EQ(picture().at(41, 45), (Color{128 + 'H' / 2, 128, 128, 255}));
    scene.update(50ms);
    EXPECT_FALSE(scene.alive(flash));
    EXPECT_TRUE(picture() == before);
    scene.add(Flash{{.color = green, .alone = true}}, {.parent = hull});
    EXPECT_EQ(count(green), 150);
}

TEST_F(Tank, AFlashKeepsAlphaTakesTheTeamMaskAlongAndLeavesTheShadow) {
    scene.end(turret);
    scene.set_clip(
        hull, *Clip{soft_block(assets, blue)}.with_shadow(block('s', {30, 2}))->with_team_mask(block('m', {2, 5})));
    scene.set_look(hull, {.team = white});
    scene.add(Flash{{.color = green}}, {.parent = hull});
    const Bitmap flashed = picture({});
    EXPECT_EQ(flashed.at(50, 46), green);
    EXPECT_EQ(flashed.at(45, 41), green.faded(0.25F));
    EXPECT_EQ(flashed.at(40, 49), ink('s'));
}

TEST_F(Tank, TheStrongestFlashAndTheNewestOutlineCount) {
    scene.add(Outline{{.color = white}}, {.parent = hull});
    scene.add(Outline{{.color = blue}}, {.parent = hull});
    scene.add(Flash{{.color = green}}, {.parent = hull});
    scene.add(Flash{{.color = white.faded(0.5F)}}, {.parent = turret});
    EXPECT_EQ(count(green), 250);
    EXPECT_EQ(count(blue), 74);
}

TEST_F(Tank, AnOutlineGoesAroundTheFamilyAsOneShape) {
    const TaskId outline = scene.add(Outline{{.color = green}}, {.parent = hull});
    EXPECT_EQ(count(green), 22 * 12 + 12 * 5 - 250);
    EXPECT_EQ(count(ink('H')) + count(ink('T')), 250);
    EXPECT_EQ(scene.pick(view, {39, 45}), TaskId{});
    scene.end(outline);
    scene.add(Outline{{.color = blue, .alone = true}}, {.parent = hull});
    scene.add(Outline{{.color = green}}, {.parent = turret});
    EXPECT_EQ(count(green), 44);
    EXPECT_EQ(count(blue), 64 - 12);
}

TEST_F(Tank, AnOutlineKeepsItsWidthInPixelsAndLeavesOutAPaintedShadow) {
    scene.end(turret);
    scene.set_clip(hull, soft_block(assets, blue));
    scene.add(Outline{{.color = green, .width = 4}}, {.parent = hull});
    const auto width = [this] {
        const Bitmap shown = picture({});
        const std::span row{&shown.at(0, 50 - static_cast<int>(5 * view.zoom)), 50};
        return std::ranges::count_if(row, [](Color color) { return color.g != 0; });
    };
    for (const float zoom : {1.F, 2.F, 4.F}) {
        view.zoom = zoom;
        EXPECT_EQ(width(), 4) << zoom;
    }
}

TEST_F(Tank, ATranslucentOutlineIsEvenAndShowsThroughNoMember) {
    scene.set_tint(hull, white.faded(0.5F));
    const Bitmap before = picture({});
    scene.add(Outline{{.color = green}}, {.parent = hull});
    const Bitmap after = picture({});
    EXPECT_EQ(pixels_of(after, green.faded(0.5F)), 74);
    EXPECT_EQ(pixels_of(after, {}), pixels_of(before, {}) - 74);
    EXPECT_EQ(std::ranges::count(after.pixels(), 0, &Color::g), 100 * 100 - 74);
}

TEST_F(Tank, AMemberThatHasFadedAwayIsLeftOutOfTheOutline) {
    scene.add(Outline{{.color = green}}, {.parent = hull});
    scene.add(Fade{{.from = 0}}, {.parent = turret});
    for (const int sub : {1, -1}) {
        scene.set_sub(turret, static_cast<std::int16_t>(sub));
        EXPECT_EQ(count(green), 64);
    }
}

TEST_F(Tank, AMemberThatMultipliesStillDoesWhileItFades) {
    scene.add(Sprite{block('m'), {.blend = Blend::multiply}}, {.at = {-30, 0}, .parent = hull});
    const int before = picture().at(20, 45).r;
    scene.add(Fade{{.from = 0.99F}}, {.parent = hull});
    EXPECT_NEAR(picture().at(20, 45).r, before, 1);
}

TEST_F(Tank, AFadeEndsItsParentAtItsOwnTimeWhateverComesLaterInTheTick) {
    bool ran = false;
    scene.after(hull, 60ms, [&] { ran = true; });
    scene.add(Fade{{.over = 50ms, .ends_parent = true}}, {.parent = hull, .age = 20ms});
    scene.update(100ms);
    EXPECT_FALSE(ran);
    view.between_ticks = 0.4F;
    EXPECT_EQ(letters(), "");
}

TEST_F(Tank, WhatATaskFillsItselfGetsAnOutlineOfTheSameWidth) {
    scene.end(hull);
    const TaskId bar = scene.add(Painter{[](Canvas& canvas) { canvas.fill({10, 10, 30, 4}, blue); }});
    scene.add(Outline{{.color = green, .width = 2}}, {.parent = bar});
    EXPECT_EQ(count(green), 34 * 8 - 30 * 4);
}

TEST_F(Tank, AFadingHullDoesNotShowThroughItsTurret) {
    scene.add(Sprite{block('r')}, {.layer = ground, .at = {-30, 0}, .parent = hull});
    scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = hull});
    const Bitmap faded = picture({});
    EXPECT_EQ(pixels_of(faded, ink('T').faded(0.5F)), 100);
    EXPECT_EQ(pixels_of(faded, ink('H').faded(0.5F)), 150);
    EXPECT_EQ(pixels_of(faded, ink('r').faded(0.5F)), 100);
    EXPECT_EQ(scene.pick(view, {50, 42}, 128), turret);
    EXPECT_EQ(scene.pick(view, {50, 42}, 129), TaskId{});
}

TEST_F(Tank, AMemberOutsideTheViewDoesNotChangeHowItsFamilyFades) {
    scene.end(turret);
    scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = hull});
    scene.add(Outline{{.color = green}}, {.parent = scene.add(Sprite{block('f')}, {.at = {5000, 0}})});
    const auto passes = [&] {
        DrawList list;
        EXPECT_TRUE(scene.draw(view, list));
        return std::ranges::count_if(list.textures(), [](const auto& texture) { return bool{texture->pass}; });
    };
    scene.add(Sprite{block('r')}, {.at = {-62, 0}, .parent = hull});
    EXPECT_EQ(passes(), 0);
    scene.add(Sprite{block('r')}, {.parent = hull});
    EXPECT_EQ(passes(), 1);
}

TEST_F(Tank, AFamilyLargerThanAPageFadesWholeAndKeepsItsMarkers) {
    view.viewport = {0, 0, 600, 300};
    view.zoom = 40;
    view.centre = {50, 42};
    scene.add(Painter{[](Canvas& canvas) { canvas.marker(7); }}, {.parent = hull});
    Bitmap expected = picture({});
    for (Color& pixel : expected.pixels()) pixel = pixel.faded(0.25F);
    scene.add(Fade{{.from = 0.25F}}, {.parent = hull});
    EXPECT_TRUE(picture({}) == expected);
    EXPECT_EQ(list().markers().size(), 1U);
}

TEST_F(Tank, AFadeHoldsRetiresAtFullOpacityOrEndsItsParent) {
    const TaskId in = scene.add(Fade{{.from = 0, .to = 1, .over = 100ms}}, {.parent = hull});
    EXPECT_EQ(letters(), "");
    scene.update(100ms);
    EXPECT_FALSE(scene.alive(in));
    const TaskId cloak = scene.add(Fade{{.to = 0.25F, .over = 0ms}}, {.parent = hull});
    scene.update(1s);
    EXPECT_EQ(picture({}).at(50, 42).a, 64);
    scene.end(cloak);

    scene.add(Fade{{.over = 100ms, .ends_parent = true}}, {.parent = hull});
    scene.update(200ms);
    EXPECT_EQ(scene.size(), 0U);
    view.between_ticks = 0.25F;
    EXPECT_EQ(picture({}).at(50, 42), ink('T').faded(0.5F));
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "");
}

TEST_F(Tank, ARetouchOnAGroupReachesEachMember) {
    const TaskId squad = scene.add(Group{});
    put('a', {.layer = air, .at = {10, 20}, .parent = squad});
    put('b', {.layer = units, .at = {30, 20}, .parent = squad});
    scene.add(Flash{}, {.parent = squad});
    EXPECT_EQ(count(white), 200);
}

TEST_F(Tank, ARetouchReachesThePartsInSightOfAParentWhosePositionFogHides) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5, .unseen = {}, .remembered = {}});
    fog.reveal({50, 50}, 30);
    view.fog = &fog;
    const auto roofs = [](Canvas& canvas) {
        canvas.fill({0, 0, 4, 4}, blue);
        canvas.begin_part({50, 60});
        canvas.fill({40, 55, 10, 5}, blue);
    };
    const TaskId town = scene.add(Painter{roofs}, {.layer = air, .at = {2, 2}, .needs = Sight::visible});
    const auto sign = [this](Canvas& canvas) {
        canvas.begin_part({50, 50});
        canvas.fill({30, 30, 4, 4}, white);
        canvas.retouch(hull, {.flash = white});
    };
    scene.add(Painter{sign}, {.parent = town});
    scene.add(Flash{{.color = white}}, {.parent = town, .needs = Sight::visible});
    EXPECT_EQ(count(blue), 50);
    scene.add(Flash{{.color = green}}, {.parent = town});
    EXPECT_EQ(count(green), 50);
    EXPECT_EQ(count(white), 0);
}

TEST_F(Tank, BadValuesChangeNothing) {
    const DrawList before = list();
    scene.add(Outline{{.width = NAN}}, {.parent = hull});
    scene.add(Outline{{.width = -1}}, {.parent = hull});
    scene.add(Fade{{.from = NAN}}, {.parent = hull});
    scene.add(Flash{});
    scene.add(Painter{[](Canvas& canvas) { canvas.retouch({12345, 1}, {.flash = white}); }});
    EXPECT_TRUE(std::ranges::equal(list().quads(), before.quads()));
    scene.add(Outline{{.color = green, .width = HUGE_VALF}}, {.parent = hull});
    EXPECT_EQ(picture().at(8, 45), green);
    EXPECT_EQ(letter_at(7, 45), '.');
}

}  // namespace
}  // namespace tierline::test
