// The draw and render of the demo's running battle, against peers that only render the same list.

#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include <fmt/format.h>

#include "frames/side.hpp"
#include "pictures.hpp"
#include "pixels/blits.hpp"

namespace bench::frames {
namespace {

struct PixelPeer {
    const char* name;
    pixels::DrawFrame (*prepare)(pixels::Blits& scene, Bitmap& target);
    BestTimes times{};
};

/// The peer keeps nothing between frames, so the last frame of a stretch stands for all. It draws that frame twice,
/// and the better time counts. Clearing its target is not timed.
void time_peer(PixelPeer& peer, const std::string& name, std::size_t stretch_index, const Player& player) {
    pixels::Blits scene = pixels::Blits::of(player.list());
    Bitmap target{pixels::screen};
    const pixels::DrawFrame draw_frame = peer.prepare(scene, target);
    for (int run = 0; run < 2; ++run) {
        std::ranges::fill(target.pixels(), player.background());
        peer.times.add(stretch_index, milliseconds_of(draw_frame));
    }
    // Filters differ in their weights.
    const double difference = mean_difference(target, player.picture());
    require(difference <= 1, fmt::format("{} in {}, by {:.2f} levels", peer.name, name, difference));
}

void race_battle(Report& report, const std::string& name, std::size_t units) {
    if (!report.wants(name)) return;
    Side ours;
    std::array peers{
        PixelPeer{"pixman", pixels::pixman_peer},
#ifdef TIERLINE_BENCH_BLEND2D
        PixelPeer{"blend2d", pixels::blend2d_peer},
#endif
    };
    for (int round = 0; round < report.repeats(rounds); ++round) {
        ours.start(std::make_unique<Player>(units));
        for (int index = 0; index < report.repeats(stretches); ++index) {
            ours.play_stretch();
            for (PixelPeer& peer : peers) time_peer(peer, name, static_cast<std::size_t>(index), ours.player());
        }
    }
    for (const PixelPeer& peer : peers) report.add(name, peer.name, ours.frame_ms(), peer.times.mean());
    report.note(name, fmt::format("draw {:.2f} ms; render {:.2f}", ours.draw_ms(), ours.render_ms()));
}

void battle_cases(Report& report) {
    race_battle(report, "frame-500", 500);
    race_battle(report, "frame-10k", 10'000);
}

const Suite battle_suite{2, battle_cases};

}  // namespace
}  // namespace bench::frames
