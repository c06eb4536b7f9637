#include <tierline/view.hpp>

#include <algorithm>

#include "scene/space/projection.hpp"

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
    const detail::Point pixel = detail::camera_of(*this).to_pixel({point.x, point.y});
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

Projected View::to_projected(Pixel point) const {
    const detail::Point projected = detail::camera_of(*this).to_projected(detail::Point{point.x, point.y});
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

void View::keep_within(Rect area) {
    if (!detail::finite(area) || !(zoom > 0)) return;
    const auto kept = [this](float middle, int pixels, float start, float side) {
        const float half = static_cast<float>(pixels) / zoom / 2;
        return 2 * half < side ? std::max(std::min(middle, start + side - half), start + half) : start + side / 2;
    };
    centre = {kept(centre.x, viewport.width, area.x, area.width), kept(centre.y, viewport.height, area.y, area.height)};
}

void View::snap() {
    if (!(zoom > 0) || !detail::finite(zoom)) return;
    zoom = zoom >= 1 ? std::round(zoom) : 1 / std::round(1 / zoom);
    // The middle of a viewport with an odd side lies half way between two edges of pixels. Under the nearest filter
    // that would be a tie, which a float's error could tip.
    const auto snapped = [this](float middle, int pixels) {
        const double half = filter == Filter::nearest ? 0.5 - 1.0 / 64 : 0.5;
        const double beyond_edge = pixels % 2 != 0 ? half : 0;
        return static_cast<float>((detail::nearest_edge(double{middle} * zoom - beyond_edge) + beyond_edge) / zoom);
    };
    centre = {snapped(centre.x, viewport.width), snapped(centre.y, viewport.height)};
}

}  // namespace tierline
