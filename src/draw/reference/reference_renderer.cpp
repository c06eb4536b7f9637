#include <tierline/surface.hpp>

#include "core/refusal.hpp"
#include "draw/lowering/target_images.hpp"
#include "draw/reference/blend.hpp"
#include "draw/reference/raster.hpp"

namespace tierline {
namespace {

void draw_quad(const Quad& quad, const detail::Raster& raster, const detail::Texels& texels, const Surface& surface) {
    for (int y = raster.bounds.top; y < raster.bounds.bottom; ++y) {
        for (int x = raster.bounds.left; x < raster.bounds.right; ++x) {
            if (const auto color = detail::sample(quad, raster, texels, x, y)) {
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
    if (!detail::well_formed(surface)) return detail::bad_surface;
    detail::TargetImages targets{draw_quad};
    targets.begin();
    return targets.draw(targets.prepare(list), surface, options);
}

}  // namespace tierline
