#pragma once

#include <tierline/scene.hpp>

#include "scene/space/projection.hpp"

namespace tierline::detail {

/// A scene's heights. The default is flat.
class Hills {
public:
    static constexpr int most_points = 4097;

    Hills() = default;
    [[nodiscard]] static Status check(const GroundHeights& heights);
    /// They must pass `check`.
    explicit Hills(GroundHeights heights);

    explicit operator bool() const { return !heights_.z.empty(); }
    [[nodiscard]] float cell_size() const { return heights_.cell_size; }
    /// These two count the level 0 too.
    [[nodiscard]] float lowest() const { return lowest_; }
    [[nodiscard]] float highest() const { return highest_; }
    [[nodiscard]] float relief() const { return highest_ - lowest_; }

    [[nodiscard]] float at(Vec2 point) const;
    /// Whether a point is so near the ground, or under it, that what is there should lie on it.
    [[nodiscard]] bool carries(Vec3 point) const {
        return *this ? point.z <= at(on_ground(point)) + cell_size() / 4 : point.z <= 0;
    }
    /// What the slope at a point makes of a picture of level ground.
    [[nodiscard]] Axes slope_at(Vec2 point, Projection projection) const;
    /// The nearest point, `above` the ground, that shows at a projected one.
    [[nodiscard]] Vec3 seen_at(Projected point, Projection projection, float above = 0) const;

private:
    GroundHeights heights_;
    float lowest_ = 0, highest_ = 0;
};

}  // namespace tierline::detail
