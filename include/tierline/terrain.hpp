#pragma once

// Tiles that join: a game says what lies in a cell, and that cell and its neighbours get the tiles that fit.

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/result.hpp>
#include <tierline/tile_layer.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct TerrainData;
}

/// One tile of a `TerrainSet`. Terrains are numbered from 1, in the order of the set's names, and 0 is none.
struct TerrainTile {
    TileRef tile{};
    /// At its edges and corners, clockwise: top, top right, right and so on, as in Tiled. In a grid of diamonds or
    /// hexagons, "top" is the edge at the top right on the screen.
    std::array<std::uint8_t, 8> terrains{};
    /// Against those of the tiles with the same terrains. At 0 it is recognised in a layer, but never placed.
    float weight = 1;
    /// What a cell with this tile is. 0: it is worked out from `terrains`, so it is needed for a post that joins
    /// nothing, in a set of several terrains.
    std::uint8_t centre = 0;
};

/// Tiles that show some terrains and the borders between them: a Wang set. Copies share it.
///
/// It reads the terrains from a layer's tiles, so it works on a map as it was drawn, and there is nothing more to save.
/// Cells that hold other tiles are not changed. So are empty ones, unless the set's tiles have borders with "none".
class TIERLINE_API TerrainSet {
public:
    enum class Kind : std::uint8_t {
        /// For areas, such as water. A cell gets the terrain at all its corners, and its neighbours show the border.
        /// Where no tile has that border, other terrains of the set are put between: sand between water and grass.
        corner,
        /// For walls and roads. A cell joins those of its four neighbours that have the same terrain. Where a tile
        /// has two terrains, the later one is taken to lie over the earlier.
        edge,
        /// As `edge` but with eight neighbours, if the set has a piece for the end of a line; otherwise as `corner`.
        mixed,
    };
    static constexpr std::size_t max_terrains = 254;
    /// A paint changes no cell that is more steps away than this, and keeps as near as it can.
    static constexpr int max_reach = 7;

    /// Has no terrains.
    TerrainSet() = default;
    /// Refuses an empty or repeated name, a number past the names, a repeated or empty tile, and a weight that is
    /// negative or not finite. What `kind` does not use of `TerrainTile::terrains` is ignored.
    static Result<TerrainSet> make(Kind kind, std::vector<std::string> names, std::span<const TerrainTile> tiles);

    [[nodiscard]] std::span<const std::string> names() const;
    /// The terrain of a cell, or of most of it. Empty if it has none.
    [[nodiscard]] std::string_view at(const TileLayer& layer, Cell cell) const;

    /// Gives a cell a terrain. Among equal tiles, the seed and the cell's place choose; a tile that still fits stays.
    /// A line whose piece the set lacks gets the most similar one.
    ///
    /// Refuses an unknown name (`not_found`), a layer with the tiles of a map that numbers them in another way
    /// (`invalid`), a cell near `max_cell_distance` (`limit`), and a terrain that the set's tiles cannot join to what
    /// is there within `max_reach` (`unsupported`).
    /// Cost: O(the cells that change × the set's different tiles); and a search of up to some milliseconds where the
    /// set lacks the tile for terrains that meet.
    Status paint(TileLayer& layer, Cell cell, std::string_view terrain,  // NOLINT(modernize-use-nodiscard)
                 std::uint64_t seed = 0) const;
    /// The same for "none": the cell becomes empty, and its neighbours end there. An area needs tiles that border on
    /// "none"; without those, paint another terrain over it.
    Status erase(TileLayer& layer, Cell cell, std::uint64_t seed = 0) const;  // NOLINT(modernize-use-nodiscard)

private:
    friend struct detail::TerrainData;
    std::shared_ptr<const detail::TerrainData> data_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
