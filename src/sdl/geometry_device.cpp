#include "sdl/geometry_device.hpp"

#include <bit>

namespace tierline::detail::sdl {
namespace {

SDL_BlendFactor factor(BlendFactor name) {
    switch (name) {
        case BlendFactor::zero: return SDL_BLENDFACTOR_ZERO;
        case BlendFactor::one: return SDL_BLENDFACTOR_ONE;
        case BlendFactor::target_color: return SDL_BLENDFACTOR_DST_COLOR;
        case BlendFactor::one_minus_source_alpha: return SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
        case BlendFactor::one_minus_target_alpha: return SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA;
    }
    return SDL_BLENDFACTOR_ZERO;
}

SDL_BlendMode blend_mode(BlendFactors blend) {
    return SDL_ComposeCustomBlendMode(factor(blend.source), factor(blend.target), SDL_BLENDOPERATION_ADD,
                                      factor(blend.source_alpha), factor(blend.target_alpha), SDL_BLENDOPERATION_ADD);
}

SDL_ScaleMode scale_mode(Filter filter) {
    return filter == Filter::linear ? linear_mode : nearest_mode;
}

}  // namespace

bool GeometryDevice::can_blend() const {
    // Not source-over, which SDL 3 knows by name even in software.
    const BlendFactors multiply{BlendFactor::target_color, BlendFactor::one_minus_source_alpha};
    return succeeded(SDL_SetRenderDrawBlendMode(renderer_, blend_mode(multiply)));
}

TextureHandle GeometryDevice::create(Size size, Filter filter) {
    SDL_Texture* texture =
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    if (texture != nullptr) SDL_SetTextureScaleMode(texture, scale_mode(filter));
    return std::bit_cast<TextureHandle>(texture);
}

void GeometryDevice::update(TextureHandle texture, Size size, const Color* pixels) {
    SDL_UpdateTexture(std::bit_cast<SDL_Texture*>(texture), nullptr, pixels, size.width * int{sizeof(Color)});
}

bool GeometryDevice::update_part(TextureHandle texture, IntRect area, const Color* pixels) {
    const SDL_Rect part{area.x, area.y, area.width, area.height};
    return succeeded(
        SDL_UpdateTexture(std::bit_cast<SDL_Texture*>(texture), &part, pixels, area.width * int{sizeof(Color)}));
}

TextureHandle GeometryDevice::create_target(Size size) {
    return std::bit_cast<TextureHandle>(
        SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size.width, size.height));
}

bool GeometryDevice::begin_pass(TextureHandle target) {
    games_target_ = note_target(renderer_);
    if (succeeded(SDL_SetRenderTarget(renderer_, std::bit_cast<SDL_Texture*>(target)))) return true;
    end_pass();
    return false;
}

void GeometryDevice::destroy(TextureHandle texture) noexcept {
    SDL_DestroyTexture(std::bit_cast<SDL_Texture*>(texture));
}

void GeometryDevice::clear(Color color) {
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    SDL_RenderClear(renderer_);
}

Status GeometryDevice::draw(const Batch& batch) {
    auto* texture = std::bit_cast<SDL_Texture*>(batch.texture);
    bool drawn = false;
    if (texture == nullptr) {
        drawn = draw_solid(batch);
    } else {
        if (batch.is_target) set_scale_mode(texture, scale_mode(batch.filter));
        drawn = batch.games_own ? draw_games_own(texture, batch) : draw_textured(texture, batch);
    }
    return drawn ? Status{} : Status{Code::unsupported, "SDL refused a batch: see SDL_GetError"};
}

bool GeometryDevice::draw_solid(const Batch& batch) {
    return succeeded(SDL_SetRenderDrawBlendMode(renderer_, blend_mode(batch.blend))) &&
           draw_geometry(renderer_, nullptr, batch, vertices_);
}

bool GeometryDevice::draw_textured(SDL_Texture* texture, const Batch& batch) {
    return succeeded(SDL_SetTextureBlendMode(texture, blend_mode(batch.blend))) &&
           draw_geometry(renderer_, texture, batch, vertices_);
}

bool GeometryDevice::draw_games_own(SDL_Texture* texture, const Batch& batch) {
    SDL_BlendMode games_blend{};
    SDL_ScaleMode games_scale{};
    SDL_GetTextureBlendMode(texture, &games_blend);
    SDL_GetTextureScaleMode(texture, &games_scale);
    set_scale_mode(texture, scale_mode(batch.filter));
    const bool drawn = draw_textured(texture, batch);
    set_scale_mode(texture, games_scale);
    SDL_SetTextureBlendMode(texture, games_blend);
    return drawn;
}

void GeometryDevice::set_scale_mode(SDL_Texture* texture, SDL_ScaleMode mode) {
    SDL_ScaleMode before{};
    SDL_GetTextureScaleMode(texture, &before);
    if (mode == before) return;
    // In SDL 2 a new scale mode also reaches the draws that are still queued.
    flush(renderer_);
    SDL_SetTextureScaleMode(texture, mode);
}

}  // namespace tierline::detail::sdl
