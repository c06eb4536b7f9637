#include <tierline/lights.hpp>

#include <cmath>
#include <numbers>
#include <utility>

#include <tierline/random.hpp>

#include "scene/world/fading.hpp"

namespace tierline {
namespace {

/// From 0 to 1. It takes a new value at each whole step, and goes there evenly.
float wavering(std::uint64_t seed, double steps) {
    const int step = detail::floor_to_int(steps);
    const auto value_at = [seed](int at) {
        return Random{seed * 0x9E3779B97F4A7C15U + static_cast<std::uint64_t>(at)}.between(0, 1);
    };
    return mix(value_at(step), value_at(step + 1), detail::clamp_fraction(static_cast<float>(steps - step)));
}

}  // namespace

Light::Light(LightStyle style, std::uint64_t seed) : style_(std::move(style)), seed_(seed) {}

Rect Light::bounds(Projection projection) const {
    // A picture's corner lies farther away than its sides.
    const float reach = std::abs(style_.radius) * (style_.picture.image ? std::numbers::sqrt2_v<float> : 1);
    const float across = projection.is_isometric() ? reach * std::numbers::sqrt2_v<float> : reach;
    const float down = projection.is_isometric() ? across * projection.k() : reach;
    return {-across, -down, 2 * across, 2 * down};
}

void Light::draw(Canvas& canvas) const {
    if (canvas.view().ambient == white) return;
    Color color = detail::fading(style_.color, style_, canvas);
    if (style_.flicker > 0) {
        const double steps = std::chrono::duration<double>{canvas.age()}.count() * style_.flicker_rate;
        color = color.faded(1 - detail::clamp_fraction(style_.flicker) * wavering(seed_, steps));
    }
    const Angle heading = canvas.heading(style_.heading);
    if (style_.picture.image) {
        canvas.light(color, style_.radius, style_.picture, heading);
    } else {
        canvas.light(color, style_.radius, style_.cone, heading);
    }
}

}  // namespace tierline
