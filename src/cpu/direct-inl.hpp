// Blends blocks straight on a surface, with no cover and no tile. That is faster where little is hidden.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_DIRECT) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_DIRECT
#undef TIERLINE_CPU_DIRECT
#else
#define TIERLINE_CPU_DIRECT
#endif

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "cpu/pixels-inl.hpp"
#include "draw/reference/blend.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// The surface must be at least a vector wide. It reads and writes whole vectors, but only in the block's rows.
class DirectBlock {
public:
    /// `rect` is a part of the item's bounds.
    DirectBlock(const Item& item, PackedRect rect, const Surface& surface)
        : item_(item),
          swaps_(surface.order == PixelOrder::bgra),
          rows_(rect.height()),
          whole_(rect.width() & -lanes),
          to_(detail::pixel_address(surface, rect.left, rect.top)),
          to_stride_(surface.stride) {
        // The last vector may have to start further left, to stay on the surface.
        last_ = std::min(whole_, surface.size.width - lanes - rect.left);
        first_lane_ = whole_ - last_;
        end_lane_ = rect.width() - last_;
        if (const Picture* picture = item.picture) {
            from_ = picture->pixels() + picture->offset(item.source_x + rect.left - item.bounds.left,
                                                        item.source_y + rect.top - item.bounds.top);
            from_stride_ = picture->stride();
        }
    }

    void draw() const {
        if (item_.picture == nullptr) {
            draw_from([](const std::uint32_t* /*row*/, int /*x*/) HWY_ATTR { return hn::Set(d32, ~0U); });
        } else if (swaps_) {
            draw_from([](const std::uint32_t* row, int x)
                          HWY_ATTR { return swap_red_and_blue(hn::LoadU(d32, row + x)); });
        } else {
            draw_from([](const std::uint32_t* row, int x) HWY_ATTR { return hn::LoadU(d32, row + x); });
        }
    }

private:
    template <class Read>
    HWY_INLINE void draw_from(const Read& read) const {
        if (item_.replaces && item_.tint == white) {
            mix<Blend::normal, false, true>(read);
            return;
        }
        with_blending(item_, [&]<Blend Mode, bool Tinted>() HWY_ATTR { mix<Mode, Tinted, false>(read); });
    }

    template <Blend Mode, bool Tinted, bool Copies, class Read>
    HWY_NOINLINE void mix(const Read& read) const {
        Color tint = item_.tint;
        if (swaps_) std::swap(tint.r, tint.b);
        const Channels by = channels_of(tint);
        const Pixels inside = hn::AndNot(hn::LoadU(d32, step_up<std::uint32_t, lanes>.data() + lanes - end_lane_),
                                         hn::LoadU(d32, step_up<std::uint32_t, lanes>.data() + lanes - first_lane_));
        const auto put = [&](Pixels color, std::byte* target, bool is_whole) HWY_ATTR {
            auto* bytes = reinterpret_cast<std::uint8_t*>(target);
            if (!Copies || !is_whole)
                color = blend<Mode>(Tinted ? scale(color, by) : color, hn::BitCast(d32, hn::LoadU(d8, bytes)));
            hn::StoreU(hn::BitCast(d8, color), d8, bytes);
        };
        // Stores of bytes could change any member, for all that the compiler knows.
        const auto [whole, last, has_last] = std::tuple{whole_, last_, end_lane_ > first_lane_};
        const auto [from_stride, to_stride] = std::pair{from_stride_, to_stride_};
        const std::uint32_t* from = from_;
        std::byte* to = to_;
        for (int rows = rows_;; from += from_stride, to += to_stride) {
            for (int x = 0; x < whole; x += lanes) put(read(from, x), to + std::ptrdiff_t{x} * 4, true);
            if (has_last) put(hn::And(read(from, last), inside), to + std::ptrdiff_t{last} * 4, false);
            if (--rows == 0) return;
        }
    }

    const Item& item_;
    bool swaps_;
    int rows_;
    int whole_;                         ///< The pixels of a row that fill vectors.
    int last_, first_lane_, end_lane_;  ///< Where the vector with the rest starts, and its lanes that hold them.
    const std::uint32_t* from_ = nullptr;
    std::ptrdiff_t from_stride_ = 0;
    std::byte* to_;
    std::ptrdiff_t to_stride_;
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
