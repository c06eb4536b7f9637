#pragma once

#include <bitset>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/scene.hpp>

#include "queue/task_store.hpp"
#include "scene/space/hills.hpp"
#include "scene/space/space_index.hpp"
#include "scene/store/draw_recording.hpp"
#include "scene/store/history.hpp"
#include "scene/store/record.hpp"

namespace tierline::detail {

class Composer;

inline constexpr Status bad_box = invalid("`box` is not finite, or its min is past its max");
inline constexpr const char* unknown_shadow_layer = "`shadow_layer` is not a layer of this scene";

/// The other layers into which the tasks of one have ever cast shadows.
class ShadowLayers {
public:
    void add(Layer layer) { numbers_[layer.number] = true; }
    [[nodiscard]] bool any_in(const LayerSet& shown) const {
        for (std::size_t number = 1; numbers_.any() && number <= max_layers; ++number) {
            if (numbers_[number] && shown.contains({static_cast<std::uint8_t>(number)})) return true;
        }
        return false;
    }

private:
    std::bitset<max_layers + 1> numbers_;
};

struct SceneLayer {
    std::string name;
    Sort sort = Sort::by_y;
    ShadowLayers shadows{};
    float pixel_reach = 0;       ///< How far any of its tasks that do not zoom has ever reached, in pixels.
    bool has_retouches = false;  ///< It has had a stock task that retouches its parent.
};

/// Where a scene's tasks are, and how they look. The calls that return a Status are those of Scene.
///
/// Adding, filing and ending are in scene_store.cpp; positions and followers in motion.cpp; changes of family in
/// families.cpp; clips and ages in ages.cpp; the history in last_tick.cpp; the rest in looks.cpp.
class SceneStore final : public TaskStore {
public:
    SceneStore();
    ~SceneStore() override;
    static const SceneStore& of(const Scene& scene) { return static_cast<SceneStore&>(TasksAccess::store(scene)); }
    static SceneStore& of(Scene& scene) { return static_cast<SceneStore&>(TasksAccess::store(scene)); }

    void set_world(Assets& assets, Projection projection);
    [[nodiscard]] Assets& assets() const { return *assets_; }
    [[nodiscard]] Projection projection() const { return projection_; }
    [[nodiscard]] Composer& composer() const { return *composer_; }
    [[nodiscard]] SceneStats stats() const;

    Layer add_layer(std::string_view name, Sort sort);
    [[nodiscard]] Layer find_layer(std::string_view name) const;
    [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
    [[nodiscard]] bool has_layer(Layer layer) const { return layer && layer.number <= layers_.size(); }
    [[nodiscard]] const SceneLayer& layer(Layer layer) const { return layers_[layer.number - 1U]; }
    /// The rule that is in force: only an isometric scene orders boxes.
    [[nodiscard]] Sort sort_of(Layer which) const {
        const Sort sort = layer(which).sort;
        return sort == Sort::by_box && !projection_.is_isometric() ? Sort::by_y : sort;
    }

    /// Whether it has ever had both a task that hides and one that shows through.
    [[nodiscard]] bool has_silhouettes() const {
        return (facts_met_ & RowTag::hides) != 0 && (facts_met_ & RowTag::shows_through) != 0;
    }

    AddedTask add(const TaskType& type, Constructor constructor, const Placement& placement);
    /// The callers of these two do not `catch_up`. A point in two parts stays in registers.
    Status move(TaskId task, Vec2 ground, float z);
    Status teleport(TaskId task, Vec3 at);
    Status move_many(std::span<const TaskId> tasks, std::span<const Vec3> places);
    Status set_depth(TaskId task, float depth) override;
    Status set_tint(TaskId task, Color tint);
    /// What is unset stays.
    Status set_cover_and_glow(TaskId task, std::optional<CoverRole> cover, std::optional<bool> glows);
    Status set_box(TaskId task, const Box& box);
    Status set_bounds(TaskId task, Rect bounds);
    /// Null for `clip` keeps the sprite's own. With no `elapsed`, it starts at whichever end its speed leads from.
    Status play(TaskId task, Clip* clip, std::optional<Play> how, std::optional<Duration> elapsed);
    Status switch_clip(TaskId task, const Clip& clip, ClipPhase phase);
    Status set_clip_speed(TaskId task, double speed);
    Status set_age(TaskId task, Duration age);
    [[nodiscard]] Duration age_of(std::uint32_t slot) const;
    Status finish_in(TaskId task, Duration time);
    /// What is unset stays.
    Status attach(TaskId task, std::optional<TaskId> parent, std::optional<TaskId> target, Reattach keep);
    Status set_family_look(TaskId task, const FamilyLook& look);
    Status set_needs(TaskId task, Sight needs);
    Status set_pickable(TaskId task, bool pickable);
    Status set_parallax(TaskId task, Vec2 parallax);
    Status set_zooms(TaskId task, bool zooms);
    Status set_takes_tint(TaskId task, bool takes_tint);
    Status set_heights(GroundHeights heights);
    [[nodiscard]] const Hills& hills() const { return hills_; }
    Status set_look(TaskId task, const Look& look);
    Status set_heading(TaskId task, Angle heading);

    Status date_back(TaskId task, Duration ago);
    [[nodiscard]] const char* first_fault() const override;

    /// Brings the index up to date for a draw. Rows then stay where they are until the scene changes.
    void prepare_space();
    [[nodiscard]] const SpaceIndex& space() const { return space_; }
    /// Of a live task. `no_slot` has one too, which is white and stands at the origin.
    [[nodiscard]] RowRef row(std::uint32_t slot) const { return space_.row_of(slot); }
    [[nodiscard]] Marks& marks(std::uint32_t slot) const {
        return RecordPage::of(slots(), slot).marks[slot % Slots::page_slots];
    }
    /// The task must have them.
    [[nodiscard]] const Extras& extras(std::uint32_t slot) const { return extras_[slot]; }
    /// The task must have one.
    [[nodiscard]] const Manner& manner(std::uint32_t slot) const { return manners_[slot]; }
    [[nodiscard]] Warp warp_of(std::uint32_t slot) const {
        return slots()[slot].has_manner ? manners_[slot].warp : Warp{};
    }
    [[nodiscard]] bool is_pickable(std::uint32_t slot) const;
    /// Between a live task's `at` and the world.
    [[nodiscard]] Vec3 in_world(std::uint32_t slot, Vec3 at) const;
    [[nodiscard]] Vec3 from_world(std::uint32_t slot, Vec3 point) const;
    void prefetch_extras(std::uint32_t slot) const { extras_.prefetch(slot); }
    [[nodiscard]] Layer layer_of(std::uint32_t slot) const { return {static_cast<std::uint8_t>(slots()[slot].layer)}; }
    /// Null for `no_slot`, and for a task that is no sprite.
    [[nodiscard]] Sprite* sprite(std::uint32_t index) const {
        const Slot& slot = slots()[index];
        if (slot.type == nullptr || traits_of(*slot.type).sprite == nullptr) return nullptr;
        return traits_of(*slot.type).sprite(slot.object);
    }
    /// Of a task that has ended, the `at` is in the world.
    [[nodiscard]] Placement placement(std::uint32_t index) const;
    /// Around its position.
    [[nodiscard]] TIERLINE_API Box box_of(std::uint32_t slot) const;
    /// Whether a task is alive, or had not yet ended at the moment that the view shows.
    [[nodiscard]] bool is_shown(TaskId task) const {
        if (!slots().holds(task)) return false;
        return slots()[task.slot].alive || (slots()[task.slot].lingers && !row(task.slot).is_absent());
    }
    [[nodiscard]] std::optional<Vec3> position_of_point(std::uint32_t slot, std::string_view name) const;
    /// See `Canvas::heading`.
    [[nodiscard]] Angle heading_of(std::uint32_t slot) const;
    /// Of the nearest sprite that has one, among the task and its ancestors; or else transparent.
    [[nodiscard]] Color team_of(std::uint32_t slot) const;
    /// Whether it takes its parent's cover, glow, flash and outline.
    [[nodiscard]] bool shows_as_parent(std::uint32_t index) const {
        const Slot& slot = slots()[index];
        return slot.bound || (slot.parent != no_slot && slots()[slot.parent].type->is_group);
    }
    /// The tasks that ended in the last tick and may still show, children first. No parent lists them.
    [[nodiscard]] std::span<const std::uint32_t> lingering() const { return history_.lingering; }

    static const SceneTraits& traits_of(const TaskType& type) {
        return *static_cast<const SceneTraits*>(type.extension);
    }
    [[nodiscard]] Duration born(std::uint32_t slot) const { return own_place(slot).born; }
    /// Accepts none. `reason` is for a number that the scene lacks.
    [[nodiscard]] Status check_layer(Layer layer, const char* reason) const {
        if (layer.failure != Layer::Failure::none) return layer.status();
        return layer.number <= layers_.size() ? Status{} : invalid(reason);
    }
    /// What a game's own `draw` last drew. It stands in for that `draw` once the task has ended.
    [[nodiscard]] DrawRecording& recording(std::uint32_t slot) { return recordings_.ensure(slot); }

private:
    friend class Rewinder;
    enum Timer : std::uint8_t { clip_timer, lifetime_timer };

    [[nodiscard]] OwnPlace& own_place(std::uint32_t slot) const {
        return RecordPage::of(slots(), slot).places[slot % Slots::page_slots];
    }
    [[nodiscard]] Status can_place(const TaskType& type, const Placement& placement, Lineage& lineage) const;
    [[nodiscard]] Status can_change_sprite(TaskId task) const;
    [[nodiscard]] Status check_task(std::uint32_t slot) const;
    [[nodiscard]] Status check_look_here(const Look& look) const;
    Extras& ensure_extras(std::uint32_t slot);
    /// For a live task.
    Manner& ensure_manner(std::uint32_t slot);
    [[nodiscard]] bool needs_manner(const Placement& placement) const;
    /// Gives a family the records that it needs under a parent. No one can tell.
    void prepare_family(std::uint32_t root, bool for_warp, bool for_parallax);
    /// Works out the nesting of a task as if it had these, and of all that hangs from it. Returns the deepest.
    int renest(std::uint32_t slot, std::uint32_t parent, std::uint32_t target) noexcept;
    [[nodiscard]] std::uint32_t target_of(std::uint32_t slot) const {
        return marks(slot).follows ? extras_[slot].target : no_slot;
    }
    /// Works out a family's warps and parallax, and places the root's descendants by them.
    void pass_down_manner(std::uint32_t slot) noexcept;
    /// Before a task leaves its parent: what its ancestors hid until now must stay hidden in views of earlier moments.
    void note_old_ancestors(std::uint32_t slot) noexcept;
    /// Puts a task at its `at`, with no motion but its anchor's.
    void jump_to(std::uint32_t slot, Vec3 at) noexcept;
    /// Has its `at` say where its row is, after its anchor or its parent's warp has changed.
    void keep_place(std::uint32_t slot) noexcept;
    /// Its `at` as the world's axes measure it.
    [[nodiscard]] Vec3 warped(std::uint32_t slot, Vec3 at) const {
        return slots()[slot].has_manner ? warp_of(slots()[slot].parent).apply(at, projection_) : at;
    }
    [[nodiscard]] Color tint_of(std::uint32_t slot) const {
        const bool takes_tint = !slots()[slot].has_manner || manners_[slot].takes_tint;
        return takes_tint ? own_place(slot).tint * row(slots()[slot].parent).tint() : own_place(slot).tint;
    }
    [[nodiscard]] Edges own_reach(std::uint32_t slot) const;
    void tell_aged(TaskId task, Duration age);
    void fill_extras(std::uint32_t index, const Placement& placement) noexcept;
    void add_row(std::uint32_t index, const Placement& placement) noexcept;
    [[nodiscard]] SpaceIndex::Filing filing_of(std::uint32_t index) const;
    [[nodiscard]] RowTag tag_of(std::uint32_t index) const;
    void change_look(std::uint32_t slot, Sprite& changed, const Look& look, bool only_turns) noexcept;
    void note_in_layer(std::uint32_t slot) noexcept;
    void start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed) noexcept;

    /// The task that it takes its position from.
    [[nodiscard]] std::uint32_t anchor_of(std::uint32_t slot) const {
        return marks(slot).follows ? extras_[slot].target : slots()[slot].parent;
    }
    /// From that task, along the world's axes.
    [[nodiscard]] Vec3 own_at(std::uint32_t slot) const {
        return marks(slot).at_is_world ? row(slot).at() : own_place(slot).at;
    }
    /// Whether the task is alive and a move only has to store. If so, it sets the address.
    [[nodiscard]] bool is_direct(TaskId task, RowAddress& address) const;
    /// Moves the first task, which is direct, and those after it whose slots and rows follow on. Returns how many.
    std::size_t move_neighbours(RowAddress first, std::span<const TaskId> tasks, const Vec3* places) const;
    Status move_family(TaskId task, Vec2 ground, float z, bool blends);
    /// Puts a task at `at` from its anchor, and takes along all that hangs from it.
    void reposition(std::uint32_t slot, Vec3 at, Vec3 anchor_at, const Motion& anchor_motion, bool blends) noexcept;
    /// Has an awake row show no motion but its anchor's.
    static void share_motion(RowRef row, Vec3 at, const Motion& anchor_motion) noexcept;
    /// Calls `visit(slot)` for each task that takes its position from this one.
    template <class Visit>
    void for_each_dependent(std::uint32_t slot, const Visit& visit) const {
        for (std::uint32_t child = slots()[slot].first_child; child != no_slot; child = slots()[child].next) {
            if (!marks(child).follows) visit(child);
        }
        std::uint32_t other = marks(slot).has_extras ? extras_[slot].first_follower : no_slot;
        for (; other != no_slot; other = extras_[other].next_follower) visit(other);
    }
    void pass_down_tint(std::uint32_t slot) const noexcept;
    void start_following(std::uint32_t slot, std::uint32_t target) noexcept;
    void stop_following(std::uint32_t slot) noexcept;

    /// When a change that is made now happens, in the tick. At 0 every view shows it, as it does outside a pass.
    [[nodiscard]] float moment() const;
    [[nodiscard]] float moment_at(Duration time) const;
    /// Whether a change to this task could concern the history.
    [[nodiscard]] bool is_noted(std::uint32_t slot) const { return in_pass() || slots()[slot].eventful; }
    /// A turn or a new depth that comes from an update goes with the move that it makes, and so shows for all of that.
    [[nodiscard]] bool is_steering() const { return updating().type != nullptr && (!is_early() || moment() == 1); }
    [[nodiscard]] History::Standing standing_of(std::uint32_t index, const Slot& slot) const;
    /// Its `at` before its motion of that tick, or of a later one.
    [[nodiscard]] Vec3 own_start(std::uint32_t slot, Motion::Tick since) const;
    /// Whether more than its row's plain motion is known of its way through the tick.
    [[nodiscard]] bool has_own_way(std::uint32_t slot) const {
        return slots()[slot].eventful && history_.lives[history_.life_numbers[slot]].place != no_index;
    }
    /// A change that every view shows has `overwrite` make it in the task's earlier values too.
    template <class T, class Overwrite>
    void note(std::uint32_t slot, Changes<T>& changes, std::uint32_t History::Life::* chain, T before,
              const Overwrite& overwrite) noexcept;
    // These come after the change.
    void note_birth(std::uint32_t slot) noexcept;
    void note_showing(std::uint32_t slot, History::Showing before) noexcept;
    void note_standing(std::uint32_t slot, const History::Standing& before) noexcept;
    // These come before it.
    void note_tint(std::uint32_t slot, Color tint) noexcept;
    /// Returns whether there was memory for it.
    bool note_place(std::uint32_t slot, float now, bool gradual) noexcept;
    /// Returns whether the rows are to keep where they came from.
    [[nodiscard]] bool note_move(std::uint32_t slot, bool blends) noexcept;
    void note_end(std::uint32_t slot) noexcept;
    void trim_history() noexcept;

    [[nodiscard]] const char* fault_in_row(std::uint32_t index) const;
    [[nodiscard]] const char* fault_in_place(std::uint32_t slot) const;

    void on_own_change(std::uint32_t slot, const Slot& before) noexcept override;
    void on_time_up(std::uint32_t slot) noexcept override;
    void on_lingering(std::uint32_t index) noexcept override;
    void forget_last_pass() noexcept override;
    void on_changed(std::uint32_t index) noexcept override;
    void on_clock_changed(std::uint32_t slot, Duration jump) noexcept override;
    void on_ended(std::uint32_t slot) noexcept override;
    void tell_retired(std::uint32_t index) override;
    void on_trim() noexcept override;
    void on_pass_begins(Duration dt) noexcept override;
    void on_pass_ends() noexcept override;

    SpaceIndex space_{slots()};
    /// Memory ran out while a row was being filed, or clips have changed, so the next draw must file them all again.
    bool misfiled_ = false;
    std::uint64_t reloads_seen_ = 0;
    unsigned facts_met_ = 0;  ///< In any row's tag, ever.
    Assets* assets_ = nullptr;
    Projection projection_ = Projection::top_down();
    std::vector<SceneLayer> layers_;
    PagedArray<Extras> extras_;
    PagedArray<Manner> manners_;
    PagedArray<DrawRecording> recordings_;
    Hills hills_;

    struct Dated {
        TaskId by;  ///< The task whose update it holds for; none for a hook.
        float moment = 0;
    };
    History history_;
    std::size_t disposed_ = 0;  ///< Of those that linger.
    Duration pass_start_{}, pass_length_{};
    std::optional<Dated> dated_;  ///< It holds while changes are early.

    std::unique_ptr<Composer> composer_;
    std::chrono::steady_clock::time_point pass_began_;
    Duration update_time_{};
};

}  // namespace tierline::detail
