#pragma once

#include <array>
#include <cstddef>

#include "draw/list/background_tracker.hpp"
#include "gl/batcher.hpp"

namespace tierline::detail::gl {

/// Keeps grounds in textures, so that only the cells that changed are sent again.
class BackgroundCache {
public:
    /// `max_side` is that of a texture that can be drawn into.
    BackgroundCache(const Api& gl, TextureDevice& textures, const Pipeline& pipeline, Batcher& batcher, int max_side)
        : gl_(gl), textures_(textures), pipeline_(pipeline), batcher_(batcher), max_side_(max_side) {}

    /// Call it once for each render, with a `GameState` in force. If the list's ground is worth keeping, it replaces
    /// the target's pixels with that, and returns how many quads it stands for. Otherwise it returns zero.
    [[nodiscard]] std::size_t draw(const DrawList& list, std::span<const Quad> quads, Size target,
                                   const RenderOptions& options);
    void destroy_all();

private:
    struct Store {
        Name texture = 0, framebuffer = 0;
    };

    /// Binds the store's framebuffer, making it if need be. False if the driver refuses.
    bool bind(Store& store, Size size);
    void destroy(Store& store) const;
    Status draw_stale(const Ground& ground, Color clear);
    void show(const GroundGrid& grid, Name texture);

    const Api& gl_;
    TextureDevice& textures_;
    const Pipeline& pipeline_;
    Batcher& batcher_;
    int max_side_;
    BackgroundTracker keeper_;
    std::array<Store, BackgroundTracker::most_stores> stores_;
};

}  // namespace tierline::detail::gl
