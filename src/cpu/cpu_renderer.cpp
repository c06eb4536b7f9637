#include <tierline/cpu_renderer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <utility>

#include "core/memory.hpp"
#include "core/refusal.hpp"
#include "cpu/background_cache.hpp"
#include "cpu/bands.hpp"
#include "cpu/painter.hpp"
#include "cpu/thread_pool.hpp"
#include "draw/list/walker.hpp"
#include "draw/reference/blend.hpp"

namespace tierline {
namespace {

constexpr int max_threads = 256;
/// Less work than this is done before a second thread would wake.
constexpr std::uint64_t pixels_worth_sharing = 32768;

std::size_t thread_count([[maybe_unused]] int asked) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    return 1;
#else
    return asked > 0 ? static_cast<std::size_t>(asked) : std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
#endif
}

std::vector<cpu::Target> all_targets() {
    std::vector<cpu::Target> targets = cpu::vector_targets();
    targets.push_back(cpu::plain_target());
    return targets;
}

/// Only erasing lowers a pixel's alpha.
bool stays_opaque(Color clear, std::span<const Quad> quads) {
    return clear.a == 255 && std::ranges::count(quads, Blend::erase, &Quad::blend) == 0;
}

}  // namespace

class CpuRenderer::Impl {
public:
    Impl(CpuOptions options, cpu::Target target)
        : target_(target), run_jobs_(std::move(options.run_jobs)), count_overdraw_(options.count_overdraw) {
        workers_.resize(thread_count(options.threads));
        for (Worker& worker : workers_) worker.painter = target.make_painter();
        if (run_jobs_) return;
        for (std::size_t i = 1; i < workers_.size(); ++i) pool_.add_thread();
        run_jobs_ = [this](int count, const std::function<void(int)>& job) { pool_.run(count, job); };
    }

    Status render(const DrawList& list, const Surface& surface, const RenderOptions& options) {
        if (rendering_) return detail::nested_render;
        if (!detail::well_formed(surface)) return detail::bad_surface;
        rendering_ = true;
        const detail::OnExit done{[this] { rendering_ = false; }};
        for (Worker& worker : workers_) worker.tally = {};
        if (count_overdraw_)
            overdraw_.assign(static_cast<std::size_t>(std::int64_t{surface.size.width} * surface.size.height), 0);

        walker_.begin();
        recolored_.begin();
        const detail::ReadyList<cpu::Sheet> ready = walker_.prepare(list, *this);
        const std::span<const Quad> all = ready.expand();
        const detail::Ground* ground = count_overdraw_ ? nullptr : kept_.begin(list, all, surface.size, options);
        Canvas canvas{surface, options.clear, ground, count_overdraw_ ? overdraw_.data() : nullptr};
        if (ground != nullptr) {
            canvas.corner = {ground->grid().left, ground->grid().top};
            workers_[0].tally.stats.quads += ground->quads_shown();
            workers_[0].tally.stats.pixels_offered += ground->pixels_offered();
        }
        return ready.for_each_run(all, options,
                                  [&](std::span<const Quad> quads) { return draw(ready, quads, canvas); });
    }

    [[nodiscard]] CpuStats stats() const {
        CpuStats sum;
        for (const Worker& worker : workers_) {
            sum.quads += worker.tally.stats.quads;
            sum.pixels_offered += worker.tally.stats.pixels_offered;
            sum.pixels_blended += worker.tally.stats.pixels_blended;
        }
        return sum;
    }
    [[nodiscard]] std::span<const std::uint16_t> overdraw() const { return overdraw_; }
    [[nodiscard]] const char* simd() const { return target_.name; }

private:
    /// All that one job writes to, but for the plan and the surface.
    struct alignas(64) Worker {
        cpu::Tally tally;
        std::unique_ptr<cpu::Painter> painter;
        cpu::SourceCache sources;
        std::array<std::uint32_t, cpu::Batch::max_items> items{};
    };

    /// What a list is drawn on.
    struct Canvas {
        Surface surface;
        std::optional<Color> clear;              ///< Until it is done.
        const detail::Ground* ground = nullptr;  ///< Until it is drawn.
        std::uint16_t* overdraw = nullptr;
        cpu::Picture* picture = nullptr;  ///< Of a target: what the surface lies over.
        cpu::Plan::Corner corner{};
    };

    friend class detail::Walker<cpu::Sheet>;
    static constexpr bool copies_images = true;

    Status update(const Texture& texture, cpu::Sheet& sheet, std::optional<std::uint64_t> held) {
        if (texture.pass) return draw_pass(texture, sheet, walker_.prepare(texture.pass->list, *this));
        if (!texture.bitmap.pixels().empty()) sheet.update(texture, held, ++last_serial_);
        return {};
    }

    /// Straight into the form in which the painters read it.
    Status draw_pass(const Texture& target, cpu::Sheet& sheet, const detail::ReadyList<cpu::Sheet>& ready) {
        cpu::Picture& picture = sheet.start_drawing(target.size, ++last_serial_);
        const std::span<const Quad> all = ready.expand();
        picture.note_all_opaque(stays_opaque(target.pass->clear, all));
        Canvas canvas{.surface = picture.surface(), .clear = target.pass->clear, .picture = &picture};
        return ready.for_each_run(all, {}, [&](std::span<const Quad> quads) { return draw(ready, quads, canvas); });
    }

    Status draw(const detail::ReadyList<cpu::Sheet>& ready, std::span<const Quad> quads, Canvas& canvas) {
        const PackedRect area = detail::area_of(canvas.surface);
        if (canvas.ground != nullptr) quads = quads.subspan(canvas.ground->size());
        while (!quads.empty() || canvas.clear) {
            const std::size_t count = std::min(quads.size(), cpu::Plan::max_quads);
            start(plan_, quads.first(count), ready, area, canvas.corner);
            const std::uint64_t offered = build(plan_);
            if (canvas.ground != nullptr) {
                kept_.find_stale(*ready.list, plan_);
                start(ground_plan_, std::exchange(canvas.ground, nullptr)->needed(), ready, area, canvas.corner);
                draw_over_background_cache(canvas.surface, canvas.clear);
            } else if (offered != 0 || canvas.clear) {
                draw_plan(canvas, offered);
            }
            canvas.clear.reset();
            quads = quads.subspan(count);
        }
        Status status;
        for (Worker& worker : workers_) {
            detail::note_failure(status, std::exchange(worker.tally.left_out, {}));
        }
        return status;
    }

    /// Also makes the copies that the quads' materials need.
    void start(cpu::Plan& plan, std::span<const Quad> quads, const detail::ReadyList<cpu::Sheet>& ready,
               PackedRect area, cpu::Plan::Corner corner) {
        plan.start(quads, ready, area, corner);
        recolored_.find(quads, ready, last_serial_, plan.recolored());
        for (const cpu::RecoloredSources::Job& job : recolored_.jobs()) {
            const PackedRect whole = job.to->whole();
            const auto bands = static_cast<std::size_t>((whole.bottom + cpu::bin_height - 1) / cpu::bin_height);
            const bool worth_sharing = static_cast<std::uint64_t>(whole.right * whole.bottom) >= pixels_worth_sharing;
            share(bands, worth_sharing, [&](Worker& worker, std::size_t band) {
                const int top = static_cast<int>(band) * cpu::bin_height;
                for (int left = 0; left < whole.right; left += cpu::bin_width) {
                    const PackedRect bin =
                        detail::clip_pixels(left, top, left + cpu::bin_width, top + cpu::bin_height, whole, whole);
                    worker.painter->recolor(job, bin);
                    worker.painter->note(*job.to, bin);
                }
            });
        }
        recolored_.commit();
    }

    /// Returns how many pixels its quads offer.
    std::uint64_t build(cpu::Plan& plan) {
        const std::uint64_t offered_before = stats().pixels_offered;
        share(plan.part_count(), true,
              [&](Worker& worker, std::size_t part) { plan.build_part(part, worker.sources, worker.tally); });
        return stats().pixels_offered - offered_before;
    }

    void draw_plan(const Canvas& canvas, std::uint64_t offered) {
        const Size size = canvas.surface.size;
        const std::uint64_t cleared = canvas.clear ? static_cast<std::uint64_t>(size.width * size.height) : 0;
        // Small targets may be many, so each is shared only if it has the work for that.
        const bool worth_sharing =
            (canvas.clear && canvas.picture == nullptr) || offered + cleared >= pixels_worth_sharing;
        std::array<bool, max_image_side / cpu::bin_height + 2> is_direct{};
        for (std::size_t band = 0; band < plan_.band_count(); ++band)
            is_direct[band] =
                canvas.overdraw == nullptr && canvas.picture == nullptr && cpu::is_drawn_directly(plan_, band);
        share(plan_.bin_count(), worth_sharing, [&](Worker& worker, std::size_t bin) {
            // The jobs of a band's first bins draw its strips.
            if (const std::size_t band = bin / plan_.bins_a_band(); is_direct[band]) {
                worker.tally.stats.pixels_blended += cpu::draw_strip(plan_, band, bin % plan_.bins_a_band(),
                                                                     *worker.painter, canvas.surface, canvas.clear);
                return;
            }
            const PackedRect area = plan_.bin_area(bin);
            draw_bin(worker, bin,
                     {&plan_, {}, area, cpu::window_of(canvas.surface, area), canvas.clear, {}, canvas.overdraw});
            if (canvas.picture != nullptr && !canvas.picture->all_opaque()) worker.painter->note(*canvas.picture, area);
        });
    }

    void draw_over_background_cache(const Surface& surface, std::optional<Color> clear) {
        share(ground_plan_.part_count(), true, [this](Worker& worker, std::size_t part) {
            cpu::Tally counted_already;
            ground_plan_.build_part(part, worker.sources, counted_already);
        });
        share(plan_.bin_count(), true, [&](Worker& worker, std::size_t bin) {
            const PackedRect area = plan_.bin_area(bin);
            const std::uint32_t end_of_kept = kept_.end_of_kept_items(bin);
            kept_.for_each_stale(area, [&](PackedRect stale) {
                draw_bin(worker, bin, {&ground_plan_, {}, stale, kept_.window(stale), clear});
                if (end_of_kept != 0) draw_bin(worker, bin, {&plan_, {}, stale, kept_.window(stale)}, 0, end_of_kept);
            });
            cpu::Batch over{&plan_, {}, area, cpu::window_of(surface, area), {}, kept_.window(area)};
            if (workers_.size() == 1 && bin + 1 < plan_.bin_count())
                over.next_ground = kept_.bin_of(plan_.bin_area(bin + 1));
            draw_bin(worker, bin, over, end_of_kept);
        });
        kept_.commit();
    }

    /// Draws those of a bin's items whose indices lie from `first` up to `end`.
    static void draw_bin(Worker& worker, std::size_t bin, cpu::Batch batch, std::uint32_t first = 0,
                         std::uint32_t end = detail::no_index) {
        std::size_t cursor = 0;
        do {
            const std::span<const std::uint32_t> items = batch.plan->next_items(bin, cursor, worker.items);
            batch.items = {std::ranges::lower_bound(items, first), std::ranges::lower_bound(items, end)};
            if (!batch.items.empty() || batch.starts_afresh()) {
                worker.tally.stats.pixels_blended += worker.painter->paint(batch);
            }
            batch.go_on();
        } while (batch.plan->has_more(cursor));
    }

    /// Calls `work(worker, index)` for each index below `count`. Jobs take indices as they come free.
    template <class Work>
    void share(std::size_t count, bool worth_sharing, Work work) {
        std::atomic<std::size_t> next = 0;
        const auto job = [&](int number) {
            Worker& worker = workers_[static_cast<std::size_t>(number)];
            for (std::size_t index = next++; index < count; index = next++) work(worker, index);
        };
        const std::size_t jobs = std::min(count, workers_.size());
        if (jobs > 1 && worth_sharing) {
            run_jobs_(static_cast<int>(jobs), std::cref(job));
        } else {
            job(0);
        }
    }

    cpu::Target target_;
    RunJobs run_jobs_;
    bool count_overdraw_;
    bool rendering_ = false;
    detail::Walker<cpu::Sheet> walker_;
    std::uint64_t last_serial_ = 0;
    cpu::Plan plan_, ground_plan_;
    cpu::BackgroundCache kept_;
    cpu::RecoloredSources recolored_;
    std::vector<Worker> workers_;
    std::vector<std::uint16_t> overdraw_;
    cpu::ThreadPool pool_;
};

CpuRenderer::CpuRenderer() : impl_(std::make_unique<Impl>(CpuOptions{}, all_targets().front())) {}
CpuRenderer::CpuRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
CpuRenderer::CpuRenderer(CpuRenderer&& other) noexcept = default;
CpuRenderer& CpuRenderer::operator=(CpuRenderer&& other) noexcept = default;
CpuRenderer::~CpuRenderer() = default;

Result<CpuRenderer> CpuRenderer::make(CpuOptions options) {
    if (options.threads < 0 || options.threads > max_threads) {
        return Error{Code::invalid, "the thread count must be from 1 to " + std::to_string(max_threads) +
                                        ", or 0 for the default, not " + std::to_string(options.threads)};
    }
    std::string names;
    for (const cpu::Target& target : all_targets()) {
        if (options.simd.empty() || options.simd == target.name) {
            return CpuRenderer{std::make_unique<Impl>(std::move(options), target)};
        }
        names += names.empty() ? "" : ", ";
        names += target.name;
    }
    return Error{Code::unsupported, "no SIMD target \"" + options.simd + "\" runs here; choose from " + names};
}

Status CpuRenderer::render(const DrawList& list, const Surface& surface, const RenderOptions& options) {
    return impl_->render(list, surface, options);
}

CpuStats CpuRenderer::stats() const {
    return impl_->stats();
}

std::span<const std::uint16_t> CpuRenderer::overdraw() const {
    return impl_->overdraw();
}

std::string CpuRenderer::simd() const {
    return impl_->simd();
}

std::vector<std::string> CpuRenderer::simd_targets() {
    std::vector<std::string> names;
    for (const cpu::Target& target : all_targets()) names.emplace_back(target.name);
    return names;
}

}  // namespace tierline
