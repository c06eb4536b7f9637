#pragma once

// A stock task for the most common shape. `Canvas` draws the others.

#include <tierline/canvas.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/effects.hpp>

namespace tierline {

struct RingStyle {
    /// Its `on_ground` plays no part: a ring always is.
    ShapeStyle shape{};
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime.
    Duration fade{};
};

/// A smooth circle on the ground around its position: a range ring or a selection circle. It has no update.
///
///     scene.add(Ring{120, {.shape = {.color = red, .width = 2}}}, {.layer = ground, .parent = tank});
class TIERLINE_API Ring {
public:
    /// The radius is in world units. A scene refuses a ring whose radius or width is not finite. Under a zoom of 1/32,
    /// the edge of a line whose width is in pixels may be left out while the circle itself is just out of view.
    explicit Ring(float radius, const RingStyle& style = {});

    [[nodiscard]] Duration lifetime() const { return style_.lifetime; }
    [[nodiscard]] Rect bounds(Projection projection) const;
    void draw(Canvas& canvas) const;

private:
    float radius_;
    RingStyle style_;
};

template <>
inline constexpr bool lingers<Ring> = true;

}  // namespace tierline
