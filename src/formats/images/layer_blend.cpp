// The formulas are those of the W3C's "Compositing and Blending". How a mode mixes in over a translucent backdrop is
// Aseprite's own.

#include "formats/images/layer_blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tierline::detail {
namespace {

template <class Channel>
Color each_channel(Color below, Color above, int alpha, const Channel& channel) {
    const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
    return {byte(channel(below.r, above.r)), byte(channel(below.g, above.g)), byte(channel(below.b, above.b)),
            byte(alpha)};
}

/// `part / whole` in 255ths, and at most 1.
int ratio_of(int part, int whole) {
    if (part == 0) return 0;
    return part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

int soft_light(double below, double above) {
    const double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    const double reach = above <= 0.5 ? below * (1 - below) : lifted - below;
    return static_cast<int>(std::lround((below + (2 * above - 1) * reach) * 255));
}

int blend_channel(int below, int above, LayerBlend blend) {
    switch (blend) {
        case LayerBlend::multiply: return share_of(below, above);
        case LayerBlend::screen: return below + above - share_of(below, above);
        case LayerBlend::overlay:
            return blend_channel(above, below, LayerBlend::hard_light);  // NOLINT(readability-suspicious-call-argument)
        case LayerBlend::darken: return std::min(below, above);
        case LayerBlend::lighten: return std::max(below, above);
        case LayerBlend::color_dodge: return ratio_of(below, 255 - above);
        case LayerBlend::color_burn: return 255 - ratio_of(255 - below, above);
        case LayerBlend::hard_light:
            return above < 128 ? share_of(below, 2 * above) : blend_channel(below, 2 * above - 255, LayerBlend::screen);
        case LayerBlend::soft_light: return soft_light(below / 255.0, above / 255.0);
        case LayerBlend::difference: return std::abs(below - above);
        case LayerBlend::exclusion: return below + above - 2 * share_of(below, above);
        case LayerBlend::addition: return below + above;
        case LayerBlend::subtract: return below - above;
        case LayerBlend::divide: return ratio_of(below, above);
        default: return above;
    }
}

struct Rgb {
    explicit Rgb(Color color) : channels{color.r / 255.0, color.g / 255.0, color.b / 255.0} {}

    [[nodiscard]] double luminosity() const { return 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]; }
    [[nodiscard]] double saturation() const { return std::ranges::max(channels) - std::ranges::min(channels); }

    void set_saturation(double wanted, bool as_of_old) {
        const auto [red, green, blue] = channels;
        const double least = std::ranges::min(channels);
        const double range = saturation();
        for (double& channel : channels) channel = range > 0 ? (channel - least) * wanted / range : 0;
        if (!as_of_old) return;
        // Their choice of the middle channel fell on the least or the greatest, and the true one was never set.
        if (red == green && green == blue) {
            channels = {red, 0, 0};
        } else if (red == green && green < blue) {
            channels[0] = red;
        } else if (green == blue && red > green) {
            channels[1] = green;
        }
    }
    void set_luminosity(double wanted) {
        const double change = wanted - luminosity();
        for (double& channel : channels) channel += change;
        const double level = luminosity();
        const auto [least, most] = std::ranges::minmax(channels);
        for (double& channel : channels) {
            if (least < 0 && least < level) channel = level + (channel - level) * level / (level - least);
            if (most > 1 && most > level) channel = level + (channel - level) * (1 - level) / (most - level);
        }
    }

    std::array<double, 3> channels;
};

/// The colour that the mode gives where both are opaque, with the upper one's alpha.
Color blend_colors(Color below, Color above, LayerBlend blend) {
    const bool as_of_old = blend >= LayerBlend::old_hue;
    if (as_of_old) blend = blend == LayerBlend::old_hue ? LayerBlend::hue : LayerBlend::saturation;
    if (blend < LayerBlend::hue || blend > LayerBlend::luminosity) {
        return each_channel(below, above, above.a,
                            [=](int lower, int upper) { return blend_channel(lower, upper, blend); });
    }
    Rgb mixed{blend == LayerBlend::hue || blend == LayerBlend::color ? above : below};
    if (blend == LayerBlend::hue) mixed.set_saturation(Rgb{below}.saturation(), as_of_old);
    if (blend == LayerBlend::saturation) mixed.set_saturation(Rgb{above}.saturation(), as_of_old);
    mixed.set_luminosity(Rgb{blend == LayerBlend::luminosity ? above : below}.luminosity());
    const auto byte = [&](std::size_t index) {
        return static_cast<std::uint8_t>(std::clamp(255 * mixed.channels[index], 0.0, 255.0));
    };
    return {byte(0), byte(1), byte(2), above.a};
}

/// `below` must not be clear.
Color laid_over(Color below, Color above, int cover) {
    const int alpha = cover + below.a - share_of(below.a, cover);
    return each_channel(below, above, alpha,
                        [=](int lower, int upper) { return lower + (upper - lower) * cover / alpha; });
}

Color part_way(Color from, Color to, int share) {
    return each_channel(from, to, from.a, [=](int start, int end) { return start + share_of(end - start, share); });
}

}  // namespace

std::optional<LayerBlend> layer_blend_named(std::string_view name) {
    constexpr std::array<std::string_view, 19> names{
        "normal",     "multiply",       "screen",     "overlay",    "darken",    "lighten", "color_dodge",
        "color_burn", "hard_light",     "soft_light", "difference", "exclusion", "hsl_hue", "hsl_saturation",
        "hsl_color",  "hsl_luminosity", "addition",   "subtract",   "divide"};
    const auto place = std::ranges::find(names, name) - names.begin();
    return place < std::ssize(names) ? std::optional{static_cast<LayerBlend>(place)} : std::nullopt;
}

Color blend_layer(Color below, Color above, LayerBlend blend, int opacity) {
    const int cover = share_of(above.a, opacity);
    if (cover == 0) return below;
    if (below.a == 0 || (cover == 255 && blend == LayerBlend::normal))
        return {above.r, above.g, above.b, static_cast<std::uint8_t>(cover)};
    const Color plain = laid_over(below, above, cover);
    if (blend == LayerBlend::normal) return plain;
    const Color blended = laid_over(below, blend_colors(below, above, blend), cover);
    return part_way(part_way(plain, blended, below.a), blended, share_of(below.a, cover));
}

}  // namespace tierline::detail
