#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/formats/properties.hpp>
#include <tierline/terrain.hpp>
#include <tierline/tile_layer.hpp>
#include <tierline/view.hpp>

namespace tierline {

/// The most cells in all of a map's layers, counted in whole blocks of 16 by 16. The blocks that an infinite map
/// leaves out do not count. Compressed data is never unpacked past the 4 bytes a cell that it declares.
inline constexpr std::int64_t max_map_cells = std::int64_t{1} << 26U;
/// The most tiles in all of a map's tilesets, and the most frames in all their animations.
inline constexpr std::size_t max_map_tiles = std::size_t{1} << 19U;
/// The most layers, objects and stacked tiles in a map, together.
inline constexpr std::size_t max_map_objects = std::size_t{1} << 19U;

/// A shape, text or tile object of Tiled, or an entity of LDtk. Only tile objects are drawn.
struct MapObject {
    enum class Shape : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

    Shape shape = Shape::rectangle;
    std::string id{};  ///< Tiled's number, or LDtk's iid.
    std::string name{};
    std::string class_name{};  ///< A tile object with none of its own has its tile's.
    bool visible = true;
    float opacity = 1;

    /// In the world, with its layer's offset: a shape's first corner, a tile object's anchor, an entity's pivot.
    Vec3 position{};
    /// From `position` to the top-left corner, before rotation, in the units of `size`.
    Vec2 corner{};
    /// In world units; of a tile object or text, in projected units.
    Vec2 size{};
    /// On screen, about `position`.
    Angle rotation{};
    /// Of a polygon or polyline, in world units from `position`.
    std::vector<Vec2> points{};
    /// A text object's words. Their style is in `properties`, under "text.fontfamily", "text.color" and so on.
    std::string text{};

    /// What a tile object shows, or an entity's icon.
    TileRef tile{};
    /// The world point that a tile object sorts by: its tile's sort point; or else the middle of its bottom edge,
    /// raised by half a cell on an isometric map.
    Vec3 sort_point{};
    /// Its tile's box, scaled and mirrored with it, around `sort_point`.
    std::optional<Box> box{};

    /// Its own, over its template's, over its tile's.
    Properties properties{};
};

/// One tile of a map's tilesets.
struct MapTile {
    Tile tile{};
    std::size_t tileset = 0;  ///< Into `Map::tilesets`.
    std::uint32_t id = 0;     ///< Within its tileset.
    std::string class_name{};
    /// LDtk's custom data is the text "data", and each enum tag a flag.
    Properties properties{};
    /// Tiled's collision shapes, in pixels from the picture's top-left corner.
    std::vector<MapObject> shapes{};
};

struct MapTileset {
    std::string name{};
    Properties properties{};
};

/// One of Tiled's terrain sets, with the flips and rotations that its tileset allows.
/// A terrain whose name is empty or taken is named by its number, from "1".
struct MapTerrainSet {
    std::string name{};
    std::size_t tileset = 0;  ///< Into `Map::tilesets`.
    TerrainSet set{};
};

/// A rectangle of cells, row after row.
struct CellBlock {
    IntRect area{};
    std::vector<TileRef> tiles{};
};

/// An LDtk tile that no cell can hold: it lies over another, off the grid, or is translucent.
struct StackedTile {
    Vec2 corner{};  ///< Its top-left, in projected units from the layer's offset.
    TileRef tile{};
    float opacity = 1;
};

/// A layer of a map. Its visibility, offset, tint and parallax already include those of the groups around it.
struct TIERLINE_FORMATS_API MapLayer {
    enum class Kind : std::uint8_t {
        tiles,
        objects,
        image,
        group,
        values,  ///< An LDtk IntGrid with no rules. Its tiles are the colours of its values.
    };

    Kind kind = Kind::tiles;
    std::string name{};
    std::string class_name{};
    std::optional<std::size_t> group{};  ///< Into `Map::layers`; it comes earlier.
    bool visible = true;
    /// False for what LDtk shows but leaves out of the picture that it exports.
    bool exported = true;
    Vec2 offset{};       ///< In whole projected units.
    Color tint = white;  ///< With its opacity.
    Vec2 parallax{1, 1};
    Blend blend = Blend::normal;
    Properties properties{};

    /// The map's, but for an LDtk layer with a cell size of its own.
    TileGrid grid{};
    /// One block for a finite layer; else aligned blocks of 16 by 16, sorted by row and then column.
    std::vector<CellBlock> blocks{};
    /// Drawn over the cells, in order.
    std::vector<StackedTile> stacked{};
    /// An LDtk IntGrid's values, over the area of its one block.
    std::vector<std::int32_t> values{};

    /// In the order of drawing.
    std::vector<MapObject> objects{};

    /// An image layer's picture, whose pivot lies at `offset`.
    Frame image{};
    Vec2 image_scale{1, 1};
    bool repeat_x = false, repeat_y = false;

    /// What a cell holds; its index is into `Map::tiles`, and 0 if it is empty or outside. Cost: O(log blocks).
    [[nodiscard]] TileRef at(Cell cell) const;
    /// A cell's IntGrid value, or 0.
    [[nodiscard]] std::int32_t value_at(Cell cell) const;
};

/// A Tiled map or an LDtk level, as plain data. `add_map` puts it into a scene.
struct TIERLINE_FORMATS_API Map {
    /// What a scene needs to show it. An isometric map gets `isometric(cell height / cell width)`: a cell is then half
    /// its width in world units each way, and cell (0, 0) has its top corner at the origin. All others are top-down.
    Projection projection = Projection::top_down();
    TileGrid grid{};
    /// The cells that it spans; for an infinite map, those around what it holds, widened to multiples of 16.
    IntRect cells{};
    /// The picture that its editor exports, in projected units.
    Rect canvas{};
    /// What lies under the layers in that picture.
    Color canvas_color{};
    /// Transparent if it has none. `add_map` does not draw it: clear the target with it.
    Color background{};
    /// Parallax layers are in their true places when the view is centred here.
    Projected parallax_origin{};
    std::string class_name{};
    Properties properties{};

    /// From the bottom up, each group before what it holds.
    std::vector<MapLayer> layers{};
    std::vector<MapTileset> tilesets{};
    /// By `TileRef::index`, sorted by tileset and id. Entry 0 is the empty cell's, with no properties.
    std::vector<MapTile> tiles{};

    /// LDtk: this level's name, and those of all the project's levels. With several worlds, each is "WORLD/LEVEL".
    /// The levels of Tiled's world are its maps, named by their paths from its file.
    std::string level{};
    std::vector<std::string> levels{};
    /// Where this level lies in its world, to give to `MapPlacement::at`.
    Vec3 level_position{};
    /// The custom properties of a Tiled world.
    Properties world_properties{};

    /// What was in the files but is not drawn as the editor would, each with its place.
    std::vector<std::string> warnings{};

    std::vector<MapTerrainSet> terrain_sets{};

    /// The first layer of that name, or null.
    [[nodiscard]] const MapLayer* find_layer(std::string_view name) const;
    /// A tile to put in a cell, by its tileset's name and its id there; index 0 if there is none.
    [[nodiscard]] TileRef find_tile(std::string_view tileset, std::uint32_t id) const;
    /// All of `tiles`, for a `TileLayer` of the game's own. Cost: O(tiles).
    [[nodiscard]] TileSet tile_set() const;
    /// The first terrain set of that name, for the cells of this map's tile layers.
    [[nodiscard]] Result<TerrainSet> terrain_set(std::string_view name) const;
    /// The world point at the middle of a cell of `grid`.
    [[nodiscard]] Vec3 centre_of(Cell cell) const;
    /// The cell of `grid` under a world point. For a layer whose cells have heights, use the free `cell_at`.
    [[nodiscard]] Cell cell_at(Vec3 point) const;
};

struct MapOptions {
    ReadFile read = read_file;
    /// The level to load: one of `Map::levels`, or LDtk's "LEVEL" or iid. Empty: the first; in a Tiled world, the
    /// first whose file is there.
    std::string level{};
    /// Only for a Tiled world that finds its maps by patterns.
    ListFolder list = list_folder;
};

/// Reads a Tiled map, in XML or JSON, or a level of a Tiled world or an LDtk project, with all the files that it names.
/// The content decides the format; a sheet, an image or a font is refused as `wrong_type`. Tiles are packed into atlas
/// pages.
TIERLINE_FORMATS_API Result<Map> load_map(Assets& assets, const std::string& path, const MapOptions& options = {});

}  // namespace tierline
