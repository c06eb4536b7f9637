#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/index_map.hpp"
#include "scene/space/lens.hpp"
#include "scene/store/node.hpp"

namespace tierline::detail {

/// Finds the tasks of one layer that may touch an area: hashed grids, each with cells twice as wide as the last.
/// A task is in one cell only, the one that holds its position, of the finest grid whose cells are as wide as its
/// reach. So a move costs O(1), and nothing while the task stays in its cell.
///
/// No call fails. A task for which memory runs out joins those that every search finds.
class SpaceIndex {
public:
    /// `reach` is from the task's position; null if it may draw anywhere.
    void insert(const Slots& slots, std::uint32_t slot, Projected at, const Edges* reach) noexcept;
    /// `at` and `from` are where the index last saw the task.
    void remove(const Slots& slots, std::uint32_t slot, Projected at) noexcept;
    void move(const Slots& slots, std::uint32_t slot, Projected from, Projected to) noexcept;

    /// Calls `visit(slot)` on all tasks that may touch `area`, in no useful order. `pending` is scratch space.
    template <class Visit>
    void search(const Slots& slots, const Area& area, std::vector<std::uint32_t>& pending, const Visit& visit) const {
        pending.clear();
        find_cells(area, pending);
        // Taking one task from each cell in turn leaves time to fetch the next from memory.
        constexpr std::size_t ahead = 12;
        for (std::size_t at = 0; at < pending.size(); ++at) {
            if (at + ahead < pending.size()) slots.prefetch_record(pending[at + ahead]);
            const std::uint32_t slot = pending[at];
            if (const std::uint32_t next = node_of(slots, slot).next_in_cell; next != no_slot) pending.push_back(next);
            visit(slot);
        }
    }

private:
    static constexpr std::uint8_t grid_count = 12;
    struct Grid {
        IndexMap first_in_cell;
        Edges reach;  ///< Of all tasks since it was last empty.
    };

    void link(const Slots& slots, std::uint32_t slot, Projected at) noexcept;
    void find_cells(const Area& area, std::vector<std::uint32_t>& firsts) const;

    std::array<Grid, grid_count> grids_;
    std::uint32_t first_anywhere_ = no_slot;
};

}  // namespace tierline::detail
