#include "draw/device/triangle_writer.hpp"

#include <algorithm>
#include <cmath>

#include "draw/device/device.hpp"
#include "draw/device/scaled_quad.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

/// Some APIs keep the index 0xFFFF for themselves.
constexpr std::size_t max_vertices = 0xFFFF;

bool on_one_tile(PackedRect source, const Tiling& tiling) {
    return tiling.columns.tile_of(source.left) == tiling.columns.tile_of(source.right - 1) &&
           tiling.rows.tile_of(source.top) == tiling.rows.tile_of(source.bottom - 1);
}

/// If the quad shows its source pixel for pixel, puts it on whole pixels. Both filters then give the same.
bool snap_to_pixels(Quad& quad) {
    auto& [x, y, across, down] = quad.transform;
    if (!is_upright(quad.transform) || std::abs(across.x + across.y) != 1 || std::abs(down.x + down.y) != 1)
        return false;
    if (quad.filter == Filter::nearest) {
        x = nearest_edge(x);
        y = nearest_edge(y);
    }
    return is_whole(x) && is_whole(y);
}

}  // namespace

void TriangleWriter::begin() {
    vertices_.clear();
    indices_.clear();
}

void TriangleWriter::add(const KnownList& known, std::span<const Quad> quads, Size target, Vec2 scale) {
    known_ = known;
    scale_ = scale;
    const PackedRect area = PackedRect::of({0, 0, target.width, target.height});
    const bool unscaled = scale == Vec2{1, 1};
    const auto quad_at = [&](std::uint32_t index) {
        return unscaled ? quads[index] : scaled_quad(quads[index], scale);
    };
    sorter_.begin(target);
    for (std::uint32_t index = 0; index < quads.size(); ++index) {
        const Quad quad = quad_at(index);
        if (fill_of(quad, *known.list) == Fill::nothing) continue;
        const std::optional<Raster> raster = rasterize(quad, area);
        if (!raster) continue;
        const BatchState needs = needs_of(quad);
        if (needs.takes_solids && needs.filter) usual_filter_ = *needs.filter;
        sorter_.add(index, raster->bounds, needs);
    }
    sorter_.for_each_batch([&](const BatchState& state, std::span<const std::uint32_t> members) {
        filter_ = state.filter.value_or(usual_filter_);
        blend_ = state.blend;
        const auto textured =
            std::ranges::find_if(members, [&](std::uint32_t index) { return quads[index].texture != Quad::solid; });
        page_ = textured != members.end() && state.takes_solids
                    ? copies_.locate(known, quads[*textured].texture, filter_)
                    : Located{};
        for (const std::uint32_t index : members) add_quad(quad_at(index), area);
    });
}

void TriangleWriter::finish() {
    frame_.frame.vertices = vertices_;
    frame_.frame.indices = indices_;
}

BatchState TriangleWriter::needs_of(Quad quad) const {
    const BlendFactors blend = blending_of(quad).factors;
    if (quad.texture == Quad::solid) return {.blend = blend};
    const ImageCopy* copy = known_.copies[quad.texture];
    const SharedPage* page = copy->planes[0].empty() ? nullptr : copy->planes[0][0].page;
    if (page == nullptr) return {copy, false, filter_of(quad), blend};
    return {page, page->white.has_value(), snap_to_pixels(quad) ? std::nullopt : std::optional{filter_of(quad)}, blend};
}

void TriangleWriter::add_quad(Quad quad, PackedRect area) {
    const Tiling* tiling = quad.texture == Quad::solid ? nullptr : &known_.copies[quad.texture]->tiling;
    if (tiling != nullptr) snap_to_pixels(quad);
    mesh_.cut(quad, tiling);
    const PackedRect clip = clip_pixels(0, 0, max_image_side, max_image_side, quad.clip, area);
    tint_ = blending_of(quad).tint;
    if ((tiling == nullptr || on_one_tile(quad.source, *tiling)) && mesh_.inside(clip)) {
        add_grid(quad);
    } else {
        add_cells(quad, clip);
    }
}

void TriangleWriter::add_grid(const Quad& quad) {
    const std::size_t columns = mesh_.columns();
    if (!open_range(quad, mesh_.point(0, 0), columns * mesh_.rows())) return;
    for (std::size_t row = 0; row < mesh_.rows(); ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t corner = add_vertex(mesh_.point(column, row));
            if (row == 0 || column == 0) continue;
            add_triangle(corner - columns - 1, corner - columns, corner);
            add_triangle(corner - columns - 1, corner, corner - 1);
        }
    }
}

void TriangleWriter::add_cells(const Quad& quad, PackedRect clip) {
    for (std::size_t row = 0; row + 1 < mesh_.rows(); ++row) {
        for (std::size_t column = 0; column + 1 < mesh_.columns(); ++column) {
            const MeshPolygon cell = mesh_.cell(column, row, clip);
            if (cell.count < 3 || !open_range(quad, mesh_.point(column, row), cell.count)) continue;
            const std::size_t first = frame_.ranges.back().vertex_count;
            for (std::size_t i = 0; i < cell.count; ++i) add_vertex(cell.points[i]);
            for (std::size_t i = 2; i < cell.count; ++i) add_triangle(first, first + i - 1, first + i);
        }
    }
}

bool TriangleWriter::open_range(const Quad& quad, const MeshPoint& corner, std::size_t count) {
    white_.reset();
    if (quad.texture == Quad::solid) {
        located_ = {.texture = page_.texture, .size = {1, 1}};
        if (page_.page != nullptr) white_ = copies_.pages().white_of(*page_.page, filter_);
    } else {
        const Tiling& tiling = known_.copies[quad.texture]->tiling;
        located_ = copies_.locate(known_, quad.texture, filter_, Plane::colors,
                                  tiling.columns.tile_of(static_cast<int>(corner.u)),
                                  tiling.rows.tile_of(static_cast<int>(corner.v)));
        if (located_.texture == 0) return false;
    }
    const DrawRange* open = frame_.open_range();
    if (open == nullptr || open->textures[0] != located_.texture || open->filter != filter_ || open->blend != blend_ ||
        open->vertex_count + count > max_vertices) {
        frame_.ranges.push_back({.first = static_cast<std::uint32_t>(indices_.size()),
                                 .first_vertex = static_cast<std::uint32_t>(vertices_.size()),
                                 .textures = {located_.texture},
                                 .filter = filter_,
                                 .blend = blend_});
    }
    return true;
}

std::size_t TriangleWriter::add_vertex(const MeshPoint& point) {
    const auto fraction = [](double at, int size) { return std::clamp(static_cast<float>(at / size), 0.0F, 1.0F); };
    const Vec2 uv = white_.value_or(Vec2{fraction(point.u + located_.x, located_.size.width),
                                         fraction(point.v + located_.y, located_.size.height)});
    vertices_.push_back({{static_cast<float>(point.x / scale_.x), static_cast<float>(point.y / scale_.y)}, uv, tint_});
    return frame_.ranges.back().vertex_count++;
}

void TriangleWriter::add_triangle(std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t index : {a, b, c}) indices_.push_back(static_cast<std::uint16_t>(index));
    frame_.ranges.back().count += 3;
}

}  // namespace tierline::detail
