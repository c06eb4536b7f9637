#pragma once

// A draw list as the peers like it best. All of this is made off the clock: each frame is cut out and tinted
// beforehand, and what is opaque is marked so that it can be copied. No blend mode tells red from blue, so the peers
// take our RGBA bytes for their own native order.

#include <cstddef>
#include <functional>
#include <vector>

#include <tierline/draw_list.hpp>

namespace bench::pixels {

struct Cutout {
    tierline::Bitmap bitmap;
    tierline::Blend blend = tierline::Blend::normal;
    tierline::Filter filter = tierline::Filter::nearest;
    bool copies = false;  ///< It is opaque, and blends normally.
};

struct Blit {
    std::size_t cutout = 0;
    tierline::Transform transform;
    tierline::IntRect bounds;  ///< On the screen, not clipped.
    tierline::IntRect shown;   ///< The part of `bounds` inside the clip and the screen.
    bool plain = false;        ///< The cutout's pixels land on `bounds` one for one.

    /// Of a plain blit: the part of the cutout that shows.
    [[nodiscard]] tierline::IntRect source() const {
        return {shown.x - bounds.x, shown.y - bounds.y, shown.width, shown.height};
    }
};

struct Blits {
    std::vector<Cutout> cutouts;
    std::vector<Blit> blits;

    [[nodiscard]] static Blits of(const tierline::DrawList& list);
};

/// Each prepares a peer, and returns what draws one frame. The arguments must outlive it.
using DrawFrame = std::function<void()>;
[[nodiscard]] DrawFrame sdl2_peer(Blits& scene, tierline::Bitmap& target);
[[nodiscard]] DrawFrame pixman_peer(Blits& scene, tierline::Bitmap& target);
[[nodiscard]] DrawFrame blend2d_peer(Blits& scene, tierline::Bitmap& target);

}  // namespace bench::pixels
