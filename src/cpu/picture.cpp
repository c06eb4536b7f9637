#include "cpu/picture.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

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

Picture::Picture(const Bitmap& bitmap, PackedRect area, int stride, std::byte* memory)
    : plane_rows_(area.height() + plane_margin), stride_(stride), last_strip_((area.width() - 1) / 64) {
    const Size size{area.width(), area.height()};
    auto* planes = reinterpret_cast<std::uint64_t*>(memory) + plane_margin;
    auto* pixels = reinterpret_cast<std::uint32_t*>(memory + plane_bytes(size));
    planes_ = planes;
    pixels_ = pixels;
    std::fill(memory, reinterpret_cast<std::byte*>(pixels + offset(0, 0)), std::byte{});
    std::fill(reinterpret_cast<std::byte*>(pixels + offset(0, size.height)), memory + bytes_for(size, stride),
              std::byte{});
    for (int y = 0; y < size.height; ++y) {
        std::uint32_t* row = pixels + offset(0, y);
        std::memcpy(row, &bitmap.at(area.left, area.top + y), static_cast<std::size_t>(size.width) * sizeof(Color));
        std::fill(row + size.width, row + stride, 0);
        for (int x = 0; x < size.width; x += 64) {
            const int count = std::min(64, size.width - x);
            std::uint64_t* words = planes + plane_rows_ * 2 * (x / 64) + y;
            words[0] = bits_where(row + x, count, [](std::uint32_t pixel) { return pixel != 0; });
            words[plane_rows_] = bits_where(row + x, count, [](std::uint32_t pixel) { return pixel >= 0xFF000000; });
            all_opaque_ = all_opaque_ && std::countr_one(words[plane_rows_]) == count;
        }
    }
}

}  // namespace tierline::cpu
