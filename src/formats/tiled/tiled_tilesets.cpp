#include "formats/tiled/tiled_tilesets.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/math.hpp"
#include "formats/document/bytes.hpp"
#include "formats/map/read_properties.hpp"
#include "formats/tiled/tiled_objects.hpp"
#include "formats/tiled/tiled_terrains.hpp"

namespace tierline::detail {
namespace {

constexpr Range any_tile_id{0, TileRef::max_index};
constexpr Range any_gap{0, max_image_side};

/// Tiled opens a map whose tileset has lost a file, and maps often keep tilesets that they no longer use.
Error note_lost(Node node, const Error& error) {
    node.warn("tiles are left out: " + error.message);
    return node.placed(error);
}

/// In JSON before Tiled 1.2, what belongs to tiles is a hash from their ids.
TileNodes by_hashed_id(Node hash) {
    TileNodes nodes;
    for (const Node node : hash.children()) {
        const double id = parse_number(node.name()).value_or(-1);
        if (id < 0 || id > TileRef::max_index) {
            node.fail(quote(node.name()) + " is not a tile's id");
        } else {
            nodes.emplace(static_cast<std::uint32_t>(id), node);
        }
    }
    return nodes;
}

TileNodes tile_nodes(Node tileset) {
    if (!tileset.is_xml() && tileset["tiles"].kind() == NodeKind::object) return by_hashed_id(tileset["tiles"]);
    TileNodes nodes;
    for (const Node tile : tileset.list("tile", "tiles")) {
        nodes.emplace(static_cast<std::uint32_t>(tile.integer("id", any_tile_id)), tile);
    }
    return nodes;
}

Vec2 read_alignment(Node tileset, bool isometric) {
    constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                    "right",   "bottomleft", "bottom",   "bottomright"};
    const std::string_view name = tileset.text("objectalignment", "unspecified");
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place < std::ssize(names)) {
        const auto row = place / 3;
        return {static_cast<float>(place % 3) / 2, static_cast<float>(row) / 2};
    }
    if (name != "unspecified") tileset.warn("the object alignment " + quote(name) + " is unknown");
    return {isometric ? 0.5F : 0, 1};
}

void add_sheet_tiles(MapBuilder& builder, Node tileset, const Cut& image) {
    const CutGrid grid{image.image,
                       {tileset.integer("tilewidth", pixel_side), tileset.integer("tileheight", pixel_side)},
                       tileset.integer("margin", any_gap, 0),
                       tileset.integer("spacing", any_gap, 0)};
    if (builder.load.failed() || !tileset.accept(Allowance{builder.tiles}.spend(grid.count()))) return;
    if (const int columns = tileset.integer("columns", any_int, 0); columns > 0 && columns != grid.columns()) {
        tileset.warn("the tileset was saved with " + std::to_string(columns) + " columns, but its image now has " +
                     std::to_string(grid.columns()) + ", so tiles may be misplaced");
    }
    for (int id = 0; id < grid.count(); ++id) {
        Cut cut = grid[id];
        cut.key = image.key;
        if (!builder.add_tile(tileset, static_cast<std::uint32_t>(id), builder.atlas.add(cut), grid.size)) return;
    }
}

void add_collected_tiles(MapBuilder& builder, const TileNodes& nodes, TilesetRules& rules) {
    for (const auto& [id, tile] : nodes) {
        std::optional<Error> lost;
        std::optional<Cut> cut = read_tiled_image(builder, tile, &lost);
        if (lost) rules.lost_tiles.emplace(id, *std::move(lost));
        if (!cut) continue;
        const IntRect part{tile.integer("x", any_gap, 0), tile.integer("y", any_gap, 0),
                           tile.integer("width", any_gap, 0), tile.integer("height", any_gap, 0)};
        if (!part.empty()) cut->area = part;
        if (!builder.add_tile(tile, id, builder.atlas.add(*cut), cut->size())) return;
    }
}

void read_animation(MapBuilder& builder, Node tile, std::size_t index) {
    const std::vector<Node> frames = (tile.is_xml() ? tile["animation"] : tile).list("frame", "animation");
    if (!tile.accept(builder.animation_frames.spend(std::ssize(frames)))) return;
    MapTile& animated = builder.map.tiles[index];
    for (const Node frame : frames) {
        const auto id = static_cast<std::uint32_t>(frame.integer("tileid", any_tile_id));
        const std::uint32_t shown = tile_index(builder.map, animated.tileset, id);
        if (shown == 0) {
            frame.warn("an animation shows the tile " + std::to_string(id) + ", which its tileset lacks");
            continue;
        }
        constexpr Range up_to_an_hour{0, 3'600'000};
        const std::chrono::milliseconds duration{frame.integer("duration", up_to_an_hour, 0)};
        builder.art[index].animation.push_back({builder.art[shown].picture, duration});
        // Tiled stretches each frame to the animated tile's own size.
        if (builder.art[shown].size != builder.art[index].size) animated.tile.size = to_vec2(builder.art[index].size);
    }
}

void read_tile_details(MapBuilder& builder, Node node, std::size_t index) {
    MapTile& tile = builder.map.tiles[index];
    tile.class_name = node.text("type", node.text("class"));
    tile.properties = read_tiled_properties(builder.load, node);
    read_animation(builder, node, index);
    const std::vector<Node> shapes = node["objectgroup"].list("object", "objects");
    if (!node.accept(builder.objects.spend(std::ssize(shapes)))) return;
    for (const Node shape : shapes) read_object_fields(builder.load, shape, tile.shapes.emplace_back());
}

void read_team_mask(MapBuilder& builder, Node node, std::size_t index) {
    const MapTile& tile = builder.map.tiles[index];
    if (tile.properties.find("tierline.team_mask") == nullptr) return;
    const double id = tile.properties.number("tierline.team_mask", -1);
    std::size_t& mask = builder.art[index].team_mask;
    if (id >= 0 && id <= TileRef::max_index)
        mask = tile_index(builder.map, tile.tileset, static_cast<std::uint32_t>(id));
    if (mask == 0)
        node.warn("tierline.team_mask is passed over: it must be a number, the ID of a tile of this tileset");
}

void place_in_cell(Tile& tile, Size picture, const TilesetRules& rules, std::optional<Size> fill_cell) {
    tile.offset = rules.offset;
    if (!fill_cell) return;
    const Vec2 cell = to_vec2(*fill_cell);
    const Vec2 scale = rules.scale(picture, cell);
    tile.size = {to_vec2(picture).x * scale.x, to_vec2(picture).y * scale.y};
    tile.offset = {rules.offset.x * scale.x + (cell.x - tile.size.x) / 2,
                   rules.offset.y * scale.y - (cell.y - tile.size.y) / 2};
    if (tile.sort_point) tile.sort_point = {tile.sort_point->x * scale.x, tile.sort_point->y * scale.y};
}

TilesetRules read_tileset(MapBuilder& builder, Node tileset) {
    Map& map = builder.map;
    TilesetRules rules{tileset["tileoffset"].vec2("x", "y"), read_alignment(tileset, map.projection.is_isometric()),
                       tileset.text("fillmode") == "preserve-aspect-fit"};
    const std::size_t first = map.tiles.size();
    map.tilesets.push_back({std::string{tileset.text("name")}, read_tiled_properties(builder.load, tileset)});
    TileNodes nodes = tile_nodes(tileset);
    if (const std::optional<Cut> image = read_tiled_image(builder, tileset, &rules.lost)) {
        add_sheet_tiles(builder, tileset, *image);
    } else {
        add_collected_tiles(builder, nodes, rules);
    }

    TileNodes old_values = by_hashed_id(tileset["tileproperties"]);
    TileNodes old_types = by_hashed_id(tileset["tilepropertytypes"]);
    std::optional<Size> fill_cell;
    if (tileset.text("tilerendersize") == "grid") fill_cell = map.grid.cell_size;
    for (std::size_t index = first; index < map.tiles.size() && !builder.load.failed(); ++index) {
        MapTile& tile = map.tiles[index];
        Node place;
        if (const auto node = nodes.find(tile.id); node != nodes.end()) {
            place = node->second;
            read_tile_details(builder, place, index);
        }
        if (const auto values = old_values.find(tile.id); values != old_values.end()) {
            place = values->second;
            tile.properties = read_hashed_properties(builder.load, place, old_types[tile.id]);
        }
        const SortProperties sorting = read_sort_properties(place, tile.properties);
        tile.tile.sort_point = sorting.point;
        tile.tile.box = sorting.box;
        place_in_cell(tile.tile, builder.art[index].size, rules, fill_cell);
        read_team_mask(builder, place, index);
    }
    read_tiled_terrains(builder, tileset, nodes, first);
    return rules;
}

bool is_tileset(Node root) {
    if (root.is_xml()) return root.name() == "tileset";
    return root.text("type", "tileset") == "tileset" && !root["layers"] &&
           (root["tilewidth"] || root["tiles"] || root["source"]);
}

}  // namespace

Vec2 TilesetRules::scale(Size picture, Vec2 box) const {
    const Vec2 each{box.x / to_vec2(picture).x, box.y / to_vec2(picture).y};
    return keep_aspect ? Vec2{1, 1} * std::min(each.x, each.y) : each;
}

const Error* TilesetRules::why_lost(std::uint32_t id) const {
    if (lost) return &*lost;
    const auto found = lost_tiles.find(id);
    return found != lost_tiles.end() ? &found->second : nullptr;
}

TiledTilesets::TiledTilesets(MapBuilder& builder, Node map)
    : builder_(builder), hexagonal_(builder.map.grid.shape == TileGrid::Shape::hexagonal) {
    for (const Node reference : map.list("tileset", "tilesets")) {
        const auto first_gid = static_cast<std::uint32_t>(reference.integer("firstgid", any_tile_id));
        if (builder.load.failed()) return;
        by_first_gid_[first_gid] = add(reference);
    }
    constexpr std::size_t most_tabled = std::size_t{1} << 20U;
    const std::size_t last_first_gid = by_first_gid_.empty() ? 0 : by_first_gid_.rbegin()->first;
    by_gid_.resize(std::min({last_first_gid + builder.map.tiles.size(), builder.map.tiles.size() * 16, most_tabled}));
    for (std::uint32_t gid = 1; gid < by_gid_.size(); ++gid) by_gid_[gid] = search(gid);
}

TileRef TiledTilesets::tile_of(std::uint32_t gid, Node tileset) {
    const auto first_gid = static_cast<std::uint32_t>(tileset.integer("firstgid", any_tile_id, 1));
    if (!tileset || (gid & TileRef::max_index) < first_gid) return {};
    const std::size_t number = add(tileset);
    const std::uint32_t id = (gid & TileRef::max_index) - first_gid;
    if (const Error* lost = rules_[number].why_lost(id)) builder_.load.fail(*lost);
    return with_flags(tile_index(builder_.map, number, id), gid);
}

void TiledTilesets::fail_if_lost(std::uint32_t gid) const {
    gid &= TileRef::max_index;
    const auto later = by_first_gid_.upper_bound(gid);
    if (later == by_first_gid_.begin()) return;
    if (const Error* lost = rules_[std::prev(later)->second].why_lost(gid - std::prev(later)->first))
        builder_.load.fail(*lost);
}

void TiledTilesets::fail_if_any_lost() const {
    for (const TilesetRules& rules : rules_) {
        if (rules.lost) builder_.load.fail(*rules.lost);
        if (!rules.lost_tiles.empty()) builder_.load.fail(rules.lost_tiles.begin()->second);
    }
}

std::uint32_t TiledTilesets::search(std::uint32_t plain_gid) const {
    const auto later = by_first_gid_.upper_bound(plain_gid);
    if (later == by_first_gid_.begin()) return 0;
    return tile_index(builder_.map, std::prev(later)->second, plain_gid - std::prev(later)->first);
}

std::size_t TiledTilesets::add(Node reference) {
    Node tileset = reference;
    if (reference["source"]) {
        const auto [known, is_new] = by_path_.emplace(reference.path("source"), rules_.size());
        if (!is_new) return known->second;
        if (const Result<Node> file = builder_.load.parse(known->first); file.error().code == Code::not_found) {
            static_cast<void>(reference.accept(builder_.tiles.spend(1)));
            builder_.map.tilesets.emplace_back();
            rules_.push_back({.lost = note_lost(reference, file.error())});
            return rules_.size() - 1;
        }
        tileset = builder_.load.open(reference, "source");
        if (!is_tileset(tileset)) {
            reference.fail(known->first + " is not a tileset");
        } else if (tileset["source"]) {
            builder_.load.open(tileset, "source");
            tileset.fail("a tileset's file cannot include another");
        }
    }
    const bool fits = reference.accept(builder_.tiles.spend(1));
    rules_.push_back(read_tileset(builder_, fits ? tileset : Node{}));
    return rules_.size() - 1;
}

std::optional<Cut> read_tiled_image(MapBuilder& builder, Node owner, std::optional<Error>* lost) {
    const Node holder = owner.is_xml() ? owner["image"] : owner;
    const std::string_view key = owner.is_xml() ? "source" : "image";
    const std::string_view embedded = owner.is_xml() ? holder["data"].text() : "";
    if (builder.load.failed() || (holder.text(key).empty() && embedded.empty())) return std::nullopt;
    const Result<SourceImage> opened =
        embedded.empty()
            ? builder.atlas.open(builder.load, holder, key)
            : builder.atlas.add_file(std::string{owner.file()} + ": an embedded image", decode_base64(embedded));
    if (lost != nullptr && opened.error().code == Code::not_found) {
        *lost = note_lost(owner["image"], opened.error());
        return std::nullopt;
    }
    const SourceImage image = owner["image"].take(opened);
    if (builder.load.failed()) return std::nullopt;
    return Cut{
        .image = image, .area = image.whole(), .key = holder.color(owner.is_xml() ? "trans" : "transparentcolor")};
}

SortProperties read_sort_properties(Node node, const Properties& properties) {
    SortProperties sorting;
    if (properties.find("tierline.sort_point") != nullptr) {
        std::array<float, 2> point{};
        if (parse_numbers(properties.text("tierline.sort_point"), point)) {
            sorting.point = {point[0], point[1]};
        } else {
            node.warn(R"(tierline.sort_point is passed over: it must be a string "x,y")");
        }
    }
    if (properties.find("tierline.box") != nullptr) {
        std::array<float, 6> edges{};
        const bool parsed = parse_numbers(properties.text("tierline.box"), edges);
        const Box box{{edges[0], edges[1], edges[2]}, {edges[3], edges[4], edges[5]}};
        if (parsed && well_formed(box)) {
            sorting.box = box;
        } else {
            node.warn(R"(tierline.box is passed over: it must be a string "x0,y0,z0,x1,y1,z1", the low corner first)");
        }
    }
    return sorting;
}

}  // namespace tierline::detail
