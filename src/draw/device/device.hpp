#pragma once

// What the back ends that draw with a device's textures and blend unit have in common.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <utility>

#include <tierline/prepared_frame.hpp>

#include "core/memory.hpp"
#include "core/refusal.hpp"

namespace tierline::detail {

inline Result<void> check_texture_side(int side) {
    if (side == 0 || side >= 4) return {};
    return Error{Code::invalid, "max_texture_side must be 0 or at least 4, not " + std::to_string(side)};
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

inline constexpr Status no_texture_made{Code::limit, "the device could not make a texture"};
inline constexpr Status shader_refused{
    Code::invalid, "a material was drawn without its shader, which does not compile: call `compile`"};

/// The bytes of one pixel.
constexpr std::size_t pixel_size(TextureKind kind) {
    return kind == TextureKind::table ? 4 * sizeof(float) : sizeof(Color);
}

/// `to` is where the area's top-left pixel goes, and `stride` is in pixels.
inline void copy_upload(const Upload& upload, void* to, int stride, TextureKind kind = TextureKind::image) {
    const auto bytes = [kind](int pixels) { return static_cast<std::size_t>(pixels) * pixel_size(kind); };
    for (std::size_t row = 0; row < static_cast<std::size_t>(upload.area.height); ++row) {
        std::memcpy(static_cast<std::byte*>(to) + row * bytes(stride),
                    static_cast<const std::byte*>(upload.pixels) + row * bytes(upload.stride),
                    bytes(upload.area.width));
    }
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
