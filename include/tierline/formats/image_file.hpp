#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tierline/detail/api.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/image.hpp>
#include <tierline/material.hpp>

namespace tierline {

/// The most pixels that one call of a loader decodes, and the most that it packs into atlas pages.
inline constexpr std::int64_t max_load_pixels = max_image_pixels;

/// Which pixels become transparent, in art that does not mark them itself.
struct ColorKey {
    /// The opaque pixels of this colour.
    std::optional<Color> color{};
    /// The pixels that use this entry of the palette. An image that lacks the entry is refused.
    std::optional<std::uint8_t> index{};
};

/// Reads a PNG, JPEG, WebP, BMP, GIF, TGA or Aseprite file as premultiplied pixels: of an animation, the first frame.
/// The content decides the format. A bitmap has no palette entries: `load_sheet` keeps those of indexed art.
/// Refuses a size past `max_image_side` or `max_load_pixels` before decoding.
TIERLINE_FORMATS_API Result<Bitmap> load_bitmap(const std::string& path, const ReadFile& read = read_file,
                                                const ColorKey& key = {});

/// Reads `count` colours, from the entry `first` on, of the palette of an indexed PNG, BMP, GIF, TGA or Aseprite file.
/// Refuses a file that lacks those entries.
TIERLINE_FORMATS_API Result<Palette> load_palette(const std::string& path, int first, int count,
                                                  const ReadFile& read = read_file);

/// The bytes of a PNG file, whose colours are not premultiplied. Loading it gives the same bitmap back.
/// Refuses an empty bitmap.
TIERLINE_FORMATS_API Result<std::string> encode_png(const Bitmap& bitmap);

/// Writes a PNG file, as `write_file` does.
TIERLINE_FORMATS_API Result<void> save_png(const Bitmap& bitmap, const std::string& path);

}  // namespace tierline
