#include "sdl/pixel_path.hpp"

#include <algorithm>
#include <optional>

#ifdef TIERLINE_SDL_USES_CPU
#include <tierline/cpu_renderer.hpp>
#endif

#include "draw/device/scaled_quad.hpp"
#include "draw/reference/pixel_areas.hpp"

namespace tierline::detail::sdl {

RenderInMemory fast_renderer() {
#ifdef TIERLINE_SDL_USES_CPU
    return [cpu = std::make_shared<std::optional<CpuRenderer>>()](const DrawList& list, const Surface& surface,
                                                                  const RenderOptions& options) {
        // Most games never need it.
        if (!*cpu) *cpu = *CpuRenderer::make({.threads = 1});
        return (*cpu)->render(list, surface, options);
    };
#else
    return {};
#endif
}

Status PixelPath::paint(const Surface& surface) {
    if (painter_) return painter_(run_, surface, {});
    targets_.begin();
    const ReadyList<Image> ready = targets_.prepare(run_);
    return targets_.draw(ready, surface, {});
}

Status PixelPath::draw(const DrawList& list, std::span<const Quad> quads) {
    const auto [scale, viewport, target] = mapping(renderer_);
    const PackedRect visible = PackedRect::of(
        intersection({0, 0, viewport.width, viewport.height}, {-viewport.x, -viewport.y, target.width, target.height}));

    const OnExit let_go{[this] { run_.clear(); }};
    PackedRect touched = no_pixels;
    for (const Quad& given : quads) {
        Quad quad = scaled_quad(given, scale);
        quad.clip = common_part(quad.clip, visible);
        const PackedRect bounds = bounds_of(quad, visible);
        if (is_empty(bounds) || !has_source(quad, list.textures())) continue;
        run_.add(quad);
        touched = joined(touched, bounds);
    }
    if (is_empty(touched)) return {};
    ListAccess::share_textures(run_, list);
    if (!fit({visible.right, visible.bottom}))
        return {Code::limit, "SDL could not make a texture as large as the target"};

    const SDL_Rect area{touched.left, touched.top, touched.width(), touched.height()};
    if (!read_pixels(renderer_, {viewport.x + area.x, viewport.y + area.y, area.w, area.h}, &pixels_.at(area.x, area.y),
                     pixels_.size().width * int{sizeof(Color)})) {
        return {Code::unsupported, "SDL could not read the target: see SDL_GetError"};
    }
    const Status status = paint(Surface::of(pixels_));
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
