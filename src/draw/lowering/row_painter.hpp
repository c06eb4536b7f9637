#pragma once

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>

#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// Gives the reference renderer's bytes, but takes unscaled and solid quads a row at a time.
/// The surface must lie over the pixels of a bitmap.
TIERLINE_API void paint_rows(const Quad& quad, const Raster& raster, const Texels& texels, const Surface& surface);

}  // namespace tierline::detail
