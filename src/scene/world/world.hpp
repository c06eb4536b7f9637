#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <tierline/scene.hpp>

#include "queue/task_store.hpp"
#include "scene/space/hills.hpp"
#include "scene/space/space_index.hpp"
#include "scene/world/animation.hpp"
#include "scene/world/families.hpp"
#include "scene/world/hierarchy.hpp"
#include "scene/world/history.hpp"

namespace tierline::detail {

inline constexpr Status bad_box = invalid("`box` is not finite, or its min is past its max");

/// A scene's tasks, and all about them that does not depend on a view. It adds and ends them, and keeps its parts in
/// step. Scene's setters are defined beside the part that they change.
class World final : public TaskStore {
public:
    World() : TaskStore(scene_layout, 1) {}

    static World& of(const Scene& scene) { return static_cast<World&>(TasksAccess::store(scene)); }
    static World& of(Scene& scene) { return of(std::as_const(scene)); }
    /// Without `catch_up`.
    static World& as_it_is(Scene& scene) { return as_it_is(std::as_const(scene)); }
    static World& as_it_is(const Scene& scene) { return static_cast<World&>(TasksAccess::store_as_it_is(scene)); }

    Records records{slots()};
    SpaceIndex index{slots()};
    Hierarchy hierarchy{*this, slots(), records};
    Animation animation{*this, records};
    History history{*this, slots(), records};
    Families families{*this};
    /// It is called with a task whose own timer is about to end it part way through a tick.
    std::function<void(std::uint32_t slot)> before_time_is_up;

    /// In pixels: at least the width of any stock outline. A draw looks this much further for sprites.
    float widest_outline = 0;
    /// Of something that a hook could not keep. The next draw returns it.
    Status unreported_loss;
    /// Oldest first, for the scars of effects. Some may have ended.
    std::vector<TaskId> scar_layers;

    /// For what may outlive the scene.
    [[nodiscard]] std::weak_ptr<World> weak() const { return self_; }
    /// Brings bounds and timers up to date, if art has been loaded again.
    void follow_reloads();

    void set_up(Assets& assets, Projection projection);
    [[nodiscard]] Assets& assets() const { return *assets_; }
    [[nodiscard]] Projection projection() const { return projection_; }
    [[nodiscard]] const Hills& hills() const { return hills_; }
    /// It changes with the hills.
    [[nodiscard]] std::uint64_t hills_revision() const { return hills_revision_; }
    Status set_heights(GroundHeights heights);
    [[nodiscard]] Duration update_time() const { return update_time_; }

    struct NamedLayer {
        std::string name;
        Sort sort = Sort::by_y;
    };
    Layer add_layer(std::string_view name, Sort sort);
    [[nodiscard]] Layer find_layer(std::string_view name) const;
    [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
    [[nodiscard]] bool has_layer(Layer layer) const { return layer && layer.number <= layers_.size(); }
    /// Accepts none. `reason` is for a number that the scene lacks.
    [[nodiscard]] Status check_layer(Layer layer, const char* reason) const {
        if (layer.failure != Layer::Failure::none) return layer.status();
        return layer.number <= layers_.size() ? Status{} : invalid(reason);
    }
    [[nodiscard]] Status check_look(const Look& look) const;
    [[nodiscard]] const NamedLayer& layer(Layer layer) const { return layers_[layer.number - 1U]; }
    /// The rule that is in force: only an isometric scene orders boxes.
    [[nodiscard]] Sort sort_of(Layer which) const {
        const Sort sort = layer(which).sort;
        return sort == Sort::by_box && !projection_.is_isometric() ? Sort::by_y : sort;
    }
    [[nodiscard]] Layer layer_of(std::uint32_t slot) const { return {static_cast<std::uint8_t>(slots()[slot].layer)}; }

    AddedTask add(const TaskType& type, Constructor constructor, const Placement& placement);
    /// Of a task that has ended, the `at` is in the world.
    [[nodiscard]] Placement placement(std::uint32_t slot) const;
    Status set_depth(TaskId task, float depth) override;

    /// Whether it takes its parent's cover, glow, flash and outline.
    [[nodiscard]] bool shows_as_parent(std::uint32_t slot) const {
        const Slot& task = slots()[slot];
        return task.bound || (task.parent != no_slot && slots()[task.parent].type->is_group);
    }
    /// Whether it is alive, and neither it nor an ancestor lets picking pass through.
    [[nodiscard]] bool is_pickable(std::uint32_t slot) const {
        if (!slots()[slot].alive) return false;
        while (slot != no_slot && records.options(slot).pickable) slot = slots()[slot].parent;
        return slot == no_slot;
    }
    /// Brings a live task's record up to date with what it inherits, and so its descendants' if they inherit that.
    void refresh(std::uint32_t slot) noexcept;
    /// Call it when a task's tint or parent has changed.
    void pass_down_tint(std::uint32_t root) noexcept;

    [[nodiscard]] const char* first_fault() const override;

private:
    [[nodiscard]] Status check_placement(const TaskType& type, const Placement& placement, Lineage& lineage) const;
    [[nodiscard]] Status check_task(std::uint32_t slot, Rect bounds, Layer shadow_layer) const;
    [[nodiscard]] const char* fault_in_record(std::uint32_t slot) const;
    [[nodiscard]] const char* fault_in_links(std::uint32_t slot) const;
    void tell_of_reloads();

    void on_own_change(std::uint32_t slot, const Slot& before) noexcept override;
    void on_changed(std::uint32_t slot) noexcept override;
    void on_clock_changed(std::uint32_t slot, Duration jump) noexcept override;
    void on_time_up(std::uint32_t slot) noexcept override;
    void prefetch_task(std::uint32_t slot) const noexcept override;
    void on_ended(std::uint32_t slot) noexcept override;
    void on_disposed(std::uint32_t slot) noexcept override;
    void tell_retired(std::uint32_t slot) override;
    void on_deferred(std::uint32_t slot) noexcept override;
    void forget_last_pass() noexcept override { history.clear(); }
    void on_trim() noexcept override;
    void on_pass_begins(Duration dt) noexcept override;
    void on_pass_ends() noexcept override;

    std::shared_ptr<World> self_{this, [](World* /*world*/) {}};
    std::vector<TaskId> trails_;  ///< The tasks with an `after_tick`. Some may have ended.
    std::uint64_t reloads_seen_ = 0, reloads_told_ = 0, hills_revision_ = 0;
    Assets* assets_ = nullptr;
    Projection projection_ = Projection::top_down();
    std::vector<NamedLayer> layers_;
    Hills hills_;
    std::chrono::steady_clock::time_point pass_began_;
    Duration update_time_{};
};

}  // namespace tierline::detail
