#include <variant>

#include "support.hpp"

namespace formats_test {
namespace {

class Ldtk : public Files {
protected:
    Result<Map> level(const std::string& name = {}) { return map_at(project, name); }
    void edit(std::string_view from, std::string_view to) {
        std::string edited = replaced(bytes_of(project), from, to);
        files[project] = std::move(edited);
    }

    const std::string project = "ldtk/worlds.ldtk";
};

TEST_F(Ldtk, LevelsAreFoundByNameWorldOrIid) {
    const Map first = must(level());
    EXPECT_EQ(first.warnings, Rows{});
    EXPECT_EQ(first.levels, (Rows{"Upper/Gate", "Upper/Yard", "Lower/Gate"}));
    EXPECT_EQ(first.level, "Upper/Gate");
    EXPECT_EQ(must(level("Yard")).level_position, (Vec3{6, 0, 0}));
    EXPECT_EQ(must(level("g-2")).level, "Lower/Gate");
    EXPECT_TRUE(is_error(level("Roof").error(), Code::not_found, {"\"Roof\"", "\"Upper/Yard\""}));
}

TEST_F(Ldtk, AnExternalLevelTakesItsPathsFromTheProject) {
    const Map map = must(level("Lower/Gate"));
    EXPECT_EQ(map.level_position, (Vec3{-40, 24, 0}));
    EXPECT_EQ(map.properties.text("music"), "ldtk/cave.ogg");
    EXPECT_EQ(map.layers.at(0).at({0, 0}), map.find_tile("Letters", 3));
    edit("worlds/Gate.ldtkl", "worlds.ldtk");
    EXPECT_TRUE(is_error(level("g-2").error(), Code::bad_data, {"includes itself"}));
}

TEST_F(Ldtk, LayersComeFromTheBottomUp) {
    const Map map = must(level());
    ASSERT_EQ(map.layers.size(), 4U);
    EXPECT_EQ(map.layers[0].name, "Moss");
    EXPECT_EQ(map.layers[0].parallax, (Vec2{0.75F, 1}));
    EXPECT_EQ(map.layers[0].stacked.size(), 2U) << "the second lies over one that is off the grid";
    EXPECT_EQ(map.cells, (IntRect{0, 0, 3, 1}));
    EXPECT_EQ(map.canvas_color, color_of('Z'));
    const TileRef wall = map.find_layer("Walls")->at({0, 0});
    EXPECT_TRUE(wall.mirror_x);
    EXPECT_EQ(map.tiles[wall.index].properties.text("data"), "creaks");
    EXPECT_TRUE(map.tiles[wall.index].properties.flag("Wood"));
}

TEST_F(Ldtk, AnIntGridHasValuesAndTheirColours) {
    const Map map = must(level());
    const MapLayer& solid = *map.find_layer("Solid");
    EXPECT_EQ(solid.kind, MapLayer::Kind::values);
    EXPECT_FALSE(solid.exported);
    EXPECT_EQ(solid.values, (std::vector{5, 0, 5}));
    EXPECT_EQ(solid.value_at({2, 0}), 5);
    EXPECT_EQ(solid.value_at({3, 0}), 0);
    EXPECT_EQ(map.tiles[solid.at({2, 0}).index].class_name, "rock");
    edit("[5, 0, 5]", "[5, 0]");
    EXPECT_TRUE(is_error(level().error(), Code::bad_data, {"worlds.ldtk:33:", "3x1 takes 3"}));
}

TEST_F(Ldtk, EntitiesAndFieldsAreData) {
    const Map map = must(level());
    EXPECT_TRUE(map.properties.flag("dark"));
    const MapObject& door = map.find_layer("Things")->objects.at(0);
    EXPECT_EQ(door.class_name, "Door");
    EXPECT_EQ(door.position, (Vec3{3, 2, 0}));
    EXPECT_EQ(door.corner, (Vec2{-2, -2}));
    EXPECT_EQ(rows_of(map.tiles[door.tile.index].tile.clip.frame(0)), (Rows{"ABEF", "CDGH"}));
    EXPECT_EQ(door.properties.find("to")->members.number("cy"), 17);
    EXPECT_EQ(door.properties.text("script"), "ldtk/door.lua");
    EXPECT_EQ(door.properties.find("__tags")->members.text(""), "exit");
    const std::vector<Property>& keys = door.properties.find("keys")->members.list;
    ASSERT_EQ(keys.size(), 4U);
    EXPECT_EQ(std::get<std::int64_t>(keys[1].value), 2);
    EXPECT_TRUE(std::holds_alternative<std::monostate>(keys[2].value));
    EXPECT_EQ(std::get<std::int64_t>(keys[3].value), 4);
}

TEST_F(Ldtk, TheProjectDecidesWhetherItsBackgroundIsExported) {
    EXPECT_TRUE(must(level("Yard")).layers.at(0).exported);
    edit(R"("externalLevels")", R"("simplifiedExport")");
    EXPECT_FALSE(must(level("Yard")).layers.at(0).exported);
    edit(R"("simplifiedExport": true)", R"("exportLevelBg": false)");
    EXPECT_EQ(must(level()).canvas_color, Color{});
}

TEST_F(Ldtk, ARepeatedBackgroundFillsTheLevel) {
    edit(R"("Cover")", R"("Repeat", "bgPivotX": 0.25)");
    EXPECT_EQ(rows_of(must(level("Yard")).layers.at(0).image), (Rows{"JEFIJEFI", "LGHKLGHK", "JEFIJEFI", "LGHKLGHK"}));
}

TEST_F(Ldtk, AMissingImageIsAnErrorOnlyWhereItIsDrawn) {
    edit(R"("relPath": "../images/tiles.png")", R"("relPath": "gone.png")");
    EXPECT_TRUE(is_error(level().error(), Code::not_found, {"worlds.ldtk:11:", "ldtk/gone.png"}));
    EXPECT_EQ(must(level("Yard")).warnings.size(), 1U);
}

}  // namespace
}  // namespace formats_test
