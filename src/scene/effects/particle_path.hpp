#pragma once

// Where a particle is at an age, with no state.

#include <algorithm>
#include <optional>

#include "scene/space/hills.hpp"

namespace tierline::detail {

/// What a time comes to under a linear drag. The C library's `exp` differs between platforms, so it is not used.
struct DragTime {
    float speed_left = 1;    ///< The fraction of its first velocity.
    float time = 0;          ///< Times the first velocity, the way. Times the acceleration, the velocity gained.
    float half_squared = 0;  ///< Times the acceleration, the way.

    [[nodiscard]] static DragTime of(float seconds, float drag) {
        if (drag == 0) return {1, seconds, seconds * seconds / 2};
        // Past this, what is left of the first velocity is too little to change a float.
        constexpr double largest = 32;
        const double whole = double{drag} * seconds;
        // A series for a small part of x, which is then doubled. The three are exp(-x), (1 - exp(-x)) / x, and
        // (x - 1 + exp(-x)) / x².
        double x = std::min(whole, largest);
        int halvings = 0;
        for (; x > 0.125; x /= 2) ++halvings;
        double second = 1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120 - x * (1.0 / 720))));
        double first = 1 - x * second;
        double left = 1 - x * first;
        for (; halvings > 0; --halvings) {
            second = (first * first + 2 * second) / 4;
            first *= (left + 1) / 2;
            left *= left;
        }
        if (whole > largest) {
            first = 1 / whole;
            second = (1 - first) * first;
        }
        return {static_cast<float>(left), static_cast<float>(first * seconds),
                static_cast<float>(second * seconds * seconds)};
    }
};

/// When a particle first falls to the ground, if that is by `age`. The answer is the same at any later age.
/// `place(seconds)` is in the world. With `falls_once`, a particle that is under level ground never comes up again.
template <class Place>
std::optional<float> landing_time(const Hills& hills, float age, float life, bool falls_once, const Place& place) {
    const auto height_at = [&](float time) {
        const Vec3 point = place(time);
        return point.z - (hills ? hills.at(on_ground(point)) : 0);
    };
    // One that is born under the ground lands when it is back at that depth.
    const float level = std::min(height_at(0), 0.F);
    const int steps = hills || !falls_once ? 16 : 1;
    if (steps == 1 && height_at(age) >= level) return std::nullopt;
    float above = 0;
    for (int step = 1; step <= steps && above < age; ++step) {
        float below = life * static_cast<float>(step) / static_cast<float>(steps);
        if (height_at(below) >= level) {
            above = below;
            continue;
        }
        // To half a millisecond, or as far as a float goes.
        for (int halving = 0; halving < 12 || (halving < 32 && below - above > 0.0005F); ++halving) {
            const float middle = (above + below) / 2;
            (height_at(middle) >= level ? above : below) = middle;
        }
        return above <= age ? std::optional{above} : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace tierline::detail
