#include "demo/crowd.hpp"

#include <algorithm>
#include <numeric>

namespace tierline::demo {

void Crowd::assign(std::span<const Body> bodies) {
    const auto cell_of = [&](const Body& body) { return cells_.number(cells_.cell_near(on_ground(body.at))); };
    // A counting sort. Counts go two places up, so that placing the bodies leaves each cell's start in its own place.
    std::ranges::fill(starts_, 0);
    for (const Body& body : bodies) ++starts_[cell_of(body) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    bodies_.resize(bodies.size());
    for (const Body& body : bodies) bodies_[starts_[cell_of(body) + 1]++] = body;
}

}  // namespace tierline::demo
