#include "pan_and_zoom.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::app {
namespace {

constexpr float steps_to_double = 4;
constexpr float key_points_a_second = 900;
/// What a press gives at once, so that a tap between two frames counts.
constexpr float key_tap_points = 16;

void pan(View& view, Vec2 pixels) {
    view.centre = view.centre + pixels * (1 / view.zoom);
}

Vec2 to_vec(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

}  // namespace

bool PanAndZoom::handle(const Event& event, View& view) {
    switch (event.kind) {
        case Event::Kind::press:
            pointer_ = event.at;
            if (options_.any_button_drags || event.button == Button::middle) dragging_ = event.button;
            return false;
        case Event::Kind::release:
            if (dragging_ == event.button) dragging_.reset();
            return false;
        case Event::Kind::move:
            if (dragging_) pan(view, pointer_ - event.at);
            pointer_ = event.at;
            return dragging_.has_value();
        case Event::Kind::wheel: zoom(view, pointer_, event.steps); return true;
        case Event::Kind::key_down:
        case Event::Kind::key_up: return handle_key(event, view);
        case Event::Kind::cancel:
            dragging_.reset();
            left_ = right_ = up_ = down_ = false;
            return false;
        default: return false;
    }
}

bool PanAndZoom::handle_key(const Event& key, View& view) {
    const bool pressed = key.kind == Event::Kind::key_down;
    const auto arrow = [&](bool& held, Vec2 direction) {
        held = pressed;
        if (!pressed || key.repeats) return false;
        pan(view, direction * (key_tap_points * density_));
        return true;
    };
    const auto zoom_key = [&](float steps) {
        if (pressed) zoom(view, view.to_pixel(view.centre), steps);
        return pressed;
    };
    const std::string& name = key.text;
    if (name == "Left") return arrow(left_, {-1, 0});
    if (name == "Right") return arrow(right_, {1, 0});
    if (name == "Up") return arrow(up_, {0, -1});
    if (name == "Down") return arrow(down_, {0, 1});
    if (name == "+" || name == "=" || name == "Keypad +") return zoom_key(1);
    if (name == "-" || name == "Keypad -") return zoom_key(-1);
    return false;
}

bool PanAndZoom::update(float seconds, View& view) const {
    const Vec2 direction =
        to_vec(static_cast<int>(right_) - static_cast<int>(left_), static_cast<int>(down_) - static_cast<int>(up_));
    pan(view, direction * (key_points_a_second * density_ * seconds));
    return direction != Vec2{};
}

void PanAndZoom::zoom(View& view, Pixel anchor, float steps) const {
    // Rounding keeps the powers of two exact, at which sprites are sharp.
    const float power = std::round((std::log2(view.zoom / density_) + steps / steps_to_double) * 1024) / 1024;
    // A view that starts out of range may stay there.
    view.zoom_about(anchor, std::clamp(std::exp2(power) * density_, std::min(options_.min_zoom * density_, view.zoom),
                                       std::max(options_.max_zoom * density_, view.zoom)));
}

}  // namespace tierline::app
