#include "draw/shapes/stroker.hpp"

#include <array>
#include <optional>
#include <utility>

#include "draw/shapes/ellipse.hpp"

namespace tierline::detail {
namespace {

Point opposite(Point way) {
    return {-way.x, -way.y};
}

/// The area in which the pen must stand to touch this one.
Area within_reach(const Area& area, const Pen& pen) {
    return area.widened(std::max(pen.reach.x, pen.reach.y) + 1);
}

struct LineStretch {
    double first = 0, last = 0;
};

/// The distances along a line between which one of its segments lies in an area.
std::optional<LineStretch> stretch_in(const Area& area, const LinePoint& from, const LinePoint& to) {
    if (!area.overlaps(area_between(from.at, to.at))) return std::nullopt;
    LineStretch fractions{0, 1};
    const auto limit = [&](double start, double way, double low, double high) {
        if (way == 0) return;
        fractions.first = std::max(fractions.first, ((way > 0 ? low : high) - start) / way);
        fractions.last = std::min(fractions.last, ((way > 0 ? high : low) - start) / way);
    };
    limit(from.at.x, to.at.x - from.at.x, area.left, area.right);
    limit(from.at.y, to.at.y - from.at.y, area.top, area.bottom);
    if (fractions.first > fractions.last) return std::nullopt;
    const double size = to.along - from.along;
    return LineStretch{from.along + fractions.first * size, from.along + fractions.last * size};
}

class Stroker {
public:
    Stroker(const Pen& pen, Contour& contour)
        : pen_(pen), contour_(contour), reached_(within_reach(contour.window(), pen)) {}

    void add_segment(const LinePoint& from, const LinePoint& to, Point side) {
        const std::optional<LineStretch> seen = stretch_in(reached_, from, to);
        if (!seen) return;
        if (pen_.period == 0) {
            add_bar(from.at, to.at, side);
            return;
        }
        const auto point_at = [&](double along) {
            if (along >= to.along) return to.at;
            const double fraction = (along - from.along) / (to.along - from.along);
            return Point{from.at.x + (to.at.x - from.at.x) * fraction, from.at.y + (to.at.y - from.at.y) * fraction};
        };
        const std::int64_t last = dash_before(seen->last);
        for (std::int64_t dash = dash_before(seen->first); dash <= last; ++dash) {
            const double start = std::max(start_of(dash), from.along);
            const double end = std::min(start_of(dash) + pen_.dash, to.along);
            if (start < end) add_bar(point_at(start), point_at(end), side);
        }
    }

    /// Fills the outside of a corner, if a dash goes around it. `arrives` and `leaves` are its distances along the
    /// line.
    void add_corner(Point at, double arrives, double leaves, Point from, Point to) {
        if (!reached_.contains(at)) return;
        if (pen_.period != 0) {
            const double before = arrives - start_of(dash_before(arrives));
            if (before <= 0 || before > pen_.dash || leaves - start_of(dash_before(leaves)) >= pen_.dash) return;
        }
        if (from.x * to.y - from.y * to.x < 0) from = opposite(std::exchange(to, opposite(from)));
        const Ellipse tip{at, pen_.reach};
        Point last = at;
        const auto go_to = [&](Point way, double /*fraction*/) {
            contour_.add_edge(last, tip.at(way));
            last = tip.at(way);
        };
        go_to(from, 0);
        if (from.x * to.x + from.y * to.y < 0) {
            const Point quarter{-from.y, from.x};
            tip.flatten(from, quarter, contour_.window(), go_to);
            from = quarter;
        }
        tip.flatten(from, to, contour_.window(), go_to);
        contour_.add_edge(last, at);
    }

private:
    [[nodiscard]] std::int64_t dash_before(double along) const {
        return floor_to_int64((along - pen_.offset) / pen_.period);
    }
    [[nodiscard]] double start_of(std::int64_t dash) const {
        return pen_.offset + static_cast<double>(dash) * pen_.period;
    }
    void add_bar(Point from, Point to, Point side) {
        contour_.add_loop(std::array{pen_.edge(from, side), pen_.edge(to, side), pen_.edge(to, opposite(side)),
                                     pen_.edge(from, opposite(side))});
    }

    const Pen& pen_;
    Contour& contour_;
    Area reached_;
};

}  // namespace

Point Pen::side_towards(Point normal) const {
    return unit_vector({normal.x * reach.x, normal.y * reach.y});
}

void stroke(std::span<const LinePoint> line, bool is_closed, const Pen& pen, Contour& contour) {
    Stroker stroker{pen, contour};
    std::optional<Point> first_side;
    Point last_side;
    for (std::size_t at = 1; at < line.size(); ++at) {
        const LinePoint& from = line[at - 1];
        const LinePoint& to = line[at];
        const Point side = pen.side_towards({to.at.y - from.at.y, from.at.x - to.at.x});
        if (side.x == 0 && side.y == 0) continue;
        if (first_side) {
            stroker.add_corner(from.at, from.along, from.along, last_side, side);
        } else {
            first_side = side;
        }
        stroker.add_segment(from, to, side);
        last_side = side;
    }
    if (is_closed && first_side) stroker.add_corner(line.front().at, line.back().along, 0, last_side, *first_side);
}

void stroke_curve(std::span<const LinePoint> line, bool is_closed, const Pen& pen, Contour& contour) {
    contour.promise_simple();
    const std::size_t last = line.size() - 1;
    Point left;
    Point right;
    for (std::size_t at = 0; at <= last; ++at) {
        const bool is_joint = is_closed && (at == 0 || at == last);
        const Point before = line[is_joint ? last - 1 : at - std::min<std::size_t>(at, 1)].at;
        const Point after = line[is_joint ? 1 : std::min(at + 1, last)].at;
        const Point side = pen.side_towards({after.y - before.y, before.x - after.x});
        const Point next_left = pen.edge(line[at].at, side);
        const Point next_right = pen.edge(line[at].at, opposite(side));
        if (at != 0) {
            contour.add_edge(left, next_left);
            contour.add_edge(next_right, right);
        } else if (!is_closed) {
            contour.add_edge(next_right, next_left);
        }
        left = next_left;
        right = next_right;
    }
    if (!is_closed) contour.add_edge(left, right);
}

double count_dashes(std::span<const LinePoint> line, const Pen& pen, const Area& area) {
    double inside = 0;
    for (std::size_t at = 1; at < line.size(); ++at) {
        if (const std::optional<LineStretch> seen = stretch_in(within_reach(area, pen), line[at - 1], line[at]))
            inside += seen->last - seen->first;
    }
    return inside / pen.period;
}

}  // namespace tierline::detail
