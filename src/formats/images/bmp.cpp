// Windows and OS/2 bitmaps. The small libraries that systems package refuse files that old games ship.
// https://learn.microsoft.com/windows/win32/gdi/bitmap-storage

#include <algorithm>
#include <array>
#include <limits>

#include "formats/document/byte_reader.hpp"
#include "formats/images/image_codecs.hpp"
#include "formats/images/packed_color.hpp"

namespace tierline::detail {
namespace {

enum BmpCoding : std::uint8_t { plain = 0, runs_of_8_bits = 1, runs_of_4_bits = 2, fields = 3, fields_with_alpha = 6 };

struct BmpFile {
    Size size;
    bool is_top_down = false;
    unsigned bits = 0;
    std::uint32_t coding = plain;
    ChannelMasks masks;
    std::string_view palette;
    std::size_t entry_size = 4;
    std::string_view pixels;

    [[nodiscard]] bool has_runs() const { return coding == runs_of_8_bits || coding == runs_of_4_bits; }
    [[nodiscard]] bool has_fields() const { return coding == fields || coding == fields_with_alpha; }
    [[nodiscard]] std::uint64_t row_bits() const { return static_cast<std::uint64_t>(size.width) * bits; }
    [[nodiscard]] std::uint64_t stride() const { return (row_bits() + 31) / 32 * 4; }
    /// Of the row that is stored at this place.
    [[nodiscard]] int y_of(int row) const { return is_top_down ? row : size.height - 1 - row; }

    [[nodiscard]] bool is_supported() const {
        if (has_runs()) return bits == (coding == runs_of_8_bits ? 8U : 4U);
        if (has_fields()) return bits == 16 || bits == 24 || bits == 32;
        return coding == plain && (bits == 24 || (std::has_single_bit(bits) && bits <= 32));
    }
};

/// Leaves `file` after the header and its masks. Returns the count of palette entries that follow.
std::size_t read_bmp_header(ByteReader& file, BmpFile& bmp) {
    constexpr std::size_t os2_size = 12;
    constexpr std::size_t size_without_masks = 40;
    const std::size_t size = std::max<std::size_t>(file.u32(), os2_size);
    // A shorter header lacks the later fields, which then read as zero.
    ByteReader header = file.part(size - 4);
    bmp.size = size == os2_size ? Size{header.u16(), header.u16()} : Size{header.i32(), header.i32()};
    bmp.is_top_down = bmp.size.height < 0;
    bmp.size.height = std::abs(std::max(bmp.size.height, -std::numeric_limits<int>::max()));
    bmp.bits = header.skip(2).u16();
    bmp.coding = header.u32();
    bmp.entry_size = size == os2_size ? 3 : 4;
    const std::size_t entries = header.skip(12).u32();
    ByteReader masks = header.skip(4);
    if (bmp.has_fields() && size <= size_without_masks) masks = file.part(bmp.coding == fields ? 12 : 16);
    bmp.masks =
        bmp.has_fields() ? ChannelMasks{masks.u32(), masks.u32(), masks.u32(), masks.u32()} : usual_masks(bmp.bits);
    const std::size_t most = std::size_t{1} << std::min(bmp.bits, 8U);
    return entries == 0 && bmp.bits <= 8 ? most : std::min(entries, most);
}

Result<BmpFile> parse_bmp(std::string_view bytes) {
    BmpFile bmp;
    ByteReader file{bytes};
    const std::size_t stated_start = file.skip(10).u32();
    const std::size_t palette_size = read_bmp_header(file, bmp) * bmp.entry_size;
    if (file.ran_out()) return error_at(bytes.size(), "the BMP is cut off");
    if (!bmp.is_supported()) {
        return error_at(28,
                        "a BMP of " + std::to_string(bmp.bits) + " bits a pixel with the compression " +
                            std::to_string(bmp.coding) + " cannot be read",
                        Code::unsupported);
    }
    // Some programs state a start of zero, or forget the palette in it. Their pixels follow the palette.
    const std::size_t gap = stated_start > file.offset() ? stated_start - file.offset() : palette_size;
    bmp.palette = file.bytes(gap).substr(0, palette_size);
    bmp.pixels = file.rest();
    if (bmp.size.width <= 0 || bmp.size.height == 0) return bmp;
    // The last row may lack its padding.
    const std::uint64_t last_row = (bmp.row_bits() + 7) / 8;
    if (!bmp.has_runs() && (bmp.pixels.size() < last_row || (bmp.pixels.size() - last_row) / bmp.stride() + 1 <
                                                                static_cast<std::uint64_t>(bmp.size.height)))
        return error_at(bytes.size(), "the BMP is cut off");
    return bmp;
}

using BmpPalette = std::array<Color, 256>;

BmpPalette read_bmp_palette(const BmpFile& bmp, Decoding& decoding) {
    BmpPalette palette;
    palette.fill(black);
    ByteReader entries{bmp.palette};
    const std::span used = std::span{palette}.first(bmp.bits <= 8 ? bmp.palette.size() / bmp.entry_size : 0);
    for (Color& color : used) color = Color::rgb(entries.number(bmp.entry_size));
    decoding.prepare(used);
    return palette;
}

/// The first pixel of a byte has its highest bits.
unsigned packed_index(std::string_view bytes, std::size_t place, unsigned bits) {
    const unsigned byte = static_cast<unsigned char>(bytes[place * bits / 8]);
    return (byte >> (8 - bits - place * bits % 8)) & ((1U << bits) - 1);
}

void decode_bmp_rows(const BmpFile& bmp, const BmpPalette& palette, Bitmap& canvas) {
    for (int row = 0; row < bmp.size.height; ++row) {
        ByteReader stored{bmp.pixels.substr(static_cast<std::size_t>(bmp.stride() * static_cast<unsigned>(row)))};
        Color* pixels = &canvas.at(0, bmp.y_of(row));
        for (std::size_t x = 0; x < static_cast<std::size_t>(bmp.size.width); ++x) {
            pixels[x] = bmp.bits <= 8 ? palette[packed_index(stored.rest(), x, bmp.bits)]
                                      : bmp.masks.color_of(stored.number(bmp.bits / 8));
        }
    }
    if (bmp.bits == 32 && !bmp.has_fields()) ignore_unused_alpha(canvas.pixels());
}

/// False if the runs end too early.
bool decode_bmp_runs(const BmpFile& bmp, const BmpPalette& palette, Bitmap& canvas) {
    enum Escape : std::uint8_t { end_of_row, end_of_picture, jump };
    std::ranges::fill(canvas.pixels(), palette[0]);
    ByteReader runs{bmp.pixels};
    int x = 0;
    int row = 0;
    // The bytes repeat. Writers pad rows, so what lies past a row's end is dropped.
    const auto write = [&](std::string_view bytes, std::size_t count) {
        const std::size_t period = bytes.size() * 8 / bmp.bits;
        for (std::size_t index = 0; index < count && x < bmp.size.width && period != 0; ++index)
            canvas.at(x++, bmp.y_of(row)) = palette[packed_index(bytes, index % period, bmp.bits)];
    };
    while (row < bmp.size.height && !runs.ran_out()) {
        if (const std::size_t count = runs.u8(); count != 0) {
            write(runs.bytes(1), count);
            continue;
        }
        const std::size_t escape = runs.u8();
        if (escape == end_of_picture) break;
        if (escape == end_of_row) {
            x = 0;
            ++row;
        } else if (escape == jump) {
            x = std::min(x + runs.u8(), bmp.size.width);
            row += runs.u8();
        } else {
            write(runs.bytes((escape * bmp.bits + 15) / 16 * 2), escape);
        }
    }
    return !runs.ran_out();
}

Result<Size> probe_bmp(std::string_view bytes) {
    const Result<BmpFile> bmp = parse_bmp(bytes);
    if (!bmp) return bmp.error();
    return bmp->size;
}

Result<void> decode_bmp(std::string_view bytes, Decoding& decoding) {
    const BmpFile bmp = *parse_bmp(bytes);
    const BmpPalette palette = read_bmp_palette(bmp, decoding);
    if (!bmp.has_runs()) {
        decode_bmp_rows(bmp, palette, decoding.canvas);
    } else if (!decode_bmp_runs(bmp, palette, decoding.canvas)) {
        return error_at(bytes.size(), "the BMP is cut off");
    }
    return {};
}

}  // namespace

const ImageCodec bmp_codec{probe_bmp, decode_bmp};

}  // namespace tierline::detail
