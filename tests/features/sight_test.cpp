// What fog shows and hides.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

using Sights = FogSet;

TEST_F(Sights, ABuildingAndItsGhostGoByItsWholeFootprint) {
    const auto memory = scene.add(GhostGroup{fog});
    const std::array<TaskId, 1> keep{
        put('K', {.layer = units, .at = {50, 50}, .box = Box{{-25, -5, 0}, {25, 5, 9}}, .needs = Sight::visible})};
    put('f', {.at = {0, 20}, .parent = keep[0]});
    see(0, 20);
    EXPECT_EQ(count('K') + count('f'), 0);
    see(0, 30);
    EXPECT_EQ(count('K') + count('f'), 200);
    remember(scene, memory, keep);
    scene.end(keep[0]);
    see(0, 20);
    EXPECT_EQ(count('K') + count('f'), 200);
    see(70, 80);
    remember(scene, memory, {});
    EXPECT_TRUE(ghosts_of(scene, memory).empty());
}

TEST_F(Sights, AFollowerIsHiddenWithItsTargetAlsoOnceThatHasEnded) {
    const TaskId unit = put('U', {.at = {80, 50}, .needs = Sight::visible});
    const TaskId first = put('a', {.at = {0, 20}, .follow = unit});
    put('b', {.at = {-60, 0}, .follow = first});
    see(0, 50);
    EXPECT_EQ(count('a') + count('b'), 0);
    see(0, 100);
    EXPECT_EQ(count('a') + count('b'), 200);
    see(0, 50);
    scene.end(unit);
    EXPECT_EQ(count('a') + count('b'), 0);
    scene.set_follow(first, scene.add(Group{}));
    EXPECT_EQ(count('a') + count('b'), 200);
}

TEST_F(Sights, TracksShowWhereThePlayerSeesWhereverTheirUnitIs) {
    for (const bool follows : {false, true}) {
        const TaskId tank = scene.add(Sprite{}, {.layer = air, .at = {0, 50}, .needs = Sight::visible});
        const TaskId trail =
            scene.add(Trail{{.clip = block('t', {2, 2}), .rate = 10, .life = {9, 9}, .end_color = white}},
                      {.layer = air, .parent = follows ? TaskId{} : tank, .follow = follows ? tank : TaskId{}});
        for (int step = 0; step < 10; ++step) {
            scene.move(tank, {static_cast<float>(step * 10 + 5), 50});
            scene.update(100ms);
        }
        see(0, 30);
        EXPECT_EQ(count('t'), 3 * 4);
        see(80, 100);
        EXPECT_EQ(count('t'), 2 * 4);
        scene.end(trail);
    }
}

TEST_F(Sights, NothingIsPickedUnderAnOpaqueShade) {
    fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 10});
    const TaskId wall = put('W', {.at = {50, 55}}, {100, 10});
    EXPECT_TRUE(scene.pick_all(view, view.viewport).empty());
    see(0, 30);
    EXPECT_EQ(scene.pick(view, {10, 50}), wall);
    EXPECT_FALSE(scene.pick(view, {60, 50}));
    see(0, 0);
    EXPECT_EQ(scene.pick(view, {10, 50}), wall);
}

TEST_F(Sights, AFlierShowsOverCoarseHillsAndLeavesWhatCoversItAsItWas) {
    fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5, .remembered = {30, 40, 80, 128}});
    scene.set_heights({.cell_size = 512, .points = {2, 2}, .z = {0, 0, 0, 4}});
    fog.reveal({}, 500);
    fog.dim();
    fog.reveal({50, 90}, 25);
    const TaskId cloud = put('c', {.layer = air, .at = {50, 40}}, {30, 30});
    const Bitmap without = picture();
    const TaskId flier = put('F', {.layer = units, .at = {50, 90, 60}, .needs = Sight::visible});
    EXPECT_LE(largest_difference(picture(), without), 1);
    scene.end(cloud);
    EXPECT_EQ(count('F'), 100);
    EXPECT_EQ(scene.pick(view, {50, 25}), flier);
}

TEST_F(Sights, TheShadeMeetsTheCrestOfARidge) {
    fog = *Fog::make(assets, {.area = {-512, -512, 1024, 1024}, .cell_size = 64});
    scene.set_heights({.corner = {0, -16}, .cell_size = 16, .points = {1, 2}, .z = {0, 200}});
    fog.reveal({0, 200}, 260);
    view = {.viewport = {0, 0, 8, 100}, .centre = {0, -200}, .zoom = 4, .fog = &fog};
    const Bitmap shown = picture(white);
    EXPECT_EQ(shown.at(4, 48), black);
    EXPECT_EQ(shown.at(4, 51), white);
}

TEST_F(Sights, AllBeyondTheFogIsUnseenAtAnyZoom) {
    fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 2, .unseen = ink('#')});
    for (const float zoom : {1.F, 0.02F, 0.0011F, 1e-4F, 1e-9F}) {
        view = {.viewport = {0, 0, 1000, 6}, .zoom = zoom, .fog = &fog};
        EXPECT_EQ(count('#'), 6000) << zoom;
    }
}

}  // namespace
}  // namespace tierline::test
