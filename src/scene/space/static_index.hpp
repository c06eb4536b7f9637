#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "scene/space/motion.hpp"

namespace tierline::detail {

/// A place along the Z-order curve, which keeps neighbours near each other.
[[nodiscard]] std::uint64_t curve_place(Projected point);

/// Tasks that stand still, in leaves that each hold a stretch of the curve: the leaves of a B-tree, with a binary
/// search for the rest of the tree. Memory follows the number of tasks, however far apart they lie.
class StaticIndex {
public:
    /// A place on the curve, and a slot to order a pile in one place.
    using Key = std::pair<std::uint64_t, std::uint32_t>;

    /// Tells where tasks are. A task must not move while it is in the index.
    struct Locator {
        const Slots& slots;
        Projection projection;
        [[nodiscard]] Key key_of(std::uint32_t slot) const { return {curve_place((*this)(slot)), slot}; }
        Projected operator()(std::uint32_t slot) const { return project(projection, motion_of(slots, slot).at); }
    };

    /// If it throws, the task is not added. Tasks that come in the curve's order fill their leaves.
    void insert(std::uint32_t slot, const Locator& locate);
    void erase(std::uint32_t slot, const Locator& locate) noexcept;
    /// Joins neighbouring leaves, if most of their room is unused.
    void tidy() noexcept;

    /// Appends the tasks of the leaves that touch an area; with none given, all tasks.
    void find(const Edges* area, std::vector<std::uint32_t>& found) const;

private:
    static constexpr std::uint32_t leaf_size = 64;
    using Members = std::array<std::uint32_t, leaf_size>;

    /// Its tasks lie from its own `first` to before the next leaf's.
    struct Leaf {
        Key first{};
        std::unique_ptr<Members> slots = std::make_unique<Members>();
        Edges bounds{};
        std::uint32_t size = 0;

        void add(std::uint32_t slot, Projected at) noexcept;
    };
    struct Search {
        Edges area;
        std::uint64_t low, high;  ///< The places of its corners.
        std::vector<std::uint32_t>& found;
    };

    [[nodiscard]] std::size_t leaf_for(Key key) const;
    void make_room_in(std::size_t leaf, Key key, const Locator& locate);
    /// Shares the tasks of a leaf and the next evenly between them.
    void balance(std::size_t left, const Locator& locate) noexcept;
    void find_among(std::size_t first, std::size_t end, const Search& search) const;

    std::vector<Leaf> leaves_;
    std::size_t size_ = 0;
};

}  // namespace tierline::detail
