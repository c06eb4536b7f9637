// The draw and render of the demo's battle, against release 0.1.0.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>

#include <fmt/format.h>

#include "frames/battle_player.hpp"
#include "report.hpp"

namespace bench::frames {
namespace {

/// The fog changes every third tick, and the water every fourth, so each stretch holds the same work.
constexpr std::size_t stretch = 12;
constexpr std::size_t timed_frames = 4 * stretch;
constexpr int warm_up_frames = 4;
constexpr int rounds = 4;

/// One side of a race. Each round replays the same frames, and each frame keeps its best time.
class Side {
public:
    enum Stage : std::uint8_t { update, draw, render };

    void start(std::unique_ptr<BattlePlayer> player) {
        player_ = std::move(player);
        for (int frame = 0; frame < warm_up_frames; ++frame) {
            player_->update();
            player_->draw();
            player_->render();
        }
    }

    void play_stretch(std::size_t first_frame) {
        for (std::size_t frame = first_frame; frame < first_frame + stretch; ++frame) {
            const std::array times{milliseconds_of([&] { player_->update(); }),
                                   milliseconds_of([&] { player_->draw(); }),
                                   milliseconds_of([&] { player_->render(); })};
            for (const Stage stage : {update, draw, render}) {
                double& best = best_[stage][frame];
                best = best == 0 ? times[stage] : std::min(best, times[stage]);
            }
        }
    }

    [[nodiscard]] double mean(Stage stage) const {
        return std::accumulate(best_[stage].begin(), best_[stage].end(), 0.0) / timed_frames;
    }
    [[nodiscard]] std::span<const std::byte> picture() const { return player_->picture(); }

private:
    std::unique_ptr<BattlePlayer> player_;
    std::array<std::array<double, timed_frames>, 3> best_{};
};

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
    const auto frame_of = [](const Side& side) { return side.mean(Side::draw) + side.mean(Side::render); };
    report.add(name, "0.1.0", frame_of(ours), frame_of(released));
    report.add(name + "-update", "0.1.0", ours.mean(Side::update), released.mean(Side::update));
    Report::note(name, fmt::format("draw {:.2f} ms against {:.2f}; render {:.2f} against {:.2f}", ours.mean(Side::draw),
                                   released.mean(Side::draw), ours.mean(Side::render), released.mean(Side::render)));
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
