#include <tierline/sorter.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/inlining.hpp"
#include "core/memory.hpp"
#include "order/depth_bits.hpp"

// A radix sort, lowest digit first, over only the bits in which the keys differ. Between passes an item is one word:
// the next 32 bits of its key over its index.

namespace tierline {
namespace {

constexpr std::size_t few_keys = 48;

struct Digits {
    DepthKey lowest = 0;
    unsigned skipped = 0;  ///< Low bits that all keys share.
    unsigned width = 0;
    unsigned count = 0;

    [[nodiscard]] std::uint64_t value(DepthKey key) const { return (key - lowest) >> skipped; }
    [[nodiscard]] std::size_t buckets() const { return std::size_t{1} << width; }
};

Digits choose_digits(std::span<const DepthKey> keys) {
    DepthKey lowest = keys[0];
    DepthKey highest = keys[0];
    DepthKey differing = 0;
    TIERLINE_SCALAR_LOOP
    for (const DepthKey key : keys) {
        lowest = std::min(lowest, key);
        highest = std::max(highest, key);
        differing |= key ^ keys[0];
    }
    if (differing == 0) return {};
    const auto skipped = static_cast<unsigned>(std::countr_zero(differing));
    const auto bits = static_cast<unsigned>(std::bit_width((highest - lowest) >> skipped));
    // More buckets than keys would cost more to clear and sum than they save.
    const unsigned widest = std::clamp(static_cast<unsigned>(std::bit_width(keys.size())), 8U, 12U);
    const unsigned count = (bits + widest - 1) / widest;
    return {lowest, skipped, (bits + count - 1) / count, count};
}

void sort_few(std::span<const DepthKey> keys, std::uint32_t* order) {
    for (std::uint32_t next = 0; next < keys.size(); ++next) {
        std::uint32_t at = next;
        for (; at > 0 && keys[order[at - 1]] > keys[next]; --at) order[at] = order[at - 1];
        order[at] = next;
    }
}

/// Turns each digit's counts into the places where its buckets begin.
template <unsigned KnownCount>
void find_starts(std::span<const DepthKey> keys, const Digits digits, std::uint32_t* starts) {
    const unsigned count = KnownCount != 0 ? KnownCount : digits.count;
    const std::size_t buckets = digits.buckets();
    std::fill_n(starts, buckets * count, 0);
    for (const DepthKey key : keys) {
        std::uint64_t value = digits.value(key);
        for (unsigned digit = 0; digit < count; ++digit, value >>= digits.width) {
            ++starts[digit * buckets + (value & (buckets - 1))];
        }
    }
    for (unsigned digit = 0; digit < count; ++digit, starts += buckets) {
        std::exclusive_scan(starts, starts + buckets, starts, 0U);
    }
}

/// Deals items into buckets. `read(i)` gives an item's remaining key bits and its index.
template <class Out, class Read>
void deal(std::size_t size, unsigned width, std::span<std::uint32_t> starts, Out* out, Read read) {
    const std::uint64_t mask = starts.size() - 1;
    for (std::size_t i = 0; i < size; ++i) {
        const auto [value, index] = read(i);
        out[starts[static_cast<std::size_t>(value & mask)]++] = static_cast<Out>(value >> width << 32U | index);
    }
}

struct Item {
    std::uint64_t value;
    std::uint32_t index;
};

}  // namespace

std::optional<DepthKey> depth_key(std::int16_t layer, float depth) {
    if (std::isnan(depth)) return std::nullopt;
    return detail::layered_key(layer, detail::depth_bits(depth));
}

std::span<const std::uint32_t> Sorter::sort(std::span<const DepthKey> keys) {
    const std::size_t size = keys.size();
    std::uint32_t* order = detail::scratch(order_, size);
    if (size <= few_keys) {
        sort_few(keys, order);
        return {order, size};
    }
    if (std::ranges::is_sorted(keys)) {
        std::iota(order, order + size, 0U);
        return {order, size};
    }
    const Digits digits = choose_digits(keys);

    std::uint32_t* starts = detail::scratch(counts_, digits.buckets() * digits.count);
    switch (digits.count) {
        case 2: find_starts<2>(keys, digits, starts); break;
        case 3: find_starts<3>(keys, digits, starts); break;
        default: find_starts<0>(keys, digits, starts); break;
    }

    std::uint64_t* to = detail::scratch(front_, digits.count > 1 ? size : 0);
    std::uint64_t* from = detail::scratch(back_, digits.count > 2 ? size : 0);
    unsigned carried = 0;  // key bits that the items in `from` still hold
    for (unsigned digit = 0; digit < digits.count; ++digit, starts += digits.buckets()) {
        const auto pass = [&](auto read) {
            if (digit + 1 == digits.count) {
                deal(size, digits.width, {starts, digits.buckets()}, order, read);
            } else {
                deal(size, digits.width, {starts, digits.buckets()}, to, read);
            }
        };
        if (digit == 0) {
            pass([keys, digits](std::size_t i) { return Item{digits.value(keys[i]), static_cast<std::uint32_t>(i)}; });
            carried = 32;
        } else if (carried >= digits.width) {
            pass([from](std::size_t i) { return Item{from[i] >> 32U, static_cast<std::uint32_t>(from[i])}; });
            carried -= digits.width;
        } else {
            pass([keys, digits, from, used = digit * digits.width](std::size_t i) {
                const auto index = static_cast<std::uint32_t>(from[i]);
                return Item{digits.value(keys[index]) >> used, index};
            });
            carried = 32;
        }
        std::swap(from, to);
    }
    return {order, size};
}

}  // namespace tierline
