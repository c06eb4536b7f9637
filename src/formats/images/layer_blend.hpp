#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <tierline/color.hpp>

namespace tierline::detail {

/// Aseprite's blend modes, by the numbers in its files.
enum class LayerBlend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
    // As editors before late 2025 showed them: of two equal channels, one kept its old value.
    old_hue,
    old_saturation,
};

/// By its name in Aseprite's JSON.
[[nodiscard]] std::optional<LayerBlend> layer_blend_named(std::string_view name);

/// The product of two shares of 255, rounded. Either may be negative.
[[nodiscard]] inline int share_of(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// Blends straight colours, and rounds as Aseprite does.
[[nodiscard]] Color blend_layer(Color below, Color above, LayerBlend blend, int opacity);

}  // namespace tierline::detail
