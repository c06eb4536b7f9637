#include "draw/shapes/arcs.hpp"

#include "draw/shapes/ellipse.hpp"

namespace tierline::detail {
namespace {

/// Calls `visit(way, fraction)` for each corner of the arc's chords, with the fraction of the arc that lies before it.
template <class Visit>
void walk_arc(const ScreenArc& arc, double margin, const Area& window, const Visit& visit) {
    const Ellipse ellipse{arc.centre, arc.radii, margin};
    const int parts = ceil_to_int(std::abs(arc.sweep) / 90);
    const auto way_after = [&](int part) {
        const double turned = part == parts && arc.is_whole() ? 0 : arc.sweep * part / parts;
        const Vec2 way = Angle::degrees(static_cast<float>(arc.from + turned)).direction();
        return unit_vector({way.x, way.y});
    };
    // A sum of powers of two is exact, however the window had them split.
    double done = 0;
    visit(way_after(0), 0.0);
    for (int part = 0; part < parts; ++part) {
        ellipse.flatten(way_after(part), way_after(part + 1), window, [&](Point way, double fraction) {
            done += fraction;
            visit(way, done / parts);
        });
    }
}

/// Whether the inner side of the line would cross itself, where the arc bends more sharply than the pen's tip.
bool is_too_tight(const ScreenArc& arc, const Pen& pen) {
    const double across = arc.radii.x * pen.reach.y;
    const double down = arc.radii.y * pen.reach.x;
    return std::min(across, down) * std::min(across, down) <= std::max(across, down) * pen.reach.x * pen.reach.y;
}

}  // namespace

void fill_arc(const ScreenArc& arc, Contour& contour) {
    contour.promise_simple();
    const Ellipse ellipse{arc.centre, arc.radii};
    Point last = arc.centre;
    walk_arc(arc, 0, contour.window(), [&](Point way, double fraction) {
        if (fraction != 0 || !arc.is_whole()) contour.add_edge(last, ellipse.at(way));
        last = ellipse.at(way);
    });
    if (!arc.is_whole()) contour.add_edge(last, arc.centre);
}

void stroke_arc(const ScreenArc& arc, const Pen& pen, std::vector<LinePoint>& line, Contour& contour) {
    const Ellipse ellipse{arc.centre, arc.radii};
    const double margin = std::max(pen.reach.x, pen.reach.y);
    if (pen.period != 0 || is_too_tight(arc, pen)) {
        line.clear();
        walk_arc(arc, margin, contour.window(),
                 [&](Point way, double fraction) { line.push_back({ellipse.at(way), fraction * arc.length}); });
        stroke(line, arc.is_whole(), pen, contour);
        return;
    }
    contour.promise_simple();
    Point outer;
    Point inner;
    walk_arc(arc, margin, contour.window(), [&](Point way, double fraction) {
        const Point side = pen.side_towards({way.x * arc.radii.y, way.y * arc.radii.x});
        const Point next_outer = pen.edge(ellipse.at(way), side);
        const Point next_inner = pen.edge(ellipse.at(way), {-side.x, -side.y});
        if (fraction != 0) {
            contour.add_edge(outer, next_outer);
            contour.add_edge(next_inner, inner);
        } else if (!arc.is_whole()) {
            contour.add_edge(next_inner, next_outer);
        }
        outer = next_outer;
        inner = next_inner;
    });
    if (!arc.is_whole()) contour.add_edge(outer, inner);
}

}  // namespace tierline::detail
