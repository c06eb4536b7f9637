#include <tierline/view.hpp>

#include <algorithm>

#include "scene/space/lens.hpp"

namespace tierline {

Projected Projection::project(Vec3 point) const {
    return detail::project(*this, point);
}

Vec3 Projection::unproject(Projected point, float z) const {
    if (!is_isometric()) return {point.x, point.y + z, z};
    const double sum = double{point.y} / k_ + 2.0 * z;
    return {static_cast<float>((sum + point.x) / 2), static_cast<float>((sum - point.x) / 2), z};
}

Pixel View::to_pixel(Projected point) const {
    const detail::Point pixel = detail::Lens{*this}.to_pixel({point.x, point.y});
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

Projected View::to_projected(Pixel point) const {
    const detail::Point projected = detail::Lens{*this}.to_projected(detail::Point{point.x, point.y});
    return {static_cast<float>(projected.x), static_cast<float>(projected.y)};
}

void View::zoom_about(Pixel anchor, float new_zoom) {
    const Projected before = to_projected(anchor);
    zoom = new_zoom;
    centre = centre + (before - to_projected(anchor));
}

void View::fit(Rect area) {
    centre = {area.x + area.width / 2, area.y + area.height / 2};
    const float fitting =
        std::min(static_cast<float>(viewport.width) / area.width, static_cast<float>(viewport.height) / area.height);
    if (fitting > 0 && detail::finite(fitting)) zoom = fitting;
}

}  // namespace tierline
