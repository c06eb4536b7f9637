#pragma once

#include <tierline/view.hpp>

#include "video.hpp"

namespace tierline::app {

/// Moves a view as the player asks: dragging and the arrow keys pan; the wheel, + and - zoom.
class PanAndZoom {
public:
    struct Options {
        float min_zoom = 1.0F / 16, max_zoom = 16;
        /// The mouse buttons that drag.
        Uint32 buttons = SDL_BUTTON_LMASK | SDL_BUTTON_MMASK | SDL_BUTTON_RMASK;
    };

    PanAndZoom() = default;
    explicit PanAndZoom(Options options) : options_(options) {}

    /// Give it every event. True if the view changed.
    bool handle(const SDL_Event& event, View& view);
    /// Call it once a frame, for the arrow keys that are held. True if the view changed.
    bool update(float seconds, View& view) const;

private:
    void zoom(View& view, Pixel anchor, float steps) const;
    bool handle_key(const SDL_KeyboardEvent& key, View& view);

    Options options_;
    Pixel pointer_;
    bool left_ = false, right_ = false, up_ = false, down_ = false;
};

}  // namespace tierline::app
