#include <tierline/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/math.hpp"

// The C library's trigonometry differs between platforms in its last bits. These series use only operations that
// IEEE 754 defines exactly, in double, and are good to well under a float's last place.

namespace tierline {
namespace {

constexpr double radians_a_degree = std::numbers::pi / 180;

/// By Estrin's scheme, whose products do not wait for each other.
double polynomial(double x, const std::array<double, 6>& terms) {
    const double square = x * x;
    return (terms[0] + terms[1] * x) + square * (terms[2] + terms[3] * x) + square * square * (terms[4] + terms[5] * x);
}

/// For |x| up to pi/4.
double small_sine(double x) {
    return x * polynomial(x * x, {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362'880, -1.0 / 39'916'800});
}

double small_cosine(double x) {
    return polynomial(x * x, {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40'320, -1.0 / 3'628'800});
}

/// The arc tangent in degrees, for a ratio from 0 to 1.
double arc_tangent(double ratio) {
    constexpr double tan_22_5 = std::numbers::sqrt2 - 1;
    const bool from_diagonal = ratio > tan_22_5;
    const double x = from_diagonal ? (ratio - 1) / (ratio + 1) : ratio;
    double sum = 0;
    for (const double odd : {19.0, 17.0, 15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0}) sum = 1 / odd - x * x * sum;
    return (from_diagonal ? 45 : 0) + x * sum / radians_a_degree;
}

}  // namespace

float length(Vec2 v) {
    return length(Vec3{v.x, v.y, 0});
}

float length(Vec3 v) {
    return static_cast<float>(std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z));
}

float mix(float from, float to, float fraction) {
    return detail::mixed(from, to, fraction);
}

Vec2 mix(Vec2 from, Vec2 to, float fraction) {
    return {detail::mixed(from.x, to.x, fraction), detail::mixed(from.y, to.y, fraction)};
}

Vec3 mix(Vec3 from, Vec3 to, float fraction) {
    return {detail::mixed(from.x, to.x, fraction), detail::mixed(from.y, to.y, fraction),
            detail::mixed(from.z, to.z, fraction)};
}

bool Rect::contains(float at_x, float at_y) const {
    return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
}

bool IntRect::contains(int at_x, int at_y) const {
    return !intersection(*this, {at_x, at_y, 1, 1}).empty();
}

IntRect intersection(IntRect a, IntRect b) {
    const int left = std::max(a.x, b.x);
    const int top = std::max(a.y, b.y);
    const std::int64_t right = std::min(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width);
    const std::int64_t bottom = std::min(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height);
    if (right <= left || bottom <= top) return {};
    return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

Angle Angle::radians(float value) {
    return Angle{static_cast<float>(value / radians_a_degree)};
}

Angle Angle::of(Vec2 direction) {
    const double across = std::abs(direction.x);
    const double down = std::abs(direction.y);
    if (across == 0 && down == 0) return {};
    const double small = arc_tangent(std::min(across, down) / std::max(across, down));
    double result = down <= across ? small : 90 - small;
    if (direction.x < 0) result = 180 - result;
    return Angle{static_cast<float>(direction.y < 0 ? -result : result)};
}

Vec2 Angle::direction() const {
    double turned = degrees_;
    if (const bool is_near = std::abs(turned) <= 720; !is_near) [[unlikely]] {
        turned = std::fmod(turned, 360.0);
        if (std::isnan(turned)) return {static_cast<float>(turned), static_cast<float>(turned)};
    }
    const int quarters = static_cast<int>(turned * (1.0 / 90) + 8.5) - 8;
    const double rest = (turned - 90.0 * quarters) * radians_a_degree;
    const auto cosine = static_cast<float>(small_cosine(rest));
    const auto sine = static_cast<float>(small_sine(rest));
    // With no branch, since particles fly in all directions.
    const std::array<float, 5> parts{sine, cosine, 0 - sine, -cosine, sine};
    const unsigned quarter = static_cast<unsigned>(quarters) % 4;
    return {parts[quarter + 1], parts[quarter]};
}

Angle Angle::towards(Angle target, Angle limit) const {
    const double apart = double{target.degrees_} - degrees_;
    const double short_way = apart - 360.0 * detail::floor_to_int(apart / 360 + 0.5);
    const double most = std::abs(limit.degrees_);
    if (std::abs(short_way) <= most) return target;
    const double turned = degrees_ + (short_way < 0 ? -most : most);
    return Angle{static_cast<float>(turned - 360.0 * detail::floor_to_int(turned / 360 + 0.5))};
}

}  // namespace tierline
