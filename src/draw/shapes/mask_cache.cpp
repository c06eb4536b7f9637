#include "draw/shapes/mask_cache.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"
#include "core/shrink_policy.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {

bool MaskCache::begin() {
    ++draws_;
    float used = 0;
    bool has_lost_masks = shown_parts_ != parts_.size();
    bool has_freed = false;
    for (Page& page : pages_) {
        used += page.pixels;
        page.idle_draws = page.pixels > 0 ? 0 : page.idle_draws + 1;
        page.worth = std::max(page.worth * 0.875F, std::exchange(page.pixels, 0.F));
        if (!page.image || page.idle_draws < ShrinkPolicy::rounds) continue;
        page = {};
        has_lost_masks = has_freed = true;
    }
    demand_ = std::max(demand_ * 0.97F, used);
    if (keep_within_budget() || has_lost_masks) drop_lost_masks();
    return has_freed;
}

bool MaskCache::keep_within_budget() {
    const auto budget = static_cast<std::ptrdiff_t>(4 + 3 * demand_ / (Sheets::width * Sheets::height));
    const std::ptrdiff_t extra = std::ranges::count(pages_, true, &Page::has_masks) - budget;
    const auto worth = [](const Page& page) { return page.has_masks ? page.worth : HUGE_VALF; };
    for (std::ptrdiff_t dropped = 0; dropped < extra; ++dropped)
        std::ranges::min_element(pages_, {}, worth)->has_masks = false;
    return extra > 0;
}

void MaskCache::drop_lost_masks() noexcept {
    const auto is_lost = [this](const MaskPart& part) {
        return part.source && (part.source->sheet < first_page || !pages_[part.source->sheet - first_page].has_masks);
    };
    std::size_t kept = 0;
    shown_parts_ = 0;
    index_.clear();
    for (Known known : known_) {
        const std::span parts = parts_of(known);
        if (std::ranges::any_of(parts, is_lost)) continue;
        if (known.first != shown_parts_) std::ranges::copy(parts, parts_.data() + shown_parts_);
        known.first = std::exchange(shown_parts_, shown_parts_ + known.count);
        index_.set(known.key, static_cast<std::uint32_t>(kept));
        known_[kept++] = known;
    }
    known_.resize(kept);
    parts_.resize(shown_parts_);
}

void MaskCache::note_use(std::span<const MaskPart> parts) {
    for (const auto& [area, source] : parts) {
        if (source && source->sheet >= first_page)
            pages_[source->sheet - first_page].pixels += static_cast<float>(area.width * area.height);
    }
}

std::optional<std::span<const MaskPart>> MaskCache::find(MaskKey key) {
    const std::uint32_t index = index_.find(key.hash);
    if (index == no_index) return std::nullopt;
    Known& known = known_[index];
    if (std::exchange(known.last_draw, draws_) != draws_) note_use(parts_of(known));
    return parts_of(known);
}

void MaskCache::keep(MaskKey key, std::span<const MaskPart> parts) {
    // Only a page bounds how long a mask stays.
    if (std::ranges::none_of(parts, [](const MaskPart& part) { return part.source.has_value(); })) return;
    make_room(known_, known_.size() + 1);
    index_.reserve_more(1);
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    index_.set(key.hash, static_cast<std::uint32_t>(known_.size()));
    known_.push_back({key.hash, draws_, parts_.size() - parts.size(), parts.size()});
}

MaskCache::Numbers MaskCache::show(const Sheets& sheets, Assets& assets, DrawList& list) {
    Numbers numbers{};
    Numbers pages{};
    for (std::size_t sheet = 0; sheet < sheets.count(); ++sheet) {
        const std::span bytes = sheets.bytes(sheet);
        Page& page = pages_[pages[sheet] = free_page(assets)];
        Color* pixels = page.image.edit({0, 0, Sheets::width, static_cast<int>(bytes.size() / Sheets::width)}).data();
        for (const std::uint8_t covered : bytes) *pixels++ = {covered, covered, covered, covered};
        numbers[sheet] = list.use(page.image);
        page = {.image = page.image, .has_masks = true};
    }
    // Masks that lack some parts stay on their sheets, so the next draw drops them.
    if (sheets.ran_out()) return numbers;
    const std::span fresh = std::span{parts_}.subspan(std::exchange(shown_parts_, parts_.size()));
    for (MaskPart& part : fresh) {
        if (part.source) part.source->sheet = first_page + pages[part.source->sheet];
    }
    note_use(fresh);
    return numbers;
}

std::uint32_t MaskCache::free_page(Assets& assets) {
    auto page = std::ranges::find_if(pages_, [](const Page& own) {
        return own.image && !own.has_masks && !ImageAccess::data(own.image)->is_held();
    });
    if (page == pages_.end()) page = std::ranges::find(pages_, Image{}, &Page::image);
    if (page == pages_.end()) page = pages_.emplace(page);
    if (!page->image) page->image = *assets.add_image(Bitmap{{Sheets::width, Sheets::height}});
    return static_cast<std::uint32_t>(page - pages_.begin());
}

}  // namespace tierline::detail
