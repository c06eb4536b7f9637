#pragma once

// The usual ways of keeping changing tasks in order, and one that is tuned by hand.

#include <algorithm>
#include <list>
#include <map>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <hwy/cache_control.h>
#include <hwy/contrib/sort/vqsort.h>
#ifdef TIERLINE_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

#include "queue/peer_parts.hpp"

namespace bench {

enum class Sorting : std::uint8_t { stable, plain, vectorised };

/// Tasks in creation order, and an array of keys that is filled and sorted each frame. A key's low bits hold the
/// task's place in that order, which breaks ties and finds the task.
template <class Task, Sorting How, class Key>
class SortedEachFrame : public TaskPool<Task> {
public:
    static constexpr unsigned index_bits = 8 * sizeof(Key) - Task::key_bits;
    using TaskPool<Task>::TaskPool;

    void add(const Actor& actor) {
        by_age_.push_back(this->create(actor));
        keys_.push_back(key_of(this->task(by_age_.back()), keys_.size()));
    }

    void update() {
        std::size_t kept = 0;
        for (const std::uint32_t place : by_age_) {
            Task& task = this->task(place);
            task.update();
            if (task.actor.done) {
                this->destroy(place);
            } else {
                keys_[kept] = key_of(task, kept);
                by_age_[kept++] = place;
            }
        }
        by_age_.resize(kept);
        keys_.resize(kept);
    }

    void draw(Checksum& checksum) {
        if constexpr (How == Sorting::stable) {
            std::ranges::stable_sort(keys_, {}, [](Key key) { return key >> index_bits; });
        } else if constexpr (How == Sorting::plain) {
            std::ranges::sort(keys_);
        } else {
            sorter_(keys_.data(), keys_.size(), hwy::SortAscending{});
        }
        for (const Key key : keys_) this->task(by_age_[key & ((Key{1} << index_bits) - 1)]).draw(checksum);
    }

private:
    static Key key_of(const Task& task, std::size_t index) {
        return static_cast<Key>(task.key() << index_bits | index);
    }

    std::vector<std::uint32_t> by_age_;
    std::vector<Key> keys_;
    hwy::Sorter sorter_;
};

/// Stays in order: it sorts only the keys that changed, merges them in without a branch, and prefetches.
template <class Task>
class Merged : public TaskPool<Task> {
public:
    explicit Merged(std::uint32_t capacity)
        : TaskPool<Task>(capacity),
          outdated_(capacity),
          order_(capacity + 1),
          spare_(capacity + 1),
          changed_(2 * capacity + 1) {}

    void add(const Actor& actor) {
        by_age_.push_back(this->create(actor));
        changed_[changed_count_++] = entry_of(by_age_.back());
    }

    void update() {
        merge();
        std::size_t kept = 0;
        std::size_t changed = 0;
        for (std::size_t at = 0; at < by_age_.size(); ++at) {
            hwy::Prefetch(&this->task(by_age_[std::min(at + ahead, by_age_.size() - 1)]));
            const std::uint32_t place = by_age_[at];
            const bool moved = this->task(place).update();
            if (this->task(place).actor.done) {
                outdated_[place] = 1;
                this->destroy(place);
                continue;
            }
            outdated_[place] = moved ? 1 : 0;
            changed_[changed] = entry_of(place);
            changed += moved ? 1U : 0U;
            by_age_[kept++] = place;
        }
        by_age_.resize(kept);
        changed_count_ = changed;
        std::size_t count = 0;
        for (const Entry entry : std::span{order_}.first(order_count_)) {
            order_[count] = entry;
            count += 1U - outdated_[place_of(entry)];
        }
        order_count_ = count;
    }

    void draw(Checksum& checksum) {
        merge();
        for (std::size_t at = 0; at < order_count_; ++at) {
            hwy::Prefetch(&this->task(place_of(order_[std::min(at + ahead, order_count_ - 1)])));
            this->task(place_of(order_[at])).draw(checksum);
        }
    }

private:
    static constexpr std::size_t ahead = 32;
    static constexpr unsigned id_bits = 28, place_bits = 21;
    /// A key, an ID and a place: in one word if they fit.
    static constexpr bool is_narrow = Task::key_bits + id_bits + place_bits <= 64;
    using Entry = std::conditional_t<is_narrow, std::uint64_t, hwy::K64V64>;

    void merge() {
        if (changed_count_ == 0) return;
        sorter_(changed_.data(), changed_count_, hwy::SortAscending{});
        order_[order_count_] = changed_[changed_count_] = last_entry();
        order_count_ += std::exchange(changed_count_, 0);
        const Entry* old = order_.data();
        const Entry* changed = changed_.data();
        for (Entry& merged : std::span{spare_}.first(order_count_)) {
            const bool takes_old = *old < *changed;
            merged = *(takes_old ? old : changed);
            old += takes_old ? 1 : 0;
            changed += takes_old ? 0 : 1;
        }
        order_.swap(spare_);
    }

    Entry entry_of(std::uint32_t place) {
        const std::uint64_t key = this->task(place).key() << id_bits | this->task(place).actor.id;
        if constexpr (is_narrow) {
            return key << place_bits | place;
        } else {
            return {.value = place, .key = key};
        }
    }
    static Entry last_entry() {
        if constexpr (is_narrow) {
            return ~std::uint64_t{0};
        } else {
            return {.value = 0, .key = ~std::uint64_t{0}};
        }
    }
    static std::size_t place_of(const Entry& entry) {
        if constexpr (is_narrow) {
            return entry & ((1U << place_bits) - 1);
        } else {
            return entry.value;
        }
    }

    std::vector<std::uint32_t> by_age_;
    std::vector<std::uint8_t> outdated_;  ///< By place.
    std::vector<Entry> order_, spare_, changed_;
    std::size_t order_count_ = 0, changed_count_ = 0;
    hwy::Sorter sorter_;
};

/// Always in order. A task that changes depth is taken out and put back, in its own node.
template <class Task>
class Multimap : public TaskPool<Task> {
public:
    using TaskPool<Task>::TaskPool;

    void add(const Actor& actor) {
        const std::uint32_t place = this->create(actor);
        places_.emplace(key_of(place), place);
    }

    void update() {
        for (auto next = places_.begin(); next != places_.end();) {
            const auto current = next++;
            const bool moved = this->task(current->second).update();
            if (this->task(current->second).actor.done) {
                this->destroy(current->second);
                places_.erase(current);
            } else if (moved) {
                moved_.push_back(places_.extract(current));
            }
        }
        for (auto& node : moved_) {
            node.key() = key_of(node.mapped());
            places_.insert(std::move(node));
        }
        moved_.clear();
    }

    void draw(Checksum& checksum) {
        for (const auto& [key, place] : places_) this->task(place).draw(checksum);
    }

private:
    std::uint64_t key_of(std::uint32_t place) { return this->task(place).key() << 30U | this->task(place).actor.id; }
    using Map = std::pmr::multimap<std::uint64_t, std::uint32_t>;
    std::pmr::unsynchronized_pool_resource nodes_;
    Map places_{&nodes_};
    std::vector<Map::node_type> moved_;
};

/// The article's method: one sorted list, which adding, moving and finding all walk from the front.
class LinkedList {
public:
    explicit LinkedList(std::uint32_t /*capacity*/) {}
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
    explicit EnttRegistry(std::uint32_t capacity) : entities_(capacity) {}
    void add(const Actor& actor) {
        const entt::entity entity = registry_.create();
        registry_.emplace<Actor>(entity, actor);
        entities_.insert(actor.id, entt::to_integral(entity));
    }
    [[nodiscard]] std::size_t size() const { return registry_.view<Actor>().size(); }
    [[nodiscard]] const Actor* find(std::uint32_t id) const {
        const std::uint32_t found = entities_.find(id);
        return found == IdTable::none ? nullptr : &registry_.get<Actor>(entt::entity{found});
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
    IdTable entities_;
};
#endif

}  // namespace bench
