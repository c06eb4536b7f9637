#pragma once

// The pixels of a frame's copies. Each function reads only `source`, which must lie inside the bitmap and not be empty,
// and writes all of `to`, row after row.

#include <cstdint>
#include <span>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// What a white copy of a frame keeps of it.
enum class Stencil : std::uint8_t {
    filled,     ///< Its alpha.
    footprint,  ///< It is opaque wherever the frame shows at all.
    body,       ///< What is at least half as opaque as the frame gets. That leaves a shadow out.
    ring,       ///< Only the rim of that body.
};

/// White, with the largest alpha within `widening` pixels. The copy is larger by that many on all sides.
void paint_stencil(const Bitmap& bitmap, PackedRect source, Stencil kind, int widening, std::span<Color> to);

/// Whether its body is opaque, but for the rim.
[[nodiscard]] bool has_opaque_body(const Bitmap& bitmap, PackedRect source);

/// Each pixel is the average of the area that it stands for. `size` must be no larger than the source.
void shrink_frame(const Bitmap& bitmap, PackedRect source, Size size, std::span<Color> to);

/// Whether it shows one wide and closed shape, as a tile that meets its neighbours does.
[[nodiscard]] bool is_slab(const Bitmap& bitmap, PackedRect source);

/// Blurs the colours over about twice `reach`, and keeps each pixel's alpha. The copy has the source's size.
void blur_colors(const Bitmap& bitmap, PackedRect source, Size reach, std::span<Color> to);

}  // namespace tierline::detail
