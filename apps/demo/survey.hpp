#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <tierline/formats/map.hpp>

#include "demo/cells.hpp"

namespace tierline::demo {

/// A raised floor: a plateau, a bridge or a ramp.
struct Deck {
    Rect area{};
    bool along_x = true;
    float z_from = 0, z_to = 0;

    /// A point beyond either end has that end's height.
    [[nodiscard]] float height_at(Vec2 point) const;
    [[nodiscard]] bool covers(Vec2 point) const;
};

/// What a map says about where units can go. docs/program.md lists the names that are read.
struct Survey {
    /// From the best ground to the worst.
    enum class Ground : std::uint8_t { open, empty, blocked, outside };

    explicit Survey(const Map& map);

    /// They cover the map; or its middle, if it is vast; or some more, if it is tiny.
    Cells cells;
    std::vector<Ground> ground;
    std::vector<Deck> decks;
    /// Where each army comes from.
    std::array<std::optional<Vec3>, 2> homes;
    /// What the armies march on.
    std::vector<Vec3> posts;
};

}  // namespace tierline::demo
