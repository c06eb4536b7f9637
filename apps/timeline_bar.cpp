#include "timeline_bar.hpp"

#include <algorithm>
#include <chrono>

namespace tierline::app {
namespace {

constexpr float bar_height = 28;
constexpr Duration key_step = std::chrono::milliseconds{20};

}  // namespace

bool TimelineBar::handle(const Event& event, Size window, EffectPreview& effect) {
    const auto seek = [&](Duration age) { effect.seek(std::clamp(age, {}, effect.length() - Duration{1})); };
    if (event.kind == Event::Kind::key_down && (event.text == "," || event.text == ".")) {
        seek((effect.age() / key_step + (event.text == "," ? -1 : 1)) * key_step);
        return true;
    }
    if (event.is(Event::Kind::press, Button::left))
        is_dragged_ = event.at.y >= static_cast<float>(window.height) - bar_height;
    if (event.is(Event::Kind::release, Button::left) || event.kind == Event::Kind::cancel) is_dragged_ = false;
    if (!is_dragged_ || (event.kind != Event::Kind::press && event.kind != Event::Kind::move)) return false;
    seek(from_seconds(to_seconds(effect.length()) * event.at.x / static_cast<float>(std::max(window.width, 1))));
    return true;
}

void TimelineBar::draw(Size window, const EffectPreview& effect, DrawList& list) {
    const auto fill = [&](float left, float width, float height, Color color) {
        const float top = static_cast<float>(window.height) - height;
        list.add(Quad{.transform = {left, top, {width, 0}, {0, height}}, .tint = color});
    };
    const float per_second = static_cast<float>(window.width) / to_seconds(effect.length());
    const float played = per_second * to_seconds(effect.age());
    fill(0, static_cast<float>(window.width), bar_height, Color::rgb(0x181C24));
    fill(0, played, bar_height, Color::rgb(0x34507C));
    for (int tenth = 1; std::chrono::milliseconds{100} * tenth < effect.length(); ++tenth)
        fill(per_second * static_cast<float>(tenth) / 10, 1, tenth % 10 == 0 ? 16 : 6, Color::rgb(0x8894A8));
    fill(played - 1, 3, bar_height, white);
}

}  // namespace tierline::app
