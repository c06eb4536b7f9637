#include "video.hpp"

#include <stdexcept>
#include <utility>

namespace tierline::app {

void throw_sdl_error(const std::string& action) {
    throw std::runtime_error("cannot " + action + ": " + SDL_GetError());
}

Video::Video() {
    SDL_SetMainReady();
#if defined(__unix__)
    // Left to itself SDL would try each driver: Wayland's complains on stderr, and another takes over the console.
    if (SDL_getenv("DISPLAY") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    }
#endif
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) throw_sdl_error("start SDL's video");
}

Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) SDL_Quit();
}

Owned<SDL_Window> make_window(Size size, Uint32 flags) {
    Owned<SDL_Window> window{SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                                              size.height, flags | SDL_WINDOW_HIDDEN)};
    if (!window) throw_sdl_error((flags & SDL_WINDOW_OPENGL) != 0 ? "start OpenGL" : "open a window");
    return window;
}

Owned<SDL_Renderer> make_renderer(SDL_Window* window, Uint32 flags) {
    Owned<SDL_Renderer> renderer{SDL_CreateRenderer(window, -1, flags)};
    if (!renderer) throw_sdl_error("create an SDL renderer");
    return renderer;
}

Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, SDL_PixelFormatEnum format, SDL_TextureAccess access,
                                Size size) {
    Owned<SDL_Texture> texture{SDL_CreateTexture(renderer, format, access, size.width, size.height)};
    if (!texture)
        throw_sdl_error("create a picture of " + std::to_string(size.width) + "x" + std::to_string(size.height));
    return texture;
}

GlWindow::GlWindow(Size size, Uint32 flags) {
    for (const auto& [profile, minor] : {std::pair{SDL_GL_CONTEXT_PROFILE_CORE, 3}, {SDL_GL_CONTEXT_PROFILE_ES, 0}}) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
        for (const SDL_GLattr bits : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
            SDL_GL_SetAttribute(bits, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window_.reset();
        window_ = make_window(size, flags | SDL_WINDOW_OPENGL);
        context_.reset(SDL_GL_CreateContext(window_.get()));
        if (context_) return;
    }
    throw_sdl_error("get OpenGL 3.3 or OpenGL ES 3.0");
}

}  // namespace tierline::app
