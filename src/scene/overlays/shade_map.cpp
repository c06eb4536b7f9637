#include "scene/overlays/shade_map.hpp"

#include <algorithm>

#include "draw/reference/blend.hpp"
#include "scene/fog/fog_access.hpp"

namespace tierline::detail {

ShadeMap::ShadeMap(const Fog& fog, const Viewing& viewing, const Hills& hills)
    : fog_(&fog), viewing_(&viewing), hills_(&hills), cells_(&FogAccess::shade(fog).texture().bitmap) {}

Point ShadeMap::place_of(Vec3 point) const {
    const auto [x, y] = FogAccess::in_cells(*fog_, point);
    const auto inside = [](double at, int side) { return at > 0 ? std::min(at, side - 1.0) : 0; };
    return {inside(x + 0.5, cells_->size().width), inside(y + 0.5, cells_->size().height)};
}

Vec3 ShadeMap::ground_at(Point pixel) const {
    const auto [x, y] = viewing_->camera.to_projected(pixel);
    return hills_->seen_at({static_cast<float>(x), static_cast<float>(y)}, viewing_->projection);
}

Color ShadeMap::cell(int column, int row) const {
    return cells_->at(std::min(column, cells_->size().width - 1), std::min(row, cells_->size().height - 1));
}

Color ShadeMap::under(Vec3 point) const {
    const Point place = place_of(point);
    const auto column = static_cast<int>(place.x);
    const auto row = static_cast<int>(place.y);
    const auto in_row = [&](int y) {
        return mix(cell(column, y), cell(column + 1, y), static_cast<float>(place.x - column));
    };
    return mix(in_row(row), in_row(row + 1), static_cast<float>(place.y - row));
}

Color ShadeMap::at_pixel(Point pixel) const {
    return under(ground_at(pixel));
}

bool ShadeMap::is_darker_in(const Area& pixels, std::uint8_t alpha) const {
    Edges places;
    for (const double x : {pixels.left, pixels.right}) {
        for (const double y : {pixels.top, pixels.bottom}) {
            const Point place = place_of(ground_at({x, y}));
            places.add(Vec2{static_cast<float>(place.x), static_cast<float>(place.y)});
        }
    }
    for (int row = floor_to_int(places.top); row <= ceil_to_int(places.bottom); ++row) {
        for (int column = floor_to_int(places.left); column <= ceil_to_int(places.right); ++column) {
            if (cell(column, row).a > alpha) return true;
        }
    }
    return false;
}

bool darken(Quad& quad, Color shade) {
    // What a multiplied quad darkens has been shaded already.
    if (quad.blend == Blend::multiply) return shade.a != 255;
    quad.tint = quad.tint * blend(shade, white, Blend::normal);
    return shade.a != 255;
}

}  // namespace tierline::detail
