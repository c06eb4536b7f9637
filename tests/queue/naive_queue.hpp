#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <tuple>
#include <vector>

#include <tierline/status.hpp>
#include <tierline/tasks.hpp>

namespace tierline::test {

/// A call's arguments. Tasks are named by how many were added before them.
struct Wish {
    std::optional<std::size_t> parent;
    std::optional<std::int16_t> layer;
    float depth = 0;
    std::int16_t sub = 0;
    std::optional<std::uint64_t> id;
    bool group = false;
};

/// What a queue tells the game: 'u'pdate with its dt, 't'imer with the time, 'd'raw, or 'r'etire with the reason.
using Tell = std::function<void(char event, std::size_t task, std::int64_t detail)>;

/// After how many updates a task says that it has finished; 0 for never.
inline std::size_t updates_to_finish(std::size_t task) {
    return task % 5 < 3 ? 1 + task / 5 % 3 : 0;
}

/// The queue's rules, done the slow and plain way: time goes a nanosecond at a time, and nothing is ever freed.
class NaiveQueue {
public:
    explicit NaiveQueue(Tell tell) : tell_(std::move(tell)) {}

    [[nodiscard]] std::size_t added() const { return tasks_.size(); }
    [[nodiscard]] std::optional<std::size_t> find(std::uint64_t id) const {
        for (std::size_t task = 0; task < added(); ++task) {
            if (tasks_[task].alive && tasks_[task].id == id) return task;
        }
        return std::nullopt;
    }

    Status add(const Wish& wish) {
        if (wish.parent && !tasks_[*wish.parent].alive) return Code::stale;
        if (wish.id && find(*wish.id)) return Code::id_in_use;
        tasks_.push_back({wish, wish.parent ? tasks_[*wish.parent].clock : clock_});
        return {};
    }
    Status end(std::size_t task) {
        return change(task, [&](Task&) { end_family(task, Reason::ended); });
    }
    void clear() {
        for (std::size_t task = 0; task < added(); ++task) end_family(task, Reason::cleared);
        retire();
    }
    Status set_depth(std::size_t task, float depth) {
        return change(task, [&](Task& changed) { changed.depth = depth; });
    }
    Status set_layer(std::size_t task, std::int16_t layer) {
        return change(task, [&](Task& changed) { changed.layer = layer; });
    }
    Status set_sub(std::size_t task, std::int16_t sub) {
        return change(task, [&](Task& changed) { changed.sub = sub; });
    }
    Status set_visible(std::size_t task, bool visible) {
        return change(task, [&](Task& changed) { changed.hidden = !visible; });
    }
    Status set_paused(std::size_t task, bool paused) {
        if (tasks_[task].alive && !tasks_[task].group) return Code::wrong_type;
        return change(task, [&](Task& changed) { changed.paused = paused; });
    }
    void after(std::size_t task, std::int64_t delay) { timers_.push_back({task, tasks_[task].clock.now, delay}); }

    Status update(std::int64_t dt) {
        if (in_call_) return Code::busy;
        in_call_ = true;
        const std::size_t count = added();
        for (run_timers(); dt > 0; --dt, run_timers()) {
            ++clock_.now;
            for (std::size_t task = 0; task < added(); ++task)
                tasks_[task].clock.now += any(task, &Task::paused) ? 0 : 1;
        }
        clock_.ticked = clock_.now;
        std::vector<std::int64_t> steps;
        for (std::size_t task = 0; task < added(); ++task) {
            Clock& clock = tasks_[task].clock;
            const std::int64_t step = clock.now - std::exchange(clock.ticked, clock.now);
            steps.push_back(step == 0 && any(task, &Task::paused) ? -1 : step);
        }
        for (std::size_t task = 0; task < count; ++task) {
            if (!tasks_[task].alive || tasks_[task].group || steps[task] < 0) continue;
            tell_('u', task, steps[task]);
            if (++tasks_[task].updates == updates_to_finish(task)) end_family(task, Reason::finished);
        }
        in_call_ = false;
        retire();
        return {};
    }

    void draw() {
        std::vector<std::size_t> tops = tasks_where([&](std::size_t task) { return !bound(task); });
        std::ranges::stable_sort(tops, {},
                                 [&](std::size_t task) { return std::pair{layer(task), tasks_[task].depth}; });
        for (const std::size_t top : tops) draw_family(top);
    }

private:
    struct Clock {
        std::int64_t now = 0, ticked = 0;
    };
    struct Task : Wish {
        Clock clock;
        std::size_t updates = 0;
        bool alive = true, hidden = false, paused = false;
    };
    struct Timer {
        std::size_t task;
        std::int64_t due;
        std::optional<std::int64_t> delay;  ///< Until its first step, which begins the wait.
    };

    Status change(std::size_t task, const std::function<void(Task&)>& action) {
        if (!tasks_[task].alive) return Code::stale;
        action(tasks_[task]);
        retire();
        return {};
    }
    [[nodiscard]] std::vector<std::size_t> tasks_where(const std::function<bool(std::size_t)>& wanted) const {
        std::vector<std::size_t> found;
        for (std::size_t task = 0; task < added(); ++task) {
            if (tasks_[task].alive && wanted(task)) found.push_back(task);
        }
        return found;
    }
    [[nodiscard]] bool any(std::size_t task, bool Task::* flag) const {
        const Task& own = tasks_[task];
        return own.*flag || (own.parent && any(*own.parent, flag));
    }
    [[nodiscard]] int layer(std::size_t task) const {
        const Task& own = tasks_[task];
        return own.layer || !own.parent ? own.layer.value_or(0) : layer(*own.parent);
    }
    [[nodiscard]] bool bound(std::size_t task) const {
        const std::optional<std::size_t> parent = tasks_[task].parent;
        return parent && !tasks_[*parent].group && layer(*parent) == layer(task);
    }

    void draw_family(std::size_t top) {
        std::vector<std::size_t> family =
            tasks_where([&](std::size_t task) { return task == top || (tasks_[task].parent == top && bound(task)); });
        std::ranges::stable_sort(family, {}, [&](std::size_t task) { return task == top ? 0 : tasks_[task].sub; });
        for (const std::size_t task : family) {
            if (task != top) {
                draw_family(task);
            } else if (!tasks_[task].group && !any(task, &Task::hidden)) {
                tell_('d', task, 0);
            }
        }
    }

    void run_timers() {
        const auto rank = [&](const Timer& timer) {
            const Task& task = tasks_[timer.task];
            return task.alive && timer.due <= task.clock.now && !any(timer.task, &Task::paused) ? timer.task : added();
        };
        for (;;) {
            const auto next = std::ranges::min_element(timers_, {}, rank);
            if (next == timers_.end() || rank(*next) == added()) return;
            const Timer timer = *next;
            timers_.erase(next);
            if (timer.delay) {
                timers_.push_back({timer.task, timer.due + *timer.delay, {}});
            } else {
                tell_('t', timer.task, timer.due);
            }
        }
    }

    void end_family(std::size_t task, Reason reason) {
        if (!std::exchange(tasks_[task].alive, false)) return;
        for (const std::size_t child : tasks_where([&](std::size_t other) { return tasks_[other].parent == task; })) {
            end_family(child, reason == Reason::cleared ? reason : Reason::parent_ended);
        }
        if (!tasks_[task].group) retiring_.emplace_back(task, reason);
    }

    void retire() {
        if (std::exchange(in_call_, true)) return;
        for (; !retiring_.empty(); retiring_.pop_front()) {
            tell_('r', retiring_.front().first, static_cast<int>(retiring_.front().second));
        }
        in_call_ = false;
    }

    Tell tell_;
    std::deque<Task> tasks_;
    std::vector<Timer> timers_;
    std::deque<std::pair<std::size_t, Reason>> retiring_;
    Clock clock_;
    bool in_call_ = false;
};

}  // namespace tierline::test
