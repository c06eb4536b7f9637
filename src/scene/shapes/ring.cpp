#include <tierline/shapes.hpp>

#include <cmath>
#include <numbers>

#include "scene/world/fading.hpp"

namespace tierline {

Ring::Ring(float radius, const RingStyle& style) : radius_(radius), style_(style) {
    style_.shape.on_ground = true;
}

Rect Ring::bounds(Projection projection) const {
    constexpr float least_zoom = 1.0F / 32;
    const ShapeStyle& shape = style_.shape;
    const float half_width = shape.filled ? 0 : std::abs(shape.width) / 2;
    const float radius = std::abs(radius_) + (shape.width_in_pixels ? 0 : half_width);
    // One more pixel is for the rounding of its centre.
    const float margin = (1 + (shape.width_in_pixels ? half_width : 0)) / least_zoom;
    const float across = projection.is_isometric() ? radius * std::numbers::sqrt2_v<float> : radius;
    const Vec2 reach{across + margin, (projection.is_isometric() ? across * projection.k() : across) + margin};
    return {-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
}

void Ring::draw(Canvas& canvas) const {
    ShapeStyle style = style_.shape;
    style.color = detail::fading(style.color, style_, canvas);
    canvas.circle({}, radius_, style);
}

}  // namespace tierline
