#pragma once

#include <algorithm>
#include <cstdint>

#include <tierline/clip.hpp>
#include <tierline/draw_list.hpp>

#include "core/inlining.hpp"

namespace tierline::detail {

/// A frame in the form from which its quad is made fastest. The frame must outlive it.
struct Cel {
    TIERLINE_INLINE explicit Cel(const Frame& frame)
        : pivot_x(frame.pivot.x),
          pivot_y(frame.pivot.y),
          size{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)},
          source(packed(frame.source)),
          image(frame.source.empty() || !frame.image ? nullptr : &frame.image),
          scale(frame.scale) {}

    double pivot_x, pivot_y;
    Vec2 size;
    PackedRect source;
    const Image* image;  ///< Null if it draws nothing.
    float scale;

private:
    /// A source that lies outside any image still does.
    static PackedRect packed(IntRect source) {
        const std::int64_t right = std::int64_t{source.x} + source.width;
        const std::int64_t bottom = std::int64_t{source.y} + source.height;
        const auto narrow = [](std::int64_t edge) { return static_cast<std::int16_t>(edge); };
        if (static_cast<std::uint64_t>(source.x | source.y | right | bottom) <= max_image_side) [[likely]] {
            return {narrow(source.x), narrow(source.y), narrow(right), narrow(bottom)};
        }
        const auto bounded = [&](std::int64_t edge) {
            return narrow(std::clamp<std::int64_t>(edge, -1, max_image_side));
        };
        return {bounded(source.x), bounded(source.y), bounded(right), bounded(bottom)};
    }
};

}  // namespace tierline::detail
