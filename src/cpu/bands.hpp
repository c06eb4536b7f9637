#pragma once

// A band is a row of bins. Where little is hidden, finding that out costs more than it saves. So such a band is drawn
// far to near, straight on the surface.

#include <cstddef>
#include <cstdint>
#include <optional>

#include "cpu/painter.hpp"

namespace tierline::cpu {

/// A band is drawn in strips of this many rows, which stay in the second-level cache.
inline constexpr int strip_height = 64;

/// Whether a band is likely to be drawn faster by `draw_strip` than bin by bin. Cost: its items.
[[nodiscard]] bool is_drawn_directly(const Plan& plan, std::size_t band);

/// Returns how many pixels it blended. A strip past the band is empty. Threads may draw different ones at once.
std::uint64_t draw_strip(const Plan& plan, std::size_t band, std::size_t strip, Painter& painter,
                         const Surface& surface, std::optional<Color> clear);

}  // namespace tierline::cpu
