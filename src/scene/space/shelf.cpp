#include "scene/space/shelf.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

/// So few rows are scanned faster than they are found.
constexpr std::size_t few_rows = 256;
/// Each awake block is asked for rows to put to rest once in this many ticks.
constexpr int ticks_a_round = 32;
/// This bounds the work of one update when a great many tasks stop at once.
constexpr std::size_t most_rested_a_tick = 2048;

RowBits idle_rows(const RowBlock& block) {
    return block.used & ~(block.moving() | block.restless);
}

}  // namespace

void Shelf::reserve(RowPool& pool) {
    make_room(awake_, awake_.size() + 1);
    pool.reserve(true);
}

RowRef Shelf::open_lane(RowPool& pool, std::uint16_t number) {
    if (awake_.empty() || std::bit_width(awake_.back()->used) == block_rows) {
        reserve(pool);
        awake_.push_back(&pool.take(true, number));
    }
    ++awake_count_;
    ++newcomers_;
    return {awake_.back(), static_cast<std::uint32_t>(std::bit_width(awake_.back()->used))};
}

void Shelf::note_loss(const RowBlock& block) noexcept {
    if (block.awake) {
        --awake_count_;
    } else {
        still_.note_loss();
    }
    if (size() == 0) reach_ = {};
}

void Shelf::rest(RowRef row, ShelfTools& tools) {
    still_.take_in(row, tools.pool, tools.projection);
    --awake_count_;
}

void Shelf::end_tick(ShelfTools& tools) noexcept {
    for (RowBlock* block : awake_) {
        block->restless |= block->moved_now;
        block->moved_before = std::exchange(block->moved_now, 0);
    }
    if (awake_count_ <= few_rows) return;

    ticks_of_round_ = std::min(ticks_of_round_ + 1, ticks_a_round);
    const std::size_t due = awake_.size() * static_cast<std::size_t>(ticks_of_round_) / ticks_a_round;
    const std::size_t before = still_.size();
    for (; next_to_ask_ < due && still_.size() - before < most_rested_a_tick; ++next_to_ask_) {
        RowBlock& block = *awake_[next_to_ask_];
        has_memory_for(
            [&] { for_each_lane(idle_rows(block), [&](std::uint32_t lane) { rest({&block, lane}, tools); }); });
        block.restless = 0;
    }
    if (ticks_of_round_ == ticks_a_round && next_to_ask_ >= awake_.size()) {
        ticks_of_round_ = 0;
        next_to_ask_ = 0;
    }
}

void Shelf::tidy(ShelfTools& tools) noexcept {
    const bool is_batch = std::min(newcomers_, awake_count_) > most_rested_a_tick && newcomers_ > awake_count_ / 2;
    newcomers_ = 0;
    if (is_batch) has_memory_for([&] { rest_all_idle(tools); });
    if (awake_.size() > 1 + awake_count_ * 5 / 4 / block_rows) close_gaps(tools.pool);
    still_.tidy(tools.pool, tools.projection);
}

void Shelf::rest_all_idle(ShelfTools& tools) {
    tools.places.clear();
    tools.rows.clear();
    for (std::uint32_t block = 0; block < awake_.size(); ++block) {
        for_each_lane(idle_rows(*awake_[block]), [&](std::uint32_t lane) {
            tools.places.push_back(curve_place(project(tools.projection, awake_[block]->at.get(lane))));
            tools.rows.push_back(block * block_rows + lane);
        });
    }
    for (const std::uint32_t at : tools.sorter.sort(tools.places)) {
        rest({awake_[tools.rows[at] / block_rows], tools.rows[at] % block_rows}, tools);
    }
    // So many come only when a level is loaded, and what they passed through would be a good part of its memory.
    if (tools.rows.size() > rows_of_a_level) {
        close_gaps(tools.pool);
        tools.pool.free_spares(true);
        tools.places = std::vector<DepthKey>{};
        tools.rows = std::vector<std::uint32_t>{};
        tools.sorter = {};
    }
}

void Shelf::close_gaps(RowPool& pool) noexcept {
    std::size_t kept = 0;
    for (RowBlock* block : awake_) {
        for_each_lane(block->used, [&](std::uint32_t lane) {
            const RowRef to{awake_[kept / block_rows], static_cast<std::uint32_t>(kept % block_rows)};
            if (to.block != block || to.lane != lane) pool.carry({block, lane}, to);
            ++kept;
        });
    }
    for (; !awake_.empty() && awake_.back()->used == 0; awake_.pop_back()) pool.give_back(*awake_.back());
}

void Shelf::trim() noexcept {
    shrink(awake_);
    still_.trim();
}

void Shelf::find(const Edges* area, std::vector<RowBlock*>& found) const {
    if (area != nullptr) {
        still_.find(*area, found);
    } else {
        still_.list_all(found);
    }
    found.insert(found.end(), awake_.begin(), awake_.end());
}

}  // namespace tierline::detail
