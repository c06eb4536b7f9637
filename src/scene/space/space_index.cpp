#include "scene/space/space_index.hpp"

#include <algorithm>

namespace tierline::detail {

std::uint16_t SpaceIndex::shelf_for(const Filing& filing) {
    if (!filing.layer) return unseen;
    const auto [left, top, right, bottom] = filing.reach;
    const float size = filing.anywhere ? HUGE_VALF : std::max({-left, -top, right, bottom});
    return static_cast<std::uint16_t>(first_shelf_of(filing.layer) + size_class(size, 64, any_size));
}

bool SpaceIndex::insert(const Row& row, const Filing& filing) noexcept {
    const auto put_on = [&](std::uint16_t shelf) {
        const RowRef to = shelves_[shelf].open_lane(tools_.pool, shelf);
        tools_.pool.put(to, row);
        // Most effects end before it would pay to put them to rest.
        if (!row.tag.is(RowTag::calm)) to.block->restless |= lane_bit(to.lane);
        shelves_[shelf].widen(filing.reach);
    };
    if (has_memory_for([&] { put_on(shelf_for(filing)); })) return true;
    put_on(unseen);
    return false;
}

RowRef SpaceIndex::carry(RowRef row, std::uint16_t shelf) {
    const RowRef to = shelves_[shelf].open_lane(tools_.pool, shelf);
    tools_.pool.carry(row, to);
    shelves_[row.block->shelf].note_loss(*row.block);
    return to;
}

bool SpaceIndex::refile(std::uint32_t slot, const Filing& filing) noexcept {
    const RowRef row = row_of(slot);
    const std::uint16_t shelf = shelf_for(filing);
    if (shelf != row.block->shelf && !has_memory_for([&] { carry(row, shelf); })) return false;
    shelves_[shelf].widen(filing.reach);
    return true;
}

bool SpaceIndex::wake(RowRef& row) noexcept {
    if (!row.block->awake && !has_memory_for([&] { row = carry(row, row.block->shelf); })) return false;
    row.block->restless |= lane_bit(row.lane);
    return true;
}

void SpaceIndex::repair(std::uint32_t slot, const Filing& filing) {
    const std::uint16_t shelf = shelf_for(filing);
    carry(row_of(slot), shelf);
    shelves_[shelf].widen(filing.reach);
}

void SpaceIndex::erase(std::uint32_t slot) noexcept {
    const RowRef row = row_of(slot);
    RowPool::erase(row);
    shelves_[row.block->shelf].note_loss(*row.block);
}

void SpaceIndex::end_tick() noexcept {
    for (Shelf& shelf : shelves_) shelf.end_tick(tools_);
    tidy();
    tools_.pool.end_tick();
}

void SpaceIndex::tidy() noexcept {
    for (Shelf& shelf : shelves_) shelf.tidy(tools_);
}

void SpaceIndex::trim() noexcept {
    tidy();
    for (Shelf& shelf : shelves_) shelf.trim();
    for (const bool awake : {false, true}) tools_.pool.free_spares(awake);
}

std::size_t SpaceIndex::size() const {
    std::size_t count = 0;
    for (const Shelf& shelf : shelves_) count += shelf.size();
    return count;
}

bool SpaceIndex::would_find(std::uint32_t slot, const Filing& filing) const {
    const RowRef row = row_of(slot);
    if (row.block->shelf != shelf_for(filing)) return false;
    const Shelf& shelf = shelves_[row.block->shelf];
    const Projected at = project(tools_.projection, row.at());
    const Edges point{at.x, at.y, at.x, at.y};
    std::vector<RowBlock*> blocks;
    shelf.find(finite(Vec2{at.x, at.y}) ? &point : nullptr, blocks);
    const Edges& reach = filing.reach;
    const bool reaches_further = reach.left < shelf.reach().left || reach.top < shelf.reach().top ||
                                 reach.right > shelf.reach().right || reach.bottom > shelf.reach().bottom;
    return !reaches_further && std::ranges::find(blocks, row.block) != blocks.end();
}

float SpaceIndex::largest_in(Layer layer) const {
    float largest = 0;
    for (const Shelf& shelf : std::span{shelves_}.subspan(first_shelf_of(layer), any_size)) {
        const Rect reach = shelf.reach().rect();
        largest = std::max({largest, reach.width, reach.height});
    }
    return largest;
}

}  // namespace tierline::detail
