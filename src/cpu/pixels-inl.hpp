// Arithmetic on vectors of pixels, rounded exactly as the reference renderer's is.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_PIXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_PIXELS
#undef TIERLINE_CPU_PIXELS
#else
#define TIERLINE_CPU_PIXELS
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <type_traits>

#include <hwy/highway.h>

#include "cpu/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using D32 = hn::CappedTag<std::uint32_t, 16>;
constexpr D32 d32;
constexpr hn::Repartition<std::uint8_t, D32> d8;
constexpr hn::Repartition<std::uint16_t, D32> d16;
constexpr hn::Repartition<std::uint64_t, D32> d64;
constexpr hn::Repartition<std::int16_t, D32> di16;
constexpr hn::Repartition<std::int32_t, D32> di32;

using Pixels = hn::Vec<D32>;
using Ints = hn::Vec<decltype(di32)>;
using Shorts = hn::Vec<decltype(d16)>;
using Words = hn::Vec<decltype(d64)>;

/// The pixels in a vector: 4, 8 or 16.
constexpr int lanes = static_cast<int>(hn::MaxLanes(d32));

constexpr std::ptrdiff_t row_bytes = bin_width * sizeof(Color);
static_assert(row_bytes == 256 && std::endian::native == std::endian::little);

template <class T>
HWY_INLINE T* bytes_after(T* start, std::ptrdiff_t bytes) {
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
    return reinterpret_cast<T*>(reinterpret_cast<Byte*>(start) + bytes);
}

/// One aligned vector of a bin. A row has 256 bytes, so the two fields read as one number give its byte offset.
struct alignas(2) Run {
    std::uint8_t byte_in_row, row;

    [[nodiscard]] int column() const { return byte_in_row / 4; }
    /// Its place in a table with four bytes for each pixel of the bin.
    template <class T>
    [[nodiscard]] T* in_bin(T* table) const {
        std::uint16_t offset = 0;
        std::memcpy(&offset, this, sizeof offset);
        return bytes_after(table, offset);
    }
    /// Its place in a table with four bytes for each column.
    template <class T>
    [[nodiscard]] T* in_row(T* table) const {
        return bytes_after(table, byte_in_row);
    }
};
using Runs = std::span<const Run>;

/// Runs are chosen in cells of a mask's byte or two: one run or, with four lanes, two.
using Cell = std::conditional_t<lanes == 16, std::uint16_t, std::uint8_t>;
constexpr int cell_pixels = sizeof(Cell) * 8;

/// The bits of a mask, lane 0 lowest.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// Pixels with 16 bits a channel. Each pixel stays in its own lane of both vectors.
struct Channels {
    Shorts red_blue, green_alpha;
};

HWY_INLINE Channels unpack(Pixels pixels) {
    const Shorts pairs = hn::BitCast(d16, pixels);
    return {hn::And(pairs, hn::Set(d16, 0xFF)), hn::ShiftRight<8>(pairs)};
}

HWY_INLINE Channels channels_of(Color color) {
    return unpack(hn::Set(d32, std::bit_cast<std::uint32_t>(color)));
}

HWY_INLINE Pixels pack(Channels channels) {
    return hn::BitCast(d32, hn::Or(channels.red_blue, hn::ShiftLeft<8>(channels.green_alpha)));
}

/// Multiplies channel by channel and divides by 255, rounding to the nearest.
HWY_INLINE Pixels scale(Pixels pixels, Channels by) {
    const auto product = [](Shorts a, Shorts b) HWY_ATTR {
        return hn::MulHigh(hn::Add(hn::Mul(a, b), hn::Set(d16, 128)), hn::Set(d16, 257));
    };
    const Channels channels = unpack(pixels);
    return pack({product(channels.red_blue, by.red_blue), product(channels.green_alpha, by.green_alpha)});
}

/// As a tint: what the pixels let through.
HWY_INLINE Channels transparency(Pixels pixels) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> alphas{0x80038003, 0x80078007, 0x800B800B, 0x800F800F};
    const Pixels inverted = hn::Xor(pixels, hn::Set(d32, 0xFF000000));
    const Shorts rest = hn::BitCast(d16, hn::TableLookupBytesOr0(inverted, hn::LoadDup128(d32, alphas.data())));
    return {rest, rest};
}

HWY_INLINE Pixels saturated_sum(Pixels a, Pixels b) {
    return hn::BitCast(d32, hn::SaturatedAdd(hn::BitCast(d8, a), hn::BitCast(d8, b)));
}

HWY_INLINE hn::Mask<D32> is_opaque(Pixels pixels) {
    return hn::Eq(hn::Or(pixels, hn::Set(d32, 0xFFFFFF)), hn::Set(d32, ~0U));
}

/// An additive source must have no alpha.
template <Blend Mode>
HWY_INLINE Pixels blend(Pixels source, Pixels target) {
    if constexpr (Mode == Blend::additive) return saturated_sum(source, target);
    if constexpr (Mode == Blend::multiply) {
        // As where a map of light lies over the whole picture: nothing is behind the source.
        if (hn::AllTrue(d32, is_opaque(source))) return scale(source, unpack(target));
    }
    const Pixels behind = scale(target, transparency(source));
    if constexpr (Mode == Blend::erase) return behind;
    if constexpr (Mode == Blend::normal) return saturated_sum(source, behind);
    const Pixels alphas = hn::Set(d32, 0xFF000000);
    return hn::Or(hn::AndNot(alphas, saturated_sum(behind, scale(source, unpack(target)))), hn::And(alphas, target));
}

/// Calls `draw<Mode, Tinted>()` with the cheapest blending that gives an item's pixels.
template <class Draw>
HWY_INLINE void with_blending(const Item& item, const Draw& draw) {
    if (item.blend == Blend::normal && item.tint == white) {
        draw.template operator()<Blend::normal, false>();
    } else if (only_adds(item)) {
        draw.template operator()<Blend::additive, true>();
    } else if (item.blend == Blend::normal) {
        draw.template operator()<Blend::normal, true>();
    } else if (item.blend == Blend::erase && item.tint.a == 255) {
        draw.template operator()<Blend::erase, false>();
    } else if (item.blend == Blend::erase) {
        draw.template operator()<Blend::erase, true>();
    } else if (item.tint == white) {
        draw.template operator()<Blend::multiply, false>();
    } else {
        draw.template operator()<Blend::multiply, true>();
    }
}

/// Goes from `from` towards `to`. Both halves of a lane of `weights` hold 128 times the weight in 256ths, which
/// makes the rounding multiplication give ((to - from)·weight + 128) >> 8.
HWY_INLINE Channels weigh(Channels from, Channels to, Ints weights) {
    const auto channel = [by = hn::BitCast(di16, weights)](Shorts a, Shorts b) HWY_ATTR {
        return hn::Add(a, hn::BitCast(d16, hn::MulFixedPoint15(hn::BitCast(di16, hn::Sub(b, a)), by)));
    };
    return {channel(from.red_blue, to.red_blue), channel(from.green_alpha, to.green_alpha)};
}

HWY_INLINE Pixels swap_red_and_blue(Pixels pixels) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> order{0x03000102, 0x07040506, 0x0B08090A, 0x0F0C0D0E};
    return hn::TableLookupBytes(pixels, hn::LoadDup128(d32, order.data()));
}

/// Zeros, then as many numbers of all ones: loads from it mask what lies past a chosen place.
template <class T, std::size_t Count>
constexpr auto step_up = [] {
    std::array<T, 2 * Count> numbers{};
    std::fill(numbers.begin() + Count, numbers.end(), ~T{0});
    return numbers;
}();

alignas(64) constexpr auto column_numbers = [] {
    std::array<std::int32_t, bin_width> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}();

/// Fills a row with all ones in a rectangle's columns, and zeros beside them.
HWY_INLINE void mask_columns(PackedRect rect, std::uint32_t* row) {
    const Ints before = hn::Set(di32, rect.left - 1);
    const Ints right = hn::Set(di32, rect.right);
    for (int x = 0; x < bin_width; x += lanes) {
        const Ints columns = hn::Load(di32, column_numbers.data() + x);
        const auto inside = hn::And(hn::Lt(before, columns), hn::Lt(columns, right));
        hn::Store(hn::BitCast(d32, hn::VecFromMask(di32, inside)), d32, row + x);
    }
}

/// The part of an item that lies in a bin.
struct Slice {
    PackedRect rect;   ///< From the bin's top left.
    int x = 0, y = 0;  ///< The bin's top left, from that of the item's bounds.

    /// The columns of the cells that it touches.
    [[nodiscard]] int cells_left() const { return rect.left & -cell_pixels; }
    [[nodiscard]] int cells_right() const { return (rect.right + cell_pixels - 1) & -cell_pixels; }

    static Slice of(const Item& item, PackedRect bin) {
        const int x = bin.left - item.bounds.left;
        const int y = bin.top - item.bounds.top;
        const auto narrow = [](int value) { return static_cast<std::int16_t>(value); };
        return {{narrow(std::max(-x, 0)), narrow(std::max(-y, 0)),
                 narrow(std::min(item.bounds.right, bin.right) - bin.left),
                 narrow(std::min(item.bounds.bottom, bin.bottom) - bin.top)},
                x,
                y};
    }
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
