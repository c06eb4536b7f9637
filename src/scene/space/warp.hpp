#pragma once

#include <cmath>
#include <optional>

#include <tierline/sprite.hpp>

#include "scene/space/lens.hpp"

namespace tierline::detail {

/// What the `FamilyLook`s of a task and its ancestors come to: a turn on the ground, and then a linear map of the
/// screen.
struct Warp {
    Vec2 across{1, 0}, down{0, 1};
    Angle heading{};

    static Warp of(const FamilyLook& look) {
        const Vec2 turn = look.rotation.direction();
        return {turn * look.scale.x, Vec2{-turn.y, turn.x} * look.scale.y, look.heading};
    }
    friend bool operator==(const Warp&, const Warp&) = default;
    /// This one, after `inner`.
    [[nodiscard]] Warp over(const Warp& inner) const {
        return {apply(inner.across), apply(inner.down), heading + inner.heading};
    }

    [[nodiscard]] bool changes_screen() const { return across != Vec2{1, 0} || down != Vec2{0, 1}; }
    [[nodiscard]] float determinant() const { return across.x * down.y - across.y * down.x; }
    /// Of lengths, on average.
    [[nodiscard]] float scale() const { return std::sqrt(std::abs(determinant())); }

    [[nodiscard]] Vec2 apply(Vec2 way) const { return across * way.x + down * way.y; }
    [[nodiscard]] Point apply(Point way) const {
        return {across.x * way.x + down.x * way.y, across.y * way.x + down.y * way.y};
    }
    [[nodiscard]] Edges apply(const Edges& edges) const {
        if (edges.empty() || !changes_screen()) return edges;
        Edges all;
        for (const float x : {edges.left, edges.right}) {
            for (const float y : {edges.top, edges.bottom}) all.add(apply(Vec2{x, y}));
        }
        return all;
    }
    /// For an offset in the world. Its height is scaled, and the rest is what shows in the right place.
    [[nodiscard]] Vec3 apply(Vec3 offset, Projection projection) const {
        return on_screen(turned(offset, heading), projection);
    }
    /// The offset that `apply` takes to this one. Nothing if it flattens all.
    [[nodiscard]] std::optional<Vec3> undo(Vec3 offset, Projection projection) const {
        const Vec3 before = turned(inverse().on_screen(offset, projection), Angle{} - heading);
        return finite(before) ? std::optional{before} : std::nullopt;
    }
    /// Of the map of the screen alone. It is not finite if that flattens all.
    [[nodiscard]] Warp inverse() const {
        return {Vec2{down.y, -across.y} * (1 / determinant()), Vec2{-down.x, across.x} * (1 / determinant())};
    }

    static Vec3 turned(Vec3 offset, Angle by) {
        if (by == Angle{}) return offset;
        const Vec2 way = by.direction();
        return {offset.x * way.x - offset.y * way.y, offset.x * way.y + offset.y * way.x, offset.z};
    }

private:
    [[nodiscard]] Vec3 on_screen(Vec3 offset, Projection projection) const {
        if (!changes_screen()) return offset;
        return projection.unproject(Projected{} + apply(project(projection, offset) - Projected{}), offset.z * scale());
    }
};

}  // namespace tierline::detail
