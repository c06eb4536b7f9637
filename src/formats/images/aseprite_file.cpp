#include "formats/images/aseprite_file.hpp"

#include <algorithm>

#include "formats/document/byte_reader.hpp"

namespace tierline::detail {
namespace {

enum AsepriteChunk : std::uint16_t {
    old_palette_chunk = 0x0004,
    oldest_palette_chunk = 0x0011,
    layer_chunk = 0x2004,
    cel_chunk = 0x2005,
    cel_extra_chunk = 0x2006,
    tags_chunk = 0x2018,
    palette_chunk = 0x2019,
    user_data_chunk = 0x2020,
    slice_chunk = 0x2022,
    tileset_chunk = 0x2023,
};

std::string_view read_string(ByteReader& reader) {
    return reader.bytes(reader.u16());
}

Vec2 read_point(ByteReader& reader) {
    return {static_cast<float>(reader.i32()), static_cast<float>(reader.i32())};
}

/// The first error sticks, and ends the reading.
class AsepriteParser {
public:
    Result<AsepriteFile> parse(std::string_view bytes) {
        ByteReader reader{bytes};
        const std::size_t frame_count = read_header(reader.part(128), bytes.size());
        while (status_ && file_.frames.size() < frame_count) read_frame(reader);
        if (!status_) return status_.error();
        // The file has no version. Only editors before 1.3.5 wrote both kinds of palette.
        if (has_old_palette_ && has_new_palette_) {
            for (ArtLayer& layer : file_.layers) {
                if (layer.blend == LayerBlend::hue) layer.blend = LayerBlend::old_hue;
                if (layer.blend == LayerBlend::saturation) layer.blend = LayerBlend::old_saturation;
            }
        }
        return std::move(file_);
    }

private:
    static constexpr std::uint32_t has_layer_opacity = 1, groups_blend_alone = 2;

    void fail(const std::string& cause, Code code = Code::bad_data) {
        if (status_) status_ = error_at(place_, cause, code);
    }
    void spend(Allowance& allowance, std::int64_t amount) {
        if (const Result<void> spent = allowance.spend(amount); !spent) fail(spent.error().message, Code::limit);
    }

    std::size_t read_header(ByteReader header, std::size_t file_size) {
        const std::size_t stated_size = header.u32();
        const std::size_t frame_count = header.skip(2).u16();
        file_.size = {header.u16(), header.u16()};
        const int bits = header.u16();
        file_.depth = static_cast<AsepriteFile::Depth>(bits / 8);
        flags_ = header.u32();
        usual_milliseconds_ = header.u16();
        file_.clear_entry = header.skip(8).u8();
        const int pixel_width = header.skip(5).u8();
        const int pixel_height = header.u8();
        file_.has_square_pixels = pixel_width == pixel_height || pixel_width == 0 || pixel_height == 0;
        if (header.skip(92).ran_out() || stated_size > file_size)
            status_ = error_at(file_size, "the Aseprite file is cut off");
        if (bits != 8 && bits != 16 && bits != 32)
            fail("the colour depth is " + std::to_string(bits) + ", not 8, 16 or 32");
        if (frame_count == 0 || file_.size.width == 0 || file_.size.height == 0)
            fail("the sprite has no frames, or no pixels");
        if (std::max(file_.size.width, file_.size.height) > max_image_side) {
            fail("the sprite is past the limit of " + std::to_string(max_image_side) + " pixels a side", Code::limit);
        }
        return frame_count;
    }

    /// A frame or a chunk, which starts with its own size.
    ByteReader read_part(ByteReader& reader, std::size_t least, const char* what) {
        place_ = reader.offset();
        const std::size_t size = reader.u32();
        ByteReader part = reader.part(std::max(size, least) - 4);
        if (reader.ran_out() || size < least) fail(what + std::string{" is cut off, or its size is wrong"});
        return part;
    }

    void read_frame(ByteReader& reader) {
        ByteReader frame = read_part(reader, 16, "a frame");
        if (frame.u16() != 0xF1FA) fail("no frame starts here");
        const std::uint32_t old_count = frame.u16();
        const int milliseconds = frame.u16();
        const std::uint32_t new_count = frame.skip(2).u32();
        file_.frames.push_back({milliseconds > 0 ? milliseconds : usual_milliseconds_, file_.palettes.size() - 1});
        owner_ = nullptr;
        for (std::uint32_t left = new_count != 0 ? new_count : old_count; left > 0 && status_; --left) {
            ByteReader chunk = read_part(frame, 6, "a chunk");
            spend(items_, 1);
            if (status_) read_chunk(chunk.u16(), chunk);
            if (chunk.ran_out()) fail("a chunk is too short for what it holds");
        }
    }

    void read_chunk(std::uint16_t type, ByteReader& chunk) {
        if (type != user_data_chunk && type != cel_extra_chunk) {
            owner_ = nullptr;
            next_tag_ = file_.tags.size();
        }
        switch (type) {
            case old_palette_chunk: read_old_palette(chunk, 255); break;
            case oldest_palette_chunk: read_old_palette(chunk, 63); break;
            case palette_chunk: read_palette(chunk); break;
            case layer_chunk: read_layer(chunk); break;
            case cel_chunk: read_cel(chunk); break;
            case tags_chunk: read_tags(chunk); break;
            case user_data_chunk: read_user_data(chunk); break;
            case slice_chunk: read_slice(chunk); break;
            case tileset_chunk: read_tileset(chunk); break;
            default: break;
        }
    }

    /// The earlier frames keep theirs.
    AsepriteFile::Palette& palette_to_change() {
        std::size_t& own = file_.frames.back().palette;
        if (file_.frames.size() > 1 && file_.frames[file_.frames.size() - 2].palette == own) {
            file_.palettes.push_back(file_.palettes[own++]);
        }
        return file_.palettes[own];
    }

    void read_old_palette(ByteReader& chunk, int brightest) {
        has_old_palette_ = true;
        if (has_new_palette_) return;
        AsepriteFile::Palette& palette = palette_to_change();
        const auto channel = [&] { return static_cast<std::uint8_t>(std::min(chunk.u8() * 255 / brightest, 255)); };
        std::size_t entry = 0;
        for (int packets = chunk.u16(); packets > 0 && !chunk.ran_out(); --packets) {
            entry += chunk.u8();
            const std::size_t count = chunk.u8();
            for (const std::size_t end = entry + (count != 0 ? count : 256); entry < end; ++entry) {
                const Color color{channel(), channel(), channel(), 255};
                if (entry < palette.size()) palette[entry] = color;
            }
        }
    }

    void read_palette(ByteReader& chunk) {
        has_new_palette_ = true;
        AsepriteFile::Palette& palette = palette_to_change();
        std::size_t entry = chunk.skip(4).u32();
        const std::size_t last = std::min<std::size_t>(chunk.u32(), palette.size() - 1);
        for (chunk.skip(8); entry <= last; ++entry) {
            const bool has_name = (chunk.u16() & 1U) != 0;
            palette[entry] = {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()};
            if (has_name) read_string(chunk);
        }
    }

    LayerBlend blend_of(unsigned number) {
        if (number > static_cast<unsigned>(LayerBlend::divide))
            fail("the blend mode " + std::to_string(number) + " is unknown", Code::unsupported);
        const auto blend = static_cast<LayerBlend>(number);
        const bool needs_colors = blend >= LayerBlend::hue && blend <= LayerBlend::luminosity;
        return needs_colors && file_.depth == AsepriteFile::Depth::grey ? LayerBlend::normal : blend;
    }

    void read_layer(ByteReader& chunk) {
        constexpr unsigned visible = 1;
        constexpr unsigned background = 8;
        constexpr unsigned reference = 64;
        constexpr unsigned group_type = 1;
        constexpr unsigned tilemap_type = 2;
        const unsigned flags = chunk.u16();
        const unsigned type = chunk.u16();
        const std::size_t level = chunk.u16();
        const unsigned blend = chunk.skip(4).u16();
        const std::uint8_t opacity = chunk.u8();
        ArtLayer layer{.name = std::string{read_string(chunk.skip(3))},
                       .visible = (flags & visible) != 0 && (flags & reference) == 0,
                       .is_background = (flags & background) != 0,
                       .blends_alone = type == group_type && (flags_ & groups_blend_alone) != 0};
        if (type == tilemap_type) tileset_of_layer_[file_.layers.size()] = chunk.u32();
        if (!layer.is_background && (type != group_type || layer.blends_alone)) {
            layer.blend = blend_of(blend);
            if ((flags_ & has_layer_opacity) != 0) layer.opacity = opacity;
        }
        if (level >= open_groups_.size()) {
            fail("the layer " + quote(layer.name) + " lies deeper than any group");
            return;
        }
        if (level >= max_file_nesting) {
            fail("past the limit of " + std::to_string(max_file_nesting) + " levels of nesting", Code::limit);
            return;
        }
        open_groups_.resize(level + 1);
        layer.group = open_groups_.back().layer;
        layer.order =
            (flags_ & groups_blend_alone) != 0 ? open_groups_.back().size++ : static_cast<int>(file_.layers.size());
        open_groups_.push_back({file_.layers.size()});
        file_.layers.push_back(std::move(layer));
    }

    void read_cel(ByteReader& chunk) {
        enum Type : std::uint8_t { raw, link, packed, tilemap };
        AsepriteFile::Cel cel{.layer = chunk.u16(), .x = chunk.i16(), .y = chunk.i16(), .opacity = chunk.u8()};
        const unsigned type = chunk.u16();
        cel.z_index = chunk.i16();
        chunk.skip(5);
        if (cel.layer >= file_.layers.size()) {
            fail("a cel is in layer " + std::to_string(cel.layer) + ", which the sprite lacks");
            return;
        }
        if (type > tilemap) {
            fail("a cel is of the unknown type " + std::to_string(type), Code::unsupported);
            return;
        }
        if (type == link) {
            const std::size_t frame = chunk.u16();
            if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(cel.layer)) {
                fail("a cel is linked to frame " + std::to_string(frame) + ", which has no such cel before it");
                return;
            }
            const AsepriteFile::Cel& original = file_.frames[frame].cels[cel.layer];
            cel.block = original.block;
            cel.tiling = original.tiling;
            cel.user_data = original.user_data;
        } else {
            const Size size{chunk.u16(), chunk.u16()};
            if (type == tilemap) cel.tiling = read_tiling(chunk, cel.layer, size);
            cel.block = {chunk.offset(), size, chunk.rest(), type != raw};
        }
        owner_ = &(file_.frames.back().cels[cel.layer] = cel).user_data;
    }

    std::optional<AsepriteFile::Tiling> read_tiling(ByteReader& chunk, std::size_t layer, Size cells) {
        const auto number = tileset_of_layer_.find(layer);
        const auto tileset =
            number != tileset_of_layer_.end() ? file_.tilesets.find(number->second) : file_.tilesets.end();
        if (tileset == file_.tilesets.end()) {
            fail("the tilemap of the layer " + quote(file_.layers[layer].name) + " has no tileset in this file");
            return std::nullopt;
        }
        const Size tile = tileset->second.tile;
        constexpr std::int64_t longest_side = 1 << 20U;
        if (std::max(std::int64_t{cells.width} * tile.width, std::int64_t{cells.height} * tile.height) > longest_side) {
            fail("a tilemap is past the limit of " + std::to_string(longest_side) + " pixels a side", Code::limit);
        }
        const std::size_t bits = chunk.u16();
        if (bits != 8 && bits != 16 && bits != 32)
            fail("a tilemap has " + std::to_string(bits) + " bits a tile, not 8, 16 or 32");
        const AsepriteFile::Tiling tiling{tileset->first, bits / 8, chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()};
        chunk.skip(10);
        return tiling;
    }

    void read_tileset(ByteReader& chunk) {
        constexpr std::uint32_t has_link = 1;
        constexpr std::uint32_t has_tiles = 2;
        constexpr std::uint32_t first_is_empty = 4;
        const std::uint32_t id = chunk.u32();
        const std::uint32_t flags = chunk.u32();
        const std::int64_t count = chunk.u32();
        const Size tile{chunk.u16(), chunk.u16()};
        read_string(chunk.skip(16));
        if ((flags & has_link) != 0) chunk.skip(8);
        if ((flags & has_tiles) == 0) return;
        if (tile.width == 0 || tile.height == 0) {
            fail("a tileset's tiles have no pixels");
            return;
        }
        if (file_.tilesets.contains(id)) {
            fail("two tilesets have the number " + std::to_string(id));
            return;
        }
        spend(tile_pixels_, std::min(count, tile_pixels_.limit + 1) * tile.width * tile.height);
        if (!status_) return;
        const std::size_t size = chunk.u32();
        file_.tilesets[id] = {tile,
                              {chunk.offset(), {tile.width, tile.height * static_cast<int>(count)}, chunk.bytes(size)},
                              (flags & first_is_empty) != 0};
    }

    void read_tags(ByteReader& chunk) {
        const int count = chunk.u16();
        chunk.skip(8);
        spend(items_, count);
        for (int read = 0; read < count && !chunk.ran_out(); ++read) {
            AsepriteTag& tag = file_.tags.emplace_back(AsepriteTag{.from = chunk.u16(), .to = chunk.u16()});
            const unsigned direction = chunk.u8();
            tag.backwards = direction == 1 || direction == 3;
            tag.bounces = direction == 2 || direction == 3;
            tag.repeats = chunk.u16();
            tag.name = read_string(chunk.skip(10));
        }
    }

    void read_user_data(ByteReader& chunk) {
        const std::string_view text = (chunk.u32() & 1U) != 0 ? read_string(chunk) : "";
        if (owner_ != nullptr) *owner_ = text;
        if (next_tag_ < file_.tags.size()) file_.tags[next_tag_++].user_data = text;
    }

    static Rect read_rect(ByteReader& chunk) {
        const Vec2 corner = read_point(chunk);
        const Vec2 size = read_point(chunk);
        return {corner.x, corner.y, size.x, size.y};
    }

    void read_slice(ByteReader& chunk) {
        constexpr std::uint32_t has_centre = 1;
        constexpr std::uint32_t has_pivot = 2;
        std::uint32_t count = chunk.u32();
        const std::uint32_t flags = chunk.u32();
        AsepriteSlice& slice =
            file_.slices.emplace_back(AsepriteSlice{read_string(chunk.skip(4)), {}, (flags & has_pivot) != 0});
        for (; count > 0 && status_ && !chunk.ran_out(); --count) {
            spend(items_, 1);
            AsepriteSlice::Key& key = slice.keys[chunk.i32()];
            key.bounds = read_rect(chunk);
            if ((flags & has_centre) != 0) key.centre = read_rect(chunk);
            if ((flags & has_pivot) != 0) key.pivot = read_point(chunk);
        }
    }

    struct OpenGroup {
        std::optional<std::size_t> layer{};
        int size = 0;
    };

    AsepriteFile file_;
    Result<void> status_;
    std::size_t place_ = 0;
    std::uint32_t flags_ = 0;
    int usual_milliseconds_ = 0;
    bool has_old_palette_ = false, has_new_palette_ = false;
    std::vector<OpenGroup> open_groups_{1};
    std::map<std::size_t, std::uint32_t> tileset_of_layer_;
    /// Whose the next user data is: a cel's, or else each new tag's in turn.
    std::string_view* owner_ = nullptr;
    std::size_t next_tag_ = 0;
    Allowance items_{1 << 20U, "chunks, tags and keys"};
    Allowance tile_pixels_{max_load_pixels, "pixels of tilesets"};
};

}  // namespace

Result<AsepriteFile> parse_aseprite(std::string_view bytes) {
    return AsepriteParser{}.parse(bytes);
}

}  // namespace tierline::detail
