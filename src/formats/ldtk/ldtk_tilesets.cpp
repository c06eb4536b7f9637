#include "formats/ldtk/ldtk_tilesets.hpp"

#include "core/math.hpp"

namespace tierline::detail {
namespace {

constexpr Range pixel_place{0, max_image_side};

}  // namespace

TileRef LdtkTileset::tile_at(Vec2 corner) const {
    if (trouble) return {};
    const int step = grid.size.width + grid.spacing;
    const int x = floor_to_int(corner.x) - grid.margin;
    const int y = floor_to_int(corner.y) - grid.margin;
    if (x < 0 || y < 0 || x % step != 0 || y % step != 0 || x / step >= columns || y / step >= rows) return {};
    const int id = y / step * columns + x / step;
    return plain_tile(first_tile + static_cast<std::size_t>(id));
}

LdtkTilesets::LdtkTilesets(MapBuilder& builder, Node definitions) : builder_(builder) {
    for (const Node definition : definitions.list("tilesets")) {
        if (!builder.load.failed() && definition.accept(builder.tiles.spend(1))) add_tiles(definition);
    }
    for (const Node layer : definitions.list("layers")) {
        if (!builder.load.failed() && layer.text("__type", layer.text("type")) == "IntGrid") add_colors(layer);
    }
}

const LdtkTileset* LdtkTilesets::find(int uid) const {
    const auto found = by_uid_.find(uid);
    return found != by_uid_.end() ? &found->second : nullptr;
}

TileRef LdtkTilesets::color_of(int layer_uid, std::uint32_t value) const {
    const auto found = colors_by_layer_.find(layer_uid);
    return found != colors_by_layer_.end() ? plain_tile(tile_index(builder_.map, found->second, value)) : TileRef{};
}

TileRef LdtkTilesets::icon(Node rectangle) {
    const LdtkTileset* tileset = rectangle["w"] ? find(rectangle.integer("tilesetUid", any_int)) : nullptr;
    if (tileset == nullptr || tileset->trouble) return {};
    const Cut cut{tileset->grid.image,
                  {rectangle.integer("x", pixel_place), rectangle.integer("y", pixel_place),
                   rectangle.integer("w", pixel_place), rectangle.integer("h", pixel_place)}};
    const TileRef single = cut.size() == tileset->grid.size ? tileset->tile_at(rectangle.vec2("x", "y")) : TileRef{};
    if (single.index != 0 || cut.area.empty()) return single;

    const std::size_t picture = rectangle.take(builder_.atlas.add(cut));
    if (builder_.load.failed()) return {};
    if (icons_by_picture_.empty()) builder_.map.tilesets.push_back({"icons"});
    const auto id = static_cast<std::uint32_t>(icons_by_picture_.size());
    const auto [entry, is_new] = icons_by_picture_.try_emplace(picture);
    if (is_new && builder_.add_tile(rectangle, id, picture, cut.size()))
        entry->second = plain_tile(builder_.map.tiles.size() - 1);
    return entry->second;
}

void LdtkTilesets::add_tiles(Node definition) {
    LdtkTileset& tileset = by_uid_[definition.integer("uid", any_int)] = {definition};
    builder_.map.tilesets.push_back({std::string{definition.text("identifier")}});
    if (definition.text("relPath").empty()) {
        tileset.trouble = {Code::ok, definition["embedAtlas"] ? "its image is built into LDtk" : "it has no image"};
        return;
    }
    const Result<SourceImage> image = builder_.atlas.open(builder_.load, definition, "relPath");
    if (!image) {
        tileset.trouble = image.error();
        definition.warn("the tileset " + quote(definition.text("identifier")) +
                        " is left out: " + image.error().message);
        return;
    }

    const int side = definition.integer("tileGridSize", pixel_side);
    const int padding = definition.integer("padding", pixel_place, 0);
    const int spacing = definition.integer("spacing", pixel_place, 0);
    const int step = side + spacing;
    // Unlike Tiled, LDtk counts the tiles that the image's edge cuts through.
    const auto count = [&](std::string_view key, int pixels) {
        return (std::max(definition.integer(key, pixel_place, pixels) - 2 * padding, 0) + step - 1) / step;
    };
    tileset.grid = {*image, {side, side}, padding, spacing};
    tileset.columns = count("pxWid", image->size.width);
    tileset.rows = count("pxHei", image->size.height);
    tileset.first_tile = builder_.map.tiles.size();
    const int total = tileset.columns * tileset.rows;
    if (builder_.load.failed() || !definition.accept(Allowance{builder_.tiles}.spend(total))) return;
    for (int id = 0; id < total; ++id) {
        const Cut cut{*image,
                      {padding + id % tileset.columns * step, padding + id / tileset.columns * step, side, side}};
        if (!builder_.add_tile(definition, static_cast<std::uint32_t>(id), builder_.atlas.add(cut), cut.size())) return;
    }
    add_tile_data(tileset);
}

void LdtkTilesets::add_tile_data(const LdtkTileset& tileset) {
    const auto add = [&](double id, std::string_view name, decltype(Property::value) value) {
        const bool is_flag = std::holds_alternative<bool>(value);
        if (id < 0 || id >= tileset.columns * tileset.rows ||
            !tileset.definition.accept(builder_.load.data.spend(std::int64_t{sizeof(Property)} + std::ssize(name)))) {
            return;
        }
        builder_.map.tiles[tileset.first_tile + static_cast<std::size_t>(id)].properties.list.push_back(
            {std::string{name}, is_flag ? "Bool" : "String", std::move(value)});
    };
    for (const Node data : tileset.definition.list("customData")) {
        add(data.number("tileId", -1), "data", std::string{data.text("data")});
    }
    for (const Node tag : tileset.definition.list("enumTags")) {
        const std::string_view name = tag.text("enumValueId");
        for (std::string_view ids = tag["tileIds"].text(); !ids.empty() && !builder_.load.failed();) {
            add(parse_number(take_item(ids)).value_or(-1), name, true);
        }
    }
}

void LdtkTilesets::add_colors(Node layer) {
    // Before LDtk 0.9 the values had no numbers of their own.
    std::map<int, Node> by_value;
    for (const Node value : layer.list("intGridValues")) {
        by_value.emplace(value.integer("value", any_count, std::ssize(by_value) + 1), value);
    }
    colors_by_layer_[layer.integer("uid", any_int)] = builder_.map.tilesets.size();
    builder_.map.tilesets.push_back({std::string{layer.text("identifier")}});
    const auto side = static_cast<float>(layer.integer("gridSize", pixel_side));
    for (const auto& [number, value] : by_value) {
        const Result<std::size_t> picture = builder_.atlas.add(Bitmap{{1, 1}, value.color("color")});
        if (!builder_.add_tile(value, static_cast<std::uint32_t>(number), picture, {1, 1})) return;
        builder_.map.tiles.back().class_name = value.text("identifier");
        builder_.map.tiles.back().tile.size = {side, side};
    }
}

}  // namespace tierline::detail
