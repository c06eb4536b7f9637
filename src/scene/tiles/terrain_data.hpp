#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include <tierline/terrain.hpp>

namespace tierline::detail {

/// What a `TerrainSet` works out from its tiles. A side is one of a cell's 8 edges and corners; the edges are even.
struct TerrainData {
    using Sides = std::array<std::uint8_t, 8>;
    static constexpr std::uint8_t unreachable = 255;

    /// The tiles that have the same terrains.
    struct Pattern {
        struct Choice {
            TileRef tile;
            double weight_so_far = 0;
        };
        Sides sides{};
        std::uint8_t centre = 0;
        std::vector<Choice> choices{};  ///< Empty if none is ever placed.
    };
    /// Between two terrains.
    struct Relation {
        /// The fewest borders that lead from the first to the second.
        std::uint8_t distance = unreachable;
        /// A tile of the first shows the second at a side.
        bool lies_over = false;
    };

    /// A map's set, whose tile with this index has this origin: see `TileLayerAccess`.
    [[nodiscard]] TIERLINE_API static TerrainSet with_origin(TerrainSet set, std::uint32_t index, std::uint64_t origin);
    /// Whether its tiles' indices mean the same in that layer.
    [[nodiscard]] bool fits(const TileLayer& layer) const;
    [[nodiscard]] bool uses(std::size_t side) const {
        return kind == TerrainSet::Kind::mixed || (side % 2 == 0) == (kind == TerrainSet::Kind::edge);
    }
    /// Null for a tile that is not of the set.
    [[nodiscard]] const Pattern* pattern_of(TileRef tile) const {
        const auto found = by_tile.find(tile.index != 0 ? std::bit_cast<std::uint32_t>(tile) : 0);
        return found != by_tile.end() ? &patterns[found->second] : nullptr;
    }
    [[nodiscard]] Relation& relation(std::size_t from, std::size_t to) {
        return relations[from * (names.size() + 1) + to];
    }
    [[nodiscard]] Relation relation(std::size_t from, std::size_t to) const {
        return relations[from * (names.size() + 1) + to];
    }

    TerrainSet::Kind kind = TerrainSet::Kind::corner;
    std::vector<std::string> names{};
    /// A terrain keeps to its own cell, as a wall does. Otherwise it reaches into the neighbours.
    bool has_lines = false;
    std::vector<Pattern> patterns{};
    std::unordered_map<std::uint32_t, std::size_t> by_tile{};
    std::vector<Relation> relations{};
    std::uint32_t known_index = 0;  ///< 0 unless it comes from a map.
    std::uint64_t known_origin = 0;
};

/// As `TerrainSet::paint`, by the terrain's number.
Status paint_terrain(const TerrainData& set, TileLayer& layer, Cell cell, std::uint8_t terrain, std::uint64_t seed);

}  // namespace tierline::detail
