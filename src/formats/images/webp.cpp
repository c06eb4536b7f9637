#include <chrono>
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
Result<void> decode_webp(std::string_view bytes, Decoding& decoding) {
    const WebPData data = webp_data(bytes);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder{WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete};
    WebPAnimInfo info{};
    const Error corrupt{Code::bad_data, "bad WebP: a picture is corrupt"};
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        Size{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} != decoding.canvas.size())
        return corrupt;
    std::chrono::milliseconds start{};
    do {
        std::uint8_t* pixels = nullptr;
        int end = 0;
        if (WebPAnimDecoderGetNext(decoder.get(), &pixels, &end) == 0) return corrupt;
        std::memcpy(decoding.canvas.pixels().data(), pixels, decoding.canvas.pixels().size_bytes());
        if (!decoding.options.all_frames) break;
        if (Result<void> kept = decoding.end_frame(std::chrono::milliseconds{end} - start); !kept) return kept;
        start = std::chrono::milliseconds{end};
    } while (WebPAnimDecoderHasMoreFrames(decoder.get()) != 0);
    return {};
}

}  // namespace

const ImageCodec webp_codec{probe_webp, decode_webp};
#else
const ImageCodec webp_codec{
    [](std::string_view) -> Result<Size> { return needs_option("a WebP image", "TIERLINE_WEBP"); }, nullptr};
#endif

}  // namespace tierline::detail
