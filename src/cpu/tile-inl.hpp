// A bin's pixels while it is drawn.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_TILE
#undef TIERLINE_CPU_TILE
#else
#define TIERLINE_CPU_TILE
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "core/memory.hpp"
#include "cpu/pixels-inl.hpp"
#include "draw/reference/blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// RGBA, aligned and without gaps, whatever the surface is like.
class Tile {
public:
    [[nodiscard]] std::uint32_t* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * bin_width; }

    void fill(int top, int bottom, Color color) {
        const Pixels pixels = hn::Set(d32, std::bit_cast<std::uint32_t>(color));
        for (int at = top * bin_width; at < bottom * bin_width; at += lanes)
            hn::Store(pixels, d32, pixels_.data() + at);
    }

    static HWY_INLINE void prefetch_row(const Surface& bin, int y) {
        const std::byte* start = detail::pixel_address(bin, 0, y);
        const int last = bin.size.width * 4 - 1;
        for (int at = 0; at <= row_bytes; at += 64) detail::prefetch<detail::Cache::second>(start + std::min(at, last));
    }

    void load(const Surface bin, int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            copy_row(detail::pixel_address(bin, 0, y), row(y), bin.size.width, bin.order);
    }

    /// Reading background cache, which is RGBA, and fetching the target overlap.
    void load_ground(const Surface ground, const Surface target, int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            prefetch_row(target, y);
            copy_row(detail::pixel_address(ground, 0, y), row(y), ground.size.width, PixelOrder::rgba);
        }
    }

    void store(const Surface bin, int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            copy_row(row(y), detail::pixel_address(bin, 0, y), bin.size.width, bin.order);
    }

    /// Copies the whole of an opaque block's slice.
    void copy_block(const Item& item, const Slice& slice) {
        const PackedRect rect = slice.rect;
        const Picture& picture = *item.picture;
        const std::ptrdiff_t stride = picture.stride();
        const std::uint32_t* from =
            picture.pixels() + picture.offset(item.source_x + slice.x + rect.left, item.source_y + slice.y + rect.top);
        std::uint32_t* to = row(rect.top) + rect.left;
        const int last = rect.width() - lanes;
        if (last < 0) {
            for (int y = 0; y < rect.height(); ++y)
                std::copy_n(from + y * stride, rect.width(), to + y * std::ptrdiff_t{bin_width});
            return;
        }
        for (int y = rect.top; y < rect.bottom; ++y, from += stride, to += bin_width) {
            // The last vector may overlap the one before it.
            for (int x = 0; x < bin_width - lanes && x < last; x += lanes)
                hn::StoreU(hn::LoadU(d32, from + x), d32, to + x);
            hn::StoreU(hn::LoadU(d32, from + last), d32, to + last);
        }
    }

    void draw_block(const Item& item, const Slice& slice, Runs runs) {
        mask_columns(slice.rect, inside_.data());
        // A solid block's source is its own mask.
        BlockSource source{inside_.data(), 0, 0, inside_.data()};
        if (const Picture* picture = item.picture) {
            source.pixels = picture->pixels();
            source.corner = std::ptrdiff_t{picture->offset(item.source_x + slice.x, item.source_y + slice.y)} * 4;
            source.stride = std::ptrdiff_t{picture->stride()} * 4;
        }
        draw(item, runs, source);
    }

    static void prefetch_block(const Item& item, const Slice& slice, Runs runs) {
        const Picture& picture = *item.picture;
        const std::ptrdiff_t corner =
            std::ptrdiff_t{picture.offset(item.source_x + slice.x, item.source_y + slice.y)} * 4;
        const std::ptrdiff_t stride = std::ptrdiff_t{picture.stride()} * 4;
        for (const Run& run : runs) {
            const std::uint32_t* start = bytes_after(picture.pixels(), corner + run.row * stride + run.byte_in_row);
            detail::prefetch<detail::Cache::second>(start);
            detail::prefetch<detail::Cache::second>(start + lanes - 1);
        }
    }

    void draw_samples(const Item& item, const Slice& slice, Runs runs, const std::uint32_t* samples) {
        if (item.replaces) mask_columns(slice.rect, inside_.data());
        draw(item, runs, SampleSource{samples});
    }

private:
    struct BlockSource {
        const std::uint32_t* pixels;
        std::ptrdiff_t corner, stride;  ///< In bytes. The corner is the bin's, so it may lie outside the picture.
        const std::uint32_t* inside;

        [[nodiscard]] HWY_INLINE Pixels next(const Run& run) const {
            const std::uint32_t* start = bytes_after(pixels, corner + run.row * stride + run.byte_in_row);
            return hn::And(hn::LoadU(d32, start), hn::Load(d32, run.in_row(inside)));
        }
    };

    struct SampleSource {
        const std::uint32_t* samples;
        HWY_INLINE Pixels next(const Run&) { return hn::Load(d32, std::exchange(samples, samples + lanes)); }
    };

    template <class Source>
    HWY_INLINE void draw(const Item& item, Runs runs, Source source) {
        if (item.replaces && item.tint == white) {
            replace<false>(runs, source, item.tint);
        } else if (item.replaces) {
            replace<true>(runs, source, item.tint);
        } else {
            with_blending(item,
                          [&]<Blend Mode, bool Tinted>() HWY_ATTR { mix<Mode, Tinted>(runs, source, item.tint); });
        }
    }

    template <Blend Mode, bool Tinted, class Source>
    HWY_INLINE void mix(Runs runs, Source source, Color tint) {
        const Channels by = channels_of(tint);
        const auto mixed = [&](const Run& run, const std::uint32_t* target) HWY_ATTR {
            const Pixels color = source.next(run);
            return blend<Mode>(Tinted ? scale(color, by) : color, hn::Load(d32, target));
        };
        const Run* run = runs.data();
        // Two at a time, since the loop itself is a good part of the work.
        for (const Run* end = run + (runs.size() & ~std::size_t{1}); run != end; run += 2) {
            std::uint32_t* first = run[0].in_bin(pixels_.data());
            std::uint32_t* second = run[1].in_bin(pixels_.data());
            const Pixels a = mixed(run[0], first);
            const Pixels b = mixed(run[1], second);
            hn::Store(a, d32, first);
            hn::Store(b, d32, second);
        }
        if (runs.size() % 2 != 0) {
            std::uint32_t* target = run->in_bin(pixels_.data());
            hn::Store(mixed(*run, target), d32, target);
        }
    }

    template <bool Tinted, class Source>
    HWY_INLINE void replace(Runs runs, Source source, Color tint) {
        const Channels by = channels_of(tint);
        for (const Run& run : runs) {
            const Pixels color = source.next(run);
            std::uint32_t* target = run.in_bin(pixels_.data());
            const Pixels beside = hn::AndNot(hn::Load(d32, run.in_row(inside_.data())), hn::Load(d32, target));
            hn::Store(hn::Or(Tinted ? scale(color, by) : color, beside), d32, target);
        }
    }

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

    alignas(64) std::array<std::uint32_t, bin_pixels> pixels_{};
    alignas(64) std::array<std::uint32_t, bin_width> inside_{}, short_row_{};
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
