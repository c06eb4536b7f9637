#include "formats/sheets/team_colors.hpp"

#include <algorithm>

#include "formats/images/layer_blend.hpp"

namespace tierline::detail {
namespace {

/// A colour's lowest and highest channel. Its grey is the first, and its hue is the difference.
struct Shade {
    int low = 0, high = 0;

    static Shade of(Color color, bool greys_are_hues) {
        return {greys_are_hues ? 0 : std::min({color.r, color.g, color.b}), std::max({color.r, color.g, color.b})};
    }
    [[nodiscard]] int hue() const { return high - low; }
};

int rounded_ratio(int value, int times, int over) {
    return (value * times + over / 2) / std::max(over, 1);
}

/// Gives key colours their shades in a white team. Both ends of a shade only grow with the key's own, so a ramp keeps
/// its order in any team's colour.
class TeamRamp {
public:
    explicit TeamRamp(std::span<const Color> keys) {
        constexpr int faintest_hue = 32;
        greys_are_hues_ =
            std::ranges::all_of(keys, [](Color key) { return Shade::of(key, false).hue() < faintest_hue; });
        for (const Color key : keys) {
            const Shade own = Shade::of(key, greys_are_hues_);
            full_ = std::ranges::max(full_, own, {}, &Shade::hue);
            brightest_ = std::ranges::max(brightest_, own, {}, &Shade::high);
        }
        // A highlight keeps all its hue, which can take it past 255.
        excess_ = std::max(brightest_.low + rounded_ratio(brightest_.hue(), 255, full_.hue()) - 255, 0);
    }

    /// Of a premultiplied pixel. The most vivid key gets no grey, and all of the team's colour.
    [[nodiscard]] Shade shade_of(Color pixel) const {
        const Shade own = Shade::of(pixel, greys_are_hues_);
        const int paler = std::max(own.low - share_of(full_.low, pixel.a), 0);
        const int brighter = std::max(own.high - share_of(full_.high, pixel.a), 0);
        return {std::min(rounded_ratio(paler, 255, 255 - full_.low), int{pixel.a}),
                rounded_ratio(own.high - brighter, 255, full_.high) +
                    rounded_ratio(brighter, excess_, brightest_.high - full_.high)};
    }

private:
    bool greys_are_hues_ = false;
    Shade full_{0, 1}, brightest_{0, 1};
    int excess_ = 0;
};

}  // namespace

Bitmap mark_colors(const Bitmap& picture, std::span<const Color> colors) {
    Bitmap marked{picture.size()};
    Color last;
    bool is_key = false;
    std::ranges::transform(picture.pixels(), marked.pixels().begin(), [&](Color pixel) {
        if (pixel != last) {
            last = pixel;
            is_key = std::ranges::any_of(
                colors, [=](Color key) { return pixel == Color::straight(key.r, key.g, key.b, pixel.a); });
        }
        return is_key ? Color{pixel.a, pixel.a, pixel.a, pixel.a} : Color{};
    });
    return marked;
}

void move_team_color(Bitmap& body, Bitmap& mask, const Bitmap& marked, std::span<const Color> keys) {
    const TeamRamp ramp{keys};
    for (std::size_t index = 0; index < body.pixels().size(); ++index) {
        Color& pixel = body.pixels()[index];
        const Color mark = marked.pixels()[index];
        if (mark.r == 0 || pixel.a == 0) continue;
        const int share = mark.r * 255 / mark.a;
        const Shade shade = ramp.shade_of(pixel);
        const int amount = std::clamp(shade.hue(), 0, int{pixel.a});
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = static_cast<std::uint8_t>(*channel + share_of(shade.low - *channel, share));
        const auto total = static_cast<std::uint8_t>(std::min(mask.pixels()[index].r + share_of(amount, share), 255));
        mask.pixels()[index] = {total, total, total, total};
    }
}

}  // namespace tierline::detail
