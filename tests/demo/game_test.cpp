#include "demo/game.hpp"

#include <stdexcept>

#include <gtest/gtest.h>

namespace tierline::demo {
namespace {

using Input = app::Event::Kind;

/// One unit of the player's, in the middle of a screen with two pixels to a point.
class Playing : public testing::Test {
protected:
    Playing() {
        game.resize({1600, 1200}, 2);
        camera().centre = battle().scene().projection().project(unit().at);
    }

    [[nodiscard]] View& camera() const { return game.show().camera; }
    [[nodiscard]] Battle& battle() const { return game.show().battle; }
    [[nodiscard]] const Body& unit() const { return battle().world().armies[west].bodies.at(0); }
    [[nodiscard]] Pixel unit_pixel() const { return battle().scene().to_pixel(camera(), unit().at + Vec3{0, 0, 16}); }

    void touch(Input kind, Pixel at, int finger = 0, Duration time = {}) {
        game.handle({.kind = kind, .at = at, .finger = finger, .time = time});
    }
    void tap(Pixel at) {
        touch(Input::finger_down, at);
        touch(Input::finger_move, at + Vec2{12, 0});
        touch(Input::finger_up, at);
    }
    /// Open ground some way from the unit.
    [[nodiscard]] Vec3 goal() const {
        const Terrain& terrain = battle().world().terrain;
        return terrain.centre(terrain.nearest(unit().at + Vec3{-60, 60, 0}));
    }
    void expect_arrival(Vec3 at) {
        EXPECT_GT(length(unit().at - at), 40);
        for (int tick = 0; tick < 200; ++tick) game.advance(Battle::tick_time);
        EXPECT_LT(length(unit().at - at), 16);
    }

    static constexpr Pixel middle{800, 600};
    Game game{{.battle = {.art = TIERLINE_ART, .units = 1}}};
};

TEST_F(Playing, TheMouseSelectsAndSends) {
    game.handle({.kind = Input::press, .at = middle + Vec2{-90, -90}});
    game.handle({.kind = Input::release, .at = middle + Vec2{90, 90}});
    ASSERT_EQ(battle().selected().size(), 1U);
    game.handle(
        {.kind = Input::press, .at = battle().scene().to_pixel(camera(), goal()), .button = app::Button::right});
    expect_arrival(goal());
}

TEST_F(Playing, OneTapSelectsAndTheNextSends) {
    tap(unit_pixel());
    ASSERT_EQ(battle().selected().size(), 1U);
    tap(battle().scene().to_pixel(camera(), goal()));
    expect_arrival(goal());
}

TEST_F(Playing, AFingerPansUnlessItRestedFirst) {
    for (const Duration rest : {100ms, 600ms}) {
        const Pixel start = unit_pixel() + Vec2{-90, -90};
        const Projected held = camera().to_projected(start);
        touch(Input::finger_down, start);
        touch(Input::finger_move, start + Vec2{180, 180}, 0, rest);
        touch(Input::finger_up, start + Vec2{180, 180}, 0, rest);
        EXPECT_NEAR(camera().to_pixel(held).x - start.x, rest == 100ms ? 180 : 0, 0.1);
        EXPECT_EQ(battle().selected().size(), rest == 100ms ? 0U : 1U);
    }
}

TEST_F(Playing, TwoFingersZoomAndKeepTheGroundUnderThem) {
    const Projected left = camera().to_projected({700, 500});
    touch(Input::finger_down, {700, 500}, 1);
    touch(Input::finger_down, unit_pixel(), 2);
    const Vec2 apart = unit_pixel() - Pixel{700, 500};
    touch(Input::finger_move, Pixel{700, 500} + apart * 2, 2);
    touch(Input::finger_up, unit_pixel(), 2);
    touch(Input::finger_up, {700, 500}, 1);
    EXPECT_NEAR(camera().zoom, 4, 0.001);
    EXPECT_NEAR(camera().to_pixel(left).x, 700, 0.1);
    EXPECT_TRUE(battle().selected().empty());
}

TEST_F(Playing, ACancelLetsGoOfEverything) {
    const Projected centre = camera().centre;
    game.handle({.kind = Input::key_down, .text = "Left", .repeats = true});
    game.handle({.kind = Input::press, .at = {10, 10}});
    touch(Input::finger_down, unit_pixel());
    game.handle({.kind = Input::cancel});
    game.handle({.kind = Input::release, .at = {1500, 1100}});
    touch(Input::finger_up, unit_pixel());
    game.advance(10ms);
    EXPECT_TRUE(battle().selected().empty());
    EXPECT_EQ(camera().centre, centre);
}

TEST_F(Playing, ANewBattleIsShownAsTheLastAndABadMapChangesNothing) {
    game.handle({.kind = Input::key_down, .text = "F"});
    game.advance(100ms);
    EXPECT_THROW(game.restart({.art = TIERLINE_ART, .map = "missing.tmx"}), std::runtime_error);
    EXPECT_EQ(battle().time(), 80ms);
    EXPECT_EQ(game.settings().battle.map, "");

    game.restart({.art = TIERLINE_ART, .units = 6});
    EXPECT_EQ(battle().survivors(east), 3U);
    EXPECT_FALSE(game.show().with_fog);
    EXPECT_EQ(camera().zoom, 2);
    EXPECT_EQ(camera().viewport.width, 1600);
}

}  // namespace
}  // namespace tierline::demo
