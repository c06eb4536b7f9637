// How particles move, turn, grow and land.

#include <tierline/trails.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Landing = EmitterStyle::Landing;

struct Particles : SceneTest {
    /// One particle, which goes right.
    EmitterStyle one() { return {.clip = dot, .burst = 1, .life = {10, 10}, .heading = {}, .end_color = white}; }
    [[nodiscard]] Quad quad() const { return list().quads()[0]; }
    /// Of the only particle, on the screen.
    [[nodiscard]] Vec2 centre() const {
        const Transform place = quad().transform;
        return Vec2{static_cast<float>(place.x), static_cast<float>(place.y)} + place.across + place.down;
    }

    Clip dot = Frame::whole(*assets.add_image(Bitmap{{2, 2}, white}));
    Particles() { view.filter = Filter::linear; }
};

TEST_F(Particles, SlowDownAsTheEquationOfDragSays) {
    for (const float drag : {1e-4F, 0.3F, 2.F, 40.F, 900.F}) {
        EmitterStyle style = one();
        style.speed = {30, 30};
        style.acceleration = {0, 20, 0};
        style.drag = drag;
        const TaskId emitter = scene.add(Emitter{style}, {.at = {10, 10}});
        for (const double time : {0.01, 0.5, 2.0}) {
            scene.set_age(emitter, from_seconds(time));
            const double way = -std::expm1(-drag * time) / drag;
            EXPECT_NEAR(centre().x, 10 + 30 * way, 1e-3) << drag;
            EXPECT_NEAR(centre().y, 10 + 20 * (time - way) / drag, 1e-3) << drag;
        }
        scene.end(emitter);
    }
}

TEST_F(Particles, PassThroughTheirKeys) {
    EmitterStyle style = one();
    style.start_color = ink(0);
    style.colors = {{0.2F, ink(100)}, {0.6F, ink(20)}, {0.6F, ink(80)}};
    style.end_color = ink(0);
    style.scales = {{0.5F, 6}};
    style.size = {2, 2};
    const TaskId emitter = scene.add(Emitter{style}, {.at = {50, 50}});
    for (const auto& [age, red, scale] : {std::tuple{1s, 50, 4.F}, {4s, 60, 10.F}, {8s, 40, 6.F}}) {
        scene.set_age(emitter, age);
        EXPECT_EQ(quad().tint.r, red);
        EXPECT_NEAR(quad().transform.across.x, scale, 1e-4);
    }
    style.colors = {{0.5F, white}, {0.4F, white}};
    EXPECT_EQ(scene.add(Emitter{style}).status(), Code::invalid);
    style = one();
    style.drag = -1;
    EXPECT_EQ(scene.add(Emitter{style}).status(), Code::invalid);
}

TEST_F(Particles, SpinAndFaceTheirWay) {
    EmitterStyle style = one();
    style.rotation = {10, 10};
    style.spin = {40, 40};
    scene.add(Emitter{style}, {.at = {50, 50}, .age = 2s});
    EXPECT_NEAR(Angle::of(quad().transform.across).in_degrees(), 90, 1e-3);

    scene.clear();
    style = one();
    style.rotates = true;
    style.speed = style.climb = {10, 10};
    style.acceleration.z = -10;
    const TaskId arrow = scene.add(Emitter{style}, {.at = {50, 50}});
    for (const auto& [age, degrees] : {std::pair{0s, -45}, {1s, 0}, {2s, 45}}) {
        scene.set_age(arrow, age);
        EXPECT_NEAR(Angle::of(quad().transform.across).in_degrees(), degrees, 1e-2);
    }
}

TEST_F(Particles, LandAndThenLieStillOrVanish) {
    EmitterStyle style = one();
    style.speed = style.climb = {10, 10};
    style.spin = {30, 30};
    style.acceleration.z = -20;
    style.landing = Landing::stay;
    // It is at 20 + 10 t - 10 t², so it lands after 2 s; or, on a slope of 1, after the square root of 2.
    const TaskId emitter = scene.add(Emitter{style}, {.at = {10, 50, 20}, .age = 1s});
    EXPECT_NEAR(centre().y, 30, 1e-3);
    scene.set_age(emitter, 2100ms);
    const Quad landed = quad();
    EXPECT_LT(length(centre() - Vec2{30, 50}), 0.1);
    scene.set_age(emitter, 9s);
    EXPECT_TRUE(quad() == landed);
    scene.set_heights({.corner = {10, 0}, .cell_size = 100, .points = {2, 2}, .z = {0, 100, 0, 100}});
    EXPECT_LT(length(centre() - Vec2{24.14F, 35.86F}), 0.1);

    scene.clear();
    scene.set_heights({});
    EmitterStyle lasting = style;
    lasting.life = {3600, 3600};
    scene.add(Emitter{lasting}, {.at = {10, 50, 20}, .age = 3s});
    EXPECT_LT(length(centre() - Vec2{30, 50}), 0.1);

    scene.clear();
    style.landing = Landing::vanish;
    scene.add(Trail{style}, {.at = {10, 50, 20}, .age = 1990ms});
    EXPECT_EQ(list().quads().size(), 1U);
    scene.update(20ms);
    EXPECT_TRUE(list().quads().empty());
}

TEST_F(Particles, AreNotCulledWhereOnlyTheirSizeOrRotationReachesTheView) {
    EmitterStyle style = one();
    style.scales = {{0.5F, 10}};
    style.size = {2, 2};
    style.rotation = {45, 45};
    scene.add(Emitter{style}, {.at = {-26, 50}, .age = 5s});
    EXPECT_NE(letter_at(0, 50), '.');
}

}  // namespace
}  // namespace tierline::test
