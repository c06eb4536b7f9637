// Truevision's TGA, by version 2.0 of its specification. The small libraries that systems package lose the alpha of
// 16-bit files.

#include <algorithm>
#include <vector>

#include "formats/document/byte_reader.hpp"
#include "formats/images/image_codecs.hpp"
#include "formats/images/packed_color.hpp"

namespace tierline::detail {
namespace {

struct TgaHeader {
    static constexpr std::size_t length = 18;
    static constexpr unsigned mapped = 1, true_color = 2, grey = 3, has_runs = 8;
    static constexpr unsigned alpha_bits = 0x0F, right_to_left = 0x10, top_down = 0x20;

    explicit TgaHeader(ByteReader reader)
        : id_length(reader.u8()),
          has_map(reader.u8()),
          type(reader.u8()),
          map_first(reader.u16()),
          map_length(reader.u16() * has_map),
          map_bits(reader.u8()),
          size{reader.skip(4).u16(), reader.u16()},
          bits(reader.u8()),
          flags(reader.u8()) {}

    [[nodiscard]] unsigned kind() const { return type & ~has_runs; }
    [[nodiscard]] std::size_t entry_size() const { return (map_bits + 7) / 8; }
    [[nodiscard]] std::size_t pixel_size() const { return (bits + 7) / 8; }
    [[nodiscard]] std::size_t map_start() const { return length + id_length; }
    [[nodiscard]] std::size_t pixels_start() const { return map_start() + map_length * entry_size(); }

    unsigned id_length, has_map, type, map_first, map_length, map_bits;
    Size size;
    unsigned bits, flags;
};

bool is_tga_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

enum class TgaAlpha : std::uint8_t { unstated, straight, premultiplied };

/// The header counts the bits. An extension area, if there is one, says whether they are alpha.
TgaAlpha tga_alpha(std::string_view bytes, const TgaHeader& header) {
    using namespace std::string_view_literals;
    constexpr std::size_t footer_size = 26;
    constexpr std::size_t attributes_at = 494;
    enum Attributes : std::uint8_t { useful_alpha = 3, premultiplied_alpha = 4 };
    if (bytes.size() > footer_size && bytes.ends_with("TRUEVISION-XFILE.\0"sv)) {
        const std::size_t extension = ByteReader{bytes.substr(bytes.size() - footer_size)}.u32();
        const unsigned attributes = ByteReader{bytes}.skip(extension).skip(attributes_at).u8();
        if (extension != 0 && attributes == premultiplied_alpha) return TgaAlpha::premultiplied;
        if (extension != 0) return attributes == useful_alpha ? TgaAlpha::straight : TgaAlpha::unstated;
    }
    return (header.flags & TgaHeader::alpha_bits) != 0 ? TgaAlpha::straight : TgaAlpha::unstated;
}

ChannelMasks tga_masks(const TgaHeader& header, TgaAlpha alpha) {
    if (header.kind() == TgaHeader::grey) return {0xFF, 0xFF, 0xFF, header.bits == 16 ? 0xFF00U : 0};
    const unsigned bits = header.kind() == TgaHeader::mapped ? header.map_bits : header.bits;
    ChannelMasks masks = usual_masks(bits);
    if (bits == 16 && alpha != TgaAlpha::unstated) masks.alpha = 0x8000;
    return masks;
}

/// Fills the canvas in the file's order. A run may go on in the next row. False if the pixels end too early.
template <class ColorOf>
bool read_tga_pixels(ByteReader stored, const TgaHeader& header, std::span<Color> canvas, const ColorOf& color_of) {
    constexpr unsigned repeats = 0x80;
    const bool has_runs = (header.type & TgaHeader::has_runs) != 0;
    while (!canvas.empty() && !stored.ran_out()) {
        const unsigned packet = has_runs ? stored.u8() : 0;
        const std::span run =
            has_runs ? canvas.first(std::min<std::size_t>((packet & ~repeats) + 1, canvas.size())) : canvas;
        if ((packet & repeats) != 0) {
            std::ranges::fill(run, color_of(stored.number(header.pixel_size())));
        } else {
            for (Color& pixel : run) pixel = color_of(stored.number(header.pixel_size()));
        }
        canvas = canvas.subspan(run.size());
    }
    return !stored.ran_out();
}

void set_tga_upright(const TgaHeader& header, Bitmap& canvas) {
    const auto [width, height] = canvas.size();
    const auto row = [&, length = static_cast<std::size_t>(width)](int y) {
        return std::span{&canvas.at(0, y), length};
    };
    for (int y = 0; y < height && (header.flags & TgaHeader::right_to_left) != 0; ++y) std::ranges::reverse(row(y));
    for (int y = 0; y < height / 2 && (header.flags & TgaHeader::top_down) == 0; ++y)
        std::ranges::swap_ranges(row(y), row(height - 1 - y));
}

Result<Size> probe_tga(std::string_view bytes) {
    const TgaHeader header{ByteReader{bytes}};
    constexpr std::uint64_t longest_run = 128;
    const std::uint64_t pixels =
        static_cast<std::uint64_t>(header.size.width) * static_cast<unsigned>(header.size.height);
    const std::uint64_t least = (header.type & TgaHeader::has_runs) != 0
                                    ? pixels / longest_run * (header.pixel_size() + 1)
                                    : pixels * header.pixel_size();
    if (bytes.size() < header.pixels_start() + least) return error_at(bytes.size(), "the TGA is cut off");
    return header.size;
}

Result<void> decode_tga(std::string_view bytes, Decoding& decoding) {
    const TgaHeader header{ByteReader{bytes}};
    const TgaAlpha alpha = tga_alpha(bytes, header);
    const ChannelMasks masks = tga_masks(header, alpha);
    const bool is_mapped = header.kind() == TgaHeader::mapped;
    std::vector<Color> palette(is_mapped ? header.map_first + header.map_length : 0, black);
    if (is_mapped) {
        ByteReader entries{bytes.substr(header.map_start())};
        const std::span stored = std::span{palette}.subspan(header.map_first);
        for (Color& color : stored) color = masks.color_of(entries.number(header.entry_size()));
        if (alpha == TgaAlpha::unstated) ignore_unused_alpha(stored);
        decoding.prepare(palette);
    }
    const auto color_of = [&](std::uint32_t pixel) {
        if (!is_mapped) return masks.color_of(pixel);
        return pixel < palette.size() ? palette[pixel] : black;
    };
    if (!read_tga_pixels(ByteReader{bytes.substr(header.pixels_start())}, header, decoding.canvas.pixels(), color_of))
        return error_at(bytes.size(), "the TGA is cut off");
    if (!is_mapped && alpha == TgaAlpha::unstated) ignore_unused_alpha(decoding.canvas.pixels());
    if (alpha == TgaAlpha::premultiplied && decoding.options.alpha == StoredAlpha::straight)
        decoding.options.alpha = StoredAlpha::premultiplied;
    set_tga_upright(header, decoding.canvas);
    return {};
}

}  // namespace

bool looks_like_tga(std::string_view bytes) {
    const TgaHeader header{ByteReader{bytes}};
    if (bytes.size() < TgaHeader::length || header.has_map > 1) return false;
    const bool has_one_or_two_bytes = header.bits == 8 || header.bits == 16;
    if (header.kind() == TgaHeader::mapped)
        return header.has_map == 1 && has_one_or_two_bytes && is_tga_color_depth(header.map_bits);
    if (header.kind() == TgaHeader::grey) return has_one_or_two_bytes;
    return header.kind() == TgaHeader::true_color && is_tga_color_depth(header.bits);
}

const ImageCodec tga_codec{probe_tga, decode_tga};

}  // namespace tierline::detail
