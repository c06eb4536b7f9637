#pragma once

#include <cstdint>
#include <vector>

#include "scene/space/rows.hpp"
#include "scene/store/record.hpp"

namespace tierline::detail {

/// More rows than this seldom change hands at once, so the blocks that they leave are not worth keeping.
inline constexpr std::size_t rows_of_a_level = 16384;

/// Owns the blocks of rows, and keeps each task's address true as its row goes from one to another.
class RowPool {
public:
    explicit RowPool(const Slots& slots) : slots_(slots) {}
    RowPool(const RowPool&) = delete;
    RowPool& operator=(const RowPool&) = delete;
    ~RowPool();

    [[nodiscard]] RowRef at(RowAddress address) const {
        return {blocks_[address.row / block_rows], address.row % block_rows};
    }

    static constexpr std::size_t bytes_a_move = 2 * sizeof(PointColumns) / block_rows + 1;
    /// An address to prefetch, such that moving each row of a block fetches all that moves touch in the next. Games
    /// tend to move their tasks in the order in which they added them.
    [[nodiscard]] std::uintptr_t ahead_of(RowAddress address) const {
        const auto next = std::bit_cast<std::uintptr_t>(blocks_[std::size_t{address.row / block_rows} + 1]);
        return next - sizeof(RowStarts) + address.row % block_rows * bytes_a_move;
    }

    /// After this, taking one block of that kind cannot throw.
    void reserve(bool awake);
    [[nodiscard]] RowBlock& take(bool awake, std::uint16_t shelf);
    /// It must be empty.
    void give_back(RowBlock& block) noexcept;
    /// Frees the spare blocks that no one has needed for a long while.
    void end_tick() noexcept;
    /// Frees all spare blocks of one kind.
    void free_spares(bool awake) noexcept { free_spares(spares(awake), spares(awake).blocks.size()); }

    /// Fills a free lane.
    void put(RowRef to, const Row& row) noexcept;
    /// Moves a row to a free lane. Its motion goes along if that lane is awake.
    void carry(RowRef from, RowRef to) noexcept;
    static void erase(RowRef row) noexcept;

private:
    /// Blocks of one kind that hold no rows.
    struct Spares {
        std::vector<RowBlock*> blocks;
        std::size_t made = 0;    ///< Of that kind, spare or not. `blocks` has room for all.
        std::size_t fewest = 0;  ///< How many have been spare all the time since `ticks_` was 0.
    };
    [[nodiscard]] Spares& spares(bool awake) { return spares_[awake ? 1 : 0]; }
    void free_spares(Spares& own, std::size_t count) noexcept;
    static void destroy(RowBlock* block) noexcept;

    const Slots& slots_;
    std::vector<RowBlock*> blocks_{nullptr};  ///< By number; null where one was freed, and last.
    std::size_t first_gap_ = 0;               ///< No entry before this one is null.
    std::array<Spares, 2> spares_;
    int ticks_ = 0;
};

}  // namespace tierline::detail
