#include <tierline/triangles.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "draw/device/device.hpp"
#include "draw/device/page_cache.hpp"
#include "draw/device/quad_mesh.hpp"
#include "draw/reference/raster.hpp"

namespace tierline {

class TriangleRenderer::Impl {
public:
    Impl(TriangleDevice& device, DeviceOptions options)
        : device_(device), options_(options), pages_(device, options.max_texture_side) {}

    Status render(const DrawList& list, Size target, const RenderOptions& options) {
        if (!detail::is_target_size(target)) return Code::invalid;
        return detail::unless_nested(rendering_, [&] {
            status_ = {};
            vertices_.clear();
            indices_.clear();
            pages_.begin(list);
            if (options.clear) device_.clear(*options.clear);
            const PackedRect area = PackedRect::of({0, 0, target.width, target.height});
            const bool translucent = detail::is_translucent(options_, options);
            detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
                for (const Quad& quad : quads) add_quad(list, quad, area, translucent);
                flush();
            });
            return status_;
        });
    }

    void device_reset() { pages_.destroy_all(); }

private:
    /// Some APIs keep the index 0xFFFF for themselves.
    static constexpr std::size_t max_vertices = 0xFFFF;

    void add_quad(const DrawList& list, const Quad& quad, PackedRect area, bool translucent) {
        if (!detail::has_source(quad, list.textures()) || !detail::rasterize(quad, area)) return;
        const bool solid = quad.texture == Quad::solid;
        const detail::PageCache::Layout* layout = solid ? nullptr : &pages_.layout(quad.texture);
        mesh_.cut(quad, layout);
        const PackedRect clip = detail::clip_pixels(0, 0, max_image_side, max_image_side, quad.clip, area);
        const bool one_piece = (solid || on_one_page(quad.source, *layout)) && mesh_.inside(clip);

        detail::for_each_pass(quad, translucent, [&](BlendFactors blend, Color tint) {
            wanted_.games_own = !solid && list.textures()[quad.texture]->bitmap.pixels().empty();
            wanted_.filter = solid ? Filter::nearest : quad.filter;
            wanted_.blend = blend;
            tint_ = tint;
            if (one_piece) {
                add_grid(quad);
            } else {
                add_cells(quad, clip);
            }
        });
    }

    static bool on_one_page(PackedRect source, const detail::PageCache::Layout& layout) {
        return layout.columns.page_of(source.left) == layout.columns.page_of(source.right - 1) &&
               layout.rows.page_of(source.top) == layout.rows.page_of(source.bottom - 1);
    }

    void add_grid(const Quad& quad) {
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

    void add_cells(const Quad& quad, PackedRect clip) {
        for (std::size_t row = 0; row + 1 < mesh_.rows(); ++row) {
            for (std::size_t column = 0; column + 1 < mesh_.columns(); ++column) {
                const detail::MeshPolygon cell = mesh_.cell(column, row, clip);
                if (cell.count < 3 || !open_batch(quad, mesh_.point(column, row), cell.count)) continue;
                const std::size_t first = vertices_.size();
                for (std::size_t i = 0; i < cell.count; ++i) add_vertex(cell.points[i]);
                for (std::size_t i = 2; i < cell.count; ++i) add_triangle(first, first + i - 1, first + i);
            }
        }
    }

    /// Makes room for `count` vertices on the page of the cell that starts at `corner`. False if it has no texture.
    bool open_batch(const Quad& quad, const detail::MeshPoint& corner, std::size_t count) {
        detail::Page page{0, {quad.source.left, quad.source.top, quad.source.width(), quad.source.height()}};
        if (quad.texture != Quad::solid) {
            const auto& [columns, rows] = pages_.layout(quad.texture);
            page = pages_.page(quad.texture, columns.page_of(static_cast<int>(corner.u)),
                               rows.page_of(static_cast<int>(corner.v)), quad.filter);
            if (page.texture == 0) {
                status_ = wanted_.games_own ? Code::unsupported : Code::limit;
                return false;
            }
        }
        wanted_.texture = page.texture;
        page_area_ = page.area;
        if (wanted_.texture != open_.texture || wanted_.games_own != open_.games_own ||
            wanted_.filter != open_.filter || wanted_.blend != open_.blend || vertices_.size() + count > max_vertices) {
            flush();
            open_ = wanted_;
        }
        return true;
    }

    std::size_t add_vertex(const detail::MeshPoint& point) {
        const auto share = [](double at, int first, int size) {
            return std::clamp(static_cast<float>((at - first) / size), 0.0F, 1.0F);
        };
        const auto [left, top, width, height] = page_area_;
        vertices_.push_back({{static_cast<float>(point.x), static_cast<float>(point.y)},
                             {share(point.u, left, width), share(point.v, top, height)},
                             tint_});
        return vertices_.size() - 1;
    }

    void add_triangle(std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t index : {a, b, c}) indices_.push_back(static_cast<std::uint16_t>(index));
    }

    void flush() {
        if (indices_.empty()) return;
        open_.vertices = vertices_;
        open_.indices = indices_;
        if (const Status drawn = device_.draw(open_); !drawn) status_ = drawn;
        vertices_.clear();
        indices_.clear();
    }

    TriangleDevice& device_;
    DeviceOptions options_;
    detail::PageCache pages_;
    bool rendering_ = false;
    Status status_;

    // The quad in hand.
    detail::QuadMesh mesh_;
    Batch wanted_;
    IntRect page_area_;
    Color tint_;

    // What is yet to be drawn.
    Batch open_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint16_t> indices_;
};

Result<TriangleRenderer> TriangleRenderer::make(TriangleDevice& device, DeviceOptions options) {
    if (const auto checked = detail::check_options(options); !checked) return checked.error();
    return TriangleRenderer{std::make_unique<Impl>(device, options)};
}

TriangleRenderer::TriangleRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
TriangleRenderer::TriangleRenderer(TriangleRenderer&&) noexcept = default;
TriangleRenderer& TriangleRenderer::operator=(TriangleRenderer&&) noexcept = default;
TriangleRenderer::~TriangleRenderer() = default;

Status TriangleRenderer::render(const DrawList& list, Size target, const RenderOptions& options) {
    return impl_->render(list, target, options);
}

void TriangleRenderer::device_reset() {
    impl_->device_reset();
}

}  // namespace tierline
