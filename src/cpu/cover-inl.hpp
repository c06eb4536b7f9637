// Finds the runs in which an item shows, given what nearer items cover.

// Highway includes this file once for each instruction set.
#if defined(TIERLINE_CPU_COVER) == defined(HWY_TARGET_TOGGLE)
#ifdef TIERLINE_CPU_COVER
#undef TIERLINE_CPU_COVER
#else
#define TIERLINE_CPU_COVER
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "core/memory.hpp"
#include "cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {

/// A vector holds the bit masks of this many rows.
constexpr int rows_at_once = lanes / 2;
using Cells = hn::Repartition<Cell, D32>;

/// Turns the cells of `rows_at_once` rows at a time into runs, without a branch, from the top down.
class RunLister {
public:
    /// How many runs it may write past the end that it returns.
    static constexpr std::size_t overrun = 32;

// This target and the better ones can compress 16-bit lanes in one instruction.
#if HWY_TARGET <= HWY_AVX3_DL
    explicit RunLister(std::ptrdiff_t top)
        : offsets_(hn::ShiftLeft<6>(hn::Add(hn::Iota(d16, 0), hn::Set(d16, static_cast<std::uint16_t>(top * 4))))) {}

    HWY_INLINE Run* list(hn::Mask<Cells> blank, Run* HWY_RESTRICT runs) {
        const auto shown = hn::Not(blank);
        hn::StoreU(hn::BitCast(d8, hn::Compress(offsets_, shown)), d8, reinterpret_cast<std::uint8_t*>(runs));
        offsets_ = hn::Add(offsets_, hn::Set(d16, rows_at_once * row_bytes));
        return runs + hn::CountTrue(d16, shown);
    }

private:
    Shorts offsets_;
#else
    explicit RunLister(std::ptrdiff_t top) : first_(hn::Set(eight, static_cast<std::uint16_t>(top * row_bytes))) {}

    HWY_INLINE Run* list(hn::Mask<Cells> blank, Run* HWY_RESTRICT runs) {
        const std::uint64_t bits = ~bits_of(Cells{}, blank);
        for (int cell = 0; cell < rows_at_once * bin_width / cell_pixels; cell += cells_in_key) {
            const std::uint64_t key_bytes = (bits << 4U >> cell) & ((runs_of_key.size() - 1) << 4U);
            const Offsets offsets = hn::Add(
                first_, hn::Load(eight, bytes_after(runs_of_key[0].data(), static_cast<std::ptrdiff_t>(key_bytes))));
            const hn::Repartition<std::uint8_t, decltype(eight)> bytes;
            hn::StoreU(hn::BitCast(bytes, offsets), bytes, reinterpret_cast<std::uint8_t*>(runs));
            runs += std::ptrdiff_t{runs_in_cell} * std::popcount(key_bytes);
            first_ = hn::Add(first_, hn::Set(eight, cells_in_key * cell_pixels * 4));
        }
        return runs;
    }

private:
    static constexpr int runs_in_cell = cell_pixels / lanes;
    static constexpr int cells_in_key = 8 / runs_in_cell;

    /// For each choice among a few neighbouring cells, the byte offsets of the runs that they hold.
    alignas(16) static constexpr auto runs_of_key = [] {
        std::array<std::array<std::uint16_t, 8>, 1U << cells_in_key> table{};
        for (unsigned key = 0; key < table.size(); ++key) {
            std::size_t count = 0;
            for (int run = 0; run < 8; ++run) {
                if ((key >> (run / runs_in_cell) & 1U) != 0)
                    table[key][count++] = static_cast<std::uint16_t>(run * lanes * 4);
            }
        }
        return table;
    }();

    using Offsets = hn::Vec<hn::FixedTag<std::uint16_t, 8>>;
    static constexpr hn::DFromV<Offsets> eight{};
    Offsets first_;
#endif
};

/// Gives the inked pixels of a block's rows, and can give the opaque ones.
class BlockInk {
public:
    BlockInk(const Item& item, const Slice& slice) {
        const int x = item.source_x + slice.x;
        const Picture& picture = *item.picture;
        first_row_ = item.source_y + slice.y;
        right_shift_ = x & 63;
        left_shift_ = -x & 63;
        // A window that starts with a strip reads that strip twice, since no shift moves all 64 bits out.
        near_ = picture.inked(x >> 6U);
        far_ = picture.inked((x + 63) >> 6U);
        to_opaque_ = picture.opaque(0) - picture.inked(0);
    }
    [[nodiscard]] HWY_INLINE Words inked(std::ptrdiff_t row) const { return window(first_row_ + row); }
    [[nodiscard]] HWY_INLINE Words opaque(std::ptrdiff_t row) const { return window(first_row_ + row + to_opaque_); }
    HWY_INLINE void prefetch(PackedRect rect) const {
        for (std::ptrdiff_t row = first_row_ + rect.top; row < first_row_ + rect.bottom; row += 8) {
            for (const std::uint64_t* strip : {near_, far_, near_ + to_opaque_, far_ + to_opaque_})
                detail::prefetch(strip + row);
        }
    }

private:
    [[nodiscard]] HWY_INLINE Words window(std::ptrdiff_t at) const {
        return hn::Or(hn::ShiftRightSame(hn::LoadU(d64, near_ + at), right_shift_),
                      hn::ShiftLeftSame(hn::LoadU(d64, far_ + at), left_shift_));
    }
    const std::uint64_t *near_, *far_;
    std::ptrdiff_t first_row_, to_opaque_;
    int right_shift_, left_shift_;
};

struct FullInk {
    static HWY_INLINE Words inked(std::ptrdiff_t) { return hn::Set(d64, ~std::uint64_t{0}); }
    static HWY_INLINE Words opaque(std::ptrdiff_t row) { return inked(row); }
};

/// Gives the pixels of each row that lie in all of a texel map's first few bands.
template <std::size_t Count>
class BandInk {
public:
    BandInk(const TexelMap& texel_map, const Slice& slice) : top_(slice.rect.top) {
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const Band& band = texel_map.bands[i];
            const double left = band.left + band.slope * (slice.y + top_) - slice.x;
            edges_[i] = {static_cast<float>(left), static_cast<float>(left + band.width),
                         static_cast<float>(band.slope)};
        }
    }
    [[nodiscard]] HWY_INLINE Words inked(std::ptrdiff_t row) const {
        const Floats rows = hn::Add(hn::Iota(df, 0), hn::Set(df, static_cast<float>(row - top_)));
        const Floats end = hn::Set(df, bin_width - 1);
        Floats left = hn::Zero(df);
        Floats right = end;
        for (const Edges& edges : edges_) {
            const Floats slope = hn::Set(df, edges.slope);
            left = hn::Max(left, hn::MulAdd(slope, rows, hn::Set(df, edges.left)));
            right = hn::Min(right, hn::MulAdd(slope, rows, hn::Set(df, edges.right)));
        }
        const auto misses = hn::Gt(left, right);
        const auto shift = [&](Floats columns) HWY_ATTR {
            const auto whole = hn::ConvertTo(hn::RebindToSigned<DF>{}, hn::IfThenElse(misses, end, hn::Ceil(columns)));
            return hn::PromoteTo(d64, hn::BitCast(hn::RebindToUnsigned<DF>{}, whole));
        };
        const Words all = FullInk::inked(row);
        // Highway 1.0 cannot shift 64-bit lanes to the right by different counts in WebAssembly.
        const Words last = hn::Sub(hn::Set(d64, bin_width - 1), shift(hn::Sub(end, right)));
        return hn::AndNot(hn::Shl(hn::ShiftLeft<1>(all), last), hn::Shl(all, shift(left)));
    }

private:
    using DF = hn::Rebind<float, decltype(d64)>;
    using Floats = hn::Vec<DF>;
    static constexpr DF df{};
    struct Edges {
        float left, right, slope;
    };
    std::array<Edges, Count> edges_;
    int top_;
};

/// Which pixels of a bin lie under something opaque.
class Cover {
public:
    /// Nothing is covered, but for what lies outside the bin's size.
    void reset(int width, int height) {
        rows_.fill(~bit_range(0, width));
        top_ = 0;
        bottom_ = height;
        claimed_ = 0;
        hn::Store(hn::Zero(d64), d64, listed_.data());
    }

    /// The rows outside this range are covered from end to end.
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }
    /// The pixels of all listed runs that lie within their slices.
    [[nodiscard]] std::uint64_t pixels_listed() const {
        return claimed_ + hn::GetLane(hn::SumOfLanes(d64, hn::Load(d64, listed_.data())));
    }

    /// Lists the runs of a rectangle that hold uncovered ink, and with `Hides` then covers what the ink makes
    /// opaque. It may write past the end that it returns, as `RunLister` does.
    template <bool Hides, class Ink>
    HWY_INLINE Run* list_runs(PackedRect rect, const Ink& ink, Run* HWY_RESTRICT runs) {
        const Cells cells;
        const Words columns = hn::Set(d64, bit_range(rect.left, rect.right));
        const auto cell_widths = hn::PopulationCount(hn::BitCast(d8, columns));
        const std::uint64_t* from_top = step_up<std::uint64_t, bin_height>.data() + bin_height - rect.top;
        const std::uint64_t* from_bottom = step_up<std::uint64_t, bin_height>.data() + bin_height - rect.bottom;
        Words listed = hn::Load(d64, listed_.data());
        const std::ptrdiff_t top = rect.top & -rows_at_once;
        RunLister lister{top};
        for (std::ptrdiff_t row = top; row < rect.bottom; row += rows_at_once) {
            const Words inside =
                hn::AndNot(hn::LoadU(d64, from_bottom + row), hn::And(columns, hn::LoadU(d64, from_top + row)));
            const Words covered = hn::Load(d64, rows_.data() + row);
            const Words shown = hn::AndNot(covered, hn::And(ink.inked(row), inside));
            if constexpr (Hides) hn::Store(hn::OrAnd(covered, ink.opaque(row), inside), d64, rows_.data() + row);
            const auto blank = hn::Eq(hn::BitCast(cells, shown), hn::Zero(cells));
            listed =
                hn::Add(listed, hn::SumsOf8(hn::AndNot(hn::BitCast(d8, hn::VecFromMask(cells, blank)), cell_widths)));
            runs = lister.list(blank, runs);
        }
        hn::Store(listed, d64, listed_.data());
        return runs;
    }

    /// If nothing covers any of a rectangle, covers all of it and counts it as listed.
    HWY_INLINE bool claim(PackedRect rect) {
        const std::uint64_t columns = bit_range(rect.left, rect.right);
        const std::span rows{rows_.begin() + rect.top, rows_.begin() + rect.bottom};
        if ((rows.front() & columns) != 0) return false;
        std::uint64_t covered = 0;
        for (const std::uint64_t row : rows) covered |= row;
        if ((covered & columns) != 0) return false;
        for (std::uint64_t& row : rows) row |= columns;
        count_whole(rect);
        return true;
    }

    /// Counts a rectangle as listed, whatever covers it.
    void count_whole(PackedRect rect) { claimed_ += static_cast<std::uint64_t>(rect.width() * rect.height()); }

    /// Covers the opaque pixels among the samples of some runs.
    void add_opaque(Runs runs, const std::uint32_t* samples) {
        for (const Run run : runs) {
            rows_[run.row] |= bits_of(d32, is_opaque(hn::Load(d32, samples))) << run.column();
            samples += lanes;
        }
    }

    /// Brings `top` and `bottom` up to date.
    HWY_INLINE void close_rows() {
        const auto closed = [this](int row) { return ~rows_[static_cast<std::size_t>(row)] == 0; };
        while (top_ < bottom_ && closed(bottom_ - 1)) --bottom_;
        while (top_ < bottom_ && closed(top_)) ++top_;
    }

private:
    alignas(64) std::array<std::uint64_t, bin_height> rows_{};
    alignas(64) std::array<std::uint64_t, rows_at_once> listed_{};
    std::uint64_t claimed_ = 0;
    int top_ = 0, bottom_ = 0;
};

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
