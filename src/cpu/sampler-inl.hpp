// Samples scaled and rotated items, run by run.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_SAMPLER) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_SAMPLER
#undef TIERLINE_CPU_SAMPLER
#else
#define TIERLINE_CPU_SAMPLER
#endif

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "core/memory.hpp"
#include "cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// A source coordinate at a vector of evenly spaced pixels, with 16 bits of fraction. It is summed in 64 bits, so it
/// is exact; lanes far outside the source wrap.
class Ramp {
public:
    explicit Ramp(std::int64_t step) {
        HWY_ALIGN std::array<std::uint64_t, lanes / 2> even;
        for (std::size_t i = 0; i < even.size(); ++i) even[i] = 2 * i * static_cast<std::uint64_t>(step);
        even_ = hn::Load(d64, even.data());
        odd_ = hn::Add(even_, hn::Set(d64, static_cast<std::uint64_t>(step)));
    }
    /// `first` is the coordinate in lane 0, with 32 bits of fraction.
    [[nodiscard]] HWY_INLINE Ints from(std::int64_t first) const {
        const Words start = hn::Set(d64, static_cast<std::uint64_t>(first));
        return hn::OddEven(hn::BitCast(di32, hn::ShiftLeft<16>(hn::Add(start, odd_))),
                           hn::BitCast(di32, hn::ShiftRight<16>(hn::Add(start, even_))));
    }

private:
    Words even_, odd_;
};

/// The first source pixel that a filter reads along one axis, and the weight of the next, as `weigh` takes it.
struct Taps {
    Ints first, weights;
};

/// Of a source's two axes, as `Gradient::sharpness` gives it. The default leaves the linear filter as it is.
struct Sharpness {
    static constexpr int none = 256;
    int u = none, v = none;

    static Sharpness of(const Item& item, const TexelMap& texel_map) {
        return item.filter == Filter::pixel_art ? Sharpness{texel_map.u.sharpness(), texel_map.v.sharpness()}
                                                : Sharpness{};
    }
};

/// The taps lie inside the source whatever the coordinates.
template <Filter Kind>
HWY_INLINE Taps taps_at(Ints coordinates, int size, int sharpness = Sharpness::none) {
    if (Kind == Filter::linear && sharpness != Sharpness::none) {
        const Ints half = hn::Set(di32, 0x8000);
        const Ints edge = hn::AndNot(hn::Set(di32, 0xFFFF), hn::Add(coordinates, half));
        const Ints beyond = hn::ShiftRight<8>(hn::Mul(hn::Sub(coordinates, edge), hn::Set(di32, sharpness)));
        coordinates = hn::Add(edge, hn::Clamp(beyond, hn::Neg(half), half));
    }
    if constexpr (Kind == Filter::linear) coordinates = hn::Sub(coordinates, hn::Set(di32, 0x8000 - 0x80));
    const Ints clamped = hn::Clamp(coordinates, hn::Zero(di32), hn::Set(di32, (size - 1) * 0x10000));
    alignas(16) static constexpr std::array<std::uint32_t, 4> fraction{0x80018001, 0x80058005, 0x80098009, 0x800D800D};
    const Pixels weights = hn::TableLookupBytesOr0(hn::BitCast(d32, clamped), hn::LoadDup128(d32, fraction.data()));
    return {hn::ShiftRight<16>(clamped), hn::BitCast(di32, hn::ShiftLeft<7>(weights))};
}

/// Loads a lane from each offset, or from every `Step`th. Gather instructions are slower on many processors.
template <int Step, class D>
HWY_INLINE hn::Vec<D> load_lanes(D d, const std::uint32_t* pixels, const std::int32_t* offsets) {
    constexpr int count = static_cast<int>(hn::MaxLanes(d));
    if constexpr (count == 1) {
        hn::TFromD<D> lane;
        std::memcpy(&lane, pixels + *offsets, sizeof lane);
        return hn::Set(d, lane);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_lanes<Step>(half, pixels, offsets + count / 2 * Step),
                           load_lanes<Step>(half, pixels, offsets));
    }
}

inline bool is_much_enlarged(const TexelMap& texel_map) {
    const std::int64_t step = std::max({std::abs(texel_map.u.per_column), std::abs(texel_map.u.per_row),
                                        std::abs(texel_map.v.per_column), std::abs(texel_map.v.per_row)});
    return step <= one_texel / 8;
}

/// What the source pixels near some rows of a slice have in common.
struct Survey {
    std::optional<std::uint32_t> flat_color;  ///< Only if the item covers those rows.
    bool may_be_opaque = true;
};

inline Survey survey(const Picture& picture, const TexelMap& texel_map, const Slice& slice) {
    struct Texels {
        int first, last;
        bool inside;
    };
    const auto texels = [&](const detail::Gradient& gradient, int size) {
        const std::int64_t corner = gradient.at(slice.x + slice.rect.left, slice.y + slice.rect.top);
        const std::int64_t across = gradient.per_column * (slice.rect.width() - 1);
        const std::int64_t down = gradient.per_row * (slice.rect.height() - 1);
        const std::int64_t low = corner + std::min<std::int64_t>(across, 0) + std::min<std::int64_t>(down, 0);
        const std::int64_t high = low + std::abs(across) + std::abs(down);
        // A filter reaches half a source pixel, and a little for its rounding.
        constexpr std::int64_t reach = one_texel / 2 + one_texel / 256;
        return Texels{std::max(static_cast<int>((low - reach) >> 32U), 0),
                      std::min(static_cast<int>((high + reach) >> 32U), size - 1), low >= 0 && high < size * one_texel};
    };
    const Texels columns = texels(texel_map.u, texel_map.source.width());
    const Texels rows = texels(texel_map.v, texel_map.source.height());
    if (columns.first > columns.last || rows.first > rows.last) return {0U, false};
    const std::uint32_t* row =
        picture.pixels() + picture.offset(texel_map.source.left, texel_map.source.top + rows.first);
    std::uint32_t in_any = 0;
    std::uint32_t in_all = ~0U;
    for (int v = rows.first; v <= rows.last; ++v, row += picture.stride()) {
        for (int u = columns.first; u <= columns.last; ++u) {
            in_any |= row[u];
            in_all &= row[u];
        }
    }
    const bool flat = in_any == 0 || (in_any == in_all && columns.inside && rows.inside);
    return {flat ? std::optional{in_any} : std::nullopt, in_any >= 0xFF000000};
}

/// Asks for the source pixels of an upright slice, unless it skips many of them.
inline void prefetch_upright(const Item& item, const TexelMap& texel_map, const Slice& slice) {
    if (std::abs(texel_map.v.per_row) > 2 * one_texel || std::abs(texel_map.u.per_column) > 2 * one_texel) return;
    const auto range = [](std::int64_t a, std::int64_t b) {
        return std::pair{static_cast<int>(std::min(a, b) >> 32U), static_cast<int>(std::max(a, b) >> 32U)};
    };
    const auto [left, right] =
        range(texel_map.u.at(slice.x + slice.rect.left, 0), texel_map.u.at(slice.x + slice.rect.right - 1, 0));
    const auto [top, bottom] =
        range(texel_map.v.at(0, slice.y + slice.rect.top), texel_map.v.at(0, slice.y + slice.rect.bottom - 1));
    const Picture& picture = *item.picture;
    const std::uint32_t* row =
        picture.pixels() + picture.offset(texel_map.source.left + left, texel_map.source.top + top);
    for (int v = top; v <= bottom; ++v, row += picture.stride()) {
        for (int u = 0; u <= right - left; u += Picture::line_pixels) detail::prefetch<detail::Cache::second>(row + u);
    }
}

/// Where each row of an upright slice reads its picture.
class RowTaps {
public:
    template <Filter Kind>
    HWY_INLINE void find(const Picture& picture, const TexelMap& texel_map, const Slice& slice,
                         int sharpness = Sharpness::none) {
        const Ramp down{texel_map.v.per_row};
        const Ints corner = hn::Set(di32, picture.offset(texel_map.source.left, texel_map.source.top));
        for (int y = slice.rect.top & -lanes; y < slice.rect.bottom; y += lanes) {
            const Taps taps =
                taps_at<Kind>(down.from(texel_map.v.at(0, slice.y + y)), texel_map.source.height(), sharpness);
            hn::Store(hn::Add(corner, hn::Mul(taps.first, hn::Set(di32, picture.stride()))), di32, starts_.data() + y);
            if constexpr (Kind == Filter::linear) hn::Store(taps.weights, di32, weights_.data() + y);
        }
    }

    /// The offset in the picture of the source's row that is read first.
    [[nodiscard]] int start(int y) const { return starts_[static_cast<std::size_t>(y)]; }
    /// Only for the linear filter.
    [[nodiscard]] HWY_INLINE Ints weights(int y) const { return hn::Set(di32, weights_[static_cast<std::size_t>(y)]); }

private:
    alignas(64) std::array<std::int32_t, bin_height> starts_, weights_;
};

class Sampler {
public:
    /// Writes a vector of untinted pixels for each run, clear where the item does not reach.
    void sample(const Item& item, const TexelMap& texel_map, const Slice& slice, Runs runs, std::uint32_t* out) {
        mask_columns(slice.rect, inside_.data());
        if (item.picture == nullptr) {
            sample_solid(texel_map, slice, runs, out);
        } else if (item.filter != Filter::nearest) {
            sharpness_ = Sharpness::of(item, texel_map);
            sample_picture<Filter::linear>(item, texel_map, slice, runs, out);
        } else {
            sample_picture<Filter::nearest>(item, texel_map, slice, runs, out);
        }
    }

private:
    template <Filter Kind>
    void sample_picture(const Item& item, const TexelMap& texel_map, const Slice& slice, Runs runs,
                        std::uint32_t* out) {
        // How many source pixels lie after the first that a run of an upright item reads.
        const std::int64_t step = std::abs(texel_map.u.per_column);
        const std::int64_t reach = (((lanes - 1) * step + 0xFFFFFFFF) >> 32U) + (Kind == Filter::linear ? 1 : 0) +
                                   (item.filter == Filter::pixel_art ? 1 : 0);
        const bool windowed = item.shape == Shape::upright && reach < std::int64_t{2} * lanes;
        const Picture& picture = *item.picture;
        if (windowed) tabulate<Kind>(picture, texel_map, slice);
        if (!windowed) {
            sample_anywhere<Kind>(picture, texel_map, slice, runs, out);
        } else if (reach < lanes) {
            sample_upright<Kind, 1>(picture, runs, out);
        } else {
            sample_upright<Kind, 2>(picture, runs, out);
        }
    }

    /// For an upright item, the taps of a pixel are those of its column and of its row.
    template <Filter Kind>
    HWY_INLINE void tabulate(const Picture& picture, const TexelMap& texel_map, const Slice& slice) {
        const Ramp across{texel_map.u.per_column};
        for (int x = slice.cells_left(); x < slice.cells_right(); x += lanes) {
            const Taps taps =
                taps_at<Kind>(across.from(texel_map.u.at(slice.x + x, 0)), texel_map.source.width(), sharpness_.u);
            const auto inside = hn::MaskFromVec(hn::BitCast(di32, hn::Load(d32, inside_.data() + x)));
            const Ints least =
                hn::MinOfLanes(di32, hn::IfThenElse(inside, taps.first, hn::Set(di32, texel_map.source.width() - 1)));
            window_starts_[static_cast<std::size_t>(x)] = hn::GetLane(least);
            hn::Store(hn::IfThenElseZero(inside, hn::Sub(taps.first, least)), di32, column_picks_.data() + x);
            if constexpr (Kind == Filter::linear) hn::Store(taps.weights, di32, column_weights_.data() + x);
        }
        rows_.find<Kind>(picture, texel_map, slice, sharpness_.v);
    }

    /// Loads the one or two vectors of the source that hold all of a run's taps, and permutes them.
    template <Filter Kind, int Vectors>
    HWY_NOINLINE void sample_upright(const Picture& picture, Runs runs, std::uint32_t* HWY_RESTRICT out) const {
        const std::uint32_t* pixels = picture.pixels();
        const int stride = picture.stride();
        for (const Run& run : runs) {
            const int y = run.row;
            const auto window = [&](const std::uint32_t* at) HWY_ATTR {
                if constexpr (Kind == Filter::nearest) return hn::LoadU(d32, at);
                return pack(weigh(unpack(hn::LoadU(d32, at)), unpack(hn::LoadU(d32, at + stride)), rows_.weights(y)));
            };
            const std::uint32_t* start = pixels + (rows_.start(y) + *run.in_row(window_starts_.data()));
            // The loop is too long for the processor to run ahead to the next rows by itself.
            detail::prefetch(start + std::ptrdiff_t{stride} * 4 + 4);
            const Pixels low = window(start);
            const Pixels high = Vectors == 2 ? window(start + lanes) : low;
            const auto pick = [&](Ints which) HWY_ATTR {
                if constexpr (Vectors == 1) return hn::TableLookupLanes(low, hn::IndicesFromVec(d32, which));
                const Ints last = hn::Set(di32, lanes - 1);
                const auto indices = hn::IndicesFromVec(d32, hn::And(which, last));
                return hn::IfThenElse(hn::RebindMask(d32, hn::Gt(which, last)), hn::TableLookupLanes(high, indices),
                                      hn::TableLookupLanes(low, indices));
            };
            const Ints picks = hn::Load(di32, run.in_row(column_picks_.data()));
            Pixels color = pick(picks);
            if constexpr (Kind == Filter::linear) {
                color = pack(weigh(unpack(color), unpack(pick(hn::Add(picks, hn::Set(di32, 1)))),
                                   hn::Load(di32, run.in_row(column_weights_.data()))));
            }
            hn::Store(hn::And(color, hn::Load(d32, run.in_row(inside_.data()))), d32, out);
            out += lanes;
        }
    }

    /// Calls `visit(u, v, covered)` for each run. A run lies near the source, so no lane wraps back into it.
    template <class Visit>
    HWY_INLINE void locate(const TexelMap& texel_map, const Slice& slice, Runs runs, Visit visit) const {
        const detail::Gradient u{texel_map.u.at(slice.x, slice.y), texel_map.u.per_column, texel_map.u.per_row};
        const detail::Gradient v{texel_map.v.at(slice.x, slice.y), texel_map.v.per_column, texel_map.v.per_row};
        const Ramp u_ramp{u.per_column};
        const Ramp v_ramp{v.per_column};
        const Ints last_u = hn::Set(di32, texel_map.source.width() * 0x10000 - 1);
        const Ints last_v = hn::Set(di32, texel_map.source.height() * 0x10000 - 1);
        for (const Run& run : runs) {
            const int x = run.column();
            const int y = run.row;
            const Ints us = u_ramp.from(u.at(x, y));
            const Ints vs = v_ramp.from(v.at(x, y));
            const Ints outside = hn::Or(hn::Or(us, hn::Sub(last_u, us)), hn::Or(vs, hn::Sub(last_v, vs)));
            visit(us, vs,
                  hn::AndNot(hn::BroadcastSignBit(outside), hn::BitCast(di32, hn::Load(d32, inside_.data() + x))));
        }
    }

    void sample_solid(const TexelMap& texel_map, const Slice& slice, Runs runs, std::uint32_t* out) const {
        locate(texel_map, slice, runs, [&](Ints, Ints, Ints covered) HWY_ATTR {
            hn::Store(hn::BitCast(d32, covered), d32, out);
            out += lanes;
        });
    }

    /// Finds the taps of a few runs, then fetches them: two short loops overlap their work better than one long one.
    template <Filter Kind>
    HWY_NOINLINE void sample_anywhere(const Picture& picture, const TexelMap& texel_map, const Slice& slice, Runs runs,
                                      std::uint32_t* out) {
        const Ints corner = hn::Set(di32, picture.offset(texel_map.source.left, texel_map.source.top));
        const Ints stride = hn::Set(di32, picture.stride());
        const int width = texel_map.source.width();
        const int height = texel_map.source.height();
        const Sharpness sharpness = sharpness_;
        while (!runs.empty()) {
            const std::size_t count = std::min(runs.size(), fetches_.size());
            Fetch* fetch = fetches_.data();
            locate(texel_map, slice, runs.first(count), [&](Ints us, Ints vs, Ints covered) HWY_ATTR {
                const Taps columns = taps_at<Kind>(us, width, sharpness.u);
                const Taps rows = taps_at<Kind>(vs, height, sharpness.v);
                // Offset zero lies in the picture's clear margin.
                const Ints offsets = hn::Add(hn::Add(corner, columns.first), hn::Mul(rows.first, stride));
                hn::Store(hn::And(offsets, covered), di32, fetch->offsets.data());
                if constexpr (Kind == Filter::linear) {
                    hn::Store(columns.weights, di32, fetch->column_weights.data());
                    hn::Store(rows.weights, di32, fetch->row_weights.data());
                }
                ++fetch;
            });
            fetch_all<Kind>(picture, count, out);
            out += count * lanes;
            runs = runs.subspan(count);
        }
    }

    template <Filter Kind>
    HWY_INLINE void fetch_all(const Picture& picture, std::size_t count, std::uint32_t* HWY_RESTRICT out) const {
        const std::uint32_t* upper = picture.pixels();
        const std::uint32_t* lower = upper + picture.stride();
        for (const Fetch& fetch : std::span{fetches_}.first(count)) {
            const std::int32_t* offsets = fetch.offsets.data();
            if constexpr (Kind == Filter::nearest) {
                hn::Store(load_lanes<1>(d32, upper, offsets), d32, out);
            } else {
                // Each load brings a pixel with its right neighbour; first for the even lanes, then for the odd.
                const auto pairs = [&](const std::int32_t* from, Ints weights) HWY_ATTR {
                    return pack(weigh(unpack(hn::BitCast(d32, load_lanes<2>(d64, upper, from))),
                                      unpack(hn::BitCast(d32, load_lanes<2>(d64, lower, from))), weights));
                };
                const Ints row_weights = hn::Load(di32, fetch.row_weights.data());
                const Pixels even = pairs(offsets, hn::DupEven(row_weights));
                const Pixels odd = pairs(offsets + 1, hn::DupOdd(row_weights));
                const Pixels left = hn::OddEven(hn::DupEven(odd), even);
                const Pixels right = hn::OddEven(odd, hn::DupOdd(even));
                const Ints column_weights = hn::Load(di32, fetch.column_weights.data());
                hn::Store(pack(weigh(unpack(left), unpack(right), column_weights)), d32, out);
            }
            out += lanes;
        }
    }

    struct alignas(sizeof(Ints)) Fetch {
        std::array<std::int32_t, lanes> offsets, column_weights, row_weights;
    };
    alignas(64) std::array<std::uint32_t, bin_width> inside_;  ///< All ones in the slice's columns.
    alignas(64) std::array<std::int32_t, bin_width> window_starts_, column_picks_, column_weights_;
    RowTaps rows_;
    Sharpness sharpness_;
    std::array<Fetch, 512 / lanes> fetches_;
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
