#include <tierline/box_order.hpp>

#include "order/box_orderer.hpp"

namespace tierline {

struct BoxSorter::State : detail::BoxOrderer {};

BoxSorter::BoxSorter() = default;
BoxSorter::BoxSorter(BoxSorter&& other) noexcept = default;
BoxSorter& BoxSorter::operator=(BoxSorter&& other) noexcept = default;
BoxSorter::~BoxSorter() = default;

std::span<const BoxSlice> BoxSorter::sort(std::span<const Box> boxes, std::span<const Rect> pictures) {
    if (!state_) state_ = std::make_unique<State>();
    return state_->sort(boxes, pictures);
}

std::vector<BoxSlice> order_boxes(std::span<const Box> boxes) {
    BoxSorter sorter;
    const std::span<const BoxSlice> slices = sorter.sort(boxes);
    return {slices.begin(), slices.end()};
}

}  // namespace tierline
