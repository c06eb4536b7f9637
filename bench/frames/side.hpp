#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <vector>

#include "frames/player.hpp"
#include "report.hpp"

namespace bench::frames {

/// The fog changes every third tick, and the water every fourth, so each stretch of frames holds the same work.
inline constexpr std::size_t stretch = 12;
inline constexpr int stretches = 4;
inline constexpr int rounds = 4;

/// Each round replays the same frames, and each frame keeps its best time.
class BestTimes {
public:
    void add(std::size_t frame, double ms) {
        if (frame == best_.size()) best_.push_back(ms);
        best_[frame] = std::min(best_[frame], ms);
    }
    [[nodiscard]] double mean() const {
        return std::accumulate(best_.begin(), best_.end(), 0.0) / static_cast<double>(best_.size());
    }

private:
    std::vector<double> best_;
};

/// Times the draw and the render of a player's frames.
class Side {
public:
    /// Begins a round.
    void start(std::unique_ptr<Player> player) {
        player_ = std::move(player);
        next_frame_ = 0;
        for (int warm_up = 0; warm_up < 4; ++warm_up) {
            player_->update();
            player_->draw();
            player_->render();
        }
    }

    void play_stretch() {
        for (const std::size_t end = next_frame_ + stretch; next_frame_ < end; ++next_frame_) {
            player_->update();
            draw_.add(next_frame_, milliseconds_of([&] { player_->draw(); }));
            render_.add(next_frame_, milliseconds_of([&] { player_->render(); }));
        }
    }

    [[nodiscard]] double draw_ms() const { return draw_.mean(); }
    [[nodiscard]] double render_ms() const { return render_.mean(); }
    [[nodiscard]] double frame_ms() const { return draw_ms() + render_ms(); }
    [[nodiscard]] const Player& player() const { return *player_; }

private:
    std::unique_ptr<Player> player_;
    std::size_t next_frame_ = 0;
    BestTimes draw_, render_;
};

}  // namespace bench::frames
