#pragma once

#include <cstdint>
#include <vector>

#include "scene/space/shelf.hpp"

namespace tierline::detail {

/// Holds the rows of a scene's tasks, and finds those of a layer that may touch an area.
///
/// A layer has a shelf for each size of task, from 64 units up by doubling, so that one large task does not widen
/// the search for all the small ones; and one for those that may draw anywhere.
class SpaceIndex {
public:
    /// Where a row belongs.
    struct Filing {
        Layer layer{};          ///< None: no search finds it.
        bool anywhere = false;  ///< Every search finds it.
        Edges reach{};          ///< From its position.
    };

    explicit SpaceIndex(const Slots& slots) : slots_(slots), tools_{RowPool{slots}} {}
    void set_projection(Projection projection) { tools_.projection = projection; }
    /// Makes room for layers up to this one.
    void add_layer(Layer layer) { shelves_.resize(first_shelf_of(layer) + shelves_a_layer); }

    [[nodiscard]] RowRef row_at(RowAddress address) const { return tools_.pool.at(address); }
    [[nodiscard]] std::uintptr_t ahead_of(RowAddress address) const { return tools_.pool.ahead_of(address); }
    [[nodiscard]] RowRef row_of(std::uint32_t slot) const { return row_at(address_of(slots_, slot)); }
    /// None for a task that is hidden, or draws nothing.
    [[nodiscard]] Layer layer_of(std::uint32_t slot) const {
        return {static_cast<std::uint8_t>((row_of(slot).block->shelf + shelves_a_layer - 1) / shelves_a_layer)};
    }

    /// After this, one `insert` has room.
    void reserve_one() { shelves_[unseen].reserve(tools_.pool); }
    /// These three return false if memory ran out. The row is then there, but a search may miss it or wrongly find it.
    [[nodiscard]] bool insert(const Row& row, const Filing& filing) noexcept;
    [[nodiscard]] bool refile(std::uint32_t slot, const Filing& filing) noexcept;
    /// A row must be awake before its position changes.
    [[nodiscard]] bool wake(RowRef& row) noexcept;
    /// Does what those calls could not, or throws.
    void repair(std::uint32_t slot, const Filing& filing);
    void erase(std::uint32_t slot) noexcept;

    void end_tick() noexcept;
    /// Brings the index up to date for searches. Like `end_tick`, it moves rows.
    void tidy() noexcept;
    void trim() noexcept;

    /// How many rows it holds.
    [[nodiscard]] std::size_t size() const;
    /// Whether a row is where searches for a task with this filing look.
    [[nodiscard]] bool would_find(std::uint32_t slot, const Filing& filing) const;

    /// The longest side of what any task of a layer can cover, of those that have bounds.
    [[nodiscard]] float largest_in(Layer layer) const;

    struct Search {
        Area area;                    ///< In projected units.
        const Area* wider = nullptr;  ///< If given, rows that are not moving are looked for in this instead.
        bool on_their_way = false;    ///< A moving row counts wherever it was in the last tick.
    };

    /// Calls `visit(block, rows)` for the rows whose tasks may touch an area, in no useful order.
    /// `blocks` is scratch space.
    template <class Visit>
    void search(Layer layer, const Search& search, std::vector<RowBlock*>& blocks, const Visit& visit) const {
        for (std::size_t size = 0; size <= any_size; ++size) {
            const Shelf& shelf = shelves_[first_shelf_of(layer) + size];
            if (shelf.size() == 0) continue;
            const Edges shown = search.area.touched_from(shelf.reach()).edges_around();
            const Edges around =
                search.wider != nullptr ? search.wider->touched_from(shelf.reach()).edges_around() : shown;
            const auto found_in = [&](const RowBlock& block) {
                if (size == any_size) return block.used;
                const RowBits found = block.rows_within(shown, tools_.projection, search.on_their_way);
                if (search.wider == nullptr) return found;
                return found | (block.rows_within(around, tools_.projection, false) & ~block.moving());
            };
            blocks.clear();
            shelf.find(size == any_size ? nullptr : &around, blocks);
            for (std::size_t at = 0; at < blocks.size(); ++at) {
                if (at + 1 < blocks.size()) blocks[at + 1]->fetch();
                if (const RowBits found = found_in(*blocks[at]) & ~blocks[at]->absent; found != 0)
                    visit(*blocks[at], found);
            }
        }
    }

private:
    static constexpr std::uint16_t unseen = 0;
    static constexpr std::size_t any_size = 12;
    static constexpr std::size_t shelves_a_layer = any_size + 1;

    [[nodiscard]] static std::size_t first_shelf_of(Layer layer) { return 1 + (layer.number - 1U) * shelves_a_layer; }
    [[nodiscard]] static std::uint16_t shelf_for(const Filing& filing);
    /// To the end of a shelf's awake rows. If it throws, nothing has changed.
    RowRef carry(RowRef row, std::uint16_t shelf);

    const Slots& slots_;
    ShelfTools tools_;
    std::vector<Shelf> shelves_{1};
};

}  // namespace tierline::detail
