#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tierline/surface.hpp>

#include "cpu/plan.hpp"
#include "draw/list/background_tracker.hpp"

namespace tierline::cpu {

/// The pixels that a renderer keeps between frames: the ground, and in each bin the static items that come first over
/// it. A bin is one block of the ground's cells.
class BackgroundCache {
public:
    /// Starts a render. Null if nothing is kept in this one; the calls below are then not for it.
    [[nodiscard]] const detail::Ground* begin(const DrawList& list, std::span<const Quad> quads, Size target,
                                              const RenderOptions& options);
    /// `over` holds the quads that follow the ground's, in bins that lie on its grid.
    void find_stale(const DrawList& list, const Plan& over);
    /// Says that all stale cells are drawn.
    void commit() { keeper_.commit(); }

    /// The items of that plan with a lower index are kept in this bin.
    [[nodiscard]] std::uint32_t end_of_kept_items(std::size_t bin) const { return ends_[bin]; }
    /// Calls `visit(area)` for each run of a bin's cells that must be drawn again.
    template <class Visit>
    void for_each_stale(PackedRect bin, const Visit& visit) const {
        const PackedRect cells = ground_->grid().cells_of(bin);
        for (PackedRect stale = cells; stale.top < cells.bottom; stale.top = ++stale.bottom) {
            stale.bottom = stale.top;
            while (stale.bottom < cells.bottom && ground_->is_stale(cells.left, stale.bottom)) ++stale.bottom;
            if (stale.bottom != stale.top) visit(ground_->grid().pixels_of(stale));
        }
    }
    /// All that is kept of the bin in which some pixels lie.
    [[nodiscard]] Color* bin_of(PackedRect area);
    /// Where some pixels of one bin are kept.
    [[nodiscard]] Surface window(PackedRect area);

private:
    struct alignas(64) Bin {
        std::array<Color, bin_pixels> pixels;
    };

    detail::BackgroundTracker keeper_;
    const detail::Ground* ground_ = nullptr;
    std::array<std::vector<Bin>, detail::BackgroundTracker::most_stores> stores_;
    std::vector<std::uint32_t> ends_;
};

}  // namespace tierline::cpu
