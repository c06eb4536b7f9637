#include "cpu/sheet.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <tuple>

#include "core/memory.hpp"

namespace tierline::cpu {
namespace {

/// A smaller image stays in the processor's cache as it is.
constexpr int least_cut_pixels = 256 * 256;
/// Of the image's pixels, for each place in the table of cutouts.
constexpr int pixels_a_place = 128;

}  // namespace

void Sheet::assign(const Bitmap& bitmap, std::uint64_t serial) {
    const Size size = bitmap.size();
    // With an odd number of cache lines a row, the rows of a sprite spread over all the cache's sets.
    const int stride = ((size.width + Picture::line_pixels - 1) / Picture::line_pixels | 1) * Picture::line_pixels;
    const std::size_t whole_bytes = Picture::bytes_for(size, stride);
    const bool is_cut = size.width * size.height >= least_cut_pixels;
    const std::size_t bytes = is_cut ? whole_bytes / 2 * 5 : whole_bytes;

    serial_ = 0;
    cutouts_.assign(is_cut ? std::bit_ceil(static_cast<std::size_t>(size.width * size.height / pixels_a_place)) : 0,
                    {});
    cutout_count_ = 0;
    if (bytes != size_) {
        memory_.reset(static_cast<std::byte*>(::operator new(bytes, std::align_val_t{Picture::alignment})));
        detail::prefer_huge_pages(memory_.get(), bytes);
        size_ = bytes;
    }
    whole_ = {bitmap, PackedRect::of({0, 0, size.width, size.height}), stride, memory_.get()};
    used_ = whole_bytes;
    serial_ = serial;
}

const Picture* Sheet::cutout(const Bitmap& bitmap, PackedRect source) {
    if (cutouts_.empty() || source.width() > bitmap.size().width / 4) return nullptr;
    const std::scoped_lock lock{mutex_};
    const std::size_t mask = cutouts_.size() - 1;
    auto place = static_cast<std::size_t>(std::bit_cast<std::uint64_t>(source) * 0x9E3779B97F4A7C15U >>
                                          std::countl_zero(std::uint64_t{mask}));
    for (; cutouts_[place].picture != nullptr; place = (place + 1) & mask) {
        if (cutouts_[place].source == source) return cutouts_[place].picture;
    }
    static_assert(sizeof(Picture) <= Picture::alignment);
    const int stride = std::max(source.width(), Picture::line_pixels);
    const std::size_t bytes = Picture::alignment + Picture::bytes_for({source.width(), source.height()}, stride);
    if (bytes > size_ - used_ || 2 * cutout_count_ >= cutouts_.size()) return nullptr;
    std::byte* start = memory_.get() + used_;
    used_ += bytes;
    ++cutout_count_;
    cutouts_[place] = {source, new (start) Picture{bitmap, source, stride, start + Picture::alignment}};
    return cutouts_[place].picture;
}

std::span<Sheet* const> SheetCache::update(std::span<const std::shared_ptr<const Texture>> textures) {
    ++updates_;
    std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
    current_.clear();
    for (const auto& texture : textures) {
        current_.push_back(texture->bitmap.pixels().empty() ? nullptr : &sheet_of(*texture));
    }
    return current_;
}

Sheet& SheetCache::sheet_of(const Texture& texture) {
    const auto [first, last] = entries_.equal_range(texture.identity);
    auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.revision == texture.revision && entry.second.sheet.serial() != 0;
    });
    if (found == last) {
        found = std::find_if(first, last, [&](const auto& entry) { return entry.second.last_update != updates_; });
        if (found == last) found = entries_.emplace(std::piecewise_construct, std::tie(texture.identity), std::tuple{});
        found->second.sheet.assign(texture.bitmap, ++last_serial_);
        found->second.revision = texture.revision;
    }
    found->second.last_update = updates_;
    return found->second.sheet;
}

}  // namespace tierline::cpu
