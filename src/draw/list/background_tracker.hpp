#pragma once

// Tells a back end which parts of a list's ground it has drawn before. The back end keeps the pixels.

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/surface.hpp>

namespace tierline::detail {

/// A grid of cells that is fixed to the ground, and covers a target.
///
/// Each cell has a place in a store that wraps around at its edges, so a pan moves no pixels.
struct GroundGrid {
    static constexpr int cell_width = 64, cell_height = 32;
    /// The grid starts at a multiple of this many rows, which then never straddle the store's edge.
    static constexpr int rows_a_block = 4;

    PackedRect area;                               ///< All of the target.
    int left = 0, top = 0;                         ///< The pixel at which the first cell starts; zero or less.
    int columns = 0, rows = 0;                     ///< Of the store, which has room for any `left` and `top`.
    std::int64_t first_column = 0, first_row = 0;  ///< On the ground.

    [[nodiscard]] int column_at(int x) const { return static_cast<int>(static_cast<unsigned>(x - left) / cell_width); }
    [[nodiscard]] int row_at(int y) const { return static_cast<int>(static_cast<unsigned>(y - top) / cell_height); }
    /// The cells that some pixels of the target touch.
    [[nodiscard]] TIERLINE_API PackedRect cells_of(PackedRect pixels) const;
    /// The pixels of the target that some cells hold.
    [[nodiscard]] TIERLINE_API PackedRect pixels_of(PackedRect cells) const;
    [[nodiscard]] int stored_column(int column) const { return wrapped(first_column + column, columns); }
    [[nodiscard]] int stored_row(int row) const { return wrapped(first_row + row, rows); }

    static int wrapped(std::int64_t value, int period) { return static_cast<int>((value % period + period) % period); }
};

/// A quad's pixels on the target, and a hash of all that decides their colours.
struct GroundPrint {
    PackedRect bounds;
    std::uint64_t hash = 0;
};

/// One frame's ground, compared with what a store holds.
class Ground {
public:
    /// Which of the back end's stores it is kept in.
    [[nodiscard]] std::size_t store() const { return store_; }
    [[nodiscard]] const GroundGrid& grid() const { return grid_; }
    /// How many of the list's first quads it has.
    [[nodiscard]] std::size_t size() const { return cells_of_quads_.size(); }
    /// Whether a cell must be cleared and drawn again.
    [[nodiscard]] bool is_stale(int column, int row) const { return stale_[index(column, row)] != 0; }
    /// The quads that touch a stale cell, far to near.
    [[nodiscard]] std::span<const Quad> needed() const { return needed_; }
    /// Of all its quads: how many touch the target, and the area of their bounds.
    [[nodiscard]] std::uint64_t quads_shown() const { return quads_shown_; }
    [[nodiscard]] std::uint64_t pixels_offered() const { return pixels_offered_; }

private:
    friend class BackgroundTracker;

    [[nodiscard]] std::size_t index(int column, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(grid_.columns) +
               static_cast<std::size_t>(column);
    }

    std::size_t store_ = 0;
    GroundGrid grid_;
    std::vector<std::uint64_t> hashes_;  ///< Of all that decides each cell's pixels.
    std::vector<std::uint8_t> stale_;
    std::vector<PackedRect> cells_of_quads_;
    std::vector<Quad> needed_;
    std::uint64_t quads_shown_ = 0, pixels_offered_ = 0;
};

/// Follows the grounds of the lists that one back end draws.
///
/// It trusts nothing that a list says. For each cell it hashes the rasters of the quads that touch it, relative to the
/// cell, so cells with equal hashes have equal pixels.
class BackgroundTracker {
public:
    /// One for each list that is drawn in a frame, such as a main view and a minimap.
    static constexpr std::size_t most_stores = 4;
    static constexpr std::int64_t most_target_pixels = std::int64_t{1} << 24U;
    static constexpr std::size_t most_extending_quads = 256;
    /// A store that so many renders have not used is dropped.
    static constexpr std::uint64_t idle_renders = 60;

    /// Call it for each render. Null if the list should be drawn whole; otherwise valid until the next call.
    /// `quads` are those of the whole list, and must last until `find_stale`.
    [[nodiscard]] TIERLINE_API const Ground* compare(const DrawList& list, std::span<const Quad> quads, Size target,
                                                     const RenderOptions& options);
    /// Offers to keep more over the ground of one block of cells: some static quads of the list, which are the first
    /// that show there. Returns false if the block's quads have lately changed too often for that to pay.
    [[nodiscard]] TIERLINE_API bool extend(const DrawList& list, PackedRect block,
                                           std::span<const std::uint32_t> quads);
    /// Call it after `compare` and `extend`, and before reading what is stale or needed.
    TIERLINE_API void find_stale();
    /// Says that the stale cells of the last ground are now drawn. Without this call, they stay stale.
    TIERLINE_API void commit();
    /// If not, the back end must free it, before it draws. A store in use keeps its size.
    [[nodiscard]] bool uses(std::size_t store) const { return tracks_[store].last_kept != 0; }

private:
    /// What is known of one store, and of the view that it serves.
    struct Track {
        struct Cell {
            std::uint64_t seen = 0, stored = 0;  ///< Hashes: of the bare ground, and of the pixels. Zero is none.
            // Only in a block's first cell: of the quads offered to `extend`.
            std::uint64_t offered = 0;
            std::uint64_t changed_at = 0, refused_until = 0;  ///< In renders.
        };

        Size target;
        float zoom = 0;
        double origin_x = 0, origin_y = 0;
        std::uint64_t last_seen = 0, last_kept = 0;  ///< In renders.
        int misses = 0;                              ///< How many frames in a row had little in common with the last.
        std::vector<Cell> cells;                     ///< By their places in the store.
    };

    /// The track that this frame continues. If there is none, it starts one and returns null.
    Track* follow(const DrawList& list, Size target);
    void hash_cells(const DrawList& list, Color clear);
    /// Adds something that shows in some pixels to the hashes of their cells, and returns those.
    PackedRect stir_in(PackedRect pixels, std::uint64_t hash);
    /// Zero for a shader or a texture of the game's own, which may change unseen. The quad must have a source.
    std::uint64_t texture_key(const DrawList& list, const Quad& quad);
    /// The same without its material.
    std::uint64_t image_key(const DrawList& list, const Quad& quad);
    /// Calls `visit(index in the ground, cell of the track)` for each cell that shows.
    template <class Visit>
    void for_each_cell(const Visit& visit);

    std::uint64_t renders_ = 0;
    std::array<Track, most_stores> tracks_;
    std::span<const Quad> quads_;
    Ground ground_;
    /// An image's address and id may both be used again after it dies; its number here is not.
    std::map<std::weak_ptr<const void>, std::uint64_t, std::owner_less<>> image_numbers_;
    std::uint64_t last_image_number_ = 0;
    std::vector<std::uint64_t> texture_keys_;
    std::vector<GroundPrint> prints_;
};

}  // namespace tierline::detail
