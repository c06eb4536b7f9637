#include "draw/device/page_cache.hpp"

#include <utility>

namespace tierline::detail {

PageCache::PageCache(TextureDevice& device, int max_side)
    : device_(device), max_side_(max_side > 0 ? max_side : max_image_side) {}

template <class Fits>
PageCache::Copy* PageCache::claim(const Texture& texture, Fits fits) {
    const auto [first, last] = copies_.equal_range(texture.identity.get());
    const auto found = std::find_if(first, last, [&](const auto& entry) { return fits(entry.second); });
    if (found == last) return nullptr;
    found->second.last_list = lists_;
    return &found->second;
}

PageCache::Copy* PageCache::add(const Texture& texture) {
    const bool games_own = texture.bitmap.pixels().empty();
    const auto axis = [&](int side) { return PageAxis{side, games_own || side <= max_side_ ? side : max_side_ - 2}; };
    Copy copy{texture.identity, texture.revision, lists_, {axis(texture.size.width), axis(texture.size.height)}, {}};
    copy.slots.resize(static_cast<std::size_t>(copy.layout.columns.count() * copy.layout.rows.count()) * 2);
    return &copies_.emplace(texture.identity.get(), std::move(copy))->second;
}

void PageCache::begin(const DrawList& list) {
    std::erase_if(copies_, [this](const auto& entry) {
        const bool dead = entry.second.identity.expired();
        if (dead) destroy(entry.second);
        return dead;
    });
    ++lists_;
    textures_ = list.textures();
    in_list_.clear();
    for (const auto& texture : textures_) {
        in_list_.push_back(claim(*texture, [&](const Copy& copy) { return copy.revision == texture->revision; }));
    }
    // Only now is it known which copies are free to take a new revision.
    for (std::size_t number = 0; number < textures_.size(); ++number) {
        if (in_list_[number] != nullptr) continue;
        const Texture& texture = *textures_[number];
        Copy* copy = claim(texture, [this](const Copy& old) { return old.last_list != lists_; });
        if (copy == nullptr) copy = add(texture);
        copy->revision = texture.revision;
        for (Slot& slot : copy->slots) slot.stale = true;
        in_list_[number] = copy;
    }
}

Page PageCache::page(std::uint32_t texture, int column, int row, Filter filter) {
    Copy& copy = *in_list_[texture];
    const auto& [columns, rows] = copy.layout;
    const IntRect area{columns.first_stored(column), rows.first_stored(row), columns.stored(column), rows.stored(row)};
    const Texture& image = *textures_[texture];
    if (image.bitmap.pixels().empty()) return {image.native, area};

    const int number = row == 0 ? column : row * columns.count() + column;
    Slot& slot = copy.slots[static_cast<std::size_t>(number) * 2 + (filter == Filter::linear ? 1 : 0)];
    if (slot.stale) {
        if (slot.texture == 0) slot.texture = device_.create({area.width, area.height}, filter);
        if (slot.texture != 0) upload(slot.texture, image.bitmap, area);
        slot.stale = slot.texture == 0;
    }
    return {slot.texture, area};
}

void PageCache::upload(TextureHandle handle, const Bitmap& bitmap, IntRect area) {
    const Color* pixels = &bitmap.at(area.x, area.y);
    if (area.width != bitmap.size().width) {
        page_pixels_.clear();
        for (int y = area.y; y < area.y + area.height; ++y) {
            const Color* row = &bitmap.at(area.x, y);
            page_pixels_.insert(page_pixels_.end(), row, row + area.width);
        }
        pixels = page_pixels_.data();
    }
    device_.update(handle, {area.width, area.height}, pixels);
}

void PageCache::destroy(const Copy& copy) {
    for (const Slot& slot : copy.slots) {
        if (slot.texture != 0) device_.destroy(slot.texture);
    }
}

void PageCache::destroy_all() {
    for (const auto& [identity, copy] : copies_) destroy(copy);
    abandon();
}

}  // namespace tierline::detail
