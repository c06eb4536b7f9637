#pragma once

#include <optional>

#include <tierline/detail/imgui_widgets.hpp>
#include <tierline/detail/inspector_panel.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// A debugging panel for one view of a scene, in the game's own Dear ImGui, 1.86 or later.
///
/// This header includes `<imgui.h>` and makes every call to it, so the game chooses the version and links it.
/// The inspector changes nothing in the scene.
class Inspector {
public:
    /// Whether the panel shows. Its close button clears this.
    bool open = true;

    /// Call this each frame in place of `scene.draw(view, list)`; it answers and throws as that does.
    ///
    /// While open, it must come between `ImGui::NewFrame` and `ImGui::Render`. It shows the panel, and appends the
    /// view as the panel is set: with outlines, cut short, or as a heat map.
    /// While closed, it needs no ImGui and only adds a note of the time, from which tasks get their ages.
    ///
    /// `pointer` is the mouse in the view's pixels. Unset, it is ImGui's, scaled to the framebuffer.
    /// Cost: while open, up to O(tasks).
    Status draw(const Scene& scene, const View& view, DrawList& list, std::optional<Pixel> pointer = {}) {
        if (!open) return panel_.draw_closed(scene, view, list);
        detail::ImGuiWidgets widgets{open, pointer};
        return panel_.draw(scene, view, list, widgets);
    }

private:
    detail::InspectorPanel panel_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
