#pragma once

// What the shaders of shader_source.cpp read. An address counts texels in a table, row after row.
//
// An instance's words:
//         a sprite                            a quad
//   0, 1  its point, in 16.16 fixed point     its pixels: left | top << 16, right | bottom << 16
//   2     the tint                            the tint
//   3     the team's tint                     its source in the texture: left | top << 16
//   4     a FrameCode, in the frames' table   its texture << 4, so that it has no roles
//   5     the address of its clip             its source: width | height << 16
//   6     the address of its style            the address of its mapping
//
// The first table is written in each frame:
//   a place     texture, x, y, 0: where an image lies
//   a clip      for each of its images: the place of its colours, and that of its entries
//   a style     axes; the family's axes; a point, as wholes and fractions; clip; drop, flags, material, 0
//   a mapping   the point in the source of its first pixel, flags, material; the steps for a column and a row;
//               and if it is long: the part of the source that it keeps; the place of its entries
//   a material  first entry, count, has a matrix, has a shader; the matrix (3); the parameters (2);
//               time, zoom, the camera's origin; the place of the second image; its size, and `picture_size`;
//               the palette's colours
// The second table stays on the device. For each frame and role: the source; the pivot, the scale and the image.

#include <array>
#include <cstdint>

namespace tierline::detail {

using Texel = std::array<float, 4>;

inline constexpr int table_width = 2048;
/// A float holds every address.
inline constexpr std::uint32_t most_table_texels = 1U << 24U;

/// Both kinds of flags start with the filter, in two bits.
struct StyleFlag {
    static constexpr unsigned snaps = 4, is_local = 8, adds = 16, has_family = 32;
};
/// The next two bits are the `MaterialUse`.
struct MappingFlag {
    static constexpr unsigned use_shift = 2, is_slanted = 16, is_long = 32;
};

/// The mapping of a quad that is shown pixel for pixel. As a material, this address is none.
inline constexpr std::uint32_t block_mapping = 0;
inline constexpr std::uint32_t texels_per_frame = 6;

template <class... Numbers>
constexpr Texel texel(Numbers... numbers) {
    return {static_cast<float>(numbers)...};
}

}  // namespace tierline::detail
