#include "formats/map/editor_order.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <tierline/tile_layer.hpp>

#include "order/box_rules.hpp"
#include "scene/space/projection.hpp"

namespace tierline::detail {

EditorOrder::EditorOrder(Projection projection, Sort sort, float usual_side)
    : projection_(projection),
      sort_(sort == Sort::by_box && !projection.is_isometric() ? Sort::by_y : sort),
      square_side_(std::max(2 * usual_side, 16.0F)) {}

EditorOrder::Depth EditorOrder::depth_of(const MapPiece& piece, float nearer) const {
    const Vec3 at = piece.at + towards_eye(projection_) * nearer;
    const Box box = placed(piece.box, at);
    return {with_slack(box), sort_ == Sort::by_box ? box_key(box) : ground_y(projection_, at)};
}

Edges EditorOrder::area_of(const MapPiece& piece) const {
    if (sort_ != Sort::by_box) return piece.ink.bounds();
    Edges area = Hexagon::of(placed(piece.box, piece.at)).edges();
    area.top *= projection_.k();
    area.bottom *= projection_.k();
    area.add(piece.ink.outline());
    // Rounding can make pictures that touch overlap.
    return {area.left - 1, area.top - 1, area.right + 1, area.bottom + 1};
}

float EditorOrder::shortfall(const Depth& own, const Depth& other) const {
    const bool by_box = sort_ == Sort::by_box;
    const bool is_behind = by_box && axis_apart(own.box, other.box);
    if (own.key >= other.key && !is_behind) return 0;
    double way = other.key - own.key;
    if (by_box) way *= rise_of(projection_) / 3;
    if (is_behind) {
        const Vec3 gap = other.box.min - own.box.max;
        way = std::max<double>(way, std::max({gap.x, gap.y, gap.z}) * rise_of(projection_));
    }
    // By more than rounding can undo, and in steps that add exactly to the places that editors give.
    const double size = std::abs(own.box.max.x) + std::abs(own.box.max.y) + std::abs(own.box.max.z) + way;
    constexpr double step = 0x1p-6;
    return static_cast<float>(
        std::ceil((way + (step / 2 + size * 0x1p-20) * std::max(rise_of(projection_), 1.0F)) / step) * step);
}

bool EditorOrder::must_pass(const MapPiece& piece, const Depth& own, const Settled& other) {
    if (shortfall(own, other.depth) == 0) return false;
    const bool is_in_front = sort_ == Sort::by_box && axis_apart(other.depth.box, own.box);
    const bool belies_keys = is_in_front || own.key >= other.depth.key;
    if (other.has_own_box && is_in_front) return false;
    return (belies_keys && !other.has_own_box) || piece.ink.overlaps(other.ink, work_);
}

template <class Visit>
bool EditorOrder::for_each_square(const Edges& area, const Visit& visit) const {
    const auto square = [this](float edge) { return floor_to_int(edge / square_side_); };
    const Cell first{square(area.left), square(area.top)};
    const Cell last{square(area.right), square(area.bottom)};
    constexpr double most = 1024;
    if ((1.0 + last.x - first.x) * (1.0 + last.y - first.y) > most) return false;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x)
            visit(std::uint64_t{static_cast<std::uint32_t>(y)} << 32U | static_cast<std::uint32_t>(x));
    }
    return true;
}

void EditorOrder::find_neighbours(const Edges& area) {
    neighbours_.clear();
    ++searches_;
    if (area.empty()) return;
    const auto consider = [&](std::uint32_t index) {
        Settled& other = pieces_[index];
        ++work_;
        if (std::exchange(other.last_search, searches_) != searches_ && other.area.overlaps(area))
            neighbours_.push_back(index);
    };
    const bool is_small = for_each_square(area, [&](std::uint64_t key) {
        if (const auto found = by_square_.find(key); found != by_square_.end())
            std::ranges::for_each(found->second, consider);
    });
    std::ranges::for_each(large_, consider);
    for (std::uint32_t index = 0; !is_small && index < pieces_.size(); ++index) consider(index);
}

bool EditorOrder::is_overworked() const {
    constexpr std::int64_t for_any_map = std::int64_t{1} << 28U;
    constexpr std::int64_t for_each_piece = 4096;
    return work_ > for_any_map + for_each_piece * searches_;
}

bool EditorOrder::covers_any(const MapPiece& piece) {
    if (is_overworked()) return true;
    find_neighbours(piece.ink.bounds());
    return std::ranges::any_of(neighbours_,
                               [&](std::uint32_t index) { return piece.ink.overlaps(pieces_[index].ink, work_); });
}

float EditorOrder::settle(const MapPiece& piece, float nearer, bool is_shown) {
    const bool is_fixed =
        sort_ == Sort::by_creation || sort_ == Sort::by_depth || (sort_ == Sort::by_box && piece.has_own_box);
    if (is_fixed) nearer = 0;
    const Edges area = area_of(piece);
    Depth depth = depth_of(piece, nearer);
    const auto pass = [&](const Depth& other) {
        nearer += shortfall(depth, other);
        depth = depth_of(piece, nearer);
    };
    if (!is_fixed && !is_overworked()) {
        find_neighbours(area);
        // Passing one neighbour can leave it at odds with another. Each is passed only once.
        for (std::size_t index = 0; index < neighbours_.size() && !is_overworked(); ++work_) {
            if (!must_pass(piece, depth, pieces_[neighbours_[index++]])) continue;
            pass(pieces_[neighbours_[index - 1]].depth);
            neighbours_.erase(neighbours_.begin() + static_cast<std::ptrdiff_t>(std::exchange(index, 0) - 1));
        }
    }
    if (!is_fixed && is_overworked() && nearest_) pass(*nearest_);
    if (is_shown && !area.empty() && finite(area.rect())) keep(piece, area, depth);
    return nearer;
}

void EditorOrder::keep(const MapPiece& piece, const Edges& area, const Depth& depth) {
    const Depth before = nearest_.value_or(depth);
    const Vec3 corner = greatest_of(before.box.min, depth.box.min);
    nearest_ = {{corner, {HUGE_VALF, HUGE_VALF, HUGE_VALF}}, std::max(before.key, depth.key)};
    if (is_overworked()) return;
    const auto index = static_cast<std::uint32_t>(pieces_.size());
    pieces_.push_back({piece.ink, area, depth, sort_ == Sort::by_box && piece.has_own_box});
    const bool is_small = for_each_square(area, [&](std::uint64_t key) {
        by_square_[key].push_back(index);
        ++work_;
    });
    if (!is_small) large_.push_back(index);
}

}  // namespace tierline::detail
