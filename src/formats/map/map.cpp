#include <tierline/formats/map.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/map/map_builder.hpp"
#include "scene/tiles/tile_layer_access.hpp"

namespace tierline {
namespace {

/// A cell's place among the rows of an area.
std::optional<std::size_t> place_in(IntRect area, Cell cell) {
    const std::int64_t column = std::int64_t{cell.x} - area.x;
    const std::int64_t row = std::int64_t{cell.y} - area.y;
    if (column < 0 || row < 0 || column >= area.width || row >= area.height) return std::nullopt;
    return static_cast<std::size_t>(row * area.width + column);
}

}  // namespace

TileRef MapLayer::at(Cell cell) const {
    auto block = blocks.begin();
    if (blocks.size() > 1) {
        const auto corner = [](const CellBlock& one) { return std::pair{one.area.y, one.area.x}; };
        const std::pair wanted{detail::block_start(cell.y), detail::block_start(cell.x)};
        block = std::ranges::lower_bound(blocks, wanted, {}, corner);
    }
    if (block == blocks.end()) return {};
    const std::optional<std::size_t> place = place_in(block->area, cell);
    return place && *place < block->tiles.size() ? block->tiles[*place] : TileRef{};
}

std::int32_t MapLayer::value_at(Cell cell) const {
    const std::optional<std::size_t> place = blocks.empty() ? std::nullopt : place_in(blocks[0].area, cell);
    return place && *place < values.size() ? values[*place] : 0;
}

const MapLayer* Map::find_layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &MapLayer::name);
    return found != layers.end() ? &*found : nullptr;
}

TileRef Map::find_tile(std::string_view tileset, std::uint32_t id) const {
    const auto found = std::ranges::find(tilesets, tileset, &MapTileset::name);
    return detail::plain_tile(detail::tile_index(*this, static_cast<std::size_t>(found - tilesets.begin()), id));
}

TileSet Map::tile_set() const {
    std::vector<Tile> all(tiles.size());
    std::ranges::transform(tiles, all.begin(), &MapTile::tile);
    std::vector<std::uint64_t> origins(tiles.size());
    std::ranges::transform(tiles, origins.begin(), [&](const MapTile& tile) { return detail::origin_of(*this, tile); });
    return detail::TileLayerAccess::with_origins(std::move(all), std::move(origins));
}

Result<TerrainSet> Map::terrain_set(std::string_view name) const {
    const auto found = std::ranges::find(terrain_sets, name, &MapTerrainSet::name);
    if (found != terrain_sets.end()) return found->set;
    return Error{Code::not_found, "the map has no terrain set " + detail::quote(name) + "; it has " +
                                      detail::some_names(terrain_sets, &MapTerrainSet::name)};
}

Vec3 Map::centre_of(Cell cell) const {
    const Rect bounds = grid.bounds(cell);
    return projection.unproject({bounds.x + bounds.width / 2, bounds.y + bounds.height / 2});
}

Cell Map::cell_at(Vec3 point) const {
    return grid.cell_at(projection.project({point.x, point.y, 0}) - Projected{});
}

}  // namespace tierline
