#pragma once

// Owners of SDL's objects, and the calls that differ between SDL 2 and 3, which video_sdl2.cpp and video_sdl3.cpp
// define. What fails throws.

#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#if TIERLINE_SDL_VERSION == 2
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#else
#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>
#endif

#include <tierline/image.hpp>

#include "event.hpp"

namespace tierline::app {

/// Throws SDL's last error, after the words "cannot `action`".
[[noreturn]] void throw_sdl_error(const std::string& action);

/// Checks what a call returned: SDL 2 gives 0 for success, and SDL 3 gives true.
template <class Answer>
void require_sdl(Answer answer, const char* action) {
    if (answer != Answer{TIERLINE_SDL_VERSION == 3}) throw_sdl_error(action);
}

/// Keeps SDL's video running. With no display, its windows exist only in memory.
class Video {
public:
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
};

/// Has SDL keep its windows in memory, unless the user has chosen a video driver.
void prefer_offscreen_driver();

/// The folder that holds the running program, in UTF-8.
[[nodiscard]] std::string program_folder();

using GlContext = std::remove_pointer_t<SDL_GLContext>;

struct SdlDelete {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_Surface* surface) const;
    void operator()(GlContext* context) const;
};

template <class T>
using Owned = std::unique_ptr<T, SdlDelete>;

/// Takes what SDL has made, which is null if it could not.
template <class T>
[[nodiscard]] Owned<T> own(T* made, const std::string& action) {
    if (made == nullptr) throw_sdl_error(action);
    return Owned<T>{made};
}

struct RendererOptions {
    bool software = false;
    bool vsync = false;
};

/// The window is hidden until the caller shows it.
[[nodiscard]] Owned<SDL_Window> make_window(Size size, Uint32 flags = 0);
[[nodiscard]] Owned<SDL_Renderer> make_renderer(SDL_Window* window, RendererOptions options = {});
[[nodiscard]] Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, decltype(SDL_PIXELFORMAT_RGBA32) format,
                                              SDL_TextureAccess access, Size size);
/// A surface on the bitmap's own pixels.
[[nodiscard]] Owned<SDL_Surface> make_surface(Bitmap& pixels);

/// Stretches a texture over the renderer's whole target.
void fill_with(SDL_Renderer* renderer, SDL_Texture* texture);
/// Does all the drawing that is queued.
void flush(SDL_Renderer* renderer);
void set_clip(SDL_Renderer* renderer, const SDL_Rect& area);
/// `picture` must have the size of the renderer's target.
void read_pixels(SDL_Renderer* renderer, Bitmap& picture);

/// The same event in the program's terms, if it is of use.
[[nodiscard]] std::optional<Event> translate(const SDL_Event& event);
/// Whether renderers have lost their textures.
[[nodiscard]] bool is_device_reset(const SDL_Event& event);
/// Whether typing gives events of the kind `text`. That may bring up an input method, which takes keys for itself.
void accept_text(SDL_Window* window, bool accept);

/// A hidden window with a current context: OpenGL 3.3 core or, failing that, OpenGL ES 3.0.
class GlWindow {
public:
    explicit GlWindow(Size size, Uint32 flags = 0);

    [[nodiscard]] SDL_Window* get() const { return window_.get(); }

private:
    Owned<SDL_Window> window_;
    Owned<GlContext> context_;
};

/// A function of the current context.
template <class Function>
[[nodiscard]] Function gl_function(const char* name) {
    const auto function = reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
    if (function == nullptr) throw_sdl_error(std::string{"find "} + name);
    return function;
}

}  // namespace tierline::app
