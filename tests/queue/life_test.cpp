#include <array>
#include <mutex>
#include <stdexcept>

#include "queue/probe.hpp"

namespace tierline::test {
namespace {

using Life = QueueTest;

TEST_F(Life, ATaskAddedInAnUpdateIsDrawnAtOnceAndUpdatedNextPass) {
    probe(add("A")).on_update = [&](Me) {
        if (queue.size() == 1) add("B");
    };
    EXPECT_EQ(pass(), "A");
    EXPECT_EQ(picture(), "AB");
    EXPECT_EQ(pass(), "AB");
}

TEST_F(Life, EndingOneselfSkipsNoOther) {
    probe(add("A")).on_update = [](Me self) { self.end(); };
    add("B");
    add("C");
    EXPECT_EQ(pass(), "ABC~A");
    EXPECT_EQ(pass(), "BC");
}

TEST_F(Life, ATaskEndedBeforeAnyPassOnlyRetires) {
    EXPECT_TRUE(queue.end(add("A")));
    EXPECT_EQ(log, "~A");
    EXPECT_EQ(pass(), "");
    EXPECT_EQ(picture(), "");
    EXPECT_EQ(queue.size(), 0U);
}

TEST_F(Life, AnEndedTaskIsGoneAtOnceButRetiresWhenThePassEnds) {
    const auto a = add("A");
    const auto b = add("B", {.id = 7});
    add("C");
    probe(a).on_update = [&](Me) {
        queue.end(b);
        EXPECT_EQ(queue.get(b), nullptr);
        EXPECT_FALSE(queue.find(7));
        EXPECT_EQ(picture(), "AC");
    };
    EXPECT_EQ(pass(), "AC~B");
}

TEST_F(Life, AHookMayEndAnother) {
    const auto a = add("A");
    const auto b = add("B");
    add("C");
    probe(a).on_gone = [&](const auto&) { queue.end(b); };
    queue.end(a);
    EXPECT_EQ(log, "~A~B");
    EXPECT_EQ(pass(), "C");
}

TEST_F(Life, AStaleHandleNeverNamesTheTaskThatReusesItsSlot) {
    const auto a = add("A");
    queue.clear();
    const auto b = add("B");
    ASSERT_EQ(TaskId{a}.slot, TaskId{b}.slot);
    for (const TaskId stale : {TaskId{a}, TaskId{}, TaskId{1, 0}, TaskId{0, 1}, TaskId{999999, 1}}) {
        EXPECT_EQ(queue.end(stale), Code::stale);
        EXPECT_EQ(queue.set_depth(stale, 1), Code::stale);
        EXPECT_EQ(queue.set_layer(stale, 1), Code::stale);
        EXPECT_EQ(queue.set_sub(stale, 1), Code::stale);
        EXPECT_EQ(queue.set_visible(stale, false), Code::stale);
        EXPECT_EQ(queue.set_speed(stale, 1), Code::stale);
        EXPECT_FALSE(queue.after(stale, 1ms, [] {}));
        EXPECT_FALSE(queue.placement(stale) || queue.as<Probe>(stale) || queue.parent(stale) || queue.id_of(stale));
    }
    EXPECT_EQ(add("C", {.parent = a}).status(), Code::stale);
    EXPECT_EQ(picture(), "B");
}

TEST_F(Life, ARestartFromAnUpdateLetsHooksTellDeathFromClearing) {
    const auto leave_effect = [&](const TextQueue::Retirement& why) { add(why.reason == Reason::cleared ? "c" : "d"); };
    const auto victim = add("A");
    probe(victim).on_gone = leave_effect;
    probe(add("R")).on_update = [&](Me) {
        queue.end(victim);
        queue.clear();
    };
    probe(add("B")).on_gone = leave_effect;
    EXPECT_EQ(pass(), "AR~A~R~B");
    EXPECT_EQ(picture(), "dc");
}

TEST_F(Life, ChildrenRetireFirstAndLearnTheCodeAndTheirLastPlacement) {
    const auto parent = add("P", {.layer = 3, .depth = -2.5F, .id = 9});
    const auto child = add("C", {.parent = parent, .sub = 4});
    add("G", {.parent = child});
    std::vector<TextQueue::Retirement> told;
    probe(parent).on_gone = probe(child).on_gone = [&](const auto& why) { told.push_back(why); };
    queue.end(parent, 42);
    EXPECT_EQ(log, "~G~C~P");
    ASSERT_EQ(told.size(), 2U);
    EXPECT_EQ(std::tuple(told[0].task, told[0].reason, told[0].code, told[0].last.parent, told[0].last.sub),
              std::tuple(TaskId{child}, Reason::parent_ended, 42, TaskId{parent}, 4));
    EXPECT_EQ(std::tuple(told[1].reason, told[1].code, told[1].last.layer, told[1].last.depth, told[1].last.id),
              std::tuple(Reason::ended, 42, 3, -2.5F, 9U));
}

TEST_F(Life, ATaskThatSaysItHasFinishedRetires) {
    struct Countdown {
        Duration left;
        Reason* told;
        void update(Duration dt) { left -= dt; }
        [[nodiscard]] bool finished() const { return left <= 0ms; }
        void on_retire(TextQueue& /*queue*/, const TextQueue::Retirement& why) const { *told = why.reason; }
    };
    Reason told = Reason::failed;
    queue.add(Countdown{2ms, &told});
    pass();
    EXPECT_EQ(queue.size(), 1U);
    pass();
    EXPECT_EQ(queue.size(), 0U);
    EXPECT_EQ(told, Reason::finished);
}

TEST_F(Life, AnIdInUseIsRefusedUntilItsTaskEnds) {
    const auto a = add("A", {.id = 0});
    EXPECT_EQ(add("B", {.id = 0}).status(), Code::id_in_use);
    EXPECT_EQ(queue.find(0), a);
    probe(a).on_gone = [&](const auto&) { add("C", {.id = 0}); };
    queue.end(a);
    EXPECT_EQ(probe(queue.as<Probe>(queue.find(0))).name, "C");
}

TEST_F(Life, OnlyTheExactTypeConvertsBack) {
    struct Other : Probe {};
    const TaskId task = add("A");
    EXPECT_EQ(queue.as<Probe>(task), task);
    EXPECT_FALSE(queue.as<Other>(task));
    EXPECT_FALSE(queue.as<Group>(task));
    EXPECT_EQ(queue.type_name(task), "tierline::test::Probe");
}

TEST_F(Life, TasksNeedNotMoveAndNeverDo) {
    struct alignas(128) Pinned {
        std::mutex lock;
        std::array<char, 3000> bulk{};
    };
    const auto pinned = queue.emplace<Pinned>({});
    const auto small = add("A");
    const auto addresses = std::pair{queue.get(pinned), queue.get(small)};
    for (int count = 0; count < 5000; ++count) queue.add(Group{});
    EXPECT_EQ(addresses, std::pair(queue.get(pinned), queue.get(small)));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(addresses.first) % 128, 0U);
}

TEST_F(Life, NestedUpdatesAndChangesDuringADrawAreRefused) {
    struct Meddler {
        std::function<void()> meddle;
        void draw(std::string& /*picture*/) const { meddle(); }
    };
    std::vector<Status> answers;
    const auto a = add("A");
    probe(a).on_update = [&](Me) { answers.push_back(queue.update(1ms)); };
    queue.add(Meddler{[&] {
        std::string inner;
        answers.insert(answers.end(), {add("B").status(), queue.end(a), queue.clear(), queue.set_depth(a, 1),
                                       queue.set_visible(a, false), queue.update(1ms), queue.draw(inner)});
    }});
    pass();
    EXPECT_EQ(picture(), "A");
    EXPECT_EQ(answers, std::vector<Status>(8, Code::busy));
}

#ifdef __cpp_exceptions
TEST_F(Life, DestructionClearsAndRefusesAdds) {
    Status answer;
    {
        TextQueue doomed;
        doomed.add(Probe{"A", &log, {}, [&](const TextQueue::Retirement& why) {
                             EXPECT_EQ(why.reason, Reason::cleared);
                             answer = doomed.add(Group{}).status();
                             throw std::runtime_error{"dropped"};
                         }});
    }
    EXPECT_EQ(answer, Code::busy);
}

TEST_F(Life, AThrowingUpdateFailsOnlyItsTask) {
    const auto a = add("A");
    add("B");
    probe(a).on_update = [](Me) { throw std::runtime_error{"first"}; };
    probe(a).on_gone = [](const TextQueue::Retirement& why) {
        EXPECT_EQ(why.reason, Reason::failed);
        throw std::logic_error{"second"};
    };
    EXPECT_THROW(pass(), std::runtime_error);
    EXPECT_EQ(log, "AB~A");
    EXPECT_EQ(pass(), "B");
}

TEST_F(Life, AThrowingDrawFailsOnlyItsTask) {
    struct Broken {
        std::string why;
        void draw(std::string& /*picture*/) const { throw std::runtime_error{why}; }
    };
    queue.add(Broken{"alone"});
    queue.add(Broken{"in a family"}, {.parent = add("A")});
    add("B");
    std::string drawn;
    EXPECT_THROW(queue.draw(drawn), std::runtime_error);
    EXPECT_EQ(drawn, "AB");
    EXPECT_EQ(queue.size(), 2U);
}

TEST_F(Life, AConstructorMayThrowOrUseTheQueue) {
    struct Builder {
        explicit Builder(const std::function<void()>& build) { build(); }
    };
    EXPECT_THROW(queue.emplace<Builder>({.id = 1}, [] { throw std::runtime_error{"no"}; }), std::runtime_error);
    EXPECT_EQ(queue.emplace<Builder>({.id = 1}, [&] { add("A", {.id = 1}); }).status(), Code::id_in_use);
    const TaskId parent = queue.find(1);
    EXPECT_EQ(queue.emplace<Builder>({.parent = parent}, [&] { queue.end(parent); }).status(), Code::stale);
    EXPECT_EQ(queue.size(), 0U);
}
#endif

TEST_F(Life, AChainOfParentsStopsAtTheStatedLimit) {
    TaskId last = queue.add(Group{});
    for (int ancestors = 1; ancestors <= max_nesting; ++ancestors) last = queue.add(Group{}, {.parent = last});
    ASSERT_TRUE(last);
    EXPECT_EQ(queue.add(Group{}, {.parent = last}).status(), Code::limit);
}

TEST_F(Life, APlacementThatIsGivenBackLeavesAnInheritedLayerInherited) {
    const TaskId tank = add("T");
    add("b", queue.placement(add("a", {.parent = tank})).value_or(QueuePlacement{}));
    queue.set_layer(tank, 1);
    EXPECT_EQ(picture(), "Tab");
}

TEST_F(Life, AHandleOfAnotherQueueIsStale) {
    const Handle<Probe> own = add("A");
    TextQueue other;
    EXPECT_TRUE(other.add(Group{}));
    EXPECT_EQ(other.get(own), nullptr);
    EXPECT_EQ(other.set_depth(own, 1), Code::stale);
    EXPECT_EQ(other.end(own), Code::stale);
}

}  // namespace
}  // namespace tierline::test
