// giflib reads the pictures of a GIF. They are put together here as browsers do it, on a transparent canvas.

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <vector>

#ifdef TIERLINE_WITH_GIF
#include <gif_lib.h>
#endif

#include "formats/document/byte_reader.hpp"
#include "formats/images/image_codecs.hpp"

namespace tierline::detail {

#ifdef TIERLINE_WITH_GIF
namespace {

class GifReader {
public:
    explicit GifReader(std::string_view bytes) : file_(bytes), gif_(DGifOpen(&file_, read, &open_error_)) {}
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;
    ~GifReader() {
        if (gif_ != nullptr) DGifCloseFile(gif_, nullptr);
    }

    /// Reads up to the pixels of the next picture. False at the file's end mark.
    Result<bool> next() {
        control_ = no_control;
        for (GifRecordType type{}; gif_ != nullptr && DGifGetRecordType(gif_, &type) == GIF_OK;) {
            if (type == TERMINATE_RECORD_TYPE) return false;
            if (type == IMAGE_DESC_RECORD_TYPE)
                return DGifGetImageHeader(gif_) == GIF_OK ? Result<bool>{true} : error();
            if (!read_extension()) break;
        }
        return error();
    }

    /// Of the canvas, which grows to hold the picture.
    [[nodiscard]] Size size() const {
        return {std::max(gif_->SWidth, area().x + area().width), std::max(gif_->SHeight, area().y + area().height)};
    }
    [[nodiscard]] IntRect area() const {
        return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
    }
    [[nodiscard]] const GraphicsControlBlock& control() const { return control_; }

    /// Draws the picture over what the canvas holds.
    Result<void> draw(Decoding& decoding) {
        const IntRect own = area();
        if (Result<void> spent = pixels_.spend(std::int64_t{own.width} * own.height); !spent) return spent;
        const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (map == nullptr) return error_at(file_.offset(), "bad GIF: a picture has no palette");
        std::array<Color, 256> palette;
        palette.fill(black);
        const std::span used = std::span{palette}.first(static_cast<std::size_t>(map->ColorCount));
        std::ranges::transform(std::span{map->Colors, used.size()}, used.begin(),
                               [](GifColorType color) { return Color{color.Red, color.Green, color.Blue}; });
        decoding.prepare(used);

        const auto [width, height] = decoding.canvas.size();
        std::vector<GifPixelType> line(static_cast<std::size_t>(own.width));
        for (const int row : rows_in_order()) {
            if (DGifGetLine(gif_, line.data(), own.width) != GIF_OK) return error();
            for (int x = 0; own.y + row < height && x < std::min(own.width, width - own.x); ++x) {
                const GifPixelType index = line[static_cast<std::size_t>(x)];
                if (index != control_.TransparentColor) decoding.canvas.at(own.x + x, own.y + row) = palette[index];
            }
        }
        return {};
    }

private:
    static constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    static int read(GifFileType* gif, GifByteType* to, int count) {
        const std::string_view bytes = static_cast<ByteReader*>(gif->UserData)->bytes(static_cast<std::size_t>(count));
        return static_cast<int>(bytes.copy(reinterpret_cast<char*>(to), bytes.size()));
    }

    bool read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        if (DGifGetExtension(gif_, &code, &block) != GIF_OK) return false;
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control_);
        while (block != nullptr) {
            if (DGifGetExtensionNext(gif_, &block) != GIF_OK) return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<int> rows_in_order() const {
        std::vector<int> rows;
        const auto add_pass = [&](int first, int step) {
            for (int row = first; row < area().height && area().width > 0; row += step) rows.push_back(row);
        };
        add_pass(0, gif_->Image.Interlace ? 8 : 1);
        for (int first = 4; gif_->Image.Interlace && first > 0; first /= 2) add_pass(first, 2 * first);
        return rows;
    }

    [[nodiscard]] Error error() const {
        if (file_.ran_out()) return error_at(file_.offset(), "the GIF is cut off");
        const char* cause = GifErrorString(gif_ != nullptr ? gif_->Error : open_error_);
        return error_at(file_.offset(), std::string{"bad GIF: "} + (cause != nullptr ? cause : "it is corrupt"));
    }

    ByteReader file_;
    int open_error_ = 0;
    GifFileType* gif_;
    GraphicsControlBlock control_ = no_control;
    Allowance pixels_{max_load_pixels, "pixels of frames"};
};

Result<Size> probe_gif(std::string_view bytes) {
    GifReader gif{bytes};
    const Result<bool> has_picture = gif.next();
    if (!has_picture) return has_picture.error();
    return *has_picture ? gif.size() : Size{};
}

Result<void> decode_gif(std::string_view bytes, Decoding& decoding) {
    GifReader gif{bytes};
    Bitmap& canvas = decoding.canvas;
    for (;;) {
        if (const Result<bool> has_picture = gif.next(); !has_picture || !*has_picture) return has_picture.error();
        const int disposal = decoding.options.all_frames ? gif.control().DisposalMode : DISPOSE_DO_NOT;
        Bitmap before = disposal == DISPOSE_PREVIOUS ? canvas : Bitmap{};
        if (Result<void> drawn = gif.draw(decoding); !drawn || !decoding.options.all_frames) return drawn;
        if (Result<void> kept = decoding.end_frame(std::chrono::milliseconds{10 * gif.control().DelayTime}); !kept)
            return kept;
        if (disposal == DISPOSE_PREVIOUS) canvas = std::move(before);
        const IntRect area = intersection(gif.area(), {0, 0, canvas.size().width, canvas.size().height});
        for (int y = area.y; disposal == DISPOSE_BACKGROUND && !area.empty() && y < area.y + area.height; ++y)
            std::fill_n(&canvas.at(area.x, y), area.width, Color{});
    }
}

}  // namespace

const ImageCodec gif_codec{probe_gif, decode_gif};
#else
const ImageCodec gif_codec{[](std::string_view) -> Result<Size> { return needs_option("a GIF image", "TIERLINE_GIF"); },
                           nullptr};
#endif

}  // namespace tierline::detail
