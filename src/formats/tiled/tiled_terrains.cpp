// Tiled's terrain sets: those of version 1.5 and later, and the Wang sets and terrains that came before.

#include "formats/tiled/tiled_terrains.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>
#include <utility>
#include "scene/tiles/terrain_data.hpp"

namespace tierline::detail {
namespace {

using TileSides = std::array<std::uint8_t, 8>;

/// The child elements of that name, or the objects in that array. Unlike `Node::list`, it fails no load.
std::vector<Node> objects_in(Node owner, std::string_view element, std::string_view key) {
    std::vector<Node> nodes = (owner.is_xml() ? owner : owner[key]).children();
    std::erase_if(nodes, [&](Node node) {
        return node.kind() != NodeKind::object || (owner.is_xml() && node.name() != element);
    });
    return nodes;
}

double probability_of(Node node) {
    return std::clamp(parse_number(node["probability"].text()).value_or(1), 0.0, 1e3);
}

/// Tiled 1.4 wrote a hexadecimal digit for each side in XML.
std::optional<TileSides> parse_wang_id(std::string_view text) {
    TileSides sides{};
    if (std::uint32_t digits = 0; text.starts_with("0x")) {
        const char* end = std::to_address(text.end());
        if (std::from_chars(std::to_address(text.begin() + 2), end, digits, 16).ptr != end) return std::nullopt;
        for (std::size_t side = 0; side < sides.size(); ++side) sides[side] = digits >> (4 * side) & 15U;
        return sides;
    }
    for (std::uint8_t& side : sides) {
        const double number = parse_number(take_item(text)).value_or(-1);
        if (number < 0 || number > TerrainSet::max_terrains) return std::nullopt;
        side = static_cast<std::uint8_t>(number);
    }
    return sides;
}

class TerrainReader {
public:
    TerrainReader(MapBuilder& builder, Node tileset, const TileNodes& nodes, std::size_t first_tile)
        : builder_(builder), tileset_(tileset), nodes_(nodes), number_(builder.map.tilesets.size() - 1) {
        for (std::size_t index = first_tile; index < builder.map.tiles.size(); ++index) {
            const MapTile& tile = builder.map.tiles[index];
            if (const std::string_view name = tile.properties.text("tierline.terrain"); !name.empty())
                centres_.emplace(name, tile.id);
        }
    }

    void read_wang_set(Node set) {
        add_terrains(objects_in(set, "wangcolor", "colors"));
        // Before version 1.5, edges and corners each numbered their own terrains.
        const std::vector<Node> of_edges = objects_in(set, "wangedgecolor", "edgecolors");
        add_terrains(of_edges);
        add_terrains(objects_in(set, "wangcornercolor", "cornercolors"));
        for (const Node tile : objects_in(set, "wangtile", "wangtiles")) {
            std::optional<TileSides> sides = parse_wang_id(tile["wangid"].text());
            const double id = parse_number(tile["tileid"].text()).value_or(-1);
            if (!sides || id < 0 || id > TileRef::max_index) {
                tile.warn("a tile is left out of its terrain set: it needs a tileid, and a wangid of 8 numbers");
                continue;
            }
            for (std::size_t corner = 1; corner < sides->size(); corner += 2) {
                std::uint8_t& terrain = (*sides)[corner];
                if (terrain != 0) terrain = static_cast<std::uint8_t>(terrain + of_edges.size());
            }
            tiles_.emplace(static_cast<std::uint32_t>(id), TerrainTile{.terrains = *sides});
        }
        finish(set, set["name"].text(), set["type"].text());
    }

    /// Each tile lists its top left, top right, bottom left and bottom right terrains, from 0.
    void read_old_terrains() {
        add_terrains(objects_in(tileset_.is_xml() ? tileset_["terraintypes"] : tileset_, "terrain", "terrains"));
        if (names_.empty()) return;
        for (const auto& [id, node] : nodes_) {
            std::string_view list = node["terrain"].text();
            TerrainTile tile;
            for (const std::size_t corner : {7U, 1U, 5U, 3U}) {
                const double number = parse_number(take_item(list)).value_or(-1);
                tile.terrains[corner] = static_cast<std::uint8_t>(std::clamp(number + 1, 0.0, 255.0));
            }
            if (tile.terrains != TileSides{}) tiles_.emplace(id, tile);
        }
        finish(tileset_, "Terrains", "corner");
    }

private:
    void add_terrains(const std::vector<Node>& terrains) {
        // A set takes time and memory for each pair of its terrains.
        if (!tileset_.accept(builder_.terrains.spend(64 * std::ssize(terrains)))) return;
        for (const Node terrain : terrains) {
            std::string name{terrain["name"].text()};
            if (name.empty() || std::ranges::count(names_, name) != 0) name = std::to_string(names_.size() + 1);
            names_.push_back(std::move(name));
        }
    }

    [[nodiscard]] TerrainSet::Kind kind_of(std::string_view type) const {
        std::array<bool, 2> has{type == "edge", type == "corner"};
        for (const auto& [id, tile] : tiles_) {
            for (std::size_t side = 0; side < tile.terrains.size() && type != "edge" && type != "corner"; ++side)
                has[side % 2] = has[side % 2] || tile.terrains[side] != 0;
        }
        if (has[0] == has[1]) return TerrainSet::Kind::mixed;
        return has[0] ? TerrainSet::Kind::edge : TerrainSet::Kind::corner;
    }

    /// The tile as it shows with these flips: bit 0 swaps its axes, and bits 1 and 2 then mirror it in x and y.
    [[nodiscard]] TerrainTile flipped(TerrainTile tile, unsigned flips) const {
        tile.tile = {tile.tile.index, false, (flips & 1U) != 0, (flips & 4U) != 0, (flips & 2U) != 0};
        // A diamond's sides lie an eighth of a turn further round.
        const std::size_t turn = builder_.map.grid.shape == TileGrid::Shape::orthogonal ? 0 : 6;
        for (const auto& [bit, sum] : {std::pair{1U, 14U}, {2U, 8U}, {4U, 12U}}) {
            const TileSides before = tile.terrains;
            for (std::size_t side = 0; side < before.size() && (flips & bit) != 0; ++side)
                tile.terrains[(sum + turn - side) % 8] = before[side];
        }
        return tile;
    }

    [[nodiscard]] bool allows(std::string_view transformation) const {
        const std::string_view value = tileset_["transformations"][transformation].text();
        return value == "1" || value == "true";
    }

    /// Every flip is recognised in a layer. Only those that the tileset allows have a weight.
    void add_flips(std::vector<TerrainTile>& tiles) const {
        const bool rotates = allows("rotate");
        const bool mirrors_x = allows("hflip");
        const bool mirrors_y = allows("vflip");
        std::set<TileSides> preferred;
        for (const TerrainTile& tile : tiles) {
            if (allows("preferuntransformed")) preferred.insert(tile.terrains);
        }
        const std::size_t count = tiles.size();
        for (unsigned flips = 1; flips < 8; ++flips) {
            // There, that flag turns a tile by 60 degrees.
            if (flips % 2 != 0 && builder_.map.grid.shape == TileGrid::Shape::hexagonal) continue;
            const bool is_rotation = std::popcount(flips) == 2;
            const bool is_allowed = rotates ? is_rotation || mirrors_x || mirrors_y
                                            : (flips & ~((mirrors_x ? 2U : 0U) | (mirrors_y ? 4U : 0U))) == 0;
            for (std::size_t index = 0; index < count; ++index) {
                TerrainTile tile = flipped(tiles[index], flips);
                if (!is_allowed || preferred.contains(tile.terrains)) tile.weight = 0;
                tiles.push_back(tile);
            }
        }
    }

    void finish(Node place, std::string_view name, std::string_view type) {
        for (std::size_t terrain = 0; terrain < names_.size(); ++terrain) {
            for (auto [own, end] = centres_.equal_range(names_[terrain]); own != end; ++own)
                tiles_[own->second].centre = static_cast<std::uint8_t>(terrain + 1);
        }
        std::vector<TerrainTile> tiles;
        for (auto [id, tile] : tiles_) {
            tile.tile = plain_tile(tile_index(builder_.map, number_, id));
            const auto node = nodes_.find(id);
            tile.weight = static_cast<float>(probability_of(node != nodes_.end() ? node->second : Node{}));
            if (tile.tile.index != 0 && (tile.centre != 0 || tile.terrains != TileSides{})) tiles.push_back(tile);
        }
        if (!place.accept(builder_.terrains.spend(1 + std::ssize(tiles_)))) return;
        add_flips(tiles);
        const Result<TerrainSet> set = TerrainSet::make(kind_of(type), std::exchange(names_, {}), tiles);
        tiles_.clear();
        if (set) {
            Map& map = builder_.map;
            const std::uint32_t index = tiles.empty() ? 0 : tiles.back().tile.index;
            const std::uint64_t origin = index != 0 ? origin_of(map, map.tiles[index]) : 0;
            map.terrain_sets.push_back({std::string{name}, number_, TerrainData::with_origin(*set, index, origin)});
        } else {
            place.warn("the terrain set " + quote(name) + " is left out: " + set.error().message);
        }
    }

    MapBuilder& builder_;
    Node tileset_;
    const TileNodes& nodes_;
    std::size_t number_;
    std::multimap<std::string_view, std::uint32_t> centres_;  ///< The ids of the tiles that name a terrain.

    // Of the set that is being read.
    std::vector<std::string> names_;
    std::map<std::uint32_t, TerrainTile> tiles_;  ///< By id.
};

}  // namespace

void read_tiled_terrains(MapBuilder& builder, Node tileset, const TileNodes& tiles, std::size_t first_tile) {
    TerrainReader reader{builder, tileset, tiles, first_tile};
    reader.read_old_terrains();
    for (const Node set : objects_in(tileset.is_xml() ? tileset["wangsets"] : tileset, "wangset", "wangsets")) {
        if (!builder.load.failed()) reader.read_wang_set(set);
    }
}

}  // namespace tierline::detail
