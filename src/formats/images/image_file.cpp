#include <tierline/formats/image_file.hpp>

#include <algorithm>

#include "formats/document/file_kind.hpp"
#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline {
namespace detail {
namespace {

const ImageCodec* codec_of(std::string_view bytes) {
    if (kind_of_file(bytes) == FileKind::aseprite) return &aseprite_codec;
    if (bytes.starts_with("\x89PNG")) return &png_codec;
    if (bytes.starts_with("\xFF\xD8")) return &jpeg_codec;
    if (bytes.starts_with("BM")) return &bmp_codec;
    if (bytes.starts_with("GIF8")) return &gif_codec;
    if (bytes.starts_with("RIFF") && bytes.find("WEBP", 8) == 8) return &webp_codec;
    return looks_like_tga(bytes) ? &tga_codec : nullptr;
}

}  // namespace

Result<Size> probe_image(std::string_view bytes) {
    const ImageCodec* codec = codec_of(bytes);
    if (codec == nullptr) return Error{Code::unsupported, "not a PNG, JPEG, WebP, BMP, GIF, TGA or Aseprite image"};
    Result<Size> size = codec->probe(bytes);
    if (!size) return size;
    const auto [width, height] = *size;
    if (width <= 0 || height <= 0) return Error{Code::bad_data, "the image has no pixels"};
    if (width > max_image_side || height > max_image_side || std::int64_t{width} * height > max_load_pixels) {
        return Error{Code::limit, "an image of " + std::to_string(width) + "x" + std::to_string(height) +
                                      " is past the limit of " + std::to_string(max_image_side) +
                                      " pixels a side and " + std::to_string(max_load_pixels) + " in all"};
    }
    return size;
}

Result<Bitmap> decode_image(std::string_view bytes, StoredAlpha alpha) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return size.error();
    Bitmap bitmap{*size};
    if (const Result<void> decoded = codec_of(bytes)->decode(bytes, bitmap); !decoded) return decoded.error();
    if (alpha == StoredAlpha::straight) premultiply(bitmap);
    if (alpha == StoredAlpha::premultiplied) {
        for (Color& pixel : bitmap.pixels())
            pixel = {std::min(pixel.r, pixel.a), std::min(pixel.g, pixel.a), std::min(pixel.b, pixel.a), pixel.a};
    }
    return bitmap;
}

void premultiply(Bitmap& straight) {
    for (Color& pixel : straight.pixels()) {
        if (pixel.a != 255) pixel = Color::straight(pixel.r, pixel.g, pixel.b, pixel.a);
    }
}

Result<PaletteUse> find_palette_use(std::string_view bytes, PaletteEntries entries) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return size.error();
    PaletteUse use{Bitmap{*size}, {}};
    if (const auto decode_marked = codec_of(bytes)->decode_marked) {
        Result<std::vector<Color>> colors = decode_marked(bytes, entries, use.marked);
        if (!colors) return colors.error();
        use.colors = *std::move(colors);
    }
    if (use.colors.empty()) return lacks_palette(entries);
    premultiply(use.marked);
    return use;
}

Error lacks_palette(PaletteEntries entries) {
    return {Code::invalid, "the image has no palette with the entry " + std::to_string(entries.first) +
                               "; save it with indexed colours, or name the team's colours instead"};
}

std::vector<Color> StoredPalette::mark(std::string& bytes, PaletteEntries entries) const {
    std::vector<Color> colors;
    for (std::size_t entry = 0; entry < count && offset + entry * stride + 3 <= bytes.size(); ++entry) {
        const std::size_t at = offset + entry * stride;
        const auto byte = [&](std::size_t next) { return static_cast<std::uint8_t>(bytes[at + next]); };
        if (entries.holds(entry)) colors.emplace_back(byte(blue_first ? 2 : 0), byte(1), byte(blue_first ? 0 : 2));
        bytes.replace(at, 3, 3, entries.holds(entry) ? '\xFF' : '\0');
    }
    return colors;
}

}  // namespace detail

Result<Bitmap> load_bitmap(const std::string& path, const ReadFile& read) {
    const Result<std::string> bytes = detail::Load{read}.read(path);
    if (!bytes) return bytes.error();
    Result<Bitmap> bitmap = detail::decode_image(*bytes);
    if (!bitmap) return detail::located(path, bitmap.error());
    return bitmap;
}

Result<void> save_png(const Bitmap& bitmap, const std::string& path) {
    const Result<std::string> bytes = encode_png(bitmap);
    if (!bytes) return detail::located(path, bytes.error());
    return write_file(path, *bytes);
}

}  // namespace tierline
