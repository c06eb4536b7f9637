#pragma once

#include "demo/world.hpp"

namespace tierline::demo {

/// Where the armies come from and meet.
struct Front {
    /// Takes what the map names, and chooses the rest: homes to the left and right, and posts between.
    Front(const Survey& survey, const Terrain& terrain, Projection projection);

    std::array<Node, 2> homes{};
    std::vector<Node> posts;
};

/// How many units, in both armies together, leave most of the land in view.
[[nodiscard]] std::size_t units_to_fit(const Terrain& terrain);

/// Draws up an army on its ways to the posts, with its vanguard almost there.
void deploy(World& world, const Front& front, std::size_t side, std::size_t units);

}  // namespace tierline::demo
