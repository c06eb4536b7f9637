#include "cpu/sheet.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include "core/memory.hpp"
#include "draw/assets/edit_log.hpp"

namespace tierline::cpu {
namespace {

/// A smaller image stays in the processor's cache as it is.
constexpr int least_cut_pixels = 256 * 256;
/// Of the image's pixels, for each place in the table of cutouts.
constexpr int pixels_a_place = 128;

PackedRect overlap_of(PackedRect a, PackedRect b) {
    return detail::clip_pixels(a.left, a.top, a.right, a.bottom, b, b);
}

}  // namespace

void Sheet::assign(const Bitmap& bitmap, std::uint64_t serial) {
    const Size size = bitmap.size();
    lay_out(size, size.width * size.height >= least_cut_pixels);
    whole_.write(whole_.whole(), detail::PixelRows::of(bitmap));
    serial_ = serial;
}

void Sheet::update(const Texture& texture, std::optional<std::uint64_t> held, std::uint64_t serial) {
    last_patch_.clear();
    ++patches_;
    detail::for_each_change(texture, held, [&](IntRect area) {
        if (area == detail::whole_of(texture.size)) {
            assign(texture.bitmap, serial);
        } else {
            patch(texture.bitmap, PackedRect::of(area));
        }
    });
}

Picture& Sheet::start_drawing(Size size, std::uint64_t serial) {
    if (whole_.size() != size) lay_out(size, false);
    is_drawn_ = true;
    serial_ = serial;
    return whole_;
}

void Sheet::lay_out(Size size, bool is_cut) {
    // With an odd number of cache lines a row, the rows of a sprite spread over all the cache's sets.
    const int stride = ((size.width + Picture::line_pixels - 1) / Picture::line_pixels | 1) * Picture::line_pixels;
    const std::size_t whole_bytes = Picture::bytes_for(size, stride);
    const std::size_t bytes = is_cut ? whole_bytes / 2 * 5 : whole_bytes;

    cutouts_.assign(is_cut ? std::bit_ceil(static_cast<std::size_t>(size.width * size.height / pixels_a_place)) : 0,
                    {});
    cutout_count_ = 0;
    if (bytes != size_) {
        memory_.reset(static_cast<std::byte*>(::operator new(bytes, std::align_val_t{Picture::alignment})));
        detail::prefer_huge_pages(memory_.get(), bytes);
        size_ = bytes;
    }
    whole_ = {size, stride, memory_.get()};
    used_ = whole_bytes;
}

void Sheet::patch(const Bitmap& bitmap, PackedRect area) {
    last_patch_.reserve(detail::most_logged_edits);
    last_patch_.push_back(area);
    const detail::PixelRows pixels = detail::PixelRows::of(bitmap);
    whole_.write(area, pixels.from(area.left, area.top));
    if (cutout_count_ == 0) return;
    for (const auto& [source, picture] : cutouts_) {
        if (picture == nullptr) continue;
        const PackedRect part = overlap_of(source, area);
        if (detail::is_empty(part)) continue;
        picture->write(PackedRect::of({part.left - source.left, part.top - source.top, part.width(), part.height()}),
                       pixels.from(part.left, part.top));
    }
}

bool Sheet::may_have_changed(PackedRect source, std::uint64_t since) const {
    const auto touches = [&](PackedRect area) { return !detail::is_empty(overlap_of(source, area)); };
    return since + 1 != patches_ || std::ranges::any_of(last_patch_, touches);
}

const Picture* Sheet::cutout(PackedRect source) {
    if (cutouts_.empty() || source.width() > whole_.size().width / 4) return nullptr;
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
    auto* picture = new (start) Picture{{source.width(), source.height()}, stride, start + Picture::alignment};
    picture->write(picture->whole(), whole_.rows().from(source.left, source.top));
    cutouts_[place] = {source, picture};
    return picture;
}

}  // namespace tierline::cpu
