#include <tierline/formats/image_file.hpp>

#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline {
namespace detail {
namespace {

const ImageCodec* codec_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return &png_codec;
    if (bytes.starts_with("\xFF\xD8")) return &jpeg_codec;
    if (bytes.starts_with("BM") || bytes.starts_with("GIF8")) return &bmp_and_gif_codec;
    return nullptr;
}

}  // namespace

Result<Size> probe_image(std::string_view bytes) {
    const ImageCodec* codec = codec_of(bytes);
    if (codec == nullptr) return Error{Code::unsupported, "not a PNG, JPEG, BMP or GIF image"};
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

Result<Bitmap> decode_image(std::string_view bytes) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return size.error();
    Bitmap bitmap{*size};
    if (const Result<void> decoded = codec_of(bytes)->decode(bytes, bitmap); !decoded) return decoded.error();
    for (Color& pixel : bitmap.pixels()) {
        if (pixel.a != 255) pixel = Color::straight(pixel.r, pixel.g, pixel.b, pixel.a);
    }
    return bitmap;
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
