#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tierline/tile_layer.hpp>

#include "core/math.hpp"
#include "draw/assets/cel.hpp"

namespace tierline {

namespace detail {
/// Tiles are classed by how far they reach, so that a large one slows only the layers and blocks that hold it.
inline constexpr std::size_t tile_size_classes = 12;
}  // namespace detail

struct TileSet::Data {
    /// A frame of a tile, ready to draw.
    struct Face {
        Frame frame;   ///< With its pivot at its centre.
        Vec2 size;     ///< As it is drawn.
        Vec2 pixel;    ///< The size of one of its pixels.
        Frame team{};  ///< Its team mask, if it has one, with the pivot at the same point.
        Vec2 team_pixel{};
    };
    struct Reach {
        /// What its tiles can cover, however they are flipped, from the bottom-left corner of their cells.
        detail::Edges edges;
        /// How much further one that is turned about its centre can reach.
        float overhang_when_turned = 0;
    };

    /// Works out the rest from the tiles. A tile keeps the size class that it has, if any.
    void make_faces();
    /// Whether the art of some tile has been loaded again since.
    [[nodiscard]] bool is_stale() const;

    std::vector<Tile> tiles;
    std::vector<std::uint64_t> origins{};                             ///< Of each tile, if they come from a map.
    std::vector<std::shared_ptr<const detail::FrameTable>> tables{};  ///< Of their clips.
    std::vector<Face> faces{};
    std::vector<std::size_t> first_faces{};    ///< Of each tile, and then the end.
    std::vector<std::uint8_t> size_classes{};  ///< Of each tile.
    std::array<Reach, detail::tile_size_classes> reaches{};
};

}  // namespace tierline
