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

Surface TargetImages::surface_for(const Texture& target, Image& image) {
    // A target has the limits of any image, so this is never refused.
    if (!image) image = *assets_.add_image(Bitmap{target.size});
    return {image.edit().data(), target.size, std::ptrdiff_t{target.size.width} * 4};
}

Status TargetImages::draw_pass(const Texture& target, Image& image, const ReadyList<Image>& ready) {
    return draw(ready, surface_for(target, image), {.clear = target.pass->clear});
}

/// The renderer draws the targets that a target shows, so the walker leaves those out.
struct TargetImages::WithRenderer {
    static constexpr bool copies_images = true;
    Status update(const Texture& target, Image& image, std::optional<std::uint64_t> /*held*/) const {
        return owner.renderer_(target.pass->list, owner.surface_for(target, image), {.clear = target.pass->clear});
    }
    TargetImages& owner;
};

std::pair<const Image*, Status> TargetImages::prepare(const Texture& target) {
    WithRenderer with_renderer{*this};
    return renderer_ ? walker_.prepare(target, with_renderer) : walker_.prepare(target, *this);
}

Bitmap pixels_of_target(const Texture& target) {
    TargetImages images{paint_rows};
    images.begin();
    return images.prepare(target).first->texture().bitmap;
}

}  // namespace tierline::detail
