#pragma once

#include <gtest/gtest.h>

#include <tierline/surface.hpp>

namespace tierline::test {

/// Every pixel differs from its neighbours. A third are opaque, and some are clear or pure light.
[[nodiscard]] Bitmap noise(Size size, unsigned seed);

/// Edits just that area, of which some may lie outside the image.
void paint_part(Image& image, IntRect area, Color color);

/// An unscaled quad that shows all of an image.
[[nodiscard]] Quad whole(DrawList& list, const Image& image, double x = 0, double y = 0);
[[nodiscard]] Quad solid(Rect area, Color color, Blend blend = Blend::normal);

[[nodiscard]] Bitmap reference(const DrawList& list, Size size, Color clear);

/// No channel differs by more than `tolerance`.
[[nodiscard]] testing::AssertionResult matches(const Bitmap& drawn, const Bitmap& expected, int tolerance);
/// Each channel lies within `tolerance` of the range that the reference renderer gives it when the quads move by up
/// to 1/32 pixel each way.
[[nodiscard]] testing::AssertionResult matches_nearby(const Bitmap& drawn, const DrawList& list, Color clear,
                                                      int tolerance);

}  // namespace tierline::test
