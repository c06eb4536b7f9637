// Tiles that join, against a model that knows each cell's terrain and finds neighbours on the screen.

#include <climits>
#include <set>

#include <tierline/random.hpp>
#include <tierline/terrain.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Sides = std::array<std::uint8_t, 8>;
using Kind = TerrainSet::Kind;

const std::array terrain_grids{TileGrid{},
                               TileGrid{TileGrid::Shape::isometric, {32, 16}},
                               TileGrid{TileGrid::Shape::staggered, {32, 16}},
                               TileGrid{TileGrid::Shape::staggered, {32, 16}, 0, true, true},
                               TileGrid{TileGrid::Shape::hexagonal, {32, 32}, 16, false, true},
                               TileGrid{TileGrid::Shape::hexagonal, {32, 32}, 16, true}};

Cell neighbour_on_screen(const TileGrid& grid, Cell cell, std::size_t way) {
    constexpr std::array<Vec2, 8> square{{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    const Rect bounds = grid.bounds(cell);
    const auto side = static_cast<float>(grid.hex_side);
    Vec2 step = square[way % 8] * bounds.width;
    if (grid.shape != TileGrid::Shape::orthogonal) {
        const auto [x, y] = square[way % 8];
        step = {(x - y) * (bounds.width + (grid.stagger_columns ? side : 0)) / 2,
                (x + y) * (bounds.height + (grid.stagger_columns ? 0 : side)) / 2};
    }
    return grid.cell_at(Vec2{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2} + step);
}

/// A set and a layer. A tile's index is its place in `tiles`, from 1.
struct Joined {
    explicit Joined(const TileGrid& grid = {}) : layer(grid, {}) {}

    void add(const Sides& sides, float weight = 1, std::uint8_t centre = 0) {
        tiles.push_back({{static_cast<std::uint32_t>(tiles.size() + 1) & TileRef::max_index}, sides, weight, centre});
    }
    /// Every mix of two terrains at the edges (0) or the corners (1), but those that it has.
    void add_all(std::size_t first_side, std::uint8_t under, std::uint8_t over) {
        for (unsigned bits = 0; bits < 16; ++bits) {
            Sides sides{};
            for (std::size_t at = 0; at < 4; ++at) sides[2 * at + first_side] = (bits >> at & 1U) != 0 ? over : under;
            if (std::ranges::count(tiles, sides, &TerrainTile::terrains) == 0) add(sides);
        }
    }
    /// The 47 tiles in which a corner only lies between two edges.
    void add_blob(std::uint8_t under, std::uint8_t over) {
        for (unsigned bits = 0; bits < 256; ++bits) {
            Sides sides{};
            for (std::size_t at = 0; at < 8; ++at) sides[at] = (bits >> at & 1U) != 0 ? over : under;
            const auto is_loose = [&](std::size_t at) {
                return sides[at] == over && (sides[at - 1] != over || sides[(at + 1) % 8] != over);
            };
            if (std::ranges::none_of(std::array<std::size_t, 4>{1, 3, 5, 7}, is_loose))
                add(sides, 1, bits == 0 ? over : 0);
        }
    }
    void make(Kind kind, std::vector<std::string> names) { set = *TerrainSet::make(kind, std::move(names), tiles); }
    void fill(std::string_view name) {
        TileLayer one{{}, {}};
        set.paint(one, {}, name);
        layer.set_block({-12, -12, 25, 25}, std::vector(625, one.at({})));
    }
    [[nodiscard]] Sides sides_at(Cell cell) const {
        return layer.at(cell).index != 0 ? tiles[layer.at(cell).index - 1U].terrains : Sides{};
    }
    /// Sides at which two neighbours differ.
    [[nodiscard]] int seams() const {
        int count = 0;
        for (int at = 0; at < 19 * 19; ++at) {
            const Cell cell{at % 19 - 9, at / 19 - 9};
            for (const std::size_t way : {0U, 2U}) {
                const Sides other = sides_at(neighbour_on_screen(layer.grid(), cell, way));
                for (const std::size_t turn : {7U, 8U, 9U})
                    count += sides_at(cell)[(way + turn) % 8] != other[(way + 20 - turn) % 8] ? 1 : 0;
            }
        }
        return count;
    }

    std::vector<TerrainTile> tiles;
    TerrainSet set;
    TileLayer layer;
};

Cell some_cell(Random& random) {
    return {static_cast<int>(random.below(7)) - 3, static_cast<int>(random.below(7)) - 3};
}

/// Paints and removes a line terrain at random. Its number is `over`, and what lies around it is `under`.
void expect_lines_as_modelled(Joined& joined, bool has_corners, std::uint8_t under, std::uint8_t over) {
    const TileGrid& grid = joined.layer.grid();
    const std::string name = joined.set.names()[over - 1U];
    if (under != 0) joined.fill(joined.set.names()[under - 1U]);
    std::set<std::pair<int, int>> model;
    const auto has = [&](Cell cell, std::size_t way) {
        const Cell other = neighbour_on_screen(grid, cell, way);
        return model.contains({other.x, other.y});
    };
    Random random{5};
    for (int step = 0; step < 150; ++step) {
        const Cell painted = some_cell(random);
        if (random.below(3) != 0) {
            ASSERT_TRUE(joined.set.paint(joined.layer, painted, name));
            model.emplace(painted.x, painted.y);
        } else {
            ASSERT_TRUE(under != 0 ? joined.set.paint(joined.layer, painted, joined.set.names()[under - 1U])
                                   : joined.set.erase(joined.layer, painted));
            model.erase({painted.x, painted.y});
        }
        for (int at = 0; at < 81; ++at) {
            const Cell cell{at % 9 - 4, at / 9 - 4};
            const bool is_line = model.contains({cell.x, cell.y});
            Sides expected{};
            for (std::size_t side = 0; side < 8; side += has_corners ? 1 : 2) {
                const bool joins = has(cell, side) && (side % 2 == 0 || (has(cell, side - 1) && has(cell, side + 1)));
                expected[side] = is_line && joins ? over : under;
            }
            ASSERT_EQ(joined.sides_at(cell), expected) << "step " << step;
            ASSERT_EQ(joined.set.at(joined.layer, cell) == name, is_line);
            ASSERT_EQ(joined.layer.at(cell).index == 0, !is_line && under == 0);
        }
    }
}

TEST(TerrainModel, WallsJoinTheirFourNeighboursOnEveryGrid) {
    for (const TileGrid& grid : terrain_grids) {
        Joined walls{grid};
        walls.add_all(0, 0, 1);
        walls.make(Kind::edge, {"wall"});
        expect_lines_as_modelled(walls, false, 0, 1);

        Joined roads{grid};
        roads.add_all(0, 1, 2);
        roads.add({1, 0, 1, 0, 1, 0, 1, 0}, 1, 2);
        roads.make(Kind::edge, {"grass", "road"});
        expect_lines_as_modelled(roads, false, 1, 2);
    }
}

TEST(TerrainModel, BlobsJoinTheirEightNeighboursOnEveryGrid) {
    for (const TileGrid& grid : terrain_grids) {
        Joined alone{grid};
        alone.add_blob(0, 1);
        alone.make(Kind::mixed, {"rock"});
        expect_lines_as_modelled(alone, true, 0, 1);

        Joined on_floor{grid};
        on_floor.add_blob(2, 1);
        on_floor.add({2, 2, 2, 2, 2, 2, 2, 2});
        on_floor.make(Kind::mixed, {"rock", "floor"});
        expect_lines_as_modelled(on_floor, true, 2, 1);
    }
}

TEST(TerrainModel, AreasChangeOnlyTheCornersOfThePaintedCell) {
    for (const TileGrid& grid : terrain_grids) {
        Joined lake{grid};
        lake.add_all(1, 0, 1);
        std::erase_if(lake.tiles, [](const TerrainTile& tile) { return tile.terrains == Sides{}; });
        for (std::uint32_t index = 0; index < 15; ++index) lake.tiles[index].tile = {(index + 1) & 31U};
        lake.make(Kind::corner, {"water"});
        Random random{6};
        for (int step = 0; step < 100; ++step) {
            const Cell cell = some_cell(random);
            const Cell beyond = neighbour_on_screen(grid, neighbour_on_screen(grid, cell, 2), 2);
            const TileRef before = lake.layer.at(beyond);
            const bool is_wet = random.below(2) == 0;
            ASSERT_TRUE(is_wet ? lake.set.paint(lake.layer, cell, "water") : lake.set.erase(lake.layer, cell));
            ASSERT_EQ(lake.sides_at(cell), (is_wet ? Sides{0, 1, 0, 1, 0, 1, 0, 1} : Sides{}));
            ASSERT_EQ(lake.layer.at(beyond), before);
            ASSERT_EQ(lake.seams(), 0);
        }
    }
}

TEST(TerrainModel, OtherTerrainsComeBetweenThoseThatHaveNoBorder) {
    for (const TileGrid& grid : terrain_grids) {
        Joined coast{grid};
        coast.add_all(1, 1, 2);
        coast.add_all(1, 2, 3);
        // Many tilesets have no tile for two opposite corners.
        for (TerrainTile& tile : coast.tiles) {
            const Sides& sides = tile.terrains;
            if (sides[1] == sides[5] && sides[3] == sides[7] && sides[1] != sides[3]) tile.weight = 0;
        }
        coast.make(Kind::corner, {"grass", "sand", "water"});
        coast.fill("grass");
        Random random{7};
        for (int step = 0; step < 150; ++step) {
            const Cell cell = some_cell(random);
            const std::string& name = coast.set.names()[random.below(3)];
            ASSERT_TRUE(coast.set.paint(coast.layer, cell, name)) << step;
            ASSERT_EQ(coast.set.at(coast.layer, cell), name);
            ASSERT_EQ(coast.seams(), 0);
        }
    }
}

TEST(TerrainModel, APaintStaysNearWhereThreeTerrainsMeetAndNoTileHasThree) {
    Joined land;
    land.add_all(1, 1, 2);
    land.add_all(1, 2, 3);
    land.add_all(1, 1, 3);
    land.make(Kind::corner, {"grass", "sand", "water"});
    land.fill("grass");
    Random random{3};
    for (int step = 0; step < 100; ++step) {
        const Cell cell = some_cell(random);
        const auto far_tiles = [&] {
            std::vector<TileRef> tiles;
            for (int at = 0; at < 41 * 41; ++at) {
                const Cell way{at % 41 - 20, at / 41 - 20};
                if (std::max(std::abs(way.x), std::abs(way.y)) > 4)
                    tiles.push_back(land.layer.at({cell.x + way.x, cell.y + way.y}));
            }
            return tiles;
        };
        const std::vector<TileRef> before = far_tiles();
        ASSERT_TRUE(land.set.paint(land.layer, cell, land.set.names()[random.below(3)])) << step;
        ASSERT_TRUE(far_tiles() == before) << step;
        ASSERT_EQ(land.seams(), 0);
    }
}

TEST(Terrain, TheSeedAndTheWeightsChooseAndATileThatFitsStays) {
    Joined field;
    const Sides grass{0, 1, 0, 1, 0, 1, 0, 1};
    for (const float weight : {3.F, 1.F, 0.F}) field.add(grass, weight);
    field.make(Kind::corner, {"grass"});
    const auto sown = [&](std::uint64_t seed, int way) {
        TileLayer layer{{}, {}};
        for (int x = 0; x < 400; ++x) field.set.paint(layer, {way > 0 ? x : 399 - x, 0}, "grass", seed);
        std::string row;
        for (int x = 0; x < 400; ++x) {
            field.set.paint(layer, {x, 0}, "grass", 99);
            row += static_cast<char>('0' + layer.at({x, 0}).index);
        }
        EXPECT_EQ(layer.at({0, 1}).index, 0U) << "a set with no border to \"none\" leaves empty cells alone";
        return row;
    };
    EXPECT_EQ(sown(1, 1), sown(1, -1));
    EXPECT_NE(sown(1, 1), sown(2, 1));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(sown(1, 1), '1')), 300, 30);
    EXPECT_EQ(sown(1, 1).find('3'), std::string::npos);
}

TEST(Terrain, AWallWithNoPostShowsAnEndAndStillJoinsLater) {
    Joined walls;
    walls.add_all(0, 0, 1);
    walls.tiles[0].weight = 0;
    walls.make(Kind::edge, {"wall"});
    walls.layer.set({1, 0}, {99});
    EXPECT_TRUE(walls.set.paint(walls.layer, {0, 0}, "wall"));
    EXPECT_EQ(std::ranges::count(walls.sides_at({0, 0}), 1), 1);
    EXPECT_TRUE(walls.set.paint(walls.layer, {0, 1}, "wall"));
    EXPECT_EQ(walls.sides_at({0, 0}), (Sides{0, 0, 0, 0, 1}));
    EXPECT_TRUE(walls.set.erase(walls.layer, {1, 0}));
    EXPECT_EQ(walls.layer.at({1, 0}).index, 99U) << "it is not of the set";
}

TEST(Terrain, RefusesAndThenChangesNothing) {
    Joined apart;
    apart.add({0, 1, 0, 1, 0, 1, 0, 1});
    apart.add({0, 2, 0, 2, 0, 2, 0, 2});
    apart.make(Kind::corner, {"grass", "lava"});
    apart.fill("grass");
    EXPECT_EQ(apart.set.paint(apart.layer, {}, "lava"), Code::unsupported);
    EXPECT_EQ(apart.set.paint(apart.layer, {}, "Lava"), Code::not_found);
    EXPECT_EQ(apart.set.paint(apart.layer, {INT_MIN, 0}, "lava"), Code::limit);
    EXPECT_EQ(apart.set.erase(apart.layer, {}), Code::unsupported);
    EXPECT_EQ(TerrainSet{}.paint(apart.layer, {}, ""), Code::not_found);
    EXPECT_EQ(apart.set.at(apart.layer, {}), "grass");
    EXPECT_EQ(apart.seams(), 0);

    EXPECT_EQ(TerrainSet::make(Kind::corner, {"grass"}, apart.tiles).error().message,
              "the tile with index 2 has a terrain with no name");
    EXPECT_FALSE(TerrainSet::make(Kind::corner, {"a", "a"}, apart.tiles));
    apart.tiles[1].tile = apart.tiles[0].tile;
    EXPECT_FALSE(TerrainSet::make(Kind::corner, {"a", "b"}, apart.tiles));
}

}  // namespace
}  // namespace tierline::test
