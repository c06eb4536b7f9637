#include <algorithm>
#include <cmath>
#include <memory>

#include <SDL.h>

#include "pixels/blits.hpp"

namespace bench::pixels {
namespace {

/// SDL's software renderer has no premultiplied modes. Its normal one wants straight colour, and its additive one
/// multiplies by alpha.
tierline::Color as_sdl_takes(tierline::Color color, tierline::Blend blend) {
    if (blend == tierline::Blend::additive) return {color.r, color.g, color.b, 255};
    if (blend == tierline::Blend::multiply || color.a == 0) return color;
    const auto straight = [&](int value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + color.a / 2) / color.a, 255));
    };
    return {straight(color.r), straight(color.g), straight(color.b), color.a};
}

SDL_BlendMode blend_mode_of(const Cutout& cutout) {
    if (cutout.blend == tierline::Blend::additive) return SDL_BLENDMODE_ADD;
    if (cutout.blend == tierline::Blend::multiply) return SDL_BLENDMODE_MUL;
    return cutout.copies ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND;
}

SDL_Texture* sdl_texture_of(SDL_Renderer* renderer, const Cutout& cutout) {
    tierline::Bitmap bitmap = cutout.bitmap;
    for (tierline::Color& color : bitmap.pixels()) color = as_sdl_takes(color, cutout.blend);
    const auto [width, height] = bitmap.size();
    SDL_Texture* texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, nullptr, bitmap.pixels().data(), width * 4);
    SDL_SetTextureBlendMode(texture, blend_mode_of(cutout));
    SDL_SetTextureScaleMode(texture,
                            cutout.filter == tierline::Filter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

SDL_Rect sdl_rect_of(tierline::IntRect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// SDL scales, flips and turns about the centre; it cannot shear.
void copy_turned(SDL_Renderer* renderer, SDL_Texture* texture, const tierline::Transform& transform,
                 tierline::Size size) {
    const tierline::Vec2 across = transform.across * static_cast<float>(size.width);
    const tierline::Vec2 down = transform.down * static_cast<float>(size.height);
    const float width = length(across);
    const float height = length(down);
    const SDL_FRect area{static_cast<float>(transform.x) + (across.x + down.x - width) / 2,
                         static_cast<float>(transform.y) + (across.y + down.y - height) / 2, width, height};
    const bool flipped = across.x * down.y < across.y * down.x;
    const float degrees = tierline::Angle::of({down.y, -down.x}).in_degrees();
    SDL_RenderCopyExF(renderer, texture, nullptr, &area, degrees, nullptr,
                      flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
}

}  // namespace

DrawFrame sdl2_peer(Blits& scene, tierline::Bitmap& target) {
    const auto [width, height] = target.size();
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(target.pixels().data(), width, height, 32, width * 4,
                                                              SDL_PIXELFORMAT_ARGB8888);
    // The renderer owns its textures.
    const std::shared_ptr<SDL_Renderer> renderer{SDL_CreateSoftwareRenderer(surface), [surface](SDL_Renderer* done) {
                                                     SDL_DestroyRenderer(done);
                                                     SDL_FreeSurface(surface);
                                                 }};
    std::vector<SDL_Texture*> textures;
    textures.reserve(scene.cutouts.size());
    for (const Cutout& cutout : scene.cutouts) textures.push_back(sdl_texture_of(renderer.get(), cutout));
    return [&scene, renderer, textures] {
        for (const Blit& blit : scene.blits) {
            const SDL_Rect shown = sdl_rect_of(blit.shown);
            if (blit.plain) {
                const SDL_Rect source = sdl_rect_of(blit.source());
                SDL_RenderCopy(renderer.get(), textures[blit.cutout], &source, &shown);
                continue;
            }
            const tierline::Size size = scene.cutouts[blit.cutout].bitmap.size();
            if (blit.shown != blit.bounds) SDL_RenderSetClipRect(renderer.get(), &shown);
            copy_turned(renderer.get(), textures[blit.cutout], blit.transform, size);
            if (blit.shown != blit.bounds) SDL_RenderSetClipRect(renderer.get(), nullptr);
        }
        SDL_RenderFlush(renderer.get());
    };
}

}  // namespace bench::pixels
