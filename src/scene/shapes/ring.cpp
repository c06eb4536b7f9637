#include <tierline/shapes.hpp>

#include <cmath>
#include <numbers>

#include "scene/effects/fading.hpp"

namespace tierline {

Ring::Ring(float radius, const ShapeStyle& style, Duration lifetime, Duration fade)
    : radius_(radius), style_(style), lifetime_(lifetime), fade_(fade) {
    style_.on_ground = true;
}

Rect Ring::bounds(Projection projection) const {
    const float half_width = style_.filled ? 0 : std::abs(style_.width) / 2;
    const float radius = std::abs(radius_) + (style_.width_in_pixels ? 0 : half_width);
    // One more pixel is for the rounding of its centre.
    const float margin = (1 + (style_.width_in_pixels ? half_width : 0)) / least_zoom;
    const float across = projection.is_isometric() ? radius * std::numbers::sqrt2_v<float> : radius;
    const Vec2 reach{across + margin, (projection.is_isometric() ? across * projection.k() : across) + margin};
    return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

void Ring::draw(Canvas& canvas) const {
    ShapeStyle style = style_;
    style.color = detail::fading(style.color, lifetime_, fade_, canvas);
    canvas.circle({}, radius_, style);
}

}  // namespace tierline
