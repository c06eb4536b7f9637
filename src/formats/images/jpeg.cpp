#include <algorithm>
#include <memory>
#include <string>

#ifdef TIERLINE_WITH_JPEG
#include <turbojpeg.h>
#endif

#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline::detail {

#ifdef TIERLINE_WITH_JPEG
namespace {

using JpegContext = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Cameras and editors write many files that earn a warning and still decode; but one that ends early does not.
Result<void> jpeg_outcome(const JpegContext& context, int status) {
    if (status == 0) return {};
    const std::string cause = tjGetErrorStr2(context.get());
    if (cause.find("remature end") != std::string::npos) return Error{Code::bad_data, "the JPEG is cut off"};
    if (tjGetErrorCode(context.get()) == TJERR_WARNING) return {};
    return Error{Code::bad_data, "bad JPEG: " + cause};
}

struct JpegHeader {
    Size size;
    int sampling = 0, color_space = 0;

    Result<void> read(const JpegContext& context, std::string_view bytes) {
        return jpeg_outcome(
            context, tjDecompressHeader3(context.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                                         static_cast<unsigned long>(bytes.size()), &size.width, &size.height, &sampling,
                                         &color_space));
    }
};

Result<Size> probe_jpeg(std::string_view bytes) {
    JpegHeader header;
    if (const Result<void> read = header.read({tjInitDecompress(), tjDestroy}, bytes); !read) return read.error();
    return header.size;
}

/// Adobe's programs store 255 for no ink, and other programs follow them.
Color from_inks(Color inks) {
    Color color = Color::straight(inks.r, inks.g, inks.b, inks.a);
    color.a = 255;
    return color;
}

Result<void> decode_jpeg(std::string_view bytes, Decoding& decoding) {
    Bitmap& bitmap = decoding.canvas;
    const JpegContext context{tjInitDecompress(), tjDestroy};
    JpegHeader header;
    if (Result<void> read = header.read(context, bytes); !read) return read;
    const bool has_inks = header.color_space == TJCS_CMYK || header.color_space == TJCS_YCCK;
    const int status = tjDecompress2(context.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                                     static_cast<unsigned long>(bytes.size()),
                                     reinterpret_cast<unsigned char*>(bitmap.pixels().data()), bitmap.size().width, 0,
                                     bitmap.size().height, has_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
    // After a warning, a later error is reported as a warning too. Then the last row was never written.
    if (status != 0 && bitmap.pixels().back() == Color{}) {
        return Error{Code::bad_data, std::string{"bad JPEG: "} + tjGetErrorStr2(context.get())};
    }
    if (has_inks) std::ranges::transform(bitmap.pixels(), bitmap.pixels().begin(), from_inks);
    return jpeg_outcome(context, status);
}

}  // namespace

const ImageCodec jpeg_codec{probe_jpeg, decode_jpeg};
#else
const ImageCodec jpeg_codec{
    [](std::string_view) -> Result<Size> { return needs_option("a JPEG image", "TIERLINE_JPEG"); }, nullptr};
#endif

}  // namespace tierline::detail
