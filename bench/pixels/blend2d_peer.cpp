#include <blend2d/blend2d.h>

#include "pixels/blits.hpp"

namespace bench::pixels {
namespace {

BLImage blend2d_image_of(tierline::Bitmap& bitmap) {
    const auto [width, height] = bitmap.size();
    BLImage image;
    image.create_from_data(width, height, BL_FORMAT_PRGB32, bitmap.pixels().data(), std::intptr_t{width} * 4);
    return image;
}

BLRectI blend2d_rect_of(tierline::IntRect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

BLCompOp comp_op_of(const Cutout& cutout) {
    if (cutout.blend == tierline::Blend::additive) return BL_COMP_OP_PLUS;
    if (cutout.blend == tierline::Blend::multiply) return BL_COMP_OP_MULTIPLY;
    return cutout.copies ? BL_COMP_OP_SRC_COPY : BL_COMP_OP_SRC_OVER;
}

}  // namespace

DrawFrame blend2d_peer(Blits& scene, tierline::Bitmap& target) {
    std::vector<BLImage> images;
    images.reserve(scene.cutouts.size());
    for (Cutout& cutout : scene.cutouts) images.push_back(blend2d_image_of(cutout.bitmap));
    return [&scene, images, surface = blend2d_image_of(target)]() mutable {
        BLContext context{surface};
        BLCompOp current = BL_COMP_OP_SRC_OVER;
        for (const Blit& blit : scene.blits) {
            const Cutout& cutout = scene.cutouts[blit.cutout];
            if (comp_op_of(cutout) != current) context.set_comp_op(current = comp_op_of(cutout));
            if (blit.plain) {
                context.blit_image(BLPointI{blit.shown.x, blit.shown.y}, images[blit.cutout],
                                   blend2d_rect_of(blit.source()));
                continue;
            }
            const auto& [x, y, across, down] = blit.transform;
            const bool linear = cutout.filter == tierline::Filter::linear;
            context.set_pattern_quality(linear ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST);
            if (blit.shown != blit.bounds) context.clip_to_rect(blend2d_rect_of(blit.shown));
            context.set_transform({across.x, across.y, down.x, down.y, x, y});
            context.blit_image(BLPointI{0, 0}, images[blit.cutout]);
            context.reset_transform();
            if (blit.shown != blit.bounds) context.restore_clipping();
        }
        context.end();
    };
}

}  // namespace bench::pixels
