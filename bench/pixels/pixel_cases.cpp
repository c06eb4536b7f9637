#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <tierline/cpu_renderer.hpp>

#include "pictures.hpp"
#include "pixels/blits.hpp"
#include "pixels/scenes.hpp"
#include "report.hpp"

namespace bench::pixels {
namespace {

using namespace tierline;

/// One draw list, and the surface that all contenders draw it into.
class PixelRace {
public:
    PixelRace(std::string name, DrawList list) : name_(std::move(name)), list_(std::move(list)) {
        ours({.threads = 1}).run();
        expected_ = target_;
    }

    void against_peers(Report& report, int rounds) {
        Blits scene = Blits::of(list_);
        // Only pixman rounds as we do. SDL loses up to a level with each layer, and moves what it turns to whole
        // pixels; filters differ in their weights.
        const bool plain = std::ranges::all_of(scene.blits, &Blit::plain);
        std::vector<Contender> peers{checked({"sdl2", sdl2_peer(scene, target_)}, plain ? 6 : 12),
                                     checked({"pixman", pixman_peer(scene, target_)}, plain ? 0 : 1)};
#ifdef TIERLINE_BENCH_BLEND2D
        peers.push_back(checked({"blend2d", blend2d_peer(scene, target_)}, 1));
#endif
        report.race(name_, checked(ours({.threads = 1}), 0), peers, rounds);

        const std::vector<std::string> targets = CpuRenderer::simd_targets();
        if (std::find(targets.begin() + 1, targets.end(), "AVX2") != targets.end()) {
            report.race(name_ + "-avx2", checked(ours({.threads = 1, .simd = "AVX2"}), 0), {peers.back()}, rounds);
        }
    }

    void against_one_thread(Report& report, int rounds) {
        const Contender one_thread{"one_thread", ours({.threads = 1}).run};
        report.race(name_, checked(ours({.threads = 2}), 0), {checked(one_thread, 0)}, rounds);
    }

private:
    /// With no clear colour, the renderer keeps no pixels, so each run is a first frame.
    Contender ours(CpuOptions options) {
        const auto renderer = std::make_shared<CpuRenderer>(*CpuRenderer::make(std::move(options)));
        return {"ours", [this, renderer] { renderer->render(list_, Surface::of(target_)); }};
    }

    Contender checked(Contender contender, double tolerance) {
        std::ranges::fill(target_.pixels(), black);
        contender.run();
        const double difference = mean_difference(target_, expected_);
        require(difference <= tolerance, fmt::format("{} in {}, by {:.2f} levels", contender.name, name_, difference));
        return contender;
    }

    std::string name_;
    DrawList list_;
    Bitmap target_{screen, black};
    Bitmap expected_;
};

struct FieldCase {
    const char* name;
    Field field;
    int rounds;
};

constexpr Field swarm{.sprites = 100'000, .blasts = 500};
constexpr std::array field_cases{
    FieldCase{"map", {}, 200},
    FieldCase{"skirmish", {.sprites = 1000, .blasts = 500}, 60},
    FieldCase{"sprites-3k", {.sprites = 3000, .blasts = 500}, 30},
    FieldCase{"battle", {.sprites = 10'000, .blasts = 500}, 30},
    FieldCase{"sprites-30k", {.sprites = 30'000, .blasts = 500}, 15},
    FieldCase{"swarm", swarm, 10},
    FieldCase{"smoke", {.sprites = 10'000, .blasts = 500, .translucent = true}, 30},
    FieldCase{"spin", {.sprites = 10'000, .blasts = 500, .spinning = true}, 10},
};

void run_pixel_cases(Report& report) {
    for (const auto& [name, field, rounds] : field_cases) {
        if (report.wants(name)) PixelRace{name, draw_field(field)}.against_peers(report, rounds);
    }
    if (report.wants("demo")) PixelRace{"demo", draw_demo()}.against_peers(report, 30);
    if (report.wants("swarm-2-threads")) PixelRace{"swarm-2-threads", draw_field(swarm)}.against_one_thread(report, 60);
}

const Suite pixel_suite{30, run_pixel_cases};

}  // namespace
}  // namespace bench::pixels
