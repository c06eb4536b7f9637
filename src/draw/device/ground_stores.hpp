#pragma once

#include <array>
#include <span>

#include "draw/device/instance_writer.hpp"
#include "draw/list/background_tracker.hpp"

namespace tierline::detail {

/// Keeps grounds in textures, so that only the cells that changed are drawn again.
class GroundStores {
public:
    /// `max_side` is that of a texture that can be drawn into.
    GroundStores(FrameData& frame, InstanceWriter& writer, int max_side)
        : frame_(frame), writer_(writer), max_side_(max_side) {}

    /// Call it once for each frame, with the quads that start the list. If its ground is worth keeping, it adds a pass
    /// for what has changed, and returns the ground.
    [[nodiscard]] const Ground* update(const DrawList& list, std::span<const Quad> quads, Size target,
                                       const RenderOptions& options);
    /// Replaces all the pixels of the last pass.
    void show(const Ground& ground);

private:
    void draw_stale(const Ground& ground, Color clear);

    FrameData& frame_;
    InstanceWriter& writer_;
    int max_side_;
    BackgroundTracker tracker_;
    std::array<TextureId, BackgroundTracker::most_stores> stores_{};
};

}  // namespace tierline::detail
