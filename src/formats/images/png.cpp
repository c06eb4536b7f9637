#include <algorithm>
#include <array>
#include <csetjmp>
#include <vector>

#include <png.h>

#include <tierline/formats/image_file.hpp>

#include "formats/document/byte_reader.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline {
namespace detail {
namespace {

/// libpng's state for one file. Its simple interface would apply gamma, which editors and engines do not.
class PngSession {
public:
    enum class Way : std::uint8_t { read, write };

    explicit PngSession(Way way)
        : way_(way),
          png_((way == Way::read ? png_create_read_struct : png_create_write_struct)(
              PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngSession(const PngSession&) = delete;
    PngSession& operator=(const PngSession&) = delete;
    ~PngSession() {
        if (way_ == Way::read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }

    /// An error jumps out of `calls(png, info)`, so that must own nothing with a destructor. False after one.
    template <class Calls>
    [[nodiscard]] bool run(const Calls& calls) {
        if (info_ == nullptr) return false;
        if (setjmp(png_jmpbuf(png_)) != 0) return false;  // NOLINT(cert-err52-cpp): libpng has no other way.
        calls(png_, info_);
        return true;
    }
    [[nodiscard]] std::string cause() const { return cause_.data(); }

private:
    static void on_error(png_structp png, png_const_charp cause) {
        auto& kept = static_cast<PngSession*>(png_get_error_ptr(png))->cause_;
        kept[std::string_view{cause}.copy(kept.data(), kept.size() - 1)] = '\0';
        png_longjmp(png, 1);
    }

    Way way_;
    std::array<char, 200> cause_{"out of memory"};
    png_structp png_;
    png_infop info_;
};

/// Reads a file up to its pixels, and then runs `calls(png, info)`.
template <class Calls>
Result<void> read_png(std::string_view bytes, const Calls& calls) {
    ByteReader file{bytes};
    PngSession session{PngSession::Way::read};
    const bool read = session.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, &file, [](png_structp reading, png_bytep to, std::size_t count) {
            ByteReader& from = *static_cast<ByteReader*>(png_get_io_ptr(reading));
            from.bytes(count).copy(reinterpret_cast<char*>(to), count);
            if (from.ran_out()) png_error(reading, "");
        });
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, info);
        calls(png, info);
    });
    if (read) return {};
    return error_at(file.offset(), file.ran_out() ? "the PNG is cut off" : "bad PNG: " + session.cause());
}

/// libpng would read on to the pixels. The size is wanted before that, to refuse a vast file.
Result<Size> probe_png(std::string_view bytes) {
    constexpr std::size_t width_at = 16;
    if (bytes.size() < width_at + 8) return error_at(bytes.size(), "the PNG is cut off");
    const auto side = [&](std::size_t at) {
        return static_cast<int>(png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at])) & PNG_UINT_31_MAX);
    };
    if (bytes.substr(width_at - 4, 4) != "IHDR") return error_at(width_at - 4, "bad PNG: it has no header");
    return Size{side(width_at), side(width_at + 4)};
}

void read_png_rows(png_structp png, png_infop info, Bitmap& bitmap) {
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < bitmap.size().height; ++y)
            png_read_row(png, reinterpret_cast<png_bytep>(&bitmap.at(0, y)), nullptr);
    }
}

void read_indexed_png(png_structp png, png_infop info, Decoding& decoding) {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int count = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &count);
    png_get_tRNS(png, info, &alphas, &alpha_count, nullptr);
    std::array<Color, PNG_MAX_PALETTE_LENGTH> palette;
    palette.fill(black);
    for (int entry = 0; entry < count; ++entry) {
        const auto [red, green, blue] = colors[entry];
        palette[static_cast<std::size_t>(entry)] = {red, green, blue,
                                                    entry < alpha_count ? alphas[entry] : png_byte{255}};
    }
    decoding.prepare(std::span{palette}.first(static_cast<std::size_t>(count)));

    png_set_packing(png);
    read_png_rows(png, info, decoding.canvas);
    // Each row starts with its indices, a byte each, so it is filled from its end.
    for (int y = 0; y < decoding.canvas.size().height; ++y) {
        Color* row = &decoding.canvas.at(0, y);
        for (int x = decoding.canvas.size().width - 1; x >= 0; --x)
            row[x] = palette[reinterpret_cast<png_bytep>(row)[x]];
    }
}

Result<void> decode_png(std::string_view bytes, Decoding& decoding) {
    return read_png(bytes, [&](png_structp png, png_infop info) {
        if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
            read_indexed_png(png, info, decoding);
            return;
        }
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        read_png_rows(png, info, decoding.canvas);
    });
}

}  // namespace

const ImageCodec png_codec{probe_png, decode_png};

Color unpremultiplied(Color color) {
    if (color.a == 0 || color.a == 255) return color;
    const auto channel = [alpha = unsigned{color.a}](unsigned value) {
        return static_cast<std::uint8_t>(std::min((value * 255 + alpha / 2) / alpha, 255U));
    };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

}  // namespace detail

Result<std::string> encode_png(const Bitmap& bitmap) {
    const Size size = bitmap.size();
    if (size.width == 0) return Error{Code::invalid, "a PNG needs at least one pixel"};
    std::vector<Color> row(static_cast<std::size_t>(size.width));
    std::string file;
    detail::PngSession session{detail::PngSession::Way::write};
    const bool written = session.run([&](png_structp png, png_infop info) {
        const auto append = [](png_structp writing, png_bytep bytes, std::size_t count) {
            static_cast<std::string*>(png_get_io_ptr(writing))->append(reinterpret_cast<const char*>(bytes), count);
        };
        png_set_write_fn(png, &file, append, [](png_structp) {});
        png_set_IHDR(png, info, static_cast<png_uint_32>(size.width), static_cast<png_uint_32>(size.height), 8,
                     PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        png_write_info(png, info);
        for (int y = 0; y < size.height; ++y) {
            std::ranges::transform(std::span{&bitmap.at(0, y), row.size()}, row.begin(), detail::unpremultiplied);
            png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
        }
        png_write_end(png, nullptr);
    });
    if (!written) return Error{Code::io, "cannot encode a PNG: " + session.cause()};
    return file;
}

}  // namespace tierline
