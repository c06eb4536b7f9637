#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <tierline/detail/task_runs.hpp>
#include <tierline/sorter.hpp>

#include "core/memory.hpp"

namespace tierline::detail {

/// Keeps a queue's tasks in the order of drawing. Only those that changed are sorted, and merged with the rest.
///
/// Entries are numbered in creation order, so that the number breaks ties. A removed one stays as a blank until there
/// are enough of those to be worth a sweep.
class DrawOrder {
public:
    using Row = DrawRow;
    /// The one kind that no `DrawRun` may be given, since the stoppers have it.
    static constexpr std::uint8_t other_kind = Row::kind_count - 1;

    struct Entry {
        const void* object = nullptr;  ///< Null leaves it out of the order.
        std::uint32_t depth = 0;       ///< From `depth_bits`.
        std::int16_t layer = 0;
        std::uint8_t kind = 0;  ///< The owner's note of how to draw it.
    };

    /// One layer's rows, far to near. A stopper lies on either side, so that a merge needs no test for the end.
    struct Run {
        std::int16_t layer = 0;
        std::span<const Row> rows;
    };

    /// After this, one `add` cannot throw.
    void reserve_one() {
        make_room(entries_, entries_.size() + 1);
        make_room(slots_, entries_.size() + 1);
        scratch(changed_, entries_.size() / 64 + 1);
    }
    /// The number of the next entry.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
    /// It joins the order at its first `change`.
    void add(std::uint32_t slot, std::uint32_t depth) noexcept {
        entries_.push_back({.depth = depth});
        slots_.push_back(slot);
    }
    void remove(std::uint32_t number) noexcept {
        change(number).object = nullptr;
        slots_[number] = 0;
        ++blanks_;
    }

    [[nodiscard]] const Entry& entry(std::uint32_t number) const { return entries_[number]; }
    [[nodiscard]] std::uint32_t slot(std::uint32_t number) const { return slots_[number]; }
    [[nodiscard]] Entry& change(std::uint32_t number) noexcept {
        changed_[number / 64] |= std::uint64_t{1} << (number % 64);
        return entries_[number];
    }
    /// Has no branch, since games set the depths of tasks whether or not they have moved.
    void set_depth(std::uint32_t number, std::uint32_t depth) noexcept {
        const bool differs = std::exchange(entries_[number].depth, depth) != depth;
        changed_[number / 64] |= static_cast<std::uint64_t>(differs) << (number % 64);
    }

    [[nodiscard]] bool worth_sweeping() const { return blanks_ * 3 > slots_.size(); }
    /// Drops the blanks, and calls `renumber(slot, number)` for each entry that is left, and for slot 0.
    template <class Renumber>
    void sweep(const Renumber& renumber) noexcept {
        std::uint32_t kept = 0;
        for (std::size_t at = 0; at < slots_.size(); ++at) {
            // Without a branch: a blank is copied too, and is overwritten by the next entry.
            const std::uint32_t slot = slots_[kept] = slots_[at];
            entries_[kept] = entries_[at];
            renumber(slot, kept);
            kept += static_cast<std::uint32_t>(slot != 0);
        }
        start_afresh(kept);
    }

    /// Frees its spare memory. Only right after a sweep.
    void trim() noexcept;

    /// From the lowest layer up. Valid until the next call.
    [[nodiscard]] std::span<const Run> runs();

private:
    /// Runs, and the memory that they lie in.
    struct Listing {
        std::vector<Run> runs;
        std::vector<Row> rows;

        /// Forgets the runs, and returns room for that many rows.
        Row* restart(std::size_t count);
        void add_run(std::int16_t layer, Row* first, Row* last);
    };

    void start_afresh(std::size_t count) noexcept;
    void sort_changed();
    void merge_changed();

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_;    ///< Of each entry; 0 for a blank.
    std::vector<std::uint64_t> changed_;  ///< A bit for each entry whose row in the order, if any, is out of date.
    std::size_t blanks_ = 0;

    Listing current_, fresh_, spare_;
    Sorter sorter_;
    std::vector<DepthKey> keys_;
};

}  // namespace tierline::detail
