#include "inspector/outlines.hpp"

#include <algorithm>

#include "draw/reference/raster.hpp"
#include "scene/frame/composer.hpp"

namespace tierline::inspector {
namespace {

constexpr Color box_color = Color::straight(0x40, 0xe0, 0xff, 0xc0);
constexpr Color slice_color = Color::rgb(0xff40c0);
constexpr Color bounds_color = Color::straight(0x80, 0xff, 0x80, 0xa0);
constexpr Color highlight_color = Color::rgb(0xffe020);
/// More would hide the scene, and slow the game.
constexpr std::size_t most_line_quads = 50'000;

/// Draws lines of one pixel in the view of a scene's last draw.
class Pen {
public:
    Pen(const Scene& scene, DrawList& list)
        : composed_(detail::Composer::of(scene).composition()),
          viewing_(composed_.viewing()),
          projection_(scene.projection()),
          list_(list) {}

    void frame(IntRect area, Color color) {
        if (area.empty()) return;
        fill({area.x, area.y, area.width, 1}, color);
        fill({area.x, area.y + area.height - 1, area.width, 1}, color);
        fill({area.x, area.y + 1, 1, area.height - 2}, color);
        fill({area.x + area.width - 1, area.y + 1, 1, area.height - 2}, color);
    }

    /// Around what the step's quads cover.
    void frame_step(const detail::DrawStep& step, Color color) {
        const PackedRect all = detail::bounds_of(composed_.quads(step), step.slice.cut(viewing_.clip));
        frame({all.left, all.top, all.width(), all.height()}, color);
    }

    /// The nine edges that face the eye, if the step is in a box layer.
    void box(const detail::DrawStep& step, Color color) {
        const detail::BoxData* box = composed_.box_data(step);
        if (box == nullptr) return;
        const auto [min, max] = box->box;
        const std::array<Vec3, 6> rim{{{min.x, min.y, max.z},
                                       {max.x, min.y, max.z},
                                       {max.x, min.y, min.z},
                                       {max.x, max.y, min.z},
                                       {min.x, max.y, min.z},
                                       {min.x, max.y, max.z}}};
        for (std::size_t corner = 0; corner < rim.size(); ++corner) {
            line(rim[corner], rim[(corner + 1) % rim.size()], color);
            if (corner % 2 == 1) line(rim[corner], max, color);
        }
    }

private:
    void add(const Transform& transform, Color color) {
        list_.add(Quad{.transform = transform, .clip = viewing_.clip, .tint = color});
    }
    void fill(IntRect area, Color color) {
        if (area.empty()) return;
        add({1.0 * area.x, 1.0 * area.y, {static_cast<float>(area.width), 0}, {0, static_cast<float>(area.height)}},
            color);
    }
    void line(Vec3 from, Vec3 to, Color color) {
        const Projected start = projection_.project(from);
        const Vec2 along = (projection_.project(to) - start) * viewing_.view->zoom;
        if (along == Vec2{}) return;
        const Vec2 side = Vec2{-along.y, along.x} * (1 / length(along));
        const detail::Point at = viewing_.camera.to_pixel({start.x, start.y});
        add({at.x - side.x / 2, at.y - side.y / 2, along, side}, color);
    }

    const detail::Composition& composed_;
    const detail::Viewing& viewing_;
    Projection projection_;
    DrawList& list_;
};

void draw_highlights(const Scene& scene, const Highlights& highlights, DrawList& list) {
    Pen pen{scene, list};
    const std::size_t limit = detail::ListAccess::size(list) + most_line_quads;
    const std::uint32_t slot = detail::World::of(scene).slots().find(highlights.task);
    std::size_t count = 0;
    const detail::Composition& composed = detail::Composer::of(scene).composition();
    for (const detail::DrawStep& step : composed.steps()) {
        ++count;
        const bool lit = highlights.stop ? count == *highlights.stop : step.layer && composed.entry(step).slot == slot;
        if (!lit || detail::ListAccess::size(list) >= limit) continue;
        pen.frame_step(step, highlight_color);
        pen.box(step, highlight_color);
    }
    if (const IntRect pixel = highlights.pixel; !pixel.empty()) {
        pen.frame({pixel.x - 2, pixel.y - 2, 5, 5}, white);
        pen.frame({pixel.x - 3, pixel.y - 3, 7, 7}, black);
    }
}

}  // namespace

void Outlines::show(detail::Widgets& ui) {
    ui.checkbox("Boxes", boxes_);
    ui.same_line();
    ui.checkbox("Slices", slices_);
    ui.same_line();
    ui.checkbox("Bounds", bounds_);
    if (cut_short_) {
        ui.same_line();
        ui.note("Too many: zoom in");
    }
}

void Outlines::draw(const Scene& scene, const Highlights& highlights, DrawList& list) {
    Pen pen{scene, list};
    const std::size_t limit = detail::ListAccess::size(list) + most_line_quads;
    std::size_t count = 0;
    std::optional<detail::Item> last_boxed;
    const detail::Composition& composed = detail::Composer::of(scene).composition();
    for (const detail::DrawStep& step : composed.steps()) {
        if (++count > highlights.stop.value_or(SIZE_MAX) || !step.layer || detail::ListAccess::size(list) >= limit)
            continue;
        // A family's steps are neighbours, and share a box.
        const detail::Item item = composed.item(step);
        const bool boxed = last_boxed && last_boxed->is_one_object_with(item);
        if (boxes_ && step.slice.leftmost && !boxed) {
            pen.box(step, box_color);
            last_boxed = item;
        }
        if (slices_ && !step.slice.is_whole()) {
            pen.frame_step(step, slice_color);
        } else if (bounds_) {
            pen.frame_step(step, bounds_color);
        }
    }
    cut_short_ = detail::ListAccess::size(list) >= limit;
    draw_highlights(scene, highlights, list);
}

}  // namespace tierline::inspector
