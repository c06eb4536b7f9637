#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <tierline/surface.hpp>

#include "core/memory.hpp"
#include "cpu/plan.hpp"
#include "draw/list/ground_keeper.hpp"

namespace tierline::cpu {

/// The kept pixels of a ground. A bin is one block of its cells, and lies in one piece of memory.
class GroundStore {
public:
    using Grid = detail::GroundGrid;
    static_assert(Grid::cell_width == bin_width && Grid::rows_a_block * Grid::cell_height == bin_height);

    /// Keeps its pixels if the grid is of the same size as the last.
    void fit(const Grid& grid) {
        const auto count = static_cast<std::size_t>(grid.columns * grid.rows / Grid::rows_a_block);
        if (bins_.size() == count) return;
        free();
        detail::reserve_in_bulk(bins_, count);
        bins_.resize(count);
    }
    void free() { bins_ = std::vector<Bin>{}; }

    /// The place of some pixels of the target, which lie in one bin.
    [[nodiscard]] Surface window(const Grid& grid, PackedRect area) {
        const int block = grid.stored_row(grid.row_at(area.top)) / Grid::rows_a_block;
        Bin& bin = bins_[static_cast<std::size_t>(block * grid.columns + grid.stored_column(grid.column_at(area.left)))];
        const int corner = (area.top - grid.top) % bin_height * bin_width + (area.left - grid.left) % bin_width;
        return {bin.pixels.data() + corner, {area.width(), area.height()}, bin_width * sizeof(Color)};
    }

private:
    struct alignas(64) Bin {
        std::array<Color, bin_pixels> pixels;
    };
    std::vector<Bin> bins_;
};

}  // namespace tierline::cpu
