#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/image.hpp>

namespace tierline::detail {

/// The size that an image file states, without decoding it. Refuses one that is empty or past the limits.
Result<Size> probe_image(std::string_view bytes);
/// How a file's colours are to be taken.
enum class StoredAlpha : std::uint8_t {
    straight,       ///< They are multiplied by their alpha.
    premultiplied,  ///< They are only held to it.
    channels,       ///< The four have nothing to do with each other, and stay as they are.
};
/// An image file's pixels, of the size that `probe_image` gives.
Result<Bitmap> decode_image(std::string_view bytes, StoredAlpha alpha = StoredAlpha::straight);
void premultiply(Bitmap& straight);
[[nodiscard]] Color unpremultiplied(Color color);

/// Entries of a palette, both ends included.
struct PaletteEntries {
    int first = 0, last = -1;

    [[nodiscard]] bool holds(std::size_t entry) const {
        return static_cast<int>(entry) >= first && static_cast<int>(entry) <= last;
    }
};

/// Where an image shows some entries of its palette.
struct PaletteUse {
    /// The image with those entries white, and the others black.
    Bitmap marked;
    std::vector<Color> colors;
};
/// Refuses an image that has no palette.
Result<PaletteUse> find_palette_use(std::string_view bytes, PaletteEntries entries);
[[nodiscard]] Error lacks_palette(PaletteEntries entries);

/// One library's way into a format.
struct ImageCodec {
    Result<Size> (*probe)(std::string_view bytes);
    /// Fills a bitmap of the probed size with straight RGBA.
    Result<void> (*decode)(std::string_view bytes, Bitmap& bitmap);
    /// Decodes as `PaletteUse::marked`, and returns the entries' colours: none if there is no palette. May be null.
    Result<std::vector<Color>> (*decode_marked)(std::string_view bytes, PaletteEntries entries, Bitmap& bitmap);
};

/// A palette among a file's bytes.
struct StoredPalette {
    std::size_t offset = 0, count = 0;
    std::size_t stride = 3;
    bool blue_first = false;

    /// Makes the entries white and the others black, and returns what the entries were.
    std::vector<Color> mark(std::string& bytes, PaletteEntries entries) const;
};

extern const ImageCodec aseprite_codec;
extern const ImageCodec bmp_codec;
extern const ImageCodec gif_codec;
extern const ImageCodec jpeg_codec;
extern const ImageCodec png_codec;
extern const ImageCodec tga_codec;
extern const ImageCodec webp_codec;

/// A TGA file has no signature, so this judges its header.
[[nodiscard]] bool looks_like_tga(std::string_view bytes);

/// Whether a BMP file has run-length coding.
[[nodiscard]] bool has_bmp_runs(std::string_view bytes);
/// Fills a bitmap of the size that such a file states.
Result<void> decode_bmp_runs(std::string_view bytes, const StoredPalette& palette, Bitmap& bitmap);

}  // namespace tierline::detail
