#pragma once

// Points, rectangles and angles. Everywhere, x runs right and y runs down.
//
// Only single operations are inline here. Anything that a compiler could fuse or reorder lives in the library, so
// that the game's own floating-point flags cannot change a picture.

#include <tierline/detail/api.hpp>

namespace tierline {

/// An offset, direction or scale in a plane.
struct Vec2 {
    float x = 0, y = 0;
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// A world point or offset: x and y on the ground and a height z, all in one unit.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// A world point after the scene's projection, before any view's pan and zoom.
struct Projected {
    float x = 0, y = 0;
    friend constexpr bool operator==(Projected, Projected) = default;
};

/// A point on the target. Pixel centres lie at +0.5.
struct Pixel {
    float x = 0, y = 0;
    friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// In pixels or cells.
struct Size {
    int width = 0, height = 0;
    friend constexpr bool operator==(Size, Size) = default;
};

/// The half-open area [x, x + width) by [y, y + height).
struct Rect {
    float x = 0, y = 0, width = 0, height = 0;
    [[nodiscard]] TIERLINE_API bool contains(float at_x, float at_y) const;
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// A half-open area of whole pixels or cells.
struct IntRect {
    int x = 0, y = 0, width = 0, height = 0;
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] TIERLINE_API bool contains(int at_x, int at_y) const;
    /// The same area. The way back would have to round, so there is none.
    constexpr operator Rect() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), static_cast<float>(height)};
    }
    friend constexpr bool operator==(IntRect, IntRect) = default;
};

/// A solid with faces along the world's axes. It may be flat, or a single point.
struct Box {
    Vec3 min, max;
    friend constexpr bool operator==(const Box&, const Box&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 v, float factor) {
    return {v.x * factor, v.y * factor};
}
constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 v, float factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}
constexpr Projected operator+(Projected point, Vec2 by) {
    return {point.x + by.x, point.y + by.y};
}
constexpr Vec2 operator-(Projected a, Projected b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Pixel operator+(Pixel point, Vec2 by) {
    return {point.x + by.x, point.y + by.y};
}
constexpr Vec2 operator-(Pixel a, Pixel b) {
    return {a.x - b.x, a.y - b.y};
}

/// Without its height.
[[nodiscard]] constexpr Vec2 on_ground(Vec3 v) {
    return {v.x, v.y};
}

[[nodiscard]] TIERLINE_API float length(Vec2 v);
[[nodiscard]] TIERLINE_API float length(Vec3 v);

/// Exactly `from` at 0 and exactly `to` at 1.
[[nodiscard]] TIERLINE_API float mix(float from, float to, float fraction);
[[nodiscard]] TIERLINE_API Vec2 mix(Vec2 from, Vec2 to, float fraction);
[[nodiscard]] TIERLINE_API Vec3 mix(Vec3 from, Vec3 to, float fraction);

/// The area in both; empty if there is none.
[[nodiscard]] TIERLINE_API IntRect intersection(IntRect a, IntRect b);

/// A turn from the +x axis towards the +y axis: clockwise on screen.
/// Its trigonometry gives the same bits on every platform, and is exact at quarter turns.
class Angle {
public:
    constexpr Angle() = default;
    [[nodiscard]] static constexpr Angle degrees(float value) { return Angle{value}; }
    [[nodiscard]] TIERLINE_API static Angle radians(float value);
    /// The angle of a direction, from -180 to 180 degrees; 0 for the zero vector.
    [[nodiscard]] TIERLINE_API static Angle of(Vec2 direction);

    [[nodiscard]] constexpr float in_degrees() const { return degrees_; }
    /// The unit vector (cos, sin).
    [[nodiscard]] TIERLINE_API Vec2 direction() const;
    /// This angle turned the short way towards `target`, by at most `limit`.
    [[nodiscard]] TIERLINE_API Angle towards(Angle target, Angle limit) const;

    friend constexpr Angle operator+(Angle a, Angle b) { return Angle{a.degrees_ + b.degrees_}; }
    friend constexpr Angle operator-(Angle a, Angle b) { return Angle{a.degrees_ - b.degrees_}; }
    friend constexpr bool operator==(Angle, Angle) = default;

private:
    constexpr explicit Angle(float value) : degrees_(value) {}
    float degrees_ = 0;
};

}  // namespace tierline
