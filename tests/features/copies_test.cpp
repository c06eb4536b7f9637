// A copy looks like its original, and a family look reaches all of a family.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

using Copies = SceneTest;

TEST_F(Copies, AFamilyWithAMultipliedShadowFadesAsOnePicture) {
    const TaskId tank = put('H', {.layer = air, .at = {50, 50}}, {20, 20});
    put('t', {.at = {0, -5}, .parent = tank});
    scene.add(Sprite{block('~', {30, 10}), {.blend = Blend::multiply}}, {.at = {0, 5}, .parent = tank, .sub = -1});
    Bitmap half = picture(white);
    for (Color& pixel : half.pixels()) pixel = mix(pixel, white, 0.5F);
    scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = tank});
    EXPECT_LE(largest_difference(picture(white), half), 2);
}

TEST_F(Copies, AFadingFamilyKeepsItsMarkersInPlaceAndHasAnEvenSilhouette) {
    const TaskId tank = scene.add(Sprite{block('H', {20, 20}), {.team = white}},
                                  {.layer = air, .at = {50, 50}, .cover = CoverRole::shows_through});
    put('t', {.at = {0, -5}, .parent = tank});
    scene.add(Painter{[](Canvas& canvas) { canvas.marker(1); }}, {.parent = tank, .sub = -1});
    scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = tank});
    put('W', {.layer = air, .at = {50, 60}, .cover = CoverRole::hides}, {40, 40});
    EXPECT_EQ(list().markers()[0].quads_before, 0U);
    const Bitmap shown = picture();
    EXPECT_NE(shown.at(42, 32), ink('W'));
    EXPECT_EQ(shown.at(42, 32), shown.at(50, 40));
}

TEST_F(Copies, AnOutlineStaysOutsideTranslucentArt) {
    const auto wisp = [&](Size size) {
        return Sprite{Frame::whole(*assets.add_image(Bitmap{size, black.faded(0.5F)}))};
    };
    const TaskId body = scene.add(wisp({30, 30}), {.layer = air, .at = {40, 50}});
    scene.add(wisp({30, 20}), {.at = {15, 0}, .parent = body});
    const Bitmap plain = picture();
    scene.add(Outline{{.color = white, .width = 2}}, {.parent = body});
    const Bitmap outlined = picture();
    for (int x = 25; x < 70; ++x) EXPECT_EQ(outlined.at(x, 50), plain.at(x, 50)) << x;
    EXPECT_EQ(std::pair(outlined.at(24, 50), outlined.at(70, 50)), std::pair(white, white));
}

TEST_F(Copies, AnOutlineReachesIntoTheViewFromASpriteOutside) {
    const TaskId left = put('L', {.layer = air, .at = {-7, 20}});
    scene.add(Outline{{.color = ink('o'), .width = 8}}, {.parent = left});
    EXPECT_EQ(letter_at(5, 15), 'o');
    const TaskId right = put('R', {.layer = air, .at = {125, 50}});
    scene.add(Painter{[right](Canvas& canvas) { canvas.retouch(right, {.outline = ink('g'), .outline_width = 30}); }});
    EXPECT_EQ(letter_at(95, 45), 'g');
}

TEST_F(Copies, ASpriteThatShowsATargetFlashesAndFadesInItsOwnShape) {
    Image doll = *assets.add_target({32, 32});
    doll.redraw()->add(Quad{.transform = {11, 11, {10, 0}, {0, 10}}, .tint = ink('D')});
    const TaskId unit = scene.add(Sprite{Frame::whole(doll)}, {.layer = air, .at = {50, 50}});
    const TaskId flash = scene.add(Flash{{.color = ink('f')}}, {.parent = unit});
    EXPECT_EQ(count_of(picture(), 'f'), 100);
    scene.end(flash);
    put('d', {.at = {0, 5}, .parent = unit});
    scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = unit});
    EXPECT_EQ(picture(black).at(50, 50), ink('d' / 2));
}

TEST_F(Copies, TwoScreensThatShowEachOtherNeverBlink) {
    std::array screens{*assets.add_target({8, 8}), *assets.add_target({8, 8})};
    scene.add(Sprite{Frame::whole(screens[0])}, {.at = {20, 50}});
    scene.add(Sprite{Frame::whole(screens[1])}, {.at = {80, 50}});
    for (int frame = 0; frame < 30; ++frame) {
        scene.draw({.viewport = {0, 0, 8, 8}, .centre = {80, 50}, .zoom = 0.5F}, *screens[0].redraw(ink('a')));
        scene.draw({.viewport = {0, 0, 8, 8}, .centre = {20, 50}, .zoom = 0.5F}, *screens[1].redraw(ink('b')));
        ASSERT_EQ((std::string{letter_at(16, 46), letter_at(18, 48), letter_at(76, 46), letter_at(78, 48)}),
                  frame == 0 ? "aaba" : "abba");
    }
}

TEST_F(Copies, AMirroredFamilyMirrorsItsLight) {
    const TaskId soldier = scene.add(Sprite{}, {.at = {50, 50}});
    scene.add(Light{{.radius = 45, .cone = Angle::degrees(40), .heading = Angle::degrees(45)}}, {.parent = soldier});
    view.ambient = black;
    const int plain = picture(white).at(62, 62).r;
    EXPECT_GT(plain, 100);
    scene.set_family_look(soldier, {.scale = {-1, 1}});
    EXPECT_NEAR(picture(white).at(37, 62).r, plain, 8);
    EXPECT_EQ(picture(white).at(37, 37), black);
}

TEST_F(Copies, TallTilesAndParticlesSortWhereTheirFamilyLookShowsThem) {
    TileLayer trees{{.cell_size = {10, 10}}, TileSet{{{}, {block('T', {10, 20})}}}, {.tall = true}};
    trees.set({2, 3}, {1});
    scene.add(std::move(trees), {.layer = air, .family_look = {.scale = {2, 2}}});
    put('U', {.layer = air, .at = {50, 70}});
    scene.add(Emitter{{.clip = block('p'), .burst = 1, .life = {2, 2}, .heading = {0, 0}, .speed = {20, 20}}},
              {.layer = air, .at = {50, 35}, .family_look = {.scale = {2, 2}, .heading = Angle::degrees(90)}});
    scene.update(1s);
    EXPECT_EQ(letters(), "UpT");
}

}  // namespace
}  // namespace tierline::test
