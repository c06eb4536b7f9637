#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "demo/survey.hpp"

namespace tierline::demo {

/// A cell of the ground, or of a deck over it, on which a unit can stand.
using Node = std::uint32_t;
inline constexpr Node no_node = std::numeric_limits<Node>::max();

/// Where units can walk, on two levels. Every node can be reached from every other, and there is always one.
class Terrain {
public:
    /// With `keep_clear`, nodes lie a cell away from all obstacles, so that no unit's box enters an obstacle's.
    Terrain(const Survey& survey, bool keep_clear);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    [[nodiscard]] Rect area() const { return cells_.area; }
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] Vec3 centre(Node node) const;
    /// The node under a point and within a step of its height, if any.
    [[nodiscard]] Node node_at(Vec3 point) const;
    /// Cost: all nodes.
    [[nodiscard]] Node nearest(Vec3 point) const;
    /// The height of the deck over a point, or 0.
    [[nodiscard]] float top_at(Vec2 point) const;
    /// Where a step ends that follows slopes and slides along obstacles.
    [[nodiscard]] Vec3 walk(Vec3 from, Vec2 step) const;

private:
    friend class Flow;
    /// To the eight neighbours, clockwise from +x.
    using Links = std::array<Node, 8>;

    void open_up(const Survey& survey, Survey::Ground worst);
    void link();
    void keep_largest_region();
    [[nodiscard]] float height(Node node, Vec2 point) const;

    Cells cells_;
    std::vector<Deck> decks_;
    std::vector<const Deck*> deck_over_;
    std::vector<bool> open_;
    std::vector<Links> links_;
    std::vector<Node> nodes_;
};

/// The way from everywhere to the nearest of some goals: one search that serves any number of units.
class Flow {
public:
    Flow(const Terrain& terrain, std::span<const Node> goals);
    Flow(const Terrain& terrain, Node goal) : Flow(terrain, {&goal, 1}) {}

    /// In world units; vast if there is no goal.
    [[nodiscard]] float distance(Node node) const;
    /// A unit vector; zero at a goal, or if there is none.
    [[nodiscard]] Vec2 direction(Node node) const;

private:
    const Terrain* terrain_;
    std::vector<std::uint32_t> cost_;
};

}  // namespace tierline::demo
