#include "passes/night_set.hpp"

namespace tierline::test {
namespace {

/// A unit over the pixels 45 to 55 and 40 to 50, and a keep that hides its right half.
struct Silhouettes : SceneTest {
    Silhouettes() { view.silhouettes = 1; }
    TaskId unit = scene.add(Sprite{block('u'), {.team = blue}},
                            {.layer = units, .at = {50, 50}, .cover = CoverRole::shows_through});
    TaskId keep = put('K', {.layer = units, .at = {65, 60}, .cover = CoverRole::hides}, {30, 30});

    [[nodiscard]] std::ptrdiff_t shown() const { return pixels_of(picture(), blue); }
};

TEST_F(Silhouettes, OnlyTheHiddenPartShowsInTheTeamsColour) {
    EXPECT_EQ(shown(), 50);
    EXPECT_EQ(letter_at(49, 45), 'u');
    EXPECT_EQ(picture().at(50, 45), blue);
    view.silhouettes = 0.5F;
    EXPECT_EQ(picture().at(50, 45), (Color{'K' / 2, 0, 128, 255}));
}

TEST_F(Silhouettes, AListWithNoneToShowHasNothingNew) {
    for (const float opacity : {0.F, -1.F, NAN}) {
        view.silhouettes = opacity;
        EXPECT_EQ(letters(), "uK");
    }
    view.silhouettes = 1;
    scene.move(unit, {50, 61});
    EXPECT_EQ(letters(), "Ku");
}

TEST_F(Silhouettes, TheGameSaysWhatHidesAndWhatShowsThrough) {
    EXPECT_TRUE(scene.set_cover(keep, CoverRole::none));
    EXPECT_EQ(shown(), 0);
    scene.set_cover(keep, CoverRole::hides);
    scene.set_cover(unit, CoverRole::inherited);
    EXPECT_EQ(shown(), 0);
    EXPECT_EQ(scene.placement(keep).value_or(Placement{}).cover, CoverRole::hides);
    EXPECT_EQ(scene.set_cover(keep, static_cast<CoverRole>(4)), Code::invalid);
    EXPECT_FALSE(put('x', {.cover = static_cast<CoverRole>(4)}));
}

TEST_F(Silhouettes, ChildrenThatSortWithAUnitOrAreInAGroupInheritItsCover) {
    const TaskId turret = put('t', {.at = {10, 0}, .parent = unit});
    put('f', {.at = {10, 0}, .parent = turret});
    EXPECT_EQ(shown(), 250);
    scene.set_layer(turret, ground);
    EXPECT_EQ(shown(), 50);
    scene.set_layer(unit, ground);
    EXPECT_EQ(shown(), 250);
    scene.set_cover(turret, CoverRole::none);
    EXPECT_EQ(shown(), 50);

    scene.end(keep);
    const TaskId forest = scene.add(Group{});
    put('T', {.layer = air, .at = {50, 45}, .parent = forest});
    EXPECT_EQ(shown(), 0);
    scene.set_cover(forest, CoverRole::hides);
    EXPECT_EQ(shown(), 50);
}

TEST_F(Silhouettes, ShadowsAndAddedLightNeitherHideNorShow) {
    scene.set_clip(unit, *Clip{block('u')}.with_shadow(block('s', {40, 4})));
    scene.add(Sprite{block('g'), {.blend = Blend::additive}}, {.at = {10, 0}, .parent = unit});
    EXPECT_EQ(shown(), 50);
    scene.set_clip(keep, *Clip{block('K', {2, 2})}.with_shadow(block('s', {30, 30})));
    EXPECT_EQ(shown(), 0);
}

TEST_F(Silhouettes, WhatStandsInFrontOfTheHiderCoversThem) {
    put('f', {.layer = air, .at = {50, 45}});
    EXPECT_EQ(shown(), 25);
}

TEST_F(Silhouettes, AUnitInFrontOfOneHiderAndBesideAnotherGetsNoFringe) {
    scene.add(Sprite{soft_block(assets, green), {.team = blue}},
              {.layer = units, .at = {53, 61}, .cover = CoverRole::shows_through});
    scene.add(Sprite{Frame::whole(*assets.add_image(Bitmap{{60, 60}}))},
              {.layer = units, .at = {55, 62}, .cover = CoverRole::hides});
    scene.set_cover(unit, CoverRole::none);
    scene.add(Sprite{block('b'), {.team = blue}}, {.layer = units, .at = {60, 45}, .cover = CoverRole::shows_through});
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        view.filter = filter;
        view.silhouettes = 0;
        const Bitmap without = picture();
        view.silhouettes = 1;
        const Bitmap with = picture();
        for (int y = 48; y < 64; ++y) {
            for (int x = 45; x < 62; ++x) ASSERT_EQ(with.at(x, y), without.at(x, y)) << x << ' ' << y;
        }
    }
}

TEST_F(Silhouettes, TheyNeverGiveAwayWhatFogHides) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5});
    view.fog = &fog;
    scene.set_layer(keep, air);
    for (const Layer over : {Layer{}, units, air}) {
        view.fog_over = over;
        EXPECT_EQ(shown(), 0);
    }
    fog.reveal({50, 50}, 40);
    EXPECT_EQ(shown(), 50);
    fog.dim();
    view.fog_over = ground;
    scene.end(unit);
    scene.add(Sprite{block('u'), {.team = blue}},
              {.layer = units, .at = {50, 50}, .needs = Sight::visible, .cover = CoverRole::shows_through});
    EXPECT_EQ(shown(), 0);
}

TEST_F(Silhouettes, TheyShowInTheDarkAndFadeWithTheirUnit) {
    view.ambient = black;
    EXPECT_EQ(shown(), 50);
    scene.set_tint(unit, white.faded(0.5F));
    EXPECT_EQ(picture().at(52, 45), Color::rgb(0x000080));
    scene.add(Fade{{.from = 0}}, {.parent = unit});
    EXPECT_EQ(pixels_of(picture(), black), 100 * 100);
}

TEST_F(Silhouettes, APickFindsTheHiderFirstAndThenTheUnit) {
    EXPECT_EQ(scene.pick(view, {52, 45}), keep);
    EXPECT_EQ(scene.pick_all(view, {52, 45, 1, 1}), (std::vector{keep, unit}));
    EXPECT_EQ(scene.explain(unit, keep).above, keep);
}

TEST_F(Silhouettes, ThousandsOnOneSpotCostOnePatchACell) {
    for (int count = 0; count < 1000; ++count) {
        scene.add(*scene.sprite(unit), {.layer = air, .at = {50, 50}, .cover = CoverRole::shows_through});
        scene.add(*scene.sprite(keep), {.layer = air, .at = {65, 60}, .cover = CoverRole::hides});
    }
    std::size_t in_passes = 0;
    const DrawList drawn = list();
    for (const auto& texture : drawn.textures()) in_passes += texture->pass ? texture->pass->list.quads().size() : 0;
    EXPECT_LE(in_passes, 1010U);
    EXPECT_LE(drawn.quads().size(), 2010U);
}

}  // namespace
}  // namespace tierline::test
