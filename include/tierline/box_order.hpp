#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/geometry.hpp>

// The draw order of boxes in an isometric picture, seen down the diagonal from (+1, +1, +1).
//
// P is behind Q if P's max <= Q's min on some axis, and the reverse holds on none. For two boxes that meet on screen:
//
// 1. If their outlines overlap, the one behind draws first. Where such pairs form a cycle, the cycle's boxes are cut
//    into vertical slices. Boxes that pass through each other can form a cycle that no cut opens: one pair gives way.
// 2. If only their pictures overlap, the one behind draws first too.
// 3. If neither is behind, the smaller key draws first, and then the smaller index. The key is the x and y of the
//    centre plus min z.
//
// Rules 2 and 3 never cause a cut. They give way only to open a cycle, the pairs of the highest index first.
//
// Limits, for a group of n boxes that cycles tie together. It gets at most 17 n + 4096 slices, or 2 n + 4096 if it is
// a pile that fills its bounds more than 8 times over; cycles that would need more stay uncut. If its slices meet in
// more than 128 n pairs, rules 2 and 3 may give way anywhere in it.
//
// A box with a NaN, a coordinate past 1e30 either way, or a min past its max takes no part: such boxes come last,
// whole, by index.

namespace tierline {

/// Draw the part of box number `box` with left <= x - y < right. A box's slices tile the whole line, so its outer
/// edges are infinite, and a box that is not cut has one slice.
struct BoxSlice {
    std::uint32_t box;
    float left, right;
    friend constexpr bool operator==(const BoxSlice&, const BoxSlice&) = default;
};

/// The slices of fewer than 2^27 boxes, far to near. To order every frame, a `BoxSorter` is cheaper.
[[nodiscard]] TIERLINE_API std::vector<BoxSlice> order_boxes(std::span<const Box> boxes);

/// Orders boxes, and keeps its memory between calls.
class TIERLINE_API BoxSorter {
public:
    BoxSorter();
    BoxSorter(BoxSorter&& other) noexcept;
    BoxSorter& operator=(BoxSorter&& other) noexcept;
    ~BoxSorter();

    /// As `order_boxes`; valid until the next call. `pictures[i]` is what box i's art covers, in units where x is
    /// x - y and y is x + y - 2z. A picture that is missing, empty or not finite covers nothing.
    /// Cost: about O(n log n), and up to about n^1.5 for a tangled pile; O(n) memory, and no allocation once warm.
    [[nodiscard]] std::span<const BoxSlice> sort(std::span<const Box> boxes, std::span<const Rect> pictures = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tierline
