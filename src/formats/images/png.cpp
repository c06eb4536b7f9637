#include <algorithm>
#include <memory>
#include <vector>

#include <spng.h>

#include <tierline/formats/image_file.hpp>

#include "formats/images/image_codecs.hpp"

namespace tierline {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngContext png_reader(std::string_view bytes) {
    constexpr std::size_t max_metadata_bytes = std::size_t{1} << 26U;
    PngContext context{spng_ctx_new(0), spng_ctx_free};
    spng_set_chunk_limits(context.get(), max_file_bytes, max_metadata_bytes);
    spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    return context;
}

Error png_error(int status) {
    return {Code::bad_data,
            status == SPNG_IO_EOF ? "the PNG is cut off" : std::string{"bad PNG: "} + spng_strerror(status)};
}

Result<Size> probe_png(std::string_view bytes) {
    spng_ihdr header{};
    if (const int status = spng_get_ihdr(png_reader(bytes).get(), &header); status != 0) return png_error(status);
    return Size{static_cast<int>(header.width), static_cast<int>(header.height)};
}

Result<void> decode_png(std::string_view bytes, Bitmap& bitmap) {
    const int status = spng_decode_image(png_reader(bytes).get(), bitmap.pixels().data(), bitmap.pixels().size_bytes(),
                                         SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != 0) return png_error(status);
    return {};
}

Color unpremultiplied(Color color) {
    if (color.a == 0 || color.a == 255) return color;
    const auto channel = [alpha = unsigned{color.a}](unsigned value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + alpha / 2) / alpha, 255U));
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

int append_to_string(spng_ctx*, void* file, void* bytes, std::size_t count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
    return 0;
}

}  // namespace

const detail::ImageCodec detail::png_codec{probe_png, decode_png};

Result<std::string> encode_png(const Bitmap& bitmap) {
    const auto [width, height] = bitmap.size();
    if (width == 0) return Error{Code::invalid, "a PNG needs at least one pixel"};
    std::string file;
    const PngContext context{spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free};
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(width);
    header.height = static_cast<std::uint32_t>(height);
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    spng_set_ihdr(context.get(), &header);
    spng_set_png_stream(context.get(), append_to_string, &file);
    int status =
        spng_encode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);

    std::vector<Color> row(header.width);
    for (int y = 0; y < height && status == 0; ++y) {
        std::ranges::transform(std::span{&bitmap.at(0, y), row.size()}, row.begin(), unpremultiplied);
        status = spng_encode_row(context.get(), row.data(), row.size() * sizeof(Color));
    }
    if (status != SPNG_EOI) return Error{Code::io, std::string{"cannot encode a PNG: "} + spng_strerror(status)};
    return file;
}

}  // namespace tierline
