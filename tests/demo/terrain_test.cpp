#include "demo/terrain.hpp"

#include <string_view>

#include <gtest/gtest.h>

#include "demo/crowd.hpp"
#include "demo/deployment.hpp"

namespace tierline::demo {
namespace {

/// A map of 32-unit cells from rows of '.' for grass, '#' for a blocked tile and ' ' for nothing.
Map map_of(const std::vector<std::string_view>& rows) {
    Map map;
    map.cells = {0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    map.tiles.resize(3);
    map.tiles[2].properties.list.push_back({.name = "blocked", .value = true});
    CellBlock block{map.cells};
    for (const std::string_view row : rows) {
        for (const char cell : row)
            block.tiles.push_back({.index = static_cast<std::uint8_t>(std::string_view{" .#"}.find(cell))});
    }
    map.layers.push_back({.blocks = {block}});
    return map;
}

Map walled_map() {
    return map_of({".....#....",  //
                   ".....#....",  //
                   ".....#....",  //
                   "  ...#..##",  //
                   "  ......#.",  //
                   "........##"});
}

TEST(Terrain, AFlowLeadsAroundAWall) {
    const Terrain terrain{Survey{walled_map()}, false};
    const Vec3 goal{216, 8};
    const Flow flow{terrain, terrain.node_at(goal)};
    Vec3 at{136, 8};
    float lowest = 0;
    for (int step = 0; step < 200; ++step) {
        at = terrain.walk(at, flow.direction(terrain.node_at(at)) * 3);
        lowest = std::max(lowest, at.y);
    }
    EXPECT_LT(length(at - goal), 12);
    EXPECT_GE(lowest, 128);
}

TEST(Terrain, AStepSlidesAlongAWall) {
    const Terrain terrain{Survey{walled_map()}, false};
    EXPECT_EQ(terrain.walk({158, 20}, {4, 4}), (Vec3{158, 24}));
}

TEST(Terrain, NobodyStandsInAWallAVoidAPocketOrOffTheMap) {
    const Terrain terrain{Survey{walled_map()}, false};
    for (const Vec3 point : {Vec3{176, 16}, Vec3{16, 112}, Vec3{304, 144}, Vec3{-8, 16}, Vec3{1e9F, 0}}) {
        EXPECT_EQ(terrain.node_at(point), no_node) << point.x << ", " << point.y;
    }
}

TEST(Terrain, ACollisionLayerBlocksByItsShapes) {
    Map map = walled_map();
    map.layers.push_back({.name = "Collisions", .objects = {{.position = {32, 32}, .size = {32, 32}}}});
    const Terrain terrain{Survey{map}, false};
    EXPECT_EQ(terrain.node_at({48, 48}), no_node);
    EXPECT_NE(terrain.node_at({72, 48}), no_node);
}

TEST(Terrain, AnIntGridBlocksByItsValuesAndNotByItsTiles) {
    Map map = map_of(std::vector<std::string_view>(6, ".........."));
    map.layers[0].name = "Collisions";
    map.layers[0].values.resize(60);
    map.layers[0].values[11] = 1;
    const Terrain terrain{Survey{map}, false};
    EXPECT_EQ(terrain.node_at({48, 48}), no_node);
    EXPECT_NE(terrain.node_at({72, 48}), no_node);
}

TEST(Terrain, ArmiesTakeAMapsBlockedCellsBeforeTheyLeaveIt) {
    const Terrain terrain{Survey{map_of(std::vector<std::string_view>(6, "######"))}, false};
    EXPECT_EQ(terrain.nodes().size(), 12U * 12U);
    EXPECT_EQ(units_to_fit(terrain), 12U);
}

TEST(Terrain, EveryMapHasRoomForABattle) {
    Map vast = map_of({"."});
    vast.cells = {-1'000'000, -1'000'000, 2'000'000, 2'000'000};
    for (const Map& map : {Map{}, map_of({"."}), map_of({"##", "##"}), map_of({"  ", "  "}), vast}) {
        for (const bool keep_clear : {false, true}) {
            const Terrain terrain{Survey{map}, keep_clear};
            EXPECT_GE(terrain.nodes().size(), 100U);
            EXPECT_LE(terrain.area().width, 4096);
        }
    }
}

TEST(Crowd, FindsEachBodyInReachOnce) {
    std::vector<Body> bodies;
    bodies.reserve(400);
    for (int number = 0; number < 400; ++number) {
        bodies.push_back(
            {.at = {static_cast<float>(number * 37 % 340 - 20), static_cast<float>(number * 91 % 337 - 20)}});
    }
    Crowd crowd{{0, 0, 300, 300}};
    crowd.assign(bodies);
    for (const Vec2 centre : {Vec2{150, 150}, Vec2{-10, 0}, Vec2{299, 310}}) {
        const auto in_reach = [&](const Body& body) { return length(on_ground(body.at) - centre) <= 70; };
        std::ptrdiff_t found = 0;
        crowd.for_each_near(centre, 70, [&](const Body& body) { found += in_reach(body) ? 1 : 0; });
        EXPECT_GT(found, 0);
        EXPECT_EQ(found, std::ranges::count_if(bodies, in_reach));
    }
}

}  // namespace
}  // namespace tierline::demo
