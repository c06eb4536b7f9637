#include "video.hpp"

#include <stdexcept>
#include <utility>

namespace tierline::app {

void throw_sdl_error(const std::string& action) {
    throw std::runtime_error("cannot " + action + ": " + SDL_GetError());
}

Video::Video() {
#if TIERLINE_SDL_VERSION == 2
    SDL_SetMainReady();
#endif
#if defined(__unix__)
    // Left to itself SDL would try each driver: Wayland's complains on stderr, and another takes over the console.
    if (SDL_getenv("DISPLAY") == nullptr && SDL_getenv("WAYLAND_DISPLAY") == nullptr) prefer_offscreen_driver();
#endif
    require_sdl(SDL_InitSubSystem(SDL_INIT_VIDEO), "start SDL's video");
}

Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (SDL_WasInit(0) == 0) SDL_Quit();
}

Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, decltype(SDL_PIXELFORMAT_RGBA32) format,
                                SDL_TextureAccess access, Size size) {
    return own(SDL_CreateTexture(renderer, format, access, size.width, size.height),
               "create a picture of " + std::to_string(size.width) + "x" + std::to_string(size.height));
}

GlWindow::GlWindow(Size size, Uint32 flags) {
    for (const auto& [profile, minor] : {std::pair{SDL_GL_CONTEXT_PROFILE_CORE, 3}, {SDL_GL_CONTEXT_PROFILE_ES, 0}}) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
        for (const auto bits : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) SDL_GL_SetAttribute(bits, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        window_.reset();
        window_ = make_window(size, flags | SDL_WINDOW_OPENGL);
        context_.reset(SDL_GL_CreateContext(window_.get()));
        if (context_) return;
    }
    throw_sdl_error("get OpenGL 3.3 or OpenGL ES 3.0");
}

}  // namespace tierline::app
