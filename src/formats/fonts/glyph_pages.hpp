#pragma once

#include <tierline/formats/image_file.hpp>

#include "formats/document/load.hpp"
#include "formats/images/page_layout.hpp"

namespace tierline::detail {

/// Atlas pages that take one glyph after another. It may outlive the store that it was given.
class GlyphPages {
public:
    GlyphPages(Assets& assets, float line_height);

    /// Counts a glyph against the limit, before it is drawn.
    Result<void> reserve(Size size) { return pixels_.spend(std::int64_t{size.width} * size.height); }
    Result<Frame> add(const Bitmap& picture, Vec2 pivot);
    /// The glyphs so far then lie in images that never change again.
    void close_page() { rows_ = PageRows{}; }

private:
    Assets assets_;
    int side_;
    Image page_;
    PageRows rows_;
    Allowance pixels_{max_load_pixels, "pixels of glyphs"};
};

}  // namespace tierline::detail
