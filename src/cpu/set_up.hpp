#pragma once

// Turns a quad into the form in which the painters draw it.

#include <array>
#include <cstdint>

#include <tierline/draw_list.hpp>

#include "cpu/outline.hpp"
#include "cpu/picture.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::cpu {

/// A source pixel, in the units of a gradient.
inline constexpr std::int64_t one_texel = std::int64_t{1} << 32U;

enum class Shape : std::uint8_t {
    block,    ///< Fills its bounds with a picture's pixels, one for one, or with a solid colour.
    upright,  ///< Fills its bounds with a scaled or flipped source.
    slanted,  ///< Anything else.
};

/// A quad that may show.
struct alignas(32) Item {
    PackedRect bounds;                        ///< Trimmed to the ink.
    const Picture* picture = nullptr;         ///< Null if solid.
    std::int16_t source_x = 0, source_y = 0;  ///< Of a block: the picture's pixel at the top left of the bounds.
    Color tint;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    Shape shape = Shape::block;
    bool hides = false;     ///< Some of its pixels may hide, or wholly erase, what lies under them.
    bool replaces = false;  ///< It fills its bounds with pixels that hide.
    bool is_cold = false;   ///< Its pixels are unlikely to be in the cache.
};

/// Cutting its corners would save too few vectors to pay, so an upright item that is this narrow has no bands.
inline bool is_narrow(const Item& item) {
    return item.bounds.width() <= 24;
}

/// With no alpha, source-over only adds.
inline bool only_adds(const Item& item) {
    return item.blend == Blend::additive || (item.blend == Blend::normal && item.tint.a == 0);
}

/// The part of each row between two parallel lines, in pixels from the top left of an item's bounds.
struct Band {
    double left = 0, width = 0;
    double slope = 0;  ///< How far `left` moves from one row to the next.
};

/// What an item needs besides, unless it is a block.
struct TexelMap {
    detail::Gradient u, v;  ///< From the top left of the item's bounds.
    PackedRect source;
    /// All of the item's ink lies in each of them. An upright item has only the first two, which cut its corners.
    std::array<Band, 4> bands;
};

struct SetUp {
    int pixels_offered = 0;  ///< Zero if the quad misses the area.
    bool shows = false;      ///< Only then was the item written.
};

/// The quad must have a source. `sheet` is null for a solid quad.
SetUp set_up(const Quad& quad, Sheet* sheet, PackedRect area, SourceCache& sources, Item& item, TexelMap& texel_map);

}  // namespace tierline::cpu
