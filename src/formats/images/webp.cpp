#include <cstdint>
#include <cstring>
#include <memory>

#ifdef TIERLINE_WITH_WEBP
#include <webp/demux.h>
#endif

#include "formats/document/byte_reader.hpp"
#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline::detail {

#ifdef TIERLINE_WITH_WEBP
namespace {

WebPData webp_data(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

Result<Size> probe_webp(std::string_view bytes) {
    if (ByteReader{bytes}.skip(4).u32() > bytes.size() - 8) return error_at(bytes.size(), "the WebP is cut off");
    Size size;
    if (WebPGetInfo(webp_data(bytes).bytes, bytes.size(), &size.width, &size.height) == 0) {
        return Error{Code::bad_data, "bad WebP: its header is corrupt"};
    }
    return size;
}

/// The decoder of animations also reads a still picture, as its one frame.
Result<void> decode_webp(std::string_view bytes, Bitmap& bitmap) {
    const WebPData data = webp_data(bytes);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder{WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete};
    WebPAnimInfo info{};
    std::uint8_t* pixels = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} != bitmap.size() ||
        WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) == 0) {
        return Error{Code::bad_data, "bad WebP: its first picture is corrupt"};
    }
    std::memcpy(bitmap.pixels().data(), pixels, bitmap.pixels().size_bytes());
    return {};
}

}  // namespace

const ImageCodec webp_codec{probe_webp, decode_webp, nullptr};
#else
const ImageCodec webp_codec{
    [](std::string_view) -> Result<Size> { return needs_option("a WebP image", "TIERLINE_WEBP"); }, nullptr, nullptr};
#endif

}  // namespace tierline::detail
