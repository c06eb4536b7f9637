// A game tells a scene in each tick what has changed. Those calls, the update and the draws are timed against the loop
// that they replace. A variant adds one option, and is timed against the case that it varies.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <tierline/prepared_frame.hpp>

#include "army/by_hand.hpp"
#include "army/with_tierline.hpp"
#include "pictures.hpp"
#include "report.hpp"

namespace bench::army {
namespace {

constexpr std::array workloads{std::pair{"units", Workload::units},     std::pair{"families", Workload::families},
                               std::pair{"smooth", Workload::smooth},   std::pair{"fog", Workload::fog},
                               std::pair{"effects", Workload::effects}, std::pair{"boxes", Workload::boxes}};
constexpr std::array<std::size_t, 3> counts{2000, 10'000, 100'000};

struct VariantCase {
    const char* suffix;
    Variant variant;
    Workload varies;
    bool changes_picture;
};

constexpr std::array variants{VariantCase{"shadow-layer", Variant::shadow_layer, Workload::units, true},
                              VariantCase{"clip-speed", Variant::clip_speed, Workload::units, true},
                              VariantCase{"shows-through", Variant::shows_through, Workload::units, false},
                              VariantCase{"zoom", Variant::zoom, Workload::units, true},
                              VariantCase{"timer", Variant::timer, Workload::units, false},
                              VariantCase{"mirrored", Variant::mirrored, Workload::families, true},
                              VariantCase{"unzoomed-bars", Variant::unzoomed_bars, Workload::families, false}};

/// A game, and both ways to show it.
struct Army {
    explicit Army(const Setting& setting) : game(setting) {}

    Game game;
    Assets assets;
    Image atlas = *assets.add_image(make_atlas(game.random));
    ByHand by_hand{assets, atlas, game};
    WithTierline ours{assets, atlas, game};
};

/// Calls `step` and then times both sides, for each tick. Frames differ, so the row has the medians.
template <class Step, class Ours, class Peer>
void race_frames(Report& report, const std::string& name, const Step& step, Ours& ours, const std::string& peer_name,
                 Peer& peer) {
    // A check must outlast the first effects.
    const int ticks = report.checks_only() ? 48 : 240;
    std::vector<double> ours_ms;
    std::vector<double> peer_ms;
    for (int tick = 0; tick < ticks; ++tick) {
        step();
        const double our_time = processor_milliseconds_of([&] { ours.frame(); });
        const double peer_time = processor_milliseconds_of([&] { peer.frame(); });
        if (tick < ticks / 3) continue;
        ours_ms.push_back(our_time);
        peer_ms.push_back(peer_time);
    }
    report.add(name, peer_name, median(ours_ms), median(peer_ms), std::ranges::max(ours_ms));
}

void require_same_output(const std::string& name, const Army& army) {
    require(std::ranges::equal(army.ours.sights(), army.by_hand.sights()), "the fog of " + name);
    // The loop sorts only by y, which is wrong among houses.
    if (army.game.is(Workload::boxes)) return;
    // Shells and sparks fly at any angle, so a few are rounded to another pixel, or into another order.
    const std::size_t allowed = army.game.is(Workload::effects) ? 2048 + army.game.setting.count / 10 : 0;
    const std::size_t wrong =
        pixels_differing(picture_of(army.ours.list(), screen), picture_of(army.by_hand.list(), screen));
    require(wrong <= allowed, fmt::format("{} pixels of {}", wrong, name));
}

/// The option must show, and must not change the amount of work. Only units at the edge of the view may come or go.
void require_same_amount(const std::string& name, const DrawList& varied, const DrawList& plain) {
    const auto [fewer, more] = std::minmax({varied.quads().size(), plain.quads().size()});
    require(more - fewer <= more / 100, fmt::format("{} or {} quads in {}", fewer, more, name));
    require(picture_of(varied, screen) != picture_of(plain, screen), name + " does not show its option");
}

std::string name_of(const Setting& setting) {
    const auto* workload = std::ranges::find(workloads, setting.workload, [](const auto& each) { return each.second; });
    return fmt::format("army-{}-{}k", workload->first, setting.count / 1000);
}

void race_by_hand(Report& report, const Setting& setting) {
    const std::string name = name_of(setting);
    if (!report.wants(name)) return;
    Army army{setting};
    race_frames(report, name, [&] { army.game.step(); }, army.ours, "by_hand", army.by_hand);
    require_same_output(name, army);
}

/// Our frame, and then what a back end does before its draw calls. `mapped` stands for the device's memory.
struct UpToTheDevice {
    void frame() {
        scene.frame();
        prepared = &preparer.prepare(scene.list(), screen, {.clear = black});
        std::byte* next = std::ranges::copy(std::as_bytes(prepared->instances), mapped.data()).out;
        for (const Upload& upload : prepared->uploads) {
            if (std::ranges::count(prepared->tables, upload.texture) == 0) continue;
            const auto floats = static_cast<std::size_t>(upload.stride * upload.area.height) * 4;
            next =
                std::ranges::copy(std::as_bytes(std::span{static_cast<const float*>(upload.pixels), floats}), next).out;
        }
    }

    WithTierline& scene;
    std::vector<std::byte> mapped;
    FramePreparer preparer = *FramePreparer::make({.runs_shaders = true});
    const PreparedFrame* prepared = nullptr;
};

struct InstancesByHand {
    void frame() { written = loop.frame(mapped); }

    ByHand& loop;
    std::vector<GpuInstance> mapped;
    std::span<const GpuInstance> written{};
};

void race_to_the_device(Report& report, std::size_t count) {
    const std::string name = fmt::format("army-gpu-{}k", count / 1000);
    if (!report.wants(name)) return;
    Army army{{Workload::families, count}};
    UpToTheDevice ours{army.ours, std::vector<std::byte>(count * 3 * sizeof(PreparedInstance) + (4U << 20U))};
    InstancesByHand peer{army.by_hand, std::vector<GpuInstance>(count * 6)};
    race_frames(report, name, [&] { army.game.step(); }, ours, "by_hand", peer);

    DrawList theirs;
    for (const auto& [corner, size, source, tint, blend] : peer.written)
        theirs.add({.transform = {corner.x, corner.y},
                    .source = source,
                    .texture = theirs.use(army.atlas),
                    .tint = tint,
                    .blend = blend});
    require(picture_of(army.ours.list(), screen) == picture_of(theirs, screen), name);
    // A family is three sprites, and six quads.
    require(ours.prepared->instances.size() * 2 <= peer.written.size() &&
                ours.prepared->instances.size() * 2 > peer.written.size() * 9 / 10,
            "the instances of " + name);
    report.note(
        name, fmt::format("{} kB in {} draw calls; the peer writes {} kB", ours.prepared->instances.size_bytes() / 1000,
                          ours.prepared->passes.back().ranges.size(), peer.written.size_bytes() / 1000));
}

void race_variant(Report& report, const VariantCase& what) {
    const Setting base{what.varies, 10'000};
    const std::string name = name_of(base) + "-" + what.suffix;
    if (!report.wants(name)) return;
    Army plain{base};
    Army varied{{base.workload, base.count, what.variant}};
    const auto step_both = [&] {
        plain.game.step();
        varied.game.step();
    };
    race_frames(report, name, step_both, varied.ours, name_of(base), plain.ours);
    if (what.changes_picture) {
        require_same_amount(name, varied.ours.list(), plain.ours.list());
    } else {
        varied.by_hand.frame();
        require_same_output(name, varied);
    }
}

void army_cases(Report& report) {
    for (const auto& [name, workload] : workloads) {
        for (const std::size_t count : counts) race_by_hand(report, {workload, count});
    }
    for (const std::size_t count : counts) race_to_the_device(report, count);
    for (const VariantCase& what : variants) race_variant(report, what);
}

const Suite army_suite{0, army_cases};

}  // namespace
}  // namespace bench::army
