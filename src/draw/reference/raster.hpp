#pragma once

// How a quad maps to pixels, in integers. The reference renderer, the fast one and picking all start from this.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/surface.hpp>

#include "core/inlining.hpp"
#include "core/math.hpp"
#include "draw/reference/pixel_areas.hpp"
#include "draw/reference/recoloring.hpp"

namespace tierline::detail {

/// Pixels are sampled this far right of and below their centres, so that a centre that falls exactly on an edge
/// goes the same way for every quad that shares the edge.
inline constexpr double sample_nudge = 0x1p-20;

/// A source coordinate as a function of the pixel, with 32 bits of fraction.
struct Gradient {
    std::int64_t start = 0;  ///< At the top-left pixel of the raster's bounds.
    std::int64_t per_column = 0, per_row = 0;

    [[nodiscard]] std::int64_t at(int column, int row) const { return start + column * per_column + row * per_row; }
    /// For `Filter::pixel_art`: how many pixels one source pixel covers, in 256ths, from 1 to 255 pixels.
    [[nodiscard]] int sharpness() const {
        const std::int64_t footprint = std::max<std::int64_t>(std::abs(per_column) + std::abs(per_row), 1);
        return static_cast<int>(
            std::clamp<std::int64_t>((std::int64_t{1} << 40U) / footprint, 256, std::int64_t{255} * 256));
    }
};

struct Raster {
    PackedRect bounds;  ///< No pixel outside is covered.
    Gradient u, v;      ///< From the source's top-left corner. A pixel is covered if they lie inside the source.

    /// To a part of its bounds.
    void narrow(PackedRect part) {
        for (Gradient* gradient : {&u, &v})
            gradient->start = gradient->at(part.left - bounds.left, part.top - bounds.top);
        bounds = part;
    }
};

/// The first pixel whose sample lies at or past `edge`.
inline int first_pixel_from(double edge) {
    return ceil_to_int(edge - (0.5 + sample_nudge));
}

/// The part of a rectangle of pixels that a quad's clip and `area` leave; it may be inside out.
TIERLINE_INLINE PackedRect clip_pixels(int left, int top, int right, int bottom, PackedRect clip, PackedRect area) {
    const auto low = [](int edge, int a, int b) {
        return static_cast<std::int16_t>(std::min(std::max({edge, a, b}), max_image_side));
    };
    const auto high = [](int edge, int a, int b) {
        return static_cast<std::int16_t>(std::max(std::min({edge, a, b}), 0));
    };
    return {low(left, clip.left, area.left), low(top, clip.top, area.top), high(right, clip.right, area.right),
            high(bottom, clip.bottom, area.bottom)};
}

inline bool is_empty(PackedRect rect) {
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

/// How the quad is sampled: `Filter::mipmap` is linear.
inline Filter filter_of(const Quad& quad) {
    return quad.filter == Filter::nearest || quad.filter == Filter::pixel_art ? quad.filter : Filter::linear;
}

inline bool is_unscaled(const Transform& transform) {
    return transform.across == Vec2{1, 0} && transform.down == Vec2{0, 1};
}

/// Of a quad whose origin lies within this many pixels, the transform and the raster agree closely.
inline constexpr double near_origin = 0x1p20;

/// Whether a quad shows its source pixel for pixel, with the corner at the pixel (x, y). It says so only if that is
/// plain without rasterising: when no sample falls near a source pixel's edge or, for the linear filter, all fall on
/// centres.
inline bool is_block(const Quad& quad, int& x, int& y) {
    const auto find_start = [&](double origin, int& start) {
        if (!(std::abs(origin) < near_origin)) return false;
        // Through an integer with 24 bits of fraction, made positive so that conversion rounds down.
        constexpr std::int64_t unit = 1 << 24U;
        const auto fixed = static_cast<std::int64_t>((origin + (near_origin + 0.5 - sample_nudge)) * unit);
        const std::int64_t fraction = fixed & (unit - 1);
        start = static_cast<int>(fixed >> 24U) - static_cast<int>(near_origin);
        return std::abs(fraction - unit / 2) < (quad.filter == Filter::nearest ? unit / 2 - 2 : unit / 1024);
    };
    return is_unscaled(quad.transform) && find_start(quad.transform.x, x) && find_start(quad.transform.y, y);
}

/// Whether the quad names a source that it can read: solid, or inside its texture.
inline bool has_source(const Quad& quad, std::span<const std::shared_ptr<const Texture>> textures) {
    if (is_empty(quad.source)) return false;
    if (quad.texture == Quad::solid) return quad.source.left >= 0 && quad.source.top >= 0;
    if (quad.texture >= textures.size()) return false;
    const Size size = textures[quad.texture]->size;
    return quad.source.left >= 0 && quad.source.top >= 0 && quad.source.right <= size.width &&
           quad.source.bottom <= size.height;
}

/// The quad covers no pixel of `area` outside these. They may be inside out.
[[nodiscard]] TIERLINE_API PackedRect bounds_of(const Quad& quad, PackedRect area);

/// The same for some quads. It is inside out if they cover nothing.
inline PackedRect bounds_of(std::span<const Quad> quads, PackedRect area) {
    PackedRect all = no_pixels;
    for (const Quad& quad : quads) {
        if (const PackedRect own = bounds_of(quad, area); !is_empty(own)) all = joined(all, own);
    }
    return all;
}

/// Nothing if the quad is sure to cover no pixel of `area`. The quad must have a source.
[[nodiscard]] TIERLINE_API std::optional<Raster> rasterize(const Quad& quad, PackedRect area);

/// Rows of pixels that something else owns.
struct PixelRows {
    const void* first = nullptr;  ///< Null for a solid quad.
    std::ptrdiff_t stride = 0;    ///< In pixels.

    [[nodiscard]] static PixelRows of(const Bitmap& bitmap) { return {bitmap.pixels().data(), bitmap.size().width}; }
    /// The same rows, from this pixel on.
    [[nodiscard]] PixelRows from(int x, int y) const {
        return {static_cast<const std::byte*>(first) + (y * stride + x) * std::ptrdiff_t{sizeof(Color)}, stride};
    }
};

/// What a quad reads.
struct Texels {
    PixelRows pixels{};  ///< With a palette, they have no gaps.
    Recoloring recoloring{};

    /// `bitmap` has the pixels of the quad's texture, or is null for a solid quad.
    [[nodiscard]] static Texels of(const Quad& quad, const DrawList& list, const Bitmap* bitmap) {
        return {bitmap != nullptr ? PixelRows::of(*bitmap) : PixelRows{}, Recoloring::of(quad, list)};
    }
    /// For picking: a texture that has no pixels in memory counts as solid.
    [[nodiscard]] static Texels in_memory(const Quad& quad, const DrawList& list) {
        const Bitmap* bitmap = quad.texture == Quad::solid ? nullptr : &list.textures()[quad.texture]->bitmap;
        return of(quad, list, bitmap != nullptr && !bitmap->pixels().empty() ? bitmap : nullptr);
    }
};

/// The quad's colour at a pixel inside the raster's bounds, before tinting; nothing if it does not cover the pixel.
[[nodiscard]] TIERLINE_API std::optional<Color> sample(const Quad& quad, const Raster& raster, const Texels& texels,
                                                       int x, int y);

[[nodiscard]] TIERLINE_API bool well_formed(const Surface& surface);

inline PackedRect area_of(const Surface& surface) {
    return PackedRect::of({0, 0, surface.size.width, surface.size.height});
}

}  // namespace tierline::detail
