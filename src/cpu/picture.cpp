#include "cpu/picture.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace tierline::cpu {
namespace {

constexpr int line_pixels = 16;

/// A bit for each of `count` pixels, up to 64, that passes a test. The compiler vectorises the first loop.
template <class Test>
std::uint64_t bits_where(const std::uint32_t* pixels, int count, Test test) {
    std::array<std::uint8_t, 64> flags{};
    std::transform(pixels, pixels + count, flags.begin(), test);
    std::uint64_t bits = 0;
    unsigned shift = 0;
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
        // The product gathers the low bit of each byte in its top byte.
        bits |= (eight * 0x0102040810204080U >> 56U) << shift;
        shift += 8;
    }
    return bits;
}

}  // namespace

void Picture::resize(Size size) {
    size_ = {};
    // With an odd number of cache lines a row, the rows of a sprite spread over all the cache's sets.
    stride_ = ((size.width + line_pixels - 1) / line_pixels | 1) * line_pixels;
    const auto count = static_cast<std::size_t>(offset(64, size.height + rows_below));
    storage_.assign(count + line_pixels, 0);
    void* start = storage_.data();
    std::size_t space = storage_.size() * sizeof(Color);
    pixels_ = static_cast<std::uint32_t*>(std::align(line_pixels * sizeof(Color), count * sizeof(Color), start, space));
    plane_rows_ = size.height + 2 * plane_margin;
    planes_.assign(static_cast<std::size_t>(plane_offset((size.width + 63) / 64 + 1)), 0);
    size_ = size;
}

void Picture::assign(const Bitmap& bitmap, std::uint64_t serial) {
    if (bitmap.size() != size_) resize(bitmap.size());
    serial_ = serial;
    all_opaque_ = true;
    for (int y = 0; y < size_.height; ++y) {
        std::uint32_t* row = pixels_ + offset(0, y);
        std::memcpy(row, &bitmap.at(0, y), static_cast<std::size_t>(size_.width) * sizeof(Color));
        for (int x = 0; x < size_.width; x += 64) {
            const int count = std::min(64, size_.width - x);
            std::uint64_t* words = planes_.data() + plane_offset(x / 64) + y;
            words[0] = bits_where(row + x, count, [](std::uint32_t pixel) { return pixel != 0; });
            words[plane_rows_] = bits_where(row + x, count, [](std::uint32_t pixel) { return pixel >= 0xFF000000; });
            all_opaque_ = all_opaque_ && std::countr_one(words[plane_rows_]) == count;
        }
    }
}

std::span<const Picture* const> PictureCache::update(std::span<const std::shared_ptr<const Texture>> textures) {
    ++updates_;
    std::erase_if(entries_, [](const auto& entry) { return entry.first.expired(); });
    current_.clear();
    for (const auto& texture : textures) {
        current_.push_back(texture->bitmap.pixels().empty() ? nullptr : &picture_of(*texture));
    }
    return current_;
}

const Picture& PictureCache::picture_of(const Texture& texture) {
    const auto [first, last] = entries_.equal_range(texture.identity);
    auto found = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.revision == texture.revision && entry.second.picture.serial() != 0;
    });
    if (found == last) {
        found = std::find_if(first, last, [&](const auto& entry) { return entry.second.last_update != updates_; });
        if (found == last) found = entries_.emplace(texture.identity, Entry{});
        found->second.picture.assign(texture.bitmap, ++last_serial_);
        found->second.revision = texture.revision;
    }
    found->second.last_update = updates_;
    return found->second.picture;
}

}  // namespace tierline::cpu
