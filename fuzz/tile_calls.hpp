#pragma once

#include <vector>

#include <tierline/scene.hpp>
#include <tierline/terrain.hpp>

#include "input.hpp"

namespace fuzz {

/// Paints a cell with one of a set's terrains, or erases it. A cell that was painted must then have that terrain.
inline void paint_some_terrain(Input& input, const tierline::TerrainSet& set, tierline::TileLayer& layer,
                               tierline::Cell cell) {
    const int terrain = input.between(0, static_cast<int>(set.names().size()));
    const tierline::TileRef before = layer.at(cell);
    const tierline::Status status = terrain == 0
                                        ? set.erase(layer, cell)
                                        : set.paint(layer, cell, set.names()[static_cast<std::size_t>(terrain - 1)]);
    check(status || layer.at(cell) == before);
    check(!status || terrain == 0 || !set.at(layer, cell).empty());
}

inline tierline::TerrainSet some_terrain_set(Input& input) {
    using namespace tierline;
    std::vector<TerrainTile> tiles(static_cast<std::size_t>(input.between(0, 12)));
    for (std::uint32_t index = 0; index < tiles.size(); ++index) {
        tiles[index] = {{(index + 1) & 15U}, {}, input.one_in(4) ? input.number() : 1};
        const int digits = input.between(0, 6560);
        for (int side = 0, power = 1; side < 8; ++side, power *= 3)
            tiles[index].terrains[static_cast<std::size_t>(side)] = static_cast<std::uint8_t>(digits / power % 3);
    }
    const Result<TerrainSet> set = TerrainSet::make(input.up_to(TerrainSet::Kind::mixed), {"a", "b"}, tiles);
    return set ? *set : TerrainSet{};
}

/// Makes some calls to a tile layer, which may have ended.
inline void call_tiles(Input& input, tierline::Scene& scene, tierline::Handle<tierline::TileLayer> tiles,
                       const tierline::Fog& fog) {
    using namespace tierline;
    const View view{
        .viewport = {0, 0, 200, 200}, .zoom = input.number(0.125F), .fog = input.one_in(2) ? &fog : nullptr};
    check(!cell_at(scene, tiles, view, {input.number(), input.number()}) || scene.alive(tiles));
    TileLayer* layer = scene.get(tiles);
    if (layer == nullptr) return;
    const auto some_cell = [&] { return Cell{input.between(-2, 2), input.between(-2, 2)}; };
    const Cell cell = some_cell();
    const CellLook look{input.color(), input.color(), input.number()};
    check(!layer->set_look(cell, look) || layer->look_at(cell) == look);
    if (!input.one_in(2)) return;
    const TerrainSet set = some_terrain_set(input);
    for (int count = input.between(1, 8); count > 0; --count) paint_some_terrain(input, set, *layer, some_cell());
}

}  // namespace fuzz
