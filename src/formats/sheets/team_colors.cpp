#include "formats/sheets/team_colors.hpp"

#include <algorithm>

#include "formats/images/layer_blend.hpp"

namespace tierline::detail {
namespace {

/// A colour as an amount of grey, and an amount of a pure hue on top of that.
struct Shade {
    int grey = 0, hue = 0;

    static Shade of(Color color, bool greys_are_hues) {
        const int grey = greys_are_hues ? 0 : std::min({color.r, color.g, color.b});
        return {grey, std::max({color.r, color.g, color.b}) - grey};
    }
};

Shade most_vivid(std::span<const Color> keys, bool greys_are_hues) {
    Shade best{0, 1};
    for (const Color key : keys) best = std::ranges::max(best, Shade::of(key, greys_are_hues), {}, &Shade::hue);
    return best;
}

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
    constexpr int faintest_hue = 32;
    const bool greys_are_hues = most_vivid(keys, false).hue < faintest_hue;
    const Shade full = most_vivid(keys, greys_are_hues);
    for (std::size_t index = 0; index < body.pixels().size(); ++index) {
        Color& pixel = body.pixels()[index];
        const Color mark = marked.pixels()[index];
        if (mark.r == 0 || pixel.a == 0) continue;
        const int share = mark.r * 255 / mark.a;
        const Shade own = Shade::of(pixel, greys_are_hues);
        const int amount = std::min((own.hue * 255 + full.hue / 2) / full.hue, int{pixel.a});
        // What is paler than the full colour keeps that much white.
        const int highlight = std::max(own.grey - share_of(full.grey, amount), 0);
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = static_cast<std::uint8_t>(*channel + share_of(highlight - *channel, share));
        const auto total = static_cast<std::uint8_t>(std::min(mask.pixels()[index].r + share_of(amount, share), 255));
        mask.pixels()[index] = {total, total, total, total};
    }
}

}  // namespace tierline::detail
