#pragma once

#include <tierline/inspector.hpp>

#include "demo/heat_map.hpp"
#include "demo/hud.hpp"
#include "demo/settings.hpp"
#include "imgui_overlay.hpp"

namespace tierline::demo {

/// A battle and how it is shown: what the window and the recorder have in common.
struct Show {
    explicit Show(const Settings& settings);

    /// The camera, with or without its fog.
    [[nodiscard]] View view() const;
    /// The whole frame, valid until the next call. Counts and the outcome are put before the given notes.
    const DrawList& draw(Notes notes = {}, Duration elapsed = Battle::tick_time);

    Battle battle;
    Hud hud{battle};
    View camera;
    Inspector inspector;
    app::ImGuiOverlay overlay;
    bool with_fog, with_hud, with_overdraw;
    /// Of the last frame's main view.
    SceneStats stats;

private:
    CpuOptions cpu_;
    std::optional<HeatMap> heat_map_;
    DrawList list_;
};

/// Who has won or, until then, how many each side has left.
[[nodiscard]] std::string standing(const Battle& battle);

}  // namespace tierline::demo
