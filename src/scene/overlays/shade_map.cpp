#include "scene/overlays/shade_map.hpp"

#include <algorithm>

namespace tierline::detail {

ShadeMap::ShadeMap(const Fog& fog, const Viewing& viewing, const Hills& hills)
    : fog_(&FogState::of(fog)),
      viewing_(&viewing),
      hills_(&hills),
      cells_(&FogState::of(fog).shade().texture().bitmap),
      clearance_(fog_->options.cell_size / 8) {}

Point ShadeMap::place_of(Vec3 point) const {
    const auto [x, y] = fog_->in_cells(on_ground(point));
    const auto inside = [](double at, int side) { return at > 0 ? std::min(at, side - 1.0) : 0; };
    return {inside(x + 0.5, cells_->size().width), inside(y + 0.5, cells_->size().height)};
}

Projected ShadeMap::projected(Point pixel) const {
    const auto [x, y] = viewing_->camera.to_projected(pixel);
    return {static_cast<float>(x), static_cast<float>(y)};
}

Color ShadeMap::cell(int column, int row) const {
    return cells_->at(std::min(column, cells_->size().width - 1), std::min(row, cells_->size().height - 1));
}

Color ShadeMap::under(Vec3 point) const {
    const Point place = place_of(point);
    const auto column = static_cast<int>(place.x);
    const auto row = static_cast<int>(place.y);
    if (const Color first = cell(column, row);
        first == cell(column + 1, row) && first == cell(column, row + 1) && first == cell(column + 1, row + 1))
        return first;
    const auto in_row = [&](int y) {
        return mix(cell(column, y), cell(column + 1, y), static_cast<float>(place.x - column));
    };
    return mix(in_row(row), in_row(row + 1), static_cast<float>(place.y - row));
}

Color ShadeMap::at_pixel(Point pixel, float height) const {
    const Projection projection = viewing_->projection;
    return under(height == on_the_ground ? hills_->seen_at(projected(pixel), projection)
                                         : projection.unproject(projected(pixel), height));
}

std::optional<Color> ShadeMap::even_in(const Area& pixels, float height) const {
    const bool is_raised = height != on_the_ground;
    Edges places;
    for (const float z : {is_raised ? height : hills_->lowest(), is_raised ? height : hills_->highest()}) {
        for (const double x : {pixels.left, pixels.right}) {
            for (const double y : {pixels.top, pixels.bottom}) {
                const Point place = place_of(viewing_->projection.unproject(projected({x, y}), z));
                places.add(Vec2{static_cast<float>(place.x), static_cast<float>(place.y)});
            }
        }
        if (is_raised || !*hills_) break;
    }
    const Color first = cell(floor_to_int(places.left), floor_to_int(places.top));
    for (int row = floor_to_int(places.top); row <= ceil_to_int(places.bottom); ++row) {
        for (int column = floor_to_int(places.left); column <= ceil_to_int(places.right); ++column) {
            if (cell(column, row) != first) return std::nullopt;
        }
    }
    return first;
}

bool ShadeMap::differs_for(Vec3 point, const Area& pixels) const {
    if (point.z <= hills_->at(on_ground(point)) + clearance_) return false;
    const Area shown = pixels.within(viewing_->pixels);
    if (const bool shows = shown.left < shown.right && shown.top < shown.bottom; !shows) return false;
    const std::optional<Color> own = even_in(shown, point.z);
    return !own || own != even_in(shown, on_the_ground);
}

}  // namespace tierline::detail
