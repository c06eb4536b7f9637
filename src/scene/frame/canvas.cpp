#include <tierline/canvas.hpp>

#include "scene/frame/stage.hpp"

namespace tierline {
namespace {

/// The axes that stretch a source of this size along a line.
detail::Axes along(Vec2 way, float width, Size size, float zoom) {
    const Vec2 side = Vec2{-way.y, way.x} * (width / length(way));
    return {way * (zoom / static_cast<float>(size.width)), side * (zoom / static_cast<float>(size.height))};
}

}  // namespace

void Canvas::draw(const Frame& frame, const Look& look, Color tint) {
    stage_.record([=](Canvas& again, const auto& art, auto /*points*/) { again.draw(art.frame, look, tint); }, &frame);
    detail::QuadMaker& maker = stage_.maker();
    const detail::Cel cel{frame};
    const detail::Axes axes = maker.axes_of(look).scaled(frame.scale);
    const detail::Paint paint = maker.paint(stage_.tinted(tint), look.blend, look.filter);
    detail::Lens lens = stage_.task_lens();
    lens.origin = detail::Rounding::of(cel, axes, paint).apply(lens.origin);
    maker.add_picture(cel, lens.to_pixel({look.offset.x, look.offset.y}), axes, paint, stage_);
}

void Canvas::place(const Frame& frame, const Transform& transform, Color tint, Blend blend,
                   std::optional<Filter> filter) {
    stage_.record([=](Canvas& again, const auto& art,
                      auto /*points*/) { again.place(art.frame, transform, tint, blend, filter); },
                  &frame);
    detail::QuadMaker& maker = stage_.maker();
    maker.add_picture(detail::Cel{frame}, stage_.task_lens().to_pixel({transform.x, transform.y}),
                      detail::Axes{transform.across, transform.down}.scaled(maker.zoom()),
                      maker.paint(stage_.tinted(tint), blend, filter), stage_);
}

void Canvas::draw(const Clip& clip, Duration elapsed, const Look& look, Color tint) {
    draw(clip, clip.play(), elapsed, look, tint);
}

void Canvas::draw(const Clip& clip, Play play, Duration elapsed, const Look& look, Color tint) {
    stage_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.draw(art.clip, play, elapsed, look, tint); },
        nullptr, &clip);
    if (clip) stage_.add_clip(*detail::ClipAccess::data(clip), elapsed, play, look, tint);
}

void Canvas::draw(const TextLayout& text, Vec2 corner, Color color) {
    for (const auto& [glyph, pen] : text.glyphs) draw(glyph->frame, {.offset = corner + pen}, color);
}

void Canvas::fill(Rect area, Color color, Blend blend) {
    stage_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.fill(area, color, blend); });
    const float zoom = stage_.maker().zoom();
    if (area.width <= 0 || area.height <= 0) return;
    stage_.maker().add_solid(stage_.task_lens().to_pixel({area.x, area.y}),
                             {{area.width * zoom, 0}, {0, area.height * zoom}}, {1, 1}, {stage_.tinted(color), blend},
                             stage_);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color, Blend blend) {
    stage_.record(
        [=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.line(from, to, width, color, blend); });
    if (from == to) return;
    const detail::Axes axes = along(to - from, width, {1, 1}, stage_.maker().zoom());
    const detail::Point start = stage_.task_lens().to_pixel({from.x, from.y});
    stage_.maker().add_solid({start.x - axes.down.x / 2, start.y - axes.down.y / 2}, axes, {1, 1},
                             {stage_.tinted(color), blend}, stage_);
}

void Canvas::line(Vec2 from, Vec2 to, float width, const Frame& frame, Color tint, Blend blend) {
    stage_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.line(from, to, width, art.frame, tint, blend); },
        &frame);
    if (from == to || frame.source.empty()) return;
    const Size size{frame.source.width, frame.source.height};
    detail::Cel cel{frame};
    cel.pivot_x = 0;
    cel.pivot_y = cel.size.y / 2;
    stage_.maker().add_picture(cel, stage_.task_lens().to_pixel({from.x, from.y}),
                               along(to - from, width, size, stage_.maker().zoom()),
                               {stage_.tinted(tint), blend, Filter::linear}, stage_);
}

void Canvas::marker(std::uint32_t tag, std::uint64_t payload) {
    // It is not recorded, since its payload may name something that is gone.
    stage_.add_marker({tag, payload});
}

void Canvas::light(Color color, float radius, Angle cone, Angle heading) {
    stage_.record(
        [=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.light(color, radius, cone, heading); });
    if (detail::LightMap* lights = stage_.light_map()) {
        lights->add(stage_.maker(), stage_.scene().assets(), stage_.task_lens().origin, stage_.tinted(color),
                    radius * stage_.task_warp().scale(), cone, heading);
    }
}

void Canvas::light(Color color, float radius, const Frame& picture, Angle heading) {
    stage_.record(
        [=](Canvas& again, const auto& art, auto /*points*/) { again.light(color, radius, art.frame, heading); },
        &picture);
    if (detail::LightMap* lights = stage_.light_map()) {
        lights->add(stage_.maker(), stage_.task_lens().origin, stage_.tinted(color),
                    radius * stage_.task_warp().scale(), picture, heading);
    }
}

void Canvas::retouch(TaskId other, const Retouch& retouch) {
    stage_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.retouch(other, retouch); });
    stage_.add_retouch(other, retouch);
}

void Canvas::lie_on_ground() {
    stage_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.lie_on_ground(); });
    stage_.lie_on_ground();
}

void Canvas::begin_part(Vec3 at, const Box& box, float nearer) {
    stage_.record([=](Canvas& again, const auto& /*art*/, auto /*points*/) { again.begin_part(at, box, nearer); });
    stage_.begin_part(at, box, nearer);
}

Vec3 Canvas::position() const {
    return stage_.position();
}

std::optional<Vec3> Canvas::position(TaskId other) const {
    const detail::SceneStore& scene = stage_.scene();
    if (!scene.is_shown(other)) return std::nullopt;
    return scene.row(other.slot).shown_at(stage_.maker().viewing().share);
}

Angle Canvas::heading() const {
    return stage_.scene().heading_of(stage_.slot());
}

TaskId Canvas::parent() const {
    const detail::Slots& slots = stage_.scene().slots();
    return slots.id(slots[stage_.slot()].parent);
}

Vec2 Canvas::offset_of(Vec3 point) const {
    const Vec2 offset = detail::project(projection(), point - position()) - Projected{};
    const Vec2 unzoomed = offset * (stage_.maker().viewing().view->zoom / stage_.maker().zoom());
    return stage_.task_warp().changes_screen() ? stage_.task_warp().inverse().apply(unzoomed) : unzoomed;
}

Rect Canvas::visible_area() const {
    const detail::Area area = stage_.in_task_units(stage_.maker().viewing().pixels);
    return {static_cast<float>(area.left), static_cast<float>(area.top), static_cast<float>(area.right - area.left),
            static_cast<float>(area.bottom - area.top)};
}

Rect Canvas::needed_area() const {
    return stage_.in_task_units(stage_.needed_pixels()).edges_around().rect();
}

bool Canvas::in_sight(Vec3 point) const {
    return view().fog == nullptr || view().fog->at(point) == Sight::visible;
}

Duration Canvas::now() const {
    return stage_.now();
}

Duration Canvas::age() const {
    if (stage_.slot() == detail::no_slot) return now();
    return std::max(now() - stage_.scene().born(stage_.slot()), Duration{});
}

const View& Canvas::view() const {
    return stage_.view();
}

Projection Canvas::projection() const {
    return stage_.scene().projection();
}

}  // namespace tierline
