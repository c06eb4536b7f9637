#pragma once

#include <tierline/view.hpp>

#include "queue/clocks.hpp"
#include "scene/space/projection.hpp"

namespace tierline::detail {

/// One view of a scene, as every step of a draw reads it.
struct Viewing {
    Viewing() = default;
    Viewing(const View& seen, Projection flattening, const Clocks::Tick& tick)
        : view(&seen),
          projection(flattening),
          camera(drawing_camera(seen)),
          clip(PackedRect::of(seen.viewport)),
          pixels(Area::of(clip)),
          fraction(clamp_fraction(seen.between_ticks)),
          instant(instant_of(tick, fraction)) {}

    /// What a clock reads in this view.
    [[nodiscard]] Duration now(const Clocks& clocks, std::uint32_t clock) const {
        return fraction == 1 ? clocks.read(clock) : clocks.read_in_last_tick(clock, instant);
    }

    /// A float cannot say 0.7, so a time within its error of a whole microsecond is taken for that.
    static Duration instant_of(const Clocks::Tick& tick, float fraction) {
        const std::chrono::duration<double, std::nano> passed = (tick.to - tick.from) * double{fraction};
        const Duration whole = std::chrono::round<std::chrono::microseconds>(passed);
        const bool is_whole = std::chrono::abs(whole - passed) <= passed * 0x1p-24;
        return std::min(tick.to, tick.from + (is_whole ? whole : std::chrono::floor<Duration>(passed)));
    }

    const View* view = nullptr;
    Projection projection = Projection::top_down();
    Camera camera;
    PackedRect clip;
    Area pixels;
    float fraction = 1;  ///< How far through the tick it is.
    Duration instant{};  ///< The same, in the scene's own time.
};

}  // namespace tierline::detail
