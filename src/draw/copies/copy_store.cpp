#include "draw/copies/copy_store.hpp"

#include <algorithm>
#include <utility>

#include "core/memory.hpp"
#include "draw/assets/edit_log.hpp"
#include "draw/assets/image_data.hpp"

namespace tierline::detail {
namespace {

std::size_t pixels_of_copy(const CopyStore::Copy& copy) {
    return static_cast<std::size_t>(copy.source.width()) * static_cast<std::size_t>(copy.source.height());
}

void copy_into_page(const Color* from, int from_stride, std::span<Color> page, int page_width, IntRect place) {
    for (std::ptrdiff_t y = 0; y < place.height; ++y)
        std::copy_n(from + y * from_stride, place.width, page.begin() + (place.y + y) * page_width + place.x);
}

}  // namespace

CopyStore::Copy& CopyStore::keep(const Texture& texture, PackedRect source, std::uint64_t kind, Bitmap pixels) {
    const Key key{texture.identity.get(), source, kind};
    const Size size = pixels.size();
    make_room(entries_, entries_.size() + 1);
    index_.reserve_more(1);
    Copy copy = add_temporary(std::move(pixels));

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
    entry = {key, texture.revision, draws_, std::move(copy), texture.identity, packs_at};
    loose_pixels_ += pixels_of_copy(entry.copy);
    next_packing_ = std::min(next_packing_, packs_at);
    return entry.copy;
}

std::size_t CopyStore::bytes() const {
    return (loose_pixels_ + pages_.size() * page_side * page_side) * sizeof(Color);
}

CopyStore::Copy CopyStore::add_temporary(Bitmap pixels) {
    const Size size = pixels.size();
    const bool is_small = std::max(size.width, size.height) <= page_side / 2;
    // Most draws make one copy or none, so the first has its own size. Each page after that has four times the room.
    if (!is_small || !temporary_.image) {
        const Image own = *assets_->add_image(std::move(pixels));
        if (is_small) temporary_ = {own};
        return {own, PackedRect::of(whole_of(size))};
    }
    std::optional<IntRect> place = temporary_.packer.take(size);
    if (!place) {
        const Size last = temporary_.image.size();
        const Size next{std::min(2 * std::max(last.width, size.width), page_side),
                        std::min(2 * std::max(last.height, size.height), page_side)};
        temporary_ = {*assets_->add_image(Bitmap{next}), ShelfPacker{next}};
        place = temporary_.packer.take(size);
    }
    // A new page always has room.
    const IntRect area = place.value_or(IntRect{});
    copy_into_page(pixels.pixels().data(), size.width, ImageAccess::pixels_in_place(temporary_.image).pixels(),
                   temporary_.image.size().width, area);
    return {temporary_.image, PackedRect::of(area)};
}

bool CopyStore::is_unchanged(const Entry& entry, const Texture& texture) const {
    const auto is_it = [&](const Page& page) { return page.image.texture().identity == texture.identity; };
    if (std::ranges::any_of(pages_, is_it)) return true;
    const EditLog& log = texture.edit_log;
    if (entry.revision < log.from || entry.revision > texture.revision) return false;
    const PackedRect source = entry.key.source;
    return std::ranges::none_of(log.edits, [&](const EditLog::Edit& edit) {
        return edit.revision > entry.revision &&
               !intersection(edit.area, {source.left, source.top, source.width(), source.height()}).empty();
    });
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
        pages_.push_back({*assets_->add_image(Bitmap{{page_side, page_side}}), ShelfPacker{{page_side, page_side}}});
        any_left = pack_into(pages_.back());
    }
    next_packing_ = never;
    for (const Entry& entry : entries_) next_packing_ = std::min(next_packing_, entry.packs_at);
}

bool CopyStore::pack_into(Page& page) {
    std::vector<std::pair<Entry*, IntRect>> moves;
    ShelfPacker packer = page.packer;
    IntRect edited;
    bool any_left = false;
    for (Entry& entry : entries_) {
        if (entry.packs_at > draws_) continue;
        const std::optional<IntRect> place = packer.take({entry.copy.source.width(), entry.copy.source.height()});
        any_left = any_left || !place;
        if (!place) continue;
        edited = moves.empty() ? *place : box_around(edited, *place);
        moves.emplace_back(&entry, *place);
    }
    if (moves.empty()) return any_left;

    const std::span<Color> pixels = page.image.edit(edited);
    page.packer = std::move(packer);
    for (const auto& [entry, place] : moves) {
        const Bitmap& own = entry->copy.image.texture().bitmap;
        copy_into_page(&own.at(entry->copy.source.left, entry->copy.source.top), own.size().width, pixels, page_side,
                       place);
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
