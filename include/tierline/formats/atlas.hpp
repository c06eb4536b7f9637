#pragma once

#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>

namespace tierline {

/// The longest side of an atlas page. A picture that is too large for one gets a page to itself.
inline constexpr int atlas_page_side = 2048;

/// Copies pictures into shared pages, each with its edge pixels repeated once all around, so that no filter shows a
/// neighbour. Returns a frame for each, in order, with its pivot at its centre. An empty picture gets an empty frame.
/// Refuses more than `max_load_pixels` in all.
TIERLINE_FORMATS_API Result<std::vector<Frame>> pack_frames(Assets& assets, std::span<const Bitmap> pictures);

}  // namespace tierline
