#pragma once

#include <algorithm>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// How one side of an image is shared out among textures. Tile n draws the pixels from n·step to (n + 1)·step, and
/// stores one more at each end for the linear filter.
struct TileAxis {
    int side = 1, step = 1;

    [[nodiscard]] static TileAxis of(int side, int max_side) { return {side, side <= max_side ? side : max_side - 2}; }
    [[nodiscard]] int tile_of(int pixel) const { return pixel < step ? 0 : pixel / step; }
    [[nodiscard]] int count() const { return tile_of(side - 1) + 1; }
    [[nodiscard]] int first_stored(int tile) const { return std::max(tile * step - 1, 0); }
    [[nodiscard]] int stored(int tile) const { return std::min((tile + 1) * step + 1, side) - first_stored(tile); }
};

/// How an image is cut up. One that is within the device's limit is a single tile.
struct Tiling {
    TileAxis columns, rows;

    [[nodiscard]] static Tiling of(Size size, int max_side = max_image_side) {
        return {TileAxis::of(size.width, max_side), TileAxis::of(size.height, max_side)};
    }
    [[nodiscard]] bool is_whole() const { return columns.step == columns.side && rows.step == rows.side; }
    [[nodiscard]] IntRect stored(int column, int row) const {
        return {columns.first_stored(column), rows.first_stored(row), columns.stored(column), rows.stored(row)};
    }
};

}  // namespace tierline::detail
