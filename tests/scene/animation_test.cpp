#include <unordered_set>

#include <tierline/tierline.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Animation : SceneTest {
    /// What shows now, and after each of some steps of 100 ms.
    std::string watch(int steps) {
        std::string seen = letters();
        for (int step = 0; step < steps; ++step) {
            scene.update(100ms);
            seen += letters();
        }
        return seen;
    }
    TaskId unit = scene.add(Sprite{film("abcd", 100ms)}, {.layer = air, .at = {50, 50}});
};

TEST_F(Animation, SwitchingClipsCanKeepThePhaseAndNeverRetires) {
    scene.update(650ms);
    const Clip run = film("ABCDEFGH", 25ms);
    scene.switch_clip(unit, run, ClipPhase::same);
    EXPECT_EQ(letters(), "F");
    scene.switch_clip(unit, run);
    EXPECT_EQ(letters(), "F");
    scene.switch_clip(unit, film("xy", 100ms, Play::once));
    EXPECT_EQ(watch(3), "xyyy");
}

TEST_F(Animation, ASpritePlaysAtItsOwnSpeedStandsStillOrRunsBackwards) {
    scene.update(50ms);
    scene.set_clip_speed(unit, 2);
    EXPECT_EQ(watch(3), "acac");
    scene.set_clip_speed(unit, 0);
    EXPECT_EQ(watch(2), "ccc");
    scene.set_clip_speed(unit, -1);
    EXPECT_EQ(watch(5), "cbadcb");
    scene.set_clip(unit, film("xyz", 100ms), Play::once);
    EXPECT_EQ(watch(3), "zyx");
    EXPECT_FALSE(scene.alive(unit));
}

TEST_F(Animation, AHeldClipRunsBackFromItsEndAndAFastOneRetiresEarly) {
    scene.set_clip(unit, film("xyz", 100ms, Play::hold));
    scene.update(10s);
    scene.set_clip_speed(unit, -1);
    EXPECT_EQ(watch(3), "zyxx");
    scene.set_clip_speed(unit, 3);
    scene.set_clip(unit, film("xyz", 100ms), Play::once);
    scene.update(99ms);
    EXPECT_EQ(letters(), "z");
    scene.update(1ms);
    EXPECT_FALSE(scene.alive(unit));
    for (const double speed : {128.0, double{NAN}}) EXPECT_EQ(scene.set_clip_speed(put('s', {}), speed), Code::invalid);
}

Script note_events(Self self, std::vector<Duration>* times) {
    for (;;) {
        co_await until_mark(self, "step");
        times->push_back(self.now());
        co_await until_clip_ends(self);
        times->push_back(self.now());
    }
}

TEST_F(Animation, WaitsForMarksAndEndsFollowTheSpeed) {
    const Clip walk = *film("abcd", 100ms).with_mark(1, "step");
    const auto events = [&](double speed, Play play) {
        std::vector<Duration> times;
        const TaskId task = scene.add(Sprite{walk, play});
        scene.set_clip_speed(task, speed);
        scene.run(task, note_events, &times);
        const Duration start = scene.now();
        scene.update(900ms);
        scene.end(task);
        std::vector<std::int64_t> milliseconds;
        for (const Duration time : std::span{times}.first(std::min<std::size_t>(times.size(), 3)))
            milliseconds.push_back(std::chrono::round<std::chrono::milliseconds>(time - start).count());
        return milliseconds;
    };
    using Milliseconds = std::vector<std::int64_t>;
    EXPECT_EQ(events(3, Play::loop), (Milliseconds{33, 133, 167}));
    EXPECT_EQ(events(-1, Play::loop), (Milliseconds{200, 400, 600}));
    EXPECT_EQ(events(-2, Play::ping_pong), (Milliseconds{100, 200, 200}));
    EXPECT_EQ(events(0, Play::loop), Milliseconds{});
}

TEST_F(Animation, OneClipPlaysOnceAndThenAnother) {
    const Clip idle = *film("ij", 100ms).with_mark(1, "blink");
    const Clip attack = *film("xy", 100ms, Play::once).then(idle);
    scene.set_clip(unit, attack);
    EXPECT_EQ(watch(5), "xyijij");
    scene.switch_clip(unit, attack);
    EXPECT_EQ(letters(), "x");
    EXPECT_FALSE(Clip::facing(std::array{attack, attack}));
    EXPECT_EQ(attack.next_mark("blink", 0ms, attack.play()), 300ms);

    scene.set_layer(unit, units);
    scene.set_clip(unit, *film("x", 100ms).then(film("y", 100ms))->then(Clip{film("z", 100ms)}.with_play(Play::once)),
                   Play::once);
    EXPECT_EQ(watch(3), "xyz");
    EXPECT_FALSE(scene.alive(unit));
}

TEST_F(Animation, AClipThatFollowsIsCulledByItsOwnSizeAndChainsHaveALimit) {
    scene.move(unit, {-40, 50});
    scene.set_clip(unit, *film("x", 100ms).then(block('W', {200, 10})));
    EXPECT_EQ(watch(1), "W");
    Result<Clip> chain = film("x", 1ms);
    int count = 0;
    for (; chain; ++count) chain = film("y", 1ms).then(*chain);
    EXPECT_EQ(count, 64);
    EXPECT_FALSE(Clip{}.then(film("y", 1ms)));
}

TEST_F(Animation, ABareClipOrFrameShows) {
    scene.end(unit);
    scene.add(film("xy", 100ms, Play::once), {.at = {20, 20}});
    scene.add(block('f'), {.at = {20, 20}});
    EXPECT_EQ(watch(2), "xfyff");
}

TEST_F(Animation, IdsAndHandlesAreKeysOfHashTables) {
    const Handle<Sprite> other = put('o', {});
    EXPECT_EQ((std::unordered_set<TaskId>{unit, other, unit}).size(), 2U);
    EXPECT_TRUE(std::unordered_set<Handle<Sprite>>{other}.contains(other));
}

}  // namespace
}  // namespace tierline::test
