#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include <tierline/canvas.hpp>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// What lies behind the canvas of one call to a `draw`. It puts what is drawn on the stage.
class DrawContext {
public:
    /// With no slot, the origin is the projected one. `takes_lights` says whether lights count in this view.
    DrawContext(Stage& stage, const ShownTask& task, Duration now, bool takes_lights);

    static DrawContext& of(const Canvas& canvas) { return canvas.context_; }

    /// Whether the task's `draw` could add to the view.
    [[nodiscard]] bool is_needed() const;
    /// Calls the task's `draw`, or replays that of a task which has ended.
    void draw_task(bool records);
    /// Calls a live task's `draw` only to record it, without its retouches or the parts that fog hides. See
    /// `Composer::record`.
    void record_into(DrawRecording& recording);
    void paint(const std::function<void(Canvas&)>& painter);

    // As a sink of `QuadMaker`.

    [[nodiscard]] TIERLINE_INLINE bool wants(const Area& pixels) {
        if (is_left_out_) return false;
        if (is_boxed_ && (is_static() || viewing().pixels.overlaps(pixels))) picture_.add(pixels.edges());
        return stage_.wants(pixels);
    }
    TIERLINE_INLINE Quad& add() {
        has_run_ = true;
        return stage_.add();
    }

    // For the canvas.

    [[nodiscard]] Stage& stage() const { return stage_; }
    [[nodiscard]] const Viewing& viewing() const { return stage_.viewing(); }
    [[nodiscard]] std::uint32_t slot() const { return task_.slot; }
    [[nodiscard]] Vec3 position() const { return position_; }
    [[nodiscard]] Duration now() const { return now_; }
    /// From projected units around the task to pixels, before its transform.
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] float zoom() const { return static_cast<float>(camera_.zoom); }
    [[nodiscard]] const FamilyTransform& transform() const { return transform_; }
    /// An area of the view, in the task's own units. It holds all that may show there.
    [[nodiscard]] Area in_task_units(const Area& pixels) const;
    [[nodiscard]] const Area& needed_pixels() const {
        return is_boxed_ && is_static() ? stage_.around() : stage_.pixels();
    }
    /// See `DrawRecording::add`.
    template <class Call>
    void record(const Call& call, const Frame* frame = nullptr, const Clip* clip = nullptr,
                std::span<const Vec2> points = {}) {
        if (recording_ != nullptr && !(is_for_ghost_ && part_is_hidden_)) [[unlikely]]
            recording_->add(call, {frame != nullptr ? *frame : Frame{}, clip != nullptr ? *clip : Clip{}}, points);
    }
    [[nodiscard]] bool is_for_ghost() const { return is_for_ghost_; }
    /// For a `draw` that asks for it.
    [[nodiscard]] const View& view() const {
        if (recording_ != nullptr) recording_->note_fog(viewing().view->fog);
        return *viewing().view;
    }
    /// With the task's own tint.
    [[nodiscard]] Color tinted(Color color) const {
        return task_.tint == word_of(white) ? color : std::bit_cast<Color>(detail::tinted(word_of(color), task_.tint));
    }

    /// For a colour that is drawn in place of art, as a shape's is: with the material's matrix.
    [[nodiscard]] Color painted(Color color) const { return material_ ? with_matrix(color) : color; }
    /// The tint of a team mask, without the task's own.
    [[nodiscard]] Color team_tint(Color team) const;

    /// These two take pixels before the task's transform, and a paint without its tint. The paint's `material` is only
    /// a `MaterialUse`.
    TIERLINE_INLINE void add_picture(const Cel& cel, const Image& image, Point at, Axes axes, Paint paint) {
        if (is_transformed_) [[unlikely]]
            transform_.screen.apply_about(camera_.origin, at, axes);
        stage_.maker().add_picture(cel, image, at, axes, own_paint(paint), *this);
    }
    /// A picture's quad, for all the places at which a task shows that picture.
    struct Pattern {
        Quad quad;
        Point pivot;
        Area extent;
    };
    /// Nothing if each place needs an `add_picture` of its own.
    [[nodiscard]] std::optional<Pattern> pattern_of(const Frame& frame, Axes axes, Paint paint);
    /// Calls `fill(add)`, which calls `add(pattern, place, tint)` up to `most` times. Places are in the task's units.
    template <class Fill>
    TIERLINE_INLINE void add_patterns(std::size_t most, const Fill& fill) {
        // These stay in registers, which members would not across the stores.
        const Area wanted = is_left_out_ ? Area::nothing() : stage_.pixels();
        const Camera camera = camera_;
        Quad* const first = stage_.list().room_to_stage(most);
        Quad* next = first;
        fill([&](const Pattern& pattern, Point place, Color tint) TIERLINE_INLINE_LAMBDA {
            const Point at = camera.to_pixel(place);
            const Point corner{at.x - pattern.pivot.x, at.y - pattern.pivot.y};
            if (tint == Color{} || !wanted.overlaps(pattern.extent.moved_by(corner))) return;
            *next = pattern.quad;
            if (tint != white) next->tint = pattern.quad.tint * tint;
            next->transform.x = corner.x;
            next++->transform.y = corner.y;
        });
        stage_.list().stage_up_to(next);
        has_run_ = has_run_ || next != first;
    }
    void add_solid(Point corner, Axes axes, Paint paint);
    void add_clip(ShownFrame shown, const Look& look, Color tint);
    void add_marker(Marker marker);
    /// Null if the task's light would not be seen.
    [[nodiscard]] LightMap* light_map() const;
    void add_retouch(TaskId other, Retouch retouch) const;
    void lie_on_ground();
    /// None: the task's.
    void set_material(const Material& material);
    void begin_part(Vec3 at, const Box& box, float nearer);

private:
    [[nodiscard]] Paint own_paint(Paint paint) const {
        return {tinted(paint.tint), paint.blend, paint.filter, material_for(material_number_, use_of(paint.material))};
    }
    [[nodiscard]] Color with_matrix(Color color) const;
    void take_material(const Material& material);
    [[nodiscard]] bool is_static() const { return task_.has(DrawFlag::is_static); }
    [[nodiscard]] bool lacks_sight(Vec3 point, Sight needs) const;
    void judge_part(Sight needs);
    void sort_parts_alone();
    TIERLINE_INLINE void close_run() {
        if (has_run_ || !picture_.empty()) close_open_run();
    }
    void close_open_run();
    [[nodiscard]] const InstanceMaker::Style& style_for(const Look& look);

    Stage& stage_;
    World& world_;
    ShownTask task_;  ///< With the place of its open part.
    Box part_box_;
    Vec3 position_;
    Duration now_;
    Camera camera_;
    FamilyTransform transform_;
    DrawRecording* recording_ = nullptr;
    Material material_;
    std::uint32_t material_number_ = 0;
    /// The style that it made last, since a task's parts tend to share one.
    struct OwnStyle {
        Vec2 scale;
        Angle rotation;
        float altitude;
        Blend blend;
        std::optional<Filter> filter;
        InstanceMaker::Style style;
    };
    std::optional<OwnStyle> own_style_;
    Edges picture_;  ///< Of the open run.

    /// If the task is judged by parts: what it needs at its own place, and what each further part needs.
    Sight own_needs_ = Sight::unseen, parts_need_ = Sight::unseen;
    bool is_for_ghost_ = false;
    bool parent_is_hidden_ = false;  ///< By fog. The task can only retouch the parts of its parent that show.
    bool part_is_hidden_ = false;    ///< By fog.
    bool is_left_out_ = false;       ///< The view does not show the open part, or its layer.
    bool takes_lights_, is_boxed_, is_transformed_, lies_on_ground_ = false, has_run_ = false;
};

/// Whether a view between ticks would need a recording of its `draw`.
inline bool is_recorded(const TaskType& type) {
    return type.draw != nullptr && !traits_of(type).lingers && traits_of(type).keep_base == nullptr;
}

}  // namespace tierline::detail
