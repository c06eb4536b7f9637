#include "gl/background_cache.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail::gl {
namespace {

constexpr BlendFactors replacing{BlendFactor::one, BlendFactor::zero, BlendFactor::one, BlendFactor::zero};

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

std::size_t BackgroundCache::draw(const DrawList& list, std::span<const Quad> quads, Size target,
                                  const RenderOptions& options) {
    const Ground* ground = keeper_.compare(list, quads, target, options);
    for (std::size_t store = 0; store < stores_.size(); ++store) {
        if (!keeper_.uses(store)) destroy(stores_[store]);
    }
    if (ground == nullptr) return 0;
    const Size size = stored_size(ground->grid());
    if (std::max(size.width, size.height) > std::min(max_side_, max_image_side)) return 0;

    Store& store = stores_[ground->store()];
    keeper_.find_stale();
    if (store.framebuffer == 0 || has_stale_cells(*ground)) {
        const Name games = gl_.name(gl_draw_framebuffer_binding);
        const OnExit restore{[&] { gl_.bind_framebuffer(gl_draw_framebuffer, games); }};
        if (!bind(store, size)) return 0;
        pipeline_.bind(gl_, size);
        if (!draw_stale(*ground, options.clear.value_or(Color{}))) return 0;
    }
    keeper_.commit();
    pipeline_.bind(gl_, target);
    show(ground->grid(), store.texture);
    return ground->size();
}

bool BackgroundCache::bind(Store& store, Size size) {
    if (store.framebuffer != 0) {
        gl_.bind_framebuffer(gl_draw_framebuffer, store.framebuffer);
        return true;
    }
    store.texture = static_cast<Name>(textures_.create(size, Filter::linear));
    gl_.gen_framebuffers(1, &store.framebuffer);
    gl_.bind_framebuffer(gl_draw_framebuffer, store.framebuffer);
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, store.texture, 0);
    if (gl_.check_framebuffer_status(gl_draw_framebuffer) == gl_framebuffer_complete) return true;
    destroy(store);
    max_side_ = std::max(size.width, size.height) - 1;
    return false;
}

void BackgroundCache::destroy(Store& store) const {
    if (store.framebuffer == 0) return;
    gl_.delete_framebuffers(1, &store.framebuffer);
    textures_.destroy(store.texture);
    store = {};
}

void BackgroundCache::destroy_all() {
    for (Store& store : stores_) destroy(store);
}

Status BackgroundCache::draw_stale(const Ground& ground, Color clear) {
    const GroundGrid& grid = ground.grid();
    batcher_.begin();
    for_each_stale_part(ground, grid.area, [&](PackedRect pixels) {
        batcher_.add(Instance::solid(in_store(grid, pixels), clear), 0, replacing);
    });
    Status status;
    for (const Quad& quad : ground.needed()) {
        const std::optional<Raster> whole = rasterize(quad, grid.area);
        if (!whole) continue;
        for_each_stale_part(ground, whole->bounds, [&](PackedRect pixels) {
            Raster part = *whole;
            part.narrow(pixels);
            part.bounds = in_store(grid, pixels);
            if (const Status added = batcher_.add(quad, part); !added) status = added;
        });
    }
    batcher_.flush();
    return status;
}

void BackgroundCache::show(const GroundGrid& grid, Name texture) {
    const PackedRect cells = grid.cells_of(grid.area);
    const std::array columns{0, std::min<int>(grid.columns - grid.stored_column(0), cells.right), int{cells.right}};
    const std::array rows{0, std::min<int>(grid.rows - grid.stored_row(0), cells.bottom), int{cells.bottom}};
    for (std::size_t down = 0; down < 2; ++down) {
        for (std::size_t across = 0; across < 2; ++across) {
            const IntRect part{columns[across], rows[down], columns[across + 1] - columns[across],
                               rows[down + 1] - rows[down]};
            if (part.empty()) continue;
            const PackedRect pixels = grid.pixels_of(PackedRect::of(part));
            batcher_.add(Instance::drawn_earlier(pixels, in_store(grid, pixels), stored_size(grid)), texture,
                         replacing);
        }
    }
    batcher_.flush();
}

}  // namespace tierline::detail::gl
