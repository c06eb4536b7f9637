#include "formats/map/map_builder.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "formats/document/file_kind.hpp"

namespace tierline {
namespace detail {

bool MapBuilder::add_tile(Node node, std::uint32_t id, const Result<std::size_t>& picture, Size size) {
    if (!picture) node.fail(picture.error().message, picture.error().code);
    if (!picture || !node.accept(tiles.spend(1))) return false;
    map.tiles.push_back({.tileset = map.tilesets.size() - 1, .id = id});
    art.push_back({*picture, size});
    return true;
}

bool MapBuilder::spend_cells(Node node, IntRect area) {
    const auto covered = [](int first, int count) {
        return std::int64_t{block_start(first + count + block_side - 1)} - block_start(first);
    };
    return node.accept(cells.spend(covered(area.x, area.width) * covered(area.y, area.height)));
}

Result<Map> MapBuilder::finish(Assets& assets) && {
    if (load.failed()) return load.error();
    const Result<std::vector<Frame>> frames = std::move(atlas).build(assets);
    if (!frames) return frames.error();
    std::vector<ClipFrame> steps;
    for (std::size_t index = 1; index < art.size(); ++index) {
        steps.clear();
        for (const auto& [picture, duration] : art[index].animation) steps.push_back({(*frames)[picture], duration});
        if (steps.empty()) steps.push_back({(*frames)[art[index].picture]});
        Result<Clip> clip = Clip::make(steps);
        if (!clip) return clip.error();
        map.tiles[index].tile.clip = *std::move(clip);
    }
    for (std::size_t index = 1; index < art.size(); ++index) {
        if (art[index].team_mask == 0) continue;
        Clip& clip = map.tiles[index].tile.clip;
        if (Result<Clip> masked = clip.with_team_mask(map.tiles[art[index].team_mask].tile.clip)) {
            clip = *std::move(masked);
        } else {
            load.warn("tierline.team_mask of the tile " + std::to_string(map.tiles[index].id) +
                      " is passed over: " + masked.error().message);
        }
    }
    for (const auto& [layer, picture] : layer_pictures) {
        map.layers[layer].image.image = (*frames)[picture].image;
        map.layers[layer].image.source = (*frames)[picture].source;
    }
    map.warnings = load.take_warnings();
    return std::move(map);
}

std::string no_such_level(const std::string& wanted, const std::vector<std::string>& levels) {
    if (levels.empty()) return "the project has no levels";
    return "it has no level " + quote(wanted) + "; it has " + some_names(levels);
}

std::uint64_t origin_of(const Map& map, const MapTile& tile) {
    if (tile.tileset >= map.tilesets.size()) return 0;
    return hash_with(std::hash<std::string>{}(map.tilesets[tile.tileset].name), tile.id);
}

std::uint32_t tile_index(const Map& map, std::size_t tileset, std::uint32_t id) {
    if (map.tiles.empty()) return 0;
    const auto key = [](const MapTile& tile) { return std::pair{tile.tileset, tile.id}; };
    const std::pair wanted{tileset, id};
    const auto found = std::ranges::lower_bound(map.tiles.begin() + 1, map.tiles.end(), wanted, {}, key);
    return found != map.tiles.end() && key(*found) == wanted ? static_cast<std::uint32_t>(found - map.tiles.begin())
                                                             : 0;
}

}  // namespace detail

Result<Map> load_map(Assets& assets, const std::string& path, const MapOptions& options) {
    detail::MapBuilder builder{options.read};
    Result<std::string> bytes = builder.load.read(path);
    if (!bytes) return bytes.error();
    if (detail::kind_of_file(*bytes) != detail::FileKind::other)
        return Error{Code::wrong_type, path + ": this is a sprite sheet or a font, not a map"};
    if (detail::is_image(*bytes)) return Error{Code::wrong_type, path + ": this is not a map, but an image"};
    const detail::Node root = builder.load.open(path, *std::move(bytes));
    if (detail::is_tiled_map(root)) {
        if (!options.level.empty()) root.fail("a Tiled map has no levels to choose from", Code::not_found);
        detail::read_tiled_map(builder, root);
    } else if (!root.is_xml() && (root["maps"] || root["patterns"] || root["type"].text() == "world")) {
        detail::read_tiled_world(builder, root, options);
    } else if (root["defs"]) {
        detail::read_ldtk_level(builder, root, options.level);
    } else if (root["layerInstances"]) {
        root.fail("this is one level of an LDtk project: open the project's .ldtk file", Code::unsupported);
    } else if (root.is_xml() ? root.name() == "TextureAtlas" : root["frames"] || root["textures"]) {
        root.fail("this is a sprite sheet, not a map", Code::wrong_type);
    } else if (root["parts"]) {
        root.fail("this is an effect, not a map", Code::wrong_type);
    } else if (root.name() == "tileset" || root["tilecount"]) {
        root.fail("this is a tileset: open a map that uses it", Code::unsupported);
    } else {
        root.fail("not a Tiled map or world, or an LDtk project", Code::unsupported);
    }
    Result<Map> map = std::move(builder).finish(assets);
    if (!map && !map.error().message.starts_with(path)) return detail::located(path, map.error());
    return map;
}

}  // namespace tierline
