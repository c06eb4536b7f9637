#pragma once

#include <span>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// Scars have two pages for each place. The stains multiply the ground, and the colours then lie over that.
enum class ScarPlane : std::uint8_t { stains, colors };

/// Paints a quad on a square page, so that the pages over opaque ground look as the quad over all would. The quad's
/// source must lie inside `bitmap`. Only a quad that multiplies or erases changes the stains.
void paint_scar(const Quad& quad, const DrawList& list, ScarPlane plane, std::span<Color> page, int side);

}  // namespace tierline::detail
