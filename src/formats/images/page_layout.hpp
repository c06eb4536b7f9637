#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tierline/geometry.hpp>

namespace tierline::detail {

/// Where pictures go in atlas pages.
struct PageLayout {
    struct Slot {
        std::size_t page = 0;
        IntRect area{};  ///< With a pixel to spare all round, unless it fills its page.
    };
    std::vector<Size> pages;
    std::vector<Slot> slots;
};

/// Gives a slot to each size, in order. Empty sizes get empty slots.
[[nodiscard]] PageLayout lay_out_pages(std::span<const Size> sizes);

}  // namespace tierline::detail
