#include "order/box_orderer.hpp"

#include <algorithm>
#include <bit>

namespace tierline::detail {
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

Edges picture_of(std::span<const Rect> pictures, std::size_t index) {
    if (index >= pictures.size()) return {};
    const Rect picture = pictures[index];
    return picture.width > 0 && picture.height > 0 && finite(picture) ? Edges::of(picture) : Edges{};
}

BoxSlice whole_box(std::uint32_t index) {
    return {index, -HUGE_VALF, HUGE_VALF};
}

}  // namespace

std::span<const std::uint32_t> BoxOrderer::rank(std::span<const Box> boxes, std::span<const Rect> pictures) {
    keys_.resize(boxes.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const bool sound = takes_part(boxes[i]);
        keys_[i] = sound ? key_bits(box_key(boxes[i])) : ~DepthKey{0};
        count += sound ? 1 : 0;
    }
    const std::span<const std::uint32_t> by_key = sorter_.sort(keys_);
    solids_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t later = by_key[std::min(i + 16, count - 1)];
        prefetch(&boxes[later]);
        if (later < pictures.size()) prefetch(&pictures[later]);
        const Box& box = boxes[by_key[i]];
        solids_[i] = {touching_ == Touching::nearly ? with_slack(box) : box, picture_of(pictures, by_key[i]),
                      by_key[i]};
    }
    return by_key.subspan(count);
}

std::span<const BoxSlice> BoxOrderer::sort(std::span<const Box> boxes, std::span<const Rect> pictures) {
    const std::span<const std::uint32_t> left_out = rank(boxes, pictures);
    const std::span<const std::uint32_t> doubtful = sweep_.find_doubtful(solids_);
    walk_.by_all_rules(solids_, doubtful);

    slices_.clear();
    make_room(slices_, boxes.size());
    const std::span<const std::uint32_t> order = walk_.order();
    std::span<const BoxWalk::Component> components = walk_.components();
    is_placed_.assign(doubtful.empty() ? 0 : solids_.size(), false);
    std::size_t next = 0;
    auto next_doubtful = doubtful.begin();
    for (std::uint32_t rank = 0; rank < solids_.size(); ++rank) {
        if (next_doubtful == doubtful.end() || *next_doubtful != rank) {
            slices_.push_back(whole_box(solids_[rank].index));
            continue;
        }
        // In its turn, a doubtful box comes with all that the walk has put before it.
        for (++next_doubtful; !is_placed_[rank];) {
            const bool is_component = !components.empty() && components[0].begin == next;
            const std::span<const std::uint32_t> placed =
                order.subspan(next, is_component ? components[0].end - next : 1);
            is_component ? solver_.solve(solids_, placed, slices_)
                         : slices_.push_back(whole_box(solids_[placed[0]].index));
            for (const std::uint32_t member : placed) is_placed_[member] = true;
            next += placed.size();
            components = components.subspan(is_component ? 1 : 0);
        }
    }
    for (const std::uint32_t index : left_out) slices_.push_back(whole_box(index));
    return slices_;
}

}  // namespace tierline::detail
