#include "scene/overlays/replay.hpp"

#include <algorithm>
#include <optional>

#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

using Kind = QuadTraits::Kind;

}  // namespace

void Replay::begin(ScratchTargets& targets) {
    targets_ = &targets;
    quads_.clear();
    notes_.clear();
    first_hider_ = first_glow_ = no_index;
}

void Replay::record(std::span<const Quad> quads, const QuadTraits& traits) {
    const bool is_source = traits.glows || traits.kind == Kind::see_through;
    if (!is_source && !is_recording()) return;
    for (const Quad& quad : quads) {
        if (quad.blend == Blend::additive && !traits.glows) continue;
        const PackedRect bounds = bounds_of(quad, maker_.clip());
        if (is_empty(bounds)) continue;
        const auto number = static_cast<std::uint32_t>(quads_.size());
        if (traits.kind == Kind::hider) first_hider_ = std::min(first_hider_, number);
        if (traits.glows) first_glow_ = std::min(first_glow_, number);
        quads_.push_back(quad);
        notes_.push_back({bounds, traits});
    }
}

// The grid

void Replay::clear_cells() {
    const PackedRect viewport = maker_.clip();
    columns_ = (viewport.right - 1) / cell_width + 1;
    cells_.assign(
        static_cast<std::size_t>(columns_) * static_cast<std::size_t>((viewport.bottom - 1) / cell_height + 1),
        {no_pixels, no_pixels});
}

template <class Visit>
void Replay::for_each_cell(PackedRect pixels, const Visit& visit) {
    for (int top = pixels.top / cell_height * cell_height; top < pixels.bottom; top += cell_height) {
        Cell* cell = cells_.data() + std::ptrdiff_t{top / cell_height} * columns_ + pixels.left / cell_width;
        for (int left = pixels.left / cell_width * cell_width; left < pixels.right; left += cell_width) {
            const auto edge = [](int at) { return static_cast<std::int16_t>(std::min(at, max_image_side)); };
            visit(*cell++,
                  common_part(pixels, {edge(left), edge(top), edge(left + cell_width), edge(top + cell_height)}));
        }
    }
}

template <class Visit>
void Replay::for_each_tile(PackedRect pixels, const Visit& visit) {
    for_each_cell(pixels, [&](const Cell& cell, PackedRect part) {
        if (!is_empty(common_part(part, cell.wanted))) visit(cell);
    });
}

void Replay::add_cover(std::uint32_t number) {
    for_each_cell(notes_[number].bounds, [number](Cell& cell, PackedRect part) {
        cell.cover = joined(cell.cover, part);
        cell.next_cover = number;
    });
}

bool Replay::take_tiles(OffscreenTiles& tiles, Color clear) {
    tiles.begin(*targets_, maker_.list(), clear);
    for (Cell& cell : cells_) {
        if (!is_empty(cell.wanted)) cell.tile = tiles.take(cell.wanted);
    }
    return tiles.page_count() != 0;
}

// Silhouettes: the shapes of units, erased by a mask that is opaque but for where a hider is on top.

void Replay::find_hidden() {
    clear_cells();
    for (auto number = static_cast<std::uint32_t>(notes_.size()); number-- > 0;) {
        Note& note = notes_[number];
        note.is_covered = false;
        if (note.traits.kind == Kind::hider && number >= first_hider_) add_cover(number);
        if (note.traits.kind != Kind::see_through) continue;
        for_each_cell(note.bounds, [&](Cell& cell, PackedRect part) {
            const PackedRect hidden = common_part(part, cell.cover);
            if (is_empty(hidden)) return;
            cell.wanted = joined(cell.wanted, hidden);
            cell.first = cell.next_cover;
            note.is_covered = true;
        });
    }
}

void Replay::add_to_masks(std::uint32_t number) {
    const Kind kind = notes_[number].traits.kind;
    const Quad& quad = quads_[number];
    for_each_tile(notes_[number].bounds, [&](const Cell& cell) {
        if (kind == Kind::shade) shapes_.add(cell.tile, as_eraser(quad));
        if (number >= cell.first) masks_.add(cell.tile, kind == Kind::hider ? as_eraser(quad) : quad);
    });
}

void Replay::add_hidden(std::uint32_t number) {
    const Quad& quad = quads_[number];
    Quad shape = maker_.copies().stencil(quad, Stencil::filled, 0, maker_.list());
    shape.tint = notes_[number].traits.team * Color{quad.tint.a, quad.tint.a, quad.tint.a, quad.tint.a};
    Quad cover = as_eraser(shape);
    cover.tint = {0, 0, 0, notes_[number].traits.hides_shapes};
    // In front of a hider, its own soft edge would let some of its own silhouette show.
    std::optional<Quad> footprint;
    for_each_tile(notes_[number].bounds, [&](const Cell& cell) {
        if (cover.tint.a != 0) shapes_.add(cell.tile, cover);
        shapes_.add(cell.tile, shape);
        if (number < cell.first) return;
        if (!footprint) {
            const int widening = quad.filter == Filter::nearest || quad.texture == Quad::solid ? 0 : 1;
            footprint = maker_.copies().stencil(quad, Stencil::footprint, widening, maker_.list());
            footprint->tint = white;
        }
        masks_.add(cell.tile, *footprint);
    });
}

void Replay::write_silhouettes(float opacity) {
    if (first_hider_ == no_index) return;
    const OnExit end{[this] {
        first_hider_ = no_index;
        shapes_.end();
        masks_.end();
    }};
    find_hidden();
    if (!take_tiles(masks_, black) || !take_tiles(shapes_, {})) return;

    DrawList& list = maker_.list();
    for (std::uint32_t number = 0; number < notes_.size(); ++number) {
        if (quads_[number].blend == Blend::normal)
            notes_[number].is_covered ? add_hidden(number) : add_to_masks(number);
    }
    for (const Cell& cell : cells_) {
        if (!is_empty(cell.wanted)) shapes_.erase_by(cell.tile, masks_);
    }
    for (const Cell& cell : cells_) {
        if (!is_empty(cell.wanted)) list.add(shapes_.shown(cell.tile, list, white.faded(opacity), Blend::normal));
    }
}

// Glow: what glows, drawn over black, with all that comes after it in black.

void Replay::find_covered_glow() {
    clear_cells();
    for (auto number = static_cast<std::uint32_t>(notes_.size()); number-- > first_glow_;) {
        Note& note = notes_[number];
        note.is_covered = false;
        if (note.traits.glows) {
            for_each_cell(note.bounds, [&](const Cell& cell, PackedRect part) {
                note.is_covered = note.is_covered || !is_empty(common_part(part, cell.cover));
            });
        }
        if (note.is_covered) {
            for_each_cell(note.bounds, [number](Cell& cell, PackedRect part) {
                cell.wanted = joined(cell.wanted, part);
                cell.first = number;
            });
        }
        if (quads_[number].blend != Blend::additive) add_cover(number);
    }
}

void Replay::write_glow() {
    if (first_glow_ == no_index) return;
    const OnExit end{[this] { shapes_.end(); }};
    find_covered_glow();
    take_tiles(shapes_, black);

    DrawList& list = maker_.list();
    for (std::uint32_t number = first_glow_; number < notes_.size(); ++number) {
        const Note& note = notes_[number];
        const Quad& quad = quads_[number];
        if (note.traits.glows && !note.is_covered) list.add(as_light(quad));
        if (quad.blend == Blend::additive && !note.is_covered) continue;
        const bool stays = note.is_covered || quad.blend == Blend::multiply;
        for_each_tile(note.bounds, [&](const Cell& cell) {
            if (number >= cell.first) shapes_.add(cell.tile, stays ? quad : blackened(quad));
        });
    }
    for (const Cell& cell : cells_) {
        if (!is_empty(cell.wanted)) list.add(as_light(shapes_.shown(cell.tile, list, white, Blend::additive)));
    }
}

}  // namespace tierline::detail
