#pragma once

#include <tierline/fog.hpp>

#include "scene/space/hills.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// Tells how dark a fog's shade is, on the ground and on the screen.
class ShadeMap {
public:
    ShadeMap() = default;
    /// All must outlive it.
    ShadeMap(const Fog& fog, const Viewing& viewing, const Hills& hills);

    /// On the ground under a world point.
    [[nodiscard]] Color under(Vec3 point) const;
    [[nodiscard]] Color at_pixel(Point pixel) const;
    /// Whether it may have more alpha than this at some pixel of an area.
    [[nodiscard]] bool is_darker_in(const Area& pixels, std::uint8_t alpha) const;

private:
    /// In the shade's picture, from the centre of its first pixel.
    [[nodiscard]] Point place_of(Vec3 point) const;
    [[nodiscard]] Vec3 ground_at(Point pixel) const;
    [[nodiscard]] Color cell(int column, int row) const;

    const Fog* fog_ = nullptr;
    const Viewing* viewing_ = nullptr;
    const Hills* hills_ = nullptr;
    const Bitmap* cells_ = nullptr;
};

/// Has a quad show as it would under a shade, as nearly as a tint can. Returns false if nothing is left of it.
[[nodiscard]] bool darken(Quad& quad, Color shade);

}  // namespace tierline::detail
