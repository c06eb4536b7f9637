#include <memory>
#include <string>

#include <turbojpeg.h>

#include "formats/images/image_codecs.hpp"

namespace tierline::detail {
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

Result<Size> probe_jpeg(std::string_view bytes) {
    const JpegContext context{tjInitDecompress(), tjDestroy};
    Size size;
    int sampling = 0;
    int color_space = 0;
    const int status = tjDecompressHeader3(context.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                                           bytes.size(), &size.width, &size.height, &sampling, &color_space);
    if (const Result<void> outcome = jpeg_outcome(context, status); !outcome) return outcome.error();
    return size;
}

Result<void> decode_jpeg(std::string_view bytes, Bitmap& bitmap) {
    const JpegContext context{tjInitDecompress(), tjDestroy};
    const int status = tjDecompress2(context.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                                     reinterpret_cast<unsigned char*>(bitmap.pixels().data()), bitmap.size().width, 0,
                                     bitmap.size().height, TJPF_RGBA, TJFLAG_LIMITSCANS);
    // After a warning, a later error is reported as a warning too. Then the last row was never written.
    if (status != 0 && bitmap.pixels().back().a == 0) {
        return Error{Code::bad_data, std::string{"bad JPEG: "} + tjGetErrorStr2(context.get())};
    }
    return jpeg_outcome(context, status);
}

}  // namespace

const ImageCodec jpeg_codec{probe_jpeg, decode_jpeg};

}  // namespace tierline::detail
