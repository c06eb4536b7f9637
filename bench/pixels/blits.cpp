#include "pixels/blits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <tuple>

#include <tierline/cpu_renderer.hpp>

#include "pixels/scenes.hpp"

namespace bench::pixels {
namespace {

using namespace tierline;

/// A target is drawn here, once, as our renderer draws it once and keeps it.
Bitmap pixels_of(const Texture& texture) {
    if (!texture.pass) return texture.bitmap;
    Bitmap pixels{texture.size, texture.pass->clear};
    CpuRenderer{}.render(texture.pass->list, Surface::of(pixels));
    return pixels;
}

Cutout cut_out(const std::vector<Bitmap>& textures, const Quad& quad) {
    Cutout cutout{Bitmap{{quad.source.width(), quad.source.height()}, quad.tint}, quad.blend, quad.filter};
    for (int y = 0; quad.texture != Quad::solid && y < quad.source.height(); ++y) {
        for (int x = 0; x < quad.source.width(); ++x) {
            const Bitmap& atlas = textures[quad.texture];
            cutout.bitmap.at(x, y) = atlas.at(quad.source.left + x, quad.source.top + y) * quad.tint;
        }
    }
    cutout.copies = quad.blend == Blend::normal &&
                    std::ranges::all_of(cutout.bitmap.pixels(), [](Color color) { return color.a == 255; });
    return cutout;
}

Blit place(const Quad& quad, std::size_t cutout) {
    const auto& [x, y, across, down] = quad.transform;
    const auto extent = [&](double origin, double per_u, double per_v) {
        const double wide = per_u * quad.source.width();
        const double tall = per_v * quad.source.height();
        const auto edge = [&](double offset) { return static_cast<int>(std::ceil(origin + offset - 0.500001)); };
        const int first = edge(std::min(wide, 0.0) + std::min(tall, 0.0));
        return std::pair{first, edge(std::max(wide, 0.0) + std::max(tall, 0.0)) - first};
    };
    const auto [left, width] = extent(x, across.x, down.x);
    const auto [top, height] = extent(y, across.y, down.y);
    const bool on_pixels = quad.filter == Filter::nearest || (x == left && y == top);
    const IntRect bounds{left, top, width, height};
    const IntRect clip = intersection({quad.clip.left, quad.clip.top, quad.clip.width(), quad.clip.height()},
                                      {0, 0, screen.width, screen.height});
    return {cutout, quad.transform, bounds, intersection(bounds, clip),
            on_pixels && across == Vec2{1, 0} && down == Vec2{0, 1}};
}

}  // namespace

Blits Blits::of(const DrawList& list) {
    std::vector<Bitmap> textures;
    for (const auto& texture : list.textures()) textures.push_back(pixels_of(*texture));
    Blits scene;
    std::map<std::tuple<std::uint32_t, std::uint64_t, std::uint32_t, Blend, Filter>, std::size_t> known;
    for (const Quad& quad : list.quads()) {
        const auto [entry, is_new] =
            known.try_emplace({quad.texture, std::bit_cast<std::uint64_t>(quad.source),
                               std::bit_cast<std::uint32_t>(quad.tint), quad.blend, quad.filter},
                              scene.cutouts.size());
        if (is_new) scene.cutouts.push_back(cut_out(textures, quad));
        const Blit blit = place(quad, entry->second);
        if (!blit.shown.empty()) scene.blits.push_back(blit);
    }
    return scene;
}

}  // namespace bench::pixels
