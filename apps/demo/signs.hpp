#pragma once

// Tasks of the demo's own. Each is a plain struct that draws itself.

#include <chrono>
#include <cstdint>

#include <tierline/canvas.hpp>

#include "demo/art.hpp"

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

/// A forked bolt from a point in the world to the task's position.
struct Lightning {
    const Art& art;
    Vec3 from{};
    std::uint64_t seed = 0;

    [[nodiscard]] static Duration lifetime() { return std::chrono::milliseconds{280}; }
    [[nodiscard]] static Rect bounds() { return {-160, -200, 320, 290}; }
    void draw(Canvas& canvas) const;
};

}  // namespace tierline::demo
