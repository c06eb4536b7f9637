#pragma once

// Where `tierline demo` sends the battle.

#include "demo/settings.hpp"

namespace tierline::demo {

/// Opens a window, and returns when the player closes it.
void play_in_window(const Settings& settings);
/// Writes the last frame as a PNG file, or all frames as a WebP animation, and says so.
void record(const Settings& settings);

}  // namespace tierline::demo
