#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/shapes/coverage.hpp"
#include "draw/shapes/sheets.hpp"

namespace tierline::detail {

/// A rectangle of a shape's pixels, which becomes one quad. Those of a shape do not overlap.
struct MaskPart {
    IntRect area;                         ///< From the corner of the contour's window.
    std::optional<Sheets::Place> source;  ///< None if it is wholly covered.
};

/// Turns one draw's contours into parts.
class Masks {
public:
    /// Valid until the next call. Edges for which the sheets have no room are left out.
    [[nodiscard]] std::span<const MaskPart> make(Contour& contour);

    [[nodiscard]] Sheets& sheets() { return sheets_; }

private:
    void add_as_one_block(Size size);
    void add_in_strips();
    void add_solid(IntRect area);
    void add_strip(const Coverage::Run& run);

    Coverage coverage_;
    Sheets sheets_;
    std::vector<MaskPart> parts_;
    /// The solid parts that reach the bottom of the last band, and of this one, from left to right.
    std::vector<std::size_t> solids_above_, solids_;
};

}  // namespace tierline::detail
