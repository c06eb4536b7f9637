#include <memory>

#include <pixman.h>

#include "pixels/blits.hpp"

namespace bench::pixels {
namespace {

using PixmanImage = std::shared_ptr<pixman_image_t>;

PixmanImage pixman_image_of(tierline::Bitmap& bitmap) {
    const auto [width, height] = bitmap.size();
    auto* bits = reinterpret_cast<std::uint32_t*>(bitmap.pixels().data());
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, bits, width * 4), pixman_image_unref};
}

/// From the top left of the blit's bounds to its cutout.
pixman_transform_t inverse_of(const Blit& blit) {
    const auto& [x, y, across, down] = blit.transform;
    pixman_f_transform matrix{
        {{across.x, down.x, x - blit.bounds.x}, {across.y, down.y, y - blit.bounds.y}, {0, 0, 1}}};
    pixman_f_transform_invert(&matrix, &matrix);
    pixman_transform_t fixed{};
    pixman_transform_from_pixman_f_transform(&fixed, &matrix);
    return fixed;
}

pixman_op_t operator_of(const Cutout& cutout, const Blit& blit) {
    if (cutout.blend == tierline::Blend::additive) return PIXMAN_OP_ADD;
    if (cutout.blend == tierline::Blend::multiply) return PIXMAN_OP_MULTIPLY;
    return cutout.copies && blit.plain ? PIXMAN_OP_SRC : PIXMAN_OP_OVER;
}

}  // namespace

DrawFrame pixman_peer(Blits& scene, tierline::Bitmap& target) {
    // Two images a cutout, so that the plain one never has its transform changed.
    std::vector<PixmanImage> plain;
    std::vector<PixmanImage> warped;
    for (Cutout& cutout : scene.cutouts) {
        plain.push_back(pixman_image_of(cutout.bitmap));
        warped.push_back(pixman_image_of(cutout.bitmap));
        const bool linear = cutout.filter == tierline::Filter::linear;
        pixman_image_set_filter(warped.back().get(), linear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, nullptr,
                                0);
    }
    return [&scene, plain, warped, surface = pixman_image_of(target)] {
        for (const Blit& blit : scene.blits) {
            pixman_image_t* source = (blit.plain ? plain : warped)[blit.cutout].get();
            if (!blit.plain) {
                const pixman_transform_t inverse = inverse_of(blit);
                pixman_image_set_transform(source, &inverse);
            }
            const auto [x, y, width, height] = blit.shown;
            pixman_image_composite32(operator_of(scene.cutouts[blit.cutout], blit), source, nullptr, surface.get(),
                                     blit.source().x, blit.source().y, 0, 0, x, y, width, height);
        }
    };
}

}  // namespace bench::pixels
