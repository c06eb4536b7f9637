#include "draw/lowering/row_painter.hpp"

#include "draw/reference/blend.hpp"

namespace tierline::detail {
namespace {

/// `step` is 1 for a row of source pixels, and 0 for one colour.
void blend_row(const Color* source, std::ptrdiff_t step, Color* target, int count, Color tint, Blend mode) {
    const bool plain = tint == white && mode == Blend::normal;
    for (int i = 0; i < count; ++i, source += step) {
        if (plain && source->a == 255) {
            target[i] = *source;
        } else if (*source != Color{}) {
            target[i] = blend(*source * tint, target[i], mode);
        }
    }
}

/// A quad is convex, so its corners tell.
bool fills_its_bounds(const Quad& quad, const Raster& raster) {
    const auto covers = [&](int x, int y) { return sample(quad, raster, {}, x, y).has_value(); };
    const auto [left, top, right, bottom] = raster.bounds;
    return covers(left, top) && covers(right - 1, top) && covers(left, bottom - 1) && covers(right - 1, bottom - 1);
}

}  // namespace

void paint_rows(const Quad& quad, const Raster& raster, const Texels& texels, const Surface& surface) {
    const PackedRect bounds = raster.bounds;
    const bool is_solid = texels.pixels.first == nullptr;
    const bool is_plain = is_solid || (quad.filter == Filter::nearest && is_unscaled(quad.transform));
    const bool row_by_row = is_plain && !texels.recoloring && fills_its_bounds(quad, raster);
    const int source_x = quad.source.left + static_cast<int>(raster.u.start >> 32U);
    const int source_y = quad.source.top + static_cast<int>(raster.v.start >> 32U);
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        auto* row = reinterpret_cast<Color*>(pixel_address(surface, bounds.left, y));
        if (!row_by_row) {
            for (int x = bounds.left; x < bounds.right; ++x, ++row) {
                const auto color = sample(quad, raster, texels, x, y);
                if (color) blend_row(&*color, 0, row, 1, quad.tint, quad.blend);
            }
        } else if (is_solid) {
            blend_row(&quad.tint, 0, row, bounds.width(), white, quad.blend);
        } else {
            const auto* source =
                static_cast<const Color*>(texels.pixels.from(source_x, source_y + y - bounds.top).first);
            blend_row(source, 1, row, bounds.width(), quad.tint, quad.blend);
        }
    }
}

}  // namespace tierline::detail
