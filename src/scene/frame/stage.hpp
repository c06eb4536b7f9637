#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "draw/shapes/shape_atlas.hpp"
#include "order/depth_bits.hpp"
#include "scene/frame/instance_maker.hpp"
#include "scene/frame/items.hpp"
#include "scene/lighting/light_map.hpp"
#include "scene/overlays/retouch_notes.hpp"
#include "scene/overlays/shade_map.hpp"
#include "scene/world/instant.hpp"

namespace tierline::detail {

/// A task as one view shows it, with all that it inherits.
struct ShownTask {
    Vec3 at{};
    std::uint32_t slot = no_slot;
    // The object that it sorts with, or the part of its own that it is drawing.
    Vec3 sorts_at{};
    std::uint32_t top = no_slot;
    std::uint64_t tag = 0;  ///< As in `Item`.
    const Box* part_box = nullptr;
    std::uint32_t part = 0;

    std::uint32_t tint = word_of(white);
    const Sprite* sprite = nullptr;
    const Record* record = nullptr;
    const Options* options = nullptr;  ///< Null only if they do not change its picture, and it is not `followed`.
    std::uint8_t layer = 0;
    float depth = 0;  ///< Of the object that it sorts with.

    /// Any of these `DrawFlag`s.
    [[nodiscard]] bool has(unsigned flags) const { return (tag & flags) != 0; }
    [[nodiscard]] const Options& own_options() const { return options != nullptr ? *options : default_options; }
    /// Has it sort by its own age, and not by that of its object.
    void stand_alone() { tag = Item::tag_of(record->created(), static_cast<std::uint16_t>(tag)); }

    /// The task must exist at that instant.
    [[nodiscard]] static ShownTask read(const World& world, const Instant& instant, std::uint32_t slot);
};

/// Holds what one view's tasks show, by layer, until its order is known.
class Stage {
public:
    enum class Purpose : std::uint8_t {
        draw,
        trace,  ///< A draw in which each task has items of its own, and all that they show is in quads.
        pick,   ///< The same, with no overlays.
    };

    Stage(World& world, QuadMaker& maker)
        : world_(world), maker_(maker), instant_(world), instances_(maker), retouches_(instant_) {}

    /// Forgets the last view. Only what touches `pixels` is kept. The viewing must outlive what is staged.
    void begin(const Viewing& viewing, const Area& pixels, Purpose purpose);
    /// In a box layer, a static item this near the pixels takes part in the order, even if it does not show.
    void set_box_margin(double pixels) { around_ = pixels_.widened(pixels); }
    /// Until the next `begin`, a raised picture gets a shade of its own, where that differs from the ground's.
    void shade_by_height(const ShadeMap& shade) {
        shade_ = &shade;
        lowest_raised_ = shade.lowest_raised();
    }
    /// Call it when all is staged, and before any of that is read.
    void end();

    /// The style for a task's look, valid until the next call. `look` may be null if that sets none.
    [[nodiscard]] TIERLINE_INLINE const InstanceMaker::Style& style_for(const ShownTask& task, const Look* look,
                                                                        Duration now) {
        const Options& options = task.own_options();
        const InstanceMaker::Style& style = instances_.style_for(options, look, now);
        if (options.highest == 0 && !task.has(followed) && (style.altitude == 0 || !world_.hills())) [[likely]]
            return style;
        return own_style(task, style);
    }
    /// For a task at `at`. With an altitude, its shadow is put on the hills. Valid until the next call.
    [[nodiscard]] const InstanceMaker::Style& add_style(InstanceStyle style, Vec3 at, float altitude);
    /// The pixel of a task that is `followed`. It does not depend on how the view's pan was rounded.
    [[nodiscard]] Point steady_pixel(Vec3 at) const;

    /// Adds an instance that lacks only its clip's number. Its shadow goes to the layer with that number, unless it is
    /// 0.
    TIERLINE_INLINE void add_sprite(const ShownTask& task, Instance instance, const ClipData& clip,
                                    unsigned shadow_layer, const InstanceMaker::Style& style) {
        if (shadow_layer != 0 && shadow_layer != task.layer) {
            add_shadow(task, instance.at, instance.frame, instance.tint, clip, shadow_layer, style);
            instance.frame = instance.frame.with_only(~bit_of(Role::shadow));
        }
        add_instance(task, instance, clip, style);
    }

    /// For something that is left out, or drawn less well, because of a limit. The draw returns the last of these.
    void note_loss(Status why) { loss_ = why; }
    [[nodiscard]] Status loss() const { return loss_; }

    // As a sink of `QuadMaker`.
    [[nodiscard]] bool wants(const Area& pixels) const { return pixels_.overlaps(pixels); }
    TIERLINE_INLINE Quad& add() {
        Quad& quad = *list_->room_to_stage(1) = {};
        list_->stage_up_to(&quad + 1);
        return quad;
    }

    void add_marker(Marker marker);
    /// Gives a task the quads and markers that were added since the last call. `picture` is as in `BoxData`.
    void close_run(const ShownTask& task, const Edges& picture);

    [[nodiscard]] World& world() const { return world_; }
    [[nodiscard]] const Instant& instant() const { return instant_; }
    [[nodiscard]] const Viewing& viewing() const { return *viewing_; }
    [[nodiscard]] Purpose purpose() const { return purpose_; }
    [[nodiscard]] const Area& pixels() const { return pixels_; }
    /// With the margin of box layers.
    [[nodiscard]] const Area& around() const { return around_; }
    [[nodiscard]] InstanceList& list() const { return *list_; }
    [[nodiscard]] QuadMaker& maker() const { return maker_; }
    [[nodiscard]] InstanceMaker& instances() { return instances_; }
    [[nodiscard]] ShapeAtlas& shapes() { return shapes_; }
    [[nodiscard]] RetouchNotes& retouches() { return retouches_; }
    [[nodiscard]] const RetouchNotes& retouches() const { return retouches_; }
    [[nodiscard]] LightMap& lights() { return lights_; }
    /// The last task that added something which shows.
    [[nodiscard]] std::uint32_t last_drawn() const { return last_drawn_; }

    /// `Layer{}` has what is drawn for no task.
    [[nodiscard]] LayerItems& items(Layer layer) { return layers_[layer.number]; }
    [[nodiscard]] const LayerItems& items(Layer layer) const { return layers_[layer.number]; }
    /// Each marker's `quads_before` counts in these.
    [[nodiscard]] std::span<const Quad> quads() const { return list_->staged(); }
    [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
    /// As `EffectQuad::height`.
    [[nodiscard]] float height_of(std::uint32_t quad) const {
        return quad < heights_.size() ? heights_[quad] : on_the_ground;
    }
    [[nodiscard]] Role role_of(std::uint32_t quad) const {
        if (!not_bodies_.has(quad)) return Role::body;
        return quads()[quad].blend == Blend::additive ? Role::team : Role::shadow;
    }

private:
    TIERLINE_INLINE void add_instance(const ShownTask& task, Instance instance, const ClipData& clip,
                                      const InstanceMaker::Style& style) {
        LayerItems& layer = layers_[task.layer];
        if (layer.needs_care() || !style.inside.holds(instance.at) || instance.frame.roles() == 0 ||
            task.at.z > lowest_raised_) [[unlikely]] {
            Instance copy = instance;
            add_measured(task, copy, clip, style);
            return;
        }
        instance.clip = instances_.use(clip, instance.frame);
        join_item(layer, task, task.tag);
        add_entry(layer, task.slot, true).sprite = instance;
    }
    void add_shadow(const ShownTask& task, Projected at, FrameCode frame, std::uint32_t tint, const ClipData& clip,
                    unsigned layer, const InstanceMaker::Style& style);
    /// For an instance that may be out of view, be in a box layer, or need to be turned into quads.
    void add_measured(const ShownTask& task, Instance& instance, const ClipData& clip,
                      const InstanceMaker::Style& style);

    /// Has the layer's last item be the task's. Returns whether that is a new one.
    TIERLINE_INLINE bool join_item(LayerItems& layer, const ShownTask& task, std::uint64_t tag) {
        layer.reserve();
        if (layer.is_open(tag, task.part)) return false;
        layer.open_item(tag, task.part, key_in(layer.sort(), task));
        return true;
    }
    /// The same in any layer. `picture` is as in `BoxData`.
    void join_item(LayerItems& layer, const ShownTask& task, std::uint64_t tag, const Edges& picture);
    TIERLINE_INLINE Entry& add_entry(LayerItems& layer, std::uint32_t slot, bool is_sprite) {
        last_drawn_ = slot;
        Entry& entry = layer.add_entry();
        entry.slot = slot & 0x7FFFFFFFU;
        entry.is_sprite = is_sprite;
        return entry;
    }
    /// In a box layer, the key only brings each object's items together.
    [[nodiscard]] TIERLINE_INLINE DepthKey key_in(Sort sort, const ShownTask& task) const {
        if (sort == Sort::by_y) return depth_bits(ground_y(projection_, task.sorts_at) + task.depth);
        if (sort == Sort::by_depth) return depth_bits(task.depth);
        // Every age lies between the keys of the negative depths and those of the positive ones.
        if (sort == Sort::by_box || task.depth == 0) return (DepthKey{1} << 32U) + (task.tag >> 16U);
        return (task.depth > 0 ? DepthKey{1} << 49U : 0) + depth_bits(task.depth);
    }

    /// Those of its pictures that touch the pixels.
    [[nodiscard]] unsigned roles_in_view(const Instance& instance, const ClipData& clip) const;
    void add_quads(const Instance& instance, const ClipData& clip);
    [[nodiscard]] const InstanceMaker::Style& own_style(const ShownTask& task, const InstanceMaker::Style& shared);
    [[nodiscard]] bool has_own_shade(const ShownTask& task, const Area& pixels) const;

    World& world_;
    QuadMaker& maker_;
    const Viewing* viewing_ = nullptr;
    Projection projection_ = Projection::top_down();
    Instant instant_;
    Area pixels_, around_;
    Purpose purpose_ = Purpose::draw;
    const ShadeMap* shade_ = nullptr;
    float lowest_raised_ = HUGE_VALF;

    std::vector<LayerItems> layers_;
    InstanceMaker instances_;
    InstanceMaker::Style last_style_;
    InstanceList* list_ = nullptr;  ///< It has the staged quads, after those of earlier views.
    std::uint32_t first_quad_ = 0;
    std::vector<Marker> markers_;
    QuadRun last_run_{};
    Bits not_bodies_;  ///< The quads that are shadows or team masks.
    std::vector<float> heights_;
    ShapeAtlas shapes_;
    RetouchNotes retouches_;
    LightMap lights_;
    std::uint32_t last_drawn_ = no_slot;
    Status loss_;
};

}  // namespace tierline::detail
