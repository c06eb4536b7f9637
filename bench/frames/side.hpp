#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include <fmt/format.h>

#include "frames/battle_player.hpp"
#include "report.hpp"

namespace bench::frames {

/// The fog changes every third tick, and the water every fourth, so each stretch holds the same work.
inline constexpr std::size_t stretch = 12;
inline constexpr std::size_t timed_frames = 4 * stretch;
inline constexpr int warm_up_frames = 4;
inline constexpr int rounds = 4;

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
    /// Its draw and render.
    [[nodiscard]] double frame() const { return mean(draw) + mean(render); }
    [[nodiscard]] std::span<const std::byte> picture() const { return player_->picture(); }

private:
    std::unique_ptr<BattlePlayer> player_;
    std::array<std::array<double, timed_frames>, 3> best_{};
};

/// Says how a race's frames divide into draw and render.
inline void note_stages(const std::string& name, const Side& ours, const Side& peer) {
    Report::note(name, fmt::format("draw {:.2f} ms against {:.2f}; render {:.2f} against {:.2f}", ours.mean(Side::draw),
                                   peer.mean(Side::draw), ours.mean(Side::render), peer.mean(Side::render)));
}

}  // namespace bench::frames
