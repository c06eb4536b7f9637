// Light blends: the items that make and apply a map of light. They have ink nearly everywhere and hide nothing, so each
// is sampled and blended over its whole slice in one loop, with no runs.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_LIGHT_BLEND) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_LIGHT_BLEND
#undef TIERLINE_CPU_LIGHT_BLEND
#else
#define TIERLINE_CPU_LIGHT_BLEND
#endif

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cpu/sampler-inl.hpp"
#include "cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

class LightBlender {
public:
    /// Whether it multiplies a wide area by an opaque colour, or by an opaque picture that is smoothly enlarged.
    static bool is_shade(const Item& item, const TexelMap& texel_map) {
        if (item.blend != Blend::multiply || item.bounds.width() < bin_width) return false;
        if (item.picture == nullptr) return item.shape == Shape::block && item.tint.a == 255;
        return item.shape == Shape::upright && item.filter == Filter::linear && item.tint == white &&
               item.picture->all_opaque() && texel_map.u.per_column > 0 &&
               texel_map.u.per_column <= one_texel / least_scale && texel_map.source.width() <= widest_source;
    }

    /// Whether it adds a picture that is scaled down with the nearest filter.
    static bool is_light(const Item& item, const TexelMap& texel_map) {
        return item.shape == Shape::upright && only_adds(item) && item.filter == Filter::nearest &&
               std::abs(texel_map.u.per_column) > 2 * one_texel;
    }

    /// The item must be a shade or a light. A shade leaves memory idle, so it fetches `next_bin` unless that is null.
    HWY_NOINLINE void draw(const Item& item, const TexelMap& texel_map, const Slice& slice, Tile& tile,
                           const Color* next_bin) {
        next_bin_ = next_bin;
        if (item.blend != Blend::multiply) {
            add_light(item, texel_map, slice, tile);
        } else if (slice.rect.width() == bin_width) {
            shade<true>(item, texel_map, slice, tile);
        } else {
            shade<false>(item, texel_map, slice, tile);
        }
    }

private:
    /// At this scale, the first taps of eight pixels lie within four source pixels.
    static constexpr int least_scale = 3;
    /// A bin may reach past the source's edge, where a coordinate must still fit a lane.
    static constexpr int widest_source = max_image_side - bin_width;
    static constexpr int band_rows = 16;
    /// Those that a row of a bin reads, and room for a load that starts at the last.
    static constexpr int band_texels = 48;

    /// Loads a lane from each offset. It broadcasts and blends, which needs no shuffle.
    template <int Count = lanes>
    static HWY_INLINE Pixels pick_lanes(const std::uint32_t* pixels, const std::int32_t* offsets) {
        if constexpr (Count == 1) {
            return hn::Set(d32, pixels[*offsets]);
        } else {
            const Pixels low = pick_lanes<Count / 2>(pixels, offsets);
            const Pixels high = pick_lanes<Count / 2>(pixels, offsets + Count / 2);
            if constexpr (Count == 2) return hn::OddEven(high, low);
            if constexpr (Count == 4)
                return hn::BitCast(d32, hn::OddEven(hn::BitCast(d64, high), hn::BitCast(d64, low)));
            if constexpr (Count == 8) return hn::OddEvenBlocks(high, low);
            return hn::ConcatUpperLower(d32, high, low);
        }
    }

    /// A column of vectors at a time, so that its offsets into the source's rows stay in registers.
    void add_light(const Item& item, const TexelMap& texel_map, const Slice& slice, Tile& tile) {
        const Picture& picture = *item.picture;
        const PackedRect rect = slice.rect;
        rows_.find<Filter::nearest>(picture, texel_map, slice);
        const Ramp across{texel_map.u.per_column};
        const Pixels tint = hn::Set(d32, std::bit_cast<std::uint32_t>(item.tint));
        for (int first = rect.left; first < rect.right; first += lanes) {
            const int x = std::min(first, bin_width - lanes);
            const Ints columns = hn::Iota(di32, x);
            const auto is_new =
                hn::And(hn::Gt(columns, hn::Set(di32, first - 1)), hn::Lt(columns, hn::Set(di32, rect.right)));
            const Channels by = unpack(hn::IfThenElseZero(hn::RebindMask(d32, is_new), tint));
            HWY_ALIGN std::array<std::int32_t, lanes> offsets;
            hn::Store(
                taps_at<Filter::nearest>(across.from(texel_map.u.at(slice.x + x, 0)), texel_map.source.width()).first,
                di32, offsets.data());
            const std::uint32_t* pixels = picture.pixels();
            std::uint32_t* target = tile.row(rect.top) + x;
            for (int y = rect.top; y < rect.bottom; ++y, target += bin_width) {
                const Pixels color = pick_lanes(pixels + rows_.start(y), offsets.data());
                hn::StoreU(saturated_sum(scale(color, by), hn::LoadU(d32, target)), d32, target);
            }
        }
    }

    template <bool FillsRows>
    HWY_INLINE void shade(const Item& item, const TexelMap& texel_map, const Slice& slice, Tile& tile) {
        const PackedRect rect = slice.rect;
        mask_columns(rect, inside_.data());
        if (item.picture == nullptr) {
            const Channels color = channels_of(item.tint);
            for (int y = rect.top; y < rect.bottom; ++y)
                multiply_row<FillsRows>(tile, y, [&](int) HWY_ATTR { return color; });
            return;
        }
        rows_.find<Filter::linear>(*item.picture, texel_map, slice);
        const Texels texels = tabulate_columns(texel_map, slice);
        for (int top = rect.top; top < rect.bottom; top += band_rows) {
            const int bottom = std::min<int>(top + band_rows, rect.bottom);
            weigh_rows(*item.picture, texels, top, bottom);
            for (int y = top; y < bottom; ++y) {
                const std::uint32_t* row = band_[static_cast<std::size_t>(y - top)].data();
                multiply_row<FillsRows>(tile, y, [&](int x) HWY_ATTR { return weigh_columns(row, x); });
            }
        }
    }

    /// Some columns of the source.
    struct Texels {
        int first, count;
    };

    /// Notes where each vector's taps lie among the columns that it returns.
    HWY_INLINE Texels tabulate_columns(const TexelMap& texel_map, const Slice& slice) {
        const Ramp across{texel_map.u.per_column};
        Texels texels{};
        for (int x = 0; x < bin_width; x += lanes) {
            // Beside the slice too, taps rise from left to right.
            const Taps taps =
                taps_at<Filter::linear>(across.from(texel_map.u.at(slice.x + x, 0)), texel_map.source.width());
            const int start = hn::GetLane(taps.first);
            if (x == 0) texels.first = start;
            texels.count = hn::GetLane(hn::MaxOfLanes(di32, taps.first)) - texels.first + 2;
            window_starts_[static_cast<std::size_t>(x)] = start - texels.first;
            Ints picks = hn::Sub(taps.first, hn::Set(di32, start));
            if constexpr (lanes <= 8)
                picks = hn::Add(hn::Mul(picks, hn::Set(di32, 0x40004)), hn::BitCast(di32, hn::Set(d32, 0x80028000)));
            hn::Store(picks, di32, picks_.data() + x);
            hn::Store(hn::Add(picks, hn::Set(di32, 0x10001)), di32, odd_picks_.data() + x);
            hn::Store(taps.weights, di32, column_weights_.data() + x);
        }
        return texels;
    }

    /// The filter's first step is done once for each source column, and not for each pixel.
    HWY_INLINE void weigh_rows(const Picture& picture, Texels texels, int top, int bottom) {
        const std::uint32_t* pixels = picture.pixels() + texels.first;
        const int stride = picture.stride();
        for (int x = 0; x < texels.count; x += lanes) {
            for (int y = top; y < bottom;) {
                const int start = rows_.start(y);
                const Channels upper = unpack(hn::LoadU(d32, pixels + start + x));
                const Channels lower = unpack(hn::LoadU(d32, pixels + start + x + stride));
                do {
                    hn::Store(pack(weigh(upper, lower, rows_.weights(y))), d32,
                              band_[static_cast<std::size_t>(y - top)].data() + x);
                } while (++y < bottom && rows_.start(y) == start);
            }
        }
    }

    [[nodiscard]] HWY_INLINE Channels weigh_columns(const std::uint32_t* row, int x) const {
        const auto pick = [&](const std::uint32_t* window) HWY_ATTR -> Channels {
            const Ints picks = hn::Load(di32, picks_.data() + x);
            if constexpr (lanes > 8)
                return unpack(hn::TableLookupLanes(hn::LoadU(d32, window), hn::IndicesFromVec(d32, picks)));
            // Shuffling bytes also unpacks them.
            const Pixels four = hn::LoadDup128(d32, window);
            return {hn::BitCast(d16, hn::TableLookupBytesOr0(four, picks)),
                    hn::BitCast(d16, hn::TableLookupBytesOr0(four, hn::Load(di32, odd_picks_.data() + x)))};
        };
        const std::uint32_t* window = row + window_starts_[static_cast<std::size_t>(x)];
        return weigh(pick(window), pick(window + 1), hn::Load(di32, column_weights_.data() + x));
    }

    /// `color_at(x)` gives a vector of opaque pixels.
    template <bool FillsRows, class ColorAt>
    HWY_INLINE void multiply_row(Tile& tile, int y, const ColorAt& color_at) const {
        for (int x = 0; next_bin_ != nullptr && x < bin_width; x += Picture::line_pixels)
            detail::prefetch<detail::Cache::second>(next_bin_ + y * bin_width + x);
        std::uint32_t* HWY_RESTRICT row = tile.row(y);
        const auto inside = [&](int x) HWY_ATTR { return hn::Load(d32, inside_.data() + x); };
        for (int x = 0; x < bin_width; x += lanes) {
            const Pixels target = hn::Load(d32, row + x);
            const Pixels product = scale(target, color_at(x));
            hn::Store(FillsRows ? product : hn::IfThenElse(hn::MaskFromVec(inside(x)), product, target), d32, row + x);
        }
    }

    const Color* next_bin_ = nullptr;
    RowTaps rows_;
    alignas(64) std::array<std::uint32_t, bin_width> inside_;  ///< All ones in the slice's columns.
    alignas(64) std::array<std::int32_t, bin_width> window_starts_, column_weights_;
    /// From the start of a vector's window. Up to eight lanes, they name the even and the odd bytes of each first tap.
    alignas(64) std::array<std::int32_t, bin_width> picks_, odd_picks_;
    alignas(64) std::array<std::array<std::uint32_t, band_texels>, band_rows> band_{};
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
