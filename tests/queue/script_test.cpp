#include <memory>
#include <stdexcept>

#include "queue/probe.hpp"

namespace tierline::test {
namespace {

struct Scripts : QueueTest {
    TaskId task = queue.add(Group{});

    /// Logs a name and the time in milliseconds.
    void note(Me self, const char* name) { log += name + std::to_string(self.now() / 1ms) + " "; }
    Script note_after(Me self, Duration time, const char* name) {
        co_await wait(self, time);
        note(self, name);
    }
};

struct OnDestruction {
    std::function<void()> action;
    explicit OnDestruction(std::function<void()> on_destruction) : action(std::move(on_destruction)) {}
    OnDestruction(const OnDestruction&) = delete;
    OnDestruction& operator=(const OnDestruction&) = delete;
    ~OnDestruction() { action(); }
};

#ifdef __cpp_exceptions
Script throw_after(Me self, Duration time) {
    co_await wait(self, time);
    throw std::runtime_error{"script"};
}
#endif

Script recurse(Me self, int levels) {
    if (levels > 0) co_await recurse(self, levels - 1);
}

Script respawn(Me self) {
    self.queue().spawn(Group{}, {}, respawn);
    co_return;
}

TEST_F(Scripts, LeftOverTimeCarriesIntoTheNextStep) {
    queue.run(task, [&](Me self) -> Script {
        co_await note_after(self, 3ms, "a");
        co_await note_after(self, 4ms, "b");
    });
    EXPECT_EQ(pass(5ms), "a3 ");
    EXPECT_EQ(pass(50ms), "b7 ");
    EXPECT_TRUE(queue.alive(task));
}

TEST_F(Scripts, SpawnFinishesTheTaskWhenItsScriptReturns) {
    const auto spawned = queue.spawn(Probe{"A", &log}, {}, wait, Duration{2ms});
    probe(spawned).on_gone = [](const TextQueue::Retirement& why) { EXPECT_EQ(why.reason, Reason::finished); };
    EXPECT_EQ(pass(), "A");
    EXPECT_EQ(pass(), "~A");
}

TEST_F(Scripts, ALambdasCapturesLiveAsLongAsItsScript) {
    auto text = std::make_shared<std::string>("kept");
    const std::weak_ptr<std::string> watch = text;
    queue.run(task, [this, text = std::move(text)](Me self) -> Script {
        co_await wait(self, 2ms);
        log += *text;
    });
    EXPECT_EQ(pass(), "");
    EXPECT_EQ(pass(), "kept");
    EXPECT_TRUE(watch.expired());
}

TEST_F(Scripts, TheyDieWithTheirTaskInnermostFirstAndBeforeItsHook) {
    const auto a = add("A");
    const auto inner = [&](Me self) -> Script {
        const OnDestruction guard{[&] { log += "inner "; }};
        co_await wait(self, 1s);
    };
    const ScriptId script = queue.run(a, [&](Me self) -> Script {
        const OnDestruction guard{[&] { log += "outer "; }};
        co_await all(self, inner(self), inner(self));
    });
    pass();
    EXPECT_TRUE(queue.running(script));
    queue.end(a);
    EXPECT_EQ(log, "Ainner inner outer ~A");
    EXPECT_FALSE(queue.running(script));
}

TEST_F(Scripts, OneThatEndsItsTaskOrStopsItselfRunsOnlyToItsNextWait) {
    ScriptId stopper;
    stopper = queue.run(task, [&](Me self) -> Script {
        queue.stop(stopper);
        note(self, "stopped");
        co_await note_after(self, 0ms, "never");
    });
    queue.run(queue.add(Group{}), [&](Me self) -> Script {
        self.end();
        log += "ended";
        co_await note_after(self, 0ms, "never");
    });
    EXPECT_EQ(pass(), "stopped0 ended");
    EXPECT_EQ(queue.stop(stopper), Code::stale);
}

TEST_F(Scripts, ADestructorMayCallTheQueue) {
    const auto other = add("B");
    ScriptId script;
    const auto branch = [&](Me self) -> Script {
        const OnDestruction guard{[&] {
            queue.stop(script);
            queue.end(other);
        }};
        co_await wait(self, 1s);
    };
    script = queue.run(task, [&](Me self) -> Script {
        co_await first(self, branch(self), wait(self, 1ms), branch(self));
        log += "never";
    });
    EXPECT_EQ(pass(), "~B");
    EXPECT_FALSE(queue.running(script));
}

TEST_F(Scripts, AllWaitsForTheLastAndFirstStopsTheRest) {
    queue.run(task, [&](Me self) -> Script {
        co_await all(self, note_after(self, 5ms, "b"), note_after(self, 2ms, "a"));
        co_await first(self, note_after(self, 9ms, "never"), note_after(self, 1ms, "c"), note_after(self, 1ms, "tie"));
        co_await all(self);
        note(self, "d");
    });
    EXPECT_EQ(pass(100ms), "a2 b5 c6 d6 ");
}

TEST_F(Scripts, TheyWaitForTasksScriptsAndConditions) {
    const TaskId other = queue.spawn(Group{}, {}, wait, Duration{3ms});
    const ScriptId timer = queue.after(task, 5ms, [] {});
    bool ready = false;
    queue.run(task, [&](Me self) -> Script {
        co_await until_ended(self, other);
        note(self, "task");
        co_await until_ended(self, timer);
        co_await until_ended(self, timer);
        note(self, "script");
        co_await until(self, [&] { return ready; });
        note(self, "ready");
    });
    EXPECT_EQ(pass(10ms), "task3 script5 ");
    EXPECT_EQ(pass(10ms), "");
    ready = true;
    EXPECT_EQ(pass(10ms), "ready30 ");
}

TEST_F(Scripts, NextStepRunsOnceAnUpdateAndNotWhilePaused) {
    queue.run(task, [&](Me self) -> Script {
        for (;;) {
            co_await next_step(self, 25ms);
            note(self, "");
        }
    });
    EXPECT_EQ(pass(10ms), "10 ");
    EXPECT_EQ(pass(30ms), "35 40 ");
    queue.set_speed(task, 0);
    EXPECT_EQ(pass(10ms), "");
    queue.set_speed(task, 1);
    EXPECT_EQ(pass(10ms), "50 ");
}

TEST_F(Scripts, AMemberFunctionIsAScriptToo) {
    struct Counter {
        int total = 0;
        Script count(Me self, int by) {
            co_await wait(self, 1ms);
            total += by;
        }
    } counter;
    const TaskId spawned = queue.spawn(Group{}, {}, &Counter::count, &counter, 2);
    pass();
    EXPECT_EQ(counter.total, 2);
    EXPECT_FALSE(queue.alive(spawned));
}

TEST_F(Scripts, ASequenceNeedsNoCoroutineOfTheGamesOwn) {
    queue.run(task,
              [&](Me self) { return sequence(self, wait(self, 2ms), call(self, [=, this] { note(self, "a"); })); });
    EXPECT_EQ(pass(9ms), "a2 ");
}

#ifdef __cpp_exceptions
TEST_F(Scripts, AnExceptionPassesToTheAwaiterAndThenFailsTheTask) {
    const auto a = add("A");
    probe(a).on_gone = [](const TextQueue::Retirement& why) { EXPECT_EQ(why.reason, Reason::failed); };
    queue.run(a, [&](Me self) -> Script {
        try {
            co_await all(self, throw_after(self, 1ms), note_after(self, 2ms, "never"));
        } catch (const std::runtime_error&) {
            note(self, "caught");
        }
        co_await throw_after(self, 3ms);
    });
    EXPECT_THROW(pass(9ms), std::runtime_error);
    EXPECT_EQ(log, "caught1 ~A");
}
#endif

TEST_F(Scripts, NestingPastTheLimitFailsTheTask) {
    queue.run(task, recurse, max_nesting - 1);
    pass();
    EXPECT_TRUE(queue.alive(task));
    queue.run(task, recurse, 100000);
    pass();
    EXPECT_FALSE(queue.alive(task));
}

TEST_F(Scripts, OneThatSpawnsForEverMeetsALimitAndStarvesNoOther) {
    queue.spawn(Group{}, {}, respawn);
    queue.after(task, 1ms, [&] { log += "!"; });
    EXPECT_EQ(queue.update(5ms), Code::limit);
    EXPECT_EQ(log, "!");
    EXPECT_EQ(queue.size(), 2U);
}

}  // namespace
}  // namespace tierline::test
