#pragma once

#include <functional>

#include <tierline/tile_layer.hpp>

namespace tierline::detail {

/// How a tile shows and sorts, from its layer's position.
struct TilePose {
    Cell cell;
    const Tile* tile = nullptr;
    /// From the picture's centre. `across` and `down` are its whole sides.
    Transform picture;
    Vec3 sort_point;
    Box box;
};

/// Mostly for maps, whose tiles must keep their editor's order when they sort. See `Canvas::begin_part` for `nearer`.
struct TIERLINE_API TileLayerAccess {
    /// A tile's origin is a hash of its tileset's name and its ID there.
    [[nodiscard]] static TileSet with_origins(std::vector<Tile> tiles, std::vector<std::uint64_t> origins);
    /// Whether the tile with that index has that origin. A set of the game's own is taken to have any.
    [[nodiscard]] static bool has_origin(const TileSet& tiles, std::uint32_t index, std::uint64_t origin);
    /// In the order of drawing.
    static void for_each_tile(const TileLayer& layer, Projection projection,
                              const std::function<void(const TilePose&)>& visit);
    /// As the public `cell_at`, for a point of the layer's canvas. The fog may be null.
    [[nodiscard]] static Cell cell_at(const TileLayer& layer, Vec2 point, Projection projection, const Fog* fog);
    /// Has each tile sort on its own, this much nearer. Flat tiles keep their hard edges.
    static void sort_tiles(TileLayer& layer, float nearer);
    /// In place of that, for whatever tile the cell holds.
    static void set_nearer(TileLayer& layer, Cell cell, float nearer);
};

}  // namespace tierline::detail
