#include "formats/map/map_tasks.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "formats/map/plane.hpp"

namespace tierline::detail {
namespace {

/// The copies of a picture that show along one axis.
struct Copies {
    double first = 0;
    int count = 1;
};

Copies copies_within(double view_start, double view_length, double start, double period) {
    // A view zoomed out further than this shows only the middle, rather than taking for ever.
    constexpr double most = 512;
    if (!(period > 0)) return {};
    const double first = std::floor((view_start - start) / period);
    const double count = std::ceil((view_start + view_length - start) / period) - first;
    return {first + std::floor(std::max(count - most, 0.0) / 2), floor_to_int(std::min(count, most))};
}

}  // namespace

void Backdrop::draw(Canvas& canvas) const {
    const Rect view = canvas.visible_area();
    const Vec2 period = times(to_vec2({image.source.width, image.source.height}), scale);
    const Vec2 corner = Vec2{} - times(image.pivot, scale);
    const Copies columns = repeat_x ? copies_within(view.x, view.width, corner.x, period.x) : Copies{};
    const Copies rows = repeat_y ? copies_within(view.y, view.height, corner.y, period.y) : Copies{};
    for (int row = 0; row < rows.count; ++row) {
        for (int column = 0; column < columns.count; ++column) {
            const Vec2 offset{static_cast<float>((columns.first + column) * period.x),
                              static_cast<float>((rows.first + row) * period.y)};
            canvas.draw(image, {.scale = scale, .offset = offset, .blend = blend});
        }
    }
}

Rect LooseTiles::bounds() const {
    Edges edges;
    for (const Piece& piece : pieces) {
        const Vec2 reach = Vec2{1, 1} * (length(piece.size) / 2);
        edges.add(piece.look.offset - reach);
        edges.add(piece.look.offset + reach);
    }
    return edges.rect();
}

void LooseTiles::draw(Canvas& canvas) const {
    for (const auto& [clip, look, size, tint] : pieces) {
        const Frame& frame = clip.frame(clip.frame_at(canvas.age(), Play::loop));
        canvas.draw(frame, stretched(look, frame, size), tint);
    }
}

Look stretched(Look unit, const Frame& frame, Vec2 size) {
    const Vec2 own = to_vec2({std::max(frame.source.width, 1), std::max(frame.source.height, 1)});
    unit.scale = times(unit.scale, {size.x / own.x, size.y / own.y});
    return unit;
}

}  // namespace tierline::detail
