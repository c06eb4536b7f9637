#include <tierline/trails.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Trails : SceneTest {
    /// One particle each 100 ms, which lives for half a second.
    EmitterStyle puffs{.clip = block('p', {2, 2}), .rate = 10, .life = {0.5F, 0.5F}, .heading = {}, .end_color = white};

    /// Of each particle's pivot, from left to right.
    [[nodiscard]] std::vector<Vec2> particles() const {
        std::vector<Vec2> places;
        const DrawList drawn = list();
        for (const Quad& quad : drawn.quads())
            places.push_back({std::round(static_cast<float>(quad.transform.x) + 1),
                              std::round(static_cast<float>(quad.transform.y) + 2)});
        std::ranges::sort(places, {}, &Vec2::x);
        return places;
    }
};

TEST_F(Trails, ParticlesStayWhereTheyWereBornAndOutliveTheRocket) {
    const TaskId rocket = scene.add(Projectile{Sprite{}, Vec3{600, 50}, {.speed = 200}}, {.at = {0, 50}});
    const TaskId trail = scene.add(Trail{puffs}, {.follow = rocket});
    for (int tick = 0; tick < 7; ++tick) scene.update(66ms);
    const std::vector<Vec2> born{{20, 50}, {40, 50}, {60, 50}, {80, 50}};
    EXPECT_EQ(particles(), born);
    view.between_ticks = 0.5F;
    EXPECT_EQ(particles(), born);

    view = {.viewport = {0, 0, 30, 100}, .centre = {15, 50}};
    EXPECT_EQ(particles().size(), 1U);
    scene.end(rocket);
    scene.update(10ms);
    view = {.viewport = {0, 0, 200, 100}, .centre = {100, 50}};
    scene.update(400ms);
    EXPECT_EQ(particles(), (std::vector<Vec2>{{80, 50}}));
    scene.update(100ms);
    EXPECT_FALSE(scene.alive(trail));
}

TEST_F(Trails, FogHidesEachParticleAndAMirroredRocketKeepsThemInView) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 400, 100}, .cell_size = 10, .unseen = {}});
    fog.reveal({80, 50}, 30);
    const TaskId rocket = scene.add(Projectile{Sprite{}, Vec3{600, 50}, {.speed = 200}},
                                    {.at = {0, 50}, .family_look = {.scale = {-1, 1}}});
    scene.add(Trail{puffs}, {.parent = rocket, .needs = Sight::visible});
    for (int tick = 0; tick < 9; ++tick) scene.update(50ms);
    view.fog = &fog;
    EXPECT_EQ(std::string({letter_at(40, 49), letter_at(60, 49)}), ".p");
    view = {.viewport = {0, 0, 30, 100}, .centre = {15, 50}};
    EXPECT_EQ(particles().size(), 1U);
}

TEST_F(Trails, AimingTurnsOnlyLaterParticlesAndStoppingLetsTheLastLiveOn) {
    puffs.speed = {100, 100};
    const auto hose = scene.add(Emitter{puffs}, {.at = {50, 50}});
    scene.update(150ms);
    EXPECT_TRUE(aim(scene, hose, Angle::degrees(90)));
    scene.update(100ms);
    EXPECT_TRUE(stop(scene, hose));
    scene.update(150ms);
    EXPECT_EQ(particles(), (std::vector<Vec2>{{50, 70}, {80, 50}}));
    EXPECT_EQ(aim(scene, hose, Angle::degrees(NAN)), Code::invalid);
    scene.update(350ms);
    EXPECT_EQ(stop(scene, hose), Code::stale);
}

}  // namespace
}  // namespace tierline::test
