#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include <tierline/canvas.hpp>
#include <tierline/detail/api.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

class Scene;

namespace detail {
struct TileLayerAccess;
struct Birthday;
}  // namespace detail

/// A cell's column and row.
struct Cell {
    int x = 0, y = 0;
    friend constexpr bool operator==(Cell, Cell) = default;
};

/// Cells lie within this many columns and rows of cell (0, 0).
inline constexpr int max_cell_distance = 1 << 24U;

/// Where a layer's cells lie, in projected units from the layer's position.
struct TileGrid {
    enum class Shape : std::uint8_t {
        orthogonal,  ///< Cell (0, 0) has its top-left corner at the origin.
        isometric,   ///< Diamonds; cell (0, 0) has its top corner at the origin.
        staggered,   ///< Diamonds in zigzag rows or columns. Odd sizes are rounded down to even.
        hexagonal,   ///< The same, with flat sides `hex_side` long.
    };

    Shape shape = Shape::orthogonal;
    Size cell_size{32, 32};
    int hex_side = 0;
    bool stagger_columns = false;  ///< Every other column is shifted down, rather than every other row right.
    bool stagger_even = false;     ///< The even ones are shifted, rather than the odd.
    bool right_to_left = false;    ///< The order of drawing in an orthogonal grid. The others go down the screen.
    bool bottom_to_top = false;

    /// The rectangle around a cell.
    [[nodiscard]] TIERLINE_API Rect bounds(Cell cell) const;
    /// The cell that a point lies in, if no cell has a height.
    [[nodiscard]] TIERLINE_API Cell cell_at(Vec2 point) const;
};

/// One kind of tile.
struct Tile {
    /// Played on the layer's clock, so that all its copies keep time. The frames' pivots play no part.
    Clip clip{};
    /// The size to draw it at. Zero: each frame's own.
    Vec2 size{};
    /// From the bottom-left corner of a cell's bounds to that of the picture.
    Vec2 offset{};
    /// In a layer of tall tiles: the point of the picture, from its top-left corner, that it sorts by.
    /// Unset: the middle of the cell's bottom edge in an orthogonal grid, else the cell's centre. But in a layer that
    /// has heights, a tile that does not reach above its cell is a floor, and sorts from the cell's top.
    std::optional<Vec2> sort_point{};
    /// In a box layer: its box around the sort point, in world units. Unset: the cell, as tall as the picture.
    std::optional<Box> box{};
};

namespace detail {
struct FlagAfterNumber {
    std::uint32_t number : 31;
    bool flag : 1;
};
/// Microsoft's layout packs bit-fields together only if their types have the same size.
using TileFlag = std::conditional_t<sizeof(FlagAfterNumber) == sizeof(std::uint32_t), bool, std::uint32_t>;
}  // namespace detail

/// What a cell holds, in 4 bytes. Give its flags only `bool` values: on Windows each is one bit of a number.
struct TileRef {
    static constexpr std::uint32_t max_index = (1U << 28U) - 1;

    /// Into the layer's tiles. 0, or an index past their end, shows nothing.
    std::uint32_t index : 28 = 0;
    /// In a hexagonal grid: turns it clockwise by 120 degrees, after mirroring.
    detail::TileFlag turn_120 : 1 = false;
    /// Swaps the picture's axes, before mirroring. In a hexagonal grid: turns it clockwise by 60 degrees instead.
    detail::TileFlag transpose : 1 = false;
    detail::TileFlag mirror_y : 1 = false;
    detail::TileFlag mirror_x : 1 = false;

    friend constexpr bool operator==(const TileRef&, const TileRef&) = default;
};
static_assert(sizeof(TileRef) == 4);

/// How a cell shows whichever tile it holds.
struct CellLook {
    /// In world units, up or down.
    static constexpr float max_height = 4096;

    Color tint = white;
    /// Colours the team mask of the tile's clip. Transparent: the mask is not drawn.
    Color team{};
    /// Raises the tile, in world units. It sorts from the same place on the ground. Its default box grows to that
    /// height, and a box of its own moves with it.
    float height = 0;

    friend constexpr bool operator==(const CellLook&, const CellLook&) = default;
};

/// Kinds of tile, for layers to share. Entry 0 is never shown.
class TIERLINE_API TileSet {
public:
    TileSet() = default;
    explicit TileSet(std::vector<Tile> tiles);

    [[nodiscard]] std::span<const Tile> tiles() const;

private:
    friend class TileLayer;
    friend struct detail::TileLayerAccess;
    struct Data;
    std::shared_ptr<const Data> data_;
};

struct TileLayerOptions {
    /// Each tile sorts on its own among the tasks of the scene layer. Otherwise the whole layer is one flat object.
    bool tall = false;
    Blend blend = Blend::normal;
    /// A view with fog shows each cell as that player last saw it. Turn this off for a layer that is no part of the
    /// world, such as a grid for building.
    bool remembered = true;
};

/// A cell that has changed since a player last saw it, and what it held then.
struct RememberedTile {
    Cell cell{};
    TileRef tile{};
    CellLook look{};
    friend constexpr bool operator==(const RememberedTile&, const RememberedTile&) = default;
};

/// The stock task that shows a grid of tiles. It has no edges: memory goes to the 16 by 16 blocks of cells that hold
/// something, at 4 bytes a cell, and a draw costs the cells in view. Its cells may be set at any time.
///
/// A cell that is set out of a fog's sight stays as it was in views with that fog, until some of it is seen. That
/// begins once time has passed, the layer has been drawn, or that fog has lost sight of some ground; so fill a new
/// layer first.
///
/// Flat tiles and floors that are not orthogonal keep hard edges under every filter, since soft ones would show seams.
/// `Filter::mipmap` smooths the colours inside them.
class TIERLINE_API TileLayer {
public:
    /// All cells start empty.
    TileLayer(const TileGrid& grid, TileSet tiles, const TileLayerOptions& options = {});
    TileLayer(TileLayer&& other) noexcept;
    TileLayer& operator=(TileLayer&& other) noexcept;
    ~TileLayer();

    /// Refuses a cell past `max_cell_distance`. Cost: O(1).
    Status set(Cell cell, TileRef tile);
    /// Sets a block of cells from its rows, which is faster. Refuses a count that is not the block's.
    Status set_block(IntRect block, std::span<const TileRef> tiles);
    /// Index 0 for a cell that was never set. Cost: O(1).
    [[nodiscard]] TileRef at(Cell cell) const;

    /// The look stays when the cell's tile changes. A block takes 3 kB more while any of its cells has one. Refuses a
    /// cell past `max_cell_distance`, and a height past `CellLook::max_height`. Cost: O(1).
    Status set_look(Cell cell, const CellLook& look);
    [[nodiscard]] CellLook look_at(Cell cell) const;

    /// What a view with that fog shows there.
    [[nodiscard]] TileRef at(Cell cell, const Fog& fog) const;
    [[nodiscard]] CellLook look_at(Cell cell, const Fog& fog) const;
    /// For a save: all that a player remembers as it no longer is. Cost: those cells.
    [[nodiscard]] std::vector<RememberedTile> remembered(const Fog& fog) const;
    /// Puts that back, in place of all that the player remembers; call it after `Fog::set_sights`. Refuses what
    /// `set_look` does, and a layer that is not in a scene.
    Status set_remembered(const Fog& fog, std::span<const RememberedTile> tiles);

    [[nodiscard]] const TileGrid& grid() const;
    [[nodiscard]] const TileSet& tiles() const;

    void draw(Canvas& canvas) const;
    /// Not for games.
    void note_birth(const detail::Birthday& birthday);

private:
    friend struct detail::TileLayerAccess;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

template <>
inline constexpr bool lingers<TileLayer> = true;

/// The cell that a view shows at a pixel, with the heights that the view's player knows. A raised cell counts as a
/// column, so a pixel on its side gives it too. Nothing if the layer has ended, or is scaled to nothing.
/// Cost: O(the rows of cells that its heights span).
[[nodiscard]] TIERLINE_API std::optional<Cell> cell_at(const Scene& scene, Handle<TileLayer> layer, const View& view,
                                                       Pixel at);

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
