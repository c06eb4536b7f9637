#pragma once

#include <span>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// Holds the edges of one draw's shapes.
class ShapeAtlas {
public:
    /// Starts a draw, an overlay or a pick.
    void begin(Assets& /*assets*/) {}
    /// Called once when all is staged, before any of it is read: gives those quads their textures in `list`.
    void finish(std::span<Quad> /*staged*/, DrawList& /*list*/) {}
};

}  // namespace tierline::detail
