#pragma once

#include <optional>

#include <tierline/view.hpp>

#include "event.hpp"

namespace tierline::app {

/// Moves a view as the player asks: dragging and the arrow keys pan; the wheel, + and - zoom.
class PanAndZoom {
public:
    struct Options {
        float min_zoom = 1.0F / 16, max_zoom = 16;
        /// Otherwise only the middle one does.
        bool any_button_drags = true;
    };

    PanAndZoom() = default;
    explicit PanAndZoom(Options options) : options_(options) {}

    /// Give it every event. True if the view changed.
    bool handle(const Event& event, View& view);
    /// Call it once a frame, for the arrow keys that are held. True if the view changed.
    bool update(float seconds, View& view) const;
    /// Pixels for each point of the screen. The speed of the keys and the limits of the zoom are in points.
    void set_density(float density) { density_ = density; }

private:
    void zoom(View& view, Pixel anchor, float steps) const;
    bool handle_key(const Event& key, View& view);

    Options options_;
    float density_ = 1;
    Pixel pointer_;
    std::optional<Button> dragging_;
    bool left_ = false, right_ = false, up_ = false, down_ = false;
};

}  // namespace tierline::app
