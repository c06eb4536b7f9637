#include "draw/shapes/shape_pages.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/memory.hpp"
#include "core/shrink_policy.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {
namespace {

void whiten(std::span<const std::uint8_t> coverage, Color* pixels) {
    for (const std::uint8_t covered : coverage) *pixels++ = {covered, covered, covered, covered};
}

bool shows_sheet(const Image& page, std::span<const std::uint8_t> sheet) {
    const std::span<const Color> pixels = page.texture().bitmap.pixels();
    std::array<Color, Sheets::width> row;
    for (std::size_t start = 0; start < sheet.size(); start += row.size()) {
        whiten(sheet.subspan(start, row.size()), row.data());
        if (std::memcmp(row.data(), &pixels[start], sizeof row) != 0) return false;
    }
    return true;
}

}  // namespace

ShapePages::Numbers ShapePages::show(const Sheets& sheets, Assets& assets, DrawList& list) {
    Numbers numbers{};
    // Those that are still right go first, so that the list holds them before a free page is looked for.
    for (std::size_t sheet = 0; sheet < sheets.count(); ++sheet) {
        const auto same = std::ranges::find_if(
            pages_, [&](const Page& page) { return shows_sheet(page.image, sheets.bytes(sheet)); });
        numbers[sheet] = no_index;
        if (same == pages_.end()) continue;
        same->idle_draws = 0;
        numbers[sheet] = list.use(same->image);
    }
    for (std::size_t sheet = 0; sheet < sheets.count(); ++sheet) {
        if (numbers[sheet] != no_index) continue;
        const std::span bytes = sheets.bytes(sheet);
        Page& page = free_page(assets);
        whiten(bytes, page.image.edit({0, 0, Sheets::width, static_cast<int>(bytes.size() / Sheets::width)}).data());
        page.idle_draws = 0;
        numbers[sheet] = list.use(page.image);
    }
    return numbers;
}

ShapePages::Page& ShapePages::free_page(Assets& assets) {
    const auto unheld =
        std::ranges::find_if(pages_, [](const Page& page) { return !ImageAccess::data(page.image)->is_held(); });
    if (unheld != pages_.end()) return *unheld;
    if (pages_.size() == most_pages) pages_.erase(pages_.begin());
    return pages_.emplace_back(Page{*assets.add_image(Bitmap{{Sheets::width, Sheets::height}})});
}

bool ShapePages::age() {
    for (Page& page : pages_) ++page.idle_draws;
    return std::erase_if(pages_, [](const Page& page) { return page.idle_draws > ShrinkPolicy::rounds; }) != 0;
}

}  // namespace tierline::detail
