#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/queue.hpp>

namespace tierline::test {

using std::chrono_literals::operator""ns;  // NOLINT(misc-unused-using-decls): for the tests that include this
using std::chrono_literals::operator""ms;  // NOLINT(misc-unused-using-decls)
using std::chrono_literals::operator""s;   // NOLINT(misc-unused-using-decls)

using TextQueue = Queue<std::string>;
using Me = TextQueue::Self;

/// Draws its name, and logs it for an update, and after a '~' for its retirement.
struct Probe {
    std::string name;
    std::string* log;
    std::function<void(Me)> on_update{};
    std::function<void(const TextQueue::Retirement&)> on_gone{};

    void update(Me self, Duration /*dt*/) const {
        *log += name;
        if (on_update) on_update(self);
    }
    void draw(std::string& picture) const { picture += name; }
    void on_retire(TextQueue& /*queue*/, const TextQueue::Retirement& why) const {
        *log += "~" + name;
        if (on_gone) on_gone(why);
    }
};

struct QueueTest : testing::Test {
    std::string log;
    TextQueue queue;

    void TearDown() override { queue.clear(); }  // NOLINT(readability-identifier-naming): GoogleTest's name

    Added<Probe> add(const std::string& name, const QueuePlacement& placement = {}) {
        return queue.add(Probe{name, &log}, placement);
    }
    Probe& probe(Handle<Probe> task) { return *queue.get(task); }
    [[nodiscard]] std::string picture() const {
        std::string drawn;
        queue.draw(drawn);
        return drawn;
    }
    /// Runs one update, and gives what was logged in it.
    std::string pass(Duration dt = 1ms) {
        log.clear();
        queue.update(dt);
        return log;
    }
};

}  // namespace tierline::test
