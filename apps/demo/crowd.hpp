#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/handle.hpp>

#include "demo/cells.hpp"

namespace tierline::demo {

class Unit;

/// A unit as its neighbours see it.
struct Body {
    Handle<Unit> unit{};
    Vec3 at{};
    float radius = 0;
    bool flies = false;
};

/// Bodies sorted into cells, so that a search costs only those nearby.
class Crowd {
public:
    explicit Crowd(Rect area) : cells_(area, 32), starts_(cells_.count() + 2) {}

    /// Replaces all bodies. Cost: the bodies and the cells.
    void assign(std::span<const Body> bodies);

    /// Calls `visit(body)` for all that lie within `reach` of a point on the ground, and some just beyond.
    template <class Visit>
    void for_each_near(Vec2 point, float reach, Visit visit) const {
        const Cell first = cells_.cell_near(point - Vec2{reach, reach});
        const Cell last = cells_.cell_near(point + Vec2{reach, reach});
        for (int y = first.y; y <= last.y; ++y) {
            const std::uint32_t end = starts_[cells_.number({last.x, y}) + 1];
            for (std::uint32_t at = starts_[cells_.number({first.x, y})]; at < end; ++at) visit(bodies_[at]);
        }
    }

private:
    Cells cells_;
    std::vector<std::uint32_t> starts_;
    std::vector<Body> bodies_;
};

}  // namespace tierline::demo
