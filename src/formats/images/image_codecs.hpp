#pragma once

#include <string_view>

#include <tierline/image.hpp>

namespace tierline::detail {

/// The size that an image file states, without decoding it. Refuses one that is empty or past the limits.
Result<Size> probe_image(std::string_view bytes);
/// An image file's premultiplied pixels, of the size that `probe_image` gives.
Result<Bitmap> decode_image(std::string_view bytes);

/// One library's way into the formats that it reads. `decode` fills a bitmap of the probed size with straight RGBA.
struct ImageCodec {
    Result<Size> (*probe)(std::string_view bytes);
    Result<void> (*decode)(std::string_view bytes, Bitmap& bitmap);
};

extern const ImageCodec png_codec;
extern const ImageCodec jpeg_codec;
extern const ImageCodec bmp_and_gif_codec;

}  // namespace tierline::detail
