#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <tierline/image.hpp>

namespace tierline::detail {

/// A rendered glyph: in its colours if it has some, and otherwise in white. Empty after an error.
[[nodiscard]] Bitmap picture_of(FT_Library library, const FT_Bitmap& rendered);

/// Each new pixel is the mean of the area that it covers. The size is not empty.
[[nodiscard]] Bitmap resampled(const Bitmap& picture, Size size);

}  // namespace tierline::detail
