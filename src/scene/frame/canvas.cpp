#include <tierline/canvas.hpp>

#include "scene/frame/draw_context.hpp"

namespace tierline {
namespace {

using detail::CurrentFrame;

/// The axes that stretch a source of this size along a line.
detail::Axes along(Vec2 way, float width, Size size, float zoom) {
    const Vec2 side = Vec2{-way.y, way.x} * (width / length(way));
    return {way * (zoom / static_cast<float>(size.width)), side * (zoom / static_cast<float>(size.height))};
}

/// `axes` are those of the look, times the zoom.
TIERLINE_INLINE void add_frame(detail::DrawContext& context, const Frame& frame, const detail::Axes& axes, Vec2 offset,
                               detail::Paint paint) {
    if (detail::is_blank(frame)) return;
    const detail::Cel cel{frame};
    const detail::Axes own = axes.scaled(frame.scale);
    const detail::Camera camera{detail::rounded_for(cel, own, paint.filter, context.camera().origin),
                                context.camera().zoom};
    context.add_picture(cel, frame.image, camera.to_pixel({offset.x, offset.y}), own, paint);
}

TIERLINE_INLINE void add_glyph(detail::DrawContext& context, const Frame& frame, Vec2 offset, Color tint,
                               bool has_color) {
    const auto use = has_color ? detail::MaterialUse::art : detail::MaterialUse::paint;
    add_frame(context, frame, {{context.zoom(), 0}, {0, context.zoom()}}, offset,
              {has_color ? tint : context.painted(tint), Blend::normal, context.viewing().view->filter,
               static_cast<std::uint32_t>(use)});
}

Color tint_of(const Glyph& glyph, std::optional<Color> own, Color usual) {
    const auto alpha_of = [](Color color) { return Color{color.a, color.a, color.a, color.a}; };
    const Color color = own ? *own * alpha_of(usual) : usual;
    return glyph.has_color ? alpha_of(color) : color;
}

}  // namespace

void Canvas::draw(const Frame& frame, const Look& look, Color tint) {
    const CurrentFrame current{frame};
    context_.record([=](Canvas& again, const auto& art, auto /*points*/) { again.draw(art.frame, look, tint); },
                    &*current);
    add_frame(context_, *current, detail::Axes::of(look.scale * context_.zoom(), look.rotation), look.offset,
              {tint, look.blend, look.filter.value_or(context_.viewing().view->filter)});
}

void Canvas::place(const Frame& frame, const Transform& transform, Color tint, Blend blend,
                   std::optional<Filter> filter) {
    const CurrentFrame current{frame};
    context_.record([=](Canvas& again, const auto& art,
                        auto /*points*/) { again.place(art.frame, transform, tint, blend, filter); },
                    &*current);
    if (detail::is_blank(*current)) return;
    context_.add_picture(detail::Cel{*current}, current->image, context_.camera().to_pixel({transform.x, transform.y}),
                         detail::Axes{transform.across, transform.down}.scaled(context_.zoom()),
                         {tint, blend, filter.value_or(context_.viewing().view->filter)});
}

void Canvas::draw(const Clip& clip, Duration elapsed, const Look& look, Color tint) {
    draw(clip, clip.play(), elapsed, look, tint);
}

void Canvas::draw(const Clip& clip, Play play, Duration elapsed, const Look& look, Color tint) {
    context_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.draw(art.clip, play, elapsed, look, tint); },
        nullptr, &clip);
    if (clip) context_.add_clip(detail::ShownFrame::at(*detail::ClipAccess::data(clip), elapsed, play), look, tint);
}

void Canvas::draw(const TextLayout& text, Vec2 corner, Color color) {
    for (std::size_t index = 0; index < text.glyphs.size(); ++index) {
        const Glyph& glyph = *text.glyphs[index].glyph;
        const Vec2 offset = corner + text.glyphs[index].pen;
        const Color tint = tint_of(glyph, index < text.colors.size() ? text.colors[index] : std::nullopt, color);
        context_.record(
            [=, has_color = glyph.has_color](Canvas& again, const auto& art, auto /*points*/) {
                add_glyph(detail::DrawContext::of(again), art.frame, offset, tint, has_color);
            },
            &glyph.frame);
        add_glyph(context_, glyph.frame, offset, tint, glyph.has_color);
    }
}

void Canvas::fill(Rect area, Color color, Blend blend) {
    context_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.fill(area, color, blend); });
    const float zoom = context_.zoom();
    if (area.width <= 0 || area.height <= 0) return;
    context_.add_solid(context_.camera().to_pixel({area.x, area.y}), {{area.width * zoom, 0}, {0, area.height * zoom}},
                       {color, blend});
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color, Blend blend) {
    context_.record(
        [=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.line(from, to, width, color, blend); });
    if (from == to) return;
    const detail::Axes axes = along(to - from, width, {1, 1}, context_.zoom());
    const detail::Point start = context_.camera().to_pixel({from.x, from.y});
    context_.add_solid({start.x - axes.down.x / 2, start.y - axes.down.y / 2}, axes, {color, blend});
}

void Canvas::line(Vec2 from, Vec2 to, float width, const Frame& frame, Color tint, Blend blend) {
    const CurrentFrame current{frame};
    context_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.line(from, to, width, art.frame, tint, blend); },
        &*current);
    if (from == to || detail::is_blank(*current)) return;
    const Size size{current->source.width, current->source.height};
    detail::Cel cel{*current};
    cel.pivot = {0, cel.size.y / 2};
    context_.add_picture(cel, current->image, context_.camera().to_pixel({from.x, from.y}),
                         along(to - from, width, size, context_.zoom()), {tint, blend, Filter::linear});
}

void Canvas::marker(std::uint32_t tag, std::uint64_t payload) {
    // It is not recorded, since its payload may name something that is gone.
    context_.add_marker({tag, payload});
}

void Canvas::light(Color color, float radius, Angle cone, Angle heading) {
    context_.record(
        [=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.light(color, radius, cone, heading); });
    if (detail::LightMap* lights = context_.light_map()) {
        lights->add(context_.stage().maker(), context_.stage().world().assets(), context_.camera().origin,
                    context_.tinted(color), radius, cone, heading, context_.transform().screen);
    }
}

void Canvas::light(Color color, float radius, const Frame& picture, Angle heading) {
    context_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.light(color, radius, art.frame, heading); },
        &picture);
    if (detail::LightMap* lights = context_.light_map()) {
        lights->add(context_.stage().maker(), context_.camera().origin, context_.tinted(color), radius,
                    *CurrentFrame{picture}, heading, context_.transform().screen);
    }
}

void Canvas::retouch(TaskId other, const Retouch& retouch) {
    if (!context_.is_for_ghost())
        context_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.retouch(other, retouch); });
    context_.add_retouch(other, retouch);
}

void Canvas::set_material(const Material& material) {
    context_.set_material(material);
}

void Canvas::lie_on_ground() {
    context_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.lie_on_ground(); });
    context_.lie_on_ground();
}

void Canvas::begin_part(Vec3 at, const Box& box, float nearer) {
    context_.begin_part(at, box, nearer);
    context_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.begin_part(at, box, nearer); });
}

Vec3 Canvas::position() const {
    return context_.position();
}

std::optional<Vec3> Canvas::position(TaskId other) const {
    const detail::Instant& instant = context_.stage().instant();
    return instant.exists(other) ? std::optional{instant.position(other.slot)} : std::nullopt;
}

Angle Canvas::heading(Angle turn) const {
    return context_.stage().instant().heading(context_.slot(), turn);
}

TaskId Canvas::parent() const {
    const detail::Slots& slots = context_.stage().world().slots();
    return slots.id(context_.stage().instant().parent(context_.slot()));
}

Vec2 Canvas::offset_of(Vec3 point) const {
    const Vec2 offset = detail::project(projection(), point - position()) - Projected{};
    const Vec2 unzoomed = offset * (context_.viewing().view->zoom / context_.zoom());
    return context_.transform().screen != detail::Axes{} ? context_.transform().screen.inverse().apply(unzoomed)
                                                         : unzoomed;
}

Rect Canvas::visible_area() const {
    const detail::Area area = context_.in_task_units(context_.viewing().pixels);
    return {static_cast<float>(area.left), static_cast<float>(area.top), static_cast<float>(area.right - area.left),
            static_cast<float>(area.bottom - area.top)};
}

Rect Canvas::needed_area() const {
    return context_.in_task_units(context_.needed_pixels()).edges_around().rect();
}

bool Canvas::in_sight(Vec3 point) const {
    return view().fog == nullptr || view().fog->at(point) == Sight::visible;
}

Duration Canvas::now() const {
    return context_.now();
}

Duration Canvas::age() const {
    if (context_.slot() == detail::no_slot) return now();
    return std::max(now() - context_.stage().world().records.born(context_.slot()), Duration{});
}

const View& Canvas::view() const {
    return context_.view();
}

Projection Canvas::projection() const {
    return context_.viewing().projection;
}

}  // namespace tierline
