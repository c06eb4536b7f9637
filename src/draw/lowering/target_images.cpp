#include "draw/lowering/target_images.hpp"

#include "draw/lowering/row_painter.hpp"
#include "draw/reference/blend.hpp"

namespace tierline::detail {

Status TargetImages::draw(const ReadyList<Image>& ready, const Surface& surface, const RenderOptions& options) const {
    const PackedRect area = area_of(surface);
    if (options.clear) fill(surface, area, *options.clear);
    return ready.for_each_run(ready.expand(), options, [&](std::span<const Quad> quads) {
        const DrawList& list = *ready.list;
        Status status;
        for (const Quad& quad : quads) {
            const Fill fill = fill_of(quad, list);
            if (fill == Fill::games_own) status = foreign_texture;
            if (fill == Fill::nothing || fill == Fill::games_own) continue;
            if (ListAccess::has_shader(quad, list)) status = shader_left_out;
            const Bitmap* bitmap = nullptr;
            if (fill == Fill::bitmap) bitmap = &list.textures()[quad.texture]->bitmap;
            if (fill == Fill::target) bitmap = &ready.copies[quad.texture]->texture().bitmap;
            if (const auto raster = rasterize(quad, area))
                paint_(quad, *raster, Texels::of(quad, list, bitmap), surface);
        }
        return status;
    });
}

Status TargetImages::draw_pass(const Texture& target, Image& image, const ReadyList<Image>& ready) {
    // A target has the limits of any image, so this is never refused.
    if (!image) image = *assets_.add_image(Bitmap{target.size});
    const Surface surface{image.edit().data(), target.size, std::ptrdiff_t{target.size.width} * 4};
    return draw(ready, surface, {.clear = target.pass->clear});
}

Bitmap pixels_of_target(const Texture& target) {
    TargetImages images{paint_rows};
    images.begin();
    return images.prepare(target).first->texture().bitmap;
}

}  // namespace tierline::detail
