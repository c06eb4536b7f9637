#include <tierline/surface.hpp>

#include "draw/reference/blend.hpp"
#include "draw/reference/raster.hpp"

namespace tierline {
namespace {

void draw_quad(const Quad& quad, const Bitmap* bitmap, const Surface& surface) {
    const auto raster = detail::rasterize(quad, detail::area_of(surface));
    if (!raster) return;
    for (int y = raster->bounds.top; y < raster->bounds.bottom; ++y) {
        for (int x = raster->bounds.left; x < raster->bounds.right; ++x) {
            if (const auto color = detail::sample(quad, *raster, bitmap, x, y)) {
                detail::blend_pixel(surface, x, y, *color * quad.tint, quad.blend);
            }
        }
    }
}

}  // namespace

Surface Surface::of(Bitmap& bitmap) {
    return {bitmap.pixels().data(), bitmap.size(), std::ptrdiff_t{bitmap.size().width} * 4};
}

Status render_reference(const DrawList& list, const Surface& surface, const RenderOptions& options) {
    if (!detail::well_formed(surface)) return Code::invalid;
    if (options.clear) detail::fill(surface, detail::area_of(surface), *options.clear);
    Status status;
    detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
        for (const Quad& quad : quads) {
            if (!detail::has_source(quad, list.textures())) continue;
            const Bitmap* bitmap = quad.texture == Quad::solid ? nullptr : &list.textures()[quad.texture]->bitmap;
            if (bitmap != nullptr && bitmap->pixels().empty()) {
                status = Code::unsupported;
            } else {
                draw_quad(quad, bitmap, surface);
            }
        }
    });
    return status;
}

}  // namespace tierline
