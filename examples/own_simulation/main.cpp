// A skirmish with rules of its own: `own_simulation [FRAMES [SAVE]]`. This file runs SDL's loop.

#include <cstdlib>
#include <iostream>

#include <SDL.h>

#include <tierline/sdl_renderer.hpp>

#include "screen.hpp"

using namespace skirmish;

namespace {

void handle_key(Screen& screen, SDL_Keycode key, const std::string& save_path) {
    if (key == SDLK_SPACE) screen.toggle_pause();
    if (key == SDLK_z) screen.skip(-2);
    if (key == SDLK_x) screen.skip(+2);
    if (key == SDLK_f) screen.pane().follow();
    if (key == SDLK_s) screen.save(save_path);
    if (key == SDLK_l) static_cast<void>(screen.load(save_path));  // the screen shows any error
}

void handle_mouse(Screen& screen, const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) screen.point_at(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) screen.press();
    if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) screen.release();
    if (!screen.pane().contains(screen.mouse())) return;
    if (event.type == SDL_MOUSEWHEEL) screen.pane().zoom(screen.mouse(), event.wheel.y);
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_RIGHT)
        screen.pane().command(screen.mouse());
}

/// Returns false when the player quits.
bool handle_events(Screen& screen, SdlRenderer& renderer, const std::string& save_path) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_RENDER_TARGETS_RESET) renderer.device_reset();
        if (event.type == SDL_KEYDOWN) handle_key(screen, event.key.keysym.sym, save_path);
        handle_mouse(screen, event);
    }
    return true;
}

Vec2 held_arrows() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    return {static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
            static_cast<float>(keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])};
}

Result<void> run(SDL_Renderer* sdl, long frames, const char* named_save) {
    Result<SdlRenderer> renderer = SdlRenderer::make(sdl);
    if (!renderer) return renderer.error();
    Assets assets;
    const Art art = load_art(assets);
    Match match{assets, art};
    Screen screen{match, art};
    const std::string save_path = named_save != nullptr ? named_save : "skirmish.save";
    if (named_save != nullptr) {
        if (Result<void> loaded = screen.load(save_path); !loaded) return loaded;
    }

    DrawList list;
    auto last = std::chrono::steady_clock::now();
    for (long frame = 0; frame != frames && handle_events(screen, *renderer, save_path); ++frame) {
        const auto before = std::exchange(last, std::chrono::steady_clock::now());
        if (held_arrows() != Vec2{}) screen.pane().pan(held_arrows() * (700 * to_seconds(last - before)));
        list.clear();
        screen.show_frame(list, last - before);
        const Status drawn = renderer->render(list, {.clear = Color::rgb(0x141A26)});
        if (!drawn) return drawn;
        SDL_RenderPresent(sdl);
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    const long frames = argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1;
    SDL_Window* window = nullptr;
    SDL_Renderer* sdl = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    const Result<void> result =
        SDL_CreateWindowAndRenderer(Screen::area.width, Screen::area.height, 0, &window, &sdl) == 0
            ? run(sdl, frames, argc > 2 ? argv[2] : nullptr)
            : Error{Code::unsupported, SDL_GetError()};
    if (!result) std::cerr << result.error().message << '\n';
    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
