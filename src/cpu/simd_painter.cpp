// The vector painter. It walks a bin's items from near to far, listing the runs in which each still shows, and then
// draws those runs from far to near.

// The kernels keep vectors in classes and arrays, which those of SVE and RVV cannot be in.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

// Early versions of Highway leave this target out by default.
#ifndef HWY_WANT_AVX3_DL
#define HWY_WANT_AVX3_DL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/memory.hpp"
#include "cpu/painter.hpp"
#include "draw/reference/blend.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/simd_painter.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle): this is how Highway compiles each target
#include <hwy/highway.h>

// The plain painter is faster than emulated vectors.
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128

#include "cpu/cover-inl.hpp"
#include "cpu/direct-inl.hpp"
#include "cpu/light_blend-inl.hpp"
#include "cpu/recolor-inl.hpp"
#include "cpu/sampler-inl.hpp"
#include "cpu/tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tierline::cpu::HWY_NAMESPACE {
namespace {

class SimdPainter final : public Painter {
public:
    std::uint64_t paint(const Batch& batch) override {
        if (!list_strokes(batch)) return paint_halves(batch);
        const int top = batch.starts_afresh() ? 0 : touched_top_;
        const int bottom = batch.starts_afresh() ? batch.area.height() : touched_bottom_;
        const int open_top = std::max(top, cover_.top());
        const int open_bottom = std::min(bottom, cover_.bottom());
        if (batch.clear) {
            tile_.fill(open_top, open_bottom, *batch.clear);
        } else if (batch.ground) {
            tile_.load_ground(*batch.ground, batch.target, open_top, open_bottom);
        } else {
            tile_.load(batch.target, open_top, open_bottom);
        }
        int fetched = batch.ground ? std::max(open_bottom, top) : top;
        const int fraction = (bottom - top) / static_cast<int>(std::max<std::size_t>(stroke_count_, 1)) + 1;
        for (std::size_t i = stroke_count_; i-- > 0;) {
            // The surface's rows are far apart, so the processor does not foresee them. Each stroke asks for a
            // fraction.
            for (const int end = std::min(fetched + fraction, bottom); fetched < end; ++fetched)
                Tile::prefetch_row(batch.target, fetched);
            draw(batch, strokes_[i]);
        }
        tile_.store(batch.target, top, bottom);
        return cover_.pixels_listed();
    }

    void paint_directly(const Item& item, PackedRect part, const Surface& surface) override {
        DirectBlock{item, part, surface}.draw();
    }

    void note(Picture& picture, PackedRect bin) override {
        const std::uint64_t columns = bit_range(0, bin.width());
        for (int y = bin.top; y < bin.bottom; ++y) {
            const std::uint32_t* row = picture.pixels() + picture.offset(bin.left, y);
            std::uint64_t clear = 0;
            std::uint64_t opaque = 0;
            for (int x = 0; x < bin.width(); x += lanes) {
                const Pixels pixels = hn::LoadU(d32, row + x);
                clear |= bits_of(d32, hn::Eq(pixels, hn::Zero(d32))) << x;
                opaque |= bits_of(d32, is_opaque(pixels)) << x;
            }
            picture.note(bin.left / bin_width, y, ~clear & columns, opaque & columns);
        }
    }

    void recolor(const RecoloredSources::Job& job, PackedRect bin) override { recolor_bin(job, bin); }

private:
    /// What shows of one item.
    struct Stroke {
        const Run *first, *last;       ///< With no runs, all of it is copied, or it is a light blend.
        const std::uint32_t* samples;  ///< Null unless they were taken to find what the item hides.
        std::uint32_t item;
        Color flat;  ///< Unless it is clear, all its samples have this colour.
    };

    std::uint64_t paint_halves(Batch batch) {
        const auto items = batch.items;
        batch.items = items.first(items.size() / 2);
        const std::uint64_t blended = paint(batch);
        batch.items = items.subspan(items.size() / 2);
        batch.go_on();
        return blended + paint(batch);
    }

    static bool copies(const Item& item) {
        return item.replaces && item.shape == Shape::block && item.picture != nullptr && item.tint == white;
    }

    /// A light is small, so where it may be hidden, listing its runs pays.
    static HWY_INLINE bool is_light_blend(const Item& item, const TexelMap& texel_map, bool is_bare) {
        return LightBlender::is_shade(item, texel_map) || (is_bare && LightBlender::is_light(item, texel_map));
    }

    static HWY_INLINE void prefetch_for_listing(const Plan& plan, std::uint32_t index, PackedRect bin) {
        const Item& item = plan.item(index);
        if (item.shape != Shape::block) {
            detail::prefetch_all(&plan.texel_map(index), 128);
        } else if (item.is_cold) {
            const Slice slice = Slice::of(item, bin);
            BlockInk{item, slice}.prefetch(slice.rect);
        }
    }

    /// False if the runs do not fit.
    HWY_NOINLINE bool list_strokes(const Batch& batch) {
        const Plan& plan = *batch.plan;
        cover_.reset(batch.area.width(), batch.area.height());
        stroke_count_ = samples_kept_ = 0;
        touched_top_ = bin_height;
        touched_bottom_ = 0;
        Run* next_run = runs_.data();
        bool is_bare = true;
        for (std::size_t i = batch.items.size(); i-- > 0 && cover_.top() < cover_.bottom();) {
            detail::prefetch(&plan.item(batch.items[i - std::min<std::size_t>(i, 20)]));
            const Item& item = plan.item(batch.items[i]);
            if (i >= 4) prefetch_for_listing(plan, batch.items[i - 4], batch.area);
            Slice slice = Slice::of(item, batch.area);
            const PackedRect whole = slice.rect;
            slice.rect.top = std::max(slice.rect.top, static_cast<std::int16_t>(cover_.top()));
            slice.rect.bottom = std::min(slice.rect.bottom, static_cast<std::int16_t>(cover_.bottom()));
            if (slice.rect.top >= slice.rect.bottom) continue;
            if (next_run >= runs_.data() + max_runs || stroke_count_ >= Batch::max_items) return false;

            const std::uint32_t index = batch.items[i];
            const std::size_t strokes_before = stroke_count_;
            if (copies(item) && cover_.claim(whole)) {
                strokes_[stroke_count_++] = {next_run, next_run, nullptr, index, {}};
            } else if (!item.hides && is_light_blend(item, plan.texel_map(index), is_bare)) {
                if (item.shape == Shape::upright) prefetch_upright(item, plan.texel_map(index), slice);
                cover_.count_whole(whole);
                strokes_[stroke_count_++] = {next_run, next_run, nullptr, index, {}};
            } else if (item.shape != Shape::block && item.picture != nullptr &&
                       is_much_enlarged(plan.texel_map(index))) {
                next_run = add_in_bands(plan, index, slice, next_run);
            } else {
                next_run = add_stroke(plan, index, slice, item.hides, next_run);
            }
            if (stroke_count_ == strokes_before) continue;
            if (item.hides) {
                cover_.close_rows();
                is_bare = false;
            }
            touched_top_ = std::min<int>(touched_top_, slice.rect.top);
            touched_bottom_ = std::max<int>(touched_bottom_, slice.rect.bottom);
        }
        return true;
    }

    HWY_INLINE Run* add_stroke(const Plan& plan, std::uint32_t index, const Slice& slice, bool hides, Run* runs) {
        const Item& item = plan.item(index);
        Run* end = list_runs(item, plan.texel_map(index), slice, runs);
        if (end == runs) return end;
        Stroke& stroke = strokes_[stroke_count_++] = {runs, end, nullptr, index, {}};
        if (item.is_cold && item.shape == Shape::block) Tile::prefetch_block(item, slice, {runs, end});
        if (item.is_cold && item.shape == Shape::upright) prefetch_upright(item, plan.texel_map(index), slice);
        if (hides && item.shape != Shape::block && !item.replaces)
            sample_early(item, plan.texel_map(index), slice, stroke);
        return end;
    }

    /// Fog and other much enlarged pictures are mostly flat. Where one is, it is a solid colour, or nothing at all.
    HWY_NOINLINE Run* add_in_bands(const Plan& plan, std::uint32_t index, Slice slice, Run* runs) {
        const Item& item = plan.item(index);
        const auto [flat, may_be_opaque] = survey(*item.picture, plan.texel_map(index), slice);
        if (flat == 0U) return runs;
        if (flat) {
            Run* end = item.hides && may_be_opaque ? cover_.list_runs<true>(slice.rect, FullInk{}, runs)
                                                   : cover_.list_runs<false>(slice.rect, FullInk{}, runs);
            if (end != runs) strokes_[stroke_count_++] = {runs, end, nullptr, index, std::bit_cast<Color>(*flat)};
            return end;
        }
        if (slice.rect.height() <= band_rows) return add_stroke(plan, index, slice, item.hides && may_be_opaque, runs);
        for (const int bottom = slice.rect.bottom; slice.rect.top < bottom; slice.rect.top = slice.rect.bottom) {
            slice.rect.bottom = static_cast<std::int16_t>(std::min((slice.rect.top & -band_rows) + band_rows, bottom));
            runs = add_in_bands(plan, index, slice, runs);
        }
        return runs;
    }

    HWY_INLINE Run* list_runs(const Item& item, const TexelMap& texel_map, const Slice& slice, Run* runs) {
        if (item.replaces) return cover_.list_runs<true>(slice.rect, FullInk{}, runs);
        if (item.shape == Shape::upright && is_narrow(item))
            return cover_.list_runs<false>(slice.rect, FullInk{}, runs);
        if (item.shape == Shape::upright)
            return cover_.list_runs<false>(slice.rect, BandInk<2>{texel_map, slice}, runs);
        if (item.shape == Shape::slanted)
            return cover_.list_runs<false>(slice.rect, BandInk<4>{texel_map, slice}, runs);
        if (item.picture == nullptr) return cover_.list_runs<false>(slice.rect, FullInk{}, runs);
        const BlockInk ink{item, slice};
        return item.hides ? cover_.list_runs<true>(slice.rect, ink, runs)
                          : cover_.list_runs<false>(slice.rect, ink, runs);
    }

    /// Only its samples tell what a warped item hides. With no room to keep them, it hides nothing.
    void sample_early(const Item& item, const TexelMap& texel_map, const Slice& slice, Stroke& stroke) {
        if (samples_kept_ >= max_kept_samples) return;
        const Runs runs{stroke.first, stroke.last};
        std::uint32_t* samples = kept_samples_.data() + samples_kept_;
        sampler_.sample(item, texel_map, slice, runs, samples);
        cover_.add_opaque(runs, samples);
        stroke.samples = samples;
        samples_kept_ += runs.size() * lanes;
    }

    void draw(const Batch& batch, const Stroke& stroke) {
        const Item& item = batch.plan->item(stroke.item);
        const Slice slice = Slice::of(item, batch.area);
        const Runs runs{stroke.first, stroke.last};
        if (runs.empty() && item.replaces) {
            tile_.copy_block(item, slice);
        } else if (runs.empty()) {
            light_blender_.draw(item, batch.plan->texel_map(stroke.item), slice, tile_, batch.next_ground);
        } else if (stroke.flat != Color{}) {
            Item solid = item;
            solid.picture = nullptr;
            solid.tint = stroke.flat * item.tint;
            solid.replaces = item.blend == Blend::normal && solid.tint.a == 255;
            tile_.draw_block(solid, slice, runs);
        } else if (item.shape == Shape::block) {
            tile_.draw_block(item, slice, runs);
        } else {
            if (stroke.samples == nullptr)
                sampler_.sample(item, batch.plan->texel_map(stroke.item), slice, runs, samples_.data());
            tile_.draw_samples(item, slice, runs, stroke.samples != nullptr ? stroke.samples : samples_.data());
        }
        if (batch.overdraw != nullptr) count_overdraw(batch, slice.rect, runs);
    }

    static HWY_NOINLINE void count_overdraw(const Batch& batch, PackedRect rect, Runs runs) {
        for (int y = rect.top; runs.empty() && y < rect.bottom; ++y) {
            for (int x = rect.left; x < rect.right; ++x) batch.count_blend(batch.area.left + x, batch.area.top + y);
        }
        for (const Run run : runs) {
            const int last = std::min<int>(run.column() + lanes, rect.right);
            for (int x = std::max<int>(run.column(), rect.left); x < last; ++x) {
                batch.count_blend(batch.area.left + x, batch.area.top + run.row);
            }
        }
    }

    static constexpr int band_rows = 16;
    static constexpr std::size_t runs_in_bin = bin_pixels / lanes;
    static constexpr std::size_t max_runs = 128 * runs_in_bin;
    static constexpr std::size_t max_kept_samples = std::size_t{24} * bin_pixels;

    Tile tile_;
    Cover cover_;
    Sampler sampler_;
    LightBlender light_blender_;
    std::size_t stroke_count_ = 0, samples_kept_ = 0;
    int touched_top_ = 0, touched_bottom_ = 0;
    std::array<Stroke, Batch::max_items + bin_height / band_rows> strokes_;  ///< Near to far.
    std::array<Run, max_runs + runs_in_bin + RunLister::overrun> runs_;
    alignas(64) std::array<std::uint32_t, bin_pixels> samples_;
    alignas(64) std::array<std::uint32_t, max_kept_samples + bin_pixels> kept_samples_;
};

std::unique_ptr<Painter> make_painter() {
    return std::make_unique<SimdPainter>();
}

}  // namespace

}  // namespace tierline::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

template <>
struct tierline::cpu::VectorPainter<HWY_TARGET> {
    static constexpr MakePainter make = HWY_NAMESPACE::make_painter;
};

#endif

#if HWY_ONCE

namespace tierline::cpu {

// Each renderer chooses for itself, where HWY_DYNAMIC_DISPATCH would follow one choice for the whole process.
std::vector<Target> vector_targets() {
    // Each of Highway's targets is a bit, and a lower bit is a better target.
    constexpr auto makers = []<std::size_t... Bit>(std::index_sequence<Bit...>) {
        return std::array{VectorPainter<std::int64_t{1} << Bit>::make...};
    }(std::make_index_sequence<63>{});

    std::vector<Target> targets;
    const std::int64_t supported = hwy::SupportedTargets();
    for (std::size_t bit = 0; bit < makers.size(); ++bit) {
        const std::int64_t target = supported & std::int64_t{1} << bit;
        if (target != 0 && makers[bit] != nullptr) targets.push_back({hwy::TargetName(target), makers[bit]});
    }
    return targets;
}

}  // namespace tierline::cpu

#endif
