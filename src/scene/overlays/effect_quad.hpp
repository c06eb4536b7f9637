#pragma once

#include <cstdint>

#include "core/memory.hpp"
#include "draw/list/quad_maker.hpp"
#include "scene/overlays/shade_map.hpp"

namespace tierline::detail {

/// How a quad takes part in silhouettes and glow.
struct QuadTraits {
    enum class Kind : std::uint8_t { plain, hider, see_through, shade };
    Kind kind = Kind::plain;
    bool glows = false;
    Color team{};  ///< Of its silhouette.
    /// For a later member of a family that fades as one: how much it hides of the silhouettes before it.
    std::uint8_t hides_shapes = 0;
};

/// A quad, or a marker, of a task that needs more than a copy into the list.
struct EffectQuad {
    Quad quad{};
    QuadTraits traits{};
    Role role = Role::body;
    float height = on_the_ground;     ///< At which it is shaded. See `DrawFlag::over_shade`.
    std::uint32_t marker = no_index;  ///< Among the stage's. If it is set, there is no quad.
    std::uint32_t fade = no_index;    ///< The note by which it fades as one with its neighbours.
};

inline Quad as_eraser(Quad quad) {
    quad.blend = Blend::erase;
    return quad;
}

/// Has a quad add to the colour under it and leave the alpha, as light does.
inline Quad as_light(Quad quad) {
    quad.blend = Blend::additive;
    quad.tint.a = 0;
    return quad;
}

/// Has a quad cover as much as before, in black.
inline Quad blackened(Quad quad) {
    quad.blend = Blend::normal;
    quad.tint = {0, 0, 0, quad.tint.a};
    return quad;
}

}  // namespace tierline::detail
