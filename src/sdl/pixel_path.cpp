#include "sdl/pixel_path.hpp"

#include <algorithm>

#include "draw/device/scaled_quad.hpp"

namespace tierline::detail::sdl {

const ReadyList<Image>& PixelPath::begin(const DrawList& list) {
    targets_.begin();
    return ready_ = targets_.prepare(list);
}

Status PixelPath::draw(std::span<const Quad> quads) {
    const auto [scale, viewport, target] = mapping(renderer_);
    const PackedRect visible = PackedRect::of(
        intersection({0, 0, viewport.width, viewport.height}, {-viewport.x, -viewport.y, target.width, target.height}));

    PackedRect touched{visible.right, visible.bottom, 0, 0};
    placed_.clear();
    const Status status = TargetImages::for_each_quad(ready_, quads, [&](const Quad& given, const Bitmap* bitmap) {
        const Quad quad = scaled_quad(given, scale);
        const auto raster = rasterize(quad, visible);
        if (!raster) return;
        placed_.push_back({quad, *raster, bitmap});
        const auto [left, top, right, bottom] = raster->bounds;
        touched = {std::min(touched.left, left), std::min(touched.top, top), std::max(touched.right, right),
                   std::max(touched.bottom, bottom)};
    });
    if (placed_.empty()) return status;
    if (!fit({visible.right, visible.bottom}))
        return {Code::limit, "SDL could not make a texture as large as the target"};

    const SDL_Rect area{touched.left, touched.top, touched.width(), touched.height()};
    if (!read_pixels(renderer_, {viewport.x + area.x, viewport.y + area.y, area.w, area.h}, &pixels_.at(area.x, area.y),
                     pixels_.size().width * int{sizeof(Color)})) {
        return {Code::unsupported, "SDL could not read the target: see SDL_GetError"};
    }
    for (const auto& [quad, raster, bitmap] : placed_) paint_rows(quad, raster, bitmap, Surface::of(pixels_));
    return put_back(area, scale) ? status
                                 : Status{Code::unsupported, "SDL could not show the picture: see SDL_GetError"};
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
