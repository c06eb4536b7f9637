#include "formats/images/page_layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <tierline/formats/atlas.hpp>

// A private copy, so that it cannot clash with a game's own. Its sort leaves no ties, so all platforms pack alike.
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_SORT(first, count, size, compare)                              \
    std::sort((first), (first) + (count), [](const auto& a, const auto& b) { \
        const int order = (compare)(&a, &b);                                 \
        return order != 0 ? order < 0 : a.id < b.id;                         \
    })
#include <stb_rect_pack.h>

namespace tierline::detail {
namespace {

/// Packs a new page from the end of `waiting`, and takes what fits out of it.
void fill_page(std::vector<stbrp_rect>& waiting, PageLayout& layout) {
    // Offering only about a page's worth keeps the work linear in the pictures.
    constexpr std::int64_t enough = std::int64_t{atlas_page_side} * atlas_page_side * 5 / 4;
    std::vector<stbrp_rect> offered;
    std::int64_t area = 0;
    int width = 0;
    for (; !waiting.empty() && area < enough; waiting.pop_back()) {
        offered.push_back(waiting.back());
        area += std::int64_t{waiting.back().w} * waiting.back().h;
        width = std::max(width, waiting.back().w);
    }
    width = std::clamp(static_cast<int>(std::sqrt(static_cast<double>(area)) * 1.2), width, atlas_page_side);

    stbrp_context packer{};
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
    stbrp_init_target(&packer, width, atlas_page_side, nodes.data(), width);
    stbrp_pack_rects(&packer, offered.data(), static_cast<int>(offered.size()));

    Size used;
    std::ranges::reverse(offered);
    for (const stbrp_rect& rect : offered) {
        if (rect.was_packed == 0) {
            waiting.push_back(rect);
            continue;
        }
        layout.slots[static_cast<std::size_t>(rect.id)] = {layout.pages.size(),
                                                           {rect.x + 1, rect.y + 1, rect.w - 2, rect.h - 2}};
        used = {std::max(used.width, rect.x + rect.w), std::max(used.height, rect.y + rect.h)};
    }
    layout.pages.push_back(used);
}

}  // namespace

PageLayout lay_out_pages(std::span<const Size> sizes) {
    PageLayout layout;
    layout.slots.resize(sizes.size());
    std::vector<stbrp_rect> waiting;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        const auto [width, height] = sizes[index];
        if (width <= 0 || height <= 0) continue;
        if (std::max(width, height) + 2 > atlas_page_side) {
            layout.slots[index] = {layout.pages.size(), {0, 0, width, height}};
            layout.pages.push_back(sizes[index]);
        } else {
            waiting.push_back({static_cast<int>(index), width + 2, height + 2, 0, 0, 0});
        }
    }
    std::ranges::sort(waiting, {}, [](const stbrp_rect& rect) { return std::pair{rect.h, -rect.id}; });
    while (!waiting.empty()) fill_page(waiting, layout);
    return layout;
}

}  // namespace tierline::detail
