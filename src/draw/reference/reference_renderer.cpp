#include <tierline/surface.hpp>

#include <map>

#include "draw/list/list_access.hpp"
#include "draw/reference/blend.hpp"
#include "draw/reference/raster.hpp"

namespace tierline {
namespace {

void draw_quad(const Quad& quad, const Bitmap* bitmap, const Surface& surface) {
    const auto raster = detail::rasterize(quad, detail::area_of(surface));
    if (!raster) return;
    for (int y = raster->bounds.top; y < raster->bounds.bottom; ++y) {
        for (int x = raster->bounds.left; x < raster->bounds.right; ++x) {
            if (const auto color = detail::sample(quad, *raster, bitmap, x, y)) {
                detail::blend_pixel(surface, x, y, *color * quad.tint, quad.blend);
            }
        }
    }
}

class Reference {
public:
    void draw(const DrawList& list, const Surface& surface, const RenderOptions& options) {
        if (options.clear) detail::fill(surface, detail::area_of(surface), *options.clear);
        detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
            for (const Quad& quad : quads) {
                if (!detail::has_source(quad, list.textures())) continue;
                const Texture* texture = quad.texture == Quad::solid ? nullptr : list.textures()[quad.texture].get();
                if (texture != nullptr && !detail::ListAccess::may_show(list, *texture)) continue;
                const Bitmap* bitmap = texture == nullptr ? nullptr : &pixels_of(*texture);
                if (bitmap != nullptr && bitmap->pixels().empty()) {
                    status_ = Code::unsupported;
                } else {
                    draw_quad(quad, bitmap, surface);
                }
            }
        });
    }
    [[nodiscard]] Status status() const { return status_; }

private:
    const Bitmap& pixels_of(const Texture& texture) {
        if (!texture.pass) return texture.bitmap;
        const auto [entry, is_new] = targets_.try_emplace(&texture, texture.size, texture.pass->clear);
        if (is_new) draw(texture.pass->list, Surface::of(entry->second), {});
        return entry->second;
    }

    std::map<const Texture*, Bitmap> targets_;
    Status status_;
};

}  // namespace

Surface Surface::of(Bitmap& bitmap) {
    return {bitmap.pixels().data(), bitmap.size(), std::ptrdiff_t{bitmap.size().width} * 4};
}

Status render_reference(const DrawList& list, const Surface& surface, const RenderOptions& options) {
    if (!detail::well_formed(surface)) return Code::invalid;
    Reference reference;
    reference.draw(list, surface, options);
    return reference.status();
}

}  // namespace tierline
