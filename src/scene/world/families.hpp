#pragma once

#include <cstdint>
#include <vector>

#include "scene/space/space_index.hpp"
#include "scene/world/records.hpp"

namespace tierline::detail {

class Instant;
class World;

/// Keeps each family's ring of members, and its extent in the index. A change only marks the family as stale.
class Families {
public:
    explicit Families(World& world) : world_(world) {}

    [[nodiscard]] std::uint32_t root_of(std::uint32_t slot) const;
    /// At an instant, a task that has had another parent since is a member of the earlier one's family.
    [[nodiscard]] std::uint32_t root_of(std::uint32_t slot, const Instant& instant) const;
    /// Appends the members that a family has at an instant, in the order of drawing.
    void gather(std::uint32_t slot, const Instant& instant, std::vector<std::uint32_t>& members) const;

    /// For any change to a task that its family's ring or extent may depend on.
    void mark_stale(std::uint32_t slot) noexcept;
    void mark_all_stale() noexcept { all_stale_ = true; }
    [[nodiscard]] bool are_all_stale() const { return all_stale_; }
    /// As `mark_stale`, for a change of only its clip or its offset, which the index may already allow for.
    void note_reach(std::uint32_t slot) noexcept;
    /// Brings all families up to date. If it throws, some stay stale.
    void update();
    void trim() noexcept;

    /// What a task itself can cover, from its position, before any zoom.
    [[nodiscard]] Edges reach_of(std::uint32_t slot) const;

private:
    void update(std::uint32_t root);
    /// Where a task can be in a view between ticks, from the root.
    [[nodiscard]] Edges offsets_of(std::uint32_t slot) const;
    void add_to(Extent& extent, std::uint32_t slot, bool spreads) const;

    World& world_;
    std::vector<std::uint32_t> stale_;  ///< Some may have ended, or become members.
    bool all_stale_ = false;
    std::vector<std::uint32_t> members_;
};

}  // namespace tierline::detail
