#pragma once

#include <tierline/actions.hpp>
#include <tierline/canvas.hpp>

#include "core/math.hpp"

namespace tierline::detail {

/// The colour of a task that fades out over the last `fade` of its lifetime.
inline Color fading(Color color, Duration lifetime, Duration fade, const Canvas& canvas) {
    const Duration left = clamp_time(lifetime) - canvas.age();
    return left >= fade ? color : color.faded(fraction_of(left, fade));
}

template <class Style>
Color fading(Color color, const Style& style, const Canvas& canvas) {
    return fading(color, style.lifetime, style.fade, canvas);
}

}  // namespace tierline::detail
