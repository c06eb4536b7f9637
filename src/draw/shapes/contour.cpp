#include "draw/shapes/contour.hpp"

#include <algorithm>
#include <utility>

namespace tierline::detail {

void Contour::begin(const Area& window) {
    window_ = window;
    is_simple_ = false;
    edges_.clear();
}

void Contour::add_edge(Point from, Point to) {
    const int winding = from.y < to.y ? 1 : -1;
    if (winding < 0) std::swap(from, to);
    // An edge on the left still winds around the window.
    if (to.y < window_.top || from.y > window_.bottom || std::min(from.x, to.x) > window_.right + 1) return;
    const std::int64_t top = floor_to_int64(from.y * steps_a_pixel + 0.5);
    const std::int64_t bottom = floor_to_int64(to.y * steps_a_pixel + 0.5);
    if (top != bottom)
        edges_.push_back({top, bottom, from.x, (to.x - from.x) / static_cast<double>(bottom - top), winding});
}

void Contour::add_loop(std::span<const Point> corners) {
    for (std::size_t at = 0; at < corners.size(); ++at)
        add_edge(corners[at], corners[at + 1 < corners.size() ? at + 1 : 0]);
}

void Contour::sort_by_top() {
    std::ranges::sort(edges_, {}, &Edge::top);
}

}  // namespace tierline::detail
