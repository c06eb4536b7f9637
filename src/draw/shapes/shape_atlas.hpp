#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

struct ShapeWork;

/// Holds the edges of a scene's shapes. It has no memory until a shape is drawn, and none long after the last.
class ShapeAtlas {
public:
    /// Until `finish`, a shape's quad has this as its texture, plus the number of its sheet.
    static constexpr std::uint32_t first_sheet = 0xFFFF0000;

    ShapeAtlas();
    ~ShapeAtlas();

    /// Starts a draw, an overlay or a pick.
    void begin(Assets& assets);
    /// Called once when all is staged, before any of it is read: gives those quads their textures in `list`.
    /// Returns `limit` if some edges had no room.
    [[nodiscard]] Status finish(std::span<Quad> staged, DrawList& list);

    /// For a shape that is about to be drawn.
    [[nodiscard]] ShapeWork& work();

private:
    Assets* assets_ = nullptr;
    std::unique_ptr<ShapeWork> work_;
    int idle_draws_ = 0;
};

}  // namespace tierline::detail
