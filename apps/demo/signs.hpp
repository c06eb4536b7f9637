#pragma once

// A task of the demo's own: a plain struct that draws itself.

#include <chrono>

#include <tierline/canvas.hpp>

namespace tierline::demo {

/// Shows for a while after a hit.
struct HealthBar {
    float share = 1;
    float width = 20;
    float scale = 1;

    [[nodiscard]] static Duration lifetime() { return std::chrono::milliseconds{1500}; }
    [[nodiscard]] Rect bounds() const { return {(-width / 2 - 1) * scale, -2 * scale, (width + 2) * scale, 4 * scale}; }
    void draw(Canvas& canvas) const;
};

}  // namespace tierline::demo
