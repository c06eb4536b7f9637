// Palettes and colour matrices on vectors of pixels, with the bytes of `Recoloring::apply`.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_RECOLOR) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_RECOLOR
#undef TIERLINE_CPU_RECOLOR
#else
#define TIERLINE_CPU_RECOLOR
#endif

#include <algorithm>
#include <array>

#include "cpu/pixels-inl.hpp"
#include "cpu/recolored_sources.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// `entries` has one for each lane.
HWY_INLINE Pixels through_palette(Pixels own, const std::uint16_t* entries, const detail::Recoloring& recoloring) {
    const Ints count = hn::Set(di32, static_cast<int>(recoloring.colors.size()));
    const Ints place = hn::Sub(hn::PromoteTo(di32, hn::LoadU(hn::Rebind<std::uint16_t, D32>{}, entries)),
                               hn::Set(di32, recoloring.first));
    const auto inside = hn::And(hn::Gt(place, hn::Set(di32, -1)), hn::Lt(place, count));
    if (hn::AllFalse(di32, inside)) return own;
    const Ints shifted = hn::Add(place, hn::Set(di32, recoloring.shift));
    const Ints wrapped = hn::IfThenElse(hn::Lt(shifted, count), shifted, hn::Sub(shifted, count));
    const auto* colors = reinterpret_cast<const std::uint32_t*>(recoloring.colors.data());
    return hn::IfThenElse(hn::RebindMask(d32, inside),
                          hn::GatherIndex(d32, colors, hn::IfThenElseZero(inside, wrapped)), own);
}

HWY_INLINE Pixels through_matrix(Pixels pixels, const detail::FixedMatrix& matrix) {
    const Ints byte = hn::Set(di32, 255);
    const Ints all = hn::BitCast(di32, pixels);
    const Ints r = hn::And(all, byte);
    const Ints g = hn::And(hn::ShiftRight<8>(all), byte);
    const Ints b = hn::And(hn::ShiftRight<16>(all), byte);
    const Ints a = hn::And(hn::ShiftRight<24>(all), byte);
    const Ints most = hn::IfThenElse(hn::Gt(hn::Max(hn::Max(r, g), b), a), byte, a);
    const auto channel = [&](const std::int16_t* weights) HWY_ATTR {
        const auto term = [](Ints value, int weight) HWY_ATTR { return hn::Mul(value, hn::Set(di32, weight)); };
        const Ints sum = hn::Add(hn::Add(term(r, weights[0]), term(g, weights[1])),
                                 hn::Add(term(b, weights[2]), term(a, weights[3])));
        const Ints rounded = hn::Add(sum, hn::Set(di32, detail::FixedMatrix::one / 2));
        return hn::BitCast(
            d32, hn::Clamp(hn::ShiftRight<detail::FixedMatrix::fraction_bits>(rounded), hn::Zero(di32), most));
    };
    const std::int16_t* weights = matrix.weights.data();
    return hn::Or(hn::Or(channel(weights), hn::ShiftLeft<8>(channel(weights + 4))),
                  hn::Or(hn::ShiftLeft<16>(channel(weights + 8)), hn::And(pixels, hn::Set(d32, 0xFF000000))));
}

inline void recolor_bin(const RecoloredSources::Job& job, PackedRect bin) {
    // Copies, since a store could change any of these, for all that the compiler knows.
    const detail::Recoloring recoloring = job.recoloring;
    const detail::FixedMatrix matrix = recoloring.matrix != nullptr ? *recoloring.matrix : detail::FixedMatrix{};
    const Surface surface = job.to->surface();
    const int left = job.source.left + bin.left;
    std::array<std::uint16_t, bin_width> entries{};
    for (int y = bin.top; y < bin.bottom; ++y) {
        const int row = job.source.top + y;
        const std::uint32_t* from = job.from->pixels() + job.from->offset(left, row);
        auto* to = reinterpret_cast<std::uint32_t*>(detail::pixel_address(surface, bin.left, y));
        if (recoloring.entries != nullptr)
            std::copy_n(recoloring.entries + std::ptrdiff_t{row} * job.from->size().width + left, bin.width(),
                        entries.data());
        for (int x = 0; x < bin.width(); x += lanes) {
            Pixels pixels = hn::LoadU(d32, from + x);
            if (recoloring.entries != nullptr) pixels = through_palette(pixels, entries.data() + x, recoloring);
            if (recoloring.matrix != nullptr) pixels = through_matrix(pixels, matrix);
            // The margin beside the picture must stay clear.
            const auto inside = hn::FirstN(d32, static_cast<std::size_t>(bin.width() - x));
            hn::StoreU(hn::IfThenElseZero(inside, pixels), d32, to + x);
        }
    }
}

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
