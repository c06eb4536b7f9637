#pragma once

#include <optional>

#include <tierline/sprite.hpp>

#include "scene/space/projection.hpp"

namespace tierline::detail {

/// What the `FamilyLook`s of a task and its ancestors come to: a turn on the ground, and then a map of the screen.
struct FamilyTransform {
    Axes screen{};
    Angle heading{};

    static FamilyTransform of(const FamilyLook& look) { return {Axes::of(look.scale, look.rotation), look.heading}; }
    friend bool operator==(const FamilyTransform&, const FamilyTransform&) = default;

    /// This one, after `inner`.
    [[nodiscard]] FamilyTransform over(const FamilyTransform& inner) const {
        return {screen.apply(inner.screen), heading + inner.heading};
    }
    /// For an offset in the world. Its height is scaled, and the rest is what shows in the right place.
    [[nodiscard]] Vec3 apply(Vec3 offset, Projection projection) const {
        return on_screen(screen, turned(offset, heading), projection);
    }
    /// The offset that `apply` takes to this one. Nothing if it flattens all.
    [[nodiscard]] std::optional<Vec3> undo(Vec3 offset, Projection projection) const {
        const Vec3 before = turned(on_screen(screen.inverse(), offset, projection), Angle{} - heading);
        return finite(before) ? std::optional{before} : std::nullopt;
    }

    static Vec3 turned(Vec3 offset, Angle by) {
        if (by == Angle{}) return offset;
        const Vec2 way = by.direction();
        return {offset.x * way.x - offset.y * way.y, offset.x * way.y + offset.y * way.x, offset.z};
    }

private:
    static Vec3 on_screen(const Axes& map, Vec3 offset, Projection projection) {
        if (map == Axes{}) return offset;
        const Vec2 shown = map.apply(project(projection, offset) - Projected{});
        return projection.unproject(Projected{} + shown, offset.z * map.scale());
    }
};

}  // namespace tierline::detail
