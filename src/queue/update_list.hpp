#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/paged_array.hpp"
#include "queue/slots.hpp"

namespace tierline::detail {

/// The tasks whose type has an update, densely and in creation order, and how far a pass has come among them.
/// One that ends leaves a blank, until there are enough of those to be worth a sweep.
class UpdateList {
public:
    [[nodiscard]] static std::uint32_t clock_of(const Updater& updater) { return updater.setting / 2; }
    [[nodiscard]] static bool has_parent(const Updater& updater) { return updater.setting % 2 != 0; }

    /// After this, adding that slot cannot throw.
    void reserve(std::uint32_t slot) {
        if (updaters_.size() == updaters_.capacity()) grow();
        ranks_.ensure(slot);
    }
    void add(const Slot& slot, TaskId id, std::uint32_t place) noexcept {
        ranks_[id.slot] = static_cast<std::uint32_t>(updaters_.size());
        updaters_.push_back({slot.object, slot.type, id, place, setting_of(slot)});
    }
    void remove(std::uint32_t slot) noexcept {
        updaters_[ranks_[slot]].type = nullptr;
        ++blanks_;
    }
    void note_clock(std::uint32_t index, const Slot& slot) noexcept {
        updaters_[ranks_[index]].setting = setting_of(slot);
    }
    /// What `add` and `remove` read. It takes any slot.
    void prefetch_rank(std::uint32_t slot) const { ranks_.prefetch(slot); }

    /// Neither of these may be called in a pass.
    void sweep_if_due() noexcept {
        if (blanks_ * 8 > updaters_.size()) sweep();
    }
    void trim(const Slots& slots) noexcept;

    template <class PlaceOf>
    void renumber_places(const PlaceOf& place_of_slot) noexcept {
        for (Updater& updater : updaters_) {
            if (updater.type != nullptr) updater.place = place_of_slot(updater.id.slot);
        }
    }

    /// See `TaskStore::first_fault`. It should hold `expected` tasks.
    [[nodiscard]] const char* first_fault(const Slots& slots, std::size_t expected) const;

    /// Blanks included.
    [[nodiscard]] std::size_t size() const { return updaters_.size(); }
    [[nodiscard]] const Updater& operator[](std::size_t rank) const { return updaters_[rank]; }

    void begin_pass() { cursor_.calls = 0; }
    /// A cursor at one rank, that stops before another.
    [[nodiscard]] UpdateCursor& start_run(std::size_t rank, std::size_t end) {
        cursor_.current = &updaters_[rank];
        cursor_.last = &updaters_[end - 1];
        return cursor_;
    }
    void end_pass() { cursor_.current = &no_updater; }
    /// The task that is in its update. With none, its `type` is null.
    [[nodiscard]] const Updater& current() const { return *cursor_.current; }
    [[nodiscard]] std::size_t current_rank() const {
        return static_cast<std::size_t>(cursor_.current - updaters_.data());
    }
    /// In the last pass.
    [[nodiscard]] std::size_t calls() const { return cursor_.calls; }

private:
    static std::uint32_t setting_of(const Slot& slot) { return slot.clock * 2 + (slot.parent != no_slot ? 1 : 0); }
    void grow();
    void sweep() noexcept;

    static const Updater no_updater;
    std::vector<Updater> updaters_;
    std::size_t blanks_ = 0;
    UpdateCursor cursor_{&no_updater};
    PagedArray<std::uint32_t> ranks_;  ///< By slot.
};

}  // namespace tierline::detail
