#pragma once

#include <limits>
#include <memory>

#include "demo/fingers.hpp"
#include "pan_and_zoom.hpp"

namespace tierline::demo {

/// A time that follows its samples slowly enough to be read.
struct Gauge {
    float milliseconds = 0;
    void add(Duration sample) { milliseconds = mix(milliseconds, 1000 * to_seconds(sample), 0.1F); }
};

/// A battle that someone plays. A window or a web page gives it events and time, and shows its lists.
class Game {
public:
    /// Throws if the art or the map cannot be loaded.
    explicit Game(Settings settings);

    /// Begins another battle, shown as this one is. If that throws, this one goes on.
    void restart(const BattleOptions& options);
    void handle(const app::Event& event);
    /// The view's size in pixels, and how many of them make one point of the screen.
    void resize(Size size, float density = 1);
    /// Runs the ticks that are due, up to `most_ticks`, and returns their number.
    int advance(Duration elapsed, int most_ticks = std::numeric_limits<int>::max());
    /// As `Show::draw`.
    DrawList& draw(Notes notes = {}, const Show::DrawScene& draw_scene = &Scene::draw);

    /// The light changes slowly.
    void set_hour(Hour hour);
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Show& show() const { return round_->show; }
    [[nodiscard]] Commander& commander() const { return round_->commander; }

    bool paused = false;
    bool with_shaders = false;  ///< Whether the back end runs them.
    bool plain = false;         ///< No shader runs, and a pause is not grey.
    bool follows = false;       ///< The camera stays on the first selected unit.
    double speed = 1;
    Gauge update_time, list_time, frame_time;

private:
    /// What lasts for one battle.
    struct Round {
        explicit Round(const Settings& settings) : show(settings) {}

        Show show;
        Commander commander{show};
        Fingers fingers{show, commander};
    };

    void press_key(const std::string& key);
    void place_camera() const;

    Settings settings_;
    std::unique_ptr<Round> round_;
    app::PanAndZoom pan_and_zoom_{{.min_zoom = least_zoom, .max_zoom = most_zoom, .any_button_drags = false}};
    FixedStep step_{Battle::tick_time};
    Color last_ambient_;
    float dimming_ = 1;  ///< How far the light has gone from that to the hour's own.
};

}  // namespace tierline::demo
