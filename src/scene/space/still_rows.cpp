#include "scene/space/still_rows.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace tierline::detail {
namespace {

constexpr std::uint64_t x_bits = 0x5555555555555555;
constexpr std::uint64_t y_bits = x_bits << 1U;

/// The number of a coordinate's cell, with its bits moved to the even places.
std::uint64_t spread_cell(float coordinate) {
    constexpr double cell_size = 16;
    std::uint64_t bits = static_cast<std::uint32_t>(floor_to_int(coordinate * (1 / cell_size))) ^ 0x80000000U;
    bits = (bits | bits << 16U) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8U) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2U) & 0x3333333333333333;
    return (bits | bits << 1U) & x_bits;
}

/// Whether neither coordinate of one place is past that of the other.
bool is_up_to(std::uint64_t a, std::uint64_t b) {
    return (a & x_bits) <= (b & x_bits) && (a & y_bits) <= (b & y_bits);
}

std::uint64_t place_of(RowRef row, Projection projection) {
    return curve_place(project(projection, row.at()));
}

}  // namespace

std::uint64_t curve_place(Projected point) {
    return spread_cell(point.x) | spread_cell(point.y) << 1U;
}

std::size_t StillRows::leaf_for(std::uint64_t place) const {
    if (place >= leaves_.back().first) return leaves_.size() - 1;
    return static_cast<std::size_t>(std::ranges::upper_bound(leaves_, place, {}, &Leaf::first) - leaves_.begin()) - 1;
}

void StillRows::take_in(RowRef row, RowPool& pool, Projection projection) {
    if (leaves_.empty()) add_leaf(0, 0, row.block->shelf, pool);
    const std::uint64_t place = place_of(row, projection);
    std::size_t leaf = leaf_for(place);
    for (; leaves_[leaf].block->full(); leaf = leaf_for(place)) make_room_in(leaf, place, pool, projection);
    carry_to(leaves_[leaf], row, pool, projection);
    ++size_;
}

void StillRows::carry_to(Leaf& leaf, RowRef row, RowPool& pool, Projection projection) noexcept {
    leaf.bounds.add(project(projection, row.at()) - Projected{});
    pool.carry(row, {leaf.block, static_cast<std::uint32_t>(std::countr_one(leaf.block->used))});
}

void StillRows::add_leaf(std::size_t at, std::uint64_t first, std::uint16_t shelf, RowPool& pool) {
    make_room(leaves_, leaves_.size() + 1);
    leaves_.insert(leaves_.begin() + static_cast<std::ptrdiff_t>(at), {first, &pool.take(false, shelf)});
}

void StillRows::make_room_in(std::size_t leaf, std::uint64_t place, RowPool& pool, Projection projection) {
    RowBlock& block = *leaves_[leaf].block;
    bool comes_last = true;
    for (std::uint32_t lane = 0; comes_last && lane < block_rows; ++lane) {
        comes_last = place_of({&block, lane}, projection) <= place;
    }
    const auto has_room = [&](std::size_t other) {
        return other < leaves_.size() && leaves_[other].block->size() <= block_rows * 7 / 8;
    };
    if (has_room(leaf + 1)) {
        balance(leaf, pool, projection);
    } else if (has_room(leaf - 1)) {
        balance(leaf - 1, pool, projection);
    } else {
        add_leaf(leaf + 1, place, block.shelf, pool);
        if (!comes_last) balance(leaf, pool, projection);
    }
}

void StillRows::balance(std::size_t left, RowPool& pool, Projection projection) noexcept {
    Leaf& low = leaves_[left];
    Leaf& high = leaves_[left + 1];
    const bool upwards = low.block->size() > high.block->size();
    Leaf& giver = upwards ? low : high;
    Leaf& taker = upwards ? high : low;

    std::array<std::pair<std::uint64_t, std::uint32_t>, block_rows> rows;
    std::uint32_t count = 0;
    for_each_lane(giver.block->used,
                  [&](std::uint32_t lane) { rows[count++] = {place_of({giver.block, lane}, projection), lane}; });
    const std::uint32_t given = (count - taker.block->size()) / 2;
    const std::uint32_t first_high = upwards ? count - given : given;
    std::nth_element(rows.data(), rows.data() + first_high, rows.data() + count);
    high.first = rows[first_high].first;

    giver.bounds = {};
    for (std::uint32_t at = 0; at < count; ++at) {
        const RowRef row{giver.block, rows[at].second};
        if ((at >= first_high) == upwards) {
            carry_to(taker, row, pool, projection);
        } else {
            giver.bounds.add(project(projection, row.at()) - Projected{});
        }
    }
}

void StillRows::tidy(RowPool& pool, Projection projection) noexcept {
    // Afterwards any two neighbours hold more than one block's worth, so this is not soon due again.
    if (leaves_.size() <= 1 + size_ * 5 / 2 / block_rows) return;
    std::size_t last = 0;
    for (const Leaf& leaf : std::span{leaves_}.subspan(1)) {
        if (leaves_[last].block->size() + leaf.block->size() > block_rows) {
            leaves_[++last] = leaf;
            continue;
        }
        for_each_lane(leaf.block->used,
                      [&](std::uint32_t lane) { carry_to(leaves_[last], {leaf.block, lane}, pool, projection); });
        pool.give_back(*leaf.block);
    }
    if ((leaves_.size() - last) * block_rows > rows_of_a_level) pool.free_spares(false);
    leaves_.resize(last + 1);
}

void StillRows::find(const Edges& area, std::vector<RowBlock*>& found) const {
    if (size_ == 0) return;
    find_among(0, leaves_.size(),
               {area, curve_place({area.left, area.top}), curve_place({area.right, area.bottom}), found});
}

void StillRows::find_among(std::size_t first, std::size_t end, const Search& search) const {
    // A stretch of the curve lies in the square of the leading bits that its ends share.
    const std::uint64_t from = leaves_[first].first;
    const std::uint64_t to = end < leaves_.size() ? leaves_[end].first : ~std::uint64_t{0};
    const std::uint64_t differing = from == to ? 0 : ~std::uint64_t{0} >> std::countl_zero(from ^ to);
    if (!is_up_to(from & ~differing, search.high) || !is_up_to(search.low, from | differing)) return;

    if (end - first > 8) {
        find_among(first, std::midpoint(first, end), search);
        find_among(std::midpoint(first, end), end, search);
        return;
    }
    const Edges& area = search.area;
    for (const auto& [place, block, bounds] : std::span{leaves_}.subspan(first, end - first)) {
        if (bounds.left <= area.right && bounds.right >= area.left && bounds.top <= area.bottom &&
            bounds.bottom >= area.top) {
            search.found.push_back(block);
        }
    }
}

void StillRows::list_all(std::vector<RowBlock*>& found) const {
    for (const Leaf& leaf : leaves_) found.push_back(leaf.block);
}

}  // namespace tierline::detail
