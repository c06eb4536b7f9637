#include <algorithm>
#include <array>

#include <tierline/canvas.hpp>

#include "draw/assets/crop.hpp"
#include "scene/frame/draw_context.hpp"

namespace tierline {
namespace {

/// The four lines that divide a nine-patch along one axis.
struct PatchLines {
    std::array<float, 4> source;  ///< In the frame's pixels, from its pivot.
    std::array<double, 4> shown;  ///< In the canvas's units.

    /// At least one pixel of the source stretches.
    PatchLines(float start, float size, int before, int after, float scale, float shown_start, float shown_size) {
        const float room = std::max(size - 1, 0.0F);
        const float first = std::clamp(static_cast<float>(before), 0.0F, room);
        const float last = std::clamp(static_cast<float>(after), 0.0F, room - first);
        source = {start, start + first, start + size - last, start + size};
        const double fitted = first + last > 0 ? std::min(std::abs(scale), shown_size / (first + last)) : 0;
        const double end = double{shown_start} + shown_size;
        shown = {shown_start, shown_start + first * fitted, end - last * fitted, end};
    }

    /// Lines between pixels leave no seam, however the scales of the parts are rounded.
    void snap(double origin, double pixels_a_unit) {
        if (pixels_a_unit == 0) return;
        for (double& line : shown)
            line = (detail::nearest_edge(origin + line * pixels_a_unit) - origin) / pixels_a_unit;
    }
    [[nodiscard]] float source_size(std::size_t part) const { return source[part + 1] - source[part]; }
    [[nodiscard]] double scale(std::size_t part) const { return (shown[part + 1] - shown[part]) / source_size(part); }
    [[nodiscard]] bool shows(std::size_t part) const { return source_size(part) > 0 && scale(part) > 0; }
    /// Where a part shows this line of its source.
    [[nodiscard]] double place(std::size_t part, float line) const {
        return shown[part] + (line - source[part]) * scale(part);
    }
};

}  // namespace

void Canvas::draw(const NinePatch& patch, Rect area, Color tint) {
    const detail::CurrentFrame frame{patch.frame};
    context_.record(
        [=, border = patch.border, own = patch.area](Canvas& again, const auto& art, auto /*points*/) {
            again.draw(NinePatch{.frame = art.frame, .border = border, .area = own}, area, tint);
        },
        &*frame);
    const Rect whole{-frame->pivot.x, -frame->pivot.y, static_cast<float>(frame->source.width),
                     static_cast<float>(frame->source.height)};
    const Rect own = patch.area.width > 0 && patch.area.height > 0 ? patch.area : whole;
    if (detail::is_blank(*frame) || !detail::finite(area) || !detail::finite(own) || !detail::finite(whole) ||
        area.width <= 0 || area.height <= 0)
        return;
    const auto [left, top, right, bottom] = patch.border;
    PatchLines columns{own.x, own.width, left, right, frame->scale, area.x, area.width};
    PatchLines rows{own.y, own.height, top, bottom, frame->scale, area.y, area.height};
    const detail::Camera& camera = context_.camera();
    if (const detail::Axes& family = context_.transform().screen; family.across.y == 0 && family.down.x == 0) {
        columns.snap(camera.origin.x, double{context_.zoom()} * family.across.x);
        rows.snap(camera.origin.y, double{context_.zoom()} * family.down.y);
    }
    const detail::Paint paint{tint, Blend::normal, context_.viewing().view->filter};
    for (std::size_t cell = 0; cell < 9; ++cell) {
        const std::size_t column = cell % 3;
        const std::size_t row = cell / 3;
        if (!columns.shows(column) || !rows.shows(row)) continue;
        const Frame part = detail::cropped(
            *frame, {columns.source[column], rows.source[row], columns.source_size(column), rows.source_size(row)});
        if (detail::is_blank(part)) continue;
        detail::Cel cel{part};
        cel.pivot = {};
        const detail::Axes axes{{static_cast<float>(columns.scale(column)), 0},
                                {0, static_cast<float>(rows.scale(row))}};
        context_.add_picture(cel, part.image,
                             camera.to_pixel({columns.place(column, -part.pivot.x), rows.place(row, -part.pivot.y)}),
                             axes.scaled(context_.zoom()), paint);
    }
}

}  // namespace tierline
