#pragma once

#include <cstdint>
#include <vector>

#include "scene/space/row_pool.hpp"

namespace tierline::detail {

/// A place along the Z-order curve, which keeps neighbours near each other.
[[nodiscard]] std::uint64_t curve_place(Projected point);

/// Rows that stand still, in blocks that each hold a stretch of the curve: the leaves of a B-tree, with a binary search
/// for the rest of the tree. Memory follows the number of rows, however far apart they lie.
class StillRows {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Carries a row here. If that throws, it stays where it was. Rows that come in the curve's order fill their
    /// blocks.
    void take_in(RowRef row, RowPool& pool, Projection projection);
    /// Call it when a row has been erased or carried away.
    void note_loss() noexcept { --size_; }
    /// Joins neighbouring blocks, if most of their room is unused.
    void tidy(RowPool& pool, Projection projection) noexcept;
    void trim() noexcept { shrink(leaves_); }

    /// Appends the blocks that may have a row in an area.
    void find(const Edges& area, std::vector<RowBlock*>& found) const;
    void list_all(std::vector<RowBlock*>& found) const;

private:
    /// Its rows lie from its own `first` to the next leaf's, both included.
    struct Leaf {
        std::uint64_t first = 0;
        RowBlock* block = nullptr;
        Edges bounds{};
    };
    struct Search {
        Edges area;
        std::uint64_t low, high;  ///< The places of its corners.
        std::vector<RowBlock*>& found;
    };

    [[nodiscard]] std::size_t leaf_for(std::uint64_t place) const;
    void make_room_in(std::size_t leaf, std::uint64_t place, RowPool& pool, Projection projection);
    void add_leaf(std::size_t at, std::uint64_t first, std::uint16_t shelf, RowPool& pool);
    /// Shares the rows of a leaf and the next evenly between them.
    void balance(std::size_t left, RowPool& pool, Projection projection) noexcept;
    static void carry_to(Leaf& leaf, RowRef row, RowPool& pool, Projection projection) noexcept;
    void find_among(std::size_t first, std::size_t end, const Search& search) const;

    std::vector<Leaf> leaves_;
    std::size_t size_ = 0;
};

}  // namespace tierline::detail
