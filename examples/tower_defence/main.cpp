// A small tower-defence game: `tower_defence [FRAMES [MAP]]`. This file loads the art and runs SDL's loop.

#include <cstdlib>
#include <iostream>

#include <SDL.h>

#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/font_file.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/sdl_renderer.hpp>

#include "hud.hpp"

using namespace defence;

namespace {

/// The art is the game's own, so a fault in it is a bug, and `*` aborts with the message.
Art load_art(Assets& assets) {
    const auto sheet = [&](const std::string& name) { return *load_sheet(assets, ART "/" + name + ".json"); };
    const Sheet tank = sheet("tank");
    const Sheet sparks = sheet("sparks");
    const Map kit = *load_map(assets, ART "/walls.tmx");
    return {.walker = *sheet("walker").clip("walk"),
            .hull = *tank.clip("hull"),
            .turret = *tank.clip("turret"),
            .missile = *sparks.clip("missile"),
            .blast = *sheet("blast").clip("blast"),
            .glow = *sparks.clip("glow"),
            .burst = *load_effect(assets, ART "/effects/burst.effect.json"),
            .rubble = *load_effect(assets, ART "/effects/rubble.effect.json"),
            .font = *load_grid_font(assets, ART "/font.png", {.frame_size = {10, 16}}),
            .panel = {load_sheet(assets, ART "/panel.png")->frames[0].frame, {8, 8, 8, 8}},
            .kit = kit,
            .walls = *kit.terrain_set("Walls")};
}

/// Returns false when the player quits.
bool handle_events(Hud& hud, SdlRenderer& renderer) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_RENDER_TARGETS_RESET) renderer.device_reset();
        if (event.type == SDL_MOUSEMOTION) hud.point_at(event.motion.x, event.motion.y);
        if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) hud.drag();
        if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) hud.click();
        if (event.type == SDL_KEYUP && event.key.keysym.sym == SDLK_ESCAPE) hud.toggle_menu();
    }
    return true;
}

Result<void> run(SDL_Renderer* sdl, long frames, const std::string& map_path) {
    Assets assets;
    const Result<Map> map = load_map(assets, map_path);
    if (!map) return map.error();
    const Art art = load_art(assets);
    Result<SdlRenderer> renderer = SdlRenderer::make(sdl);
    if (!renderer) return renderer.error();
    Game game{assets, *map, art};
    if (Result<void> ready = game.set_up(); !ready) return ready;
    Hud hud{game, *map, art};

    FixedStep step{40ms};
    DrawList list;
    auto last = std::chrono::steady_clock::now();
    for (long frame = 0; frame != frames && handle_events(hud, *renderer); ++frame) {
        const auto before = std::exchange(last, std::chrono::steady_clock::now());
        for (int ticks = step.advance(last - before); ticks > 0; --ticks) game.update(step.tick(), hud.menu_open());
        list.clear();
        hud.draw(list, step.between_ticks());
        const Status drawn = renderer->render(list, {.clear = map->background});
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
    const Result<void> result = SDL_CreateWindowAndRenderer(screen.width, screen.height, 0, &window, &sdl) == 0
                                    ? run(sdl, frames, argc > 2 ? argv[2] : ART "/valley.tmx")
                                    : Error{Code::unsupported, SDL_GetError()};
    if (!result) std::cerr << result.error().message << '\n';
    SDL_DestroyRenderer(sdl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
