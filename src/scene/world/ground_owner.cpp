#include "scene/world/ground_owner.hpp"

#include "scene/space/projection.hpp"

namespace tierline::detail {

bool GroundOwner::bind(World& world, TaskId task) {
    if (task == task_ && &world == world_ && !alive_.expired()) return false;
    alive_ = world.weak();
    world_ = &world;
    task_ = task;
    added_at_ = world.clocks().now();
    return true;
}

World* GroundOwner::world() const {
    return !alive_.expired() && world_->slots().find(task_) != no_slot ? world_ : nullptr;
}

bool GroundOwner::has_place() const {
    const Options& options = world_->records.options(task_.slot);
    return options.zooms && options.parallax == Vec2{1, 1};
}

Edges GroundOwner::footprint_of(const GroundArea& part) const {
    const Area& area = part.area;
    const Projection projection = world_->projection();
    const Axes& screen = world_->records.options(task_.slot).transform.screen;
    const Vec3 at = world_->hierarchy.position(task_.slot);
    const Point offset = screen.apply(Point{(area.left + area.right) / 2, (area.top + area.bottom) / 2});
    const Projected middle = project(projection, at) + Vec2{static_cast<float>(offset.x), static_cast<float>(offset.y)};
    const Vec2 centre = on_ground(at.z == 0 && !part.has_own_height ? world_->hills().seen_at(middle, projection)
                                                                    : projection.unproject(middle, at.z));
    // A little less than half, so that it does not overlap the fog's cells beside it.
    constexpr double half = 0.49;
    Edges footprint;
    for (const Vec2 way : {screen.across * static_cast<float>((area.right - area.left) * half),
                           screen.down * static_cast<float>((area.bottom - area.top) * half)}) {
        const Vec2 on_level = on_ground(projection.unproject(Projected{} + way));
        footprint.add(centre + on_level);
        footprint.add(centre - on_level);
    }
    return footprint;
}

}  // namespace tierline::detail
