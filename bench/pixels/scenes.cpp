#include "pixels/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <tierline/random.hpp>

namespace bench::pixels {
namespace {

using namespace tierline;

/// Square frames in an atlas eight frames wide.
class Sheet {
public:
    /// `opacity` goes from 0 to 1, by the distance from a frame's centre.
    template <class Opacity>
    Sheet(DrawList& list, Assets& assets, int side, int frames, Opacity opacity) : side_(side), frames_(frames) {
        Bitmap atlas{{8 * side, frames / 8 * side}};
        for (int y = 0; y < atlas.size().height; ++y) {
            for (int x = 0; x < atlas.size().width; ++x) {
                const int frame = y / side * 8 + x / side;
                const double radius = std::hypot(x % side + 0.5 - side / 2.0, y % side + 0.5 - side / 2.0);
                const auto channel = [&](int hue, int shade) {
                    return static_cast<std::uint8_t>((frame + side) * hue % 160 + shade % side * 95 / side);
                };
                const auto alpha = static_cast<std::uint8_t>(255 * std::clamp(opacity(radius), 0.0, 1.0));
                atlas.at(x, y) = Color::straight(channel(37, x), channel(59, y), channel(83, x), alpha);
            }
        }
        texture_ = list.use(*assets.add_image(std::move(atlas)));
    }

    [[nodiscard]] Quad any_frame(Random& random, double x, double y) const {
        const auto frame = static_cast<int>(random.below(static_cast<std::uint32_t>(frames_)));
        return {.transform = {x, y},
                .source = PackedRect::of({frame % 8 * side_, frame / 8 * side_, side_, side_}),
                .texture = texture_};
    }

    /// Frames with their centres anywhere on the screen, sorted by y.
    [[nodiscard]] std::vector<Quad> scatter(Random& random, int count) const {
        std::vector<Quad> quads;
        for (int i = 0; i < count; ++i) {
            const int x = static_cast<int>(random.below(screen.width)) - side_ / 2;
            const int y = static_cast<int>(random.below(screen.height)) - side_ / 2;
            quads.push_back(any_frame(random, x, y));
        }
        std::ranges::stable_sort(quads, {}, [](const Quad& quad) { return quad.transform.y; });
        return quads;
    }

private:
    int side_, frames_;
    std::uint32_t texture_ = 0;
};

void spin(Quad& quad, Random& random) {
    Transform& transform = quad.transform;
    const Vec2 direction = Angle::degrees(random.between(0, 360)).direction();
    transform.across = direction * random.between(0.75F, 1.25F);
    transform.down = {-transform.across.y, transform.across.x};
    const double half = quad.source.width() / 2.0;
    transform.x += half * (1 - transform.across.x - transform.down.x);
    transform.y += half * (1 - transform.across.y - transform.down.y);
    quad.filter = Filter::linear;
}

}  // namespace

DrawList draw_field(const Field& field) {
    Assets assets;
    DrawList list;
    Random random{1};
    const Sheet ground{list, assets, 32, 16, [](double) { return 1.0; }};
    const Sheet decals{list, assets, 32, 16, [](double radius) { return 0.7 - radius / 50; }};
    const Sheet blasts{list, assets, 96, 16, [](double radius) { return 0.8 * (1 - radius / 48); }};
    // 45% of a frame is opaque, and 60% is inked.
    const double core = 48 * std::sqrt(0.45 / std::numbers::pi);
    const double rim = 48 * std::sqrt(0.60 / std::numbers::pi);
    const Sheet discs{list, assets, 48, 64, [&](double radius) {
                          const double fading = 0.02 + 0.98 * (rim - radius) / (rim - core);
                          return radius < rim ? std::min(fading, field.translucent ? 0.6 : 1.0) : 0;
                      }};

    for (const Sheet* tiles : {&ground, &decals}) {
        for (int y = 0; y < screen.height; y += 32) {
            for (int x = 0; x < screen.width; x += 32) {
                if (tiles == &ground || random.below(100) < 30) list.add(tiles->any_frame(random, x, y));
            }
        }
    }
    for (Quad quad : discs.scatter(random, field.sprites)) {
        if (field.spinning) spin(quad, random);
        list.add(quad);
    }
    for (const Quad& quad : blasts.scatter(random, field.blasts)) list.add(quad);
    return list;
}

}  // namespace bench::pixels
