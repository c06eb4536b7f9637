#include <string>

#include <tierline/queue.hpp>
#include <tierline/random.hpp>

#include "queue/naive_queue.hpp"
#include "support/property.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

/// The real queue, behind the naive one's calls.
class RealQueue {
public:
    explicit RealQueue(Tell tell) : tell_(std::move(tell)) {}

    [[nodiscard]] std::size_t added() const { return ids_.size(); }
    [[nodiscard]] std::optional<std::size_t> find(std::uint64_t id) const {
        const auto found = std::ranges::find(ids_, queue_.find(id));
        return found == ids_.end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - ids_.begin())};
    }
    Status add(const Wish& wish) {
        const QueuePlacement at{wish.layer, wish.depth, wish.parent ? ids_[*wish.parent] : TaskId{}, wish.sub, wish.id};
        const auto keep = [&](auto task) {
            if (task) ids_.push_back(task);
            return task.status();
        };
        return wish.group ? keep(queue_.add(Group{}, at)) : keep(queue_.add(Teller{&tell_, added()}, at));
    }
    Status end(std::size_t task) { return queue_.end(ids_[task]); }
    void clear() { queue_.clear(); }
    Status set_depth(std::size_t task, float depth) { return queue_.set_depth(ids_[task], depth); }
    Status set_layer(std::size_t task, std::int16_t layer) { return queue_.set_layer(ids_[task], layer); }
    Status set_sub(std::size_t task, std::int16_t sub) { return queue_.set_sub(ids_[task], sub); }
    Status set_visible(std::size_t task, bool visible) { return queue_.set_visible(ids_[task], visible); }
    Status set_paused(std::size_t task, bool paused) { return queue_.set_speed(ids_[task], paused ? 0 : 1); }
    void after(std::size_t task, std::int64_t delay) {
        queue_.after(ids_[task], Duration{delay}, [=, this](TaskRef self) { tell_('t', task, self.now().count()); });
    }
    Status update(std::int64_t dt) { return queue_.update(Duration{dt}); }
    void draw() { queue_.draw(0); }
    [[nodiscard]] std::string fault() const { return store_fault(queue_); }

private:
    using Tested = Queue<const int>;
    struct Teller {
        const Tell* tell;
        std::size_t number;
        std::size_t updates = 0;
        void update(Duration dt) {
            (*tell)('u', number, dt.count());
            ++updates;
        }
        [[nodiscard]] bool finished() const { return updates == updates_to_finish(number); }
        void draw(const int& /*context*/) const { (*tell)('d', number, 0); }
        void on_retire(Tested& /*queue*/, const Tested::Retirement& why) const {
            (*tell)('r', number, static_cast<int>(why.reason));
        }
    };

    Tell tell_;
    std::vector<TaskId> ids_;
    Tested queue_;
};

/// Makes random calls, from outside and from updates, timers and hooks, and logs all that it sees.
template <class AnyQueue>
class Player {
public:
    std::string play(const std::vector<std::uint64_t>& seeds) {
        for (const std::uint64_t seed : seeds) {
            random_ = Random{seed};
            calls_left_ = 12;
            act();
            if constexpr (std::is_same_v<AnyQueue, RealQueue>) RC_ASSERT(queue_.fault() == "");
        }
        calls_left_ = 0;
        queue_.update(20);
        queue_.draw();
        queue_.clear();
        return log_;
    }

private:
    std::int16_t small() { return static_cast<std::int16_t>(static_cast<int>(random_.below(3)) - 1); }
    bool one_in(std::uint32_t count) { return random_.below(count) == 0; }
    /// Mostly recent, and so mostly alive.
    std::size_t some_task() {
        return queue_.added() - 1 -
               random_.below(static_cast<std::uint32_t>(std::min<std::size_t>(queue_.added(), 14)));
    }

    Status add() {
        Wish wish;
        if (queue_.added() > 0 && one_in(2)) wish.parent = some_task();
        if (one_in(3)) wish.layer = small();
        if (one_in(4)) wish.id = random_.below(8);
        wish.depth = small();
        wish.sub = small();
        wish.group = one_in(4);
        return queue_.add(wish);
    }

    Status call() {
        if (queue_.added() == 0 || one_in(3)) return add();
        const std::size_t task = some_task();
        switch (random_.below(12)) {
            case 0: return queue_.end(task);
            case 1: return queue_.set_depth(task, small());
            case 2: return queue_.set_layer(task, small());
            case 3: return queue_.set_sub(task, small());
            case 4: return queue_.set_visible(task, !one_in(3));
            case 5: return queue_.set_paused(task, one_in(2));
            case 6:
            case 7: queue_.after(task, random_.below(8)); return {};
            case 8: log_ += "f" + std::to_string(queue_.find(random_.below(8)).value_or(999)); return {};
            case 9:
                if (one_in(20)) queue_.clear();
                queue_.draw();
                return {};
            default: return queue_.update(random_.below(5));
        }
    }

    void act() {
        if (calls_left_-- <= 0) return;
        const Status status = call();
        log_ += "=" + std::to_string(static_cast<int>(status.code())) + " ";
    }

    Random random_;
    int calls_left_ = 0;
    std::string log_;
    AnyQueue queue_{[this](char event, std::size_t task, std::int64_t detail) {
        log_ += event + std::to_string(task) + ":" + std::to_string(detail) + " ";
        while (event != 'd' && one_in(event == 'u' ? 5 : 2)) act();
    }};
};

TEST(Model, TheQueueDoesWhatANaiveOneDoesUnderRandomCalls) {
    check_property(400, 200, [] {
        const std::vector<std::uint64_t> seeds = draw_seeds();
        RC_ASSERT(Player<RealQueue>{}.play(seeds) == Player<NaiveQueue>{}.play(seeds));
    });
}

}  // namespace
}  // namespace tierline::test
