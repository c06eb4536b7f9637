#include <chrono>
#include <memory>
#include <thread>

#include <fmt/format.h>

#include "demo/show.hpp"
#include "pan_and_zoom.hpp"
#include "window.hpp"

namespace tierline::demo {
namespace {

using Clock = std::chrono::steady_clock;

/// A press that moves less than this many pixels is a click.
constexpr int click_slack = 4;
/// The soft edge of a sprite lets a click through.
constexpr std::uint8_t solid_alpha = 160;
/// For a driver that does not wait for the display.
constexpr Duration shortest_frame = 8ms;
constexpr float seconds_to_dim = 0.8F;
constexpr const char* controls =
    "Click or drag: select   Right click: send   A: all\n"
    "Arrows, middle drag: pan   Wheel: zoom   Space: pause\n"
    "T: day, dusk, night   C: follow   [ ]: speed   F: fog\n"
    "O: overdraw   N: new   H: help   F1: inspect";

Pixel pixel_at(int x, int y) {
    return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

/// A time that follows its samples slowly enough to be read.
struct Gauge {
    float milliseconds = 0;
    void add(Duration sample) { milliseconds = mix(milliseconds, 1000 * to_seconds(sample), 0.1F); }
};

class Game {
public:
    explicit Game(Settings settings) : settings_(std::move(settings)) {}

    void run() {
        FixedStep step{Battle::tick_time};
        for (Clock::time_point last = Clock::now(); !closed_ && frames_ != settings_.frames;) {
            std::this_thread::sleep_until(last + shortest_frame);
            const Duration elapsed = Clock::now() - last;
            last += elapsed;
            frame_time_.add(elapsed);

            while (const std::optional<SDL_Event> event = window_.poll()) handle(*event);
            pan_and_zoom_.update(to_seconds(elapsed), show_->camera);
            show_->battle.set_speed(paused_ ? 0 : speed_);
            for (int ticks = step.advance(elapsed); ticks > 0 && frames_ != settings_.frames; --ticks, ++frames_) {
                show_->battle.tick();
            }
            show_->camera.between_ticks = step.between_ticks();
            present(elapsed);
        }
    }

private:
    void present(Duration elapsed) {
        place_camera();
        dimming_ = std::min(dimming_ + to_seconds(elapsed) / seconds_to_dim, 1.F);
        show_->camera.ambient = mix(last_ambient_, ambient_at(settings_.hour), dimming_);
        const DrawList& list = show_->draw(notes(), elapsed);
        update_time_.add(show_->stats.update_time);
        list_time_.add(show_->stats.cull_time + show_->stats.order_time + show_->stats.list_time);
        window_.present(list, show_->battle.background());
    }

    void place_camera() {
        View& camera = show_->camera;
        camera.viewport = {0, 0, window_.size().width, window_.size().height};
        const std::span selected = show_->battle.selected();
        if (follows_ && !selected.empty()) {
            const Scene& scene = show_->battle.scene();
            if (const std::optional<Vec3> at = scene.position(selected[0], camera))
                camera.centre = scene.projection().project(*at);
        }
        camera.keep_within(show_->hud.charted());
    }

    [[nodiscard]] Notes notes() const {
        Notes notes{
            .corner = fmt::format("\nUpdate {:.1f} ms, list {:.1f} ms\nFrame {:.1f} ms on {}\nTime {:.0f} s, {}",
                                  update_time_.milliseconds, list_time_.milliseconds, frame_time_.milliseconds,
                                  app::name_of(window_.backend()), to_seconds(show_->battle.time()),
                                  paused_ ? "paused" : fmt::format("speed {}", speed_)),
            .footer = with_help_ ? controls : "",
            .banner = show_->battle.over() ? "\nPress N for a new battle" : "",
            .band = band()};
        if (const std::size_t count = show_->battle.selected().size(); count > 0) {
            notes.corner += fmt::format("\n{} selected", count);
        }
        return notes;
    }

    void handle(const SDL_Event& event) {
        if (show_->inspector.open && show_->overlay.handle(event)) return;
        pan_and_zoom_.handle(event, show_->camera);
        switch (event.type) {
            case SDL_QUIT: closed_ = true; break;
            case SDL_KEYDOWN:
                if (event.key.repeat == 0) press_key(event.key.keysym.sym);
                break;
            case SDL_MOUSEMOTION: point_at({event.motion.x, event.motion.y}); break;
            case SDL_MOUSEBUTTONDOWN: press(event.button); break;
            case SDL_MOUSEBUTTONUP: release(event.button); break;
            default: break;
        }
    }

    void press_key(SDL_Keycode key) {
        switch (key) {
            case SDLK_ESCAPE:
            case SDLK_q: closed_ = true; break;
            case SDLK_SPACE: paused_ = !paused_; break;
            case SDLK_LEFTBRACKET: speed_ = std::max(speed_ / 2, 0.125); break;
            case SDLK_RIGHTBRACKET: speed_ = std::min(speed_ * 2, 4.0); break;
            case SDLK_f: show_->with_fog = !show_->with_fog; break;
            case SDLK_t:
                settings_.hour =
                    settings_.hour == Hour::night ? Hour::day : static_cast<Hour>(static_cast<int>(settings_.hour) + 1);
                last_ambient_ = show_->camera.ambient;
                dimming_ = 0;
                break;
            case SDLK_c: follows_ = !follows_; break;
            case SDLK_o: show_->with_overdraw = !show_->with_overdraw; break;
            case SDLK_h: with_help_ = !with_help_; break;
            case SDLK_F1: show_->inspector.open = !show_->inspector.open; break;
            case SDLK_a: select_all(); break;
            case SDLK_n:
                ++settings_.battle.seed;
                show_ = std::make_unique<Show>(settings_);
                break;
            default: break;
        }
    }

    [[nodiscard]] bool on_minimap() const {
        const IntRect minimap = show_->hud.minimap(show_->camera).viewport;
        return show_->with_hud && minimap.contains(pointer_.x, pointer_.y);
    }

    [[nodiscard]] Projected under_pointer(bool through_minimap) const {
        const View view = through_minimap ? show_->hud.minimap(show_->camera) : show_->camera;
        return view.to_projected(pixel_at(pointer_.x, pointer_.y));
    }

    void point_at(SDL_Point point) {
        pointer_ = point;
        if (steering_) show_->camera.centre = under_pointer(true);
    }

    void press(const SDL_MouseButtonEvent& button) {
        pointer_ = {button.x, button.y};
        if (button.button == SDL_BUTTON_RIGHT) show_->battle.send(show_->battle.ground_at(under_pointer(on_minimap())));
        if (button.button != SDL_BUTTON_LEFT) return;
        steering_ = on_minimap();
        if (!steering_) drag_start_ = pointer_;
        point_at(pointer_);
    }

    void release(const SDL_MouseButtonEvent& button) {
        if (button.button != SDL_BUTTON_LEFT) return;
        point_at({button.x, button.y});
        if (drag_start_) select((SDL_GetModState() & KMOD_SHIFT) != 0);
        drag_start_.reset();
        steering_ = false;
    }

    [[nodiscard]] std::optional<IntRect> band() const {
        if (!drag_start_) return std::nullopt;
        const auto [left, right] = std::minmax(drag_start_->x, pointer_.x);
        const auto [top, bottom] = std::minmax(drag_start_->y, pointer_.y);
        if (std::max(right - left, bottom - top) < click_slack) return std::nullopt;
        return IntRect{left, top, right - left + 1, bottom - top + 1};
    }

    void select(bool adding) {
        Battle& battle = show_->battle;
        View view = show_->view();
        view.layers = {battle.world().layers.field, battle.world().layers.air};
        const std::optional<IntRect> area = band();
        std::vector<TaskId> tasks =
            area ? battle.scene().pick_all(view, *area, solid_alpha)
                 : std::vector{battle.scene().pick(view, pixel_at(pointer_.x, pointer_.y), solid_alpha)};
        if (adding) tasks.insert(tasks.end(), battle.selected().begin(), battle.selected().end());
        battle.select(tasks);
    }

    void select_all() {
        std::vector<TaskId> tasks;
        for (const Body& body : show_->battle.world().armies[west].bodies) tasks.push_back(body.unit);
        show_->battle.select(tasks);
    }

    Settings settings_;
    // Before the window, so that a bad map opens none.
    std::unique_ptr<Show> show_ = std::make_unique<Show>(settings_);
    app::Window window_{
        {.title = "Tierline", .size = settings_.size, .backend = settings_.backend, .cpu = settings_.cpu}};
    app::PanAndZoom pan_and_zoom_{{.min_zoom = 0.25F, .max_zoom = 4, .buttons = SDL_BUTTON_MMASK}};

    SDL_Point pointer_{};
    std::optional<SDL_Point> drag_start_;
    bool steering_ = false;  ///< The minimap is being dragged.
    bool closed_ = false, paused_ = false, with_help_ = true, follows_ = false;
    double speed_ = 1;
    Color last_ambient_;
    float dimming_ = 1;  ///< How far the light has gone from that to the hour's own.
    int frames_ = 0;
    Gauge update_time_, list_time_, frame_time_;
};

}  // namespace

void play_in_window(const Settings& settings) {
    Game{settings}.run();
}

}  // namespace tierline::demo
