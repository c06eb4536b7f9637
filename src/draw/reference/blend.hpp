#pragma once

// How a colour meets a surface, one pixel at a time.

#include <algorithm>
#include <cstddef>
#include <cstring>

#include <tierline/surface.hpp>

namespace tierline::detail {

inline Color saturated_sum(Color a, Color b) {
    const auto channel = [](unsigned x, unsigned y) { return static_cast<std::uint8_t>(std::min(x + y, 255U)); };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// As a tint: what `color` lets through.
inline Color transparency(Color color) {
    const auto rest = static_cast<std::uint8_t>(255 - color.a);
    return {rest, rest, rest, rest};
}

inline Color blend(Color source, Color target, Blend mode) {
    if (mode == Blend::normal) return saturated_sum(source, target * transparency(source));
    if (mode == Blend::erase) return target * transparency(source);
    Color lit = mode == Blend::additive ? saturated_sum(source, target)
                                        : saturated_sum(target * transparency(source), source * target);
    lit.a = target.a;
    return lit;
}

inline std::byte* pixel_address(const Surface& surface, int x, int y) {
    return static_cast<std::byte*>(surface.pixels) + y * surface.stride + std::ptrdiff_t{x} * 4;
}

/// The colour with its channels in the surface's order.
inline Color as_stored(Color color, const Surface& surface) {
    return surface.order == PixelOrder::bgra ? Color{color.b, color.g, color.r, color.a} : color;
}

inline void blend_pixel(const Surface& surface, int x, int y, Color source, Blend mode) {
    std::byte* address = pixel_address(surface, x, y);
    Color color;
    std::memcpy(&color, address, sizeof color);
    color = blend(as_stored(source, surface), color, mode);
    std::memcpy(address, &color, sizeof color);
}

inline void fill(const Surface& surface, PackedRect area, Color color) {
    const Color stored = as_stored(color, surface);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) std::memcpy(pixel_address(surface, x, y), &stored, sizeof stored);
    }
}

}  // namespace tierline::detail
