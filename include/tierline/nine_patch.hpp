#pragma once

#include <tierline/image.hpp>

namespace tierline {

/// Distances inwards from the sides of a rectangle.
struct Insets {
    int left = 0, top = 0, right = 0, bottom = 0;

    friend constexpr bool operator==(Insets, Insets) = default;
};

/// A picture for a panel or a button, which `Canvas::draw` shows at any size. Its corners keep their size, its edges
/// stretch one way, and its centre stretches both ways. All measures are in the frame's pixels.
struct NinePatch {
    Frame frame{};
    /// The parts that do not stretch.
    Insets border{};
    /// Where its artist wants the content, such as text. Drawing does not use it.
    Insets padding{};
    /// The picture, from the frame's pivot. Empty: the frame's source. What lies outside the source is transparent.
    Rect area{};
};

}  // namespace tierline
