#pragma once

// What the peers share. Like ours, each keeps its tasks at fixed addresses, so that the game can hold on to them. With
// one type of task they call it directly; with four, through virtual functions.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "queue/workload.hpp"

namespace bench {

struct PlainTask {
    /// Its depths are whole, so a layer and a depth fit in this.
    static constexpr unsigned key_bits = 15;
    Actor actor;

    static PlainTask* make(void* memory, const Actor& actor) { return new (memory) PlainTask{actor}; }
    [[nodiscard]] std::uint64_t key() const {
        return static_cast<unsigned>(actor.layer) << 12U | static_cast<unsigned>(static_cast<int>(actor.depth));
    }
    bool update() { return actor.step(); }
    void draw(Checksum& checksum) const { checksum.add(actor.id); }
};

struct VirtualTask {
    static constexpr unsigned key_bits = 34;
    Actor actor;

    static VirtualTask* make(void* memory, const Actor& actor);
    explicit VirtualTask(const Actor& state) : actor(state) {}
    virtual ~VirtualTask() = default;
    [[nodiscard]] std::uint64_t key() const { return actor.key(); }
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

inline VirtualTask* VirtualTask::make(void* memory, const Actor& actor) {
    switch (actor.kind) {
        case 0: return new (memory) TaskOfKind<0>{actor};
        case 1: return new (memory) TaskOfKind<1>{actor};
        case 2: return new (memory) TaskOfKind<2>{actor};
        default: return new (memory) TaskOfKind<3>{actor};
    }
}

/// From IDs to small numbers: open addressing, at most half full.
class IdTable {
public:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    explicit IdTable(std::uint32_t capacity)
        : entries_(std::bit_ceil(2 * capacity)), mask_(std::bit_ceil(2 * capacity) - 1) {}

    [[nodiscard]] std::uint32_t find(std::uint32_t id) const { return entries_[place_of(id)].value; }
    void insert(std::uint32_t id, std::uint32_t value) { entries_[place_of(id)] = {id, value}; }
    void erase(std::uint32_t id) {
        std::uint32_t gap = place_of(id);
        for (std::uint32_t at = (gap + 1) & mask_; entries_[at].value != none; at = (at + 1) & mask_) {
            if (((at - scramble(entries_[at].id)) & mask_) < ((at - gap) & mask_)) continue;
            entries_[gap] = entries_[at];
            gap = at;
        }
        entries_[gap] = {};
    }

private:
    struct Entry {
        std::uint32_t id = 0, value = none;
    };

    [[nodiscard]] std::uint32_t place_of(std::uint32_t id) const {
        std::uint32_t at = scramble(id) & mask_;
        while (entries_[at].value != none && entries_[at].id != id) at = (at + 1) & mask_;
        return at;
    }

    std::vector<Entry> entries_;
    std::uint32_t mask_;
};

/// A fixed number of numbered places for tasks, which can also be found by ID.
template <class Task>
class TaskPool {
public:
    explicit TaskPool(std::uint32_t capacity) : places_(capacity), ids_(capacity) {
        for (std::uint32_t place = capacity; place-- > 0;) free_.push_back(place);
    }

    [[nodiscard]] std::size_t size() const { return places_.size() - free_.size(); }
    [[nodiscard]] const Actor* find(std::uint32_t id) {
        const std::uint32_t place = ids_.find(id);
        return place == IdTable::none ? nullptr : &task(place).actor;
    }

protected:
    [[nodiscard]] Task& task(std::size_t place) { return *std::launder(reinterpret_cast<Task*>(&places_[place])); }
    std::uint32_t create(const Actor& actor) {
        const std::uint32_t place = free_.back();
        free_.pop_back();
        Task::make(&places_[place], actor);
        ids_.insert(actor.id, place);
        return place;
    }
    void destroy(std::uint32_t place) {
        ids_.erase(task(place).actor.id);
        task(place).~Task();
        free_.push_back(place);
    }

private:
    struct alignas(Task) Place {
        std::array<std::byte, sizeof(Task)> bytes;
    };
    std::vector<Place> places_;
    std::vector<std::uint32_t> free_;
    IdTable ids_;
};

}  // namespace bench
