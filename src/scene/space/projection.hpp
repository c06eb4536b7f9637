#pragma once

#include <algorithm>
#include <limits>

#include <tierline/view.hpp>

#include "core/area.hpp"

namespace tierline::detail {

/// How far up the screen one unit of height goes.
inline float rise_of(Projection projection) {
    return projection.is_isometric() ? 2 * projection.k() : 1;
}

/// In degrees clockwise from screen right, on the ground: where the world's +x axis runs.
inline float heading_of_x(Projection projection) {
    return projection.is_isometric() ? 45.F : 0.F;
}

/// A step towards the eye that leaves a point where it is on screen, and takes its ground point 1 projected unit down.
inline Vec3 towards_eye(Projection projection) {
    return Vec3{projection.is_isometric() ? 1.F : 0.F, 1, 1} * (1 / rise_of(projection));
}

inline Projected top_down(Vec3 point) {
    return {point.x, point.y - point.z};
}

inline Projected isometric(float k, Vec3 point) {
    return {point.x - point.y, (point.x + point.y) * k - 2 * k * point.z};
}

inline Projected project(Projection projection, Vec3 point) {
    return projection.is_isometric() ? isometric(projection.k(), point) : top_down(point);
}

/// The sort key of a point in a `Sort::by_y` layer.
inline float ground_y(Projection projection, Vec3 at) {
    return project(projection, {at.x, at.y, 0}).y;
}

inline Box placed(const Box& box, Vec3 at) {
    return {box.min + at, box.max + at};
}

/// A box as it sorts with a `Placement::depth`: moved on its own level, that many projected units down the screen.
inline Box with_depth(const Box& box, float depth, Projection isometric) {
    constexpr float largest = 1e20F;
    const float way = std::clamp(depth / rise_of(isometric), -largest, largest);
    return placed(box, {way, way, 0});
}

/// As `mix`, for loops that must not call it.
inline Vec3 interpolate(Vec3 from, Vec3 to, double fraction) {
    const auto along = [fraction](float a, float b) { return static_cast<float>(a + (double{b} - a) * fraction); };
    return {along(from.x, to.x), along(from.y, to.y), along(from.z, to.z)};
}

/// A view's pan and zoom, exactly.
inline Camera camera_of(const View& view) {
    return {{view.viewport.x + view.viewport.width / 2.0 - double{view.centre.x} * view.zoom,
             view.viewport.y + view.viewport.height / 2.0 - double{view.centre.y} * view.zoom},
            view.zoom};
}

/// The same for what pans at this rate. Under the nearest filter it pans by whole pixels: each picture would otherwise
/// take its step at another point of the pan, and so wobble against its neighbours.
inline Camera drawing_camera(const View& view, Vec2 parallax = {1, 1}) {
    const auto origin_of = [&](int start, int side, double centre) {
        if (view.filter != Filter::nearest) return start + side / 2.0 - centre * view.zoom;
        return start + std::floor(side / 2.0) - nearest_edge(centre * view.zoom);
    };
    return {{origin_of(view.viewport.x, view.viewport.width, double{view.centre.x} * parallax.x),
             origin_of(view.viewport.y, view.viewport.height, double{view.centre.y} * parallax.y)},
            view.zoom};
}

}  // namespace tierline::detail
