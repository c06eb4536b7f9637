#include <tierline/color.hpp>

#include <array>
#include <bit>

#include "core/math.hpp"

namespace tierline {

Color Color::faded(float opacity) const {
    return opacity >= 1 ? *this : mix(Color{}, *this, opacity);
}

Color mix(Color from, Color to, float fraction) {
    const double bounded = detail::clamp_fraction(fraction);
    const auto first = std::bit_cast<std::array<std::uint8_t, 4>>(from);
    const auto last = std::bit_cast<std::array<std::uint8_t, 4>>(to);
    // As one word, since a Color that is put together in memory stalls its reader.
    std::uint32_t word = 0;
    for (std::size_t channel = 0; channel < first.size(); ++channel) {
        const double raised = first[channel] + (last[channel] - first[channel]) * bounded + 0.5;
        word |= static_cast<std::uint32_t>(static_cast<int>(raised)) << 8 * channel;
    }
    static_assert(std::endian::native == std::endian::little);
    return std::bit_cast<Color>(word);
}

}  // namespace tierline
