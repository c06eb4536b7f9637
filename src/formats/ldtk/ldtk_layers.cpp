#include "formats/ldtk/ldtk_layers.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/math.hpp"
#include "formats/ldtk/ldtk_tilesets.hpp"
#include "formats/map/cell_values.hpp"
#include "formats/map/read_properties.hpp"

namespace tierline::detail {
namespace {

float read_share(Node node, std::string_view key) {
    return clamp_fraction(static_cast<float>(node.number(key, 1)));
}

/// Puts tiles into a layer in their order of drawing: each in its cell if nothing lies there yet, or else stacked.
class TileStacker {
public:
    explicit TileStacker(MapLayer& layer) : layer_(layer), taken_(layer.blocks[0].tiles.size()) {}

    void add(const StackedTile& tile, int side) {
        CellBlock& block = layer_.blocks[0];
        const double cell = layer_.grid.cell_size.width;
        const Cell first{floor_to_int(tile.corner.x / cell), floor_to_int(tile.corner.y / cell)};
        const bool fills_cell = side == cell && tile.corner.x == first.x * cell && tile.corner.y == first.y * cell;
        const int span = ceil_to_int(side / cell) + (fills_cell ? 0 : 1);
        const IntRect touched = intersection({first.x, first.y, span, span}, block.area);
        const auto place = [&](int x, int y) {
            return static_cast<std::size_t>(y) * static_cast<std::size_t>(block.area.width) +
                   static_cast<std::size_t>(x);
        };
        if (fills_cell && tile.opacity == 1 && !touched.empty() && !taken_[place(first.x, first.y)]) {
            block.tiles[place(first.x, first.y)] = tile.tile;
        } else {
            layer_.stacked.push_back(tile);
        }
        // A layer's tiles have one size. If it is not the cell's, all are stacked, and none need be noted.
        if (side != cell) return;
        for (int y = touched.y; y < touched.y + touched.height; ++y) {
            for (int x = touched.x; x < touched.x + touched.width; ++x) taken_[place(x, y)] = true;
        }
    }

private:
    MapLayer& layer_;
    std::vector<bool> taken_;
};

/// What a level's layers take from their definitions.
struct LayerDefinition {
    Vec2 parallax{};
    bool parallax_scales = false;
    Vec2 tile_pivot{};
    std::optional<int> tileset{};
};

std::optional<int> read_uid(Node node, std::string_view key) {
    return node[key] ? std::optional{node.integer(key, any_int)} : std::nullopt;
}

class LdtkLayers {
public:
    LdtkLayers(MapBuilder& builder, Node project)
        : builder_(builder), project_file_(project.file()), tilesets_(builder, project["defs"]) {
        for (const Node layer : project["defs"].list("layers")) {
            // Before LDtk 0.6 a layer's instances did not name its tileset.
            const std::optional<int> tileset =
                read_uid(layer, layer["tilesetDefUid"] ? "tilesetDefUid" : "autoTilesetDefUid");
            definitions_[layer.integer("uid", any_int)] = {layer.vec2("parallaxFactorX", "parallaxFactorY"),
                                                           layer.flag("parallaxScaling"),
                                                           layer.vec2("tilePivotX", "tilePivotY"), tileset};
        }
    }

    void read(Node node) {
        const int uid = node.integer("layerDefUid", any_int);
        const LayerDefinition& definition = definitions_[uid];
        const int side = node.integer("__gridSize", pixel_side);
        MapLayer layer{
            .name = std::string{node.text("__identifier")},
            .visible = node.flag("visible", true),
            .offset = node.vec2("__pxTotalOffsetX", "__pxTotalOffsetY", node.vec2("pxOffsetX", "pxOffsetY")),
            .tint = white.faded(read_share(node, "__opacity")),
            .parallax = Vec2{1, 1} - definition.parallax,
            .grid = {.cell_size = {side, side}},
        };
        if (definition.parallax_scales && definition.parallax.x != 0) {
            node.warn("the parallax scaling of the layer " + quote(layer.name) + " is not drawn");
        }
        const std::string_view type = node.text("__type");
        if (type == "Entities") {
            layer.kind = MapLayer::Kind::objects;
            read_entities(node, layer);
        } else if (type == "Tiles" || type == "AutoLayer" || type == "IntGrid") {
            read_cells(node, uid, layer);
        } else {
            node.warn(quote(type) + " is not a kind of layer, and is passed over");
            return;
        }
        if (node.accept(builder_.objects.spend(1))) builder_.map.layers.push_back(std::move(layer));
    }

private:
    void read_entities(Node node, MapLayer& layer) {
        const std::vector<Node> entities = node.list("entityInstances");
        if (!node.accept(builder_.objects.spend(std::ssize(entities)))) return;
        for (const Node entity : entities) {
            const Vec2 at = entity.pair("px") + layer.offset;
            const Vec2 size = entity.vec2("width", "height", to_vec2(layer.grid.cell_size));
            MapObject& object = layer.objects.emplace_back(MapObject{
                .id = std::string{entity.text("iid")},
                .name = std::string{entity.text("__identifier")},
                .class_name = std::string{entity.text("__identifier")},
                .position = {at.x, at.y, 0},
                .corner = entity["__pivot"] ? Vec2{} - times(size, entity.pair("__pivot")) : Vec2{},
                .size = size,
                .tile = tilesets_.icon(entity["__tile"]),
                .sort_point = {at.x, at.y, 0},
                .properties = read_ldtk_fields(builder_.load, entity, project_file_),
            });
            if (builder_.load.failed()) return;
            Property tags{"__tags", "Array<String>"};
            for (const Node tag : entity["__tags"].children()) {
                tags.members.list.push_back({"", "String", std::string{tag.text()}});
            }
            if (!tags.members.list.empty()) object.properties.list.push_back(std::move(tags));
        }
    }

    void read_cells(Node node, int uid, MapLayer& layer) {
        const IntRect area{0, 0, node.integer("__cWid", cell_count), node.integer("__cHei", cell_count)};
        if (builder_.load.failed() || !builder_.spend_cells(node, area)) return;
        const std::size_t count = static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height);
        layer.blocks.push_back({area, std::vector<TileRef>(count)});

        const bool has_values = node.text("__type") == "IntGrid";
        if (has_values) read_values(node, layer);
        const LayerDefinition& definition = definitions_[uid];
        const std::optional<int> own = read_uid(node, "__tilesetDefUid");
        if (const std::optional<int> tileset = own ? own : definition.tileset) {
            read_tiles(node, *tileset, definition.tile_pivot, layer);
        } else if (has_values) {
            layer.kind = MapLayer::Kind::values;
            layer.exported = false;
            std::ranges::transform(layer.values, layer.blocks[0].tiles.begin(), [&](std::int32_t value) {
                return value > 0 ? tilesets_.color_of(uid, static_cast<std::uint32_t>(value)) : TileRef{};
            });
        }
    }

    static void read_values(Node node, MapLayer& layer) {
        const CellBlock& block = layer.blocks[0];
        if (node["intGridCsv"] || !node["intGrid"]) {
            const auto values = read_cell_values(node.require("intGridCsv"), {block.area.width, block.area.height});
            layer.values.assign(values.begin(), values.end());
            return;
        }
        // Before LDtk 0.8: only the filled cells, with values from 0.
        layer.values.resize(block.tiles.size());
        for (const Node cell : node.list("intGrid")) {
            const auto place = static_cast<std::size_t>(cell.integer("coordId", any_count));
            if (place < layer.values.size()) layer.values[place] = cell.integer("v", any_int) + 1;
        }
    }

    void read_tiles(Node node, int tileset_uid, Vec2 pivot, MapLayer& layer) {
        const bool painted = node.text("__type") == "Tiles";
        const std::vector<Node> tiles = node.list(painted ? "gridTiles" : "autoLayerTiles");
        const LdtkTileset* tileset = tiles.empty() ? nullptr : usable_tileset(node, tileset_uid);
        if (tileset == nullptr) return;

        const int side = tileset->grid.size.width;
        const Vec2 cell = to_vec2(layer.grid.cell_size);
        const Vec2 spare = cell - to_vec2(tileset->grid.size);
        TileStacker stacker{layer};
        for (const Node placed : tiles) {
            TileRef tile = tileset->tile_at(placed.pair("src"));
            const auto flips = static_cast<unsigned>(placed.integer("f", {0, 3}, 0));
            tile.mirror_x = (flips & 1U) != 0;
            tile.mirror_y = (flips & 2U) != 0;
            // A tile of another size than the cell is mirrored about the cell's middle.
            const Vec2 own = painted ? pivot : Vec2{};
            const Vec2 share{tile.mirror_x ? 1 - own.x : own.x, tile.mirror_y ? 1 - own.y : own.y};
            const Vec2 corner = placed.pair("px") + times(spare, share) + times(cell, pivot - own);
            if (builder_.load.failed()) return;
            if (tile.index == 0) {
                placed.warn("the tileset has no tile at " + quote(placed["src"].text()));
            } else {
                stacker.add({corner, tile, read_share(placed, "a")}, side);
            }
        }
        if (!node.accept(builder_.objects.spend(std::ssize(layer.stacked)))) layer.stacked.clear();
    }

    /// Null, after an error or a warning, if a layer cannot draw from it.
    [[nodiscard]] const LdtkTileset* usable_tileset(Node layer, int uid) const {
        const LdtkTileset* tileset = tilesets_.find(uid);
        if (tileset == nullptr) {
            layer.fail("the project has no tileset with the uid " + std::to_string(uid), Code::not_found);
        } else if (const std::optional<Error>& trouble = tileset->trouble; !trouble) {
            return tileset;
        } else if (trouble->code == Code::ok) {
            layer.warn("the tileset of the layer " + quote(layer.text("__identifier")) +
                       " is not drawn: " + trouble->message);
        } else {
            tileset->definition["relPath"].fail(trouble->message, trouble->code);
        }
        return nullptr;
    }

    MapBuilder& builder_;
    std::string_view project_file_;
    LdtkTilesets tilesets_;
    std::map<int, LayerDefinition> definitions_;
};

}  // namespace

void read_ldtk_layers(MapBuilder& builder, Node project, Node level) {
    LdtkLayers layers{builder, project};
    std::vector<Node> nodes = level.list("layerInstances");
    std::ranges::reverse(nodes);
    for (const Node node : nodes) {
        if (!builder.load.failed()) layers.read(node);
    }
}

}  // namespace tierline::detail
