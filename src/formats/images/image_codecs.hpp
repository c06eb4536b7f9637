#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tierline/formats/image_file.hpp>
#include <tierline/time.hpp>

#include "formats/document/load.hpp"

namespace tierline::detail {

/// By its first bytes.
[[nodiscard]] bool is_image(std::string_view bytes);
/// The size that an image file states, without decoding it. Refuses one that is empty or past the limits.
Result<Size> probe_image(std::string_view bytes);

/// How a file's colours are to be taken.
enum class StoredAlpha : std::uint8_t {
    straight,       ///< They are multiplied by their alpha.
    premultiplied,  ///< They are only limited to it.
    channels,       ///< The four are independent, and stay as they are.
};

/// Entries of a palette, both ends included.
struct PaletteEntries {
    int first = 0, last = -1;

    [[nodiscard]] bool empty() const { return last < first; }
    [[nodiscard]] bool holds(std::size_t entry) const {
        return static_cast<int>(entry) >= first && static_cast<int>(entry) <= last;
    }
};

struct DecodeOptions {
    StoredAlpha alpha = StoredAlpha::straight;
    ColorKey key{};
    /// Unless empty, these entries become white and the others black.
    PaletteEntries marked{};
    /// If not, an animation gives only its first frame.
    bool all_frames = false;
    /// Indexed art also gives `DecodedImage::Frame::entries`.
    bool keeps_entries = false;
};

/// An entry map is a bitmap, so that it can be cut, turned and stacked as its picture is. A pixel with an entry has
/// this value, with the alpha of the entry's colour. The map of art that is not indexed is empty.
[[nodiscard]] constexpr Color entry_code(std::size_t entry, std::uint8_t alpha) {
    return alpha != 0 ? Color{static_cast<std::uint8_t>(entry), 255, 0, alpha} : Color{};
}
[[nodiscard]] constexpr std::uint16_t entry_of(Color code) {
    return code.g == 255 ? code.r : Texture::no_entry;
}

struct DecodedImage {
    struct Frame {
        Bitmap pixels;
        Duration duration{};  ///< Zero if the file gives none.
        Bitmap entries{};     ///< An entry map.
    };
    /// At least one, each of the size that `probe_image` gives.
    std::vector<Frame> frames;
    /// The colours that the marked entries had.
    std::vector<Color> marked_colors;
    /// The file's first, in straight RGBA.
    std::vector<Color> palette;
};

/// Refuses options about a palette for an image that has none.
Result<DecodedImage> decode_image(std::string_view bytes, const DecodeOptions& options = {});

void premultiply(Bitmap& straight);
[[nodiscard]] Color unpremultiplied(Color color);
/// Clears the opaque pixels that have the key's colour.
void apply_color_key(std::span<Color> pixels, const ColorKey& key);
[[nodiscard]] Error lacks_palette(int entry);

/// What a codec decodes into.
class Decoding {
public:
    Decoding(Size size, const DecodeOptions& wanted) : canvas(size), options(wanted) {}

    /// A codec calls this on each palette, in straight RGBA, before it looks pixels up in it. The palette may then hold
    /// codes, which `finish` turns into colours. So a codec must only copy them.
    void prepare(std::span<Color> palette);
    /// For a codec that blends: the palette holds colours, and the codec sets `entries` itself.
    void apply_options(std::span<Color> palette);
    /// Keeps a copy of the canvas. Only for a codec of animations, and only if `options` asks for all frames.
    Result<void> end_frame(Duration duration);
    Result<DecodedImage> finish() &&;

    /// In straight RGBA. It starts transparent.
    Bitmap canvas;
    Bitmap entries;
    DecodeOptions options;

private:
    void resolve_codes(DecodedImage::Frame& frame) const;

    std::vector<std::vector<Color>> coded_palettes_;
    DecodedImage image_;
    std::size_t palette_size_ = 0;  ///< Of the largest.
    Allowance pixels_{max_load_pixels, "pixels of frames"};
};

/// The functions that read one format.
struct ImageCodec {
    Result<Size> (*probe)(std::string_view bytes);
    /// Only for a file that `probe` has accepted.
    Result<void> (*decode)(std::string_view bytes, Decoding& decoding);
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

}  // namespace tierline::detail
