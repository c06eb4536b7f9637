#include <tierline/canvas.hpp>

#include <numbers>

#include "draw/reference/raster.hpp"
#include "draw/shapes/arcs.hpp"
#include "draw/shapes/shape_work.hpp"
#include "scene/frame/draw_context.hpp"

namespace tierline {
namespace detail {
namespace {

/// In pixels. Within it, a double still tells the steps of a contour apart.
constexpr double furthest_shape = 0x1p38;
constexpr double widest_line = 32768;
/// In view, for one polygon or path.
constexpr double most_dashes = 16384;
/// Of one line.
constexpr std::size_t most_steps_over_hills = 65536;

bool is_in_range(Point pixel) {
    return std::abs(pixel.x) <= furthest_shape && std::abs(pixel.y) <= furthest_shape;
}

double rounded_down(double value) {
    return static_cast<double>(floor_to_int64(value));
}

Point rounded_to(Point pixel, double steps) {
    return {rounded_down(pixel.x * steps + 0.5) / steps, rounded_down(pixel.y * steps + 0.5) / steps};
}

/// Takes one shape from a canvas's call to its quads.
class ShapePainter {
public:
    ShapePainter(DrawContext& context, const ShapeStyle& style)
        : context_(context),
          style_(style),
          viewing_(context.viewing()),
          color_(context.tinted(context.painted(style.color))),
          is_slanted_(style.on_ground && viewing_.projection.is_isometric()),
          hills_(context.stage().world().hills()),
          is_draped_(style.on_ground && hills_ && context.slot() != no_slot && hills_.carries(context.position())),
          transform_(style.on_ground && context.slot() != no_slot
                         ? context.stage().instant().options(context.slot()).transform
                         : context.transform()) {
        const double zoom = context.camera().zoom * transform_.screen.scale();
        // The isometric ground is turned by 45 degrees, and then stretched along the screen's axes.
        scale_ = {zoom, zoom};
        if (is_slanted_) scale_ = {zoom * std::numbers::sqrt2, zoom * std::numbers::sqrt2 * viewing_.projection.k()};
        if (!style.filled) choose_pen();
    }

    void draw_arc(Vec2 centre, float radius, float from, float sweep) {
        if (!is_drawable() || !finite(Vec3{radius, from, sweep}) || radius <= 0 || sweep == 0) return;
        if (is_draped_ || transform_ != FamilyTransform{} || context_.camera().zoom != viewing_.camera.zoom) {
            draw_arc_as_line(centre, radius, from, std::clamp(sweep, -360.0F, 360.0F));
            return;
        }
        const Point offset = to_pixels(centre);
        if (!is_in_range(offset)) return;
        const Point origin = rounded_to(context_.camera().origin, viewing_.view->filter == Filter::nearest ? 1 : 256);
        const Point start = anchor_at(rounded_to({origin.x + offset.x, origin.y + offset.y}, 4));
        const double size = std::min<double>(radius, furthest_shape / std::max(scale_.x, scale_.y));
        ScreenArc arc{start, {size * scale_.x, size * scale_.y}, from, std::clamp(sweep, -360.0F, 360.0F)};
        if (!needs({start.x - arc.radii.x, start.y - arc.radii.y, start.x + arc.radii.x, start.y + arc.radii.y}))
            return;
        if (std::abs(from) > 360) arc.from = std::fmod(arc.from, 360.0);
        if (is_slanted_) arc.from += 45;
        arc.length = size * std::abs(arc.sweep) * (std::numbers::pi / 180);
        if (arc.is_whole() && pen_.period != 0) fit_dashes(arc.length);

        // If much of it is needed, all of it is made, for the equal ones and the draws that may follow.
        const bool makes_all = pixels_in(bounds_) <= std::max(4 * pixels_in(window_), 64.0 * 64) &&
                               std::max(bounds_.right - bounds_.left, bounds_.bottom - bounds_.top) <= max_image_side;
        MaskKey key = key_of_style(Kind::arc);
        key.add(start.x, start.y, arc.radii.x, arc.radii.y, arc.from, arc.sweep, arc.length);
        add_mask(key, makes_all ? bounds_ : window_, [&](ShapeWork& work) {
            style_.filled ? fill_arc(arc, work.contour) : stroke_arc(arc, pen_, work.line, work.contour);
        });
    }

    void draw_line(std::span<const Vec2> points, bool is_closed) {
        if (!is_drawable() || points.size() < 2) return;
        if (points.size() > max_shape_points) {
            context_.stage().note_loss({Code::limit, "a polygon or path has more than `max_shape_points`"});
            return;
        }
        if (is_draped_) points = with_steps(points, is_closed || style_.filled);
        // The rounding hides the last bits, which a pan changes.
        const Point start = anchor_at(rounded_to(context_.camera().origin, 256));
        const auto pixel_of = [&](Vec2 point) {
            const Point offset = to_pixels(point);
            return Point{start.x + offset.x, start.y + offset.y};
        };
        Area reach = Area::nothing();
        for (const Vec2 point : points) {
            const Point at = pixel_of(point);
            if (!is_in_range(at)) return;
            reach = reach.joined(at);
        }
        if (!needs(reach)) return;

        ShapeWork& work = context_.stage().shapes().work();
        work.line.assign(1, {pixel_of(points[0]), 0});
        for (std::size_t next = 1; next < points.size() + (is_closed || style_.filled ? 1 : 0); ++next) {
            const Vec2 from = points[next - 1];
            const Vec2 to = points[next % points.size()];
            const Point way{double{to.x} - from.x, double{to.y} - from.y};
            work.line.push_back({pixel_of(to), work.line.back().along + std::sqrt(way.x * way.x + way.y * way.y)});
        }
        // They are counted in the whole view, so that a pick decides as the draw does.
        if (pen_.period != 0 && count_dashes(work.line, pen_, from_anchor(viewing_.pixels)) > most_dashes)
            blur_dashes();
        add_line(work, is_closed);
    }

private:
    enum class Kind : std::uint8_t { arc, open_line, closed_line, cross_section };

    void add_line(ShapeWork& work, bool is_closed) {
        MaskKey key = key_of_style(is_closed ? Kind::closed_line : Kind::open_line);
        for (const LinePoint& point : work.line) key.add(point.at.x, point.at.y, pen_.period != 0 ? point.along : 0);
        const auto outline = [&](ShapeWork& /*same*/) {
            if (!style_.filled)
                (is_curve_ && pen_.period == 0 ? stroke_curve : stroke)(work.line, is_closed, pen_, work.contour);
            for (std::size_t next = 1; style_.filled && next < work.line.size(); ++next)
                work.contour.add_edge(work.line[next - 1].at, work.line[next].at);
        };
        if (style_.filled || is_curve_ || !work.rows.part(work.line, pen_)) {
            add_mask(key, window_, outline);
            return;
        }
        for (const RowRange rows : work.rows.masked()) {
            const Area window = window_.within({window_.left, rows.first, window_.right, rows.end});
            if (window.top < window.bottom) add_mask(key, window, outline);
        }
        work.rows.for_each_bar([&](const Bar& bar, RowRange rows) { add_bar(work, bar, rows); });
    }

    static double pixels_in(const Area& area) { return (area.right - area.left) * (area.bottom - area.top); }

    [[nodiscard]] bool is_drawable() const {
        const bool has_line =
            finite(Rect{style_.width, style_.dash, style_.gap, style_.dash_offset}) && style_.width > 0;
        return color_ != Color{} && (style_.filled || has_line) && std::isfinite(scale_.y) &&
               is_in_range(context_.camera().origin);
    }

    /// For one that is no ellipse along the screen's axes.
    void draw_arc_as_line(Vec2 centre, float radius, float from, float sweep) {
        const bool is_whole = std::abs(sweep) == 360;
        // Its chords then stay within about a twentieth of a pixel.
        const double in_a_turn = 10 * std::sqrt(radius * std::max(scale_.x, scale_.y)) + 8;
        const int steps = std::clamp(ceil_to_int(in_a_turn * std::abs(sweep) / 360), 2, 1024);
        std::vector<Vec2>& points = context_.stage().shapes().work().corners;
        points.clear();
        for (int step = 0; step < steps + (is_whole ? 0 : 1); ++step) {
            const float fraction = static_cast<float>(step) / static_cast<float>(steps);
            points.push_back(centre + Angle::degrees(from + sweep * fraction).direction() * radius);
        }
        if (style_.filled && !is_whole) points.push_back(centre);
        if (is_whole && pen_.period != 0) fit_dashes(2 * std::numbers::pi * radius);
        is_curve_ = radius * std::min(scale_.x, scale_.y) > 4 * std::max(pen_.reach.x, pen_.reach.y);
        draw_line(points, is_whole);
    }

    /// The same line, with points close enough together to follow the hills.
    std::span<const Vec2> with_steps(std::span<const Vec2> points, bool is_closed) {
        std::vector<Vec2>& steps = context_.stage().shapes().work().steps;
        steps.clear();
        const auto most = static_cast<int>(std::max<std::size_t>(most_steps_over_hills / points.size(), 1));
        for (std::size_t at = 0; at < points.size(); ++at) {
            const Vec2 to = at + 1 < points.size() ? points[at + 1] : points[is_closed ? 0 : at];
            const int count = std::clamp(ceil_to_int(4 * length(to - points[at]) / hills_.cell_size()), 1, most);
            for (int step = 0; step < count; ++step)
                steps.push_back(mix(points[at], to, static_cast<float>(step) / static_cast<float>(count)));
        }
        return steps;
    }

    [[nodiscard]] Point to_pixels(Vec2 point) const {
        if (!is_draped_ && transform_ == FamilyTransform{}) return to_level_pixels(point);
        if (!style_.on_ground) return transform_.screen.apply(to_level_pixels(point));
        const Vec3 offset = transform_.apply(Vec3{point.x, point.y, 0}, viewing_.projection);
        Point pixel = to_level_pixels(on_ground(offset));
        if (is_draped_) {
            const float lift = hills_.at(on_ground(context_.position() + offset)) - context_.position().z;
            pixel.y -= std::clamp(lift, -hills_.relief(), hills_.relief()) * rise_of(viewing_.projection) *
                       viewing_.camera.zoom;
        }
        return pixel;
    }

    [[nodiscard]] Point to_level_pixels(Vec2 point) const {
        const double zoom = context_.camera().zoom;
        if (!is_slanted_) return {point.x * zoom, point.y * zoom};
        return {(double{point.x} - point.y) * zoom, (double{point.x} + point.y) * viewing_.projection.k() * zoom};
    }

    void choose_pen() {
        const Point unit = style_.width_in_pixels ? Point{1, 1} : scale_;
        const double width = std::min<double>(style_.width, widest_line / std::max(unit.x, unit.y));
        pen_.reach = {width * unit.x / 2, width * unit.y / 2};
        if (!(style_.gap > 0)) return;
        pen_.dash = std::max(style_.dash, 0.0F);
        pen_.period = pen_.dash + style_.gap;
        pen_.offset = std::fmod(double{style_.dash_offset}, pen_.period);
        check_dashes();
    }

    /// Dashes that repeat within 2 pixels would only shimmer, and those within 1/32 of the width could cost any time.
    void check_dashes() {
        if (pen_.period * std::min(scale_.x, scale_.y) < std::max({2.0, pen_.reach.x / 16, pen_.reach.y / 16}))
            blur_dashes();
    }

    void blur_dashes() {
        color_ = color_.faded(static_cast<float>(pen_.dash / pen_.period));
        pen_.period = 0;
    }

    void fit_dashes(double length) {
        const double stretch = length / std::max(1.0, rounded_down(length / pen_.period + 0.5)) / pen_.period;
        pen_ = {pen_.reach, pen_.dash * stretch, pen_.period * stretch, pen_.offset * stretch};
        if (pen_.period > 0) check_dashes();
    }

    /// Has coordinates start at the whole pixel of this point, and gives the point in those.
    Point anchor_at(Point pixel) {
        anchor_ = {rounded_down(pixel.x), rounded_down(pixel.y)};
        return {pixel.x - anchor_.x, pixel.y - anchor_.y};
    }
    [[nodiscard]] Area from_anchor(const Area& pixels) const { return pixels.moved_by({-anchor_.x, -anchor_.y}); }

    /// Tells the stage of a shape whose points lie in this area, and finds which of its pixels are needed, if any.
    [[nodiscard]] bool needs(const Area& points) {
        const auto whole_pixels = [](const Area& area) {
            return Area{rounded_down(area.left), rounded_down(area.top), -rounded_down(-area.right),
                        -rounded_down(-area.bottom)};
        };
        bounds_ = whole_pixels({points.left - pen_.reach.x, points.top - pen_.reach.y, points.right + pen_.reach.x,
                                points.bottom + pen_.reach.y});
        if (!context_.wants(bounds_.moved_by(anchor_))) return false;
        window_ = bounds_.within(from_anchor(whole_pixels(context_.needed_pixels().within(viewing_.pixels))));
        return window_.left < window_.right && window_.top < window_.bottom;
    }

    [[nodiscard]] MaskKey key_of_style(Kind kind) const {
        MaskKey key;
        key.add(static_cast<int>(kind), style_.filled, is_curve_, pen_.reach.x, pen_.reach.y, pen_.dash, pen_.period,
                pen_.offset);
        return key;
    }

    /// `outline(work)` adds the shape's edges to the contour, unless its mask is known.
    template <class Outline>
    void add_mask(MaskKey key, const Area& window, const Outline& outline) {
        ShapeWork& work = context_.stage().shapes().work();
        key.add(window);
        std::optional<std::span<const MaskPart>> parts = work.cache.find(key);
        if (!parts) {
            work.contour.begin(window);
            outline(work);
            parts = work.masks.make(work.contour);
            work.cache.keep(key, *parts);
        }
        add_quads(work, *parts, window);
    }

    void add_bar(ShapeWork& work, const Bar& bar, RowRange rows) {
        const auto [left, right] = std::minmax({bar.x_at(rows.first), bar.x_at(rows.end)});
        const Area pixels = Area{left - bar.half_row(), rows.first, right + bar.half_row(), rows.end}.moved_by(anchor_);
        if (color_ == Color{} || !context_.wants(pixels.within(bounds_.moved_by(anchor_)))) return;
        MaskKey key;
        key.add(static_cast<int>(Kind::cross_section), bar.section.half_width, bar.section.slant);
        MaskPart part{{0, 0, bar.section.texels(), 1}, {}};
        if (const std::optional<std::span<const MaskPart>> known = work.cache.find(key)) {
            part = known->front();
        } else {
            part.source = work.masks.sheets().add_block({part.area.width, 1});
            if (!part.source) return;
            bar.section.paint(work.masks.sheets().bytes_at(*part.source));
            work.cache.keep(key, {&part, 1});
        }
        Transform place = bar.transform_for(rows);
        place.x += anchor_.x;
        place.y += anchor_.y;
        Quad& quad = add_quad(work, part, place);
        quad.clip =
            clip_pixels(0, floor_to_int(pixels.top), max_image_side, floor_to_int(pixels.bottom), quad.clip, quad.clip);
        quad.filter = Filter::linear;
    }

    Quad& add_quad(const ShapeWork& work, const MaskPart& part, const Transform& transform) {
        const Sheets::Place place = part.source.value_or(Sheets::Place{});
        std::uint32_t texture = part.source ? ShapeAtlas::first_sheet + place.sheet : Quad::solid;
        if (const Image* page = work.cache.page_of(place)) texture = context_.stage().maker().number_of(*page);
        return context_.add() = {transform,     PackedRect::of({place.x, place.y, part.area.width, part.area.height}),
                                 viewing_.clip, texture,
                                 color_,        style_.blend};
    }

    void add_quads(const ShapeWork& work, std::span<const MaskPart> parts, const Area& window) {
        if (color_ == Color{}) return;
        for (const MaskPart& part : parts) {
            const Point corner{anchor_.x + window.left + part.area.x, anchor_.y + window.top + part.area.y};
            if (context_.wants({corner.x, corner.y, corner.x + part.area.width, corner.y + part.area.height}))
                add_quad(work, part, {corner.x, corner.y});
        }
    }

    DrawContext& context_;
    const ShapeStyle& style_;
    const Viewing& viewing_;
    Color color_;
    bool is_slanted_;
    const Hills& hills_;
    bool is_draped_;         ///< It follows the hills.
    bool is_curve_ = false;  ///< Its line bends gently for its width.
    FamilyTransform transform_;
    Point scale_;  ///< Pixels a unit, across and down.
    Pen pen_;
    Point anchor_;
    Area bounds_, window_;  ///< Whole pixels from the anchor: of all the shape, and of what is needed.
};

}  // namespace
}  // namespace detail

void Canvas::circle(Vec2 centre, float radius, const ShapeStyle& style) {
    arc(centre, radius, {}, Angle::degrees(360), style);
}

void Canvas::arc(Vec2 centre, float radius, Angle from, Angle sweep, const ShapeStyle& style) {
    context_.record(
        [=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.arc(centre, radius, from, sweep, style); });
    detail::ShapePainter{context_, style}.draw_arc(centre, radius, from.in_degrees(), sweep.in_degrees());
}

void Canvas::polygon(std::span<const Vec2> points, const ShapeStyle& style) {
    context_.record([=](Canvas& again, const auto& /*art*/, auto kept) { again.polygon(kept, style); }, nullptr,
                    nullptr, points);
    detail::ShapePainter{context_, style}.draw_line(points, true);
}

void Canvas::path(std::span<const Vec2> points, const ShapeStyle& style) {
    context_.record([=](Canvas& again, const auto& /*art*/, auto kept) { again.path(kept, style); }, nullptr, nullptr,
                    points);
    detail::ShapePainter{context_, style}.draw_line(points, false);
}

}  // namespace tierline
