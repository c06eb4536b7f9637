#pragma once

// A stock task for the most common shape. `Canvas` draws the others.

#include <tierline/canvas.hpp>
#include <tierline/effects.hpp>

namespace tierline {

/// A smooth circle on the ground around its position: a range ring or a selection circle. It has no update.
///
///     scene.add(Ring{120, {.color = red, .width = 2, .width_in_pixels = true}}, {.layer = ground, .parent = tank});
class Ring {
public:
    /// Its bounds hold a width in pixels down to this zoom. Below it, the line's outer edge may be left out while
    /// the circle itself is just out of view.
    static constexpr float least_zoom = 1.0F / 32;

    /// The radius is in world units, whatever `style.on_ground` says. It fades out over the last `fade` of its
    /// lifetime. A scene refuses a ring whose radius or width is not finite.
    explicit Ring(float radius, const ShapeStyle& style = {}, Duration lifetime = forever, Duration fade = {});

    [[nodiscard]] Duration lifetime() const { return lifetime_; }
    [[nodiscard]] Rect bounds(Projection projection) const;
    void draw(Canvas& canvas) const;

private:
    float radius_;
    ShapeStyle style_;
    Duration lifetime_, fade_;
};

template <>
inline constexpr bool lingers<Ring> = true;

}  // namespace tierline
