// A bin's pixels while it is drawn.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_TILE
#undef TIERLINE_CPU_TILE
#else
#define TIERLINE_CPU_TILE
#endif

#include <array>
#include <bit>
#include <cstring>

#include "cpu/pixels-inl.hpp"
#include "draw/blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// RGBA, aligned and without gaps, whatever the surface is like.
class Tile {
public:
    void fill(int top, int bottom, Color color) {
        const Pixels pixels = hn::Set(d32, std::bit_cast<std::uint32_t>(color));
        for (int at = top * bin_width; at < bottom * bin_width; at += lanes)
            hn::Store(pixels, d32, pixels_.data() + at);
    }

    /// Reads some rows of the bin at `area`.
    void load(const Surface& surface, PackedRect area, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            copy_row(detail::pixel_address(surface, area.left, area.top + y), row(y), area.width(), surface.order);
        }
    }

    void store(const Surface& surface, PackedRect area, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            copy_row(row(y), detail::pixel_address(surface, area.left, area.top + y), area.width(), surface.order);
        }
    }

    void draw_block(const Item& item, const Piece& piece, Runs runs) {
        for (int x = 0; x < bin_width; x += lanes) hn::Store(columns_within(piece.rect, x), d32, inside_.data() + x);
        // A solid block's source is its own mask.
        const bool solid = item.picture == nullptr;
        const BlockSource source{solid ? inside_.data() : item.picture->pixels(),
                                 solid ? 0 : item.picture->offset(item.source_x + piece.x, item.source_y + piece.y),
                                 (solid ? 0 : item.picture->stride()) - bin_width, inside_.data()};
        if (!item.replaces) {
            draw(item, runs, source);
        } else if (item.tint == white) {
            replace<false>(runs, source, item.tint);
        } else {
            replace<true>(runs, source, item.tint);
        }
    }

    void draw_samples(const Item& item, Runs runs, const std::uint32_t* samples) {
        draw(item, runs, SampleSource{samples});
    }

private:
    struct BlockSource {
        const std::uint32_t* pixels;
        std::ptrdiff_t corner;   ///< The offset that belongs to the bin's top left; it may lie outside.
        std::ptrdiff_t row_gap;  ///< The stride less the bin's width.
        const std::uint32_t* inside;

        [[nodiscard]] HWY_INLINE Pixels unmasked(std::ptrdiff_t run) const {
            return hn::LoadU(d32, pixels + (corner + run + (run >> 6U) * row_gap));
        }
        [[nodiscard]] HWY_INLINE Pixels mask(std::ptrdiff_t run) const { return hn::Load(d32, inside + (run & 63)); }
        [[nodiscard]] HWY_INLINE Pixels next(std::ptrdiff_t run) const { return hn::And(unmasked(run), mask(run)); }
    };

    struct SampleSource {
        const std::uint32_t* samples;
        HWY_INLINE Pixels next(std::ptrdiff_t) { return hn::Load(d32, std::exchange(samples, samples + lanes)); }
    };

    static HWY_INLINE Channels channels_of(Color color) {
        return unpack(hn::Set(d32, std::bit_cast<std::uint32_t>(color)));
    }

    template <class Source>
    HWY_INLINE void draw(const Item& item, Runs runs, Source source) {
        if (item.blend == Blend::normal && item.tint == white) {
            mix<Blend::normal, false>(runs, source, item.tint);
        } else if (item.blend == Blend::normal) {
            mix<Blend::normal, true>(runs, source, item.tint);
        } else if (item.blend == Blend::additive) {
            mix<Blend::additive, true>(runs, source, item.tint);
        } else {
            mix<Blend::multiply, true>(runs, source, item.tint);
        }
    }

    template <Blend Mode, bool Tinted, class Source>
    HWY_INLINE void mix(Runs runs, Source source, Color tint) {
        const Channels by = channels_of(tint);
        for (const Run run : runs) {
            Pixels color = source.next(run);
            if constexpr (Tinted) color = scale(color, by);
            hn::Store(blend<Mode>(color, hn::Load(d32, pixels_.data() + run)), d32, pixels_.data() + run);
        }
    }

    template <bool Tinted>
    HWY_INLINE void replace(Runs runs, BlockSource source, Color tint) {
        const Channels by = channels_of(tint);
        for (const Run run : runs) {
            Pixels color = source.unmasked(run);
            if constexpr (Tinted) color = scale(color, by);
            hn::Store(hn::IfVecThenElse(source.mask(run), color, hn::Load(d32, pixels_.data() + run)), d32,
                      pixels_.data() + run);
        }
    }

    [[nodiscard]] std::uint32_t* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * bin_width; }

    static HWY_INLINE void copy_full_row(const void* from, void* to, PixelOrder order) {
        for (std::ptrdiff_t at = 0; at < row_bytes; at += sizeof(Pixels)) {
            Pixels pixels = hn::BitCast(d32, hn::LoadU(d8, static_cast<const std::uint8_t*>(from) + at));
            if (order == PixelOrder::bgra) pixels = swap_red_and_blue(pixels);
            hn::StoreU(hn::BitCast(d8, pixels), d8, static_cast<std::uint8_t*>(to) + at);
        }
    }

    /// Copies to or from a surface.
    HWY_INLINE void copy_row(const void* from, void* to, int width, PixelOrder order) {
        if (width == bin_width) {
            copy_full_row(from, to, order);
        } else {
            const std::size_t bytes = static_cast<std::size_t>(width) * sizeof(Color);
            std::memcpy(short_row_.data(), from, bytes);
            copy_full_row(short_row_.data(), short_row_.data(), order);
            std::memcpy(to, short_row_.data(), bytes);
        }
    }

    static constexpr std::ptrdiff_t row_bytes = bin_width * sizeof(Color);
    alignas(64) std::array<std::uint32_t, bin_pixels> pixels_{};
    alignas(64) std::array<std::uint32_t, bin_width> inside_{}, short_row_{};
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
