#pragma once

#include <bit>
#include <cstdint>

#include <tierline/detail/api.hpp>

namespace tierline {

/// Premultiplied RGBA, a byte a channel. The default is transparent.
struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    constexpr Color() = default;
    /// With no alpha, it is opaque.
    constexpr Color(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255)
        : r(red), g(green), b(blue), a(alpha) {}

    /// An opaque colour from 0xRRGGBB.
    [[nodiscard]] static constexpr Color rgb(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
                static_cast<std::uint8_t>(hex), 255};
    }

    /// From channels that are not premultiplied, as paint programs show them.
    [[nodiscard]] static constexpr Color straight(std::uint8_t r, std::uint8_t g, std::uint8_t b, std::uint8_t a) {
        return Color{r, g, b, 255} * Color{a, a, a, a};
    }

    /// This colour at an opacity from 0 to 1.
    [[nodiscard]] TIERLINE_API Color faded(float opacity) const;

    /// Tints: multiplies channel by channel, rounding to the nearest.
    friend constexpr Color operator*(Color color, Color tint) {
        return {scale(color.r, tint.r), scale(color.g, tint.g), scale(color.b, tint.b), scale(color.a, tint.a)};
    }
    friend constexpr bool operator==(Color left, Color right) {
        return std::bit_cast<std::uint32_t>(left) == std::bit_cast<std::uint32_t>(right);
    }

private:
    static constexpr std::uint8_t scale(unsigned value, unsigned by) {
        return static_cast<std::uint8_t>((value * by + 127U) / 255U);
    }
};

/// As a tint, white changes nothing.
inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};

/// Exactly `from` at 0 and exactly `to` at 1; a fraction outside that range is clamped.
[[nodiscard]] TIERLINE_API Color mix(Color from, Color to, float fraction);

}  // namespace tierline
