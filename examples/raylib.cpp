// A scene in a raylib 6 window, under raylib's own drawing. `example_raylib N` closes after N frames.
// raylib has a Color, an Image and a Font of its own, so Tierline's names keep their namespace here.

#include <cstdlib>
#include <iostream>

#include <raylib.h>
#include <rlgl.h>

#include <tierline/gl_renderer.hpp>

#include "patrol.hpp"

namespace {

tierline::Result<void> run(long frames) {
    tierline::Assets assets;
    tierline::Scene scene{assets};
    if (auto ready = patrol::set_up(scene); !ready) return ready;
    auto renderer = tierline::GlRenderer::make(rlGetProcAddress);
    if (!renderer) return renderer.error();

    patrol::Loop loop;
    for (long frame = 0; frame != frames && !WindowShouldClose(); ++frame) {
        BeginDrawing();
        ClearBackground(Color{74, 112, 64, 255});
        DrawCircle(GetScreenWidth() / 2, GetScreenHeight() / 2, 150, BEIGE);

        rlDrawRenderBatchActive();  // raylib holds its shapes back, and these belong under the scene
        const tierline::Size size{GetRenderWidth(), GetRenderHeight()};
        if (const tierline::Status drawn = renderer->render(loop.frame(scene, size), size); !drawn) return drawn;

        DrawText(TextFormat("%zu tasks", scene.size()), 12, 10, 20, RAYWHITE);
        EndDrawing();
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(640, 480, "Tierline in raylib");
    if (!IsWindowReady()) return EXIT_FAILURE;
    // The renderer goes before the window and its context do.
    const tierline::Result<void> result = run(argc > 1 ? std::strtol(argv[1], nullptr, 10) : -1);
    if (!result) std::cerr << result.error().message << '\n';
    CloseWindow();
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
