#pragma once

#include <tierline/tierline.hpp>

#include "scars/pictures.hpp"

namespace tierline::test {

inline int count_of(const Bitmap& picture, char letter) {
    return static_cast<int>(std::ranges::count(picture.pixels(), ink(letter)));
}

/// A fog over the units 0 to 100 that shades nothing, so that whatever it gives away shows.
struct FogSet : SceneTest {
    FogSet() { view.fog = &fog; }

    [[nodiscard]] Fog make_fog() {
        return *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 10, .unseen = {}, .remembered = {}});
    }
    /// Only the columns from `left` to `right` are then visible.
    void see(float left, float right) {
        fog.dim();
        for (int cell = 0; cell < 100; ++cell) {
            const int row = cell / 10;
            const Vec3 at{static_cast<float>(cell % 10 * 10 + 5), static_cast<float>(row * 10 + 5)};
            if (at.x > left && at.x < right) fog.set(at, Sight::visible);
        }
    }
    [[nodiscard]] int count(char letter) const { return count_of(picture(), letter); }

    Fog fog = make_fog();
};

}  // namespace tierline::test
