#include "scene/overlays/shade_holes.hpp"

#include <algorithm>

#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

constexpr int square_side = 4;

}  // namespace

void ShadeHoles::begin(const ShadeMap& map, std::span<const Quad> shade, PackedRect viewport) {
    map_ = &map;
    shade_ = shade;
    viewport_ = viewport;
    has_holes_ = false;
}

PackedRect ShadeHoles::squares_of(PackedRect pixels) const {
    const int left = (pixels.left - viewport_.left) / square_side;
    const int top = (pixels.top - viewport_.top) / square_side;
    return PackedRect::of({left, top, (pixels.right - 1 - viewport_.left) / square_side + 1 - left,
                           (pixels.bottom - 1 - viewport_.top) / square_side + 1 - top});
}

std::size_t ShadeHoles::index_of(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(viewport_.width() / square_side + 1) +
           static_cast<std::size_t>(column);
}

void ShadeHoles::keep(PackedRect hole) {
    if (empty()) is_hole_.assign(index_of(0, viewport_.height() / square_side + 1), 0);
    has_holes_ = true;
    const PackedRect squares = squares_of(hole);
    for (int row = squares.top; row < squares.bottom; ++row) {
        std::fill_n(&is_hole_[index_of(squares.left, row)], squares.width(), 1);
    }
}

bool ShadeHoles::touches_a_hole(PackedRect pixels) const {
    const PackedRect squares = squares_of(pixels);
    for (int row = squares.top; row < squares.bottom; ++row) {
        const std::span line{&is_hole_[index_of(squares.left, row)], static_cast<std::size_t>(squares.width())};
        if (std::ranges::find(line, 1) != line.end()) return true;
    }
    return false;
}

void ShadeHoles::find_runs(PackedRect squares, int row, std::optional<float> height) {
    runs_.clear();
    for (int column = squares.left; column < squares.right; ++column) {
        const bool in_hole = has_holes_ && is_hole_[index_of(column, row)] != 0;
        const Point middle{viewport_.left + (column + 0.5) * square_side, viewport_.top + (row + 0.5) * square_side};
        const Color shade = in_hole && height ? map_->at_pixel(middle, *height) : Color{};
        if (runs_.empty() || runs_.back().in_hole != in_hole || runs_.back().shade != shade) {
            runs_.push_back({column, column, in_hole, shade});
        }
        ++runs_.back().end;
    }
}

template <class Visit>
void ShadeHoles::for_each_part(PackedRect pixels, std::optional<float> height, const Visit& visit) {
    const PackedRect squares = squares_of(pixels);
    runs_above_.clear();
    for (int row = squares.top, top = row; row <= squares.bottom; ++row) {
        runs_.clear();
        if (row < squares.bottom) find_runs(squares, row, height);
        if (runs_ == runs_above_) continue;
        for (const Run& run : runs_above_) {
            visit(clip_pixels(viewport_.left + run.first * square_side, viewport_.top + top * square_side,
                              viewport_.left + run.end * square_side, viewport_.top + row * square_side, viewport_,
                              viewport_),
                  run);
        }
        runs_above_.swap(runs_);
        top = row;
    }
}

void ShadeHoles::add_shade_outside_holes(PackedRect pixels, std::vector<Quad>& quads) {
    for_each_part(pixels, std::nullopt, [&](PackedRect part, const Run& run) {
        if (run.in_hole) return;
        for (Quad quad : shade_) {
            quad.clip = part;
            if (!is_empty(bounds_of(quad, part))) quads.push_back(quad);
        }
    });
}

void ShadeHoles::open(PackedRect pixels, std::vector<Quad>& quads) {
    if (is_empty(pixels)) return;
    add_shade_outside_holes(pixels, quads);
    keep(pixels);
}

std::span<const ShadeHoles::Part> ShadeHoles::cut(PackedRect pixels, float height) {
    parts_.clear();
    if (empty() || is_empty(pixels) || !touches_a_hole(pixels)) return {};
    for_each_part(pixels, height,
                  [&](PackedRect part, const Run& run) { parts_.push_back({common_part(part, pixels), run.shade}); });
    return parts_;
}

void ShadeHoles::close(std::vector<Quad>& quads) {
    if (empty()) {
        quads.insert(quads.end(), shade_.begin(), shade_.end());
    } else {
        add_shade_outside_holes(viewport_, quads);
    }
}

}  // namespace tierline::detail
