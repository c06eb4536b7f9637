#pragma once

// The usual ways of keeping changing tasks in order. Like ours, each keeps its tasks at fixed addresses, so that the
// game can hold on to them. With one type of task they call it directly; with four, through virtual functions.

#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <hwy/contrib/sort/vqsort.h>
#ifdef TIERLINE_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

#include "queue/workload.hpp"

namespace bench {

struct PlainTask {
    Actor actor;

    static std::unique_ptr<PlainTask> make(const Actor& actor) { return std::make_unique<PlainTask>(actor); }
    explicit PlainTask(const Actor& state) : actor(state) {}
    bool update() { return actor.step(); }
    void draw(Checksum& checksum) const { checksum.add(actor.id); }
};

struct VirtualTask {
    Actor actor;

    static std::unique_ptr<VirtualTask> make(const Actor& actor);
    explicit VirtualTask(const Actor& state) : actor(state) {}
    virtual ~VirtualTask() = default;
    virtual bool update() = 0;
    virtual void draw(Checksum& checksum) const = 0;
};

template <unsigned Kind>
struct TaskOfKind final : VirtualTask {
    using VirtualTask::VirtualTask;
    bool update() override {
        actor.dice += Kind;
        return actor.step();
    }
    void draw(Checksum& checksum) const override { checksum.add(actor.id + Kind); }
};

inline std::unique_ptr<VirtualTask> VirtualTask::make(const Actor& actor) {
    switch (actor.kind) {
        case 0: return std::make_unique<TaskOfKind<0>>(actor);
        case 1: return std::make_unique<TaskOfKind<1>>(actor);
        case 2: return std::make_unique<TaskOfKind<2>>(actor);
        default: return std::make_unique<TaskOfKind<3>>(actor);
    }
}

class ById {
public:
    [[nodiscard]] const Actor* find(std::uint32_t id) const {
        const auto found = actors_.find(id);
        return found == actors_.end() ? nullptr : found->second;
    }
    [[nodiscard]] std::size_t size() const { return actors_.size(); }

protected:
    void remember(const Actor& actor) { actors_.emplace(actor.id, &actor); }
    void forget(const Actor& actor) { actors_.erase(actor.id); }

private:
    std::unordered_map<std::uint32_t, const Actor*> actors_;
};

enum class Sorting : std::uint8_t { stable, plain, vectorised };

/// Tasks in creation order, and an array of keys and pointers that is filled and sorted each frame.
template <class Task, Sorting How>
class SortedEachFrame : public ById {
public:
    void add(const Actor& actor) { remember(tasks_.emplace_back(Task::make(actor))->actor); }

    void update() {
        std::erase_if(tasks_, [this](const std::unique_ptr<Task>& task) {
            task->update();
            if (task->actor.done) forget(task->actor);
            return task->actor.done;
        });
    }

    void draw(Checksum& checksum) {
        order_.resize(tasks_.size());
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            order_[index].key = tasks_[index]->actor.key() << index_bits | index;
            order_[index].value = std::bit_cast<std::uintptr_t>(tasks_[index].get());
        }
        if constexpr (How == Sorting::stable) {
            std::ranges::stable_sort(order_, {}, [](const hwy::K64V64& entry) { return entry.key >> index_bits; });
        } else if constexpr (How == Sorting::plain) {
            std::ranges::sort(order_, {}, &hwy::K64V64::key);
        } else {
            sorter_(order_.data(), order_.size(), hwy::SortAscending{});
        }
        for (const hwy::K64V64& entry : order_) std::bit_cast<const Task*>(entry.value)->draw(checksum);
    }

private:
    /// The low bits of a key break ties by age.
    static constexpr unsigned index_bits = 24;
    std::vector<std::unique_ptr<Task>> tasks_;
    std::vector<hwy::K64V64> order_;
    hwy::Sorter sorter_;
};

/// Always in order. A task that changes depth is taken out and put back, in its own node.
template <class Task>
class Multimap : public ById {
public:
    void add(const Actor& actor) { remember(tasks_.emplace(key_of(actor), Task::make(actor))->second->actor); }

    void update() {
        for (auto next = tasks_.begin(); next != tasks_.end();) {
            const auto current = next++;
            const bool moved = current->second->update();
            if (current->second->actor.done) {
                forget(current->second->actor);
                tasks_.erase(current);
            } else if (moved) {
                moved_.push_back(tasks_.extract(current));
            }
        }
        for (auto& node : moved_) {
            node.key() = key_of(node.mapped()->actor);
            tasks_.insert(std::move(node));
        }
        moved_.clear();
    }

    void draw(Checksum& checksum) const {
        for (const auto& [key, task] : tasks_) task->draw(checksum);
    }

private:
    static std::uint64_t key_of(const Actor& actor) { return actor.key() << 30U | actor.id; }
    using Map = std::multimap<std::uint64_t, std::unique_ptr<Task>>;
    Map tasks_;
    std::vector<typename Map::node_type> moved_;
};

/// The article's method: one sorted list, which adding, moving and finding all walk from the front.
class LinkedList {
public:
    void add(const Actor& actor) { tasks_.insert(place_for(actor), actor); }
    [[nodiscard]] std::size_t size() const { return tasks_.size(); }
    [[nodiscard]] const Actor* find(std::uint32_t id) const {
        const auto found = std::ranges::find(tasks_, id, &Actor::id);
        return found == tasks_.end() ? nullptr : &*found;
    }

    void update() {
        std::list<Actor> moved;
        for (auto next = tasks_.begin(); next != tasks_.end();) {
            const auto current = next++;
            if (current->step()) {
                moved.splice(moved.end(), tasks_, current);
            } else if (current->done) {
                tasks_.erase(current);
            }
        }
        while (!moved.empty()) tasks_.splice(place_for(moved.front()), moved, moved.begin());
    }

    void draw(Checksum& checksum) const {
        for (const Actor& actor : tasks_) checksum.add(actor.id);
    }

private:
    std::list<Actor>::iterator place_for(const Actor& actor) {
        return std::ranges::find_if(tasks_, [later = std::pair{actor.key(), actor.id}](const Actor& other) {
            return std::pair{other.key(), other.id} > later;
        });
    }
    std::list<Actor> tasks_;
};

#ifdef TIERLINE_BENCH_ENTT
/// Tasks are components, which the registry sorts in place; an entity is the game's hold on one.
class EnttRegistry {
public:
    void add(const Actor& actor) {
        const entt::entity entity = registry_.create();
        registry_.emplace<Actor>(entity, actor);
        entities_.emplace(actor.id, entity);
    }
    [[nodiscard]] std::size_t size() const { return entities_.size(); }
    [[nodiscard]] const Actor* find(std::uint32_t id) const {
        const auto found = entities_.find(id);
        return found == entities_.end() ? nullptr : &registry_.get<Actor>(found->second);
    }

    void update() {
        registry_.view<Actor>().each([this](entt::entity entity, Actor& actor) {
            actor.dice += actor.kind;
            actor.step();
            if (!actor.done) return;
            entities_.erase(actor.id);
            registry_.destroy(entity);
        });
    }

    void draw(Checksum& checksum) {
        registry_.sort<Actor>(
            [](const Actor& a, const Actor& b) { return (a.key() << 30U | a.id) < (b.key() << 30U | b.id); });
        registry_.view<Actor>().each([&](const Actor& actor) { checksum.add(actor.id + actor.kind); });
    }

private:
    entt::registry registry_;
    std::unordered_map<std::uint32_t, entt::entity> entities_;
};
#endif

}  // namespace bench
