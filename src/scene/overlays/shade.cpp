#include "scene/overlays/shade.hpp"

#include <algorithm>

#include "scene/fog/fog_state.hpp"

namespace tierline::detail {

void add_shade(const Fog& fog, const Viewing& viewing, QuadMaker& maker, std::vector<Quad>& quads) {
    QuadSink sink{viewing.pixels, quads};
    FogState& state = FogState::of(fog);
    const FogOptions& options = state.options;
    const Projection projection = viewing.projection;
    const auto on_screen = [&](Vec3 step) { return (project(projection, step) - Projected{}) * viewing.view->zoom; };
    const Axes axes{on_screen({options.cell_size, 0, 0}), on_screen({0, options.cell_size, 0})};
    if (const Axes inverse = axes.inverse(); !(std::max(length(inverse.across), length(inverse.down)) < 512)) {
        // No quad can pack so many cells into a pixel. All the fog's area is then a few pixels wide.
        const Area& all = viewing.pixels;
        maker.add_solid({all.left, all.top}, {}, {viewing.clip.width(), viewing.clip.height()}, {options.unseen}, sink);
        return;
    }
    const Projected projected_corner = project(projection, {options.area.x, options.area.y, 0});
    const Point corner = viewing.camera.to_pixel({projected_corner.x, projected_corner.y});

    Frame shade = Frame::whole(state.shade());
    shade.pivot = {1, 1};
    maker.add_picture(shade, corner, axes, {white, Blend::normal, Filter::linear}, sink);

    // What the view sees beyond the picture is unseen: four bands, on the picture's own grid so that they meet it.
    Edges seen;
    const Area area = viewing.camera.to_projected(viewing.pixels);
    for (const double x : {area.left, area.right}) {
        for (const double y : {area.top, area.bottom}) {
            const Point cell =
                state.in_cells(on_ground(projection.unproject({static_cast<float>(x), static_cast<float>(y)})));
            seen.add(Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)});
        }
    }
    // A quad has only so many source pixels, so each stands for a power of two of cells. A band grows outwards.
    struct Side {
        double start;
        float step;
        int count;
    };
    const auto side_of = [](double first, double end, double seen_first, double seen_end) {
        const double low = std::floor(std::max(first, seen_first - 1));
        const double high = std::floor(std::min(end, seen_end + 2));
        float step = 1;
        while ((high - low) / step > max_image_side && finite(step)) step *= 2;
        const int count = ceil_to_int((high - low) / step);
        return Side{high == end ? high - double{step} * count : low, step, count};
    };
    const auto band = [&](double left, double top, double right, double bottom) {
        const Side x = side_of(left, right, seen.left, seen.right);
        const Side y = side_of(top, bottom, seen.top, seen.bottom);
        const Point way = axes.apply(Point{x.start, y.start});
        maker.add_solid({corner.x + way.x, corner.y + way.y}, {axes.across * x.step, axes.down * y.step},
                        {x.count, y.count}, {options.unseen}, sink);
    };
    const double right = shade.source.width - 1;
    const double bottom = shade.source.height - 1;
    band(-HUGE_VAL, -HUGE_VAL, HUGE_VAL, -1);
    band(-HUGE_VAL, -1, -1, bottom);
    band(right, -1, HUGE_VAL, bottom);
    band(-HUGE_VAL, bottom, HUGE_VAL, HUGE_VAL);
}

}  // namespace tierline::detail
