#include <chrono>
#include <memory>
#include <thread>

#include <fmt/format.h>

#include <tierline/inspector.hpp>

#include "demo/game.hpp"
#include "demo/outlets.hpp"
#include "imgui_overlay.hpp"
#include "warnings.hpp"
#include "window.hpp"

namespace tierline::demo {
namespace {

using Clock = std::chrono::steady_clock;

/// For a driver that does not wait for the display.
constexpr Duration shortest_frame = 8ms;
constexpr const char* controls =
    "Click or drag: select   Right click: send   A: all\n"
    "Arrows, middle drag: pan   Wheel: zoom   Space: pause\n"
    "T: day, dusk, night   C: follow   [ ]: speed   F: fog\n"
    "O: overdraw  P: plain  N: new  H: help  F1: inspect";

/// The game in a window, with the inspector.
class Desktop {
public:
    explicit Desktop(const Settings& settings)
        : game_(settings),
          window_({.title = "Tierline", .size = settings.size, .backend = settings.backend, .cpu = settings.cpu}) {
        app::print_warnings(game_.show().battle.map().warnings);
        game_.with_shaders = app::runs_shaders(window_.backend());
        close_inspector();
    }

    void run() {
        std::optional<int> ticks_left = game_.settings().frames;
        for (Clock::time_point last = Clock::now(); !closed_ && ticks_left != 0;) {
            std::this_thread::sleep_until(last + shortest_frame);
            const Duration elapsed = Clock::now() - last;
            last += elapsed;

            while (const std::optional<app::Event> event = window_.poll()) handle(*event);
            game_.resize(window_.size());
            if (ticks_left) {
                *ticks_left -= game_.advance(elapsed, *ticks_left);
            } else {
                game_.advance(elapsed);
            }
            present(elapsed);
        }
    }

private:
    void handle(const app::Event& event) {
        if (inspector_->open && overlay_.handle(event)) return;
        game_.handle(event);
        const std::string key = event.new_key();
        if (event.kind == app::Event::Kind::quit || key == "Escape" || key == "Q") closed_ = true;
        if (key == "H") with_help_ = !with_help_;
        if (key == "F1") inspector_->open = !inspector_->open;
        if (key == "N") {
            BattleOptions next = game_.settings().battle;
            ++next.seed;
            game_.restart(next);
            close_inspector();
        }
    }

    /// It also forgets the tasks that it has seen.
    void close_inspector() {
        inspector_ = std::make_unique<Inspector>();
        inspector_->open = false;
    }

    void present(Duration elapsed) {
        const bool inspecting = inspector_->open;
        if (inspecting) overlay_.begin_frame(window_.size(), elapsed);
        DrawList& list = game_.draw(notes(), [this](const Scene& scene, const View& view, DrawList& into) {
            return inspector_->draw(scene, view, into);
        });
        if (inspecting) overlay_.end_frame(list);
        app::accept_text(window_.sdl_window(), inspecting && overlay_.wants_text());
        window_.present(list, game_.show().battle.background());
    }

    [[nodiscard]] Notes notes() const {
        const Battle& battle = game_.show().battle;
        Notes notes{.corner = fmt::format(
                        "\nUpdate {:.1f} ms, list {:.1f} ms\nFrame {:.1f} ms on {}\nTime {:.0f} s, {}",
                        game_.update_time.milliseconds, game_.list_time.milliseconds, game_.frame_time.milliseconds,
                        app::name_of(window_.backend()), to_seconds(battle.time()),
                        game_.paused ? "paused" : fmt::format("speed {}", game_.speed)),
                    .footer = with_help_ ? controls : "",
                    .banner = battle.over() ? "\nPress N for a new battle" : ""};
        if (!battle.selected().empty()) notes.corner += fmt::format("\n{} selected", battle.selected().size());
        return notes;
    }

    // Before the window, so that a bad map opens none.
    Game game_;
    app::Window window_;
    app::ImGuiOverlay overlay_;
    std::unique_ptr<Inspector> inspector_;
    bool closed_ = false, with_help_ = true;
};

}  // namespace

void play_in_window(const Settings& settings) {
    Desktop{settings}.run();
}

}  // namespace tierline::demo
