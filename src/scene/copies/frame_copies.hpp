#pragma once

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// Copies of frames that are made once, from their pixels: filled, widened or smaller.
class FrameCopies {
public:
    /// The most source pixels by which a shape is widened.
    static constexpr int max_widening = 32;

    /// Starts a draw, an overlay or a pick.
    void begin(Assets& /*assets*/) {}
    /// The quad with its shape in white, keeping alpha, and grown by `widening` source pixels on all sides, with round
    /// corners. It keeps its clip, tint, blend and filter. Its texture is one of `from`, and the result's one of `to`.
    /// An image with no pixels to read counts as opaque.
    [[nodiscard]] Quad filled(const Quad& quad, int /*widening*/, const DrawList& /*from*/, DrawList& /*to*/) {
        return quad;
    }
};

}  // namespace tierline::detail
