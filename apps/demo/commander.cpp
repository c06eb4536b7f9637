#include "demo/commander.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::demo {
namespace {

// Lengths on the screen are in points, each `Show::density` pixels long.

/// A press that moves less than this is a click.
constexpr float click_slack = 4;
constexpr float fingertip_reach = 8;
constexpr float group_reach = 48;
/// The soft edge of a sprite lets a click through.
constexpr std::uint8_t solid_alpha = 160;

IntRect pixels_between(Pixel a, Pixel b) {
    const auto left = static_cast<int>(std::floor(std::min(a.x, b.x)));
    const auto top = static_cast<int>(std::floor(std::min(a.y, b.y)));
    return {left, top, static_cast<int>(std::floor(std::max(a.x, b.x))) - left + 1,
            static_cast<int>(std::floor(std::max(a.y, b.y))) - top + 1};
}

}  // namespace

void Commander::handle(const app::Event& event) {
    using enum app::Event::Kind;
    if (event.kind == move || event.kind == release) drag_to(event.at);
    if (event.is(press, app::Button::left)) begin_drag(event.at);
    if (event.is(release, app::Button::left)) end_drag(event.shift);
    if (event.is(press, app::Button::right)) send(event.at);
    if (event.kind == cancel) cancel_drag();
}

void Commander::begin_drag(Pixel at) {
    steering_ = on_minimap(at);
    if (!steering_) drag_start_ = at;
    drag_to(at);
}

void Commander::drag_to(Pixel at) {
    pointer_ = at;
    if (steering_) show_.camera.centre = show_.minimap().to_projected(at);
}

void Commander::end_drag(bool adding) {
    if (drag_start_) {
        Battle& battle = show_.battle;
        const std::optional<IntRect> area = band();
        std::vector<TaskId> tasks = area ? battle.scene().pick_all(view_of_units(), *area, solid_alpha)
                                         : std::vector{battle.scene().pick(view_of_units(), pointer_, solid_alpha)};
        if (adding) tasks.insert(tasks.end(), battle.selected().begin(), battle.selected().end());
        battle.select(tasks);
    }
    cancel_drag();
}

void Commander::cancel_drag() {
    drag_start_.reset();
    steering_ = false;
}

void Commander::tap(Pixel at) {
    Battle& battle = show_.battle;
    if (std::ranges::any_of(pick_around(at, fingertip_reach), [&](TaskId task) { return battle.commands(task); })) {
        battle.select(pick_around(at, group_reach));
    } else {
        send(at);
    }
}

void Commander::select_all() {
    std::vector<TaskId> tasks;
    for (const Body& body : show_.battle.world().armies[west].bodies) tasks.push_back(body.unit);
    show_.battle.select(tasks);
}

bool Commander::on_minimap(Pixel at) const {
    const Rect minimap = show_.minimap().viewport;
    return show_.with_hud && minimap.contains(at.x, at.y);
}

std::optional<IntRect> Commander::band() const {
    if (!drag_start_) return std::nullopt;
    const Vec2 moved = pointer_ - *drag_start_;
    if (std::max(std::abs(moved.x), std::abs(moved.y)) < click_slack * show_.density()) return std::nullopt;
    return pixels_between(*drag_start_, pointer_);
}

void Commander::send(Pixel at) {
    const View view = on_minimap(at) ? show_.minimap() : show_.camera;
    show_.battle.send(show_.battle.ground_at(view.to_projected(at)));
}

View Commander::view_of_units() const {
    View view = show_.view();
    view.layers = {show_.battle.world().layers.field, show_.battle.world().layers.air};
    return view;
}

std::vector<TaskId> Commander::pick_around(Pixel at, float reach) const {
    const Vec2 corner = Vec2{reach, reach} * show_.density();
    return show_.battle.scene().pick_all(view_of_units(), pixels_between(at + corner * -1, at + corner), solid_alpha);
}

}  // namespace tierline::demo
