#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Acting : SceneTest {
    std::vector<Duration> times;

    Added<Sprite> show(const Clip& clip) { return scene.add(Sprite{clip}, {.at = {50, 50}}); }
    /// Notes the time whenever `awaitable(self)` returns, for ever.
    template <class Awaitable>
    void note_each(TaskId task, Awaitable awaitable) {
        scene.run(task, [this, awaitable](Self self) -> Script {
            for (;;) {
                co_await awaitable(self);
                times.push_back(self.now());
            }
        });
    }
};

using Times = std::vector<Duration>;

TEST_F(Acting, AOneShotShowsItsLastFrameToTheEndAndThenRetires) {
    for (const std::string frames : {"abc", "x"}) {
        scene.add(Sprite{film(frames, 100ms), Play::once}, {.at = {50, 50}});
        scene.update(100ms * frames.size() - 1ns);
        EXPECT_EQ(letters(), frames.substr(frames.size() - 1));
        scene.update(1ns);
        EXPECT_EQ(scene.size(), 0U);
    }
}

TEST_F(Acting, ANewClipOrASeekMovesAOneShotsEnd) {
    const auto looped = scene.add(Sprite{film("ab", 100ms), Play::once}, {.at = {50, 50}});
    const auto sought = scene.add(Sprite{film("cd", 100ms), Play::once}, {.at = {50, 50}});
    scene.update(150ms);
    scene.set_clip(looped, film("xy", 100ms));
    scene.seek(sought, 50ms);
    scene.update(149ms);
    EXPECT_EQ(letters(), "yd");
    scene.update(1ms);
    EXPECT_EQ(letters(), "y");
}

TEST_F(Acting, AHeldClipEndsOnceAndItsTaskLives) {
    const auto held = show(film("01234", 100ms, Play::hold));
    scene.run(held, [&](Self self) -> Script {
        co_await until_clip_ends(self);
        times.push_back(self.now());
    });
    scene.update(150ms);
    scene.update(1000ms);
    EXPECT_EQ(letters(), "4");
    EXPECT_EQ(times, Times{500ms});
}

TEST_F(Acting, AScriptCanCatchAOneShotsEndAndPlayOn) {
    const Clip next = film("xyz", 100ms);
    scene.spawn(Sprite{film("ab", 100ms), Play::once}, {.at = {50, 50}}, [&](Self self) -> Script {
        co_await until_clip_ends(self);
        times.push_back(self.now());
        co_await play(self, next);
        times.push_back(self.now());
    });
    scene.update(350ms);
    EXPECT_EQ(letters(), "y");
    scene.update(1s);
    EXPECT_EQ(times, (Times{200ms, 500ms}));
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Acting, ALoopIsToldOfEachTurnOnce) {
    note_each(show(film("abc", 10ms, Play::ping_pong)), until_clip_ends);
    scene.update(120ms);
    EXPECT_EQ(times, (Times{40ms, 80ms, 120ms}));
}

TEST_F(Acting, EachMarkIsSeenOnceAlsoInALaterClip) {
    const auto gun = show(*film("abc", 10ms).with_mark(0, "fire"));
    note_each(gun, [](Self self) { return until_mark(self, "fire"); });
    scene.update(45ms);
    scene.set_clip(gun, film("idle", 10ms));
    scene.update(100ms);
    scene.set_clip(gun, *film("abc", 1ms, Play::hold).with_mark(2, "fire"));
    scene.update(100ms);
    EXPECT_EQ(times, (Times{0ms, 30ms, 147ms}));
}

TEST_F(Acting, ClipsOfNoLengthDoNotHangAndAYearOldClockShowsTheRightFrame) {
    show(film("ab", 0ms));
    show(film("01234567", 50ms));
    scene.update(std::chrono::days{365} + 1008ms);
    EXPECT_EQ(letters(), "b4");
}

TEST_F(Acting, APausedGroupFreezesItsClipsAndDrawingTwiceAdvancesNothing) {
    const auto battle = scene.add(Group{});
    scene.add(Sprite{film("abcd", 10ms), Play::once}, {.at = {50, 50}, .parent = battle});
    show(film("0123456789", 10ms));
    scene.update(10ms);
    scene.set_speed(battle, 0);
    scene.update(70ms);
    EXPECT_EQ(letters() + letters(), "b8b8");
}

TEST_F(Acting, EasingsRunFromZeroToOne) {
    for (const Ease ease : {Ease::linear, Ease::in, Ease::out, Ease::in_out, Ease::overshoot}) {
        EXPECT_EQ(std::tuple(eased(ease, -1), eased(ease, 0), eased(ease, 1), eased(ease, 2)), std::tuple(0, 0, 1, 1));
    }
    EXPECT_EQ(std::tuple(eased(Ease::in, 0.5F), eased(Ease::out, 0.5F)), std::tuple(0.25F, 0.75F));
    EXPECT_NEAR(eased(Ease::overshoot, 0.58F), 1.1F, 0.001F);
}

TEST_F(Acting, MovesAndTintsRunSideBySide) {
    const auto task = scene.spawn(Sprite{block('A')}, {.at = {10, 50}}, [](Self self) {
        return all(self, move_to(self, {90, 50}, 100ms, Ease::in), tint_to(self, Color{}, 50ms));
    });
    scene.update(25ms);
    EXPECT_EQ(at(task), (Vec3{15, 50}));
    EXPECT_EQ(list().quads()[0].tint.a, 128);
    scene.update(75ms);
    EXPECT_FALSE(scene.alive(task));
}

TEST_F(Acting, AShellLandsAtTheLastKnownPlaceOfAUnitThatDies) {
    const auto unit = put('U', {.at = {100, 0}});
    const auto shell = scene.add(Sprite{}, {.at = {-8, 0}, .parent = scene.add(Group{}, {.at = {8, 0}})});
    const ScriptId flight = scene.run(shell, fly_to, Target{unit}, Flight{.speed = 100, .arc = 20});
    scene.update(100ms);
    scene.move(unit, {100, 60});
    scene.update(100ms);
    scene.end(unit);
    scene.update(500ms);
    EXPECT_TRUE(scene.running(flight));
    EXPECT_GT(at(shell).z, 15);
    scene.update(10s);
    EXPECT_EQ(at(shell), (Vec3{100, 60, 0}));
    EXPECT_FALSE(scene.running(flight));
}

TEST_F(Acting, AFlightThatDoesNotHomeKeepsItsAimAndFacesIt) {
    const auto unit = put('U', {.at = {0, 100}});
    const auto shell = scene.add(Sprite{});
    scene.run(shell, fly_to, Target{unit}, Flight{.speed = 100, .homing = false, .rotates = true});
    scene.update(100ms);
    scene.move(unit, {70, 70});
    scene.update(400ms);
    EXPECT_EQ(at(shell), (Vec3{0, 50}));
    EXPECT_EQ(scene.sprite(shell)->look().heading, Angle::degrees(90));
    EXPECT_EQ(scene.sprite(shell)->look().rotation, Angle::degrees(90));
}

}  // namespace
}  // namespace tierline::test
