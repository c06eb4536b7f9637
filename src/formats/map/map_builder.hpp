#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <tierline/formats/map.hpp>

#include "formats/images/atlas_builder.hpp"
#include "formats/map/plane.hpp"

namespace tierline::detail {

inline constexpr int block_side = 16;
inline constexpr Range cell_count{0, max_cell_distance};
inline constexpr Range pixel_side{1, max_image_side};

/// What a tile will show once the atlas is built.
struct TileArt {
    struct Step {
        std::size_t picture = 0;
        Duration duration{};
    };
    std::size_t picture = 0;
    Size size{};
    std::vector<Step> animation{};
    std::size_t team_mask = 0;  ///< The index of another tile, if it has one.
};

/// A map while it is read: what the readers of Tiled and LDtk both fill.
struct MapBuilder {
    explicit MapBuilder(const ReadFile& read) : load(read) {}

    /// Adds a tile to the last tileset, after those with lower ids. A refusal fails the load at `node`.
    bool add_tile(Node node, std::uint32_t id, const Result<std::size_t>& picture, Size size);
    /// Counts an area of cells against the limit.
    bool spend_cells(Node node, IntRect area);
    /// Packs the pictures, and gives them to their tiles and layers.
    Result<Map> finish(Assets& assets) &&;

    Load load;
    AtlasBuilder atlas;
    Map map{.tiles = {MapTile{}}};
    /// One for each of the map's tiles.
    std::vector<TileArt> art{1};
    /// A layer's index and its picture.
    std::vector<std::pair<std::size_t, std::size_t>> layer_pictures;

    Allowance cells{max_map_cells, "cells"};
    Allowance tiles{max_map_tiles, "tiles"};
    Allowance animation_frames{max_map_tiles, "frames of animation"};
    Allowance terrains{max_map_tiles, "tiles of terrain sets, with a terrain as 64"};
    Allowance objects{max_map_objects, "layers, objects and stacked tiles"};
};

/// The index in `map.tiles` of a tileset's tile, or 0.
[[nodiscard]] std::uint32_t tile_index(const Map& map, std::size_t tileset, std::uint32_t id);
/// As `TileLayerAccess` takes it.
[[nodiscard]] std::uint64_t origin_of(const Map& map, const MapTile& tile);
/// The tile with that index, neither mirrored nor turned.
[[nodiscard]] inline TileRef plain_tile(std::size_t index) {
    return {.index = static_cast<std::uint32_t>(index) & TileRef::max_index};
}

/// The first cell of the block that holds a column or row.
[[nodiscard]] constexpr int block_start(int cell) {
    return cell - (cell % block_side + block_side) % block_side;
}

/// The cause of an error.
[[nodiscard]] std::string no_such_level(const std::string& wanted, const std::vector<std::string>& levels);

[[nodiscard]] inline bool is_tiled_map(Node root) {
    return root.is_xml() ? root.name() == "map" : static_cast<bool>(root["layers"]);
}
/// `in_world` is where Tiled's pixel (0, 0) of the map lies in a world.
void read_tiled_map(MapBuilder& builder, Node root, std::optional<Vec2> in_world = {});
void read_tiled_world(MapBuilder& builder, Node world, const MapOptions& options);
void read_ldtk_level(MapBuilder& builder, Node project, const std::string& wanted);

}  // namespace tierline::detail
