#include "scene/overlays/shade.hpp"

#include <algorithm>

#include "scene/fog/fog_access.hpp"

namespace tierline::detail {

void add_shade(const Fog& fog, const Viewing& viewing, QuadMaker& maker, std::vector<Quad>& quads) {
    QuadSink sink{viewing.pixels, quads};
    const FogOptions& options = FogAccess::options(fog);
    const Projection projection = viewing.projection;
    const auto on_screen = [&](Vec3 step) { return (project(projection, step) - Projected{}) * viewing.view->zoom; };
    const Axes axes{on_screen({options.cell_size, 0, 0}), on_screen({0, options.cell_size, 0})};
    const Projected projected_corner = project(projection, {options.area.x, options.area.y, 0});
    const Point corner = viewing.camera.to_pixel({projected_corner.x, projected_corner.y});

    Frame shade = Frame::whole(FogAccess::shade(fog));
    shade.pivot = {1, 1};
    maker.add_picture(shade, corner, axes, {white, Blend::normal, Filter::linear}, sink);

    // What the view sees beyond the picture is unseen: four bands, on the picture's own grid so that they meet it.
    Edges seen;
    const Area area = viewing.camera.to_projected(viewing.pixels);
    for (const double x : {area.left, area.right}) {
        for (const double y : {area.top, area.bottom}) {
            const Point cell =
                FogAccess::in_cells(fog, projection.unproject({static_cast<float>(x), static_cast<float>(y)}));
            seen.add(Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)});
        }
    }
    const auto band = [&](double left, double top, double right, double bottom) {
        const int x = floor_to_int(std::max<double>(left, seen.left - 1));
        const int y = floor_to_int(std::max<double>(top, seen.top - 1));
        const Size size{floor_to_int(std::min<double>(right, seen.right + 2) - x),
                        floor_to_int(std::min<double>(bottom, seen.bottom + 2) - y)};
        maker.add_solid({corner.x + x * double{axes.across.x} + y * double{axes.down.x},
                         corner.y + x * double{axes.across.y} + y * double{axes.down.y}},
                        axes, size, {options.unseen}, sink);
    };
    const double right = shade.source.width - 1;
    const double bottom = shade.source.height - 1;
    band(-HUGE_VAL, -HUGE_VAL, HUGE_VAL, -1);
    band(-HUGE_VAL, -1, -1, bottom);
    band(right, -1, HUGE_VAL, bottom);
    band(-HUGE_VAL, bottom, HUGE_VAL, HUGE_VAL);
}

}  // namespace tierline::detail
