#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "scene/stage_set.hpp"

namespace tierline::test {

/// Opaque pixels that are each unlike their neighbours.
inline Bitmap speckles(Size size, std::uint32_t seed = 1) {
    Bitmap bitmap{size};
    for (Color& pixel : bitmap.pixels()) {
        seed = seed * 1664525U + 1013904223U;
        pixel = Color::rgb(seed >> 8U);
    }
    return bitmap;
}

/// In any channel of any pixel.
inline int largest_difference(const Bitmap& a, const Bitmap& b) {
    int largest = 0;
    for (std::size_t at = 0; at < a.pixels().size(); ++at) {
        const Color x = a.pixels()[at];
        const Color y = b.pixels()[at];
        largest =
            std::max({largest, std::abs(x.r - y.r), std::abs(x.g - y.g), std::abs(x.b - y.b), std::abs(x.a - y.a)});
    }
    return largest;
}

/// The root mean square of the change in a channel, as the view pans in steps of a fifth of a pixel.
inline double shimmer(StageSet& set, Filter filter) {
    const View start = set.view;
    set.view.filter = filter;
    double sum = 0;
    double count = 0;
    Bitmap before = set.picture();
    for (int step = 0; step < 5; ++step) {
        set.view.centre = set.view.centre + Vec2{0.2F, 0.1F} * (1 / set.view.zoom);
        const Bitmap after = set.picture();
        for (std::size_t at = 0; at < after.pixels().size(); ++at) {
            const Color x = before.pixels()[at];
            const Color y = after.pixels()[at];
            sum += (x.r - y.r) * (x.r - y.r) + (x.g - y.g) * (x.g - y.g) + (x.b - y.b) * (x.b - y.b);
            count += 3;
        }
        before = after;
    }
    set.view = start;
    return std::sqrt(sum / count);
}

}  // namespace tierline::test
