#include "view_command.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "live_preview.hpp"
#include "pan_and_zoom.hpp"
#include "timeline_bar.hpp"
#include "window.hpp"

namespace tierline::app {
namespace {

using namespace std::chrono_literals;

class Viewer {
public:
    Viewer(const ViewSettings& settings, LivePreview& live)
        : path_(settings.preview.path), live_(live), window_({.title = path_, .backend = settings.backend}) {
        fit();
    }

    void run() {
        using Clock = std::chrono::steady_clock;
        Clock::time_point last_frame = Clock::now();
        Clock::time_point last_look = last_frame;
        while (handle_events()) {
            const Clock::time_point now = Clock::now();
            const Duration elapsed = now - std::exchange(last_frame, now);
            if (now - last_look > 200ms) {
                last_look = now;
                refresh();
            }
            camera_.update(to_seconds(elapsed), view_);
            if (!paused_) live_.current().advance(elapsed);
            show_title();
            draw();
            // Where nothing waits for the display, this keeps a core free.
            std::this_thread::sleep_until(now + 8ms);
        }
    }

private:
    /// False once the user has asked to quit.
    bool handle_events() {
        while (const std::optional<Event> event = window_.poll()) {
            const std::string key = event->new_key();
            if (event->kind == Event::Kind::quit || key == "Escape") return false;
            if (key == "F") fit();
            if (key == "1") view_.zoom = 1;
            if (key == "Space") paused_ = !paused_;
            EffectPreview* effect = live_.current().effect();
            if (effect != nullptr && timeline_.handle(*event, window_.size(), *effect)) {
                paused_ = true;
            } else {
                camera_.handle(*event, view_);
            }
        }
        return true;
    }

    void fit() {
        view_.viewport = {0, 0, window_.size().width, window_.size().height};
        const Rect canvas = live_.current().canvas();
        view_.fit({canvas.x, canvas.y, std::max(canvas.width, 1.0F), std::max(canvas.height, 1.0F)});
        // Whole zooms keep pixel art even.
        if (view_.zoom > 1)
            view_.zoom = std::min(std::floor(view_.zoom), live_.current().effect() != nullptr ? 4.F : 8.F);
    }

    /// A reloaded effect keeps its age, so that an artist can tune one paused moment.
    void refresh() {
        const EffectPreview* before = live_.current().effect();
        const Duration age = before != nullptr ? before->age() : Duration{};
        if (!live_.refresh()) return;
        if (!live_.error().empty()) fmt::print(stderr, "tierline: {}\n", live_.error());
        if (EffectPreview* effect = live_.current().effect()) effect->seek(std::min(age, effect->length() - 1ns));
    }

    void show_title() {
        std::string title = live_.error().empty() ? path_ : "Not reloaded: " + live_.error();
        if (const EffectPreview* effect = live_.current().effect(); effect != nullptr && paused_)
            title += fmt::format(" at {:.2f} s of {:.2f}", to_seconds(effect->age()), to_seconds(effect->length()));
        if (title != title_) window_.set_title(title_ = title);
    }

    void draw() {
        view_.viewport = {0, 0, window_.size().width, window_.size().height};
        view_.filter = view_.zoom < 1 ? Filter::linear : Filter::nearest;
        list_.clear();
        live_.current().scene().draw(live_.current().view_of(view_), list_);
        if (const EffectPreview* effect = live_.current().effect()) TimelineBar::draw(window_.size(), *effect, list_);
        if (!live_.error().empty()) {
            list_.add(Quad{.transform = {.across = {static_cast<float>(view_.viewport.width), 0}, .down = {0, 8}},
                           .tint = Color::rgb(0xD03030)});
        }
        const Color background = live_.current().background();
        window_.present(list_, background.a == 255 ? background : Color::rgb(0x404048));
    }

    std::string path_, title_ = path_;
    LivePreview& live_;
    Window window_;
    PanAndZoom camera_{{.min_zoom = 1.0F / 64, .max_zoom = 32}};
    TimelineBar timeline_;
    View view_;
    DrawList list_;
    bool paused_ = false;
};

}  // namespace

void run_view(const ViewSettings& settings) {
    LivePreview live{settings.preview};
    if (!has_display()) throw std::runtime_error{"there is no display for a window; `tierline render` draws to a file"};
    Viewer{settings, live}.run();
}

}  // namespace tierline::app
