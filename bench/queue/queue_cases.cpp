#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tierline/queue.hpp>

#include "queue/peers.hpp"
#include "report.hpp"

namespace bench {
namespace {

template <bool Mixed>
class OurQueue {
public:
    explicit OurQueue(std::uint32_t /*capacity*/) {}
    void add(const Actor& actor) {
        const tierline::QueuePlacement placement{.layer = actor.layer, .depth = actor.depth, .id = actor.id};
        switch (actor.kind) {
            case 0: queue_.add(Task<0>{actor}, placement); break;
            case 1: queue_.add(Task<1>{actor}, placement); break;
            case 2: queue_.add(Task<2>{actor}, placement); break;
            default: queue_.add(Task<3>{actor}, placement); break;
        }
    }
    [[nodiscard]] std::size_t size() const { return queue_.size(); }
    [[nodiscard]] const Actor* find(std::uint32_t id) const {
        const tierline::TaskId task = queue_.find(id);
        switch (Actor::make(id, Mixed).kind) {
            case 0: return queue_.get(queue_.template as<Task<0>>(task));
            case 1: return queue_.get(queue_.template as<Task<1>>(task));
            case 2: return queue_.get(queue_.template as<Task<2>>(task));
            default: return queue_.get(queue_.template as<Task<3>>(task));
        }
    }
    void update() { queue_.update(std::chrono::milliseconds{16}); }
    void draw(Checksum& checksum) const { queue_.draw(checksum); }

private:
    using Queue = tierline::Queue<Checksum>;
    template <unsigned Kind>
    struct Task : Actor {
        void update(Queue::Self self, tierline::Duration /*dt*/) {
            dice += Kind;
            step();
            self.queue().set_depth(self, depth);
        }
        [[nodiscard]] bool finished() const { return done; }
        void draw(Checksum& checksum) const { checksum.add(id + Kind); }
    };
    Queue queue_;
};

struct QueueCase {
    std::string name;
    std::uint32_t count;
    bool mixed;
    int checked_frames, rounds;
};

/// Enough frames to hold the sweep that our queue makes now and then. The nearest peers run as many, since a container
/// slows as its tasks scatter through memory. The others are spared that, which is in their favour.
constexpr int long_timing = 28;

class QueueRace {
public:
    explicit QueueRace(QueueCase what) : case_(std::move(what)) {}

    template <class Container>
    void enter(const std::string& name, int frames_a_timing = 1) {
        const auto work = std::make_shared<Workload<Container>>(case_.count, case_.mixed);
        for (int frame = 0; frame < case_.checked_frames; ++frame) work->frame();
        if (entrants_.empty()) expected_ = work->checksum();
        require(work->checksum() == expected_, case_.name + " by " + name);
        // Each timing starts from warm caches.
        const auto run = [work] { work->frame(); };
        entrants_.push_back({name, run, run, frames_a_timing});
    }

    template <class Task, class Key>
    void enter_peers() {
        using Vectorised = SortedEachFrame<Task, Sorting::vectorised, Key>;
        require(case_.count <= std::uint64_t{1} << Vectorised::index_bits, "the width of the keys");
        enter<Vectorised>("vqsort", long_timing);
        enter<Merged<Task>>("merge", long_timing);
        enter<SortedEachFrame<Task, Sorting::plain, Key>>("std_sort");
        enter<SortedEachFrame<Task, Sorting::stable, Key>>("stable_sort");
        enter<Multimap<Task>>("multimap");
#ifdef TIERLINE_BENCH_ENTT
        enter<EnttRegistry>("entt");
#endif
        if (case_.count <= 10'000) enter<LinkedList>("linked_list");
    }

    void run(Report& report) const {
        report.race(case_.name, entrants_[0], {entrants_.begin() + 1, entrants_.end()}, case_.rounds);
    }

private:
    QueueCase case_;
    std::vector<Contender> entrants_;
    std::uint64_t expected_ = 0;
};

void queue_cases(Report& report) {
    for (const QueueCase& what :
         {QueueCase{"queue-10k", 10'000, false, 8, 8}, QueueCase{"queue-100k", 100'000, false, 8, 8},
          QueueCase{"queue-1m", 1'000'000, false, 3, 3}, QueueCase{"queue-mixed-100k", 100'000, true, 8, 8}}) {
        if (!report.wants(what.name)) continue;
        QueueRace race{what};
        if (what.mixed) {
            race.enter<OurQueue<true>>("tierline", long_timing);
            race.enter_peers<VirtualTask, std::uint64_t>();
        } else {
            race.enter<OurQueue<false>>("tierline", long_timing);
            if (what.count <= 1U << (32 - PlainTask::key_bits)) {
                race.enter_peers<PlainTask, std::uint32_t>();
            } else {
                race.enter_peers<PlainTask, std::uint64_t>();
            }
        }
        race.run(report);
    }
}

const Suite queue_suite{10, queue_cases};

}  // namespace
}  // namespace bench
