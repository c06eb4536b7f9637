#pragma once

// What the back ends that draw with a device's textures and blend unit have in common.

#include <algorithm>
#include <string>
#include <utility>

#include <tierline/triangles.hpp>

#include "core/memory.hpp"
#include "core/refusal.hpp"

namespace tierline::detail {

inline Result<void> check_options(const DeviceOptions& options) {
    if (options.max_texture_side == 0 || options.max_texture_side >= 4) return {};
    return Error{Code::invalid,
                 "max_texture_side must be 0 or at least 4, not " + std::to_string(options.max_texture_side)};
}

/// The lower of two limits, where 0 is none.
inline int lower_limit(int a, int b) {
    return a > 0 && b > 0 ? std::min(a, b) : std::max(a, b);
}

inline bool is_target_size(Size size) {
    return std::min(size.width, size.height) >= 0 && std::max(size.width, size.height) <= max_image_side;
}

inline bool is_translucent(const DeviceOptions& device, const RenderOptions& render) {
    return device.translucent_target || (render.clear && render.clear->a != 255);
}

inline bool is_translucent(const TargetPass& pass) {
    return pass.clear.a != 255;
}

/// Whether the quad's edges run along the target's rows and columns.
inline bool is_upright(const Transform& transform) {
    return (transform.across.y == 0 && transform.down.x == 0) || (transform.across.x == 0 && transform.down.y == 0);
}

/// Returns `render()`, or `busy` if such a call is under way.
template <class Render>
Status unless_nested(bool& rendering, Render render) {
    if (std::exchange(rendering, true)) return nested_render;
    const OnExit done{[&] { rendering = false; }};
    return render();
}

/// Calls `draw(factors, tint)` for each time that the quad must be drawn to get its blend mode. A quad that
/// erases makes the target translucent for those that follow.
template <class Draw>
void for_each_blending(const Quad& quad, bool& translucent_target, Draw draw) {
    using enum BlendFactor;
    const Color tint = quad.tint;
    if (quad.blend == Blend::normal) {
        draw(BlendFactors{}, tint);
    } else if (quad.blend == Blend::multiply) {
        draw(BlendFactors{target_color, one_minus_source_alpha, zero, one}, tint);
        // Where the target is not opaque, the source shows as it is.
        if (translucent_target) draw(BlendFactors{one_minus_target_alpha, one, one_minus_target_alpha, one}, tint);
    } else if (quad.blend == Blend::erase) {
        translucent_target = true;
        draw(BlendFactors{zero, one_minus_source_alpha, zero, one_minus_source_alpha}, tint);
    } else if (translucent_target) {
        draw(BlendFactors{one, one, one, one}, tint);
    } else {
        // With no alpha, source-over only adds. So team colours and glows share a draw call with their sprites.
        draw(BlendFactors{}, Color{tint.r, tint.g, tint.b, 0});
    }
}

}  // namespace tierline::detail
