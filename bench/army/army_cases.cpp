// A game tells a scene in each tick what has changed. Those calls, the update and the draws are timed against the loop
// that they replace. A variant adds one option, and is timed against the case that it varies.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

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
template <class Step, class Peer>
void race_frames(Report& report, const std::string& name, const Step& step, WithTierline& ours,
                 const std::string& peer_name, Peer& peer) {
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
    for (const VariantCase& what : variants) race_variant(report, what);
}

const Suite army_suite{0, army_cases};

}  // namespace
}  // namespace bench::army
