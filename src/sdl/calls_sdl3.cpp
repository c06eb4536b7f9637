#include <memory>

#include "core/math.hpp"
#include "sdl/calls.hpp"

namespace tierline::detail::sdl {

GameState take_over(SDL_Renderer* renderer) {
    GameState state;
    auto& [red, green, blue, alpha] = state.draw_color;
    SDL_GetRenderDrawColorFloat(renderer, &red, &green, &blue, &alpha);
    SDL_GetRenderDrawBlendMode(renderer, &state.draw_blend);
    SDL_GetRenderColorScale(renderer, &state.color_scale);
    SDL_SetRenderColorScale(renderer, 1);
#if SDL_VERSION_ATLEAST(3, 4, 0)
    SDL_TextureAddressMode across{};
    SDL_TextureAddressMode down{};
    SDL_GetRenderTextureAddressMode(renderer, &across, &down);
    state.address_modes = {across, down};
    SDL_SetRenderTextureAddressMode(renderer, SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP);
#endif
    return state;
}

void give_back(SDL_Renderer* renderer, const GameState& state) {
    const auto [red, green, blue, alpha] = state.draw_color;
    SDL_SetRenderDrawColorFloat(renderer, red, green, blue, alpha);
    SDL_SetRenderDrawBlendMode(renderer, state.draw_blend);
    SDL_SetRenderColorScale(renderer, state.color_scale);
#if SDL_VERSION_ATLEAST(3, 4, 0)
    SDL_SetRenderTextureAddressMode(renderer, static_cast<SDL_TextureAddressMode>(state.address_modes[0]),
                                    static_cast<SDL_TextureAddressMode>(state.address_modes[1]));
#endif
}

// Each target has a viewport, clip, scale and logical size of its own.
GameTarget note_target(SDL_Renderer* renderer) {
    return {.texture = SDL_GetRenderTarget(renderer)};
}

void return_to(SDL_Renderer* renderer, const GameTarget& target) {
    SDL_SetRenderTarget(renderer, target.texture);
}

Mapping mapping(SDL_Renderer* renderer) {
    Mapping result{};
    if (const SDL_Texture* target = SDL_GetRenderTarget(renderer)) {
        result.target = {target->w, target->h};
    } else {
        SDL_GetRenderOutputSize(renderer, &result.target.width, &result.target.height);
    }

    SDL_GetRenderScale(renderer, &result.scale.x, &result.scale.y);
    Size logical;
    SDL_RendererLogicalPresentation mode{};
    SDL_FRect shown{};
    SDL_GetRenderLogicalPresentation(renderer, &logical.width, &logical.height, &mode);
    if (mode != SDL_LOGICAL_PRESENTATION_DISABLED) {
        SDL_GetRenderLogicalPresentationRect(renderer, &shown);
        result.scale.x *= shown.w / static_cast<float>(logical.width);
        result.scale.y *= shown.h / static_cast<float>(logical.height);
    }

    // Rounded as SDL rounds it.
    SDL_Rect viewport{};
    SDL_GetRenderViewport(renderer, &viewport);
    result.viewport = {floor_to_int(static_cast<float>(viewport.x) * result.scale.x + shown.x),
                       floor_to_int(static_cast<float>(viewport.y) * result.scale.y + shown.y),
                       ceil_to_int(static_cast<float>(viewport.w) * result.scale.x),
                       ceil_to_int(static_cast<float>(viewport.h) * result.scale.y)};
    if (!SDL_RenderViewportSet(renderer)) {
        SDL_GetCurrentRenderOutputSize(renderer, &result.viewport.width, &result.viewport.height);
    }
    return result;
}

Canvas canvas(SDL_Renderer* renderer) {
    const auto [scale, viewport, target] = mapping(renderer);
    return {scale, {viewport.width, viewport.height}};
}

int max_texture_side(SDL_Renderer* renderer) {
    return static_cast<int>(
        SDL_GetNumberProperty(SDL_GetRendererProperties(renderer), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0));
}

void flush(SDL_Renderer* renderer) {
    SDL_FlushRenderer(renderer);
}

bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, const Batch& batch, std::vector<SDL_Vertex>& scratch) {
    const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    scratch.clear();
    for (const auto& [at, uv, tint] : batch.vertices) {
        scratch.push_back(
            {{at.x, at.y}, {fraction(tint.r), fraction(tint.g), fraction(tint.b), fraction(tint.a)}, {uv.x, uv.y}});
    }
    const SDL_Vertex& first = scratch.front();
    constexpr int stride = sizeof(SDL_Vertex);
    return SDL_RenderGeometryRaw(renderer, texture, &first.position.x, stride, &first.color, stride, &first.tex_coord.x,
                                 stride, static_cast<int>(scratch.size()), batch.indices.data(),
                                 static_cast<int>(batch.indices.size()), sizeof(std::uint16_t));
}

bool copy(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to) {
    SDL_FRect source{};
    SDL_RectToFRect(&from, &source);
    return SDL_RenderTexture(renderer, texture, &source, &to);
}

bool read_pixels(SDL_Renderer* renderer, const SDL_Rect& area, Color* pixels, int pitch) {
    const std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> read{SDL_RenderReadPixels(renderer, &area),
                                                                           SDL_DestroySurface};
    return read && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                                     pixels, pitch);
}

}  // namespace tierline::detail::sdl
