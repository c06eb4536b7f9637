#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/overlays/effect_quad.hpp"
#include "scene/overlays/offscreen_tiles.hpp"

namespace tierline::detail {

/// Keeps a view's quads from the first that shows through or glows, and draws them again where that matters: in
/// tiles, one for each cell of a grid at most. So the work follows the real order, and is bounded by the view's size.
class Replay {
public:
    explicit Replay(QuadMaker& maker) : maker_(maker) {}

    void begin(ScratchTargets& targets);
    [[nodiscard]] bool is_recording() const { return !quads_.empty(); }
    void record(std::span<const Quad> quads, const QuadTraits& traits);

    /// Appends the silhouettes on the hiders that were recorded since the last call.
    void write_silhouettes(float opacity);
    /// Appends the light of all that glows, less what covers it. The list must show those quads in black.
    void write_glow();

private:
    static constexpr int cell_width = 64, cell_height = OffscreenTiles::largest.height;

    struct Note {
        PackedRect bounds;
        QuadTraits traits;
        bool is_covered = false;  ///< Its bounds meet those of a later quad that matters.
    };
    struct Cell {
        PackedRect cover = {}, wanted = {};  ///< The bounds of later quads, and of what its tile must hold.
        std::uint32_t next_cover = 0;        ///< The earliest of those quads.
        std::uint32_t first = 0;             ///< The first quad that changes its tile.
        OffscreenTile tile{};
    };

    void clear_cells();
    /// Calls `visit(cell, part)` for the part of an area in each cell.
    template <class Visit>
    void for_each_cell(PackedRect pixels, const Visit& visit);
    /// The same for the cells whose tile the area touches.
    template <class Visit>
    void for_each_tile(PackedRect pixels, const Visit& visit);
    void add_cover(std::uint32_t number);
    /// Gives each cell that wants one a tile. Returns whether there are any.
    bool take_tiles(OffscreenTiles& tiles, Color clear);
    void find_hidden();
    void add_to_masks(std::uint32_t number);
    void add_hidden(std::uint32_t number);
    void find_covered_glow();

    QuadMaker& maker_;
    ScratchTargets* targets_ = nullptr;
    std::vector<Quad> quads_;
    std::vector<Note> notes_;
    std::uint32_t first_hider_ = no_index, first_glow_ = no_index;
    int columns_ = 0;
    std::vector<Cell> cells_;
    OffscreenTiles shapes_, masks_;
};

}  // namespace tierline::detail
