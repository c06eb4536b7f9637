#pragma once

#include <cstdint>
#include <memory>

#include "core/area.hpp"
#include "scene/world/world.hpp"

namespace tierline::detail {

/// A part of a layer, in its canvas.
struct GroundArea {
    Area area;
    /// It is given as if it lay on the layer's level, and not where it shows on the scene's hills.
    bool has_own_height = false;
};

/// The task that shows a tile or scar layer. The layer may outlive it, and its scene too.
class GroundOwner {
public:
    /// Returns whether it is another task than before.
    bool bind(World& world, TaskId task);
    void note_draw() { was_drawn_ = true; }

    /// Null unless the task is alive.
    [[nodiscard]] World* world() const;
    // These need the task to be alive.
    /// Until time has passed or it has been drawn, the game is taken to be building it.
    [[nodiscard]] bool is_in_play() const { return was_drawn_ || world_->clocks().now() != added_at_; }
    /// Whether it lies anywhere in the world: not with parallax, or if it does not zoom.
    [[nodiscard]] bool has_place() const;
    /// The ground under the middles of the sides of an area of its canvas. For a diamond, those are its corners.
    [[nodiscard]] Edges footprint_of(const GroundArea& part) const;

private:
    std::weak_ptr<World> alive_;
    World* world_ = nullptr;
    TaskId task_;
    Duration added_at_{};
    bool was_drawn_ = false;
};

}  // namespace tierline::detail
