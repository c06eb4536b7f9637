#pragma once

// Away from its corners and from its other segments, a segment of a line is a bar. One slanted quad shows that, from a
// picture of its cross-section, so it needs no mask.

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/shapes/stroker.hpp"

namespace tierline::detail {

/// Rows of pixels, from the first up to the end.
struct RowRange {
    double first = 0, end = 0;
};

/// How much a bar covers of a pixel, by how far from its middle the pixel's centre lies.
struct CrossSection {
    static constexpr int texels_a_pixel = 8;

    int half_width = 0;  ///< In 64ths of a pixel.
    int slant = 0;       ///< The sine of its angle to the nearest axis, in eighths.

    /// In pixels: the distance at which nothing is left.
    [[nodiscard]] double reach() const { return half_width / 64.0 + 0.75; }
    [[nodiscard]] int texels() const { return 2 * ceil_to_int(reach() * texels_a_pixel) + 1; }
    /// Writes a byte for each texel.
    void paint(std::uint8_t* coverage) const;
};

struct Bar {
    Point top, way;  ///< Its upper end, and the unit vector down along it.
    RowRange rows;
    CrossSection section;

    [[nodiscard]] double x_at(double y) const { return top.x + (y - top.y) * way.x / way.y; }
    /// How far it reaches from there along a row.
    [[nodiscard]] double half_row() const { return (section.reach() + 0.25) / way.y; }
    /// Takes the cross-section's texels to pixels. The quad reaches past `some`, so it must be clipped to them.
    [[nodiscard]] Transform transform_for(RowRange some) const;
};

/// Parts a solid line's rows into those that need a mask, and those in which it is only bars that do not touch.
/// That depends on the whole line, and on no window.
class LineRows {
public:
    /// Returns false if the line should be one mask. Cost: O(segments²), and it takes no more than 64.
    [[nodiscard]] bool part(std::span<const LinePoint> line, const Pen& pen);

    /// From the top down.
    [[nodiscard]] std::span<const RowRange> masked() const { return masked_; }
    /// Calls `visit(bar, rows)` for all the rest.
    template <class Visit>
    void for_each_bar(const Visit& visit) const {
        for (const Bar& bar : bars_) {
            for (std::size_t next = 1; next < masked_.size(); ++next) {
                const RowRange open{masked_[next - 1].end, masked_[next].first};
                if (open.first >= bar.rows.first && open.end <= bar.rows.end) visit(bar, open);
            }
        }
    }

private:
    void mask_meeting(const Bar& a, const Bar& b);

    std::vector<Bar> bars_;
    std::vector<RowRange> masked_;
};

}  // namespace tierline::detail
