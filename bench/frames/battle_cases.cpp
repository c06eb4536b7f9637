// The draw and render of the demo's battle, against release 0.1.0.

#include <cstring>

#include <fmt/format.h>

#include "frames/side.hpp"

namespace bench::frames {
namespace {

std::size_t pixels_differing(std::span<const std::byte> a, std::span<const std::byte> b) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < a.size(); at += 4) count += std::memcmp(&a[at], &b[at], 4) != 0 ? 1U : 0U;
    return count;
}

void race(Report& report, const std::string& name, const BattleSetting& setting) {
    if (!report.wants(name)) return;
    Side ours;
    Side released;
    for (int round = 0; round < rounds; ++round) {
        ours.start(start_on_todays_library(setting));
        released.start(start_on_released_library(setting));
        for (std::size_t frame = 0; frame < timed_frames; frame += stretch) {
            ours.play_stretch(frame);
            released.play_stretch(frame);
            const std::size_t differing = pixels_differing(ours.picture(), released.picture());
            // 0.1.0 shows a new missile a tick late, and rounds particles and sprites of odd size in other ways.
            // A battle that had taken another course would differ in most of its units.
            require(differing <= ours.picture().size() / 4 / 2000, fmt::format("{} pixels of {}", differing, name));
        }
    }
    report.add(name, "0.1.0", ours.frame(), released.frame());
    report.add(name + "-update", "0.1.0", ours.mean(Side::update), released.mean(Side::update));
    note_stages(name, ours, released);
}

void battle_cases(Report& report) {
    race(report, "frame-500", {.units = 500});
    race(report, "frame-10k", {.units = 10'000});
    race(report, "frame-10k-far", {.units = 10'000, .zoom = 0.5F});
    race(report, "frame-500-jump", {.units = 500, .jumps = true});
}

const Suite battle_suite{2, battle_cases};

}  // namespace
}  // namespace bench::frames
