#include "passes/night_set.hpp"

namespace tierline::test {
namespace {

struct Night : SceneTest {
    Night() { view.ambient = black; }
    /// Of white ground.
    [[nodiscard]] int light_at(int x, int y) const { return picture(white).at(x, y).g; }
};

TEST_F(Night, TheAmbientColourMultipliesTheLayersUpToTheNamedOne) {
    put('u', {.layer = units, .at = {20, 20}});
    put('a', {.layer = air, .at = {40, 20}});
    view.ambient = dusk;
    EXPECT_EQ(picture().at(40, 15), ink('a') * dusk);
    view.light_over = units;
    EXPECT_EQ(picture().at(20, 15), ink('u') * dusk);
    EXPECT_EQ(picture().at(40, 15), ink('a'));
}

TEST_F(Night, ByDayLightsAndGlowAddNothingToTheList) {
    put('u', {.layer = units, .at = {20, 20}, .glows = true});
    scene.add(Light{});
    view.ambient = white;
    EXPECT_EQ(letters(), "u");
}

TEST_F(Night, APointLightDiesAwaySmoothlyFollowsItsTaskAndIsNotPicked) {
    const TaskId torch = scene.add(Sprite{}, {.at = {50, 50}});
    scene.add(Light{{.radius = 40}}, {.parent = torch});
    const Bitmap lit = picture(white);
    EXPECT_GT(lit.at(50, 50).g, 245);
    EXPECT_NEAR(lit.at(70, 50).g, 123, 8);
    EXPECT_EQ(lit.at(93, 50).g, 0);
    for (int x = 50; x < 99; ++x) {
        EXPECT_NEAR(lit.at(x, 50).g - lit.at(x + 1, 50).g, 6, 6) << x;
        EXPECT_NEAR(lit.at(x, 50).g, lit.at(50, 99 - x).g, 6) << x;
    }
    EXPECT_EQ(scene.pick(view, {50, 50}), TaskId{});
    scene.move(torch, {-10, 50});
    EXPECT_NEAR(light_at(10, 50), 123, 8);
}

TEST_F(Night, LightsAddUpWithTheAmbientButNotPastWhite) {
    view.ambient = Color::rgb(0x202020);
    for (const Color color : {green, green, blue.faded(0.5F)}) scene.add(Light{{color, 2000}}, {.at = {50, 50}});
    EXPECT_EQ(picture(white).at(50, 50), Color::rgb(0x20FFA0));
}

TEST_F(Night, AConeTurnsWithTheSpriteThatItHangsFrom) {
    const TaskId tank = scene.add(Sprite{}, {.at = {50, 50}});
    scene.add(Light{{.radius = 50, .cone = Angle::degrees(60)}}, {.follow = tank});
    EXPECT_GT(light_at(70, 50), 140);
    EXPECT_EQ(light_at(30, 50) + light_at(50, 70) + light_at(70, 70), 0);
    scene.set_heading(tank, Angle::degrees(90));
    EXPECT_GT(light_at(50, 70), 140);
    EXPECT_EQ(light_at(70, 50), 0);
}

TEST_F(Night, APictureIsCastAsFarAsItsRadius) {
    const Frame square = Frame::whole(*assets.add_image(Bitmap{{64, 32}, green}));
    scene.add(Light{{.radius = 32, .picture = square, .heading = Angle::degrees(90)}}, {.at = {48, 48}});
    EXPECT_EQ(light_at(48, 77) + light_at(61, 48), 2 * 255);
    EXPECT_EQ(light_at(48, 82) + light_at(66, 48), 0);
}

TEST_F(IsometricTest, ALightLiesOnTheGround) {
    view.ambient = black;
    for (const float cone : {360.F, 340.F}) {
        const TaskId light = scene.add(Light{{.radius = 30, .cone = Angle::degrees(cone)}});
        const Bitmap lit = picture(white);
        EXPECT_NEAR(lit.at(70, 50).g, 133, 12);
        EXPECT_NEAR(lit.at(50, 60).g, 128, 16);
        scene.end(light);
    }
}

TEST_F(Night, ALightFlickersByItsSeedFadesAndRetires) {
    const LightStyle style{.radius = 2000, .flicker = 0.5F, .lifetime = 3s, .fade = 1s};
    const auto record = [&](std::uint64_t seed) {
        const TaskId light = scene.add(Light{style, seed}, {.at = {50, 50}});
        std::vector<int> levels;
        for (; scene.alive(light); scene.update(250ms)) levels.push_back(light_at(50, 50));
        return levels;
    };
    const std::vector<int> levels = record(1);
    ASSERT_EQ(levels.size(), 12U);
    const auto [low, high] = std::ranges::minmax(std::span{levels}.first(9));
    EXPECT_GE(low, 127);
    EXPECT_GT(high - low, 30);
    EXPECT_LE(levels.back(), 64);
    EXPECT_EQ(record(1), levels);
    EXPECT_NE(record(2), levels);
}

TEST_F(Night, TheLightOfAUnitThatFogHidesIsNotSeen) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5});
    fog.reveal({80, 50}, 20);
    view.fog = &fog;
    scene.add(Light{}, {.parent = scene.add(Sprite{}, {.at = {40, 50}, .needs = Sight::visible})});
    EXPECT_EQ(light_at(80, 50), 0);
    fog.reveal({40, 50}, 5);
    EXPECT_GT(light_at(80, 50), 100);
}

TEST_F(Night, ALightGoesWithItsTaskIntoFogAndThroughAFade) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5});
    fog.reveal({80, 50}, 20);
    view.fog = &fog;
    const TaskId torch = scene.add(Painter{[](Canvas& canvas) { canvas.light(white, 2000); }},
                                   {.at = {40, 50}, .needs = Sight::visible});
    EXPECT_EQ(light_at(80, 50), 0);
    fog.reveal({40, 50}, 5);
    EXPECT_EQ(light_at(80, 50), 255);
    scene.add(Fade{{.from = 0.25F}}, {.parent = torch});
    EXPECT_EQ(light_at(80, 50), 64);
}

TEST_F(Night, AHiddenLayerNeitherShinesNorGlows) {
    put('g', {.layer = ground, .at = {20, 20}, .glows = true});
    scene.add(Light{}, {.layer = air});
    view.light_over = units;
    view.layers = {ground};
    EXPECT_EQ(pixels_of(picture(), ink('g')), 100);
    EXPECT_EQ(pixels_of(picture(), black), 100 * 100 - 100);
    view.layers = {units};
    EXPECT_EQ(pixels_of(picture(), black), 100 * 100);
    view.layers = {air};
    EXPECT_LT(pixels_of(picture(), black), 100 * 100);
}

TEST_F(Night, AroundAFlierTheShadeKeepsItsColourAndHidesAsMuch) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5, .unseen = ink('#')});
    fog.reveal({50, 90}, 20);
    view.fog = &fog;
    view.ambient = dusk;
    put('F', {.layer = units, .at = {50, 90, 60}});
    const TaskId fire = put('f', {.layer = air, .at = {42, 36}, .glows = true}, {4, 4});
    scene.add(Sprite{block('t', {2, 2})}, {.parent = fire});
    scene.add(Fade{{.from = 0.9F}}, {.parent = fire});
    const Bitmap shown = picture();
    EXPECT_EQ(shown.at(41, 25), ink('#'));
    EXPECT_EQ(shown.at(50, 25), ink('F') * dusk);

    fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5});
    fog.reveal({50, 90}, 20);
    scene.move(fire, {42, 30});
    EXPECT_EQ(picture().at(42, 28), black);
}

TEST_F(Night, AFamilyThatGlowsFadesAsOne) {
    const TaskId hull = scene.add(Sprite{soft_block(assets, green)}, {.layer = units, .at = {50, 50}, .glows = true});
    scene.add(Sprite{soft_block(assets, blue)}, {.parent = hull});
    scene.add(Fade{{.from = 0.5F}}, {.parent = hull});
    EXPECT_EQ(picture().at(50, 45), Color::rgb(0x000080));
}

TEST_F(Night, WhatGlowsKeepsItsColoursAndIsStillCovered) {
    const TaskId house = put('H', {.layer = units, .at = {50, 50}}, {30, 30});
    const TaskId window = put('w', {.parent = house, .glows = true});
    scene.add(Sprite{Frame::whole(*assets.add_image(Bitmap{{4, 4}, green})), {.blend = Blend::additive}},
              {.layer = air, .at = {20, 20}, .glows = true});
    put('t', {.layer = units, .at = {55, 51}}, {10, 20});
    put('s', {.layer = air, .at = {42, 51}, .tint = black.faded(0.5F)}, {10, 20});
    view.ambient = dusk;
    const Bitmap shown = picture();
    EXPECT_EQ(shown.at(48, 45), ink('w'));
    EXPECT_EQ(shown.at(52, 45), ink('t') * dusk);
    EXPECT_NEAR(shown.at(46, 45).r, 'w' / 2.0, 1);
    EXPECT_EQ(shown.at(20, 20), (Color{(ink('.') * dusk).r, 255, 0, 255}));
    scene.set_glows(window, false);
    EXPECT_EQ(picture().at(48, 45), ink('w') * dusk);
}

TEST_F(Night, AFlashOrAnOutlineGlowsIfItsTaskDoes) {
    const TaskId unit = put('u', {.layer = units, .at = {50, 50}});
    scene.add(Outline{{.color = green}}, {.parent = unit, .glows = true});
    const TaskId flash = scene.add(Flash{{.color = blue}}, {.parent = unit});
    EXPECT_EQ(pixels_of(picture(), green), 44);
    EXPECT_EQ(pixels_of(picture(), black), 100 * 100 - 44);
    scene.set_glows(flash, true);
    EXPECT_EQ(pixels_of(picture(), blue), 100);
}

TEST_F(Night, BadValuesAreRefusedOrGiveNoLight) {
    EXPECT_EQ(scene.add(Light{{.radius = NAN}}).status(), Code::invalid);
    EXPECT_EQ(scene.add(Light{{.radius = HUGE_VALF}}).status(), Code::invalid);
    for (const LightStyle& style : {LightStyle{.radius = -5},
                                    {.radius = 0},
                                    {.cone = Angle::degrees(NAN)},
                                    {.cone = {}},
                                    {.cone = Angle::degrees(90), .heading = Angle::degrees(NAN)}})
        scene.add(Light{style}, {.at = {50, 50}});
    EXPECT_EQ(pixels_of(picture(white), black), 100 * 100);
    scene.add(Light{{.radius = 1e9F, .flicker = NAN, .flicker_rate = NAN}}, {.at = {50, 50}});
    EXPECT_EQ(pixels_of(picture(white), white), 100 * 100);
}

TEST_F(Night, AViewIsDrawnIntoAnImageWithAllItsPasses) {
    NightSet set{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, true, true};
    set.view.ambient = dusk;
    Image minimap = *assets.add_target({100, 100});
    EXPECT_TRUE(set.scene.draw(set.view, *minimap.redraw(ink('.'))));
    view.ambient = white;
    scene.add(Sprite{Frame::whole(minimap)}, {.at = {50, 50}});
    EXPECT_TRUE(picture() == set.picture());
}

}  // namespace
}  // namespace tierline::test
