#pragma once

#include <cmath>
#include <optional>

#include <tierline/draw_list.hpp>

#include "scene/fog/fog_state.hpp"
#include "scene/space/hills.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// The height of what is not raised.
inline constexpr float on_the_ground = -HUGE_VALF;

/// Tells how dark a fog's shade is, on the ground and on the screen.
///
/// There is one rule. A picture is shaded as if it lay flat at its task's height, so each of its pixels has the shade
/// of the ground under that pixel.
class ShadeMap {
public:
    ShadeMap() = default;
    /// All must outlive it.
    ShadeMap(const Fog& fog, const Viewing& viewing, const Hills& hills);

    /// On the ground under a world point.
    [[nodiscard]] Color under(Vec3 point) const;
    [[nodiscard]] Color at_pixel(Point pixel, float height) const;
    /// What all of an area has. Nothing if its pixels may differ.
    [[nodiscard]] std::optional<Color> even_in(const Area& pixels, float height) const;

    /// No point at or under this height is raised.
    [[nodiscard]] float lowest_raised() const { return hills_->lowest() + clearance_; }
    /// Whether a picture at a point may need another shade than the ground behind it has.
    [[nodiscard]] bool differs_for(Vec3 point, const Area& pixels) const;

private:
    /// In the shade's picture, from the centre of its first pixel.
    [[nodiscard]] Point place_of(Vec3 point) const;
    [[nodiscard]] Projected projected(Point pixel) const;
    [[nodiscard]] Color cell(int column, int row) const;

    const FogState* fog_ = nullptr;
    const Viewing* viewing_ = nullptr;
    const Hills* hills_ = nullptr;
    const Bitmap* cells_ = nullptr;
    float clearance_ = 0;  ///< So small a height moves the shade by only a fraction of its soft edge.
};

}  // namespace tierline::detail
