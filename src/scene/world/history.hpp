#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/world/changes.hpp"
#include "scene/world/draw_recording.hpp"
#include "scene/world/records.hpp"

namespace tierline::detail {

class World;

/// What decides whether a task shows, and where in the order, before its ancestors have their say.
struct SortState {
    std::optional<Box> box;
    float depth = 0;
    std::int16_t layer = 0, sub = 0;
    bool own_layer = false, own_hidden = false;
    CoverRole cover = CoverRole::inherited;
    bool glows = false;
    Sight needs = Sight::unseen;
    TaskId parent{};
    friend bool operator==(const SortState&, const SortState&) = default;
};

/// What happened to a scene's tasks during its last tick, for those to which more happened than a plain move.
/// An `Instant` reads it. A moment is a fraction of the tick, from 0 to 1.
///
/// A note for which there is no memory is left out, and its change then shows early.
class History {
public:
    struct Place {
        TaskId anchor;
        Vec3 offset;
    };
    /// Each of its chains is an index into the changes of that kind.
    struct Life {
        TaskId task;
        TaskId parent;  ///< Once it has ended.
        float born = 0, ended = 2;
        std::uint32_t place = no_index, tint = no_index, sprite = no_index, sort_state = no_index, options = no_index;
        bool has_new_parent = false;
        bool has_lost_children = false;  ///< To other parents.
        std::uint32_t first_ended_child = no_slot, next_ended = no_slot;
    };

    History(World& world, const Slots& slots, Records& records) : world_(world), slots_(slots), records_(records) {}

    /// A task that the game has ended since is still among them.
    [[nodiscard]] std::span<const Life> lives() const { return lives_; }
    /// Null if it has no history.
    [[nodiscard]] const Life* life_of(std::uint32_t slot) const {
        return records_.motion(slot).has_history != 0 ? &lives_[life_numbers_[slot]] : nullptr;
    }
    /// The tasks that ended in the tick, children first. No parent lists them, and their destruction is deferred.
    [[nodiscard]] std::span<const std::uint32_t> ended() const { return ended_; }
    template <class Visit>
    void for_each_ended_child(std::uint32_t slot, const Visit& visit) const {
        const Life* life = life_of(slot);
        for (std::uint32_t child = life != nullptr ? life->first_ended_child : no_slot; child != no_slot;
             child = life_of(child)->next_ended)
            visit(child);
    }
    /// The tasks that were given another parent in the tick. The game may have ended some since.
    [[nodiscard]] std::span<const TaskId> reparented() const { return reparented_; }
    /// These hold all that were its children earlier in the tick, and have another parent now.
    [[nodiscard]] std::span<const TaskId> maybe_former_children(std::uint32_t slot) const {
        const Life* life = life_of(slot);
        return life != nullptr && life->has_lost_children ? std::span<const TaskId>{reparented_}
                                                          : std::span<const TaskId>{};
    }
    /// Whether more than its plain motion is known of its way through the tick.
    [[nodiscard]] bool has_own_way(std::uint32_t slot) const {
        const Life* life = life_of(slot);
        return life != nullptr && life->place != no_index;
    }
    /// Whether a move as the tick ends needs no note.
    [[nodiscard]] bool allows_plain_move(std::uint32_t slot) const {
        const Life* life = life_of(slot);
        return life == nullptr || (life->place == no_index && life->born == 0);
    }
    [[nodiscard]] SortState sort_state(std::uint32_t index, const Slot& slot) const;
    /// What a game's own `draw` last drew. It stands in for that `draw` once the task has ended.
    [[nodiscard]] DrawRecording& recording(std::uint32_t slot) { return recordings_.ensure(slot); }

    /// When a change that is made now happens, in the tick. At 0 every view shows it, as it does outside a pass.
    [[nodiscard]] float moment() const;
    /// A turn or a new depth that comes from an update goes with the move that it makes, and so shows for all of that.
    [[nodiscard]] bool is_steering() const;
    /// Whether some of the pass's time is still to come for a task that is added now.
    [[nodiscard]] bool is_in_a_wait() const;
    /// As in Self.
    Status date_back(TaskId task, Duration ago);
    /// Until the pass is no longer early, changes happen at the moment when this task ended.
    void date_to_end_of(std::uint32_t slot) noexcept;

    // These come after the change.
    void note_birth(std::uint32_t slot) noexcept;
    void note_sprite(std::uint32_t slot, Sprite&& before) noexcept;
    void note_sort_state(std::uint32_t slot, const SortState& before) noexcept;
    void note_new_parent(std::uint32_t slot, const SortState& before) noexcept;
    void note_options(std::uint32_t slot, const Options& before) noexcept;
    void note_new_clock(std::uint32_t slot, Duration jump) noexcept;
    // These come before it.
    void note_tint(std::uint32_t slot, Color tint) noexcept;
    /// Returns whether the task's motion is to keep where it came from.
    [[nodiscard]] bool note_move(std::uint32_t slot, bool blends) noexcept;
    void note_end(std::uint32_t slot) noexcept;
    void forget_way(std::uint32_t slot) noexcept;
    /// Gives `map(offset)` to the places that a task has had around its present anchor.
    template <class Map>
    void change_way(std::uint32_t slot, TaskId anchor, const Map& map) noexcept {
        if (const Life* life = life_of(slot))
            places_.change_all(life->place, [&](Place& place) {
                place.offset = place.anchor == anchor ? map(place.offset) : place.offset;
            });
    }

    void begin_tick(Duration start, Duration length) noexcept;
    /// Also destroys the tasks that ended.
    void clear() noexcept;
    void trim() noexcept;

private:
    friend class Instant;

    /// If this throws, nothing has changed.
    Life& open_life(std::uint32_t slot);
    [[nodiscard]] float moment_at(Duration time) const;
    /// A change that every view shows has `overwrite` make it in the task's earlier values too.
    template <class T, class Overwrite>
    void note(std::uint32_t slot, Changes<T>& changes, std::uint32_t Life::* chain, T&& before,
              const Overwrite& overwrite) noexcept;
    /// Returns whether there was memory for it.
    bool note_place(std::uint32_t slot, float now, bool gradual) noexcept;
    void forget_recording(std::uint32_t slot) noexcept;

    World& world_;
    const Slots& slots_;
    Records& records_;

    std::vector<Life> lives_;
    PagedArray<std::uint32_t> life_numbers_;
    std::vector<std::uint32_t> ended_;
    std::size_t disposed_ = 0;  ///< Of those.
    Changes<Place> places_;
    Changes<Color> tints_;
    Changes<Sprite> sprites_;
    Changes<SortState> sort_states_;
    Changes<Options> options_;
    std::vector<TaskId> reparented_;
    /// Earlier parents only count while they were noted in the order of their moments. Otherwise they could form a
    /// cycle.
    bool knows_parents_ = true;
    float last_new_parent_ = 0;
    PagedArray<DrawRecording> recordings_;

    struct Dated {
        TaskId by;  ///< The task whose update it holds for; none for a hook.
        float moment = 0;
    };
    Duration tick_start_{}, tick_length_{};
    std::optional<Dated> dated_;  ///< It holds while changes are early.
};

}  // namespace tierline::detail
