#include "draw/device/ground_stores.hpp"

#include <algorithm>

#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

Size stored_size(const GroundGrid& grid) {
    return {grid.columns * GroundGrid::cell_width, grid.rows * GroundGrid::cell_height};
}

/// Where some pixels of the target lie in the store. They must not straddle its edge.
PackedRect in_store(const GroundGrid& grid, PackedRect pixels) {
    const int column = grid.column_at(pixels.left);
    const int row = grid.row_at(pixels.top);
    return PackedRect::of({pixels.left - grid.left + (grid.stored_column(column) - column) * GroundGrid::cell_width,
                           pixels.top - grid.top + (grid.stored_row(row) - row) * GroundGrid::cell_height,
                           pixels.width(), pixels.height()});
}

/// Calls `visit(pixels)` for each run of stale cells, in a row and in one piece of the store, that some pixels touch.
template <class Visit>
void for_each_stale_part(const Ground& ground, PackedRect pixels, const Visit& visit) {
    const GroundGrid& grid = ground.grid();
    const PackedRect cells = grid.cells_of(pixels);
    const int wraps_at = grid.columns - grid.stored_column(0);
    for (int row = cells.top; row < cells.bottom; ++row) {
        for (int column = cells.left; column < cells.right; ++column) {
            if (!ground.is_stale(column, row)) continue;
            const int first = column;
            while (column + 1 < cells.right && column + 1 != wraps_at && ground.is_stale(column + 1, row)) ++column;
            const PackedRect run = grid.pixels_of(PackedRect::of({first, row, column + 1 - first, 1}));
            visit(clip_pixels(run.left, run.top, run.right, run.bottom, pixels, pixels));
        }
    }
}

bool has_stale_cells(const Ground& ground) {
    bool found = false;
    for_each_stale_part(ground, ground.grid().area, [&](PackedRect) { found = true; });
    return found;
}

}  // namespace

const Ground* GroundStores::update(const DrawList& list, std::span<const Quad> quads, Size target,
                                   const RenderOptions& options) {
    const Ground* ground = tracker_.compare(list, quads, target, options);
    for (std::size_t store = 0; store < stores_.size(); ++store) {
        if (!tracker_.uses(store)) frame_.destroy(stores_[store]);
    }
    if (ground == nullptr) return nullptr;
    const Size size = stored_size(ground->grid());
    if (std::max(size.width, size.height) > max_side_) return nullptr;

    TextureId& store = stores_[ground->store()];
    if (store == 0) store = frame_.create({.kind = TextureKind::target, .size = size});
    tracker_.find_stale();
    if (has_stale_cells(*ground)) {
        frame_.begin_pass({store, size});
        draw_stale(*ground, options.clear.value_or(Color{}));
    }
    tracker_.commit();
    return ground;
}

void GroundStores::draw_stale(const Ground& ground, Color clear) {
    const GroundGrid& grid = ground.grid();
    for_each_stale_part(ground, grid.area, [&](PackedRect pixels) { writer_.replace(in_store(grid, pixels), clear); });
    for (const Quad& quad : ground.needed()) {
        const std::optional<Raster> whole = rasterize(quad, grid.area);
        if (!whole) continue;
        for_each_stale_part(ground, whole->bounds, [&](PackedRect pixels) {
            Raster part = *whole;
            part.narrow(pixels);
            part.bounds = in_store(grid, pixels);
            writer_.add(quad, part);
        });
    }
}

void GroundStores::show(const Ground& ground) {
    const GroundGrid& grid = ground.grid();
    const PackedRect cells = grid.cells_of(grid.area);
    const std::array columns{0, std::min<int>(grid.columns - grid.stored_column(0), cells.right), int{cells.right}};
    const std::array rows{0, std::min<int>(grid.rows - grid.stored_row(0), cells.bottom), int{cells.bottom}};
    for (std::size_t down = 0; down < 2; ++down) {
        for (std::size_t across = 0; across < 2; ++across) {
            const IntRect part{columns[across], rows[down], columns[across + 1] - columns[across],
                               rows[down + 1] - rows[down]};
            if (part.empty()) continue;
            const PackedRect pixels = grid.pixels_of(PackedRect::of(part));
            const PackedRect stored = in_store(grid, pixels);
            writer_.replace(pixels, white, stores_[ground.store()], stored.left, stored.top);
        }
    }
}

}  // namespace tierline::detail
