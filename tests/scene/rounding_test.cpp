#include <cmath>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Rounding = IsometricTest;

TEST_F(Rounding, AUnitAFewStepsInsideABoxStillOnlyTouchesIt) {
    for (const float far : {0.F, 1e5F}) {
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            scene.clear();
            // So long that its key alone would put it over the unit.
            Box slab{{}, {200, 200, 200}};
            slab.max.*axis = 24.3F;
            const Vec3 corner{far, far, 0};
            const TaskId wall = put('W', {.layer = units, .at = corner, .box = slab}, {900, 900});
            Vec3 place = corner + Vec3{5, 5, 5};
            place.*axis = std::nextafter(std::nextafter(corner.*axis + 24.3F, 0.F), 0.F);
            const TaskId unit = put('u', {.layer = units, .at = place, .box = Box{{}, {4, 4, 8}}});
            view.centre = scene.projection().project(place);
            EXPECT_EQ(letters(), "Wu");
            EXPECT_EQ(scene.explain(wall, unit).rule, Explanation::Rule::box);

            place.*axis -= 0.25F;
            scene.teleport(unit, place);
            EXPECT_EQ(letters(), "uW");
        }
    }
}

TEST_F(Rounding, AUnitOneStepUnderAFlatDeckStandsOnIt) {
    put('u', {.layer = units, .at = {5, 5, std::nextafter(24.3F, 0.F)}});
    put('D', {.layer = units, .box = Box{{0, 0, 24.3F}, {200, 200, 24.3F}}}, {900, 900});
    EXPECT_EQ(letters(), "Du");
}

TEST_F(Rounding, ASlowChaseTakesAsLongFarFromTheOrigin) {
    const auto ticks_to_land = [&](float x, bool scripted) {
        const TaskId boat = scene.add(Sprite{}, {.at = {x + 100, 0}});
        const Flight slow{.speed = 20, .arc = 5};
        const TaskId chaser = scripted ? TaskId{scene.spawn(Sprite{}, {.at = {x, 0}}, fly_to, Target{boat}, slow)}
                                       : TaskId{scene.add(Projectile{Sprite{}, boat, slow}, {.at = {x, 0}})};
        int ticks = 0;
        for (; scene.alive(chaser) && ticks < 1000; ++ticks) {
            scene.move(boat, {x + 100, static_cast<float>(ticks % 2) / 8});
            scene.update(16ms);
        }
        return ticks;
    };
    for (const float x : {0.F, 1e5F, -1e7F}) {
        EXPECT_EQ(ticks_to_land(x, false), 313);
        EXPECT_EQ(ticks_to_land(x, true), 313);
    }
}

TEST_F(Rounding, ParticlesAreAsFineFarFromTheOrigin) {
    const auto corner_at = [&](float x) {
        scene.clear();
        scene.add(Emitter{{.clip = block('p'), .burst = 1, .speed = {3, 3}}}, {.at = {x, 0}});
        scene.update(100ms);
        view.centre = scene.projection().project({x, 0});
        return list().quads()[0].transform.x;
    };
    EXPECT_NEAR(corner_at(1e7F), corner_at(0), 1e-6);
}

}  // namespace
}  // namespace tierline::test
