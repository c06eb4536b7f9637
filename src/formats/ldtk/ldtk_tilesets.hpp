#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "formats/map/map_builder.hpp"

namespace tierline::detail {

/// A tileset of an LDtk project, as it lies among the map's tiles.
struct LdtkTileset {
    Node definition{};
    /// Why it has no tiles, if its image cannot be had. That is only an error for a layer that draws from it.
    std::optional<Error> trouble{};
    CutGrid grid{};
    int columns = 0, rows = 0;
    std::size_t first_tile = 0;

    /// The tile with that top-left corner in the image; index 0 if there is none.
    [[nodiscard]] TileRef tile_at(Vec2 corner) const;
};

/// Reads an LDtk project's definitions into a builder, as tilesets: the project's own; one of plain colours for each
/// IntGrid; and last "icons", for the entities' pictures that are not single tiles.
class LdtkTilesets {
public:
    LdtkTilesets(MapBuilder& builder, Node definitions);

    /// Null if the project has none with that uid.
    [[nodiscard]] const LdtkTileset* find(int uid) const;
    /// The tile in the colour of an IntGrid's value.
    [[nodiscard]] TileRef color_of(int layer_uid, std::uint32_t value) const;
    /// The tile for an entity's `__tile`; index 0 if it has none that can be had.
    [[nodiscard]] TileRef icon(Node rectangle);

private:
    void add_tiles(Node definition);
    void add_tile_data(const LdtkTileset& tileset);
    void add_colors(Node layer);

    MapBuilder& builder_;
    std::map<int, LdtkTileset> by_uid_;
    std::map<int, std::size_t> colors_by_layer_;
    std::map<std::size_t, TileRef> icons_by_picture_;
};

}  // namespace tierline::detail
