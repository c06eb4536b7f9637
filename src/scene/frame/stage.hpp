#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/canvas.hpp>
#include <tierline/sorter.hpp>
#include <tierline/tile_layer.hpp>

#include "draw/assets/clip_data.hpp"
#include "scene/space/lens.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline::detail {

/// A run of one task's quads that sorts as a whole.
struct Item {
    std::uint64_t created = 0;  ///< Of the task at the top of its family; for a part, of its own task.
    std::uint32_t part = 0;     ///< 0 for what sorts at the task's own place.
    std::uint32_t slot = no_slot;
    std::uint32_t first_quad = 0, end_quad = 0;
};

/// One layer's items, in no order.
struct StagedLayer {
    std::vector<Item> items;
    std::vector<DepthKey> keys;
    // Only in a box layer:
    std::vector<Box> boxes;
    std::vector<Edges> pictures;  ///< In pixels.
};

/// Where one source pixel's sides go on screen.
struct Axes {
    Vec2 across, down;
};

struct Paint {
    Color tint = white;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    bool pickable = true;
};

struct TileInView {
    Cell cell;
    TileRef ref;
};

/// Turns the tasks that one view sees into quads, and notes how each run of them sorts.
class Stage {
public:
    /// The `texture` of a quad that stands for a marker; its `transform.x` is the marker's index.
    static constexpr std::uint32_t marker_texture = Quad::solid - 1;

    explicit Stage(SceneStore& scene) : scene_(scene) {}
    static Stage& of(Canvas& canvas) { return canvas.stage_; }

    /// Forgets the last view. The quads name their textures as `list` does.
    void begin(const View& view, DrawList& list);
    /// Returns whether the task drew anything.
    bool stage_task(std::uint32_t slot);
    /// What `paint` draws for no task, with the origin at the projected one.
    [[nodiscard]] Item stage_overlay(const std::function<void(Canvas&)>& paint);
    /// The fog's shade, which belongs to no task.
    [[nodiscard]] Item stage_fog(const Fog& fog);

    [[nodiscard]] const StagedLayer& layer(Layer layer) const { return layers_[layer.number - 1U]; }
    [[nodiscard]] std::span<const Quad> quads() const { return quads_; }
    [[nodiscard]] bool pickable(std::size_t quad) const { return pickable_[quad] != 0; }
    [[nodiscard]] const Marker& marker(const Quad& quad) const {
        return markers_[static_cast<std::size_t>(quad.transform.x)];
    }
    [[nodiscard]] const View& view() const { return *view_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] PackedRect clip() const { return clip_; }
    [[nodiscard]] const Area& pixels() const { return pixels_; }
    [[nodiscard]] float between_ticks() const { return share_; }

    // For the task that is drawing.

    [[nodiscard]] const SceneStore& scene() const { return scene_; }
    [[nodiscard]] std::uint32_t slot() const { return slot_; }
    [[nodiscard]] Vec3 position() const { return position_; }
    /// From projected units round the task to pixels.
    [[nodiscard]] const Lens& task_lens() const { return task_lens_; }
    [[nodiscard]] Duration now() const;
    [[nodiscard]] Axes axes_of(const Look& look) const;
    /// Takes on the task's tint and, unless told otherwise, the view's filter.
    [[nodiscard]] Paint paint(Color tint, Blend blend, std::optional<Filter> filter = {}) const {
        return {tint == white ? tint_ : tint * tint_, blend, filter.value_or(view_->filter)};
    }

    /// Puts the point `pivot` of the frame's source on the pixel `at`.
    void add_picture(const Frame& frame, Vec2 pivot, Point at, Axes axes, const Paint& paint);
    void add_solid(Point corner, Axes axes, Size size, const Paint& paint);
    void add_clip(const ClipData& clip, Duration elapsed, Play play, const Look& look, Color tint);
    void add_marker(Marker marker);
    void begin_part(Vec3 at, const Box& box);

    /// Scratch space for tile layers.
    std::vector<TileInView> tiles;
    std::vector<DepthKey> tile_keys;
    Sorter tile_sorter;

private:
    /// How the open item sorts, if not at its task's place.
    struct Part {
        std::uint32_t number = 0;
        Vec3 at;
        Box box;
    };

    [[nodiscard]] bool hidden_by_fog(std::uint32_t slot) const;
    [[nodiscard]] bool in_view(const Transform& transform, Size size);
    void add_quad(const Quad& quad, bool pickable);
    void add_shadow(const Frame& frame, Point at, Axes axes, const Look& look, Paint paint);
    void call_draw();
    void close_item(Layer layer, const Part& part);

    SceneStore& scene_;
    const View* view_ = nullptr;
    DrawList* list_ = nullptr;
    Lens lens_;
    PackedRect clip_;
    Area pixels_;
    float share_ = 1;
    const Texture* last_texture_ = nullptr;
    std::uint32_t last_texture_number_ = 0;

    std::vector<StagedLayer> layers_;
    std::vector<Quad> quads_;
    std::vector<std::uint8_t> pickable_;
    std::vector<Marker> markers_;

    std::uint32_t slot_ = no_slot;
    Vec3 position_;
    Lens task_lens_;
    Color tint_;
    Part part_;
    std::uint32_t parts_ = 0;
    std::uint32_t item_start_ = 0;
    Edges item_pixels_;
};

/// The sort key of a point in a `Sort::by_y` layer.
inline float ground_y(Projection projection, Vec3 at) {
    return project(projection, {at.x, at.y, 0}).y;
}

inline Box placed(const Box& box, Vec3 at) {
    return {box.min + at, box.max + at};
}

}  // namespace tierline::detail
