#include <tierline/fog.hpp>

#include <algorithm>

#include "scene/frame/stage.hpp"

namespace tierline {
namespace detail {

struct FogAccess {
    static constexpr int most_cells = 4096;

    /// A coordinate in cells from the fog's corner.
    static Point in_cells(const Fog& fog, Vec3 point) {
        const FogOptions& options = fog.options_;
        return {(double{point.x} - options.area.x) / options.cell_size,
                (double{point.y} - options.area.y) / options.cell_size};
    }

    static std::optional<std::size_t> index_at(const Fog& fog, Vec3 point) {
        const auto [x, y] = in_cells(fog, point);
        const bool inside = x >= 0 && y >= 0 && x < fog.cells_.width && y < fog.cells_.height;
        if (!inside) return std::nullopt;
        return static_cast<std::size_t>(static_cast<int>(y) * fog.cells_.width + static_cast<int>(x));
    }

    /// A pixel for each cell, within a border of unseen ones.
    static const Image& shade(const Fog& fog) {
        if (!fog.shade_outdated_) return fog.shade_;
        const std::array<Color, 3> colors{fog.options_.unseen, fog.options_.remembered, Color{}};
        const auto width = static_cast<std::size_t>(fog.cells_.width);
        const std::span<Color> pixels = fog.shade_.edit();
        for (std::size_t row = 0; row * width < fog.sight_.size(); ++row) {
            std::ranges::transform(std::span{fog.sight_}.subspan(row * width, width),
                                   &pixels[(row + 1) * (width + 2) + 1],
                                   [&](Sight sight) { return colors[static_cast<std::size_t>(sight)]; });
        }
        fog.shade_outdated_ = false;
        return fog.shade_;
    }

    static const FogOptions& options(const Fog& fog) { return fog.options_; }
};

Item Stage::stage_fog(const Fog& fog) {
    const FogOptions& options = FogAccess::options(fog);
    const Projection projection = scene_.projection();
    const auto on_screen = [&](Vec3 step) { return (project(projection, step) - Projected{}) * view_->zoom; };
    const Axes axes{on_screen({options.cell_size, 0, 0}), on_screen({0, options.cell_size, 0})};
    const Projected projected_corner = project(projection, {options.area.x, options.area.y, 0});
    const Point corner = lens_.to_pixel({projected_corner.x, projected_corner.y});
    const auto first_quad = static_cast<std::uint32_t>(quads_.size());

    const Frame shade = Frame::whole(FogAccess::shade(fog));
    add_picture(shade, {1, 1}, corner, axes, {white, Blend::normal, Filter::linear, false});

    // What the view sees beyond the picture is unseen: four bands, on the picture's own grid so that they meet it.
    Edges seen;
    const Area area = lens_.to_projected(pixels_);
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
        add_solid({corner.x + x * double{axes.across.x} + y * double{axes.down.x},
                   corner.y + x * double{axes.across.y} + y * double{axes.down.y}},
                  axes, size, {options.unseen, Blend::normal, Filter::nearest, false});
    };
    const double right = shade.source.width - 1;
    const double bottom = shade.source.height - 1;
    band(-HUGE_VAL, -HUGE_VAL, HUGE_VAL, -1);
    band(-HUGE_VAL, -1, -1, bottom);
    band(right, -1, HUGE_VAL, bottom);
    band(-HUGE_VAL, bottom, HUGE_VAL, HUGE_VAL);
    return {.first_quad = first_quad, .end_quad = static_cast<std::uint32_t>(quads_.size())};
}

}  // namespace detail

using detail::FogAccess;

Result<Fog> Fog::make(Assets& assets, const FogOptions& options) {
    const bool has_area = detail::finite(options.area) && options.area.width > 0 && options.area.height > 0 &&
                          detail::finite(options.cell_size) && options.cell_size > 0;
    if (!has_area) return Error{Code::invalid, "fog needs an area and a cell size that are finite and above zero"};
    Fog fog;
    fog.options_ = options;
    fog.cells_ = {detail::ceil_to_int(double{options.area.width} / options.cell_size),
                  detail::ceil_to_int(double{options.area.height} / options.cell_size)};
    if (std::max(fog.cells_.width, fog.cells_.height) > FogAccess::most_cells) {
        return Error{Code::limit, "the fog is past 4096 cells a side: make its cells larger"};
    }
    fog.sight_.resize(static_cast<std::size_t>(fog.cells_.width) * static_cast<std::size_t>(fog.cells_.height));
    Result<Image> shade = assets.add_image(Bitmap{{fog.cells_.width + 2, fog.cells_.height + 2}, options.unseen});
    if (!shade) return shade.error();
    fog.shade_ = *std::move(shade);
    return fog;
}

void Fog::reveal(Vec3 centre, float radius) {
    if (!detail::finite(centre) || std::isnan(radius) || radius < 0) return;
    const auto [x, y] = FogAccess::in_cells(*this, centre);
    const double reach = double{radius} / options_.cell_size;
    const int last_row = std::min(detail::floor_to_int(y + reach - 0.5), cells_.height - 1);
    for (int row = std::max(detail::ceil_to_int(y - reach - 0.5), 0); row <= last_row; ++row) {
        const double off = row + 0.5 - y;
        const double half = std::sqrt(std::max(reach * reach - off * off, 0.0));
        const int first = std::max(detail::ceil_to_int(x - half - 0.5), 0);
        const int last = std::min(detail::floor_to_int(x + half - 0.5), cells_.width - 1);
        if (first > last) continue;
        std::fill_n(sight_.begin() + std::ptrdiff_t{row} * cells_.width + first, last + 1 - first, Sight::visible);
    }
    shade_outdated_ = true;
}

void Fog::dim() {
    for (Sight& sight : sight_) sight = std::min(sight, Sight::remembered);
    shade_outdated_ = true;
}

void Fog::set(Vec3 point, Sight sight) {
    if (const auto index = FogAccess::index_at(*this, point)) sight_[*index] = std::min(sight, Sight::visible);
    shade_outdated_ = true;
}

Sight Fog::at(Vec3 point) const {
    const auto index = FogAccess::index_at(*this, point);
    return index ? sight_[*index] : Sight::unseen;
}

}  // namespace tierline
