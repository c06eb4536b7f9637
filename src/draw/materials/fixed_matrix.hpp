#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <tierline/material.hpp>

namespace tierline::detail {

/// A colour matrix in fixed point, for premultiplied colours: its offsets are the weights of alpha.
struct FixedMatrix {
    static constexpr int fraction_bits = 11;
    static constexpr std::int16_t one = 1 << fraction_bits;

    std::array<std::int16_t, 12> weights{one, 0, 0, 0, 0, one, 0, 0, 0, 0, one, 0};  ///< Row after row.

    [[nodiscard]] static FixedMatrix of(const ColorMatrix& matrix);
    [[nodiscard]] bool is_identity() const { return *this == FixedMatrix{}; }
    friend bool operator==(const FixedMatrix&, const FixedMatrix&) = default;

    [[nodiscard]] Color apply(Color color) const {
        // A colour that adds light is already brighter than its alpha.
        const int most = std::max({color.r, color.g, color.b}) > color.a ? 255 : color.a;
        const auto channel = [&](std::size_t row) {
            const std::int16_t* weight = &weights[row * 4];
            const int sum = color.r * weight[0] + color.g * weight[1] + color.b * weight[2] + color.a * weight[3];
            return static_cast<std::uint8_t>(std::clamp((sum + one / 2) >> fraction_bits, 0, most));
        };
        return {channel(0), channel(1), channel(2), color.a};
    }
    /// For the tint of a team mask, which adds to a body that has had the offsets.
    [[nodiscard]] Color apply_to_light(Color color) const {
        Color light = apply({color.r, color.g, color.b, 0});
        light.a = color.a;
        return light;
    }
};

}  // namespace tierline::detail
