#pragma once

// Owners of SDL's objects, for the window and for drawing with none. What cannot be made throws.

#include <memory>
#include <string>

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <tierline/geometry.hpp>

namespace tierline::app {

/// Throws SDL's last error, after the words "cannot `action`".
[[noreturn]] void throw_sdl_error(const std::string& action);

/// Keeps SDL's video running. With no display, its windows exist only in memory.
class Video {
public:
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
};

struct SdlDelete {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

template <class T>
using Owned = std::unique_ptr<T, SdlDelete>;

/// The window is hidden until the caller shows it.
[[nodiscard]] Owned<SDL_Window> make_window(Size size, Uint32 flags = 0);
[[nodiscard]] Owned<SDL_Renderer> make_renderer(SDL_Window* window, Uint32 flags);
[[nodiscard]] Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, SDL_PixelFormatEnum format,
                                              SDL_TextureAccess access, Size size);

/// A hidden window with a current context: OpenGL 3.3 core or, failing that, OpenGL ES 3.0.
class GlWindow {
public:
    explicit GlWindow(Size size, Uint32 flags = 0);

    [[nodiscard]] SDL_Window* get() const { return window_.get(); }

private:
    Owned<SDL_Window> window_;
    std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
};

/// A function of the current context.
template <class Function>
[[nodiscard]] Function gl_function(const char* name) {
    void* address = SDL_GL_GetProcAddress(name);
    if (address == nullptr) throw_sdl_error(std::string{"find "} + name);
    return reinterpret_cast<Function>(address);
}

}  // namespace tierline::app
