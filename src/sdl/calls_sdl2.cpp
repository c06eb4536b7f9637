#include <algorithm>

#include "core/math.hpp"
#include "sdl/calls.hpp"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "tierline::sdl needs SDL_RenderGeometry, which came with SDL 2.0.18"
#endif

namespace tierline::detail::sdl {

GameState take_over(SDL_Renderer* renderer) {
    Color color;
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    const auto wide = [](std::uint8_t channel) { return static_cast<float>(channel); };
    GameState state{.draw_color = {wide(color.r), wide(color.g), wide(color.b), wide(color.a)}};
    SDL_GetRenderDrawBlendMode(renderer, &state.draw_blend);
    return state;
}

void give_back(SDL_Renderer* renderer, const GameState& state) {
    const auto channel = [&](std::size_t number) { return static_cast<std::uint8_t>(state.draw_color[number]); };
    SDL_SetRenderDrawColor(renderer, channel(0), channel(1), channel(2), channel(3));
    SDL_SetRenderDrawBlendMode(renderer, state.draw_blend);
}

GameTarget note_target(SDL_Renderer* renderer) {
    GameTarget target{.texture = SDL_GetRenderTarget(renderer)};
    // SDL itself remembers the window's state.
    if (target.texture == nullptr) return target;
    SDL_RenderGetLogicalSize(renderer, &target.logical_size.width, &target.logical_size.height);
    SDL_RenderGetScale(renderer, &target.scale.x, &target.scale.y);
    target.clips = SDL_RenderIsClipEnabled(renderer) == SDL_TRUE;
    SDL_RenderGetViewport(renderer, &target.viewport.scaled);
    SDL_RenderGetClipRect(renderer, &target.clip.scaled);
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderGetViewport(renderer, &target.viewport.pixels);
    SDL_RenderGetClipRect(renderer, &target.clip.pixels);
    SDL_RenderSetScale(renderer, target.scale.x, target.scale.y);
    return target;
}

void return_to(SDL_Renderer* renderer, const GameTarget& target) {
    SDL_SetRenderTarget(renderer, target.texture);
    if (target.texture == nullptr) return;
    Size logical;
    SDL_RenderGetLogicalSize(renderer, &logical.width, &logical.height);
    if (logical != target.logical_size) {
        SDL_RenderSetLogicalSize(renderer, target.logical_size.width, target.logical_size.height);
    }
    // SDL keeps fractions of a pixel, and tells none. Setting what the game set brings them back.
    const auto restore = [&](const GameTarget::Area& area, auto set, auto get) {
        SDL_RenderSetScale(renderer, target.scale.x, target.scale.y);
        set(renderer, &area.scaled);
        SDL_RenderSetScale(renderer, 1, 1);
        SDL_Rect pixels{};
        get(renderer, &pixels);
        if (SDL_RectEquals(&pixels, &area.pixels) == SDL_FALSE) set(renderer, &area.pixels);
    };
    restore(target.viewport, SDL_RenderSetViewport, SDL_RenderGetViewport);
    if (target.clips) restore(target.clip, SDL_RenderSetClipRect, SDL_RenderGetClipRect);
    SDL_RenderSetScale(renderer, target.scale.x, target.scale.y);
}

Mapping mapping(SDL_Renderer* renderer) {
    Mapping result{};
    SDL_GetRendererOutputSize(renderer, &result.target.width, &result.target.height);
    SDL_RenderGetScale(renderer, &result.scale.x, &result.scale.y);
    // SDL keeps the viewport in pixels, and tells it unrounded only at a scale of 1.
    SDL_Rect viewport{};
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderGetViewport(renderer, &viewport);
    SDL_RenderSetScale(renderer, result.scale.x, result.scale.y);
    result.viewport = {viewport.x, viewport.y, viewport.w, viewport.h};
    return result;
}

Canvas canvas(SDL_Renderer* renderer) {
    Vec2 scale;
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    SDL_Rect viewport{};
    SDL_RenderGetViewport(renderer, &viewport);
    // Under a scale, SDL rounds it down.
    return {scale, {ceil_to_int((viewport.w + 1.0) * scale.x), ceil_to_int((viewport.h + 1.0) * scale.y)}};
}

int max_texture_side(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    return std::min(info.max_texture_width, info.max_texture_height);
}

void flush(SDL_Renderer* renderer) {
    SDL_RenderFlush(renderer);
}

bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, const Batch& batch, std::vector<SDL_Vertex>&) {
    const Vertex& first = batch.vertices.front();
    constexpr int stride = sizeof(Vertex);
    return succeeded(SDL_RenderGeometryRaw(renderer, texture, &first.at.x, stride,
                                           reinterpret_cast<const SDL_Color*>(&first.tint), stride, &first.uv.x, stride,
                                           static_cast<int>(batch.vertices.size()), batch.indices.data(),
                                           static_cast<int>(batch.indices.size()), sizeof(std::uint16_t)));
}

bool copy(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to) {
    return succeeded(SDL_RenderCopyF(renderer, texture, &from, &to));
}

bool read_pixels(SDL_Renderer* renderer, const SDL_Rect& area, Color* pixels, int pitch) {
    return succeeded(SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGBA32, pixels, pitch));
}

}  // namespace tierline::detail::sdl
