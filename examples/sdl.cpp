// A scene on the game's own SDL_Renderer. The window and the loop stay the game's.

#include <cstdlib>
#include <iostream>

#include <SDL.h>

#include <tierline/sdl_renderer.hpp>

#include "patrol.hpp"

using namespace tierline;

namespace {

Result<void> run(SDL_Renderer* sdl, long frames) {
    Assets assets;
    Scene scene{assets};
    if (Result<void> ready = patrol::set_up(scene); !ready) return ready;
    Result<SdlRenderer> renderer = SdlRenderer::make(sdl);
    if (!renderer) return renderer.error();

    patrol::Loop loop;
    for (long frame = 0; frame != frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return {};
            if (event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_RENDER_TARGETS_RESET)
                renderer->device_reset();
        }
        const Status drawn = renderer->render(loop.frame(scene, {640, 480}), {.clear = Color::rgb(0x4A7040)});
        if (!drawn) return drawn;
        SDL_RenderPresent(sdl);
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Window* window = nullptr;
    SDL_Renderer* sdl = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    const Result<void> result = SDL_CreateWindowAndRenderer(640, 480, 0, &window, &sdl) == 0
                                    ? run(sdl, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1)
                                    : Error{Code::unsupported, SDL_GetError()};
    if (!result) std::cerr << result.error().message << '\n';
    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
