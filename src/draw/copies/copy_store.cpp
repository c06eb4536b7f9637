#include "draw/copies/copy_store.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {
namespace {

std::size_t pixels_of_copy(const CopyStore::Copy& copy) {
    return static_cast<std::size_t>(copy.source.width()) * static_cast<std::size_t>(copy.source.height());
}

}  // namespace

CopyStore::Copy& CopyStore::keep(const Texture& texture, PackedRect source, std::uint32_t kind, Bitmap pixels) {
    const Key key{texture.identity.get(), source, kind};
    const Size size = pixels.size();
    make_room(entries_, entries_.size() + 1);
    index_.reserve_more(1);
    const Result<Image> image = assets_->add_image(std::move(pixels));

    std::uint32_t index = index_.find(hash_of_key(key));
    // An image that has changed may go on changing, and its copies would then fill page after page.
    std::uint64_t packs_at = draws_ + (index == no_index ? 1 : draws_a_sweep);
    if (std::max(size.width, size.height) > page_side / 2) packs_at = never;
    if (index == no_index) {
        index = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
        index_.set(hash_of_key(key), index);
    } else {
        release(entries_[index]);
    }
    Entry& entry = entries_[index];
    const PackedRect whole = PackedRect::of({0, 0, size.width, size.height});
    entry = {key, texture.revision, draws_, {*image, whole}, texture.identity, packs_at};
    loose_pixels_ += pixels_of_copy(entry.copy);
    next_packing_ = std::min(next_packing_, packs_at);
    return entry.copy;
}

std::size_t CopyStore::bytes() const {
    return (loose_pixels_ + pages_.size() * page_side * page_side) * sizeof(Color);
}

bool CopyStore::is_page(const void* identity) const {
    return std::ranges::any_of(pages_,
                               [&](const Page& page) { return page.image.texture().identity.get() == identity; });
}

CopyStore::Page* CopyStore::page_of(const Entry& entry) {
    const auto page = std::ranges::find(pages_, entry.copy.image, &Page::image);
    return page != pages_.end() ? &*page : nullptr;
}

void CopyStore::release(const Entry& entry) {
    Page* page = page_of(entry);
    (page != nullptr ? page->alive : loose_pixels_) -= pixels_of_copy(entry.copy);
}

template <class Test>
void CopyStore::drop_if(const Test& test) {
    for (std::size_t index = entries_.size(); index-- > 0;) {
        Entry& entry = entries_[index];
        if (!test(entry)) continue;
        release(entry);
        index_.erase(hash_of_key(entry.key));
        if (&entry != &entries_.back()) {
            entry = std::move(entries_.back());
            index_.set(hash_of_key(entry.key), static_cast<std::uint32_t>(index));
        }
        entries_.pop_back();
    }
}

void CopyStore::tidy() {
    ++draws_;
    if (bytes() > most_bytes) {
        sweep(recent_draws);
    } else if (draws_ % draws_a_sweep == 0) {
        sweep(idle_draws);
    }
    // A copy that stays outside the pages shows the same.
    if (draws_ >= next_packing_) has_memory_for([this] { pack(); });
}

void CopyStore::sweep(std::uint64_t longest_idle) {
    drop_if([&](const Entry& entry) { return draws_ - entry.used > longest_idle || entry.original.expired(); });
    const auto is_sparse = [](const Page& page) { return page.alive * 2 <= page.placed; };
    for (const Page& page : pages_) {
        if (is_sparse(page)) drop_if([&](const Entry& entry) { return entry.copy.image == page.image; });
    }
    std::erase_if(pages_, is_sparse);
    if (entries_.empty()) {
        entries_ = std::vector<Entry>{};
        index_ = {};
    }
}

void CopyStore::pack() {
    const auto is_due = [this](const Entry& entry) { return entry.packs_at <= draws_; };
    bool any_left = pages_.empty() ? std::ranges::any_of(entries_, is_due) : pack_into(pages_.back());
    while (any_left) {
        if (!pages_.empty()) ImageAccess::drop_spares(pages_.back().image);
        pages_.push_back({*assets_->add_image(Bitmap{{page_side, page_side}})});
        any_left = pack_into(pages_.back());
    }
    next_packing_ = never;
    for (const Entry& entry : entries_) next_packing_ = std::min(next_packing_, entry.packs_at);
}

bool CopyStore::pack_into(Page& page) {
    std::vector<std::pair<Entry*, IntRect>> moves;
    std::vector<Shelf> shelves = page.shelves;
    int left = page_side;
    int top = page_side;
    int right = 0;
    int bottom = 0;
    bool any_left = false;
    for (Entry& entry : entries_) {
        if (entry.packs_at > draws_) continue;
        const int width = entry.copy.source.width();
        const int height = entry.copy.source.height();
        auto shelf = std::ranges::find_if(shelves, [&](const Shelf& old) {
            return height <= old.height && old.height <= height + height / 2 + 3 && old.used + width <= page_side;
        });
        if (shelf == shelves.end()) {
            const Shelf fresh{shelves.empty() ? 0 : shelves.back().top + shelves.back().height, (height + 3) / 4 * 4};
            if (fresh.top + fresh.height > page_side) {
                any_left = true;
                continue;
            }
            shelf = shelves.insert(shelves.end(), fresh);
        }
        moves.emplace_back(&entry, IntRect{shelf->used, shelf->top, width, height});
        left = std::min(left, shelf->used);
        top = std::min(top, shelf->top);
        shelf->used += width;
        right = std::max(right, shelf->used);
        bottom = std::max(bottom, shelf->top + height);
    }
    if (moves.empty()) return any_left;

    const std::span<Color> pixels = page.image.edit({left, top, right - left, bottom - top});
    page.shelves = std::move(shelves);
    for (const auto& [entry, place] : moves) {
        const Bitmap& own = entry->copy.image.texture().bitmap;
        for (int y = 0; y < place.height; ++y)
            std::copy_n(&own.at(0, y), place.width, pixels.begin() + ((place.y + y) * page_side + place.x));
        const std::size_t count = pixels_of_copy(entry->copy);
        loose_pixels_ -= count;
        page.placed += count;
        page.alive += count;
        entry->copy = {page.image, PackedRect::of(place), entry->copy.has_opaque_body};
        entry->packs_at = never;
    }
    return any_left;
}

}  // namespace tierline::detail
