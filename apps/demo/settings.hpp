#pragma once

#include <optional>
#include <string>

#include <tierline/cpu_renderer.hpp>

#include "backend.hpp"
#include "demo/battle.hpp"
#include "demo/lighting.hpp"

namespace tierline::demo {

/// What the command line asks for.
struct Settings {
    BattleOptions battle{};
    /// Ticks to run before the first frame.
    int skip = 0;
    std::optional<int> frames{};
    Size size{1280, 720};
    float zoom = 1;
    Hour hour = Hour::day;
    /// How many of the player's units to select, from the middle of the view outwards.
    std::size_t select = 0;
    bool fog = true;
    bool hud = true;
    bool overdraw = false;
    app::Backend backend = app::Backend::fastest;
    CpuOptions cpu{};
    std::string output{};
    bool animated = false;
    /// An animation shows one tick in this many.
    int step = 1;
    float quality = 70;
};

/// Opens a window, and returns when the player closes it.
void play_in_window(const Settings& settings);
/// Writes the last frame as a PNG file, or all frames as a WebP animation, and says so.
void record(const Settings& settings);

}  // namespace tierline::demo
