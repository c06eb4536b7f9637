#pragma once

#include <span>

#include <tierline/image.hpp>

namespace tierline::detail {

/// White where a picture has one of the colours, at any alpha; else clear.
[[nodiscard]] Bitmap mark_colors(const Bitmap& picture, std::span<const Color> colors);

/// Moves colour from `body` to `mask` where `marked` is white. `keys` are the colours that the art has there.
/// All three are premultiplied, and of one size.
void move_team_color(Bitmap& body, Bitmap& mask, const Bitmap& marked, std::span<const Color> keys);

}  // namespace tierline::detail
