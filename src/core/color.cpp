#include <tierline/color.hpp>

#include "core/math.hpp"

namespace tierline {

Color Color::faded(float opacity) const {
    return mix(Color{}, *this, opacity);
}

Color mix(Color from, Color to, float fraction) {
    const float bounded = detail::clamp_fraction(fraction);
    const auto channel = [bounded](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(detail::floor_to_int(a + (b - a) * double{bounded} + 0.5));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

}  // namespace tierline
