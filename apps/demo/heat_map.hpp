#pragma once

#include <string>

#include <tierline/cpu_renderer.hpp>

namespace tierline::demo {

/// Shows how often the cpu back end blends each pixel.
class HeatMap {
public:
    explicit HeatMap(CpuOptions options);

    /// Replaces all that a list holds with its heat map, and returns a caption.
    std::string apply(DrawList& list, Size size);

private:
    CpuRenderer renderer_;
    Assets assets_;
    Image image_;
    Bitmap picture_;
};

}  // namespace tierline::demo
