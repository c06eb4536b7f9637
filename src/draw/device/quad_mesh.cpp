#include "draw/device/quad_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "draw/device/device.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

using Lines = std::vector<QuadMesh::Line>;

/// How far edges keep from pixel centres. Devices round corners, commonly to 1/256 pixel, and break ties their own way.
constexpr double edge_clearance = 1.0 / 64;
/// How far the nearest filter keeps from the source's edges, in source pixels.
constexpr double source_clearance = 1.0 / 512;

/// One side of a quad.
struct QuadSide {
    int first, size;  ///< Of the source.
    bool upright;
    double origin, scale;  ///< On the axis of the target that it runs along, if upright.
};

QuadSide side_along(const Transform& transform, Vec2 direction, int first, int size) {
    const bool level = direction.y == 0;
    return {first, size, is_upright(transform), level ? transform.x : transform.y, level ? direction.x : direction.y};
}

/// Moves an upright side by a trifle, so that a device covers just the pixels that the reference renderer does.
void settle_ties(Lines& lines, const QuadSide& side, bool linear) {
    double shift = 0;
    if (!linear) shift = std::abs(side.scale) == 1 ? first_pixel_from(side.origin) - side.origin : -edge_clearance;
    const auto clear_of_centres = [&](double place) {
        const double edge = side.origin + place * side.scale;
        if (std::abs(edge) > max_image_side) return place + shift / side.scale;
        const double pixel = first_pixel_from(edge);
        const double moved = std::clamp(edge + shift, pixel - 0.5 + edge_clearance, pixel + 0.5 - edge_clearance);
        return (moved - side.origin) / side.scale;
    };
    const double from = clear_of_centres(0);
    const double to = std::max(from, clear_of_centres(side.size));
    for (QuadMesh::Line& line : lines) line.place = std::clamp(line.place + shift / side.scale, from, to);
    lines.front().place = from;
    lines.back().place = to;
}

void cut_side(Lines& lines, const QuadSide& side, const TileAxis* tiles, Filter filter) {
    const bool on_centres = side.upright && std::abs(side.scale) == 1 && first_pixel_from(side.origin) == side.origin;
    const bool linear = tiles != nullptr && filter != Filter::nearest && !on_centres;
    // On centres, a linear filter shows any inset as blur.
    const double nearest_inset = on_centres ? 0 : source_clearance;
    const double inset = linear ? 0.5 : nearest_inset;
    const double size = side.size;
    const int end = side.first + side.size;

    lines.clear();
    lines.push_back({0, side.first + inset});
    if (linear) lines.push_back({inset, side.first + inset});
    if (tiles != nullptr) {
        for (int cut = (tiles->tile_of(side.first) + 1) * tiles->step; cut < end; cut += tiles->step) {
            lines.push_back({static_cast<double>(cut - side.first), static_cast<double>(cut)});
        }
    }
    if (linear && side.size > 1) lines.push_back({size - inset, end - inset});
    lines.push_back({size, end - inset});
    if (side.upright) settle_ties(lines, side, linear);
}

/// Keeps the part of a polygon where sign · (coordinate - edge) is not negative.
MeshPolygon clip_side(const MeshPolygon& polygon, double MeshPoint::* coordinate, double edge, double sign) {
    MeshPolygon kept;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const MeshPoint& a = polygon.points[i];
        const MeshPoint& b = polygon.points[(i + 1) % polygon.count];
        const double a_inside = sign * (a.*coordinate - edge);
        const double b_inside = sign * (b.*coordinate - edge);
        if (a_inside >= 0) kept.add(a);
        if ((a_inside < 0 && b_inside > 0) || (a_inside > 0 && b_inside < 0)) {
            const double fraction = a_inside / (a_inside - b_inside);
            const auto between = [fraction](double from, double to) { return from + (to - from) * fraction; };
            MeshPoint crossing{between(a.x, b.x), between(a.y, b.y), between(a.u, b.u), between(a.v, b.v)};
            crossing.*coordinate = edge;
            kept.add(crossing);
        }
    }
    return kept;
}

}  // namespace

void QuadMesh::cut(const Quad& quad, const Tiling* tiling) {
    transform_ = quad.transform;
    cut_side(columns_, side_along(transform_, transform_.across, quad.source.left, quad.source.width()),
             tiling != nullptr ? &tiling->columns : nullptr, quad.filter);
    cut_side(rows_, side_along(transform_, transform_.down, quad.source.top, quad.source.height()),
             tiling != nullptr ? &tiling->rows : nullptr, quad.filter);
}

MeshPoint QuadMesh::point(std::size_t column, std::size_t row) const {
    const auto& [x, y, across, down] = transform_;
    const Line& u = columns_[column];
    const Line& v = rows_[row];
    return {x + u.place * across.x + v.place * down.x, y + u.place * across.y + v.place * down.y, u.shows, v.shows};
}

bool QuadMesh::inside(PackedRect clip) const {
    const auto kept = [&](std::size_t column, std::size_t row) {
        const MeshPoint corner = point(column, row);
        return corner.x >= clip.left && corner.x <= clip.right && corner.y >= clip.top && corner.y <= clip.bottom;
    };
    return kept(0, 0) && kept(columns() - 1, 0) && kept(0, rows() - 1) && kept(columns() - 1, rows() - 1);
}

MeshPolygon QuadMesh::cell(std::size_t column, std::size_t row, PackedRect clip) const {
    MeshPolygon polygon{
        {point(column, row), point(column + 1, row), point(column + 1, row + 1), point(column, row + 1)}, 4};
    polygon = clip_side(polygon, &MeshPoint::x, clip.left, 1);
    polygon = clip_side(polygon, &MeshPoint::x, clip.right, -1);
    polygon = clip_side(polygon, &MeshPoint::y, clip.top, 1);
    return clip_side(polygon, &MeshPoint::y, clip.bottom, -1);
}

}  // namespace tierline::detail
