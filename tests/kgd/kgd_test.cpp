#include <tierline/kgd.hpp>

#include <functional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include <gtest/gtest.h>

namespace {

using Hook = std::function<void()>;

static_assert(sizeof(DWORD) == 4 && std::is_unsigned_v<DWORD> && std::is_same_v<BOOL, int>);
static_assert(std::has_virtual_destructor_v<KGDTask> && std::has_virtual_destructor_v<KGDTaskQueue>);
static_assert(!std::is_copy_constructible_v<KGDTaskQueue> && !std::is_copy_assignable_v<KGDTaskQueue>);
static_assert(KGDTaskQueue::ERR_OK == 0 && KGDTaskQueue::ERR_IDEXIST == 3 && KGDTaskQueue::ERR_BUSY == 5);

/// Logs " a" for a step, " ~a" for a release, and counts itself. Each hook runs once.
struct Probe : KGDTask {
    Probe(char letter, std::string& to, int& count) : name(letter), log(&to), alive(&count) { ++count; }
    Probe(const Probe& other) : KGDTask(other), name(other.name), log(other.log), alive(other.alive) { ++*alive; }
    Probe& operator=(const Probe&) = default;
    ~Probe() override { --*alive; }

    DWORD ExecuteTask(void* param) override {
        *log += {' ', name};
        executed_with = param;
        fire(on_step);
        return 0;
    }
    BOOL CheckTaskActive(void* param) override {
        checked_with = param;
        fire(on_check);
        return answer;
    }
    DWORD Release() override {
        *log += {' ', '~', name};
        fire(on_release);
        return 0;
    }
    static void fire(Hook& hook) {
        if (hook) std::exchange(hook, {})();
    }

    char name;
    std::string* log;
    int* alive;
    BOOL answer = -7;
    void* executed_with = nullptr;
    void* checked_with = nullptr;
    Hook on_step, on_check, on_release;
};

class Kgd : public testing::Test {
protected:
    void TearDown() override {
        queue.ClearTaskQueue();
        EXPECT_EQ(alive, 0);
    }

    /// Its ID is its letter.
    Probe* make(char name, DWORD priority) {
        auto* task = new Probe{name, log, alive};
        task->CreateTask(static_cast<DWORD>(name), priority);
        return task;
    }
    Probe* add(char name, DWORD priority) {
        Probe* task = make(name, priority);
        EXPECT_EQ(queue.AddTask(task), KGDTaskQueue::ERR_OK);
        return task;
    }
    [[nodiscard]] KGDTask* find(DWORD id) const {
        KGDTask* task = nullptr;
        const BOOL found = queue.FindTaskWithID(id, &task);
        EXPECT_EQ(found != 0, task != nullptr);
        return task;
    }
    std::string take_log() { return std::exchange(log, {}).erase(0, 1); }
    std::string passes(int count) {
        std::string all;
        for (int i = 0; i < count; ++i) {
            EXPECT_EQ(queue.ExecuteTask(), KGDTaskQueue::ERR_OK);
            all += "[" + take_log() + "]";
        }
        return all;
    }
#ifdef __cpp_exceptions
    static void fail() { throw std::runtime_error{"from a task"}; }
#endif

    std::string log;
    int alive = 0;
    KGDTaskQueue queue;
};

TEST_F(Kgd, LargerPriorityFirstThenNewestFirst) {
    EXPECT_EQ(passes(1), "[]");
    add('d', 0);
    add('c', 5);
    add('a', 0xFFFFFFFF);
    add('b', 5);
    EXPECT_EQ(passes(1), "[a b c d]");
}

TEST_F(Kgd, AStepExecutesThenChecksWithItsParameters) {
    Probe* a = add('a', 1);
    a->CreateTask(1, 1, &log, &alive);
    a->on_check = [&] { log += '?'; };
    EXPECT_EQ(passes(1), "[a?]");
    EXPECT_EQ(a->executed_with, &log);
    EXPECT_EQ(a->checked_with, &alive);
    a->SetExecuteParam(a);
    a->on_step = [&] { a->SetCheckTaskEndParam(this); };
    passes(1);
    EXPECT_EQ(a->executed_with, a);
    EXPECT_EQ(a->checked_with, this);
}

TEST_F(Kgd, AFinishedTaskIsCountedAndFoundUntilItsPlaceInTheNextPass) {
    add('a', 3);
    Probe* b = add('b', 2);
    add('c', 1);
    const Hook expect_present = [&] {
        EXPECT_EQ(queue.GetQueueLength(), 3);
        EXPECT_EQ(find('b'), b);
    };
    b->answer = 0;
    b->on_release = expect_present;
    EXPECT_EQ(passes(1), "[a b c]");
    expect_present();
    EXPECT_EQ(passes(2), "[a ~b c][a c]");
    EXPECT_EQ(find('b'), nullptr);
    EXPECT_EQ(alive, 2);
}

TEST_F(Kgd, EndingALaterTask) {
    Probe* b = add('b', 1);
    add('a', 2)->on_step = [b] { b->ForceEndTask(9); };
    EXPECT_EQ(passes(1), "[a ~b]");
}

TEST_F(Kgd, EndingAnEarlierTask) {
    Probe* a = add('a', 2);
    add('b', 1)->on_step = [a] { a->ForceEndTask(); };
    EXPECT_EQ(passes(2), "[a b][~a b]");
}

TEST_F(Kgd, ATaskAddedBeforeTheFollowerWaits) {
    add('b', 1);
    add('a', 5)->on_step = [&] {
        const Probe* n = add('n', 3);
        EXPECT_EQ(find('n'), n);
        EXPECT_EQ(queue.GetQueueLength(), 3);
    };
    EXPECT_EQ(passes(2), "[a b][a n b]");
}

TEST_F(Kgd, ATaskAddedAfterTheFollowerRuns) {
    add('b', 1);
    add('x', 4);
    add('a', 5)->on_step = [&] { add('n', 3); };
    EXPECT_EQ(passes(1), "[a x n b]");
}

TEST_F(Kgd, ATaskAddedByTheLastWaits) {
    add('a', 5)->on_step = [&] { add('n', 3); };
    EXPECT_EQ(passes(2), "[a][a n]");
}

TEST_F(Kgd, OfEqualIdsTheFirstToRunIsFound) {
    add('a', 1);
    Probe* first = add('a', 7);
    Probe* second = add('a', 3);
    first->ForceEndTask();
    EXPECT_EQ(find('a'), first);
    passes(1);
    EXPECT_EQ(find('a'), second);
}

TEST_F(Kgd, UniqueIdsRefuseOnlyALiveDuplicate) {
    KGDTaskQueue unique{true};
    Probe* first = make('a', 1);
    Probe* second = make('a', 2);
    EXPECT_EQ(unique.AddTask(first), KGDTaskQueue::ERR_OK);
    EXPECT_EQ(unique.AddTask(second), KGDTaskQueue::ERR_IDEXIST);
    EXPECT_EQ(unique.GetQueueLength(), 1);
    first->ForceEndTask();
    EXPECT_EQ(unique.AddTask(second), KGDTaskQueue::ERR_OK);
}

TEST_F(Kgd, AMissLeavesTheOutPointerAlone) {
    KGDTask* const a = add('a', 1);
    KGDTask* found = a;
    EXPECT_FALSE(queue.FindTaskWithID('z', &found));
    EXPECT_EQ(found, a);
    EXPECT_FALSE(queue.FindTaskWithID('a', nullptr));
}

#ifdef __cpp_rtti
TEST_F(Kgd, FindingBySubclassChecksTheType) {
    struct Other : Probe {};
    Probe* a = add('a', 1);
    Probe* found = nullptr;
    Other* other = nullptr;
    EXPECT_TRUE(queue.FindTaskWithID('a', &found));
    EXPECT_FALSE(queue.FindTaskWithID('z', &found));
    EXPECT_EQ(found, a);
    EXPECT_FALSE(queue.FindTaskWithID('a', &other));
    EXPECT_EQ(other, nullptr);
    EXPECT_FALSE(queue.FindTaskWithID('a', static_cast<Probe**>(nullptr)));
}
#endif

TEST_F(Kgd, CreateTaskAgainResetsAndRevives) {
    add('b', 5);
    Probe* a = add('a', 1);
    a->CreateTask('a', 1, &log, &log);
    a->answer = 0;
    EXPECT_EQ(passes(1), "[b a]");
    a->CreateTask(42, 9);
    EXPECT_EQ(a->GetTaskID(), 42);
    EXPECT_EQ(find(42), a);
    EXPECT_EQ(find('a'), nullptr);
    EXPECT_EQ(passes(1), "[a b]");
    EXPECT_EQ(a->executed_with, nullptr);
    EXPECT_EQ(a->checked_with, nullptr);
}

TEST_F(Kgd, ClearingAndDestroyingReleaseInRunningOrder) {
    add('c', 1);
    add('b', 2);
    add('a', 2);
    EXPECT_EQ(queue.ClearTaskQueue(), KGDTaskQueue::ERR_OK);
    EXPECT_EQ(take_log(), "~a ~b ~c");
    {
        KGDTaskQueue other;
        other.AddTask(make('e', 1));
        other.AddTask(make('d', 2));
    }
    EXPECT_EQ(take_log(), "~d ~e");
}

#ifdef __cpp_exceptions
TEST_F(Kgd, AThrowingStepSkipsTheRestOfThePass) {
    add('a', 3);
    add('b', 2)->on_step = fail;
    add('c', 1);
    EXPECT_THROW(queue.ExecuteTask(), std::runtime_error);
    EXPECT_EQ(take_log(), "a b");
    EXPECT_EQ(passes(1), "[a b c]");
}
#endif

TEST_F(Kgd, ATaskThatEndsItselfEnds) {
    Probe* a = add('a', 2);
    Probe* b = add('b', 1);
    a->on_step = [a] { a->ForceEndTask(); };
    b->on_check = [b] { b->ForceEndTask(); };
    EXPECT_EQ(passes(2), "[a b][~a ~b]");
}

TEST_F(Kgd, ANewPriorityHoldsFromTheNextPass) {
    Probe* a = add('a', 3);
    add('b', 2);
    Probe* c = add('c', 1);
    a->on_step = [a, c] {
        a->SetPriority(0);
        c->SetPriority(9);
    };
    EXPECT_EQ(passes(2), "[a b c][c b a]");
    a->SetPriority(5);
    add('n', 4);
    EXPECT_EQ(passes(1), "[c a n b]");
}

TEST_F(Kgd, NullAndQueuedTasksAreRefused) {
    KGDTaskQueue other;
    Probe* a = add('a', 1);
    const Hook expect_refusals = [&] {
        EXPECT_EQ(queue.AddTask(a), KGDTaskQueue::ERR_INVALID);
        EXPECT_EQ(other.AddTask(a), KGDTaskQueue::ERR_INVALID);
    };
    EXPECT_EQ(queue.AddTask(nullptr), KGDTaskQueue::ERR_INVALID);
    expect_refusals();
    a->on_release = expect_refusals;
    a->answer = 0;
    EXPECT_EQ(passes(3), "[a][~a][]");
}

TEST_F(Kgd, WithoutCreateTaskItIsReleasedUnrun) {
    auto* a = new Probe{'a', log, alive};
    queue.AddTask(a);
    add('b', 1);
    EXPECT_EQ(find(0), a);
    EXPECT_EQ(passes(1), "[b ~a]");
}

TEST_F(Kgd, ClearingFromAStepSparesThatTaskUntilItReturns) {
    add('a', 3);
    Probe* b = add('b', 2);
    add('c', 1);
    b->on_step = [&] {
        queue.ClearTaskQueue();
        b->CreateTask('b', 2);
        add('n', 0);
    };
    EXPECT_EQ(passes(2), "[a b ~a ~c ~b][n]");
}

TEST_F(Kgd, ClearingFromARelease) {
    add('a', 3)->on_release = [&] { queue.ClearTaskQueue(); };
    Probe* b = add('b', 2);
    add('c', 1);
    b->on_release = [&] { queue.ClearTaskQueue(); };
    b->ForceEndTask();
    EXPECT_EQ(passes(2), "[a ~b ~a ~c][]");
}

TEST_F(Kgd, AddingAndFindingWhileClearing) {
    add('a', 3);
    const Probe* c = add('c', 1);
    add('b', 2)->on_release = [&] {
        EXPECT_EQ(find('a'), nullptr);
        EXPECT_EQ(find('c'), c);
        add('n', 9);
    };
    queue.ClearTaskQueue();
    EXPECT_EQ(take_log(), "~a ~b ~n ~c");
    EXPECT_EQ(queue.GetQueueLength(), 0);
}

TEST_F(Kgd, EndlessHeirsCannotKeepAClearGoing) {
    int answer = KGDTaskQueue::ERR_OK;
    Hook add_heir = [&] {
        Probe* heir = make('h', 1);
        heir->on_release = add_heir;
        answer = queue.AddTask(heir);
        if (answer != KGDTaskQueue::ERR_OK) delete heir;
    };
    add_heir();
    queue.ClearTaskQueue();
    EXPECT_EQ(answer, KGDTaskQueue::ERR_BUSY);
    EXPECT_EQ(alive, 0);
}

TEST_F(Kgd, ANestedPassIsRefused) {
    Probe* a = add('a', 1);
    a->on_step = a->on_release = [&] { EXPECT_EQ(queue.ExecuteTask(), KGDTaskQueue::ERR_BUSY); };
    EXPECT_EQ(passes(1), "[a]");
    queue.ClearTaskQueue();
    EXPECT_EQ(take_log(), "~a");
}

#ifdef __cpp_exceptions
TEST_F(Kgd, AThrowingReleaseStillDeletes) {
    Probe* a = add('a', 3);
    a->on_release = fail;
    a->ForceEndTask();
    add('b', 2)->on_release = fail;
    add('c', 1);
    EXPECT_THROW(queue.ExecuteTask(), std::runtime_error);
    EXPECT_THROW(queue.ClearTaskQueue(), std::runtime_error);
    EXPECT_EQ(alive, 1);
    EXPECT_EQ(passes(1), "[~a ~b c]");
}

TEST_F(Kgd, AQueuesDestructorOutlastsThrowingReleases) {
    {
        KGDTaskQueue other;
        for (Probe* task : {make('a', 2), make('b', 1)}) {
            task->on_release = fail;
            other.AddTask(task);
        }
    }
    EXPECT_EQ(take_log(), "~a ~b");
}
#endif

TEST_F(Kgd, ATaskThatTheGameDeletesLeavesTheQueue) {
    Probe* b = add('b', 2);
    add('c', 1);
    add('a', 3)->on_step = [b] { delete b; };
    EXPECT_EQ(passes(1), "[a c]");
    EXPECT_EQ(queue.GetQueueLength(), 2);
}

TEST_F(Kgd, CopyingATaskCopiesItsSettingsButNotItsPlace) {
    Probe* a = add('a', 1);
    const Probe* b = add('b', 2);
    EXPECT_EQ(queue.AddTask(new Probe{*a}), KGDTaskQueue::ERR_OK);
    EXPECT_EQ(passes(1), "[b a a]");
    *a = *b;
    EXPECT_EQ(passes(1), "[b b a]");
}

}  // namespace
