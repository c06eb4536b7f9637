#pragma once

#include <span>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// Paints a quad on a square page, so that the page over opaque ground looks as the quad over both would.
/// The quad's source must lie inside `bitmap`.
void paint_scar(const Quad& quad, const Bitmap& bitmap, std::span<Color> page, int side);

}  // namespace tierline::detail
