#pragma once

#include <memory>

#include <tierline/draw_list.hpp>
#include <tierline/time.hpp>

#include "video.hpp"

struct ImGuiContext;

namespace tierline::app {

/// A Dear ImGui context whose windows become one quad of a draw list, so that they show on every back end.
class ImGuiOverlay {
public:
    ImGuiOverlay();
    ImGuiOverlay(const ImGuiOverlay&) = delete;
    ImGuiOverlay& operator=(const ImGuiOverlay&) = delete;
    ~ImGuiOverlay();

    /// Returns whether ImGui keeps the event from the game.
    bool handle(const Event& event);
    /// Whether a text field has the keyboard.
    [[nodiscard]] bool wants_text() const;
    /// ImGui's calls go between these two.
    void begin_frame(Size size, Duration elapsed);
    void end_frame(DrawList& list);

private:
    void resize(Size size);

    ImGuiContext* context_;
    /// A button that went down and up within one frame still counts as down in it.
    bool button_down_ = false, button_pressed_ = false;

    Bitmap picture_;
    Owned<SDL_Surface> surface_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> font_;
    Assets assets_;
    Image image_;
};

}  // namespace tierline::app
