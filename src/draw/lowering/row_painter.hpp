#pragma once

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>

#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// Gives the reference renderer's bytes, but takes unscaled and solid quads a row at a time. `bitmap` is null for a
/// solid quad. The surface must lie over the pixels of a bitmap.
TIERLINE_API void paint_rows(const Quad& quad, const Raster& raster, const Bitmap* bitmap, const Surface& surface);

}  // namespace tierline::detail
