// A scene in the game's own OpenGL context. SDL only opens the window; GLFW or EGL would do as well.

#include <cstdlib>
#include <iostream>

#include <SDL.h>

#include <tierline/gl_renderer.hpp>

#include "patrol.hpp"

using namespace tierline;

namespace {

Result<void> run(SDL_Window* window, long frames) {
    Assets assets;
    Scene scene{assets};
    if (Result<void> ready = patrol::set_up(scene); !ready) return ready;
    Result<GlRenderer> renderer = GlRenderer::make(SDL_GL_GetProcAddress);
    if (!renderer) return renderer.error();

    patrol::Loop loop;
    for (long frame = 0; frame != frames && !SDL_QuitRequested(); ++frame) {
        Size size;
        SDL_GL_GetDrawableSize(window, &size.width, &size.height);
        const Status drawn = renderer->render(loop.frame(scene, size), size, {.clear = Color::rgb(0x4A7040)});
        if (!drawn) return drawn;
        SDL_GL_SwapWindow(window);
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window =
        SDL_CreateWindow("Tierline in OpenGL", 0, 0, 640, 480, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    const Result<void> result = context != nullptr ? run(window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1)
                                                   : Error{Code::unsupported, SDL_GetError()};
    if (!result) std::cerr << result.error().message << '\n';
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
