#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>

#include "core/memory.hpp"
#include "scene/tiles/grid_geometry.hpp"
#include "scene/tiles/tile_set.hpp"

namespace tierline::detail {

/// Some neighbouring cells of a line.
struct CellStrip {
    Turn first;
    const TileRef* tiles;
    unsigned filled;                  ///< A bit for each that counts, from the first.
    const CellLook* looks = nullptr;  ///< Beside the tiles; or null, if none has one.
};

/// What a layer's cells hold, by their turns, in blocks of 16 by 16. A block that holds nothing is freed.
class TileCells {
public:
    /// For each size class: where the corner of a cell with such a tile, or a smaller one, must lie for it to matter.
    using Corners = std::array<Area, tile_size_classes>;

    /// `size_classes` has that of each tile, and must outlive this.
    explicit TileCells(std::span<const std::uint8_t> size_classes)
        : size_classes_(size_classes),
          has_one_class_(std::ranges::count(size_classes, 0) == std::ssize(size_classes)) {}

    [[nodiscard]] TileRef at(Turn turn) const;
    /// `tiles` are the rows of `area`.
    void set(const GridGeometry& grid, IntRect area, std::span<const TileRef> tiles);
    [[nodiscard]] CellLook look_at(Turn turn) const;
    void set_look(Turn turn, const CellLook& look);
    /// Whether a block has held a tile of this class, or of a larger one.
    [[nodiscard]] bool holds_size(std::size_t size_class) const {
        return std::ranges::any_of(std::span{counts_}.subspan(size_class),
                                   [](std::size_t count) { return count != 0; });
    }

    /// Calls `visit(strip)` with the filled cells that may matter, in the order of drawing.
    template <class Visit>
    void for_each(const GridGeometry& grid, const Corners& corners, const Visit& visit) const {
        const Area& widest = corners.back();
        const Span lines = grid.lines_with_corner_in(widest);
        for (auto next = blocks_.lower_bound({lines.first >> block_bits, INT_MIN});
             next != blocks_.end() && next->first.first <= lines.last >> block_bits;) {
            const int band = next->first.first;
            const Span top = grid.places_with_corner_in(band * block_side, widest);
            const Span bottom = grid.places_with_corner_in(band * block_side + block_side - 1, widest);
            // One place more, for the lines between that are shifted.
            const auto first = blocks_.lower_bound({band, (std::min(top.first, bottom.first) - 1) >> block_bits});
            const auto end = blocks_.upper_bound({band, (std::max(top.last, bottom.last) + 1) >> block_bits});
            const int last_line = std::min(band * block_side + block_side - 1, lines.last);
            for (int line = std::max(band * block_side, lines.first); first != end && line <= last_line; ++line) {
                visit_line(grid, corners, line, first, end, visit);
            }
            next = blocks_.lower_bound({band + 1, INT_MIN});
        }
    }

private:
    static constexpr int block_bits = 4;
    static constexpr int block_side = 1 << block_bits;

    struct Looks {
        std::array<std::uint16_t, block_side> used{};  ///< A bit for each cell whose look is not the default.
        std::array<std::array<CellLook, block_side>, block_side> lines{};
    };
    struct Block {
        std::array<std::uint16_t, block_side> filled{};  ///< A bit for each cell.
        std::uint8_t size_class = 0;                     ///< The largest that it has held.
        std::unique_ptr<Looks> looks;
        std::array<std::array<TileRef, block_side>, block_side> lines{};

        [[nodiscard]] const CellLook* looks_in(std::size_t line) const {
            return looks != nullptr && looks->used[line] != 0 ? looks->lines[line].data() : nullptr;
        }
    };
    /// A block's band of lines, and its place in the band.
    using Key = std::pair<int, int>;
    using Blocks = std::map<Key, Block>;

    static std::size_t within_block(int coordinate) { return static_cast<std::size_t>(coordinate & (block_side - 1)); }
    static Key key_of(Turn turn) { return {turn.line >> block_bits, turn.place >> block_bits}; }
    [[nodiscard]] std::size_t size_class_of(TileRef tile) const {
        return tile.index < size_classes_.size() ? size_classes_[tile.index] : 0;
    }
    [[nodiscard]] Block* find(Key key) const;
    /// Adds it if it is missing.
    Block& open(Key key);
    /// Frees the block that was last opened, if it holds nothing.
    void close();
    /// What some places of a line are set to. The tiles of neighbouring places lie `stride` apart.
    struct NewLine {
        Span places;
        const TileRef* first = nullptr;
    };
    /// `lines` start at this one of the block's.
    void set_in_block(Key key, std::size_t first_line, std::span<const NewLine> lines, std::ptrdiff_t stride);

    template <class Visit>
    static void visit_line(const GridGeometry& grid, const Corners& corners, int line, Blocks::const_iterator next,
                           Blocks::const_iterator end, const Visit& visit) {
        std::size_t size_class = corners.size();
        Span places;
        for (; next != end; ++next) {
            const auto& [key, block] = *next;
            unsigned filled = block.filled[within_block(line)];
            if (filled == 0) continue;
            if (size_class != block.size_class) {
                size_class = block.size_class;
                const bool in_reach = grid.has_corner_in(line, corners[size_class]);
                places = in_reach ? grid.places_with_corner_in(line, corners[size_class]) : Span{};
            }
            const int start = key.second * block_side;
            filled &= ~0U << std::clamp(places.first - start, 0, block_side);
            filled &= ~(~0U << std::clamp(places.last + 1 - start, 0, block_side));
            prefetch(&block.lines[within_block(line + 1)]);
            if (filled == 0) continue;
            visit(CellStrip{
                {line, start}, block.lines[within_block(line)].data(), filled, block.looks_in(within_block(line))});
        }
    }

    std::span<const std::uint8_t> size_classes_;
    bool has_one_class_;
    Blocks blocks_;
    std::unordered_map<std::uint64_t, Block*> by_key_;
    std::pair<Key, Block*> last_set_{};                    ///< Cells are mostly set beside the last one.
    std::array<std::size_t, tile_size_classes> counts_{};  ///< Of the blocks.
};

}  // namespace tierline::detail
