#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tierline/scene.hpp>

#include "queue/task_store.hpp"
#include "scene/space/space_index.hpp"
#include "scene/store/node.hpp"

namespace tierline::detail {

class Composer;

struct SceneLayer {
    std::string name;
    Sort sort = Sort::by_y;
    SpaceIndex index;
};

/// Where a task was before it moved in the last tick, or since.
struct Motion {
    std::uint32_t slot = no_slot;
    Vec3 from;
    bool this_tick = true;
};

/// Where a scene's tasks are, and how they look. The calls that return a Status are those of Scene.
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

    AddedTask add(const TaskType& type, Constructor constructor, const Placement& placement);
    Status move(TaskId task, Vec3 at, bool blends);
    /// As `move`, to a point in the world.
    Status move_in_world(TaskId task, Vec3 point);
    Status set_depth(TaskId task, float depth) override;
    Status set_tint(TaskId task, Color tint);
    Status set_box(TaskId task, const Box& box);
    Status set_bounds(TaskId task, Rect bounds);
    /// Null for `clip` keeps the sprite's own.
    Status play(TaskId task, Clip* clip, std::optional<Play> how, Duration elapsed);
    Status set_look(TaskId task, const Look& look);
    Status set_heading(TaskId task, Angle heading);

    [[nodiscard]] Node& node(std::uint32_t slot) const { return node_of(slots(), slot); }
    /// The node must have them.
    [[nodiscard]] const Extras& extras(std::uint32_t slot) const { return extras_[slot]; }
    [[nodiscard]] Layer layer_of(std::uint32_t slot) const { return {static_cast<std::uint8_t>(slots()[slot].layer)}; }
    /// Null for `no_slot`, and for a task that is no sprite.
    [[nodiscard]] Sprite* sprite(std::uint32_t index) const {
        const Slot& slot = slots()[index];
        if (slot.type == nullptr || traits_of(*slot.type).sprite == nullptr) return nullptr;
        return traits_of(*slot.type).sprite(slot.object);
    }
    [[nodiscard]] Placement placement(std::uint32_t index) const;
    /// Round its position.
    [[nodiscard]] Box box_of(std::uint32_t slot) const;
    [[nodiscard]] std::span<const Motion> motions() const { return motions_; }
    /// Where a task shows this far through the tick.
    [[nodiscard]] Vec3 shown_at(const Node& node, float share) const {
        return node.motion == no_index || share == 1 ? node.world : mix(motions_[node.motion].from, node.world, share);
    }

private:
    enum Timer : std::uint8_t { clip_timer, lifetime_timer };

    static const SceneTraits& traits_of(const TaskType& type) {
        return *static_cast<const SceneTraits*>(type.extension);
    }
    [[nodiscard]] Status can_place(const TaskType& type, const Placement& placement, Lineage& lineage) const;
    [[nodiscard]] Status can_change_sprite(TaskId task) const;
    [[nodiscard]] bool accepts(const Look& look) const;
    Extras& ensure_extras(std::uint32_t slot);
    void place_new(std::uint32_t index, const Placement& placement) noexcept;
    void start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed) noexcept;

    /// The task that it takes its position from.
    [[nodiscard]] std::uint32_t anchor_of(std::uint32_t slot) const {
        return node(slot).follows ? extras_[slot].target : slots()[slot].parent;
    }
    void reposition(std::uint32_t slot, bool blends) noexcept;
    void share_motion(std::uint32_t slot) noexcept;
    void set_motion(const Motion& motion) noexcept;
    void drop_motion(std::uint32_t slot) noexcept;
    void stop_following(std::uint32_t slot) noexcept;
    void unindex(std::uint32_t slot) noexcept;

    void on_changed(std::uint32_t index) noexcept override;
    void on_ended(std::uint32_t slot) noexcept override;
    void tell_retired(std::uint32_t index) override;
    void on_pass_begins() noexcept override;
    void on_pass_ends() noexcept override;

    Assets* assets_ = nullptr;
    Projection projection_ = Projection::top_down();
    std::vector<SceneLayer> layers_;
    PagedArray<Extras> extras_;
    std::vector<Motion> motions_;
    std::unique_ptr<Composer> composer_;
    std::chrono::steady_clock::time_point pass_began_;
    Duration update_time_{};
};

}  // namespace tierline::detail
