#include <tierline/formats/image_file.hpp>

#include <algorithm>
#include <chrono>

#include <tierline/formats/sheet.hpp>

#include "formats/document/file_kind.hpp"
#include "formats/document/load.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline {
namespace detail {
namespace {

const ImageCodec* codec_of(std::string_view bytes) {
    if (kind_of_file(bytes) == FileKind::aseprite) return &aseprite_codec;
    if (bytes.starts_with("\x89PNG")) return &png_codec;
    if (bytes.starts_with("\xFF\xD8")) return &jpeg_codec;
    if (bytes.starts_with("BM")) return &bmp_codec;
    if (bytes.starts_with("GIF8")) return &gif_codec;
    if (bytes.starts_with("RIFF") && bytes.find("WEBP", 8) == 8) return &webp_codec;
    return looks_like_tga(bytes) ? &tga_codec : nullptr;
}

}  // namespace

bool is_image(std::string_view bytes) {
    return codec_of(bytes) != nullptr;
}

Result<Size> probe_image(std::string_view bytes) {
    const ImageCodec* codec = codec_of(bytes);
    if (codec == nullptr) return Error{Code::unsupported, "not a PNG, JPEG, WebP, BMP, GIF, TGA or Aseprite image"};
    Result<Size> size = codec->probe(bytes);
    if (!size) return size;
    const auto [width, height] = *size;
    if (width <= 0 || height <= 0) return Error{Code::bad_data, "the image has no pixels"};
    if (width > max_image_side || height > max_image_side || std::int64_t{width} * height > max_load_pixels) {
        return Error{Code::limit, "an image of " + std::to_string(width) + "x" + std::to_string(height) +
                                      " is past the limit of " + std::to_string(max_image_side) +
                                      " pixels a side and " + std::to_string(max_load_pixels) + " in all"};
    }
    return size;
}

Result<DecodedImage> decode_image(std::string_view bytes, const DecodeOptions& options) {
    const Result<Size> size = probe_image(bytes);
    if (!size) return size.error();
    Decoding decoding{*size, options};
    if (const Result<void> decoded = codec_of(bytes)->decode(bytes, decoding); !decoded) return decoded.error();
    return std::move(decoding).finish();
}

static_assert(max_sheet_frames < 254U << 16U, "each frame may have a palette, whose number must fit a code");

// A code has the entry in red, and the palette's number in the other channels. Its alpha is neither 0 nor 255, which
// tells it from a pixel that comes from no palette.
void Decoding::prepare(std::span<Color> palette) {
    apply_options(palette);
    if (!options.keeps_entries || palette.empty() || palette.size() > palette_size) return;
    if (coded_palettes_.empty() || !std::ranges::equal(coded_palettes_.back(), palette))
        coded_palettes_.emplace_back(palette.begin(), palette.end());
    const auto number = static_cast<std::uint32_t>(coded_palettes_.size() - 1);
    Color code = Color::rgb(number & 0xFFFFU);
    code.a = static_cast<std::uint8_t>((number >> 16U) + 1);
    for (Color& color : palette) {
        color = code;
        ++code.r;
    }
}

void Decoding::resolve_codes(DecodedImage::Frame& frame) const {
    frame.entries = Bitmap{frame.pixels.size()};
    Color* entry = frame.entries.pixels().data();
    for (Color& pixel : frame.pixels.pixels()) {
        if (pixel.a != 0 && pixel.a != 255) {
            const Color color = coded_palettes_[(pixel.a - 1U) << 16U | unsigned{pixel.g} << 8U | pixel.b][pixel.r];
            *entry = entry_code(pixel.r, color.a);
            pixel = color;
        }
        ++entry;
    }
}

void Decoding::apply_options(std::span<Color> palette) {
    const bool is_first = palette_size_ == 0;
    if (is_first) image_.palette.assign(palette.begin(), palette.end());
    palette_size_ = std::max(palette_size_, palette.size());
    if (options.key.index && *options.key.index < palette.size()) palette[*options.key.index] = {};
    apply_color_key(palette, options.key);
    for (std::size_t entry = 0; entry < palette.size() && !options.marked.empty(); ++entry) {
        Color& color = palette[entry];
        if (is_first && options.marked.holds(entry) && color.a != 0)
            image_.marked_colors.emplace_back(color.r, color.g, color.b);
        color.r = color.g = color.b = options.marked.holds(entry) ? 255 : 0;
    }
}

Result<void> Decoding::end_frame(Duration duration) {
    if (Result<void> fits = Allowance{max_sheet_frames, "frames"}.spend(std::ssize(image_.frames) + 1); !fits)
        return fits;
    if (Result<void> spent = pixels_.spend(std::ssize(canvas.pixels())); !spent) return spent;
    // Browsers take such a short time to mean none, and files rely on that.
    image_.frames.push_back({canvas, duration > std::chrono::milliseconds{10} ? duration : Duration{}});
    return {};
}

Result<DecodedImage> Decoding::finish() && {
    if (options.key.index && *options.key.index >= palette_size_) return lacks_palette(*options.key.index);
    if (!options.marked.empty() && image_.marked_colors.empty()) return lacks_palette(options.marked.first);
    if (image_.frames.empty()) image_.frames.push_back({std::move(canvas), {}, std::move(entries)});
    for (DecodedImage::Frame& frame : image_.frames) {
        if (!coded_palettes_.empty()) resolve_codes(frame);
        if (options.marked.empty()) apply_color_key(frame.pixels.pixels(), options.key);
        if (options.alpha == StoredAlpha::straight) premultiply(frame.pixels);
        if (options.alpha != StoredAlpha::premultiplied) continue;
        for (Color& pixel : frame.pixels.pixels())
            pixel = {std::min(pixel.r, pixel.a), std::min(pixel.g, pixel.a), std::min(pixel.b, pixel.a), pixel.a};
    }
    return std::move(image_);
}

void premultiply(Bitmap& straight) {
    for (Color& pixel : straight.pixels()) {
        if (pixel.a != 255) pixel = Color::straight(pixel.r, pixel.g, pixel.b, pixel.a);
    }
}

void apply_color_key(std::span<Color> pixels, const ColorKey& key) {
    if (key.color) std::ranges::replace(pixels, Color{key.color->r, key.color->g, key.color->b}, Color{});
}

Error lacks_palette(int entry) {
    return {Code::invalid, "the image has no palette with the entry " + std::to_string(entry) +
                               "; save it with indexed colours, or name colours in place of entries"};
}

}  // namespace detail

Result<Bitmap> load_bitmap(const std::string& path, const ReadFile& read, const ColorKey& key) {
    const Result<std::string> bytes = detail::Load{read}.read(path);
    if (!bytes) return bytes.error();
    Result<detail::DecodedImage> image = detail::decode_image(*bytes, {.key = key});
    if (!image) return detail::located(path, image.error());
    return std::move(image->frames[0].pixels);
}

Result<Palette> load_palette(const std::string& path, int first, int count, const ReadFile& read) {
    if (first < 0 || count <= 0 || count > palette_size - first)
        return Error{Code::invalid, "`first` and `count` must name one or more of the entries 0 to 255"};
    const Result<std::string> bytes = detail::Load{read}.read(path);
    if (!bytes) return bytes.error();
    const Result<detail::DecodedImage> image = detail::decode_image(*bytes);
    if (!image) return detail::located(path, image.error());
    if (first + count > std::ssize(image->palette))
        return detail::located(path, detail::lacks_palette(first + count - 1));
    Palette palette{first, {image->palette.begin() + first, image->palette.begin() + first + count}};
    for (Color& color : palette.colors) color = Color::straight(color.r, color.g, color.b, color.a);
    return palette;
}

Result<void> save_png(const Bitmap& bitmap, const std::string& path) {
    const Result<std::string> bytes = encode_png(bitmap);
    if (!bytes) return detail::located(path, bytes.error());
    return write_file(path, *bytes);
}

}  // namespace tierline
