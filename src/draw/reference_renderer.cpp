#include <tierline/surface.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

#include "draw/raster.hpp"

namespace tierline {
namespace {

Color add(Color a, Color b) {
    const auto channel = [](unsigned x, unsigned y) { return static_cast<std::uint8_t>(std::min(x + y, 255U)); };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// As a tint: what `color` lets through.
Color transparency(Color color) {
    const auto rest = static_cast<std::uint8_t>(255 - color.a);
    return {rest, rest, rest, rest};
}

Color blend(Color source, Color target, Blend mode) {
    if (mode == Blend::additive) return add(source, target);
    if (mode == Blend::normal) return add(source, target * transparency(source));
    return add(add(source * transparency(target), target * transparency(source)), source * target);
}

/// Replaces a pixel with `change(pixel)`.
template <class Change>
void change_pixel(const Surface& surface, int x, int y, Change change) {
    std::byte* address = static_cast<std::byte*>(surface.pixels) + y * surface.stride + std::ptrdiff_t{x} * 4;
    Color color;
    std::memcpy(&color, address, sizeof color);
    if (surface.order == PixelOrder::bgra) std::swap(color.r, color.b);
    color = change(color);
    if (surface.order == PixelOrder::bgra) std::swap(color.r, color.b);
    std::memcpy(address, &color, sizeof color);
}

void draw_quad(const Quad& quad, const Bitmap* bitmap, const Surface& surface) {
    const auto raster = detail::rasterize(quad, PackedRect::of({0, 0, surface.size.width, surface.size.height}));
    if (!raster) return;
    for (int y = raster->bounds.top; y < raster->bounds.bottom; ++y) {
        for (int x = raster->bounds.left; x < raster->bounds.right; ++x) {
            if (const auto color = detail::sample(quad, *raster, bitmap, x, y)) {
                change_pixel(surface, x, y, [&](Color under) { return blend(*color * quad.tint, under, quad.blend); });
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
    for (int y = 0; options.clear && y < surface.size.height; ++y) {
        for (int x = 0; x < surface.size.width; ++x) change_pixel(surface, x, y, [&](Color) { return *options.clear; });
    }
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
