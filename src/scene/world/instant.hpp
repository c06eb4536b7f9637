#pragma once

#include <cstdint>
#include <optional>

#include "scene/world/world.hpp"

namespace tierline::detail {

/// What a task has, with what it inherits.
struct Inherited {
    Layer layer{};
    std::uint8_t draw_flags = 0;  ///< Only `cover_and_glow`.
    bool hidden = false, bound = false;
};

/// The cover and glow of a task, given those that its parent passes to it.
constexpr std::uint8_t cover_and_glow_of(CoverRole cover, bool own_glows, unsigned passed) {
    unsigned flags = passed & (cover == CoverRole::inherited ? cover_and_glow : unsigned{glows});
    if (cover == CoverRole::hides) flags |= hides;
    if (cover == CoverRole::shows_through) flags |= shows_through;
    return static_cast<std::uint8_t>(own_glows ? flags | glows : flags);
}

/// Reads a scene as it is now, or as it was at a moment of its last tick. It changes nothing.
/// Each call costs O(ancestors), and all but the first two take a task that `exists`.
class Instant {
public:
    explicit Instant(const World& world, float moment = 1)
        : world_(&world), moment_(moment), is_past_(moment < 1 && !world.history.lives().empty() && !world.in_pass()) {}

    [[nodiscard]] const World& world() const { return *world_; }
    /// Whether more may differ from the present than plain motions tell.
    [[nodiscard]] bool is_past() const { return is_past_; }
    /// Whether it had been born, and had not yet ended.
    [[nodiscard]] bool exists(TaskId task) const { return world_->slots().holds(task) && exists(task.slot); }
    [[nodiscard]] bool exists(std::uint32_t slot) const;

    /// Whether it has been given another parent since.
    [[nodiscard]] bool has_other_parent(std::uint32_t slot) const {
        const History::Life* life = life_of(slot);
        return life != nullptr && life->has_new_parent && parent(slot) != world_->slots()[slot].parent;
    }
    [[nodiscard]] std::uint32_t parent(std::uint32_t slot) const;
    /// The task that it takes its position from. A chain of these may have a cycle.
    [[nodiscard]] std::uint32_t anchor(std::uint32_t slot) const;
    [[nodiscard]] const Options& options(std::uint32_t slot) const;
    /// In the world.
    [[nodiscard]] Vec3 position(std::uint32_t slot) const;
    /// With its ancestors'.
    [[nodiscard]] Color tint(std::uint32_t slot) const;
    /// Null for a task that is no sprite.
    [[nodiscard]] const Sprite* sprite(std::uint32_t slot) const;
    [[nodiscard]] Inherited inherited(std::uint32_t slot) const;
    /// As in World.
    [[nodiscard]] bool shows_as_parent(std::uint32_t slot) const {
        return inherited(slot).bound || (parent(slot) != no_slot && world_->slots()[parent(slot)].type->is_group);
    }
    /// The top of the object that it sorts with.
    [[nodiscard]] std::uint32_t sort_root(std::uint32_t slot) const;
    [[nodiscard]] int sub(std::uint32_t slot) const;
    [[nodiscard]] float depth(std::uint32_t slot) const;
    [[nodiscard]] Sight needs(std::uint32_t slot) const;
    /// Nothing unless the game has given it one.
    [[nodiscard]] std::optional<Box> own_box(std::uint32_t slot) const;
    /// Around its position.
    [[nodiscard]] Box box(std::uint32_t slot) const {
        return !is_past_ && world_->records[slot].has_box != 0 ? world_->records.extras(slot).box : any_box(slot);
    }
    /// See `Canvas::heading`.
    [[nodiscard]] Angle heading(std::uint32_t slot, Angle turn = {}) const;
    /// Of the nearest sprite that has one, among the task and its ancestors; or else transparent.
    [[nodiscard]] Color team(std::uint32_t slot) const;

private:
    [[nodiscard]] const History::Life* life_of(std::uint32_t slot) const {
        return is_past_ ? world_->history.life_of(slot) : nullptr;
    }
    [[nodiscard]] TIERLINE_API Box any_box(std::uint32_t slot) const;
    /// Null if it is the present one.
    [[nodiscard]] const SortState* old_sort_state(std::uint32_t slot) const;
    /// Nothing if plain motions tell.
    [[nodiscard]] std::optional<Vec3> way_point(std::uint32_t slot, int depth) const;
    /// As if all family looks were the present ones, by which the history measures offsets.
    [[nodiscard]] Vec3 position(std::uint32_t slot, int depth) const;
    /// How far from that the earlier family looks put it.
    [[nodiscard]] Vec3 shift_by_looks(std::uint32_t slot) const;

    const World* world_;
    float moment_;
    bool is_past_;
};

}  // namespace tierline::detail
