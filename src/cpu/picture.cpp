#include "cpu/picture.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace tierline::cpu {
namespace {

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

/// A bit for each column of the strip that starts at `x`.
std::uint64_t columns_from(int x, Size size) {
    return ~std::uint64_t{0} >> (64 - std::min(64, size.width - x));
}

std::size_t aligned(std::size_t bytes) {
    return (bytes + Picture::alignment - 1) / Picture::alignment * Picture::alignment;
}

/// The planes share their margins: one lies before the first, and one after each.
std::size_t plane_bytes(Size size) {
    const int words = (size.width + 63) / 64 * 2 * (size.height + Picture::plane_margin) + Picture::plane_margin;
    return aligned(static_cast<std::size_t>(words) * sizeof(std::uint64_t));
}

}  // namespace

std::size_t Picture::bytes_for(Size size, int stride) {
    return plane_bytes(size) + aligned(static_cast<std::size_t>((size.height + 3) * stride + 64) * sizeof(Color));
}

Picture::Picture(Size size, int stride, std::byte* memory)
    : pixels_(reinterpret_cast<std::uint32_t*>(memory + plane_bytes(size))),
      planes_(reinterpret_cast<std::uint64_t*>(memory) + plane_margin),
      plane_rows_(size.height + plane_margin),
      size_(size),
      stride_(stride),
      last_strip_((size.width - 1) / 64) {
    std::fill(memory, reinterpret_cast<std::byte*>(pixels_ + offset(0, 0)), std::byte{});
    std::fill(reinterpret_cast<std::byte*>(pixels_ + offset(0, size.height)), memory + bytes_for(size, stride),
              std::byte{});
    for (int y = 0; y < size.height; ++y) std::fill(pixels_ + offset(size.width, y), pixels_ + offset(stride, y), 0);
}

void Picture::write(PackedRect area, detail::PixelRows from) {
    for (std::int16_t y = area.top; y < area.bottom; ++y) {
        std::memcpy(pixels_ + offset(area.left, y), from.from(0, y - area.top).first,
                    static_cast<std::size_t>(area.width()) * sizeof(Color));
        note({area.left, y, area.right, static_cast<std::int16_t>(y + 1)});
    }
    all_opaque_ = (all_opaque_ || area == whole()) && is_opaque(area);
}

void Picture::note(PackedRect area) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left & -64; x < area.right; x += 64) {
            const std::uint32_t* row = pixels_ + offset(x, y);
            const int count = std::min(64, size_.width - x);
            note(x / 64, y, bits_where(row, count, [](std::uint32_t pixel) { return pixel != 0; }),
                 bits_where(row, count, [](std::uint32_t pixel) { return pixel >= 0xFF000000; }));
        }
    }
}

void Picture::note_all_opaque(bool all_opaque) {
    if (std::exchange(all_opaque_, all_opaque) || !all_opaque) return;
    for (int x = 0; x < size_.width; x += 64) {
        const std::uint64_t full = columns_from(x, size_);
        for (int y = 0; y < size_.height; ++y) note(x / 64, y, full, full);
    }
}

bool Picture::is_opaque(PackedRect area) const {
    for (int x = area.left & -64; x < area.right; x += 64) {
        const std::uint64_t full = columns_from(x, size_);
        const std::uint64_t* words = opaque(x / 64);
        if (!std::all_of(words + area.top, words + area.bottom, [full](std::uint64_t word) { return word == full; })) {
            return false;
        }
    }
    return true;
}

}  // namespace tierline::cpu
