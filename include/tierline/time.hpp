#pragma once

#include <chrono>

#include <tierline/detail/api.hpp>

namespace tierline {

/// A span of time, or a clock's reading. Coarser `std::chrono` durations such as `16ms` convert to it.
using Duration = std::chrono::nanoseconds;

/// For arithmetic with speeds, which are in units a second.
[[nodiscard]] TIERLINE_API float to_seconds(Duration time);

/// The nearest Duration. It saturates at about 146 years either way; a NaN gives zero.
[[nodiscard]] TIERLINE_API Duration from_seconds(double seconds);

/// Cuts a game loop's uneven frames into equal ticks.
///
///     for (int ticks = step.advance(elapsed); ticks > 0; --ticks) scene.update(step.tick());
///     view.between_ticks = step.between_ticks();
class TIERLINE_API FixedStep {
public:
    /// Time beyond `max_ticks` in one frame is dropped, so that a slow frame cannot cause a slower one.
    /// Values under 1 ns or 1 tick are raised to that.
    explicit FixedStep(Duration tick, int max_ticks = 5);

    /// Takes the time since the last call, and returns how many ticks to run.
    [[nodiscard]] int advance(Duration elapsed);
    [[nodiscard]] Duration tick() const { return tick_; }
    /// How much of the next tick has passed, from 0 to 1.
    [[nodiscard]] float between_ticks() const;

private:
    Duration tick_;
    Duration left_over_{};
    int max_ticks_;
};

}  // namespace tierline
