#pragma once

// An .aseprite file, with its pixels still packed. All views point into the file's bytes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/images/image_codecs.hpp"
#include "formats/images/layer_stack.hpp"

namespace tierline::detail {

/// A named run of frames, in a file or in its JSON export.
struct AsepriteTag {
    std::string_view name{};
    int from = 0, to = 0;
    bool backwards = false, bounces = false;
    int repeats = 0;
    std::string_view user_data{};
};

/// A named rectangle, in a file or in its JSON export.
struct AsepriteSlice {
    struct Key {
        Rect bounds{};                 ///< Empty where the slice is absent.
        std::optional<Vec2> pivot{};   ///< From the corner of the bounds.
        std::optional<Rect> centre{};  ///< Of a nine-patch, from that corner too.
    };
    std::string_view name{};
    /// Each holds from its frame on.
    std::map<int, Key> keys{};
    bool has_pivot = false;  ///< In any key.
};

struct AsepriteFile {
    enum class Depth : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };  ///< In bytes a pixel.
    using Palette = std::array<Color, 256>;

    /// Pixels, or a tilemap's cells.
    struct Block {
        std::size_t offset = 0;  ///< In the file.
        Size size{};
        std::string_view bytes{};
        bool is_packed = true;
    };
    struct Tileset {
        Size tile{};
        Block pixels{};  ///< One tile under another.
        bool first_is_empty = true;
    };
    struct Tiling {
        std::uint32_t tileset = 0;
        std::size_t cell_bytes = 4;
        std::uint32_t id_bits = 0, mirror_x_bit = 0, mirror_y_bit = 0, transpose_bit = 0;
    };
    struct Cel {
        std::size_t layer = 0;
        int x = 0, y = 0;
        std::uint8_t opacity = 255;
        int z_index = 0;
        Block block{};
        std::optional<Tiling> tiling{};
        std::string_view user_data{};
    };
    struct Frame {
        int milliseconds = 0;
        std::size_t palette = 0;
        std::map<std::size_t, Cel> cels{};  ///< By layer.
    };

    Size size{};
    Depth depth = Depth::rgba;
    std::uint8_t clear_entry = 0;
    bool has_square_pixels = true;
    std::vector<ArtLayer> layers{};
    std::vector<Frame> frames{};
    std::vector<Palette> palettes{1};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<AsepriteTag> tags{};
    std::vector<AsepriteSlice> slices{};
};

/// An error names the byte and the cause. The result has a frame, and each tilemap has its tileset.
Result<AsepriteFile> parse_aseprite(std::string_view bytes);

/// Unpacks a file's cels on request. The file must outlive it, and it must outlive the cels.
class AsepriteCels {
public:
    /// `marked` is for `ArtCel::pixels`.
    AsepriteCels(const AsepriteFile& file, PaletteEntries marked, const ColorKey& key)
        : file_(file), marked_(marked), key_(key) {}

    [[nodiscard]] std::vector<ArtCel> of_frame(std::size_t frame);
    /// The colours of the marked entries; none unless the file is indexed.
    [[nodiscard]] std::vector<Color> marked_colors() const;

private:
    [[nodiscard]] AsepriteFile::Palette palette_for(std::size_t frame, std::size_t layer, CelView view) const;
    Result<Bitmap> pixels_of(const AsepriteFile::Cel& cel, const AsepriteFile::Palette& palette);
    Result<Bitmap> tiles_of(const AsepriteFile::Cel& cel, const AsepriteFile::Tiling& tiling,
                            const AsepriteFile::Palette& palette);

    const AsepriteFile& file_;
    PaletteEntries marked_;
    ColorKey key_;
    std::map<std::uint32_t, std::string> tilesets_;  ///< Unpacked.
};

}  // namespace tierline::detail
