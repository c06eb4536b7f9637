#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <tierline/draw_list.hpp>

#include "core/inlining.hpp"
#include "cpu/sheet.hpp"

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

/// A quad's source, as the painters read it.
struct Source {
    const Picture* picture = nullptr;  ///< Null if solid.
    PackedRect area;                   ///< In that picture.
    Outline outline;
    bool is_cold = false;  ///< Its sheet is too large for a core's own cache.

    [[nodiscard]] static Source of(Sheet& sheet, PackedRect area);
    /// It reads no pixel, so nothing is trimmed.
    [[nodiscard]] static Source untraced(const Picture& picture, PackedRect area);
};

/// Remembers sources in a fixed space, and starts afresh when that is full.
class SourceCache {
public:
    /// Valid until the next call.
    TIERLINE_INLINE const Source& find(Sheet& sheet, PackedRect source) {
        const auto rect = std::bit_cast<std::uint64_t>(source);
        const std::uint64_t hash = (rect ^ (rect >> 29U) ^ (sheet.serial() << 20U)) * 0x9E3779B97F4A7C15U;
        const auto home = static_cast<std::size_t>(hash >> (64 - slot_bits));
        std::size_t slot = home;
        for (; slots_[slot] != 0; slot = (slot + 1) % slots_.size()) {
            Entry& entry = entries_[slots_[slot] - 1U];
            if (entry.rect != rect || entry.serial != sheet.serial()) continue;
            if (entry.patches != sheet.patches()) {
                if (sheet.may_have_changed(source, entry.patches)) entry.source = Source::of(sheet, source);
                entry.patches = sheet.patches();
            }
            return entry.source;
        }
        // A target is mostly new in each frame, and would push all else out.
        if (sheet.is_drawn()) return passing_ = Source::untraced(sheet.whole(), source);
        if (count_ == entries_.size()) {
            slots_.fill(0);
            count_ = 0;
            slot = home;
        }
        Entry& entry = entries_[count_++] = {rect, sheet.serial(), sheet.patches(), Source::of(sheet, source)};
        slots_[slot] = count_;
        return entry.source;
    }

private:
    struct Entry {
        std::uint64_t rect = 0, serial = 0, patches = 0;
        Source source;
    };
    static constexpr unsigned slot_bits = 15;
    std::array<std::uint16_t, 1U << slot_bits> slots_{};  ///< Open addressing: an entry's index plus one, or zero.
    std::array<Entry, 16384> entries_{};
    std::uint16_t count_ = 0;
    Source passing_;
};

}  // namespace tierline::cpu
