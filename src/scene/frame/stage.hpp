#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <tierline/canvas.hpp>

#include "core/bits.hpp"
#include "order/depth_bits.hpp"
#include "scene/fog/shade_map.hpp"
#include "scene/frame/items.hpp"
#include "scene/frame/stamps.hpp"
#include "scene/passes/light_map.hpp"
#include "scene/passes/retouch_notes.hpp"
#include "scene/shapes/shape_atlas.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline::detail {

/// Holds the quads that must be made before their place in the order is known: those of a task with its own `draw`,
/// and those of a box layer, whose order depends on them.
class Stage {
public:
    /// The pixels that matter.
    struct Wanted {
        Area shown;   ///< Only quads that touch it are kept.
        Area around;  ///< In a box layer, a calm item that touches it takes part in the order, even with no quads.
    };

    Stage(SceneStore& scene, QuadMaker& maker) : scene_(scene), maker_(maker), retouches_(scene) {}

    /// Forgets the last view.
    void begin(bool for_picking, bool records);
    [[nodiscard]] bool is_for_picking() const { return for_picking_; }
    void want(const Wanted& wanted) { wanted_ = wanted; }
    /// Whether lights count in this view.
    void take_lights(bool takes) { takes_lights_ = takes; }
    /// Until the next `begin`, an item above the ground takes the shade of the ground under it, if that is lighter.
    void spare_fliers(const ShadeMap& shade) { shade_ = &shade; }
    [[nodiscard]] bool spares_fliers() const { return shade_ != nullptr; }
    /// Whether some item is `over_shade`.
    [[nodiscard]] bool has_spared() const { return has_spared_; }
    /// Whether the task's parts may lie anywhere, so that its own place does not tell whether fog hides them.
    [[nodiscard]] bool is_judged_by_parts(std::uint32_t slot) const {
        return scene_.slots()[slot].type->draw != nullptr && !scene_.marks(slot).has_bounds &&
               scene_.sprite(slot) == nullptr;
    }
    /// Whether the view's fog, which must be there, leaves a task's position with less sight than the task needs.
    [[nodiscard]] bool fog_hides_position(RowRef row) const;
    /// Adds a task's items to those of their layers that the view shows. Returns whether it drew anything.
    bool stage_task(RowRef row, Layer layer);
    /// See `Composer::record_undrawn`. It stages nothing.
    void record_draw(std::uint32_t slot);
    /// What `paint` draws for no task, with the origin at the projected one.
    [[nodiscard]] Staged stage_overlay(const std::function<void(Canvas&)>& paint);
    /// Call it when all is staged, and before any of that is read.
    void end();
    /// The quads that `add` was given since the last item, which belong to no task.
    [[nodiscard]] Staged take_loose() { return close_run(); }

    [[nodiscard]] LayerItems& items(Layer layer) { return layers_[layer.number - 1U]; }
    [[nodiscard]] const LayerItems& items(Layer layer) const { return layers_[layer.number - 1U]; }
    [[nodiscard]] Stamps& stamps() { return stamps_; }
    [[nodiscard]] const Stamps& stamps() const { return stamps_; }
    /// Each marker's `quads_before` counts in these.
    [[nodiscard]] std::span<const Quad> quads() const { return quads_; }
    [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
    [[nodiscard]] std::span<const Quad> quads(const Staged& run) const {
        return quads().subspan(run.first_quad, run.end_quad - run.first_quad);
    }
    [[nodiscard]] Role role_of(std::uint32_t quad) const {
        if (!not_bodies_.has(quad)) return Role::body;
        return quads_[quad].blend == Blend::additive ? Role::team : Role::shadow;
    }
    [[nodiscard]] const RetouchNotes& retouches() const { return retouches_; }
    [[nodiscard]] const LightMap& lights() const { return lights_; }

    // As a sink of `QuadMaker`.

    [[nodiscard]] bool wants(const Area& pixels) {
        if (left_out_) return false;
        const bool shown = maker_.viewing().pixels.overlaps(pixels);
        if (boxed_ && (shown || calm_)) picture_.add(pixels.edges());
        return shown && wanted_.shown.overlaps(pixels);
    }
    Quad& add() { return quads_.emplace_back(); }
    void warp(Point& at, Axes& axes) const {
        if (is_warped_) [[unlikely]]
            warp_about(warp_, {task_lens_.origin.x, task_lens_.origin.y + drop_}, at, axes);
    }

    // For the canvas of the task that is drawing.

    [[nodiscard]] const SceneStore& scene() const { return scene_; }
    [[nodiscard]] QuadMaker& maker() const { return maker_; }
    [[nodiscard]] ShapeAtlas& shapes() { return shapes_; }
    [[nodiscard]] std::uint32_t slot() const { return slot_; }
    [[nodiscard]] Vec3 position() const { return position_; }
    /// From projected units around the task to pixels.
    [[nodiscard]] const Lens& task_lens() const { return task_lens_; }
    [[nodiscard]] const Warp& task_warp() const { return warp_; }
    /// An area of the view, in the task's own units. It holds all that may show there.
    [[nodiscard]] Area in_task_units(const Area& pixels) const;
    [[nodiscard]] const Area& needed_pixels() const { return boxed_ && calm_ ? wanted_.around : wanted_.shown; }
    [[nodiscard]] Duration now() const { return now_; }
    /// See `DrawRecording::add`.
    template <class Call>
    void record(const Call& call, const Frame* frame = nullptr, const Clip* clip = nullptr,
                std::span<const Vec2> points = {}) {
        if (recording_ != nullptr) [[unlikely]]
            recording_->add(call, {frame != nullptr ? *frame : Frame{}, clip != nullptr ? *clip : Clip{}}, points);
    }
    /// For a `draw` that asks for it.
    [[nodiscard]] const View& view() const {
        if (recording_ != nullptr) recording_->note_fog(maker_.viewing().view->fog);
        return *maker_.viewing().view;
    }
    /// With the task's own tint.
    [[nodiscard]] Color tinted(Color color) const {
        if (color == white) return tint_;
        return tint_ == white ? color : color * tint_;
    }

    void add_clip(const ClipData& first, Duration elapsed, Play play, const Look& look, Color tint);
    void add_marker(Marker marker);
    void lie_on_ground();
    /// Null if the task's light would not be seen.
    [[nodiscard]] LightMap* light_map();
    void add_retouch(TaskId other, Retouch retouch);
    void begin_part(Vec3 at, const Box& box, float nearer);

private:
    /// How the open item sorts, if not at its task's place.
    struct Part {
        std::uint32_t number = 0;
        Vec3 at;
        Box box;
        float nearer = 0;
    };

    void take_manner(const Manner& manner);
    void drop_manner();
    /// In pixels, for a shadow that its look drops by this many.
    [[nodiscard]] double drop_on_hills(const Look& look, double drop) const;
    [[nodiscard]] bool lacks_sight(Vec3 part) const;
    [[nodiscard]] bool is_hidden_by_fog(Vec3 part) const { return parent_is_hidden_ || lacks_sight(part); }
    /// For a plain sprite.
    void add_stamp(const Sprite& sprite);
    [[nodiscard]] bool needs_draw() const;
    void call_draw();
    void add_shadow_apart(const Cel& cel, Point at, Axes axes, Paint paint, const Look& look);
    Staged close_run();
    void drop_run();
    /// Gives an item that stands above the ground its own shade, if it needs one. Returns whether it does.
    [[nodiscard]] bool spare(const Staged& run, Vec3 at, bool is_part);
    void close_item(Layer layer, const Part& part);

    SceneStore& scene_;
    QuadMaker& maker_;
    Wanted wanted_;
    bool for_picking_ = false, has_spared_ = false, takes_lights_ = false, records_ = false;
    const ShadeMap* shade_ = nullptr;

    std::vector<LayerItems> layers_;
    Stamps stamps_{false}, staged_stamps_{true};
    ShapeAtlas shapes_;
    std::vector<Quad> quads_;
    std::vector<Marker> markers_;
    Bits not_bodies_;  ///< The quads that are shadows or team masks.
    RetouchNotes retouches_;
    LightMap lights_;

    // The task that is drawing.
    std::uint32_t slot_ = no_slot;
    Duration now_{};
    DrawRecording* recording_ = nullptr;
    RowTag tag_;
    Layer layer_;
    bool boxed_ = false, calm_ = false;
    bool left_out_ = false;  ///< Of the view. In such a layer, a task is only asked for what it does in others.
    Sight parts_need_ = Sight::unseen;
    bool parent_is_hidden_ = false;  ///< By fog, at its position. The task can only retouch the parts of it that show.
    Vec3 position_;
    Lens task_lens_;
    Warp warp_;
    bool is_warped_ = false;  ///< On screen.
    bool lies_on_ground_ = false;
    double drop_ = 0;  ///< Of the shadow that is being added, which is warped about its own place.
    Color tint_;
    std::uint32_t parts_ = 0;

    // Its open item.
    Part part_;
    Staged last_run_{};
    Edges picture_;
};

/// Whether a view between ticks would need a recording of its `draw`.
inline bool is_recorded(const TaskType& type) {
    const SceneTraits& traits = SceneStore::traits_of(type);
    return type.draw != nullptr && !traits.lingers && traits.keep_base == nullptr;
}

/// The key by which something sorts in a layer. `root` is the top of its family, and `at` where it stands.
/// In a box layer, the key only brings each family together.
inline DepthKey key_in(Sort sort, const SceneStore& scene, std::uint32_t root, std::uint64_t created, Vec3 at) {
    if (sort == Sort::by_y) return depth_bits(ground_y(scene.projection(), at));
    return sort == Sort::by_depth ? depth_bits(scene.slots()[scene.slots().sort_root(root)].depth) : created;
}

}  // namespace tierline::detail
