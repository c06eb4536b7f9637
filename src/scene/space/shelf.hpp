#pragma once

#include <cstdint>
#include <vector>

#include <tierline/sorter.hpp>

#include "scene/space/still_rows.hpp"

namespace tierline::detail {

/// What shelves share.
struct ShelfTools {
    RowPool pool;
    Projection projection = Projection::top_down();
    // For putting many rows to rest at once.
    std::vector<DepthKey> places{};
    std::vector<std::uint32_t> rows{};
    Sorter sorter{};
};

/// The rows of tasks that are in one layer and of about one size.
///
/// A row is awake while it is new or has lately moved. Awake rows are in no index, so a move only stores, and a search
/// scans them all. The others are put to rest, where a search pays only for those that it finds.
class Shelf {
public:
    [[nodiscard]] std::size_t size() const { return awake_count_ + still_.size(); }
    /// How far from its position any task has reached since the shelf was last empty.
    [[nodiscard]] const Edges& reach() const { return reach_; }
    void widen(const Edges& reach) { reach_.add(reach); }

    /// After this, `open_lane` cannot throw.
    void reserve(RowPool& pool);
    /// A free lane after all the awake rows, which the caller must fill.
    [[nodiscard]] RowRef open_lane(RowPool& pool, std::uint16_t number);
    /// Call it when a row of this block has been erased or carried away.
    void note_loss(const RowBlock& block) noexcept;

    /// Ages the rows' motions, and puts some that have not moved for a while to rest.
    void end_tick(ShelfTools& tools) noexcept;
    /// Closes gaps, and puts a large batch of new rows to rest.
    void tidy(ShelfTools& tools) noexcept;
    void trim() noexcept;

    /// Appends the blocks that may have a row in an area; with none given, all blocks.
    void find(const Edges* area, std::vector<RowBlock*>& found) const;

private:
    void close_gaps(RowPool& pool) noexcept;
    void rest_all_idle(ShelfTools& tools);
    void rest(RowRef row, ShelfTools& tools);

    std::vector<RowBlock*> awake_;  ///< Their rows are in the order in which they came.
    std::size_t awake_count_ = 0;
    std::size_t newcomers_ = 0;  ///< Rows that came since the last `tidy`.
    std::size_t next_to_ask_ = 0;
    int ticks_of_round_ = 0;
    StillRows still_;
    Edges reach_;
};

}  // namespace tierline::detail
