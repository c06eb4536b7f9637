#pragma once

// Pixels whose channels are bit fields of one number, as BMP and TGA store them.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include <tierline/color.hpp>

namespace tierline::detail {

/// Which bits hold each channel. With no bits for alpha, a pixel is opaque.
struct ChannelMasks {
    std::uint32_t red = 0, green = 0, blue = 0, alpha = 0;

    /// In straight RGBA.
    [[nodiscard]] Color color_of(std::uint32_t pixel) const {
        return {channel(pixel, red), channel(pixel, green), channel(pixel, blue),
                alpha != 0 ? channel(pixel, alpha) : std::uint8_t{255}};
    }

private:
    static std::uint8_t channel(std::uint32_t pixel, std::uint32_t mask) {
        if (mask == 0) return 0;
        const auto shift = static_cast<unsigned>(std::countr_zero(mask));
        const std::uint64_t value = (pixel & mask) >> shift;
        const std::uint64_t most = mask >> shift;
        return static_cast<std::uint8_t>(most == 255 ? value : (value * 255 + most / 2) / most);
    }
};

/// For 15, 16, 24 or 32 bits a pixel, with blue lowest. Only 32 bits have alpha.
[[nodiscard]] constexpr ChannelMasks usual_masks(unsigned bits) {
    if (bits <= 16) return {0x7C00, 0x3E0, 0x1F};
    return {0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000U : 0};
}

/// For a file that does not say whether its fourth byte is alpha. Programs that keep no alpha leave that byte zero.
inline void ignore_unused_alpha(std::span<Color> colors) {
    if (std::ranges::any_of(colors, [](Color color) { return color.a != 0; })) return;
    for (Color& color : colors) color.a = 255;
}

}  // namespace tierline::detail
