#pragma once

// Every task of a scene has one row, with its position and what a draw needs besides the task itself. Rows lie in
// blocks, column by column, so that culling is a vector loop.

#include <array>
#include <bit>
#include <cstdint>

#include <tierline/fog.hpp>

#include "core/memory.hpp"
#include "scene/space/lens.hpp"

namespace tierline::detail {

inline constexpr std::uint32_t block_rows = 64;
/// A bit for each row of a block.
using RowBits = std::uint64_t;

inline RowBits lane_bit(std::uint32_t lane) {
    return RowBits{1} << lane;
}

template <class Visit>
void for_each_lane(RowBits lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::uint32_t>(std::countr_zero(lanes)));
}

/// A task's age, and the facts that choose its way through a draw.
class RowTag {
public:
    enum Fact : std::uint8_t {
        plain = 1U << 0U,           ///< It is a sprite, and its clip is all that it draws, in its own layer and place.
        in_room = 1U << 1U,         ///< Its `Sprite` starts where `Slots::room` does.
        bound = 1U << 2U,           ///< It sorts with its parent.
        inherits_needs = 1U << 3U,  ///< An ancestor needs sight.
        calm = 1U << 4U,            ///< While it stands still, it is likely to look the same in the next frame.
        hides = 1U << 5U,
        shows_through = 1U << 6U,
        glows = 1U << 7U,
    };
    /// These pass from parent to child.
    static constexpr unsigned cover_and_glow = hides | shows_through | glows;

    RowTag() = default;
    RowTag(std::uint64_t created, Sight needs, unsigned facts)
        : bits_(created << 16U | static_cast<unsigned>(needs) << 8U | facts) {}

    [[nodiscard]] std::uint64_t created() const { return bits_ >> 16U; }
    [[nodiscard]] Sight needs() const { return static_cast<Sight>(bits_ >> 8U & 0xFFU); }
    [[nodiscard]] unsigned facts() const { return bits_ & 0xFFU; }
    [[nodiscard]] bool is(Fact fact) const { return (bits_ & fact) != 0; }
    friend bool operator==(RowTag, RowTag) = default;

private:
    std::uint64_t bits_ = 0;
};

struct Row {
    Vec3 at;  ///< In the world.
    std::uint32_t slot = 0;
    Color tint = white;  ///< With its ancestors'.
    std::uint32_t clock = 0;
    RowTag tag;
};

/// When a task last moved, and from where. A tick runs from the end of one update to the end of the next.
struct Motion {
    enum class Tick : std::uint8_t { none, last, current };
    Tick tick = Tick::none;
    Vec3 from{};
};

template <class T>
using Column = std::array<T, block_rows>;

struct PointColumns {
    Column<Vec2> ground{};
    Column<float> z{};

    [[nodiscard]] Vec3 get(std::size_t lane) const { return {ground[lane].x, ground[lane].y, z[lane]}; }
    void set(std::size_t lane, Vec3 point) {
        ground[lane] = {point.x, point.y};
        z[lane] = point.z;
    }
};

struct AwakeBlock;

struct RowBlock {
    RowBits used = 0;
    RowBits absent = 0;  ///< No search finds them: they have ended or, in a view between ticks, are not yet born.
    // Only an `AwakeBlock` has any of these set.
    RowBits moved_now = 0, moved_before = 0;  ///< In the current tick, and in the last.
    RowBits restless = 0;                     ///< Moved since the block was last asked for rows to put to rest.
    std::uint32_t number = 0;
    std::uint16_t shelf = 0;
    bool awake = false;

    PointColumns at;
    Column<std::uint32_t> slot{};
    Column<Color> tint{};
    Column<std::uint32_t> clock{};
    Column<RowTag> tag{};

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(std::popcount(used)); }
    [[nodiscard]] bool full() const { return ~used == 0; }
    /// The rows that a view between two ticks shows on their way.
    [[nodiscard]] RowBits moving() const { return moved_now | moved_before; }
    [[nodiscard]] const PointColumns& from() const;

    /// A block is too short for the processor to see that it is read in order.
    void fetch() const { prefetch_all(this, sizeof *this); }

    [[nodiscard]] Row row(std::uint32_t lane) const {
        return {at.get(lane), slot[lane], tint[lane], clock[lane], tag[lane]};
    }
    [[nodiscard]] Motion motion(std::uint32_t lane) const {
        if ((moving() & lane_bit(lane)) == 0) return {};
        return {(moved_now & lane_bit(lane)) != 0 ? Motion::Tick::current : Motion::Tick::last, from().get(lane)};
    }
    /// Where a row shows this far through the tick.
    [[nodiscard]] Vec3 shown_at(std::uint32_t lane, float share) const {
        return share == 1 || (moving() & lane_bit(lane)) == 0 ? at.get(lane)
                                                              : mix(from().get(lane), at.get(lane), share);
    }

    /// The rows whose projected positions lie in an area, edges included. With `on_their_way`, also those that may
    /// have crossed it in the last tick.
    [[nodiscard]] RowBits rows_within(const Edges& area, Projection projection, bool on_their_way) const;
};

struct RowStarts {
    PointColumns start;  ///< Of each moving row's way.
};

/// A block whose rows can move. All that a move touches lies together, at its front.
struct AwakeBlock : RowStarts, RowBlock {
    /// Views show it on its way there. A caller that moves many rows can hold `moved_now` in a register meanwhile.
    void move(std::size_t lane, Vec3 to, RowBits& moved) {
        if ((moved >> lane & 1U) == 0) [[likely]] {
            start.ground[lane] = at.ground[lane];
            start.z[lane] = at.z[lane];
            moved |= RowBits{1} << lane;
        }
        at.set(lane, to);
    }
    /// Bits are compared faster than floats. From 0 to -0 is then a move, but one that shows nothing.
    void move_unless_there(std::size_t lane, Vec2 ground, float z, RowBits& moved) {
        if (std::bit_cast<std::uint64_t>(at.ground[lane]) != std::bit_cast<std::uint64_t>(ground) ||
            std::bit_cast<std::uint32_t>(at.z[lane]) != std::bit_cast<std::uint32_t>(z)) {
            move(lane, {ground.x, ground.y, z}, moved);
        }
    }
    void set_motion(std::uint32_t lane, const Motion& motion) {
        const auto set = [lane](RowBits& lanes, bool on) {
            lanes = (lanes & ~lane_bit(lane)) | (on ? lane_bit(lane) : 0);
        };
        set(moved_now, motion.tick == Motion::Tick::current);
        set(moved_before, motion.tick == Motion::Tick::last);
        start.set(lane, motion.from);
    }
};

inline const PointColumns& RowBlock::from() const {
    return static_cast<const AwakeBlock*>(this)->start;
}

struct RowRef {
    RowBlock* block = nullptr;
    std::uint32_t lane = 0;

    [[nodiscard]] Vec3 at() const { return block->at.get(lane); }
    [[nodiscard]] Vec3 shown_at(float share) const { return block->shown_at(lane, share); }
    [[nodiscard]] Motion motion() const { return block->motion(lane); }
    [[nodiscard]] bool is_moving() const { return (block->moving() & lane_bit(lane)) != 0; }
    [[nodiscard]] bool is_absent() const { return (block->absent & lane_bit(lane)) != 0; }
    void set_absent(bool absent) const {
        block->absent = (block->absent & ~lane_bit(lane)) | (absent ? lane_bit(lane) : 0);
    }
    [[nodiscard]] std::uint32_t slot() const { return block->slot[lane]; }
    [[nodiscard]] Color& tint() const { return block->tint[lane]; }
    [[nodiscard]] std::uint32_t& clock() const { return block->clock[lane]; }
    [[nodiscard]] RowTag& tag() const { return block->tag[lane]; }
};

}  // namespace tierline::detail
