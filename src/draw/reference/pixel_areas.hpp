#pragma once

#include <algorithm>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// An area that is inside out, so that joining it to another gives that other.
inline constexpr PackedRect no_pixels{max_image_side, max_image_side, 0, 0};

/// It may be inside out.
inline PackedRect common_part(PackedRect a, PackedRect b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

/// The least area that holds both. Each must have pixels, or be `no_pixels`.
inline PackedRect joined(PackedRect a, PackedRect b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

}  // namespace tierline::detail
