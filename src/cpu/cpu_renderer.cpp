#include <tierline/cpu_renderer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <utility>

#include "core/memory.hpp"
#include "cpu/kept_ground.hpp"
#include "cpu/painter.hpp"
#include "cpu/thread_pool.hpp"
#include "draw/reference/blend.hpp"

namespace tierline {
namespace {

constexpr int max_threads = 256;
/// Less work than this is done before a second thread would wake.
constexpr std::uint64_t pixels_worth_sharing = 32768;

std::vector<cpu::Target> all_targets() {
    std::vector<cpu::Target> targets = cpu::vector_targets();
    targets.push_back(cpu::plain_target());
    return targets;
}

Surface window_of(const Surface& surface, PackedRect area) {
    return {detail::pixel_address(surface, area.left, area.top),
            {area.width(), area.height()},
            surface.stride,
            surface.order};
}

}  // namespace

class CpuRenderer::Impl {
public:
    Impl(CpuOptions options, cpu::Target target)
        : target_(target), run_jobs_(std::move(options.run_jobs)), count_overdraw_(options.count_overdraw) {
        const int cores = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
        workers_.resize(static_cast<std::size_t>(options.threads > 0 ? options.threads : cores));
        for (Worker& worker : workers_) worker.painter = target.make_painter();
        if (run_jobs_) return;
        for (std::size_t i = 1; i < workers_.size(); ++i) pool_.add_thread();
        run_jobs_ = [this](int count, const std::function<void(int)>& job) { pool_.run(count, job); };
    }

    Status render(const DrawList& list, const Surface& surface, const RenderOptions& options) {
        if (rendering_) return Code::busy;
        if (!detail::well_formed(surface)) return Code::invalid;
        rendering_ = true;
        const detail::OnExit done{[this] { rendering_ = false; }};
        for (Worker& worker : workers_) worker.tally = {};
        if (count_overdraw_)
            overdraw_.assign(static_cast<std::size_t>(std::int64_t{surface.size.width} * surface.size.height), 0);

        const auto sheets = sheets_.update(list.textures());
        const PackedRect area = detail::area_of(surface);
        std::optional<Color> clear = options.clear;
        const detail::Ground* ground = count_overdraw_ ? nullptr : kept_.begin(list, surface.size, options);
        cpu::Plan::Corner corner;
        if (ground != nullptr) {
            corner = {ground->grid().left, ground->grid().top};
            workers_[0].tally.stats = {ground->quads_shown(), ground->pixels_offered(), 0};
        }
        detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
            if (ground != nullptr) quads = quads.subspan(ground->size());
            while (!quads.empty() || clear) {
                const std::size_t count = std::min(quads.size(), cpu::Plan::max_quads);
                plan_.start(quads.first(count), list.textures(), sheets, area, corner);
                const std::uint64_t offered = build(plan_);
                if (ground != nullptr) {
                    kept_.find_stale(list, plan_);
                    ground_plan_.start(std::exchange(ground, nullptr)->needed(), list.textures(), sheets, area, corner);
                    draw_over_kept_ground(surface, clear);
                } else if (offered != 0 || clear) {
                    draw_plan(surface, clear, clear || offered >= pixels_worth_sharing);
                }
                clear.reset();
                quads = quads.subspan(count);
            }
        });
        const auto met_native = [](const Worker& worker) { return worker.tally.met_native_texture; };
        return std::ranges::any_of(workers_, met_native) ? Code::unsupported : Code::ok;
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

    /// Returns how many pixels its quads offer.
    std::uint64_t build(cpu::Plan& plan) {
        const std::uint64_t offered_before = stats().pixels_offered;
        share(plan.part_count(), true,
              [&](Worker& worker, std::size_t part) { plan.build_part(part, worker.sources, worker.tally); });
        return stats().pixels_offered - offered_before;
    }

    void draw_plan(const Surface& surface, std::optional<Color> clear, bool worth_sharing) {
        share(plan_.bin_count(), worth_sharing, [&](Worker& worker, std::size_t bin) {
            const PackedRect area = plan_.bin_area(bin);
            draw_bin(
                worker, bin,
                {&plan_, {}, area, window_of(surface, area), clear, {}, count_overdraw_ ? overdraw_.data() : nullptr});
        });
    }

    void draw_over_kept_ground(const Surface& surface, std::optional<Color> clear) {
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
            draw_bin(worker, bin, {&plan_, {}, area, window_of(surface, area), {}, kept_.window(area)}, end_of_kept);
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
    cpu::SheetCache sheets_;
    cpu::Plan plan_, ground_plan_;
    cpu::KeptGround kept_;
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
