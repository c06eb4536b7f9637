#pragma once

#include <algorithm>
#include <cmath>

#include <tierline/image.hpp>

namespace tierline::detail {

/// The part of a frame inside `area`, which is in its pixels from its pivot, and finite. The pivot stays on the same
/// point of the art.
[[nodiscard]] inline Frame cropped(const Frame& frame, Rect area) {
    const auto edge = [](float at, int side) {
        return static_cast<int>(std::clamp(std::round(at), 0.0F, static_cast<float>(std::max(side, 0))));
    };
    const int left = edge(frame.pivot.x + area.x, frame.source.width);
    const int top = edge(frame.pivot.y + area.y, frame.source.height);
    const int right = edge(frame.pivot.x + area.x + area.width, frame.source.width);
    const int bottom = edge(frame.pivot.y + area.y + area.height, frame.source.height);
    const IntRect source{frame.source.x + left, frame.source.y + top, right - left, bottom - top};
    return {frame.image, source.empty() ? IntRect{} : source,
            frame.pivot - Vec2{static_cast<float>(left), static_cast<float>(top)}, frame.scale};
}

}  // namespace tierline::detail
