#pragma once

// The calls that SDL 2 and SDL 3 spell differently.

#include <string>

#include <gtest/gtest.h>

#define SDL_MAIN_HANDLED
#if TIERLINE_SDL_VERSION == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <tierline/image.hpp>

namespace tierline::test {

#if TIERLINE_SDL_VERSION == 3
inline SDL_Window* hidden_window(Size size, Uint32 flags = 0) {
    return SDL_CreateWindow("", size.width, size.height, SDL_WINDOW_HIDDEN | flags);
}
inline SDL_Renderer* default_renderer(SDL_Window* window) {
    return SDL_CreateRenderer(window, nullptr);
}
inline std::string name_of(SDL_Renderer* renderer) {
    return SDL_GetRendererName(renderer);
}
inline void read_target(SDL_Renderer* renderer, Bitmap& bitmap) {
    SDL_Surface* read = SDL_RenderReadPixels(renderer, nullptr);
    ASSERT_NE(read, nullptr) << SDL_GetError();
    SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                      bitmap.pixels().data(), bitmap.size().width * 4);
    SDL_DestroySurface(read);
}
inline void set_logical_size(SDL_Renderer* renderer, Size size) {
    SDL_SetRenderLogicalPresentation(
        renderer, size.width, size.height,
        size.width > 0 ? SDL_LOGICAL_PRESENTATION_LETTERBOX : SDL_LOGICAL_PRESENTATION_DISABLED);
}
inline const auto set_viewport = SDL_SetRenderViewport;
inline const auto set_clip = SDL_SetRenderClipRect;
inline const auto set_scale = SDL_SetRenderScale;
inline const auto destroy_context = SDL_GL_DestroyContext;
#else
inline SDL_Window* hidden_window(Size size, Uint32 flags = 0) {
    return SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_HIDDEN | flags);
}
inline SDL_Renderer* default_renderer(SDL_Window* window) {
    return SDL_CreateRenderer(window, -1, 0);
}
inline std::string name_of(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    return info.name;
}
inline void read_target(SDL_Renderer* renderer, Bitmap& bitmap) {
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, bitmap.pixels().data(), bitmap.size().width * 4);
}
inline void set_logical_size(SDL_Renderer* renderer, Size size) {
    SDL_RenderSetLogicalSize(renderer, size.width, size.height);
}
inline const auto set_viewport = SDL_RenderSetViewport;
inline const auto set_clip = SDL_RenderSetClipRect;
inline const auto set_scale = SDL_RenderSetScale;
inline const auto destroy_context = SDL_GL_DeleteContext;
#endif

}  // namespace tierline::test
