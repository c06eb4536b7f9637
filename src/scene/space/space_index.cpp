#include "scene/space/space_index.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {
namespace {

constexpr int finest_cell_bits = 6;

int grid_cell(double coordinate, int level) {
    return floor_to_int(coordinate) >> (finest_cell_bits + level);
}

std::uint64_t grid_key(Projected at, int level) {
    return pair_key(grid_cell(at.x, level), grid_cell(at.y, level));
}

}  // namespace

void SpaceIndex::insert(const Slots& slots, std::uint32_t slot, Projected at, const Edges* reach) noexcept {
    std::uint8_t level = grid_count;
    if (reach != nullptr) {
        const float radius = std::max({-reach->left, -reach->top, reach->right, reach->bottom});
        for (level = 0; level < grid_count; ++level) {
            if (radius <= static_cast<float>(1 << (finest_cell_bits + level))) break;
        }
    }
    if (level < grid_count) {
        Grid& grid = grids_[level];
        if (grid.first_in_cell.size() == 0) grid.reach = {};
        grid.reach.add(*reach);
    }
    node_of(slots, slot).level = level;
    link(slots, slot, at);
}

void SpaceIndex::link(const Slots& slots, std::uint32_t slot, Projected at) noexcept {
    Node& node = node_of(slots, slot);
    std::uint32_t next = no_index;
    const auto enter_cell = [&] { next = grids_[node.level].first_in_cell.set(grid_key(at, node.level), slot); };
    if (node.level == grid_count || !has_memory_for(enter_cell)) {
        node.level = grid_count;
        next = std::exchange(first_anywhere_, slot);
    }
    node.previous_in_cell = no_slot;
    node.next_in_cell = next == no_index ? no_slot : next;
    node_of(slots, node.next_in_cell).previous_in_cell = slot;
}

void SpaceIndex::remove(const Slots& slots, std::uint32_t slot, Projected at) noexcept {
    const Node& node = node_of(slots, slot);
    node_of(slots, node.next_in_cell).previous_in_cell = node.previous_in_cell;
    if (node.previous_in_cell != no_slot) {
        node_of(slots, node.previous_in_cell).next_in_cell = node.next_in_cell;
    } else if (node.level == grid_count) {
        first_anywhere_ = node.next_in_cell;
    } else if (node.next_in_cell == no_slot) {
        grids_[node.level].first_in_cell.erase(grid_key(at, node.level));
    } else {
        grids_[node.level].first_in_cell.set(grid_key(at, node.level), node.next_in_cell);
    }
}

void SpaceIndex::move(const Slots& slots, std::uint32_t slot, Projected from, Projected to) noexcept {
    const int level = node_of(slots, slot).level;
    if (level == grid_count || grid_key(from, level) == grid_key(to, level)) return;
    remove(slots, slot, from);
    link(slots, slot, to);
}

void SpaceIndex::find_cells(const Area& area, std::vector<std::uint32_t>& firsts) const {
    if (first_anywhere_ != no_slot) firsts.push_back(first_anywhere_);
    for (std::uint8_t level = 0; level < grid_count; ++level) {
        const IndexMap& cells = grids_[level].first_in_cell;
        if (cells.size() == 0) continue;
        const Area near = area.touched_from(grids_[level].reach);
        cells.for_each_within({grid_cell(near.left, level), grid_cell(near.top, level), grid_cell(near.right, level),
                               grid_cell(near.bottom, level)},
                              [&](std::uint32_t first) { firsts.push_back(first); });
    }
}

}  // namespace tierline::detail
