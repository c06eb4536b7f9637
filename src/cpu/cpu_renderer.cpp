#include <tierline/cpu_renderer.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <utility>

#include "core/memory.hpp"
#include "cpu/painter.hpp"
#include "cpu/thread_pool.hpp"

namespace tierline {
namespace {

constexpr int max_threads = 256;
/// Less work than this is done before a second thread would wake.
constexpr std::uint64_t pixels_worth_sharing = 32768;
/// A longer run is drawn in several plans, which bounds the memory that a plan takes.
constexpr std::size_t max_plan_quads = std::size_t{1} << 20U;

std::vector<cpu::Target> all_targets() {
    std::vector<cpu::Target> targets = cpu::vector_targets();
    targets.push_back(cpu::plain_target());
    return targets;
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

        const auto pictures = pictures_.update(list.textures());
        std::optional<Color> clear = options.clear;
        detail::for_each_stretch(list, options, [&](std::span<const Quad> quads) {
            while (!quads.empty() || clear) {
                const std::size_t count = std::min(quads.size(), max_plan_quads);
                plan_.start(quads.first(count), list.textures(), pictures, detail::area_of(surface));
                draw_plan(surface, std::exchange(clear, std::nullopt));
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
        cpu::OutlineCache outlines;
        std::array<std::uint32_t, cpu::Batch::max_items> items{};
    };

    void draw_plan(const Surface& surface, std::optional<Color> clear) {
        const std::uint64_t offered_before = stats().pixels_offered;
        share(plan_.part_count(), true,
              [this](Worker& worker, std::size_t part) { plan_.build_part(part, worker.outlines, worker.tally); });
        const std::uint64_t offered = stats().pixels_offered - offered_before;
        if (offered == 0 && !clear) return;

        const cpu::Batch whole{&plan_, {}, surface, {}, clear, count_overdraw_ ? overdraw_.data() : nullptr};
        share(plan_.bin_count(), clear || offered >= pixels_worth_sharing,
              [&](Worker& worker, std::size_t bin) { draw_bin(worker, bin, whole); });
    }

    void draw_bin(Worker& worker, std::size_t bin, cpu::Batch batch) const {
        batch.area = plan_.bin_area(bin);
        std::size_t cursor = 0;
        do {
            batch.items = plan_.next_items(bin, cursor, worker.items);
            if (!batch.items.empty() || batch.clear) worker.tally.stats.pixels_blended += worker.painter->paint(batch);
            batch.clear.reset();
        } while (plan_.has_more(cursor));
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
    cpu::PictureCache pictures_;
    cpu::Plan plan_;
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
