// A scene on a web page's canvas, with Emscripten and WebGL 2. See docs/web.md for how to build it.

#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>

#include <emscripten/html5.h>

#include <tierline/gl_renderer.hpp>

#include "../patrol.hpp"

using namespace tierline;

namespace {

constexpr const char* canvas = "#canvas";
constexpr Size canvas_size{640, 480};

struct Game {
    Assets assets;
    Scene scene{assets};
    patrol::Loop loop;
    std::optional<GlRenderer> renderer;
};

Result<void> start(Game& game) {
    if (Result<void> ready = patrol::set_up(game.scene); !ready) return ready;
    emscripten_set_canvas_element_size(canvas, canvas_size.width, canvas_size.height);

    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context(canvas, &attributes));
    Result<GlRenderer> renderer = GlRenderer::make(emscripten_webgl_get_proc_address, {.restore_gl_state = false});
    if (!renderer) return renderer.error();
    game.renderer = std::move(*renderer);
    return {};
}

/// Returning true asks the browser to give the context back.
bool on_context_lost(int /*type*/, const void* /*reserved*/, void* data) {
    if (auto& renderer = static_cast<Game*>(data)->renderer) renderer->device_reset();
    return true;
}

bool on_frame(double /*time*/, void* data) {
    Game& game = *static_cast<Game*>(data);
    const DrawList& list = game.loop.frame(game.scene, canvas_size);
    if (game.renderer && !emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())) {
        const Status drawn = game.renderer->render(list, canvas_size, {.clear = Color::rgb(0x4A7040)});
        if (!drawn) std::cerr << drawn.message() << '\n';
    }
    return true;
}

}  // namespace

int main() try {
    // The browser calls back after main has returned.
    static Game game;
    if (const Result<void> started = start(game); !started) {
        std::cerr << started.error().message << '\n';
        return EXIT_FAILURE;
    }
    emscripten_set_webglcontextlost_callback(canvas, &game, false, on_context_lost);
    emscripten_request_animation_frame_loop(on_frame, &game);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
