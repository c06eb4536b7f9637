#pragma once

#include <tierline/view.hpp>

#include "queue/clocks.hpp"
#include "scene/space/lens.hpp"

namespace tierline::detail {

/// One view of a scene, as every step of a draw reads it.
struct Viewing {
    Viewing() = default;
    Viewing(const View& seen, Projection flattening)
        : view(&seen),
          projection(flattening),
          lens(seen),
          clip(PackedRect::of(seen.viewport)),
          pixels(Area::of(clip)),
          share(clamp_share(seen.between_ticks)) {}

    /// What a clock reads in this view.
    [[nodiscard]] Duration now(const Clocks& clocks, std::uint32_t clock) const {
        if (share == 1) return clocks.read(clock);
        const Clocks::Tick& tick = clocks.tick(clock);
        return tick.from +
               Duration{static_cast<std::int64_t>(static_cast<double>((tick.to - tick.from).count()) * share)};
    }

    const View* view = nullptr;
    Projection projection = Projection::top_down();
    Lens lens;
    PackedRect clip;
    Area pixels;
    float share = 1;  ///< How far through the tick it is.
};

}  // namespace tierline::detail
