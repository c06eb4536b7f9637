#include <cmath>

#include "queue/probe.hpp"

namespace tierline::test {
namespace {

using Time = QueueTest;

struct Summing {
    Duration total{};
    int updates = 0;
    void update(Duration dt) {
        total += dt;
        ++updates;
    }
};

TEST_F(Time, ARepeatThatEndsItsTaskIsCalledOnce) {
    int calls = 0;
    queue.every(add("A"), 10ms, [&](Me self) {
        ++calls;
        self.end();
    });
    pass(35ms);
    EXPECT_EQ(calls, 1);
}

TEST_F(Time, ARepeatSeesEachDueTime) {
    std::vector<Duration> times;
    queue.every(add("A"), 10ms, [&] { times.push_back(queue.now()); });
    pass(35ms);
    EXPECT_EQ(times, (std::vector<Duration>{10ms, 20ms, 30ms}));
    EXPECT_EQ(queue.now(), 35ms);
    EXPECT_FALSE(queue.every(add("B"), 0ms, [] {}));
}

TEST_F(Time, TheEarlierWaitWinsHoweverTimeIsCut) {
    for (const Duration dt : {1ms, 16ms}) {
        queue.clear();
        const auto a = add("A");
        const auto b = add("B");
        queue.after(a, 7ms, [&] { queue.end(b); });
        queue.after(b, 5ms, [&] { queue.end(a); });
        for (Duration time{}; time < 16ms; time += dt) pass(dt);
        EXPECT_EQ(picture(), "B");
    }
}

TEST_F(Time, WaitsThatFallDueTogetherGoByTheirTasksAgeAndBeforeUpdates) {
    const auto a = add("A", {.depth = 9});
    const auto b = add("B");
    queue.after(b, 1ms, [&] { log += "3"; });
    queue.after(a, 1ms, [&] { log += "1"; });
    queue.after(a, 1ms, [&] { log += "2"; });
    EXPECT_EQ(pass(), "123AB");
}

TEST_F(Time, APausedGroupStandsStillWhileTheMenuRunsOn) {
    const auto battle = queue.add(Group{});
    const auto unit = add("U", {.parent = battle});
    add("M");
    queue.after(unit, 10ms, [&] { log += "!"; });
    pass(6ms);
    queue.set_speed(battle, 0);
    EXPECT_EQ(pass(1s), "M");
    EXPECT_EQ(queue.now(unit), 6ms);
    queue.set_speed(battle, 2);
    EXPECT_EQ(pass(2ms - 1ns), "UM");
    EXPECT_EQ(pass(1ns), "!UM");
}

TEST_F(Time, SpeedsMultiplyAndRoundingNeverAddsUp) {
    const auto outer = queue.add(Group{});
    const auto inner = queue.add(Group{}, {.parent = outer});
    const auto task = queue.add(Summing{}, {.parent = inner});
    queue.set_speed(inner, 0.25);
    for (int step = 0; step < 1000; ++step) {
        queue.set_speed(outer, step % 2 == 0 ? 0.5 : 1.5);
        pass(3ns);
    }
    EXPECT_EQ(queue.now(task), 750ns);
    EXPECT_EQ(queue.get(task)->total, 750ns);
}

TEST_F(Time, AWaitOnAFastOrSlowClockSeesItsExactDueTime) {
    for (const double speed : {1024.0, 7.3, 0.3, 1.0 / 65536}) {
        const auto group = queue.add(Group{});
        queue.set_speed(group, speed);
        const Duration start = queue.now(group);
        int calls = 0;
        queue.every(group, 1001ns, [&](Me self) {
            EXPECT_EQ(self.now() - start, ++calls * 1001ns);
            if (calls == 50) self.end();
        });
        pass(10s);
        EXPECT_EQ(calls, 50) << speed;
    }
}

TEST_F(Time, AWaitFallsDueInTheFirstNanosecondThatReachesIt) {
    const auto group = queue.add(Group{});
    queue.set_speed(group, 0.7);
    pass(3ns);
    queue.set_speed(group, 0.3);
    const Duration start = queue.now(group);
    Duration last_due = start;
    queue.every(group, 5ns, [&](Me self) { last_due = self.now(); });
    for (int step = 0; step < 200; ++step) {
        pass(1ns);
        ASSERT_EQ(last_due - start, (queue.now(group) - start) / 5ns * 5ns);
    }
}

TEST_F(Time, BadTimesAndSpeedsAreRefused) {
    const auto group = queue.add(Group{});
    EXPECT_EQ(queue.update(-1ns), Code::invalid);
    EXPECT_EQ(queue.update(Duration::max()), Code::invalid);
    EXPECT_EQ(queue.set_speed(add("A"), 2), Code::wrong_type);
    for (const double speed : {-1.0, 1025.0, double{NAN}}) EXPECT_EQ(queue.set_speed(group, speed), Code::invalid);
}

TEST_F(Time, ClocksSaturateAndTheLongestWaitsNeverFallDue) {
    const auto group = queue.add(Group{});
    queue.set_speed(group, 1024);
    queue.after(group, Duration::max(), [&] { log += "!"; });
    EXPECT_EQ(pass(std::chrono::years{100}), "");
    EXPECT_GT(queue.now(group), std::chrono::years{146});
}

}  // namespace
}  // namespace tierline::test
