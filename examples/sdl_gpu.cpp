// A scene in the game's own loop on SDL 3's GPU API, which runs on Vulkan or Metal.

#include <cstdlib>
#include <iostream>

#include <SDL3/SDL.h>

#include <tierline/sdl_gpu_renderer.hpp>

#include "patrol.hpp"

using namespace tierline;

namespace {

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) return true;
    }
    return false;
}

Result<void> run(SDL_GPUDevice* device, SDL_Window* window, long frames) {
    Assets assets;
    Scene scene{assets};
    if (Result<void> ready = patrol::set_up(scene); !ready) return ready;
    Result<SdlGpuRenderer> renderer = SdlGpuRenderer::make(device);
    if (!renderer) return renderer.error();

    patrol::Loop loop;
    for (long frame = 0; frame != frames && !wants_to_quit(); ++frame) {
        SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device);
        SdlGpuTarget target{.format = SDL_GetGPUSwapchainTextureFormat(device, window)};
        Uint32 width = 0;
        Uint32 height = 0;
        if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &target.texture, &width, &height))
            return Error{Code::io, SDL_GetError()};
        target.size = {static_cast<int>(width), static_cast<int>(height)};

        Status drawn;
        if (target.texture != nullptr)  // a minimised window has none
            drawn = renderer->render(loop.frame(scene, target.size), commands, target, {.clear = Color::rgb(0x4A7040)});
        // The game's own passes can go here.
        SDL_SubmitGPUCommandBuffer(commands);
        if (!drawn) return drawn;
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("Tierline on SDL's GPU API", 640, 480, SDL_WINDOW_RESIZABLE);
    SDL_GPUDevice* device = SDL_CreateGPUDevice(SdlGpuRenderer::shader_formats(), false, nullptr);
    const bool is_open = window != nullptr && device != nullptr && SDL_ClaimWindowForGPUDevice(device, window);
    const Result<void> result = is_open ? run(device, window, argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1)
                                        : Error{Code::unsupported, SDL_GetError()};
    if (!result) std::cerr << result.error().message << '\n';
    SDL_DestroyGPUDevice(device);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
