#include "draw/shapes/bars.hpp"

#include <algorithm>
#include <cmath>

#include "draw/shapes/ellipse.hpp"

namespace tierline::detail {
namespace {

constexpr std::size_t most_segments = 64;
/// In pixels. A wider line is mostly solid parts, and a longer one needs more than a quad's floats.
constexpr double widest_reach = 8, furthest_point = 8192;
/// Fewer rows between two masks join them, since quads would cost more.
constexpr double least_open_rows = 4;

RowRange rows_between(double top, double bottom) {
    return {static_cast<double>(floor_to_int(top)), static_cast<double>(ceil_to_int(bottom))};
}

}  // namespace

void CrossSection::paint(std::uint8_t* coverage) const {
    // Across the bar, a pixel is the sum of two even spreads: one for each of its sides.
    const double narrow = std::min(slant / 8.0, 0.7);
    const double wide = std::sqrt(1 - narrow * narrow);
    const auto fraction_before = [=](double edge) {
        const double left = (wide + narrow) / 2 - std::abs(edge);
        double beyond = left > 0 ? (left - narrow / 2) / wide : 0;
        if (left > 0 && left < narrow) beyond = left * left / (2 * wide * narrow);
        return edge < 0 ? beyond : 1 - beyond;
    };
    const int middle = texels() / 2;
    for (int texel = -middle; texel <= middle; ++texel) {
        const double distance = static_cast<double>(texel) / texels_a_pixel;
        const double covered =
            fraction_before(distance + half_width / 64.0) - fraction_before(distance - half_width / 64.0);
        *coverage++ = static_cast<std::uint8_t>(std::clamp(floor_to_int(covered * 256), 0, 255));
    }
}

Transform Bar::transform_for(RowRange some) const {
    const double half = section.texels() / 2.0 / CrossSection::texels_a_pixel;
    const double first = (some.first - half - top.y) / way.y;
    const double length = (some.end - some.first + 2 * half) / way.y;
    const auto vector = [](double x, double y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    return {top.x + way.x * first - way.y * half, top.y + way.y * first + way.x * half,
            vector(way.y / CrossSection::texels_a_pixel, -way.x / CrossSection::texels_a_pixel),
            vector(way.x * length, way.y * length)};
}

bool LineRows::part(std::span<const LinePoint> line, const Pen& pen) {
    if (pen.period != 0 || line.size() > most_segments + 1 || std::max(pen.reach.x, pen.reach.y) > widest_reach)
        return false;
    bars_.clear();
    masked_.clear();
    for (std::size_t at = 0; at < line.size(); ++at) {
        const Point point = line[at].at;
        if (std::max(std::abs(point.x), std::abs(point.y)) > furthest_point) return false;
        masked_.push_back(rows_between(point.y - pen.reach.y, point.y + pen.reach.y));
        if (at == 0) continue;
        const auto [top, bottom] =
            line[at - 1].at.y < point.y ? std::pair{line[at - 1].at, point} : std::pair{point, line[at - 1].at};
        const RowRange rows = rows_between(top.y + pen.reach.y, bottom.y - pen.reach.y);
        // The masks of its two ends then join.
        if (bottom.y - top.y < 2 * pen.reach.y + least_open_rows) continue;
        const Point way = unit_vector({bottom.x - top.x, bottom.y - top.y});
        const Point half{way.y * pen.reach.x, way.x * pen.reach.y};
        const CrossSection section{floor_to_int(std::sqrt(half.x * half.x + half.y * half.y) * 64 + 0.5),
                                   floor_to_int(std::min(std::abs(way.x), way.y) * 8 + 0.5)};
        bars_.push_back({top, way, rows, section});
    }
    for (std::size_t later = 1; later < bars_.size(); ++later) {
        for (const Bar& earlier : std::span{bars_}.first(later)) mask_meeting(earlier, bars_[later]);
    }
    std::ranges::sort(masked_, {}, &RowRange::first);
    std::size_t last = 0;
    for (const RowRange rows : masked_) {
        if (rows.first >= masked_[last].end + least_open_rows) masked_[++last] = rows;
        masked_[last].end = std::max(masked_[last].end, rows.end);
    }
    masked_.resize(last + 1);
    double open = 0;
    for (std::size_t next = 1; next <= last; ++next) open += masked_[next].first - masked_[next - 1].end;
    // Each mask goes over the whole line again.
    return open > static_cast<double>(last * line.size()) / 2;
}

void LineRows::mask_meeting(const Bar& a, const Bar& b) {
    double top = std::max(a.rows.first, b.rows.first);
    double bottom = std::min(a.rows.end, b.rows.end);
    if (top >= bottom) return;
    const double gap = a.x_at(top) - b.x_at(top);
    const double gain = a.way.x / a.way.y - b.way.x / b.way.y;
    const double least = a.half_row() + b.half_row();
    if (gain == 0 && std::abs(gap) >= least) return;
    if (gain != 0) {
        const double middle = top - gap / gain;
        bottom = std::min(bottom, middle + least / std::abs(gain));
        top = std::max(top, middle - least / std::abs(gain));
    }
    if (top < bottom) masked_.push_back(rows_between(top, bottom));
}

}  // namespace tierline::detail
