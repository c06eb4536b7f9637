#pragma once

// What a scene keeps for each slot. A plain sprite takes 64 bytes for its slot, 64 for itself, 32 for its motion, 32
// here and about 6 in the index.

#include <array>
#include <cstdint>

#include <tierline/scene.hpp>

#include "core/paged_array.hpp"
#include "scene/space/family_transform.hpp"
#include "scene/space/motion.hpp"

namespace tierline::detail {

/// How a task's pictures take part in a draw.
enum DrawFlag : std::uint8_t {
    hides = 1U << 0U,
    shows_through = 1U << 1U,
    glows = 1U << 2U,
    is_static = 1U << 3U,   ///< It is likely to look the same in the next frame.
    over_shade = 1U << 4U,  ///< It is raised, and the fog's shade at its height differs. See `ShadeHoles`.
    followed = 1U << 5U,    ///< The view is centred on it, or on a task that it moves with.
};
/// These pass from parent to child.
inline constexpr unsigned cover_and_glow = hides | shows_through | glows;

/// What a draw reads of a task, besides its motion and its sprite.
///
/// A family is a root with the descendants that are its members. It is culled as one, and listed in one visit.
struct Record {
    static constexpr std::uint8_t large_clock = 255;

    Color tint;                 ///< Its own.
    std::uint32_t next_member;  ///< A family is a ring, in the order of drawing.
    std::uint32_t created_low;
    std::uint16_t created_high;
    std::uint8_t layer;
    std::uint8_t clock;  ///< At `large_clock`, its slot has the number.

    // With what it inherits.
    std::uint32_t draw_flags : 4;  ///< `is_static` holds while it does not move.
    std::uint32_t hidden : 1;
    std::uint32_t bound : 1;           ///< It sorts with its parent.
    std::uint32_t inherits_needs : 1;  ///< A task that it hangs from or follows needs sight.
    std::uint32_t inherits_tint : 1;   ///< An ancestor whose tint reaches it is not white.
    std::uint32_t transformed : 1;     ///< Its options change its picture.

    // Its place in its family.
    std::uint32_t is_member : 1;           ///< Of its parent's. Otherwise it is a root.
    std::uint32_t relative : 1;            ///< It is a member that follows no other task.
    std::uint32_t is_direct : 1;           ///< It is relative to the root, and takes its tint.
    std::uint32_t is_first : 1;            ///< Of its ring.
    std::uint32_t is_stale : 1;            ///< Of a root: its ring and its extent must be worked out again.
    std::uint32_t has_trail : 1;           ///< Of a root: some member `leaves_parts`.
    std::uint32_t has_other_children : 1;  ///< It has had a child that is a root.

    // Its own.
    std::uint32_t needs : 2;      ///< A `Sight`.
    std::uint32_t own_cover : 2;  ///< A `CoverRole`.
    std::uint32_t own_glows : 1;
    std::uint32_t holds_sprite : 1;  ///< As in its `Motion`.
    std::uint32_t has_draw : 1;
    std::uint32_t leaves_parts : 1;  ///< See `SceneTraits::after_tick`.
    std::uint32_t has_extras : 1;
    std::uint32_t has_box : 1;
    std::uint32_t has_bounds : 1;
    std::uint32_t has_options : 1;
    std::uint32_t has_offset : 1;
    std::uint32_t follows : 1;  ///< Its anchor is not its parent, but its target or the world.
    /// Of an effect's task that acts on another target. Fog that hides its parent does not hide it. If it `follows`,
    /// it is detached: see `Hierarchy`.
    std::uint32_t is_remote : 1;
    std::uint32_t has_depth : 1;  ///< Its slot's `depth` is not 0.

    /// How many tasks were added before it.
    [[nodiscard]] std::uint64_t created() const { return std::uint64_t{created_high} << 32U | created_low; }
};
static_assert(sizeof(Record) == 20);

/// What few tasks have, kept apart so that a plain sprite does not pay for it.
struct alignas(64) Extras {
    Box box;
    Rect bounds;
    Layer shadow_layer{};                 ///< What its member of that name gave.
    Sight targets_needs = Sight::unseen;  ///< Of a lost target. They now hold for this task.
    std::uint32_t target = no_slot;
    std::uint32_t lost_generation = 0;  ///< Of the target, if that has ended while this task followed it.
    std::uint32_t first_follower = no_slot, next_follower = no_slot, previous_follower = no_slot;

    [[nodiscard]] TaskId lost_target() const {
        return lost_generation != 0 ? TaskId{target, lost_generation} : TaskId{};
    }
};

/// What still fewer have: an unusual way of taking after their parents, or an ancestor that has one.
struct alignas(64) Options {
    FamilyTransform transform{};  ///< With its ancestors'.
    Vec2 parallax{1, 1};          ///< The same.
    bool zooms = true, takes_tint = true, pickable = true;
    bool has_material = false;  ///< So that a draw need not read the second cache line.
    FamilyLook own_look{};
    Vec2 own_parallax{1, 1};
    /// In flight, its shadow keeps to this level, and at most `highest` below it. 0 is also the hills' level.
    float shadow_level = 0, highest = 0;
    Material material{};  ///< Its own, or else an ancestor's.
    Material own_material{};

    friend bool operator==(const Options&, const Options&) = default;

    [[nodiscard]] bool change_picture() const { return reach_children() || !zooms || highest > 0; }
    [[nodiscard]] bool reach_children() const {
        return transform != FamilyTransform{} || parallax != Vec2{1, 1} || has_material;
    }
    void inherit(const Options& parent) {
        transform = (zooms ? parent.transform : FamilyTransform{}).over(FamilyTransform::of(own_look));
        parallax = {own_parallax.x * parent.parallax.x, own_parallax.y * parent.parallax.y};
        material = own_material || !takes_tint ? own_material : parent.material;
        has_material = static_cast<bool>(material);
    }
};
inline constexpr Options default_options{};

/// Lies after each page of slots.
struct RecordPage : MotionPage {
    std::array<Record, Slots::page_slots> records;
    std::array<Duration, Slots::page_slots> births;
};

inline constexpr SlotLayout scene_layout{.object = task_room, .extension = sizeof(RecordPage)};
static_assert(sizeof(Sprite) <= task_room);

inline const SceneTraits& traits_of(const TaskType& type) {
    return *static_cast<const SceneTraits*>(type.extension);
}

/// The tables of a scene's tasks, by slot. `no_slot` has a row in each, which is white and stands at the origin.
class Records {
public:
    explicit Records(const Slots& slots) : slots_(slots) { (*this)[no_slot].tint = white; }

    Record& operator[](std::uint32_t slot) const { return page(slot).records[slot % Slots::page_slots]; }
    [[nodiscard]] Motion& motion(std::uint32_t slot) const { return motion_of(slots_, slot); }
    /// On its clock.
    [[nodiscard]] Duration& born(std::uint32_t slot) const { return page(slot).births[slot % Slots::page_slots]; }
    [[nodiscard]] std::uint32_t clock(std::uint32_t slot) const {
        const std::uint8_t small = (*this)[slot].clock;
        return small != Record::large_clock ? small : slots_[slot].clock;
    }

    /// Where all of that lies for one task, which is found in one step.
    struct Row {
        Record* record;
        Motion* motion;
        std::byte* room;
    };
    template <class Table>
    [[nodiscard]] static Row row(const Table& slots, std::uint32_t slot) {
        const std::size_t lane = slot % Slots::page_slots;
        auto& page = page_of<RecordPage>(slots, slot);
        return {&page.records[lane], &page.motions[lane],
                slots.page_of(slot) + Slots::page_slots * sizeof(Slot) + lane * task_room};
    }
    [[nodiscard]] Row row(std::uint32_t slot) const { return row(slots_, slot); }
    /// The room must hold one; see `Motion`.
    [[nodiscard]] static Sprite& sprite_in(std::byte* room) { return *std::launder(reinterpret_cast<Sprite*>(room)); }
    /// Null for `no_slot`, and for a task that is no sprite.
    [[nodiscard]] Sprite* sprite(std::uint32_t index) const {
        if (const Row own = row(index); own.record->holds_sprite != 0) [[likely]]
            return &sprite_in(own.room);
        const Slot& slot = slots_[index];
        if (slot.type == nullptr || traits_of(*slot.type).sprite == nullptr) return nullptr;
        return traits_of(*slot.type).sprite(slot.object);
    }

    /// What few tasks have, and a draw reads.
    void prefetch_rest(std::uint32_t slot, const Record& record) const {
        if (record.has_extras != 0) prefetch_all(&extras_[slot], sizeof(Extras));
        if (record.transformed != 0) prefetch(&options_[slot]);
        if (record.holds_sprite == 0) prefetch(&slots_[slot]);
    }

    /// The task must have them.
    [[nodiscard]] const Extras& extras(std::uint32_t slot) const { return extras_[slot]; }
    [[nodiscard]] Extras& extras(std::uint32_t slot) { return extras_[slot]; }
    Extras& ensure_extras(std::uint32_t slot) {
        Extras& extras = extras_.ensure(slot);
        if ((*this)[slot].has_extras == 0) extras = {};
        (*this)[slot].has_extras = 1;
        return extras;
    }

    [[nodiscard]] const Options& options(std::uint32_t slot) const {
        return (*this)[slot].has_options != 0 ? options_[slot] : default_options;
    }
    Options& ensure_options(std::uint32_t slot) {
        Options& options = options_.ensure(slot);
        if ((*this)[slot].has_options == 0) options = {};
        (*this)[slot].has_options = 1;
        return options;
    }

    /// Whether its parts may lie anywhere, so that its own place does not tell whether fog hides them.
    [[nodiscard]] bool is_judged_by_parts(std::uint32_t slot) const {
        return (*this)[slot].has_draw != 0 && (*this)[slot].has_bounds == 0 && sprite(slot) == nullptr;
    }

    void trim() noexcept {
        trim_with(slots_, extras_);
        trim_with(slots_, options_);
    }

private:
    [[nodiscard]] RecordPage& page(std::uint32_t slot) const { return page_of<RecordPage>(slots_, slot); }

    const Slots& slots_;
    PagedArray<Extras> extras_;
    PagedArray<Options> options_;
};

}  // namespace tierline::detail
