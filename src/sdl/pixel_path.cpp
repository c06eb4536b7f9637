#include "sdl/pixel_path.hpp"

#include <algorithm>

#include "draw/device/scaled_quad.hpp"
#include "draw/reference/blend.hpp"

namespace tierline::detail::sdl {
namespace {

void blend_row(const Color* source, Color* target, int count, Color tint, Blend mode) {
    const bool plain = tint == white && mode == Blend::normal;
    for (int i = 0; i < count; ++i) {
        if (plain && source[i].a == 255) {
            target[i] = source[i];
        } else if (source[i] != Color{}) {
            target[i] = blend(source[i] * tint, target[i], mode);
        }
    }
}

}  // namespace

Status PixelPath::draw(const DrawList& list, std::span<const Quad> quads) {
    const auto [scale, viewport, target] = mapping(renderer_);
    const PackedRect visible = PackedRect::of(
        intersection({0, 0, viewport.width, viewport.height}, {-viewport.x, -viewport.y, target.width, target.height}));

    Status status;
    PackedRect touched{visible.right, visible.bottom, 0, 0};
    placed_.clear();
    for (const Quad& given : quads) {
        if (!has_source(given, list.textures())) continue;
        const Bitmap* bitmap = given.texture == Quad::solid ? nullptr : &list.textures()[given.texture]->bitmap;
        if (bitmap != nullptr && bitmap->pixels().empty()) {
            status = Code::unsupported;
            continue;
        }
        const Quad quad = scaled_quad(given, scale);
        const auto raster = rasterize(quad, visible);
        if (!raster) continue;
        placed_.push_back({quad, *raster, bitmap});
        const auto [left, top, right, bottom] = raster->bounds;
        touched = {std::min(touched.left, left), std::min(touched.top, top), std::max(touched.right, right),
                   std::max(touched.bottom, bottom)};
    }
    if (placed_.empty()) return status;
    if (!fit({visible.right, visible.bottom})) return Code::limit;

    const SDL_Rect area{touched.left, touched.top, touched.width(), touched.height()};
    if (!read_pixels(renderer_, {viewport.x + area.x, viewport.y + area.y, area.w, area.h}, &pixels_.at(area.x, area.y),
                     pixels_.size().width * int{sizeof(Color)})) {
        return Code::unsupported;
    }
    for (const Placed& placed : placed_) paint(placed);
    return put_back(area, scale) ? status : Code::unsupported;
}

bool PixelPath::fit(Size size) {
    const Size held = pixels_.size();
    if (texture_ && size.width <= held.width && size.height <= held.height) return true;
    texture_.reset();
    pixels_ = Bitmap{{std::max(size.width, held.width), std::max(size.height, held.height)}};
    texture_.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                     pixels_.size().width, pixels_.size().height));
    if (!texture_) return false;
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture_.get(), nearest_mode);
    return true;
}

void PixelPath::paint(const Placed& placed) {
    const auto& [quad, raster, bitmap] = placed;
    const PackedRect bounds = raster.bounds;
    const IntRect shown{static_cast<int>(raster.u.start >> 32U), static_cast<int>(raster.v.start >> 32U),
                        bounds.width(), bounds.height()};
    const bool row_by_row = bitmap != nullptr && quad.filter == Filter::nearest && is_unscaled(quad.transform) &&
                            intersection(shown, {0, 0, quad.source.width(), quad.source.height()}) == shown;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        if (row_by_row) {
            blend_row(&bitmap->at(quad.source.left + shown.x, quad.source.top + shown.y + y - bounds.top),
                      &pixels_.at(bounds.left, y), shown.width, quad.tint, quad.blend);
            continue;
        }
        for (int x = bounds.left; x < bounds.right; ++x) {
            const auto color = sample(quad, raster, bitmap, x, y);
            if (color) blend_row(&*color, &pixels_.at(x, y), 1, quad.tint, quad.blend);
        }
    }
}

bool PixelPath::put_back(const SDL_Rect& area, Vec2 scale) {
    // SDL multiplies by the scale again and cuts off the fraction.
    const auto unscaled = [](int pixels, float by) { return (static_cast<float>(pixels) + 0.25F) / by; };
    const SDL_FRect to{unscaled(area.x, scale.x), unscaled(area.y, scale.y), unscaled(area.w, scale.x),
                       unscaled(area.h, scale.y)};
    return succeeded(SDL_UpdateTexture(texture_.get(), &area, &pixels_.at(area.x, area.y),
                                       pixels_.size().width * int{sizeof(Color)})) &&
           copy(renderer_, texture_.get(), area, to);
}

}  // namespace tierline::detail::sdl
