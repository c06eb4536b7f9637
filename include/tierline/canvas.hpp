#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <tierline/detail/api.hpp>
#include <tierline/font.hpp>
#include <tierline/handle.hpp>
#include <tierline/nine_patch.hpp>
#include <tierline/sprite.hpp>

namespace tierline {

namespace detail {
class DrawContext;
}

/// What can be done to a family's picture as a whole. The flash and the outline reach the descendants that could
/// inherit its `CoverRole`, and no shadow. The opacity reaches all. A texture of the game's own is flashed and
/// outlined as a full rectangle.
struct Retouch {
    /// Its colours go this far to a colour, by its alpha. Their own alpha stays.
    Color flash{};
    /// A line around all that is at least half as opaque as the most opaque pixel of its frame.
    Color outline{};
    /// In pixels, but from 1 to 32 pixels of the art.
    float outline_width = 1;
    /// It fades as one object, so that no member shows through another. A member's own opacity inside that only tints
    /// it. So does any in a family that erases, or once a draw has faded 8 million pixels; that draw returns `limit`.
    float opacity = 1;
    /// Only the task itself, without its descendants.
    bool alone = false;
};

/// The most points in one polygon or path.
inline constexpr std::size_t max_shape_points = std::size_t{1} << 20U;

/// How a canvas draws a circle, arc, polygon or path. A line is centred on the shape's edge, and has flat ends and
/// rounded corners. No pixel of a shape is blended twice, even where it crosses itself.
struct ShapeStyle {
    Color color = white;
    /// Paints the inside in place of a line. The width and the dashes then play no part.
    bool filled = false;
    /// Of the line, in the shape's units. It shows at most 32768 pixels wide.
    float width = 1;
    /// The width is in pixels instead, whatever the zoom and the projection.
    bool width_in_pixels = false;
    /// Lengths along the line, in the shape's units. With no gap, the line is solid. A whole circle stretches them to
    /// fit. Dashes that are too fine to draw give a solid line that is as much fainter.
    float dash = 0, gap = 0;
    /// Moves the dashes this far towards the line's end.
    float dash_offset = 0;
    /// The shape's units and angles are the world's, on the level of the task's position, so that an isometric scene
    /// shows a circle as an ellipse. Otherwise they are the canvas's. On hills, it follows the ground.
    bool on_ground = false;
    Blend blend = Blend::normal;
};

/// What a scene gives to a task's `draw(Canvas&) const`, and to the painter of `Scene::draw_overlay`.
///
/// Coordinates are projected units from the task's own position, so the task need not know about pan and zoom.
/// All that it draws takes the task's tint, and sorts as one object at the task's place until it calls `begin_part`.
/// The scene calls draws in no set order, and sorts what they drew.
///
/// A task that also has `Rect bounds() const` or `Rect bounds(Projection) const` is not asked to draw while those
/// bounds are out of view. They are read when it is added; `Scene::set_bounds` changes them.
class TIERLINE_API Canvas {
public:
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// A frame with its pivot at `look.offset`. The look's team, heading and shadow play no part.
    void draw(const Frame& frame, const Look& look = {}, Color tint = white);
    /// A frame with its pivot at the transform's origin. `across` and `down` are the sides of one of its pixels, so its
    /// own scale plays no part. The origin is exact enough for tiles to meet, however far out they lie.
    void place(const Frame& frame, const Transform& transform, Color tint = white, Blend blend = Blend::normal,
               std::optional<Filter> filter = {});
    /// A clip as a sprite would show it, `elapsed` after its start.
    void draw(const Clip& clip, Duration elapsed, const Look& look = {}, Color tint = white);
    /// The same in another way of playing.
    void draw(const Clip& clip, Play play, Duration elapsed, const Look& look = {}, Color tint = white);
    /// A nine-patch that fills `area`, to the nearest pixel. Its frame's scale gives the size of its border, which
    /// shrinks where the area is too small for it.
    void draw(const NinePatch& patch, Rect area, Color tint = white);
    /// Text with its top-left corner at `corner`. Glyphs that have a colour of their own take only the alpha of
    /// `color`.
    void draw(const TextLayout& text, Vec2 corner, Color color = white);
    /// A solid rectangle.
    void fill(Rect area, Color color, Blend blend = Blend::normal);
    /// A solid line with square ends.
    void line(Vec2 from, Vec2 to, float width, Color color, Blend blend = Blend::normal);
    /// A line painted with a frame, whose x axis is stretched along it.
    void line(Vec2 from, Vec2 to, float width, const Frame& frame, Color tint = white, Blend blend = Blend::normal);

    /// A smooth ring, or a disc if it is filled. Its centre is rounded to a quarter of a pixel; under the nearest
    /// filter, it also moves with its task in whole pixels, as a sprite does.
    ///
    /// No shape is drawn if a number is not finite, if a radius or a line's width is not above zero, or if a point lies
    /// more than 2^38 pixels away. A radius stops growing at that size.
    /// Cost: O(pixels along the edges in view). Equal shapes share that work, also with later draws. One draw has
    /// room for about 5 million such pixels, or 4,000 unequal circles with a radius of 200 pixels. Past that, it leaves
    /// shapes out and returns `limit`.
    void circle(Vec2 centre, float radius, const ShapeStyle& style = {});
    /// The part of that circle that starts at `from` and turns by `sweep`: either way, and once around at most.
    /// Filled, it is a slice of the disc.
    void arc(Vec2 centre, float radius, Angle from, Angle sweep, const ShapeStyle& style = {});
    /// A smooth closed shape, which may be concave. If it crosses itself, its inside is all that it winds around (the
    /// non-zero rule). Past `max_shape_points`, the draw leaves it out and returns `limit`. The cost is that of
    /// `circle`; so thousands of edges that each cross the view take seconds.
    void polygon(std::span<const Vec2> points, const ShapeStyle& style = {});
    /// The same, with no line from the last point back to the first.
    void path(std::span<const Vec2> points, const ShapeStyle& style = {});

    /// A place at which the game will draw something itself, with the pixel of the task's position.
    void marker(std::uint32_t tag, std::uint64_t payload = 0);

    /// Adds to the light of a view whose `ambient` is not white: a pool on the level of the task's position, which
    /// dies away towards its radius, in world units. A cone is as wide as its angle, to the nearest 5 degrees.
    /// A number that is not finite gives no light. Cost: a sixteenth of its pixels.
    void light(Color color, float radius, Angle cone = Angle::degrees(360), Angle heading = {});
    /// The same from a picture that lies on the ground. Its pivot is at the task's position, its x axis points along
    /// the heading, and its farthest side is `radius` away.
    void light(Color color, float radius, const Frame& picture, Angle heading = {});
    /// Changes how another task shows in this draw. Of several calls, the strongest flash and the outline of the newest
    /// task count, and the opacities multiply. The flash and the outline glow if this task does.
    void retouch(TaskId other, const Retouch& retouch);

    /// What is drawn from now on has this material. None: the task's own again. Shapes, text and solid fills get its
    /// colour matrix too, but circles, arcs, polygons and paths do not get its shader.
    void set_material(const Material& material);

    /// The pictures that are drawn from now on lie on the hillside under the task, and slope with it; unless the task
    /// is more than a quarter of a cell above that, as on a bridge. Shapes that are `on_ground` do so by themselves.
    void lie_on_ground();

    /// What is drawn from now on sorts on its own in the task's layer, as if it stood at the world point `at` with
    /// `box` around that point. Coordinates stay as they were. With `nearer`, it sorts as if it had come towards the
    /// eye along its line of sight, until its ground point lay that many projected units lower.
    void begin_part(Vec3 at, const Box& box = {}, float nearer = 0);

    /// Where the task shows in the world, which may be between two ticks.
    [[nodiscard]] Vec3 position() const;
    /// The `Look::heading` of the nearest sprite among the task and those that it takes its position from, with that of
    /// its family's look. `turn` is added before that look, so a mirrored family mirrors it too.
    [[nodiscard]] Angle heading(Angle turn = {}) const;
    /// The task's parent, if it has one.
    [[nodiscard]] TaskId parent() const;
    /// Where another task shows; nothing if it has ended by the moment that the view shows.
    [[nodiscard]] std::optional<Vec3> position(TaskId other) const;
    /// A world point in this canvas's coordinates.
    [[nodiscard]] Vec2 offset_of(Vec3 point) const;
    /// What the view shows, in this canvas's coordinates.
    [[nodiscard]] Rect visible_area() const;
    /// What does not touch this area may be left out. It is small for a pick, and in a box layer it reaches past the
    /// view, since what stands there can decide the order of what shows.
    [[nodiscard]] Rect needed_area() const;
    /// Whether the view's fog, if any, leaves a world point in sight.
    [[nodiscard]] bool in_sight(Vec3 point) const;
    /// The task's clock. In a view between two ticks, it is as far between their readings.
    [[nodiscard]] Duration now() const;
    /// That clock's time since the task was added.
    [[nodiscard]] Duration age() const;
    /// The view that is being drawn.
    [[nodiscard]] const View& view() const;
    [[nodiscard]] Projection projection() const;

private:
    friend class detail::DrawContext;
    explicit Canvas(detail::DrawContext& context) : context_(context) {}
    detail::DrawContext& context_;
};

}  // namespace tierline
