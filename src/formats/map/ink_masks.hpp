#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <tierline/clip.hpp>
#include <tierline/draw_list.hpp>

#include "core/math.hpp"

namespace tierline::detail {

/// The pixels that are not clear in some frame of a clip.
struct InkMask {
    Size size{};
    std::vector<std::uint8_t> inked{};
    /// Around those, as shares of the picture's sides from its centre.
    Edges bounds{};
};

/// A clip at its place on screen.
class PlacedInk {
public:
    /// `picture` is from its centre, with its whole sides as axes. It may show up to `slack` away from there.
    PlacedInk(const InkMask& mask, const Transform& picture, float slack = 0);

    /// Around its whole picture.
    [[nodiscard]] Edges outline() const { return edges_of({-0.5F, -0.5F, 0.5F, 0.5F}); }
    /// Around what is not clear.
    [[nodiscard]] const Edges& bounds() const { return bounds_; }
    /// Whether both have ink in one pixel. It adds the pixels that it tries to `work`.
    [[nodiscard]] bool overlaps(const PlacedInk& other, std::int64_t& work) const;

private:
    [[nodiscard]] Edges edges_of(const Edges& shares) const;
    [[nodiscard]] bool has_ink_at(double x, double y) const;
    /// Its pixels from `left` to `right` on a row of the screen. None unless it shows pixel for pixel.
    [[nodiscard]] std::span<const std::uint8_t> row(int y, int left, int right) const;

    const InkMask* mask_;
    Transform picture_;
    float slack_;
    Edges bounds_;
};

/// Makes each clip's mask once. The clips must outlive it.
class InkMasks {
public:
    /// The clip must have a frame.
    [[nodiscard]] const InkMask& of(const Clip& clip);

private:
    std::unordered_map<const Frame*, InkMask> masks_;
    std::int64_t pixels_left_ = 2 * max_image_pixels;
};

}  // namespace tierline::detail
