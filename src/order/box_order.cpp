#include <tierline/box_order.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

#include <tierline/sorter.hpp>

#include "order/box_rules.hpp"
#include "order/box_walk.hpp"
#include "order/knot_solver.hpp"

namespace tierline {
namespace {

/// Sums of a few coordinates within this limit cannot overflow.
bool takes_part(const Box& box) {
    const auto in_order = [](float min, float max) { return -1e30F <= min && min <= max && max <= 1e30F; };
    return in_order(box.min.x, box.max.x) && in_order(box.min.y, box.max.y) && in_order(box.min.z, box.max.z);
}

/// As `depth_bits`, for a double.
DepthKey key_bits(double key) {
    constexpr DepthKey sign = DepthKey{1} << 63U;
    const auto bits = std::bit_cast<DepthKey>(key);
    return (bits & sign) != 0 ? sign - (bits & ~sign) : sign + bits;
}

detail::Edges picture_of(std::span<const Rect> pictures, std::size_t index) {
    if (index >= pictures.size()) return {};
    const Rect picture = pictures[index];
    return picture.width > 0 && picture.height > 0 && detail::finite(picture) ? detail::Edges::of(picture)
                                                                              : detail::Edges{};
}

BoxSlice whole_box(std::uint32_t index) {
    return {index, -HUGE_VALF, HUGE_VALF};
}

}  // namespace

struct BoxSorter::State {
    std::vector<DepthKey> keys;
    Sorter sorter;
    std::vector<detail::Solid> solids;
    std::vector<std::uint32_t> ranks;
    detail::BoxWalk walk;
    detail::KnotSolver solver;
    std::vector<BoxSlice> slices;

    /// Fills `solids` and `ranks`, and returns the indices of the boxes that take no part.
    std::span<const std::uint32_t> rank(std::span<const Box> boxes, std::span<const Rect> pictures) {
        keys.resize(boxes.size());
        std::size_t count = 0;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const bool sound = takes_part(boxes[i]);
            keys[i] = sound ? key_bits(detail::box_key(boxes[i])) : ~DepthKey{0};
            count += sound ? 1 : 0;
        }
        const std::span<const std::uint32_t> by_key = sorter.sort(keys);
        solids.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t later = by_key[std::min(i + 16, count - 1)];
            detail::prefetch(&boxes[later]);
            if (later < pictures.size()) detail::prefetch(&pictures[later]);
            solids[i] = {boxes[by_key[i]], picture_of(pictures, by_key[i]), by_key[i]};
        }
        ranks.resize(count);
        std::iota(ranks.begin(), ranks.end(), 0U);
        return by_key.subspan(count);
    }

    void sort(std::span<const Box> boxes, std::span<const Rect> pictures) {
        const std::span<const std::uint32_t> left_out = rank(boxes, pictures);
        walk.by_all_rules(solids, ranks);

        slices.clear();
        detail::make_room(slices, boxes.size());
        const std::span<const std::uint32_t> order = walk.order();
        std::size_t next = 0;
        const auto add_whole_until = [&](std::size_t end) {
            for (; next < end; ++next) slices.push_back(whole_box(solids[order[next]].index));
        };
        for (const detail::BoxWalk::Knot& knot : walk.knots()) {
            add_whole_until(knot.begin);
            solver.solve(solids, order.subspan(knot.begin, knot.end - knot.begin), slices);
            next = knot.end;
        }
        add_whole_until(order.size());
        for (const std::uint32_t index : left_out) slices.push_back(whole_box(index));
    }
};

BoxSorter::BoxSorter() = default;
BoxSorter::BoxSorter(BoxSorter&& other) noexcept = default;
BoxSorter& BoxSorter::operator=(BoxSorter&& other) noexcept = default;
BoxSorter::~BoxSorter() = default;

std::span<const BoxSlice> BoxSorter::sort(std::span<const Box> boxes, std::span<const Rect> pictures) {
    if (!state_) state_ = std::make_unique<State>();
    state_->sort(boxes, pictures);
    return state_->slices;
}

std::vector<BoxSlice> order_boxes(std::span<const Box> boxes) {
    BoxSorter sorter;
    const std::span<const BoxSlice> slices = sorter.sort(boxes);
    return {slices.begin(), slices.end()};
}

}  // namespace tierline
