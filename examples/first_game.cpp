// The game of docs/first-game.md. Without the lines of the later steps, it is the program of an earlier one.

#include <cstdlib>
#include <iostream>

#include <SDL.h>

#include <tierline/formats/effect_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/sdl_renderer.hpp>
#include <tierline/tierline.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

int run_game(SDL_Renderer* window, long frames) {
    Assets assets;
    Scene scene{assets, Projection::isometric()};
    const Layer ground = scene.add_layer("ground", Sort::by_creation);
    const Layer units = scene.add_layer("units", Sort::by_box);
    View view{.viewport = {0, 0, 800, 450}};
    DrawList list;
    SdlRenderer renderer = *SdlRenderer::make(window);

    // Step 2 {
    const Map map = *load_map(assets, ART "/valley.tmx");
    const PlacedMap placed = *add_map(scene, map, {.ground = ground, .sorted = units});
    const Vec3 start{1330, 1640};
    view.centre = scene.projection().project(start);
    // }

    // Step 3 {
    const Sheet tank_art = *load_sheet(assets, ART "/tank.json");
    const Look blue{.team = Color::rgb(0x2673FF)};
    const TaskId tank = scene.add(Sprite{*tank_art.clip("hull"), blue}, {.layer = units, .at = start});
    scene.add(Sprite{*tank_art.clip("turret"), blue}, {.parent = tank, .sub = 1});
    // }

    // Step 4 {
    ScriptId driving;
    const auto drive_to = [&](Pixel mouse) {
        scene.stop(driving);
        driving = scene.run(tank, fly_to, scene.to_world(view, mouse), Flight{.speed = 110});
    };
    // }

    // Step 5 {
    const Clip walker = *load_sheet(assets, ART "/walker.json")->clip("idle");
    const Clip missile = *load_sheet(assets, ART "/sparks.json")->clip("missile");
    const Effect explosion = *load_effect(assets, ART "/effects/rubble.effect.json");
    const TaskId enemies = scene.add(Group{});
    for (const Vec3 offset : {Vec3{110, -60}, Vec3{130, 40}, Vec3{-110, 190}}) {
        scene.add(Sprite{walker, {.team = Color::rgb(0xFF471A)}},
                  {.layer = units, .at = start + offset, .parent = enemies, .needs = Sight::visible});
    }
    const auto hit = [&](Self shot, TaskId enemy) {
        scene.add(explosion, {.layer = units, .at = shot.position()});
        scene.end(enemy);
    };
    const auto shoot_at = [&](Pixel mouse) {
        const TaskId picked = scene.pick(view, mouse);
        if (scene.parent(picked) != enemies) return;
        scene.add(Projectile{Sprite{missile}, picked, {.arc = 30, .rotates = true}, hit},
                  {.layer = units, .at = scene.position(tank).value_or(start)});
    };
    // }

    // Step 6 {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 2304, 2304}});
    view.fog = &fog;
    scene.every(tank, 50ms, [&](Self self) {
        fog.dim();
        fog.reveal(self.position(), 170);
    });
    // }

    for (Uint64 last = SDL_GetTicks64(); frames != 0; --frames) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return 0;
            // Step 4 {
            if (event.type != SDL_MOUSEBUTTONDOWN) continue;
            const Pixel mouse{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
            if (event.button.button == SDL_BUTTON_RIGHT) drive_to(mouse);
            // }
            // Step 5 {
            if (event.button.button == SDL_BUTTON_LEFT) shoot_at(mouse);
            // }
        }
        const Uint64 now = SDL_GetTicks64();
        scene.update(std::chrono::milliseconds{now - last});
        last = now;

        list.clear();
        scene.draw(view, list);
        renderer.render(list, {.clear = Color::rgb(0x305070)});
        SDL_RenderPresent(window);
    }
    return 0;
}

}  // namespace

int main(int count, char** arguments) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(800, 450, 0, &window, &renderer) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    // An argument is the number of frames to close after.
    const int status = run_game(renderer, count > 1 ? std::strtol(arguments[1], nullptr, 10) : -1);
    SDL_Quit();
    return status;
}
