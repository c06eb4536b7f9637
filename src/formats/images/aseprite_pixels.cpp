#include <algorithm>
#include <utility>

#include "formats/document/byte_reader.hpp"
#include "formats/document/bytes.hpp"
#include "formats/images/aseprite_file.hpp"

namespace tierline::detail {
namespace {

using AsepriteDepth = AsepriteFile::Depth;

Result<std::string> unpack_block(const AsepriteFile::Block& block, std::size_t bytes_each) {
    const std::size_t size =
        static_cast<std::size_t>(block.size.width) * static_cast<std::size_t>(block.size.height) * bytes_each;
    if (size == 0) return std::string{};
    // Deflate packs no better than this, so a short block is refused before the memory is taken.
    constexpr std::size_t best_ratio = 1032;
    Result<std::string> bytes = block.is_packed && size / best_ratio <= block.bytes.size()
                                    ? decompress("zlib", block.bytes, size)
                                    : std::string{block.bytes};
    if (!bytes) return error_at(block.offset, bytes.error().message);
    if (bytes->size() < size) return error_at(block.offset, "a cel or a tileset has fewer pixels than it states");
    return bytes;
}

Color stored_color(const char* bytes, std::size_t index, AsepriteDepth depth, const AsepriteFile::Palette& palette) {
    const auto byte = [&](std::size_t at) {
        return static_cast<std::uint8_t>(bytes[index * static_cast<std::size_t>(depth) + at]);
    };
    if (depth == AsepriteDepth::indexed) return palette[byte(0)];
    return depth == AsepriteDepth::grey ? Color{byte(0), byte(0), byte(0), byte(1)}
                                        : Color{byte(0), byte(1), byte(2), byte(3)};
}

Result<Size> probe_aseprite(std::string_view bytes) {
    const Result<AsepriteFile> file = parse_aseprite(bytes);
    if (!file) return file.error();
    return file->size;
}

/// The visible layers of the first frame.
Result<void> decode_aseprite(std::string_view bytes, Decoding& decoding) {
    Result<AsepriteFile> file = parse_aseprite(bytes);
    if (!file) return file.error();
    static_cast<void>(choose_layers(file->layers, {}, {}, {}));
    // The cels change their own palettes. This copy only tells the decoding what the file has.
    if (AsepriteFile::Palette palette = file->palettes[0]; file->depth == AsepriteDepth::indexed)
        decoding.apply_options(palette);
    AsepriteCels unpacker{*file, decoding.options.marked, decoding.options.key};
    const std::vector<ArtCel> cels = unpacker.of_frame(0);
    const IntRect canvas{0, 0, file->size.width, file->size.height};
    if (Result<void> fits = blending_allowance().spend(flattening_cost(file->layers, cels, canvas)); !fits) return fits;
    Result<Bitmap> picture =
        flatten(file->layers, cels, canvas, decoding.options.marked.empty() ? ArtPass::body : ArtPass::marked);
    if (!picture) return picture.error();
    decoding.canvas = *std::move(picture);
    if (!decoding.options.keeps_entries) return {};
    Result<Bitmap> entries = flatten(file->layers, cels, canvas, ArtPass::entries);
    if (!entries) return entries.error();
    decoding.entries = *std::move(entries);
    return {};
}

/// Where a pixel of a cell comes from, by the cell's flips.
std::pair<int, int> place_in_tile(const AsepriteFile::Tiling& tiling, std::uint32_t cell, Size tile, int x, int y) {
    const int column = (cell & tiling.mirror_x_bit) != 0 ? tile.width - 1 - x : x;
    const int row = (cell & tiling.mirror_y_bit) != 0 ? tile.height - 1 - y : y;
    return (cell & tiling.transpose_bit) != 0 ? std::pair{row, column} : std::pair{column, row};
}

}  // namespace

const ImageCodec aseprite_codec{probe_aseprite, decode_aseprite};

std::vector<ArtCel> AsepriteCels::of_frame(std::size_t frame) {
    std::vector<ArtCel> cels;
    for (const auto& entry : file_.frames[frame].cels) {
        const AsepriteFile::Cel& cel = entry.second;
        const Size unit = cel.tiling ? file_.tilesets.at(cel.tiling->tileset).tile : Size{1, 1};
        cels.push_back({cel.layer,
                        {cel.x, cel.y, cel.block.size.width * unit.width, cel.block.size.height * unit.height},
                        cel.opacity,
                        cel.z_index,
                        [this, &cel, frame](CelView view) -> Result<Bitmap> {
                            if (view == CelView::entries && file_.depth != AsepriteDepth::indexed) return Bitmap{};
                            Result<Bitmap> pixels = pixels_of(cel, palette_for(frame, cel.layer, view));
                            if (pixels && file_.depth != AsepriteDepth::indexed)
                                apply_color_key(pixels->pixels(), key_);
                            return pixels;
                        }});
    }
    return cels;
}

std::vector<Color> AsepriteCels::marked_colors() const {
    std::vector<Color> colors;
    for (std::size_t entry = 0; entry < file_.palettes[0].size() && file_.depth == AsepriteDepth::indexed; ++entry) {
        if (marked_.holds(entry) && file_.palettes[0][entry].a != 0) colors.push_back(file_.palettes[0][entry]);
    }
    return colors;
}

AsepriteFile::Palette AsepriteCels::palette_for(std::size_t frame, std::size_t layer, CelView view) const {
    AsepriteFile::Palette palette = file_.palettes[file_.frames[frame].palette];
    if (key_.index) palette[*key_.index] = {};
    apply_color_key(palette, key_);
    for (std::size_t entry = 0; view != CelView::colors && entry < palette.size(); ++entry) {
        const std::uint8_t grey = marked_.holds(entry) ? 255 : 0;
        const std::uint8_t alpha = palette[entry].a;
        palette[entry] = view == CelView::marked ? Color{grey, grey, grey, alpha} : entry_code(entry, alpha);
    }
    if (!file_.layers[layer].is_background) palette[file_.clear_entry] = {};
    return palette;
}

Result<Bitmap> AsepriteCels::pixels_of(const AsepriteFile::Cel& cel, const AsepriteFile::Palette& palette) {
    if (cel.tiling) return tiles_of(cel, *cel.tiling, palette);
    const Result<std::string> bytes = unpack_block(cel.block, static_cast<std::size_t>(file_.depth));
    if (!bytes) return bytes.error();
    Bitmap picture{cel.block.size};
    const char* stored = bytes->data();
    for (std::size_t index = 0; Color & pixel : picture.pixels())
        pixel = stored_color(stored, index++, file_.depth, palette);
    return picture;
}

Result<Bitmap> AsepriteCels::tiles_of(const AsepriteFile::Cel& cel, const AsepriteFile::Tiling& tiling,
                                      const AsepriteFile::Palette& palette) {
    const AsepriteFile::Tileset& tileset = file_.tilesets.at(tiling.tileset);
    if (!tilesets_.contains(tiling.tileset)) {
        Result<std::string> unpacked = unpack_block(tileset.pixels, static_cast<std::size_t>(file_.depth));
        if (!unpacked) return unpacked.error();
        tilesets_[tiling.tileset] = *std::move(unpacked);
    }
    const char* tiles = tilesets_[tiling.tileset].data();
    const Result<std::string> bytes = unpack_block(cel.block, tiling.cell_bytes);
    if (!bytes) return bytes.error();

    const Size tile = tileset.tile;
    Bitmap picture{{cel.block.size.width * tile.width, cel.block.size.height * tile.height}};
    const auto copy_tile = [&](std::uint32_t cell, int left, int top) {
        const std::uint32_t id = cell & tiling.id_bits;
        if (std::cmp_greater_equal(id, tileset.pixels.size.height / tile.height) ||
            (cell == 0 && tileset.first_is_empty))
            return;
        for (int y = 0; y < tile.height; ++y) {
            for (int x = 0; x < tile.width; ++x) {
                const auto [column, row] = place_in_tile(tiling, cell, tile, x, y);
                if (column >= tile.width || row >= tile.height) continue;
                const int index = (static_cast<int>(id) * tile.height + row) * tile.width + column;
                picture.at(left + x, top + y) =
                    stored_color(tiles, static_cast<std::size_t>(index), file_.depth, palette);
            }
        }
    };
    ByteReader cells{*bytes};
    for (int top = 0; top < picture.size().height; top += tile.height) {
        for (int left = 0; left < picture.size().width; left += tile.width)
            copy_tile(cells.part(tiling.cell_bytes).u32(), left, top);
    }
    return picture;
}

}  // namespace tierline::detail
