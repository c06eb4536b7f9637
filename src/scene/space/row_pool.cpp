#include "scene/space/row_pool.hpp"

#include <algorithm>

#include "core/assert.hpp"
#include "core/ebb.hpp"

namespace tierline::detail {

RowPool::~RowPool() {
    for (RowBlock* block : blocks_) destroy(block);
}

void RowPool::destroy(RowBlock* block) noexcept {
    if (block != nullptr && block->awake) {
        delete static_cast<AwakeBlock*>(block);
    } else {
        delete block;
    }
}

void RowPool::reserve(bool awake) {
    Spares& own = spares(awake);
    if (!own.blocks.empty()) return;
    while (blocks_[first_gap_] != nullptr) ++first_gap_;
    if (first_gap_ + 1 == blocks_.size()) blocks_.push_back(nullptr);
    make_room(own.blocks, own.made + 1);
    RowBlock* block = awake ? new AwakeBlock{} : new RowBlock{};
    block->number = static_cast<std::uint32_t>(first_gap_);
    block->awake = awake;
    blocks_[first_gap_] = block;
    own.blocks.push_back(block);
    ++own.made;
}

RowBlock& RowPool::take(bool awake, std::uint16_t shelf) {
    reserve(awake);
    Spares& own = spares(awake);
    RowBlock& block = *own.blocks.back();
    own.blocks.pop_back();
    own.fewest = std::min(own.fewest, own.blocks.size());
    block.shelf = shelf;
    return block;
}

void RowPool::give_back(RowBlock& block) noexcept {
    TIERLINE_ASSERT(block.used == 0);
    spares(block.awake).blocks.push_back(&block);
}

void RowPool::end_tick() noexcept {
    if (++ticks_ < Ebb::rounds) return;
    ticks_ = 0;
    constexpr std::size_t always_kept = 64;
    for (Spares& own : spares_) {
        free_spares(own, own.fewest - std::min(own.fewest, always_kept));
        own.fewest = own.blocks.size();
    }
}

void RowPool::free_spares(Spares& own, std::size_t count) noexcept {
    for (; count > 0; --count, --own.made, own.blocks.pop_back()) {
        const std::uint32_t number = own.blocks.back()->number;
        destroy(std::exchange(blocks_[number], nullptr));
        first_gap_ = std::min<std::size_t>(first_gap_, number);
    }
    own.fewest = 0;
}

void RowPool::put(RowRef to, const Row& row) noexcept {
    const auto [block, lane] = to;
    TIERLINE_ASSERT(lane < block_rows && (block->used & lane_bit(lane)) == 0);
    block->used |= lane_bit(lane);
    block->at.set(lane, row.at);
    block->slot[lane] = row.slot;
    block->tint[lane] = row.tint;
    block->clock[lane] = row.clock;
    block->tag[lane] = row.tag;
    RowAddress& address = address_of(slots_, row.slot);
    address.row = (block->number * block_rows + lane) & 0x7FFFFFFFU;
    if (!block->awake) address.direct = 0;
}

void RowPool::carry(RowRef from, RowRef to) noexcept {
    put(to, from.block->row(from.lane));
    to.set_absent(from.is_absent());
    if (to.block->awake) {
        static_cast<AwakeBlock*>(to.block)->set_motion(to.lane, from.motion());
        if ((from.block->restless & lane_bit(from.lane)) != 0) to.block->restless |= lane_bit(to.lane);
    }
    erase(from);
}

void RowPool::erase(RowRef row) noexcept {
    for (RowBits* lanes : {&row.block->used, &row.block->absent, &row.block->moved_now, &row.block->moved_before,
                           &row.block->restless}) {
        *lanes &= ~lane_bit(row.lane);
    }
}

}  // namespace tierline::detail
