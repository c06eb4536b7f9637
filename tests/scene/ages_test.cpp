#include <tierline/lights.hpp>
#include <tierline/retouches.hpp>
#include <tierline/shapes.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

/// Each kind of stock task, and scripts of each kind of step, all added at one age.
struct Latecomers : StageSet {
    explicit Latecomers(Duration age) {
        view.ambient = Color::rgb(0x808080);
        const auto at = [&](float x, float y) { return Placement{.layer = air, .at = {x, y}, .age = age}; };
        const Clip blast = film("abcd", 200ms, Play::once);
        add(Sprite{blast, Play::once}, at(10, 20));
        add(Decal{film("ef", 300ms), {.lifetime = 900ms, .fade = 500ms}}, at(25, 20));
        add(Emitter{{.clip = block('p', {2, 2}),
                     .burst = 5,
                     .rate = 20,
                     .emits_for = 300ms,
                     .life = {0.5F, 0.5F},
                     .speed = {10, 30}},
                    7},
            at(60, 20));
        add(Light{{.radius = 30, .flicker = 0.5F, .lifetime = 700ms, .fade = 600ms}}, at(50, 50));
        add(Ring{8, {.lifetime = 650ms, .fade = 600ms}}, at(85, 20));
        add(Beam{Vec3{0, 30}, Vec3{90, 30}, {.lifetime = 750ms, .fade = 700ms}}, at(0, 0));
        add(Projectile{Sprite{block('s', {4, 4})}, Vec3{90, 50}, {.speed = 100, .arc = 10}}, at(10, 50));
        const TaskId unit = put('u', {.layer = air, .at = {80, 90}});
        add(Flash{{.lifetime = 600ms, .fade = 600ms}}, {.parent = unit, .age = age});
        tasks.push_back(scene.spawn(Sprite{block('t', {4, 4})}, at(10, 70), [blast](Self self) {
            return sequence(
                self, all(self, move_to(self, {40, 70}, 200ms, Ease::in), tint_to(self, white.faded(0.5F), 300ms)),
                first(self, wait(self, 5s), wait(self, 50ms)), fly_to(self, Vec3{40, 90}, {.speed = 100}),
                play(self, blast));
        }));
    }
    template <class Task>
    void add(Task task, const Placement& placement) {
        tasks.push_back(scene.add(std::move(task), placement));
    }

    std::vector<TaskId> tasks;
};

TEST(Ages, ATaskThatStartsAtAnAgeOrIsMovedToOneIsAsIfItHadLivedThatLong) {
    for (Duration age = 30ms; age < 1500ms; age += 90ms) {
        Latecomers lived{0ms};
        lived.scene.update(age);
        Latecomers joined{age};
        joined.scene.run_due();
        Latecomers moved{0ms};
        moved.scene.update(10ms);
        for (const TaskId task : moved.tasks) EXPECT_TRUE(moved.scene.set_age(task, age));
        moved.scene.run_due();
        for (int tick = 0; tick < 3; ++tick) {
            const Bitmap expected = lived.picture();
            EXPECT_TRUE(joined.picture() == expected) << age.count() << ' ' << tick;
            EXPECT_TRUE(moved.picture() == expected) << age.count() << ' ' << tick;
            EXPECT_EQ(joined.scene.size(), lived.scene.size());
            for (Latecomers* set : {&lived, &joined, &moved}) set->scene.update(40ms);
        }
    }
}

using Aging = SceneTest;

TEST_F(Aging, AClipAFlightAndATweenCanGoBack) {
    const TaskId blast = scene.add(Sprite{film("abcd", 100ms), Play::once}, {.at = {50, 50}});
    const TaskId shell = scene.add(Projectile{Sprite{}, Vec3{100, 0}, {.speed = 100}});
    const TaskId door = scene.add(Sprite{});
    const ScriptId slide = scene.run(door, move_to, Vec3{0, 100}, Duration{1s}, Ease::linear);
    scene.update(350ms);
    for (const TaskId task : {blast, shell}) scene.set_age(task, 100ms);
    scene.set_age(slide, 100ms);
    scene.run_due();
    EXPECT_EQ(letters(), "b");
    EXPECT_EQ(at(shell), (Vec3{10, 0}));
    EXPECT_EQ(at(door), (Vec3{0, 10}));
    EXPECT_EQ(scene.age(shell), 100ms);
    scene.update(299ms);
    EXPECT_TRUE(scene.alive(blast));
    scene.update(600ms);
    EXPECT_TRUE(scene.running(slide));
    scene.update(1ms);
    EXPECT_FALSE(scene.running(slide) || scene.alive(shell));
}

TEST_F(Aging, WhatAScriptOrALandingStartsHasItsOwnShareOfTheAge) {
    const Clip blast = film("abcdefghij", 100ms, Play::once);
    const TaskId mine = scene.spawn(Sprite{}, {.at = {50, 50}}, [blast](Self self) {
        return sequence(self, wait(self, 500ms), play(self, blast));
    });
    scene.update(600ms);
    scene.set_age(mine, 1100ms);
    scene.run_due();
    EXPECT_EQ(letters(), "g");
    scene.set_age(mine, 1500ms);
    const auto burst = [&](Self /*shell*/, TaskId /*target*/) { scene.add(Sprite{blast}, {.at = {50, 50}}); };
    scene.add(Projectile{Sprite{}, Vec3{50, 0}, {.speed = 100}, burst}, {.age = 800ms});
    scene.run_due();
    EXPECT_EQ(letters(), "d");
}

TEST_F(Aging, ASpriteThatIsGivenItsOwnAgeStaysAsItIsAtAnySpeed) {
    for (const double speed : {2.0, 0.0, -1.0}) {
        const TaskId sprite = scene.add(Sprite{film("abcdefghij", 100ms)}, {.at = {50, 50}});
        scene.set_clip_speed(sprite, speed);
        scene.update(230ms);
        const std::string before = letters();
        scene.set_age(sprite, scene.age(sprite));
        EXPECT_EQ(letters(), before) << speed;
        scene.end(sprite);
    }
}

TEST_F(Aging, WhatCatchesUpInAnUpdateDoesNotSlideThere) {
    const TaskId door = scene.spawn(Sprite{}, {.age = 500ms}, move_to, Vec3{100, 0}, Duration{1s}, Ease::linear);
    scene.update(100ms);
    view.between_ticks = 0.5F;
    EXPECT_NEAR(scene.position(door, view).value_or(Vec3{}).x, 55, 0.001);
}

TEST_F(Aging, ScriptsCatchUpInAPausedGroupAndATimerFiresAsOftenAsItWouldHave) {
    const auto level = scene.add(Group{});
    scene.set_speed(level, 0);
    int fired = 0;
    EXPECT_TRUE(scene.set_age(scene.every(level, 100ms, [&] { ++fired; }), 350ms));
    scene.run_due();
    EXPECT_EQ(fired, 3);
    scene.set_speed(level, 1);
    scene.update(50ms);
    EXPECT_EQ(fired, 4);
}

TEST_F(Aging, RunningWhatIsDueKeepsTheMotionBetweenTicks) {
    const TaskId unit = scene.add(Sprite{});
    scene.move(unit, {10, 0});
    scene.update(100ms);
    bool ran = false;
    scene.after(unit, 0ms, [&] { ran = scene.run_due() == Code::busy; });
    EXPECT_TRUE(scene.run_due());
    EXPECT_TRUE(ran);
    view.between_ticks = 0.5F;
    EXPECT_EQ(scene.position(unit, view), (Vec3{5, 0}));
}

TEST_F(Aging, BadAgesAreRefusedAndAHugeOneMeetsALimit) {
    const TaskId task = scene.add(Sprite{});
    const ScriptId timer = scene.every(task, 1ms, [] {});
    EXPECT_EQ(scene.add(Sprite{}, {.age = -1ns}).status(), Code::invalid);
    EXPECT_EQ(scene.set_age(task, -1ns), Code::invalid);
    EXPECT_EQ(scene.set_age(timer, -1ns), Code::invalid);
    EXPECT_EQ(scene.set_age(ScriptId{}, 1s), Code::stale);
    EXPECT_TRUE(scene.set_age(task, Duration::max()));
    EXPECT_EQ(scene.run_due(), Code::limit);
}

TEST_F(Aging, AGamesOwnTaskIsToldItsAgeAndCanBeGivenAnotherEnd) {
    struct Fuse {
        Duration burnt{};
        void on_aged(Self /*self*/, Duration age) { burnt = age; }
        static Duration lifetime() { return 1s; }
    };
    const auto fuse = scene.add(Fuse{}, {.age = 400ms});
    EXPECT_EQ(scene.get(fuse)->burnt, 400ms);
    scene.finish_in(fuse, 2s);
    scene.update(1999ms);
    EXPECT_EQ(scene.age(fuse), 2399ms);
    scene.update(1ms);
    EXPECT_FALSE(scene.alive(fuse));
}

}  // namespace
}  // namespace tierline::test
