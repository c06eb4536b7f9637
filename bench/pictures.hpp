#pragma once

// For comparing a peer's picture with ours.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include <tierline/cpu_renderer.hpp>

namespace bench {

inline tierline::Bitmap picture_of(const tierline::DrawList& list, tierline::Size size) {
    tierline::Bitmap picture{size};
    tierline::CpuRenderer{}.render(list, tierline::Surface::of(picture), {.clear = tierline::black});
    return picture;
}

inline std::size_t pixels_differing(const tierline::Bitmap& a, const tierline::Bitmap& b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) count += a.pixels()[i] != b.pixels()[i] ? 1U : 0U;
    return count;
}

/// The mean difference of a colour channel, in levels.
inline double mean_difference(const tierline::Bitmap& a, const tierline::Bitmap& b) {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        const tierline::Color x = a.pixels()[i];
        const tierline::Color y = b.pixels()[i];
        sum += std::abs(x.r - y.r) + std::abs(x.g - y.g) + std::abs(x.b - y.b);
    }
    return static_cast<double>(sum) / (3 * static_cast<double>(a.pixels().size()));
}

}  // namespace bench
