// The painter without vectors. It skips clear pixels, but not covered ones.

#include <bit>
#include <cstring>

#include "cpu/painter.hpp"
#include "draw/reference/blend.hpp"

namespace tierline::cpu {
namespace {

/// Blends `color_at(x, y)` into each pixel of the batch's area that lies in the item's bounds.
template <class ColorAt>
std::uint64_t paint_pixels(const Batch& batch, const Item& item, ColorAt color_at) {
    const auto [left, top, right, bottom] = item.bounds;
    const PackedRect area = detail::clip_pixels(left, top, right, bottom, batch.area, batch.area);
    const Surface surface = batch.target;
    const Color tint = item.tint;
    const Blend blend = item.blend;
    std::uint64_t blended = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Color color = color_at(x, y);
            if (color == Color{}) continue;
            detail::blend_pixel(surface, x - batch.area.left, y - batch.area.top, tint == white ? color : color * tint,
                                blend);
            if (batch.overdraw != nullptr) batch.count_blend(x, y);
            ++blended;
        }
    }
    return blended;
}

std::uint64_t paint_block(const Batch& batch, const Item& item) {
    if (item.picture == nullptr) return paint_pixels(batch, item, [](int, int) { return white; });
    const std::uint32_t* corner = item.picture->pixels() + item.picture->offset(item.source_x, item.source_y);
    return paint_pixels(batch, item, [corner, stride = item.picture->stride(), bounds = item.bounds](int x, int y) {
        return std::bit_cast<Color>(corner[(y - bounds.top) * stride + (x - bounds.left)]);
    });
}

std::uint64_t paint_item(const Batch& batch, std::uint32_t index) {
    const Item& item = batch.plan->item(index);
    if (item.shape != Shape::block) {
        const TexelMap& texel_map = batch.plan->texel_map(index);
        const Quad quad{.source = texel_map.source, .filter = item.filter};
        const detail::Raster raster{item.bounds, texel_map.u, texel_map.v};
        const detail::Texels texels{item.picture != nullptr ? item.picture->rows() : detail::PixelRows{}};
        return paint_pixels(batch, item,
                            [&](int x, int y) { return detail::sample(quad, raster, texels, x, y).value_or(Color{}); });
    }
    return paint_block(batch, item);
}

void copy_ground(const Surface& ground, const Surface& target) {
    for (int y = 0; y < target.size.height; ++y) {
        for (int x = 0; x < target.size.width; ++x) {
            Color color;
            std::memcpy(&color, detail::pixel_address(ground, x, y), sizeof color);
            color = detail::as_stored(color, target);
            std::memcpy(detail::pixel_address(target, x, y), &color, sizeof color);
        }
    }
}

class PlainPainter final : public Painter {
public:
    std::uint64_t paint(const Batch& batch) override {
        if (batch.clear) detail::fill(batch.target, detail::area_of(batch.target), *batch.clear);
        if (batch.ground) copy_ground(*batch.ground, batch.target);
        std::uint64_t blended = 0;
        for (const std::uint32_t index : batch.items) blended += paint_item(batch, index);
        return blended;
    }

    void paint_directly(const Item& item, PackedRect part, const Surface& surface) override {
        paint_block({.area = part, .target = window_of(surface, part)}, item);
    }

    void note(Picture& picture, PackedRect bin) override { picture.note(bin); }

    void recolor(const RecoloredSources::Job& job, PackedRect bin) override {
        const Surface surface = job.to->surface();
        for (int y = bin.top; y < bin.bottom; ++y) {
            for (int x = bin.left; x < bin.right; ++x) {
                const int column = job.source.left + x;
                const int row = job.source.top + y;
                const Color color =
                    job.recoloring.apply(std::bit_cast<Color>(job.from->pixels()[job.from->offset(column, row)]),
                                         std::ptrdiff_t{row} * job.from->size().width + column);
                std::memcpy(detail::pixel_address(surface, x, y), &color, sizeof color);
            }
        }
    }
};

}  // namespace

Target plain_target() {
    return {"off", []() -> std::unique_ptr<Painter> { return std::make_unique<PlainPainter>(); }};
}

}  // namespace tierline::cpu
