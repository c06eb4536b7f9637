#include "scene/scars/scar_pixels.hpp"

#include <algorithm>
#include <cstddef>

#include "draw/reference/blend.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

/// What a multiplied colour multiplies by.
Color factor_of(Color stain) {
    return saturated_sum(stain, transparency(stain));
}

/// A page's colour is what it adds to the ground, and its alpha is how much of the ground it takes away.
template <Blend Mode, ScarPlane Plane>
Color scarred(Color scar, Color page) {
    if constexpr (Plane == ScarPlane::stains && Mode == Blend::multiply) {
        const Color factor = factor_of(scar) * factor_of(page);
        const std::uint8_t least = std::min({factor.r, factor.g, factor.b});
        const auto above = [least](std::uint8_t channel) { return static_cast<std::uint8_t>(channel - least); };
        return {above(factor.r), above(factor.g), above(factor.b), above(255)};
    } else {
        return Mode == Blend::normal && scar.a == 255 ? scar : blend(scar, page, Mode);
    }
}

template <Blend Mode, ScarPlane Plane = ScarPlane::colors>
void paint_scar_as(const Quad& quad, const DrawList& list, std::span<Color> page, int side) {
    const PackedRect area = PackedRect::of({0, 0, side, side});
    const auto row_of = [&](int y) { return page.data() + std::ptrdiff_t{y} * side; };
    const auto put = [tint = quad.tint](Color color, Color& pixel) {
        if (color != Color{}) pixel = scarred<Mode, Plane>(tint == white ? color : color * tint, pixel);
    };
    const Bitmap& bitmap = list.textures()[quad.texture]->bitmap;
    const Texels texels = Texels::of(quad, list, &bitmap);
    if (int left = 0, top = 0; !texels.recoloring && is_block(quad, left, top)) {
        const PackedRect bounds = bounds_of(quad, area);
        for (int y = bounds.top; y < bounds.bottom; ++y) {
            const Color* from = &bitmap.at(quad.source.left, quad.source.top + y - top);
            Color* to = row_of(y);
            for (int x = bounds.left; x < bounds.right; ++x) put(from[x - left], to[x]);
        }
    } else if (const std::optional<Raster> raster = rasterize(quad, area)) {
        for (int y = raster->bounds.top; y < raster->bounds.bottom; ++y) {
            for (int x = raster->bounds.left; x < raster->bounds.right; ++x)
                put(sample(quad, *raster, texels, x, y).value_or(Color{}), row_of(y)[x]);
        }
    }
}

}  // namespace

void paint_scar(const Quad& quad, const DrawList& list, ScarPlane plane, std::span<Color> page, int side) {
    if (plane == ScarPlane::stains && quad.blend != Blend::erase) {
        if (quad.blend == Blend::multiply) paint_scar_as<Blend::multiply, ScarPlane::stains>(quad, list, page, side);
        return;
    }
    switch (quad.blend) {
        case Blend::normal: paint_scar_as<Blend::normal>(quad, list, page, side); break;
        case Blend::additive: paint_scar_as<Blend::additive>(quad, list, page, side); break;
        case Blend::multiply: paint_scar_as<Blend::multiply>(quad, list, page, side); break;
        case Blend::erase: paint_scar_as<Blend::erase>(quad, list, page, side); break;
    }
}

}  // namespace tierline::detail
