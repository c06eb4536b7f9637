// The draw and render of a battle with effects, against the same battle with none.

#include <stdexcept>

#include "frames/side.hpp"

namespace bench::frames {
namespace {

void race_plain(Report& report, const std::string& name, std::unique_ptr<BattlePlayer> (*start)(const BattleSetting&)) {
    if (!report.wants(name)) return;
    const BattleSetting setting{.units = 2000};
    Side ours;
    Side plain;
    for (int round = 0; round < rounds; ++round) {
        ours.start(start(setting));
        plain.start(start_on_todays_library(setting));
        for (std::size_t frame = 0; frame < timed_frames; frame += stretch) {
            ours.play_stretch(frame);
            plain.play_stretch(frame);
        }
        if (std::ranges::equal(ours.picture(), plain.picture())) throw std::runtime_error(name + " shows no effect");
    }
    report.add(name, "plain", ours.frame(), plain.frame());
    note_stages(name, ours, plain);
}

void effect_cases(Report& report) {
    race_plain(report, "frame-night", start_at_night);
    race_plain(report, "frame-craters", start_with_craters);
}

const Suite effect_suite{3, effect_cases};

}  // namespace
}  // namespace bench::frames
