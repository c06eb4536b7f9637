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

/// How a device draws a quad.
struct Blending {
    BlendFactors factors;
    Color tint;
};

inline Blending blending_of(const Quad& quad) {
    using enum BlendFactor;
    const Color tint = quad.tint;
    if (quad.blend == Blend::normal) return {{}, tint};
    if (quad.blend == Blend::multiply) return {{target_color, one_minus_source_alpha, zero, one}, tint};
    if (quad.blend == Blend::erase) return {{zero, one_minus_source_alpha, zero, one_minus_source_alpha}, tint};
    // With no alpha, source-over only adds. So team colours and glows share a draw call with their sprites.
    return {{}, {tint.r, tint.g, tint.b, 0}};
}

}  // namespace tierline::detail
