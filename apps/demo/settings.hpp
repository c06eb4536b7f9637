#pragma once

#include <optional>
#include <string>

#include <tierline/cpu_renderer.hpp>

#include "backend.hpp"
#include "demo/battle.hpp"
#include "demo/lighting.hpp"

namespace tierline::demo {

/// What the command line or the web page asks for.
struct Settings {
    BattleOptions battle{};
    /// Ticks to run before the first frame.
    int skip = 0;
    std::optional<int> frames{};
    Size size{1280, 720};
    /// See `Show::density`.
    float density = 1;
    /// In points. Unset: 1, or more for a small map.
    std::optional<float> zoom{};
    Hour hour = Hour::day;
    /// How many of the player's units to select, from the middle of the view outwards.
    std::size_t select = 0;
    bool fog = true;
    bool hud = true;
    /// Whether the HUD has the score and the notes. A web page shows those itself.
    bool text = true;
    bool overdraw = false;
    bool paused = false;
    app::Backend backend = app::Backend::fastest;
    CpuOptions cpu{};
    std::string output{};
    bool animated = false;
    /// An animation shows one tick in this many.
    int step = 1;
    float quality = 70;
};

}  // namespace tierline::demo
