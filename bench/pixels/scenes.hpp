#pragma once

#include <tierline/draw_list.hpp>

namespace bench::pixels {

inline constexpr tierline::Size screen{1920, 1080};

/// A map of 32×32 tiles, y-sorted 48×48 discs over it, and 96×96 blasts over those.
struct Field {
    int sprites = 0;
    int blasts = 0;
    bool translucent = false;  ///< No pixel of a sprite is opaque.
    bool spinning = false;     ///< Each sprite is rotated and scaled, with the linear filter.
};

[[nodiscard]] tierline::DrawList draw_field(const Field& field);

/// The demo's battle with 10,000 units, once the armies have met.
[[nodiscard]] tierline::DrawList draw_demo();

}  // namespace bench::pixels
