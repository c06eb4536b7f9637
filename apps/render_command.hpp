#pragma once

#include "preview.hpp"

namespace tierline::app {

struct RenderSettings {
    PreviewOptions preview;
    std::string output;
    double scale = 1;
    /// Milliseconds into the animations.
    std::optional<double> time;
};

/// Draws a preview into a PNG file, or an effect into an animated WebP. Every failure throws, and leaves the file as it
/// was.
void run_render(RenderSettings settings);

}  // namespace tierline::app
