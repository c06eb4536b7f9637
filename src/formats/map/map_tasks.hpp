#pragma once

// The tasks for what a map has beyond tile layers and plain sprites.

#include <vector>

#include <tierline/formats/map.hpp>

namespace tierline::detail {

/// An image layer, which may repeat for ever.
struct Backdrop {
    Frame image;
    Vec2 scale;
    bool repeat_x = false, repeat_y = false;
    Blend blend = Blend::normal;

    void draw(Canvas& canvas) const;
};

/// Tiles at places of their own, drawn in order. Each frame is stretched to its tile's size.
struct LooseTiles {
    struct Piece {
        Clip clip;
        /// A scale of 1 here stands for the size.
        Look look;
        Vec2 size;
        Color tint;
    };
    std::vector<Piece> pieces;

    [[nodiscard]] Rect bounds() const;
    void draw(Canvas& canvas) const;
};

/// The look that shows a frame at `size`, where `unit` only mirrors.
[[nodiscard]] Look stretched(Look unit, const Frame& frame, Vec2 size);

}  // namespace tierline::detail

template <>
inline constexpr bool tierline::lingers<tierline::detail::Backdrop> = true;
template <>
inline constexpr bool tierline::lingers<tierline::detail::LooseTiles> = true;
