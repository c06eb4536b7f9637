#include "formats/images/page_layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tierline/formats/atlas.hpp>

namespace tierline::detail {
namespace {

/// About square, where all fits in one page.
int page_width_for(std::span<const Size> sizes, std::span<const std::size_t> shared) {
    std::int64_t area = 0;
    int widest = 0;
    for (const std::size_t index : shared) {
        area += std::int64_t{sizes[index].width + 2} * (sizes[index].height + 2);
        widest = std::max(widest, sizes[index].width + 2);
    }
    return std::clamp(static_cast<int>(std::sqrt(static_cast<double>(area)) * 1.2), widest, atlas_page_side);
}

}  // namespace

std::optional<IntRect> PageRows::take(Size size) {
    const int width = size.width + 2;
    const int height = size.height + 2;
    const bool starts_row = left_ + width > room_.width;
    const int top = starts_row ? used_.height : top_;
    if (width > room_.width || top + height > room_.height) return std::nullopt;
    top_ = top;
    left_ = (starts_row ? 0 : left_) + width;
    used_ = {std::max(used_.width, left_), std::max(used_.height, top + height)};
    return IntRect{left_ - width + 1, top + 1, size.width, size.height};
}

PageLayout lay_out_pages(std::span<const Size> sizes) {
    PageLayout layout;
    layout.slots.resize(sizes.size());
    std::vector<std::size_t> shared;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const auto [width, height] = sizes[index];
        if (width <= 0 || height <= 0) continue;
        if (std::max(width, height) + 2 > atlas_page_side) {
            layout.slots[index] = {layout.pages.size(), {0, 0, width, height}};
            layout.pages.push_back(sizes[index]);
        } else {
            shared.push_back(index);
        }
    }
    // The pictures of a row are then about as tall as each other.
    std::ranges::stable_sort(shared, std::greater{}, [&](std::size_t index) { return sizes[index].height; });
    const Size room{page_width_for(sizes, shared), atlas_page_side};
    for (auto next = shared.begin(); next != shared.end();) {
        PageRows rows{room};
        for (; next != shared.end(); ++next) {
            const std::optional<IntRect> area = rows.take(sizes[*next]);
            if (!area) break;
            layout.slots[*next] = {layout.pages.size(), *area};
        }
        layout.pages.push_back(rows.used());
    }
    return layout;
}

void extrude(std::span<Color> page, int page_width, IntRect slot) {
    if (slot.x == 0) return;
    const auto at = [&](int x, int y) { return page.begin() + std::ptrdiff_t{y} * page_width + x; };
    const int right = slot.x + slot.width;
    const int bottom = slot.y + slot.height;
    for (int y = slot.y; y < bottom; ++y) {
        *at(slot.x - 1, y) = *at(slot.x, y);
        *at(right, y) = *at(right - 1, y);
    }
    std::copy_n(at(slot.x - 1, slot.y), slot.width + 2, at(slot.x - 1, slot.y - 1));
    std::copy_n(at(slot.x - 1, bottom - 1), slot.width + 2, at(slot.x - 1, bottom));
}

}  // namespace tierline::detail
