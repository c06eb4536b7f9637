// The queue and a naive model play the same seeded game, whose moves are also made from inside tasks.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/kgd.hpp>
#include <tierline/random.hpp>

namespace {

/// The moves. Tasks are numbered by birth.
class Game {
public:
    explicit Game(std::uint64_t seed) : random_(seed) {}
    virtual ~Game() = default;

    std::vector<std::string> play() {
        for (int turn = 0; turn < 150; ++turn) move();
        clear();
        return log_;
    }
    void on_step(int task) { react("step", task); }
    bool on_check(int task) {
        react("check", task);
        return random_.below(6) != 0;
    }
    void on_release(int task) {
        react("release", task);
        std::erase(known_, task);
    }

protected:
    virtual int add(int task, DWORD id, DWORD priority) = 0;
    virtual void create(int task, DWORD id, DWORD priority) = 0;
    virtual void set_priority(int task, DWORD priority) = 0;
    virtual void end(int task) = 0;
    virtual int pass() = 0;
    virtual void clear() = 0;
    virtual int find(DWORD id) = 0;
    virtual int length() = 0;

private:
    void note(const std::string& what, int value) { log_.push_back(what + ' ' + std::to_string(value)); }
    void react(const std::string& what, int task) {
        note(what, task);
        while (random_.below(4) == 0) move();
    }
    void move() {
        const std::uint32_t kind = random_.below(100);
        const DWORD id = random_.below(12);
        const DWORD priority = random_.below(4) * 0x50000000;
        if (kind < 45 || known_.empty()) {
            const int answer = add(++born_, id, priority);
            if (answer == KGDTaskQueue::ERR_OK) known_.push_back(born_);
            note("add", answer);
            return;
        }
        const int task = known_[random_.below(static_cast<std::uint32_t>(known_.size()))];
        if (kind < 55) {
            create(task, id, priority);
        } else if (kind < 68) {
            set_priority(task, priority);
        } else if (kind < 78) {
            end(task);
        } else if (kind < 99) {
            note("pass", pass());
        } else {
            clear();
        }
        note("find", find(id));
        note("length", length());
    }

    tierline::Random random_;
    std::vector<std::string> log_;
    std::vector<int> known_;
    int born_ = 0;
};

class RealGame : public Game {
public:
    RealGame(std::uint64_t seed, bool unique_ids) : Game(seed), queue_(unique_ids) {}

protected:
    int add(int task, DWORD id, DWORD priority) override {
        tasks_[task] = new Task{*this, task};
        create(task, id, priority);
        const int answer = queue_.AddTask(tasks_[task]);
        if (answer != KGDTaskQueue::ERR_OK) delete tasks_[task];
        return answer;
    }
    void create(int task, DWORD id, DWORD priority) override { tasks_[task]->CreateTask(id, priority); }
    void set_priority(int task, DWORD priority) override { tasks_[task]->SetPriority(priority); }
    void end(int task) override { tasks_[task]->ForceEndTask(); }
    int pass() override { return queue_.ExecuteTask(); }
    void clear() override { queue_.ClearTaskQueue(); }
    int find(DWORD id) override {
        KGDTask* found = nullptr;
        return queue_.FindTaskWithID(id, &found) != 0 ? static_cast<Task*>(found)->number : 0;
    }
    int length() override { return static_cast<int>(queue_.GetQueueLength()); }

private:
    struct Task : KGDTask {
        Task(Game& of, int born) : game(&of), number(born) {}
        DWORD ExecuteTask(void* /*unused*/) override {
            game->on_step(number);
            return 0;
        }
        BOOL CheckTaskActive(void* /*unused*/) override { return game->on_check(number) ? 1 : 0; }
        DWORD Release() override {
            game->on_release(number);
            return 0;
        }
        Game* game;
        int number;
    };

    std::map<int, Task*> tasks_;
    KGDTaskQueue queue_;
};

/// Keeps a list, and walks it for everything.
class ModelGame : public Game {
public:
    ModelGame(std::uint64_t seed, bool unique_ids) : Game(seed), unique_ids_(unique_ids) {}

protected:
    int add(int task, DWORD id, DWORD priority) override {
        for (const int other : list_) {
            if (unique_ids_ && tasks_[other].id == id && tasks_[other].live()) return KGDTaskQueue::ERR_IDEXIST;
        }
        tasks_[task] = {id, priority, priority};
        list_.push_back(task);
        arrange();
        return KGDTaskQueue::ERR_OK;
    }
    void create(int task, DWORD id, DWORD priority) override {
        tasks_[task].id = id;
        tasks_[task].ended = false;
        set_priority(task, priority);
    }
    void set_priority(int task, DWORD priority) override {
        tasks_[task].wanted = priority;
        arrange();
    }
    void end(int task) override { tasks_[task].ended = true; }
    int pass() override {
        if (in_pass_ || clearing_) return KGDTaskQueue::ERR_BUSY;
        in_pass_ = true;
        for (int task = list_.empty() ? 0 : list_[0]; task != 0; task = following_) {
            following_ = task == list_.back() ? 0 : std::ranges::find(list_, task)[1];
            visit(task);
        }
        in_pass_ = false;
        arrange();
        return KGDTaskQueue::ERR_OK;
    }
    void clear() override {
        if (std::exchange(clearing_, true)) return;
        following_ = 0;
        tasks_[running_].doomed = true;
        const auto idle = [this](int task) { return task != running_; };
        while (std::ranges::any_of(list_, idle)) release(*std::ranges::find_if(list_, idle));
        clearing_ = false;
    }
    int find(DWORD id) override {
        const auto at = std::ranges::find_if(list_, [&](int task) { return tasks_[task].id == id; });
        return at == list_.end() ? 0 : *at;
    }
    int length() override { return static_cast<int>(list_.size()); }

private:
    struct Task {
        DWORD id = 0, priority = 0, wanted = 0;
        bool ended = false, doomed = false;
        [[nodiscard]] bool live() const { return !ended && !doomed; }
    };

    void arrange() {
        for (const int task : list_) {
            if (!in_pass_) tasks_[task].priority = tasks_[task].wanted;
        }
        std::ranges::sort(list_, std::greater{}, [this](int task) { return std::pair{tasks_[task].priority, task}; });
    }
    void visit(int task) {
        running_ = task;
        const bool live = tasks_[task].live();
        if (live) on_step(task);
        if (live && !tasks_[task].doomed && !on_check(task)) end(task);
        if (!live || tasks_[task].doomed) release(task);
        running_ = 0;
    }
    void release(int task) {
        tasks_[task].doomed = true;
        on_release(task);
        std::erase(list_, task);
    }

    std::map<int, Task> tasks_;
    std::vector<int> list_;
    int running_ = 0, following_ = 0;
    bool unique_ids_, in_pass_ = false, clearing_ = false;
};

TEST(KgdModel, AgreesUnderRandomCalls) {
    std::size_t events = 0;
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        const bool unique_ids = seed % 2 == 0;
        const std::vector<std::string> real = RealGame{seed, unique_ids}.play();
        ASSERT_EQ(real, ModelGame(seed, unique_ids).play()) << "seed " << seed;
        events += real.size();
    }
    EXPECT_GT(events, 40'000);
}

}  // namespace
