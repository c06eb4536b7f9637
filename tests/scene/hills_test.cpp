#include <tierline/shapes.hpp>

#include <tierline/random.hpp>
#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

/// Level at 0 up to x = 20, a ramp up to x = 60, and level at 20 from there on.
struct Hillside : SceneTest {
    Hillside() { EXPECT_TRUE(scene.set_heights({.corner = {20, 0}, .cell_size = 40, .points = {2, 1}, .z = {0, 20}})); }
};

TEST_F(Hillside, HeightsAreJoinedEvenlyAndBadOnesAreRefused) {
    EXPECT_EQ(scene.height_at({30, 999}), 5);
    EXPECT_EQ(scene.height_at({-1e30F, 0}) + scene.height_at({1e30F, NAN}), 20);
    EXPECT_EQ(scene.set_heights({.points = {2, 2}, .z = {1}}), Code::invalid);
    EXPECT_EQ(scene.set_heights({.points = {1, 1}, .z = {NAN}}), Code::invalid);
    EXPECT_EQ(scene.set_heights({.cell_size = 0, .points = {1, 1}, .z = {1}}), Code::invalid);
    EXPECT_EQ(scene.set_heights({.points = {5000, 1}, .z = std::vector(5000, 0.F)}), Code::limit);
    EXPECT_EQ(scene.height_at({70, 0}), 20);
    EXPECT_TRUE(scene.set_heights({}));
    EXPECT_EQ(scene.height_at({70, 0}), 0);
}

TEST_F(IsometricTest, TheMouseFindsTheNearestHillside) {
    scene.set_heights({.corner = {-30, -30}, .cell_size = 30, .points = {3, 3}, .z = {0, 0, 0, 0, 90, 0, 0, 0, -10}});
    for (const Vec2 point : {Vec2{10, 20}, {25, 3}, {28, 28}, {60, -50}}) {
        const Vec3 on_hill{point.x, point.y, scene.height_at(point)};
        EXPECT_LT(length(scene.to_world(view, scene.to_pixel(view, on_hill)) - on_hill), 0.01F);
        const Vec3 above = on_hill + Vec3{0, 0, 7};
        EXPECT_LT(length(scene.to_world(view, scene.to_pixel(view, above), 7) - above), 0.01F);
    }
    const Vec3 in_front = scene.to_world(view, scene.to_pixel(view, {-40, -40}));
    EXPECT_GT(in_front.x, 0);
    EXPECT_NEAR(in_front.z, scene.height_at(on_ground(in_front)), 0.01F);
}

TEST_F(Hillside, AFliersShadowFallsOnTheGroundUnderItAndIsCulledThere) {
    const Clip plane = *Clip{block('P', {4, 4})}.with_shadow(block('s', {4, 4}));
    const TaskId flier = scene.add(Sprite{plane, {.altitude = 50}}, {.layer = air, .at = {10, 80, 50}});
    EXPECT_EQ(letter_at(10, 78), 's');
    scene.move(flier, {80, 80, 50});
    EXPECT_EQ(letter_at(80, 58), 's');
    scene.set_look(flier, {.altitude = 30});
    scene.move(flier, {10, 5, 50});
    EXPECT_EQ(letter_at(10, 3), 's');
}

TEST_F(SceneTest, AFlierOverAValleyKeepsTheSightOfTheGroundUnderIt) {
    scene.set_heights({.points = {1, 1}, .z = {-60}});
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 4});
    fog.reveal({50, 30}, 12);
    view.fog = &fog;
    put('F', {.layer = air, .at = {50, 30, -10}});
    EXPECT_EQ(letter_at(50, 35), 'F');
}

TEST_F(Hillside, DecalsAndMarksLieOnItButNotOnesOnABridge) {
    const Clip crater{Frame::whole(*assets.add_image(Bitmap{{20, 4}, ink('c')}))};
    const TaskId decal = scene.add(Decal{crater}, {.at = {40, 50}});
    const Bitmap lying = picture();
    EXPECT_EQ(std::string({letter_at(32, 44), letter_at(48, 36), letter_at(48, 40), letter_at(40, 50)}), "cc..");
    scene.move(decal, {40, 50, 30});
    EXPECT_EQ(std::string({letter_at(32, 20), letter_at(48, 20)}), "cc");
    scene.end(decal);
    add_scar(scene, scene.add(ScarLayer{}), crater, {40, 50});
    EXPECT_TRUE(picture() == lying);
}

TEST_F(Hillside, ARingFollowsTheGround) {
    scene.add(Ring{30, {.shape = {.color = ink('o'), .width = 4}}}, {.at = {40, 60, 10}});
    EXPECT_EQ(
        std::string({letter_at(10, 60), letter_at(69, 40), letter_at(40, 20), letter_at(40, 80), letter_at(69, 60)}),
        "oooo.");
}

TEST_F(Hillside, TheFogsShadeLiesOnIt) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 200}, .cell_size = 4});
    view.fog = &fog;
    view.fog_over = air;
    fog.reveal({80, 70}, 10);
    fog.reveal({10, 70}, 10);
    const Bitmap shaded = picture();
    EXPECT_EQ(shaded.at(80, 50), ink('.'));
    EXPECT_EQ(shaded.at(10, 70), ink('.'));
    EXPECT_EQ(shaded.at(80, 70), black);
    view.centre = view.centre + Vec2{3, -5};
    const Bitmap panned = picture();
    for (int y = 10; y < 90; ++y) EXPECT_EQ(panned.at(70, y + 5), shaded.at(73, y));
}

TEST_F(Hillside, ARingOnLevelGroundAmongThemLooksAsItDoesWithNone) {
    view.centre = {150, 50};
    scene.add(Ring{30, {.shape = {.width = 3}}}, {.layer = ground, .at = {150, 70, 20}});
    const Bitmap draped = picture(Color{});
    scene.set_heights({});
    const Bitmap level = picture(Color{});
    EXPECT_EQ(draped.at(80, 50).a, 255);
    EXPECT_TRUE(std::ranges::equal(draped.pixels(), level.pixels(),
                                   [](Color a, Color b) { return std::abs(a.a - b.a) <= 20; }));
}

TEST_F(IsometricTest, TheShadeOnHillsIsTheSameWhateverWasDrawnBefore) {
    Random random{4};
    GroundHeights heights{.corner = {-100, -100}, .cell_size = 25, .points = {9, 9}, .z = std::vector(81, 0.F)};
    Fog fog = *Fog::make(assets, {.area = {-100, -100, 200, 200}, .cell_size = 8});
    view.fog = &fog;
    for (int step = 0; step < 40; ++step) {
        if (step % 10 == 0) {
            for (float& z : heights.z) z = random.between(0, 40);
            scene.set_heights(heights);
        }
        if (step % 3 == 1) fog.reveal({random.between(-60, 60), random.between(-60, 60)}, 25);
        if (step % 4 == 3) view.centre = {random.between(-30, 30), random.between(-30, 30)};
        if (step % 14 == 13) view.zoom = random.between(0.5F, 2);
        StageSet fresh{scene.projection()};
        fresh.scene.set_heights(heights);
        fresh.view = view;
        ASSERT_TRUE(picture(white) == fresh.picture(white)) << step;
    }
}

}  // namespace
}  // namespace tierline::test
