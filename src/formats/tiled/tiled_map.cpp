#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/math.hpp"
#include "formats/map/read_properties.hpp"
#include "formats/tiled/tiled_cells.hpp"
#include "formats/tiled/tiled_objects.hpp"

namespace tierline::detail {
namespace {

using GridShape = TileGrid::Shape;

TileGrid read_grid(Node map) {
    TileGrid grid;
    grid.cell_size = {map.integer("tilewidth", pixel_side), map.integer("tileheight", pixel_side)};
    const std::string_view orientation = map.text("orientation", "orthogonal");
    if (orientation == "isometric") {
        grid.shape = GridShape::isometric;
    } else if (orientation == "staggered" || orientation == "hexagonal") {
        grid.shape = orientation == "staggered" ? GridShape::staggered : GridShape::hexagonal;
        grid.stagger_columns = map.text("staggeraxis") == "x";
        grid.stagger_even = map.text("staggerindex") == "even";
        if (orientation == "hexagonal") grid.hex_side = map.integer("hexsidelength", {0, max_image_side}, 0);
        if (std::min(grid.cell_size.width, grid.cell_size.height) < 2)
            map.fail("a staggered cell needs two pixels each way");
    } else if (orientation == "orthogonal" || orientation == "oblique") {
        if (orientation == "oblique") map.warn("the skew of an oblique map is not drawn");
        grid.right_to_left = map.text("renderorder").starts_with("left");
        grid.bottom_to_top = map.text("renderorder").ends_with("up");
    } else {
        map.fail("the orientation " + quote(orientation) + " is unknown", Code::unsupported);
    }
    return grid;
}

/// The cells around all that an infinite map holds.
IntRect filled_cells(const std::vector<MapLayer>& layers) {
    Cell first{max_cell_distance, max_cell_distance};
    Cell end{-max_cell_distance, -max_cell_distance};
    for (const MapLayer& layer : layers) {
        for (const auto& [area, tiles] : layer.blocks) {
            first = {std::min(first.x, area.x), std::min(first.y, area.y)};
            end = {std::max(end.x, area.x + area.width), std::max(end.y, area.y + area.height)};
        }
    }
    return first.x < end.x ? IntRect{first.x, first.y, end.x - first.x, end.y - first.y} : IntRect{0, 0, 1, 1};
}

/// An area in the pixels of Tiled's own picture.
struct PixelArea {
    std::int64_t x = 0, y = 0, width = 0, height = 0;
};

PixelArea pixel_area(const TileGrid& grid, IntRect cells) {
    const std::int64_t width = grid.cell_size.width;
    const std::int64_t height = grid.cell_size.height;
    if (grid.shape == GridShape::orthogonal) {
        return {cells.x * width, cells.y * height, cells.width * width, cells.height * height};
    }
    if (grid.shape == GridShape::isometric) {
        const std::int64_t first = cells.x + cells.y;
        const std::int64_t side = cells.width + cells.height;
        return {first * width / 2, first * height / 2, side * width / 2, side * height / 2};
    }
    if (grid.stagger_columns) {
        TileGrid rows = grid;
        rows.stagger_columns = false;
        std::swap(rows.cell_size.width, rows.cell_size.height);
        const PixelArea area = pixel_area(rows, {cells.y, cells.x, cells.height, cells.width});
        return {area.y, area.x, area.height, area.width};
    }
    const std::int64_t half_width = width / 2;
    const std::int64_t tip = (height / 2 * 2 - grid.hex_side) / 2;
    const std::int64_t step = tip + grid.hex_side;
    return {cells.x * half_width * 2, cells.y * step,
            cells.width * half_width * 2 + (cells.height > 1 ? half_width : 0), cells.height * step + tip};
}

Blend read_blend(Node layer, Blend inherited) {
    const std::string_view mode = layer.text("mode", "normal");
    if (mode == "add") return Blend::additive;
    if (mode == "multiply") return Blend::multiply;
    if (mode != "normal") layer.warn("the blend mode " + quote(mode) + " is drawn as normal");
    return inherited;
}

/// What a layer takes from the groups around it, before any rounding.
struct LayerTotals {
    std::optional<std::size_t> group{};
    bool visible = true;
    Vec2 offset{};
    Vec2 parallax{1, 1};
    std::array<double, 4> tint{1, 1, 1, 1};
    Blend blend = Blend::normal;

    [[nodiscard]] LayerTotals with(Node layer, bool is_image) const {
        LayerTotals totals = *this;
        totals.visible = visible && layer.flag("visible", true);
        // Old versions of Tiled gave an image layer's offset as its position.
        const bool by_position = is_image && !layer["offsetx"] && !layer["offsety"];
        totals.offset = offset + (by_position ? layer.vec2("x", "y") : layer.vec2("offsetx", "offsety"));
        totals.parallax = times(parallax, layer.vec2("parallaxx", "parallaxy", {1, 1}));
        if (std::max(std::abs(totals.parallax.x), std::abs(totals.parallax.y)) > static_cast<float>(largest_number)) {
            layer.fail("the parallax factor is past the limit of a billion", Code::limit);
        }
        const auto [r, g, b, a] = layer.straight_color("tintcolor", white);
        const double opacity = std::clamp(layer.number("opacity", 1), 0.0, 1.0);
        totals.tint = {tint[0] * r / 255, tint[1] * g / 255, tint[2] * b / 255, tint[3] * opacity * a / 255};
        totals.blend = read_blend(layer, blend);
        return totals;
    }

    [[nodiscard]] Color premultiplied_tint() const {
        const auto channel = [this](double share) {
            return static_cast<std::uint8_t>(floor_to_int(share * tint[3] * 255 + 0.5));
        };
        return {channel(tint[0]), channel(tint[1]), channel(tint[2]), channel(1)};
    }
};

std::optional<MapLayer::Kind> kind_of(Node layer) {
    const std::string_view type = layer.is_xml() ? layer.name() : layer.text("type");
    if (type == "layer" || type == "tilelayer") return MapLayer::Kind::tiles;
    if (type == "objectgroup") return MapLayer::Kind::objects;
    if (type == "imagelayer") return MapLayer::Kind::image;
    if (type == "group") return MapLayer::Kind::group;
    if (!layer.is_xml() || (type != "properties" && type != "tileset" && type != "editorsettings")) {
        layer.warn(quote(type) + " is not a kind of layer, and is passed over");
    }
    return std::nullopt;
}

class TiledLayers {
public:
    TiledLayers(MapBuilder& builder, Node map, float origin_x)
        : builder_(builder), tilesets_(builder, map), infinite_(map.flag("infinite")), origin_x_(origin_x) {}

    void read_all(Node holder, const LayerTotals& outer) {
        for (const Node node : holder.is_xml() ? holder.children() : holder.list("layers")) {
            if (builder_.load.failed()) return;
            if (node.kind() != NodeKind::object) continue;
            if (const std::optional<MapLayer::Kind> kind = kind_of(node)) read_layer(node, *kind, outer);
        }
    }

    [[nodiscard]] const TiledTilesets& tilesets() const { return tilesets_; }
    /// Around the origin and every layer's offset.
    [[nodiscard]] const Edges& offsets() const { return offsets_; }

private:
    void read_layer(Node node, MapLayer::Kind kind, const LayerTotals& outer) {
        if (!node.accept(builder_.objects.spend(1))) return;
        LayerTotals totals = outer.with(node, kind == MapLayer::Kind::image);
        MapLayer& layer = builder_.map.layers.emplace_back(MapLayer{
            .kind = kind,
            .name = std::string{node.text("name")},
            .class_name = std::string{node.text("class")},
            .group = outer.group,
            .visible = totals.visible,
            .offset = {std::floor(totals.offset.x + 0.5F), std::floor(totals.offset.y + 0.5F)},
            .tint = totals.premultiplied_tint(),
            .parallax = totals.parallax,
            .blend = totals.blend,
            .properties = read_tiled_properties(builder_.load, node),
            .grid = builder_.map.grid,
        });
        if (kind == MapLayer::Kind::group) {
            totals.group = builder_.map.layers.size() - 1;
            read_all(node, totals);
            return;
        }
        offsets_.add(totals.offset);
        if (kind == MapLayer::Kind::tiles) layer.blocks = read_tiled_cells(builder_, tilesets_, node, infinite_);
        if (kind == MapLayer::Kind::objects) layer.objects = objects_.read(node, totals.offset);
        if (kind == MapLayer::Kind::image) read_image(node, layer);
    }

    void read_image(Node node, MapLayer& layer) {
        layer.repeat_x = node.flag("repeatx");
        layer.repeat_y = node.flag("repeaty");
        layer.image.pivot = {origin_x_, 0};
        std::optional<Cut> cut = read_tiled_image(builder_, node);
        if (!cut) return;
        // A small picture is repeated here, once, rather than as a great many quads in every frame.
        const auto widened = [](int side, bool repeats) {
            constexpr int least = 128;
            return repeats ? (least + side - 1) / side * side : side;
        };
        cut->repeat_over = {0, 0, widened(cut->area.width, layer.repeat_x), widened(cut->area.height, layer.repeat_y)};
        builder_.layer_pictures.emplace_back(builder_.map.layers.size() - 1, node.take(builder_.atlas.add(*cut)));
    }

    MapBuilder& builder_;
    TiledTilesets tilesets_;
    TiledObjects objects_{builder_, tilesets_};
    bool infinite_;
    float origin_x_;
    Edges offsets_{0, 0, 0, 0};
};

}  // namespace

void read_tiled_map(MapBuilder& builder, Node root, std::optional<Vec2> in_world) {
    Map& map = builder.map;
    map.grid = read_grid(root);
    map.cells = {0, 0, root.integer("width", cell_count), root.integer("height", cell_count)};
    if (builder.load.failed()) return;

    // Tiled's pixels begin at the left corner of an isometric map, and ours at its top corner.
    float origin_x = 0;
    if (map.grid.shape == GridShape::isometric) {
        const Vec2 cell = to_vec2(map.grid.cell_size);
        map.projection = Projection::isometric(cell.y / cell.x);
        origin_x = std::floor(static_cast<float>(map.cells.height) * cell.x / 2);
    }
    map.background = root.color("backgroundcolor");
    map.parallax_origin = Projected{-origin_x, 0} + root.vec2("parallaxoriginx", "parallaxoriginy");
    map.class_name = root.text("class");
    map.properties = read_tiled_properties(builder.load, root);

    TiledLayers layers{builder, root, origin_x};
    layers.read_all(root, {});
    // A map with no layers is loaded for its tiles alone.
    if (map.layers.empty()) layers.tilesets().fail_if_any_lost();
    if (root.flag("infinite")) map.cells = filled_cells(map.layers);

    const PixelArea area = pixel_area(map.grid, map.cells);
    if (in_world) map.level_position = map.projection.unproject(Projected{origin_x, 0} + *in_world);
    // Tiled's picture of a world has no room for its layers' offsets.
    const Edges offsets = in_world ? Edges{0, 0, 0, 0} : layers.offsets();
    const Edges margins{std::ceil(-offsets.left), std::ceil(-offsets.top), std::ceil(offsets.right),
                        std::ceil(offsets.bottom)};
    map.canvas = {static_cast<float>(area.x) - origin_x - margins.left, static_cast<float>(area.y) - margins.top,
                  static_cast<float>(area.width) + margins.left + margins.right,
                  static_cast<float>(area.height) + margins.top + margins.bottom};
}

}  // namespace tierline::detail
