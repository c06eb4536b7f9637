#include "pan_and_zoom.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::app {
namespace {

constexpr float steps_to_double = 4;
constexpr float key_pixels_a_second = 900;
/// What a press gives at once, so that a tap between two frames counts.
constexpr float key_tap_pixels = 16;

void pan(View& view, Vec2 pixels) {
    view.centre = view.centre + pixels * (1 / view.zoom);
}

Vec2 to_vec(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

bool PanAndZoom::handle(const SDL_Event& event, View& view) {
    switch (event.type) {
        case SDL_MOUSEMOTION:
            pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            if ((event.motion.state & options_.buttons) == 0) return false;
            pan(view, to_vec(-event.motion.xrel, -event.motion.yrel));
            return true;
        case SDL_MOUSEWHEEL: zoom(view, pointer_, event.wheel.preciseY); return true;
        case SDL_KEYDOWN:
        case SDL_KEYUP: return handle_key(event.key, view);
        default: return false;
    }
}

bool PanAndZoom::handle_key(const SDL_KeyboardEvent& key, View& view) {
    const bool pressed = key.state == SDL_PRESSED;
    const auto arrow = [&](bool& held, Vec2 direction) {
        held = pressed;
        if (!pressed || key.repeat != 0) return false;
        pan(view, direction * key_tap_pixels);
        return true;
    };
    const auto zoom_key = [&](float steps) {
        if (pressed) zoom(view, view.to_pixel(view.centre), steps);
        return pressed;
    };
    switch (key.keysym.sym) {
        case SDLK_LEFT: return arrow(left_, {-1, 0});
        case SDLK_RIGHT: return arrow(right_, {1, 0});
        case SDLK_UP: return arrow(up_, {0, -1});
        case SDLK_DOWN: return arrow(down_, {0, 1});
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS: return zoom_key(1);
        case SDLK_MINUS:
        case SDLK_KP_MINUS: return zoom_key(-1);
        default: return false;
    }
}

bool PanAndZoom::update(float seconds, View& view) const {
    const Vec2 direction =
        to_vec(static_cast<int>(right_) - static_cast<int>(left_), static_cast<int>(down_) - static_cast<int>(up_));
    pan(view, direction * (key_pixels_a_second * seconds));
    return direction != Vec2{};
}

void PanAndZoom::zoom(View& view, Pixel anchor, float steps) const {
    // Rounding keeps the powers of two exact, at which sprites are sharp.
    const float power = std::round((std::log2(view.zoom) + steps / steps_to_double) * 1024) / 1024;
    // A view that starts out of range may stay there.
    view.zoom_about(anchor, std::clamp(std::exp2(power), std::min(options_.min_zoom, view.zoom),
                                       std::max(options_.max_zoom, view.zoom)));
}

}  // namespace tierline::app
