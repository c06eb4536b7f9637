#include "draw/device/triangulator.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "draw/device/device.hpp"
#include "draw/device/scaled_quad.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

/// Some APIs keep the index 0xFFFF for themselves.
constexpr std::size_t max_vertices = 0xFFFF;

bool on_one_page(PackedRect source, const PageCache::Layout& layout) {
    return layout.columns.page_of(source.left) == layout.columns.page_of(source.right - 1) &&
           layout.rows.page_of(source.top) == layout.rows.page_of(source.bottom - 1);
}

}  // namespace

const ReadyList<PageCache::Copy>& Triangulator::begin(const DrawList& list) {
    pages_.begin();
    return pages_.prepare(list);
}

std::optional<Status> Triangulator::draw_pass(TextureHandle target, Size size, const TargetPass& pass) {
    if (!device_.begin_pass(target)) return std::nullopt;
    const OnExit end{[this] { device_.end_pass(); }};
    device_.clear(pass.clear);
    return draw(pass.list, ListAccess::expand(pass.list, pass_quads_), size);
}

Status Triangulator::draw(const DrawList& list, std::span<const Quad> quads, Size target, Vec2 scale) {
    status_ = {};
    scale_ = scale;
    vertices_.clear();
    indices_.clear();
    const PackedRect area = PackedRect::of({0, 0, target.width, target.height});
    const bool unscaled = scale == Vec2{1, 1};
    for (const Quad& quad : quads) add_quad(list, unscaled ? quad : scaled_quad(quad, scale), area);
    flush();
    return status_;
}

void Triangulator::add_quad(const DrawList& list, const Quad& quad, PackedRect area) {
    const Fill fill = fill_of(quad, list);
    if (fill == Fill::nothing || !rasterize(quad, area)) return;
    const bool solid = fill == Fill::solid;
    const PageCache::Layout* layout = solid ? nullptr : &pages_.layout(quad.texture);
    mesh_.cut(quad, layout);
    const PackedRect clip = clip_pixels(0, 0, max_image_side, max_image_side, quad.clip, area);
    const bool one_piece = (solid || on_one_page(quad.source, *layout)) && mesh_.inside(clip);

    const auto [blend, tint] = blending_of(quad);
    wanted_.games_own = fill == Fill::games_own;
    wanted_.is_target = fill == Fill::target && pages_.is_device_target(quad.texture);
    wanted_.filter = solid ? Filter::nearest : filter_of(quad);
    wanted_.blend = blend;
    tint_ = tint;
    if (one_piece) {
        add_grid(quad);
    } else {
        add_cells(quad, clip);
    }
}

void Triangulator::add_grid(const Quad& quad) {
    const std::size_t columns = mesh_.columns();
    if (!open_batch(quad, mesh_.point(0, 0), columns * mesh_.rows())) return;
    for (std::size_t row = 0; row < mesh_.rows(); ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t corner = add_vertex(mesh_.point(column, row));
            if (row == 0 || column == 0) continue;
            add_triangle(corner - columns - 1, corner - columns, corner);
            add_triangle(corner - columns - 1, corner, corner - 1);
        }
    }
}

void Triangulator::add_cells(const Quad& quad, PackedRect clip) {
    for (std::size_t row = 0; row + 1 < mesh_.rows(); ++row) {
        for (std::size_t column = 0; column + 1 < mesh_.columns(); ++column) {
            const MeshPolygon cell = mesh_.cell(column, row, clip);
            if (cell.count < 3 || !open_batch(quad, mesh_.point(column, row), cell.count)) continue;
            const std::size_t first = vertices_.size();
            for (std::size_t i = 0; i < cell.count; ++i) add_vertex(cell.points[i]);
            for (std::size_t i = 2; i < cell.count; ++i) add_triangle(first, first + i - 1, first + i);
        }
    }
}

bool Triangulator::open_batch(const Quad& quad, const MeshPoint& corner, std::size_t count) {
    Page page{0, {quad.source.left, quad.source.top, quad.source.width(), quad.source.height()}};
    if (quad.texture != Quad::solid) {
        const auto& [columns, rows] = pages_.layout(quad.texture);
        page = pages_.page(quad.texture, columns.page_of(static_cast<int>(corner.u)),
                           rows.page_of(static_cast<int>(corner.v)), wanted_.filter);
        if (page.texture == 0) {
            status_ = wanted_.games_own ? foreign_texture : Status{Code::limit, "the device could not make a texture"};
            return false;
        }
    }
    wanted_.texture = page.texture;
    page_area_ = page.area;
    if (wanted_.texture != open_.texture || wanted_.games_own != open_.games_own || wanted_.filter != open_.filter ||
        wanted_.blend != open_.blend || wanted_.is_target != open_.is_target ||
        vertices_.size() + count > max_vertices) {
        flush();
        open_ = wanted_;
    }
    return true;
}

std::size_t Triangulator::add_vertex(const MeshPoint& point) {
    const auto fraction = [](double at, int first, int size) {
        return std::clamp(static_cast<float>((at - first) / size), 0.0F, 1.0F);
    };
    const auto [left, top, width, height] = page_area_;
    vertices_.push_back({{static_cast<float>(point.x / scale_.x), static_cast<float>(point.y / scale_.y)},
                         {fraction(point.u, left, width), fraction(point.v, top, height)},
                         tint_});
    return vertices_.size() - 1;
}

void Triangulator::add_triangle(std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t index : {a, b, c}) indices_.push_back(static_cast<std::uint16_t>(index));
}

void Triangulator::flush() {
    if (indices_.empty()) return;
    open_.vertices = vertices_;
    open_.indices = indices_;
    if (const Status drawn = device_.draw(open_); !drawn) status_ = drawn;
    vertices_.clear();
    indices_.clear();
}

}  // namespace tierline::detail
