// BMP's run-length coding, which stb lacks.

#include <algorithm>
#include <array>

#include "formats/document/byte_reader.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline::detail {
namespace {

enum BmpCoding : std::uint8_t { runs_of_8_bits = 1, runs_of_4_bits = 2 };
enum BmpEscape : std::uint8_t { end_of_row, end_of_picture, jump };

std::uint32_t bmp_coding(std::string_view bytes) {
    constexpr std::uint32_t shortest_header_with_coding = 40;
    ByteReader header{bytes};
    return header.skip(14).u32() < shortest_header_with_coding ? 0 : header.skip(12).u32();
}

/// Writes pixels from the bottom row up.
class BmpPen {
public:
    BmpPen(std::string_view bytes, const StoredPalette& palette, Bitmap& bitmap)
        : bitmap_(bitmap), has_nibbles_(bmp_coding(bytes) == runs_of_4_bits) {
        ByteReader entries{bytes};
        entries.skip(palette.offset);
        colors_.fill(black);
        for (Color& color : std::span{colors_}.first(palette.count)) color = Color::rgb(entries.u32() & 0xFFFFFFU);
        std::ranges::fill(bitmap.pixels(), colors_[0]);
    }

    /// The bytes that hold this many pixels.
    [[nodiscard]] std::size_t size_of(std::size_t pixels) const { return has_nibbles_ ? (pixels + 1) / 2 : pixels; }
    [[nodiscard]] bool is_done() const { return row_ >= bitmap_.size().height; }

    /// Takes `count` pixels from the bytes, which repeat. Writers pad rows, so what lies past a row's end is dropped.
    void write(std::string_view bytes, std::size_t count) {
        for (std::size_t index = 0; index < count && column_ < bitmap_.size().width && !bytes.empty(); ++index) {
            const unsigned byte = static_cast<unsigned char>(bytes[(has_nibbles_ ? index / 2 : index) % bytes.size()]);
            const unsigned nibble = index % 2 == 0 ? byte >> 4U : byte & 15U;
            bitmap_.at(column_++, bitmap_.size().height - 1 - row_) = colors_[has_nibbles_ ? nibble : byte];
        }
    }
    void move(int columns, int rows) {
        column_ = std::clamp(column_ + columns, 0, bitmap_.size().width);
        row_ += rows;
    }

private:
    Bitmap& bitmap_;
    bool has_nibbles_;
    std::array<Color, 256> colors_{};
    int column_ = 0, row_ = 0;
};

}  // namespace

bool has_bmp_runs(std::string_view bytes) {
    return bmp_coding(bytes) == runs_of_8_bits || bmp_coding(bytes) == runs_of_4_bits;
}

Result<void> decode_bmp_runs(std::string_view bytes, const StoredPalette& palette, Bitmap& bitmap) {
    if (palette.count == 0) return error_at(28, "the BMP has run-length coding, but no palette");
    BmpPen pen{bytes, palette, bitmap};
    ByteReader runs{bytes};
    runs.skip(ByteReader{bytes}.skip(10).u32());
    while (!pen.is_done() && !runs.ran_out()) {
        if (const std::size_t count = runs.u8(); count != 0) {
            pen.write(runs.bytes(1), count);
            continue;
        }
        const std::size_t escape = runs.u8();
        if (escape == end_of_picture) break;
        if (escape == end_of_row) {
            pen.move(-max_image_side, 1);
        } else if (escape == jump) {
            const int columns = runs.u8();
            pen.move(columns, runs.u8());
        } else {
            pen.write(runs.bytes((pen.size_of(escape) + 1) / 2 * 2), escape);
        }
    }
    if (runs.ran_out()) return error_at(bytes.size(), "the BMP is cut off");
    return {};
}

}  // namespace tierline::detail
