#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <tierline/draw_list.hpp>

#include "cpu/picture.hpp"

namespace tierline::cpu {

/// The bits from `first` up to `last`, where 0 <= first < last <= 64.
inline std::uint64_t bit_range(int first, int last) {
    return (~std::uint64_t{0} << first) & (~std::uint64_t{0} >> (64 - last));
}

/// An octagon around the inked pixels of a source, in (u, v) from the source's top-left corner.
struct Outline {
    struct Range {
        float low = 0, high = 0;
    };
    PackedRect box;    ///< Empty if no pixel is inked.
    float slant = 1;   ///< The box's width over its height, so that discs and isometric diamonds both fit well.
    Range sum;         ///< Of u + slant·v.
    Range difference;  ///< Of u - slant·v.
    bool any_opaque = true;
    bool all_opaque = false;  ///< Of the box.

    /// The whole of a source.
    [[nodiscard]] static Outline around(PackedRect source, bool all_opaque);
    [[nodiscard]] static Outline trace(const Picture& picture, PackedRect source);
};

/// Remembers the outlines of recent sources in a fixed space.
class OutlineCache {
public:
    /// Valid until the next call.
    const Outline& find(const Picture& picture, PackedRect source) {
        const auto rect = std::bit_cast<std::uint64_t>(source);
        const std::uint64_t hash = (rect + picture.serial() * 0x9E3779B9U) * 0x9E3779B97F4A7C15U;
        Set& set = sets_[hash >> (64 - set_bits)];
        const auto holds = [&](const Entry& entry) { return entry.rect == rect && entry.serial == picture.serial(); };
        if (holds(set[0])) return set[0].outline;
        if (!holds(set[1])) {
            set[1] = set[0];
            set[0] = {rect, picture.serial(), Outline::trace(picture, source)};
            return set[0].outline;
        }
        return set[1].outline;
    }

private:
    struct Entry {
        std::uint64_t rect = 0, serial = 0;
        Outline outline;
    };
    using Set = std::array<Entry, 2>;
    static constexpr unsigned set_bits = 11;
    std::array<Set, 1U << set_bits> sets_{};
};

}  // namespace tierline::cpu
