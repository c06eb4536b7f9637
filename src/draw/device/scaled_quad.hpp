#pragma once

#include <tierline/draw_list.hpp>

#include "draw/reference/raster.hpp"

namespace tierline::detail {

/// The quad in the pixels of a target that shows the list at a scale. Its clip keeps the pixels whose centres it holds.
inline Quad scaled_quad(Quad quad, Vec2 scale) {
    auto& [x, y, across, down] = quad.transform;
    x *= scale.x;
    y *= scale.y;
    across = {across.x * scale.x, across.y * scale.y};
    down = {down.x * scale.x, down.y * scale.y};
    const auto edge = [](double at, float by) { return first_pixel_from(at * by); };
    constexpr PackedRect all{0, 0, max_image_side, max_image_side};
    quad.clip = clip_pixels(edge(quad.clip.left, scale.x), edge(quad.clip.top, scale.y), edge(quad.clip.right, scale.x),
                            edge(quad.clip.bottom, scale.y), all, all);
    return quad;
}

}  // namespace tierline::detail
