#pragma once

#include <algorithm>
#include <chrono>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

#include <tierline/script.hpp>

#include "input.hpp"
#include "support/store_check.hpp"

namespace fuzz {

/// Makes the calls that queues and scenes share, and checks the rules of life. `Game` derives from it, and gives
/// `owner()`, `placement()`, `own_call()`, `own_step(self)`, `adds_children(task)` and `draw_task(context)`.
template <class Game, class Owner, class Context>
class Caller {
public:
    /// The owner must still be alive.
    void play() {
        while (input.more() && calls_left_ > 0) {
            try {
                call();
            } catch (const Thrown&) {
                check(thrown_);
            }
            audit();
        }
        calls_left_ = 0;
        owner().clear();
        check(owner().size() == 0 && unretired_ == 0 && token_.use_count() == 1);
    }

protected:
    using Self = typename Owner::Self;
    using TaskId = tierline::TaskId;

    TaskId some_task() { return tasks_.empty() || input.one_in(16) ? TaskId{} : recent(tasks_); }
    tierline::Duration some_time() { return std::chrono::milliseconds{input.between(-1, 30)}; }
    void keep(TaskId task) {
        if (task) tasks_.push_back(task);
    }

    Input input;

private:
    friend Game;
    explicit Caller(std::string_view bytes) : input(bytes) {}

    struct Thrown : std::exception {};

    struct Meddler {
        Caller* caller;
        std::shared_ptr<int> token;
        bool done = false, retired = false;

        void update(Self self, tierline::Duration /*dt*/) {
            check(!retired && self.tasks().alive(self));
            if (caller->input.one_in(4)) self.tasks().set_depth(self, caller->input.number());
            if constexpr (requires { self.date_back(tierline::Duration{}); }) {
                if (caller->input.one_in(4)) self.date_back(caller->some_time());
            }
            done = caller->input.one_in(4);
            caller->meddle();
        }
        [[nodiscard]] bool finished() const { return done; }
        void draw(Context& context) const {
            check(!retired);
            caller->game().draw_task(context);
            caller->meddle();
        }
        void on_retire(Owner& owner, const typename Owner::Retirement& why) {
            check(!std::exchange(retired, true) && !owner.alive(why.task));
            --caller->unretired_;
            caller->meddle();
        }
    };

    Game& game() { return static_cast<Game&>(*this); }
    Owner& owner() { return game().owner(); }

    template <class Id>
    Id recent(const std::vector<Id>& ids) {
        const int back = input.between(0, static_cast<int>(std::min<std::size_t>(ids.size(), 12)) - 1);
        return ids[ids.size() - 1 - static_cast<std::size_t>(back)];
    }

    void meddle() {
        if (calls_left_ > 0 && input.one_in(40)) {
            thrown_ = true;
            throw Thrown{};
        }
        while (calls_left_ > 0 && input.one_in(3)) call();
    }

    tierline::Script step(Self self, int depth) {
        switch (input.between(0, depth < 3 ? 8 : 5)) {
            case 0: return wait(self, some_time());
            case 1: return next_step(self);
            case 2: return until_ended(self, some_task());
            case 3: return until_ended(self, scripts_.empty() ? tierline::ScriptId{} : recent(scripts_));
            case 4: return until(self, [this] { return input.one_in(2); });
            case 5: return game().own_step(self);
            case 6: return all(self, routine(self, depth + 1), routine(self, depth + 1));
            case 7: return first(self, routine(self, depth + 1), step(self, depth + 1));
            default: return sequence(self, step(self, depth + 1), routine(self, depth + 1));
        }
    }

    tierline::Script routine(Self self, int depth) {
        const std::shared_ptr<int> held = token_;
        for (int steps = input.between(0, 3); steps > 0 && calls_left_ > 0; --steps) {
            --calls_left_;
            co_await step(self, depth);
            check(self.tasks().alive(self));
            meddle();
        }
    }

    void add_meddler() {
        const TaskId task = owner().add(Meddler{this, token_}, game().placement());
        unretired_ += task ? 1 : 0;
        keep(task);
    }

    void call() {
        --calls_left_;
        const auto script = [this](Self self) { return routine(self, 0); };
        const auto timer = [this](Self self) {
            if (--calls_left_ <= 0) self.end();
            meddle();
        };
        switch (input.between(0, 21)) {
            case 0: add_meddler(); break;
            case 1: keep(owner().add(tierline::Group{}, game().placement())); break;
            case 2: keep(owner().spawn(tierline::Group{}, game().placement(), script)); break;
            case 3: scripts_.push_back(owner().run(some_task(), script)); break;
            case 4: scripts_.push_back(owner().after(some_task(), some_time(), timer)); break;
            case 5: scripts_.push_back(owner().every(some_task(), some_time(), timer)); break;
            case 6: owner().stop(scripts_.empty() ? tierline::ScriptId{} : recent(scripts_)); break;
            case 7: input.one_in(16) ? owner().clear() : owner().end(some_task()); break;
            case 8: owner().set_visible(some_task(), !input.one_in(3)); break;
            case 9: owner().set_depth(some_task(), input.number()); break;
            case 10: owner().set_sub(some_task(), static_cast<std::int16_t>(input.between(-2, 2))); break;
            case 11: owner().set_speed(some_task(), input.number(0.25F)); break;
            case 12:
            case 13: owner().update(some_time()); break;
            case 14:
                if (!scripts_.empty()) owner().set_age(recent(scripts_), some_time());
                if (input.one_in(2)) owner().run_due();
                break;
            default: game().own_call(); break;
        }
    }

    /// Those also get calls from then on.
    void keep_added_children(TaskId parent, bool are_added) {
        for (const TaskId child : owner().children(parent)) {
            if (are_added && std::ranges::count(tasks_, child) == 0) keep(child);
            keep_added_children(child, game().adds_children(child));
        }
    }

    void audit() {
        const std::string fault = tierline::test::store_fault(owner());
        if (!fault.empty()) std::cerr << fault << '\n';
        check(fault.empty());
        check(std::ranges::none_of(ended_, [this](TaskId task) { return owner().alive(task); }));
        std::erase_if(tasks_, [this](TaskId task) {
            // A few that have ended stay, so that calls get stale handles too.
            if (owner().alive(task) || input.one_in(2)) return false;
            ended_.push_back(task);
            return true;
        });
        keep_added_children({}, false);
        std::size_t alive = 0;
        for (const TaskId task : tasks_) {
            alive += owner().alive(task) ? 1U : 0U;
            if (const auto id = owner().id_of(task)) check(owner().find(*id) == task);
            check(!owner().parent(task) || owner().alive(owner().parent(task)));
        }
        check(alive == owner().size() && owner().children({}).size() <= alive);
    }

    std::vector<TaskId> tasks_, ended_;
    std::vector<tierline::ScriptId> scripts_;
    /// Every task and script holds it, so its count tells whether all were destroyed.
    std::shared_ptr<int> token_ = std::make_shared<int>();
    int calls_left_ = 300, unretired_ = 0;
    bool thrown_ = false;
};

}  // namespace fuzz
