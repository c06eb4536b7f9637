// Trails, scars, parents and family looks between ticks.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

struct Ticks : SceneTest {
    [[nodiscard]] std::vector<double> puffs() const {
        std::vector<double> all;
        const DrawList drawn = list();
        for (const Quad& quad : drawn.quads()) all.push_back(std::round(quad.transform.x + 1));
        std::ranges::sort(all);
        return all;
    }
    [[nodiscard]] Vec3 shown(TaskId task, float fraction) {
        view.between_ticks = fraction;
        return scene.position(task, view).value_or(Vec3{});
    }

    EmitterStyle smoke{.clip = block('p', {2, 2}), .rate = 50, .life = {9, 9}, .end_color = white};
};

TEST_F(Ticks, ATrailLiesEvenlyAlongAFlightThatEndsInATickWhicheverIsOlder) {
    const TaskId older = scene.add(Trail{smoke}, {.at = {0, 50}});
    const TaskId shell = scene.add(Projectile{Sprite{}, Vec3{70, 50}, {.speed = 1000}}, {.at = {0, 50}});
    scene.set_follow(older, shell);
    scene.add(Trail{smoke}, {.follow = shell});
    scene.update(200ms);
    scene.update(200ms);
    EXPECT_EQ(puffs(), (std::vector<double>{20, 20, 40, 40, 60, 60}));
}

TEST_F(Ticks, ATrailLeavesNothingAlongATeleport) {
    const TaskId unit = scene.add(Sprite{}, {.at = {10, 50}});
    scene.add(Trail{smoke}, {.follow = unit});
    scene.update(40ms);
    scene.teleport(unit, {9000, 50});
    EXPECT_EQ(puffs(), (std::vector<double>{10, 10}));
    scene.teleport(unit, {50, 50});
    scene.after(unit, 30ms, [&] { scene.teleport(unit, {90, 50}); });
    scene.update(40ms);
    EXPECT_EQ(puffs(), (std::vector<double>{10, 10, 50, 90}));
}

TEST_F(Ticks, AChildKeepsItsOwnMotionAsItsFamilyTurns) {
    for (const TaskId ship : {TaskId{scene.add(Sprite{})}, TaskId{scene.add(Group{})}}) {
        const TaskId sailor = scene.add(Sprite{}, {.parent = ship});
        scene.update(100ms);
        scene.move(sailor, {20, 0});
        scene.set_family_look(ship, {.heading = Angle::degrees(90)});
        scene.update(100ms);
        EXPECT_EQ(shown(sailor, 0.5F), (Vec3{0, 10}));
    }
}

TEST_F(Ticks, AFamilyLookShowsFromItsMoment) {
    const TaskId ship = put('S', {.at = {50, 50}});
    const TaskId flag = put('f', {.at = {20, 0}, .parent = ship});
    scene.after(ship, 50ms, [&] { scene.set_family_look(ship, {.scale = {-2, 2}}); });
    scene.update(100ms);
    EXPECT_EQ(shown(flag, 0.25F), (Vec3{70, 50}));
    EXPECT_EQ(count_of(picture(), 'S'), 100);
    EXPECT_EQ(shown(flag, 0.75F), (Vec3{10, 50}));
    EXPECT_EQ(count_of(picture(), 'S'), 400);
}

TEST_F(Ticks, ANewParentsLayerTintAndOrderShowFromTheirMoment) {
    const TaskId truck = put('T', {.layer = ground, .at = {50, 50}});
    const TaskId plane = put('P', {.layer = air, .at = {20, 20}, .tint = Color::rgb(0x800000)});
    const TaskId rider = put('r', {.parent = truck, .sub = -1});
    scene.after(truck, 50ms, [&] { scene.set_parent(rider, plane); });
    scene.update(100ms);
    view.between_ticks = 0.25F;
    EXPECT_EQ(letters(), "rTP");
    EXPECT_EQ(list().quads()[0].tint, white);
    view.between_ticks = 0.75F;
    EXPECT_EQ(letters(), "TrP");

    // The history must not make each the other's ancestor.
    EXPECT_TRUE(scene.set_parent(truck, rider));
    view.between_ticks = 0.25F;
    EXPECT_EQ(letters().size(), 3U);
}

TEST_F(Ticks, AShellsShadowRunsAlongTheGroundAndAJumpersAlongItsLine) {
    const Clip clip = *Clip{block('S', {2, 2})}.with_shadow(block('s', {2, 2}));
    scene.add(Projectile{Sprite{clip}, Vec3{90, 80}, {.speed = 80, .arc = 300}}, {.at = {10, 80, 20}});
    const TaskId jumper = scene.add(Sprite{clip}, {.at = {10, 60, 20}});
    scene.run(jumper, fly_to, Target{Vec3{90, 60, 20}}, Flight{.speed = 80, .arc = 300});
    const auto shadow_rows = [&] {
        std::vector<double> rows;
        const DrawList drawn = list();
        for (const Quad& quad : drawn.quads()) {
            if (drawn.textures()[quad.texture]->bitmap.at(0, 0) == ink('s'))
                rows.push_back(std::round(quad.transform.y + 2));
        }
        return rows;
    };
    for (int tick = 0; tick < 4; ++tick) {
        EXPECT_EQ(shadow_rows(), (std::vector<double>{80, 40})) << tick;
        scene.update(200ms);
        view.between_ticks = 0.5F;
    }
    scene.update(1s);
    scene.teleport(jumper, {50, 60, 30});
    view.between_ticks = 1;
    EXPECT_EQ(shadow_rows(), (std::vector<double>{30}));
}

}  // namespace
}  // namespace tierline::test
