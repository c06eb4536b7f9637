#pragma once

#include <functional>

#include <tierline/random.hpp>
#include <tierline/shapes.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {

/// A scene with one task at the origin, which draws `paint`. The origin starts at the pixel (0, 0).
struct ShapeSet : StageSet {
    explicit ShapeSet(Projection projection = Projection::top_down()) : StageSet(projection) {}

    std::function<void(Canvas&)> paint = [](Canvas&) {};
    TaskId painter = scene.add(Painter{[this](Canvas& canvas) { paint(canvas); }}, {.layer = ground});

    /// Over nothing, so that a white shape's alpha is its coverage.
    [[nodiscard]] Bitmap shown() const { return picture(Color{}); }
    /// In pixels.
    [[nodiscard]] double covered_area() const {
        const Bitmap bitmap = shown();
        double sum = 0;
        for (const Color pixel : bitmap.pixels()) sum += pixel.a / 255.0;
        return sum;
    }
};

/// Any kind of shape, around the units 0 to 100.
inline std::function<void(Canvas&)> random_shape(Random& random) {
    const auto flip = [&] { return random.below(2) == 0; };
    ShapeStyle style{white, random.below(3) == 0, random.between(0.5F, 12), flip()};
    if (flip()) {
        style.dash = random.between(2, 12);
        style.gap = random.between(2, 8);
    }
    style.on_ground = flip();
    std::vector<Vec2> points(3 + random.below(5));
    for (Vec2& point : points) point = {random.between(-30, 130), random.between(-30, 130)};
    float radius = random.between(1, 90);
    Vec2 centre{random.between(20, 80), random.between(20, 80)};
    if (random.below(4) == 0) {
        radius = random.between(1e3F, 1e5F);
        centre.x += radius;
    }
    const Angle from = Angle::degrees(random.between(-400, 400));
    const Angle sweep = Angle::degrees(random.between(-400, 400));
    const std::uint32_t kind = random.below(4);
    return [=](Canvas& canvas) {
        if (kind == 0) canvas.circle(centre, radius, style);
        if (kind == 1) canvas.arc(centre, radius, from, sweep, style);
        if (kind == 2) canvas.polygon(points, style);
        if (kind == 3) canvas.path(points, style);
    };
}

}  // namespace tierline::test
