#include "demo/fingers.hpp"

#include <algorithm>
#include <utility>

namespace tierline::demo {
namespace {

/// In points: a finger that moves less than this still taps.
constexpr float tap_slack = 10;
constexpr Duration rest_time = 400ms;

}  // namespace

void Fingers::handle(const app::Event& event) {
    using enum app::Event::Kind;
    if (event.kind == finger_down) put_down(event);
    if (event.kind == finger_move && down_.contains(event.finger)) slide(event);
    if (event.kind == finger_up && down_.contains(event.finger)) lift(event);
    if (event.kind == cancel) down_.clear();
}

void Fingers::put_down(const app::Event& event) {
    if (down_.size() == 2) return;
    down_[event.finger] = event.at;
    began_ = event.time;
    if (down_.size() == 2) {
        commander_.cancel_drag();
        gesture_ = Gesture::pan;
    } else if (commander_.on_minimap(event.at)) {
        commander_.begin_drag(event.at);
        gesture_ = Gesture::drag;
    } else {
        gesture_ = Gesture::tap;
    }
}

void Fingers::slide(const app::Event& event) {
    Pixel& at = down_[event.finger];
    if (gesture_ == Gesture::tap) {
        if (length(event.at - at) < tap_slack * show_.density()) return;
        gesture_ = event.time - began_ < rest_time ? Gesture::pan : Gesture::drag;
        if (gesture_ == Gesture::drag) commander_.begin_drag(at);
    }
    const Pixel from = std::exchange(at, event.at);
    const auto other = std::ranges::find_if(down_, [&](const auto& each) { return each.first != event.finger; });
    if (gesture_ == Gesture::drag) {
        commander_.drag_to(at);
    } else if (other == down_.end()) {
        show_.camera.centre = show_.camera.centre + (from - at) * (1 / show_.camera.zoom);
    } else {
        pan_and_pinch(from, at, other->second);
    }
}

void Fingers::lift(const app::Event& event) {
    down_.erase(event.finger);
    if (gesture_ == Gesture::tap) commander_.tap(event.at);
    if (gesture_ == Gesture::drag) commander_.end_drag(false);
}

/// Keeps the ground that is halfway between the two fingers there.
void Fingers::pan_and_pinch(Pixel from, Pixel to, Pixel other) {
    View& camera = show_.camera;
    const float spread = std::max(length(to - other), 1.F) / std::max(length(from - other), 1.F);
    camera.zoom_about(other + (from - other) * 0.5F,
                      std::clamp(camera.zoom * spread, least_zoom * show_.density(), most_zoom * show_.density()));
    camera.centre = camera.centre + (from - to) * (0.5F / camera.zoom);
}

}  // namespace tierline::demo
