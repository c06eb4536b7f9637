#include "draw/list/background_tracker.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/hash.hpp"
#include "core/memory.hpp"
#include "draw/list/list_access.hpp"
#include "draw/list/walker.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

constexpr int block_height = GroundGrid::rows_a_block * GroundGrid::cell_height;

/// The pixel to which an unscaled quad at this place snaps.
std::int64_t anchor_of(double origin) {
    constexpr double farthest = 0x1p40;
    return std::abs(origin) < farthest ? static_cast<std::int64_t>(std::ceil(origin - (0.5 + sample_nudge))) : 0;
}

GroundGrid grid_for(Size target, const ListAccess::Background& hint) {
    const std::int64_t x = anchor_of(hint.origin_x);
    const std::int64_t y = anchor_of(hint.origin_y);
    const int left = -GroundGrid::wrapped(-x, GroundGrid::cell_width);
    const int top = -GroundGrid::wrapped(-y, block_height);
    return {PackedRect::of({0, 0, target.width, target.height}),
            left,
            top,
            (target.width - 1) / GroundGrid::cell_width + 2,
            ((target.height - 1) / block_height + 2) * GroundGrid::rows_a_block,
            (left - x) / GroundGrid::cell_width,
            (top - y) / GroundGrid::cell_height};
}

/// Places are taken from a pixel that is fixed to the ground, so a pan by whole pixels changes no hash.
GroundPrint print_of(const Quad& quad, std::uint64_t texture, const GroundGrid& grid) {
    const PackedRect area = grid.area;
    const std::int64_t anchor_x = grid.left - grid.first_column * GroundGrid::cell_width;
    const std::int64_t anchor_y = grid.top - grid.first_row * GroundGrid::cell_height;
    const auto word = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    const std::uint64_t paint = std::uint64_t{std::bit_cast<std::uint32_t>(quad.tint)} << 16U |
                                static_cast<unsigned>(quad.blend) << 8U | static_cast<unsigned>(quad.filter);
    std::uint64_t hash = hash_with(hash_with(texture, paint), std::bit_cast<std::uint64_t>(quad.source));
    if (int x = 0, y = 0; is_block(quad, x, y)) {
        return {clip_pixels(x, y, x + quad.source.width(), y + quad.source.height(), quad.clip, area),
                hash_with(hash, (word(x - anchor_x) << 32U) + word(y - anchor_y))};
    }
    const std::optional<Raster> raster = rasterize(quad, area);
    if (!raster) return {};
    for (const auto& [start, per_column, per_row] : {raster->u, raster->v}) {
        const std::uint64_t at_anchor = word(start) + word(anchor_x - raster->bounds.left) * word(per_column) +
                                        word(anchor_y - raster->bounds.top) * word(per_row);
        hash = hash_with(hash, hash_with(hash_with(1, word(per_column)) + word(per_row), 0) + at_anchor);
    }
    return {raster->bounds, hash};
}

/// Where a range of pixels starts and ends within a cell that starts at `start`, in 16 bits.
unsigned part_within(int first, int end, int start, int size) {
    return static_cast<unsigned>(std::max(first - start, 0) << 8 | std::min(end - start, size));
}

}  // namespace

PackedRect GroundGrid::cells_of(PackedRect pixels) const {
    const auto narrow = [](int cell) { return static_cast<std::int16_t>(cell); };
    return {narrow(column_at(pixels.left)), narrow(row_at(pixels.top)), narrow(column_at(pixels.right - 1) + 1),
            narrow(row_at(pixels.bottom - 1) + 1)};
}

PackedRect GroundGrid::pixels_of(PackedRect cells) const {
    return clip_pixels(left + cells.left * cell_width, top + cells.top * cell_height, left + cells.right * cell_width,
                       top + cells.bottom * cell_height, area, area);
}

const Ground* BackgroundTracker::compare(const DrawList& list, std::span<const Quad> quads, Size target,
                                         const RenderOptions& options) {
    quads_ = quads;
    ++renders_;
    for (Track& track : tracks_) {
        if (track.last_kept == 0 || renders_ - track.last_kept <= idle_renders) continue;
        track.last_kept = 0;
        track.cells.clear();
    }
    std::erase_if(image_numbers_, [](const auto& entry) { return entry.first.expired(); });

    const std::int64_t pixels = std::int64_t{target.width} * target.height;
    const ListAccess::Background& hint = ListAccess::background(list);
    if (!options.clear || hint.quads == 0 || pixels == 0 || pixels > most_target_pixels) return nullptr;
    Track* track = follow(list, target);
    if (track == nullptr) return nullptr;

    ground_.store_ = static_cast<std::size_t>(track - tracks_.data());
    ground_.grid_ = grid_for(target, hint);
    track->cells.resize(ground_.index(0, ground_.grid_.rows));
    hash_cells(list, *options.clear);
    // So little is drawn faster than the store is copied.
    if (ground_.pixels_offered_ < static_cast<std::uint64_t>(pixels) / 2) return nullptr;

    std::size_t shown = 0;
    std::size_t same = 0;
    for_each_cell([&](std::size_t index, Track::Cell& cell) {
        ++shown;
        same += std::exchange(cell.seen, ground_.hashes_[index]) == ground_.hashes_[index] ? 1U : 0U;
    });
    // One miss may be a step of an animation. After two, filling the store is likely to be wasted.
    track->misses = same * 4 >= shown ? 0 : std::min(track->misses + 1, 2);
    if (track->misses == 2) return nullptr;
    track->last_kept = renders_;
    return &ground_;
}

void BackgroundTracker::commit() {
    for_each_cell([this](std::size_t index, Track::Cell& cell) { cell.stored = ground_.hashes_[index]; });
}

BackgroundTracker::Track* BackgroundTracker::follow(const DrawList& list, Size target) {
    const ListAccess::Background& hint = ListAccess::background(list);
    const auto distance = [&](const Track& track) {
        if (track.target != target || track.zoom != hint.zoom) return HUGE_VAL;
        return std::abs(track.origin_x - hint.origin_x) / target.width +
               std::abs(track.origin_y - hint.origin_y) / target.height;
    };
    Track* track = &*std::ranges::min_element(tracks_, {}, distance);
    const bool continues = distance(*track) < 0.25;
    if (!continues) {
        track = &*std::ranges::min_element(tracks_, {}, &Track::last_seen);
        if (track->target != target) *track = {};
        track->target = target;
        track->zoom = hint.zoom;
        track->misses = 0;
    }
    track->origin_x = hint.origin_x;
    track->origin_y = hint.origin_y;
    track->last_seen = renders_;
    return continues ? track : nullptr;
}

std::uint64_t BackgroundTracker::texture_key(const DrawList& list, const Quad& quad) {
    const std::uint64_t key = image_key(list, quad);
    if (quad.material == 0 || key == 0) return key;
    return ListAccess::has_shader(quad, list) ? 0 : hash_with(key, Recoloring::of(quad, list).hash) | 1U;
}

std::uint64_t BackgroundTracker::image_key(const DrawList& list, const Quad& quad) {
    if (quad.texture == Quad::solid) return hash_with(1, 0);
    std::uint64_t& key = texture_keys_[quad.texture];
    if (key != 0) return key;
    const Texture& texture = *list.textures()[quad.texture];
    if (fill_of(texture, list) == Fill::games_own) return 0;
    const auto [entry, is_new] = image_numbers_.try_emplace(texture.identity, last_image_number_ + 1);
    if (is_new) ++last_image_number_;
    key = hash_with(hash_with(0, entry->second), texture.revision) | 1U;
    return key;
}

inline PackedRect BackgroundTracker::stir_in(PackedRect pixels, std::uint64_t hash) {
    constexpr int width = GroundGrid::cell_width;
    constexpr int height = GroundGrid::cell_height;
    const GroundGrid& grid = ground_.grid_;
    const PackedRect cells = grid.cells_of(pixels);
    for (int row = cells.top; row < cells.bottom; ++row) {
        const unsigned rows = part_within(pixels.top, pixels.bottom, grid.top + row * height, height);
        std::uint64_t* hashes = &ground_.hashes_[ground_.index(0, row)];
        for (int column = cells.left; column < cells.right; ++column) {
            const unsigned columns = part_within(pixels.left, pixels.right, grid.left + column * width, width);
            hashes[column] = hash_with(hashes[column], hash + (rows << 16U | columns));
        }
    }
    return cells;
}

void BackgroundTracker::hash_cells(const DrawList& list, Color clear) {
    const GroundGrid grid = ground_.grid_;
    ground_.hashes_.resize(ground_.index(0, grid.rows));
    for (int row = 0; row < grid.rows; ++row) {
        const std::uint64_t of_row = hash_with(1, static_cast<std::uint64_t>(grid.first_row + row));
        for (int column = 0; column < grid.columns; ++column) {
            ground_.hashes_[ground_.index(column, row)] =
                hash_with(of_row, static_cast<std::uint64_t>(grid.first_column + column));
        }
    }
    stir_in(grid.area, hash_with(1, std::bit_cast<std::uint32_t>(clear)));

    texture_keys_.assign(list.textures().size(), 0);
    ground_.quads_shown_ = ground_.pixels_offered_ = 0;
    ground_.cells_of_quads_.clear();
    std::size_t count = std::min(ListAccess::background(list).quads, quads_.size());
    if (!list.markers().empty()) count = std::min(count, list.markers()[0].quads_before);
    make_room(ground_.cells_of_quads_, count + count / 8);
    for (const Quad& quad : quads_.first(count)) {
        PackedRect cells;
        if (fill_of(quad, list) != Fill::nothing) {
            const std::uint64_t texture = texture_key(list, quad);
            if (texture == 0) break;
            if (const auto [bounds, hash] = print_of(quad, texture, grid); !is_empty(bounds)) {
                cells = stir_in(bounds, hash);
                ++ground_.quads_shown_;
                ground_.pixels_offered_ += static_cast<std::uint64_t>(bounds.width() * bounds.height());
            }
        }
        ground_.cells_of_quads_.push_back(cells);
    }
}

bool BackgroundTracker::extend(const DrawList& list, PackedRect block, std::span<const std::uint32_t> quads) {
    const GroundGrid& grid = ground_.grid_;
    GroundPrint* prints = scratch(prints_, most_extending_quads);
    std::uint64_t offered = 1;
    for (std::size_t at = 0; at < quads.size(); ++at) {
        const Quad& quad = quads_[quads[at]];
        prints[at] = print_of(quad, texture_key(list, quad), grid);
        offered = hash_with(offered, prints[at].hash);
    }

    // Each change costs a new drawing of all the ground below.
    constexpr std::uint64_t too_soon = 16;
    const std::size_t first = ground_.index(grid.stored_column(grid.column_at(block.left)),
                                            grid.stored_row(grid.row_at(block.top) & -GroundGrid::rows_a_block));
    Track::Cell& cell = tracks_[ground_.store_].cells[first];
    if (const std::uint64_t before = std::exchange(cell.offered, offered); before != offered && before != 0) {
        if (cell.changed_at != 0 && renders_ < cell.changed_at + too_soon) cell.refused_until = renders_ + too_soon;
        cell.changed_at = renders_;
    }
    if (renders_ < cell.refused_until) return false;

    for (const auto& [bounds, hash] : std::span{prints, quads.size()}) {
        const PackedRect part = clip_pixels(bounds.left, bounds.top, bounds.right, bounds.bottom, block, block);
        if (!is_empty(part)) stir_in(part, hash);
    }
    return true;
}

template <class Visit>
void BackgroundTracker::for_each_cell(const Visit& visit) {
    const GroundGrid& grid = ground_.grid_;
    const PackedRect shown = grid.cells_of(grid.area);
    std::vector<Track::Cell>& cells = tracks_[ground_.store_].cells;
    for (int row = 0; row < shown.bottom; ++row) {
        const int stored_row = grid.stored_row(row);
        for (int column = 0, stored = grid.stored_column(0); column < shown.right; ++column) {
            visit(ground_.index(column, row), cells[ground_.index(stored, stored_row)]);
            stored = stored + 1 == grid.columns ? 0 : stored + 1;
        }
    }
}

void BackgroundTracker::find_stale() {
    ground_.stale_.assign(ground_.hashes_.size(), 0);
    for_each_cell([this](std::size_t index, Track::Cell& cell) {
        if (cell.stored == ground_.hashes_[index]) return;
        cell.stored = 0;
        ground_.stale_[index] = 1;
    });
    ground_.needed_.clear();
    make_room(ground_.needed_, ground_.cells_of_quads_.capacity());
    for (std::size_t index = 0; index < ground_.size(); ++index) {
        const PackedRect cells = ground_.cells_of_quads_[index];
        bool needed = false;
        for (int row = cells.top; row < cells.bottom && !needed; ++row) {
            for (int column = cells.left; column < cells.right; ++column) needed |= ground_.is_stale(column, row);
        }
        if (needed) ground_.needed_.push_back(quads_[index]);
    }
}

}  // namespace tierline::detail
