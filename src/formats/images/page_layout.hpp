#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <tierline/color.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/geometry.hpp>

namespace tierline::detail {

/// Fills one page, row by row.
class PageRows {
public:
    explicit PageRows(Size room = {}) : room_(room) {}

    /// A slot with a pixel to spare all around, if there is room.
    [[nodiscard]] TIERLINE_FORMATS_API std::optional<IntRect> take(Size size);
    [[nodiscard]] Size used() const { return used_; }

private:
    Size room_, used_;
    int left_ = 0, top_ = 0;
};

/// Where pictures go in atlas pages.
struct PageLayout {
    struct Slot {
        std::size_t page = 0;
        IntRect area{};  ///< With a pixel to spare all around, unless it fills its page.
    };
    std::vector<Size> pages;
    std::vector<Slot> slots;
};

/// Gives a slot to each size, in order. Empty sizes get empty slots.
[[nodiscard]] PageLayout lay_out_pages(std::span<const Size> sizes);

/// Repeats the pixels at a slot's edges in those that it has to spare.
TIERLINE_FORMATS_API void extrude(std::span<Color> page, int page_width, IntRect slot);

}  // namespace tierline::detail
