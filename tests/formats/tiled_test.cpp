#include <chrono>
#include <variant>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

/// The same map in XML and in JSON.
class EitherSyntax : public Files, public testing::WithParamInterface<const char*> {
protected:
    Map open(const std::string& name) { return must(map_at("tiled/" + name + "." + GetParam())); }
};
INSTANTIATE_TEST_SUITE_P(Tiled, EitherSyntax, testing::Values("tmx", "tmj"),
                         [](const auto& run) { return std::string{run.param}; });

TEST_P(EitherSyntax, EveryEncodingGivesTheSameCells) {
    if (!has_part("ZSTD")) GTEST_SKIP() << "this build has no zstd";
    const Map map = open("encodings");
    EXPECT_GE(map.layers.size(), 5U);
    for (const MapLayer& layer : map.layers) {
        EXPECT_EQ(layer.blocks.at(0).tiles, (std::vector<TileRef>{{1}, {2}, {}, {.index = 3, .mirror_x = true}}))
            << layer.name;
    }
}

TEST_P(EitherSyntax, PropertiesKeepTheirTypes) {
    const Map map = open("town");
    EXPECT_EQ(map.warnings, Rows{});
    EXPECT_EQ(map.class_name, "town");
    EXPECT_EQ(map.background, Color::rgb(0x102030));
    const Properties& own = map.properties;
    EXPECT_EQ(own.text("title"), "Café & 城");
    EXPECT_EQ(own.text("story"), "one\ntwo");
    EXPECT_EQ(std::get<std::int64_t>(own.find("seed")->value), 9007199254740993);
    EXPECT_EQ(std::get<double>(own.find("gravity")->value), 10);
    EXPECT_EQ(own.text("music"), "sound/theme.ogg");
    EXPECT_EQ(own.find("wind")->type, "Wind");
    EXPECT_EQ(own.find("wind")->members.number("speed"), 1.5);
    EXPECT_EQ(std::get<std::string>(own.find("waves")->members.list.at(1).value), "boss");
    EXPECT_EQ(own.number("title", -1), -1);
}

TEST_P(EitherSyntax, GroupsPassTheirSettingsDown) {
    const Map map = open("town");
    const MapLayer& road = *map.find_layer("road");
    EXPECT_EQ(road.group, 1U);
    EXPECT_EQ(road.offset, (Vec2{2, 0}));
    EXPECT_EQ(road.tint, (Color{128, 64, 0, 128}));
    EXPECT_EQ(road.parallax, (Vec2{0.25F, 1}));
    EXPECT_EQ(road.blend, Blend::additive);
    EXPECT_TRUE(road.grid.right_to_left && road.grid.bottom_to_top);
    EXPECT_EQ(map.canvas, (Rect{0, -1, 10, 7}));
}

TEST_P(EitherSyntax, TilesCarryTheirDetails) {
    const Map map = open("town");
    EXPECT_EQ(map.tilesets.size(), 2U) << "the template's tileset is the map's";
    const MapTile& crate = map.tiles[map.find_tile("letters", 1).index];
    EXPECT_EQ(crate.class_name, "crate");
    EXPECT_EQ(crate.shapes.at(0).size, (Vec2{2, 1}));
    EXPECT_EQ(crate.tile.sort_point, (Vec2{0.5F, 1}));
    EXPECT_EQ(crate.tile.box, (Box{{-1, -2, 0}, {3, 4, 5}}));
    EXPECT_EQ(map.tiles[map.find_tile("letters", 3).index].tile.clip.length(), 150ms);

    const TileRef part = map.find_layer("road")->at({0, 2});
    EXPECT_EQ(part, map.find_tile("parts", 9));
    EXPECT_EQ(rows_of(map.tiles[part.index].tile.clip.frame(0)), (Rows{"EFIJ", "GHKL"}));
    EXPECT_EQ(map.tiles[part.index].tile.size, (Vec2{2, 1}));
    EXPECT_EQ(map.tiles[part.index].tile.offset, (Vec2{0, -0.5F}));
    EXPECT_EQ(map.find_tile("parts", 8), TileRef{});
    EXPECT_EQ(map.find_tile("none", 0), TileRef{});
}

TEST_P(EitherSyntax, AnObjectLiesOverItsTemplateAndItsTile) {
    const MapObject box = open("town").find_layer("things")->objects.at(0);
    EXPECT_EQ(box.name, "box");
    EXPECT_EQ(box.class_name, "crate");
    EXPECT_EQ(box.tile, TileRef{2});
    EXPECT_EQ(box.properties.text("loot"), "iron");
    EXPECT_TRUE(box.properties.flag("locked"));
    EXPECT_EQ(box.properties.number("weight"), 7);
    EXPECT_EQ(box.corner, (Vec2{0, -4}));
    EXPECT_EQ(box.sort_point, (Vec3{3, 4, 0}));
    EXPECT_EQ(box.box, (Box{{-2, -4, 0}, {6, 8, 10}}));
}

TEST_P(EitherSyntax, ShapesAndTextAreData) {
    const std::vector<MapObject> objects = open("town").find_layer("things")->objects;
    ASSERT_EQ(objects.size(), 5U);
    EXPECT_EQ(objects[1].shape, MapObject::Shape::ellipse);
    EXPECT_EQ(objects[1].class_name, "trigger");
    EXPECT_EQ(objects[1].rotation, Angle::degrees(30));
    EXPECT_EQ(objects[2].points, (std::vector<Vec2>{{0, 0}, {2, 0.5F}, {-1, 3}}));
    EXPECT_EQ(objects[3].shape, MapObject::Shape::point);
    EXPECT_FALSE(objects[3].visible);
    EXPECT_EQ(objects[4].id, "5");
    EXPECT_EQ(objects[4].text, "100% {}");
    EXPECT_TRUE(objects[4].properties.flag("text.wrap"));
    EXPECT_EQ(objects[4].properties.number("text.pixelsize"), 9);
}

using Tiled = Files;

TEST_F(Tiled, SyntaxesMixAndATemplateBringsItsTileset) {
    const Map map = must(map_of(tmx("<objectgroup><object template='crate.tj'/></objectgroup>")));
    const MapTile& tile = map.tiles[map.layers[0].objects.at(0).tile.index];
    EXPECT_EQ(tile.tileset, 1U);
    EXPECT_EQ(tile.id, 1U);
}

TEST_F(Tiled, ASparseInfiniteMapHoldsOnlyItsFilledBlocks) {
    const Map map = must(map_at("tiled/far_hexes.tmx"));
    const MapLayer& layer = map.layers.at(0);
    EXPECT_EQ(layer.blocks.size(), 4U);
    EXPECT_EQ(layer.at({-1, -1}), TileRef{1});
    EXPECT_EQ(layer.at({-1, 0}), (TileRef{.index = 3, .turn_120 = true}));
    EXPECT_EQ(layer.at({1000000, 2000000}), TileRef{4});
    EXPECT_EQ(layer.at({500, 500}), TileRef{});
    EXPECT_EQ(map.cells, (IntRect{-16, -16, 1000032, 2000032}));
}

TEST_F(Tiled, JsonOfOldVersionsLoads) {
    const Map map = must(map_at("tiled/old_isometric.json"));
    EXPECT_EQ(map.properties.number("lives"), 3);
    EXPECT_EQ(map.properties.text("next"), "tiled/b.json");
    EXPECT_TRUE(map.tiles[map.layers[0].at({17, 0}).index].properties.flag("solid"));
    EXPECT_EQ(rows_of(map.tiles[1].tile.clip.frame(0)), (Rows{"FI", "HK"}));
}

TEST_F(Tiled, IsometricObjectsAreInWorldUnitsAndSortedByY) {
    const Map map = must(map_at("tiled/old_isometric.json"));
    EXPECT_EQ(map.projection, Projection::isometric(0.25F));
    const std::vector<MapObject>& objects = map.layers[1].objects;
    EXPECT_EQ(objects.at(0).corner, (Vec2{-1, -2}));
    EXPECT_EQ(objects.at(0).sort_point, (Vec3{2, 2, 0}));
    EXPECT_EQ(objects.at(1).position, (Vec3{4, 8, 0}));
    EXPECT_EQ(objects.at(1).size, (Vec2{4, 4}));
}

TEST_F(Tiled, CanvasesAreThoseOfTiled) {
    const auto canvas = [&](const std::string& shape) {
        return must(map_of(tmx("", "width='3' height='5' tilewidth='15' tileheight='9' orientation=" + shape))).canvas;
    };
    EXPECT_EQ(canvas("'orthogonal'"), (Rect{0, 0, 45, 45}));
    EXPECT_EQ(canvas("'isometric'"), (Rect{-37, 0, 60, 36}));
    EXPECT_EQ(canvas("'staggered' staggeraxis='y'"), (Rect{0, 0, 49, 24}));
    EXPECT_EQ(canvas("'hexagonal' staggeraxis='x' hexsidelength='6'"), (Rect{0, 0, 34, 44}));
}

TEST_F(Tiled, AnAnimationCountsFromItsOwnTileset) {
    const Map map = must(map_of(tmx(R"(<tileset firstgid="101" tilewidth="2" tileheight="2">
        <image source="../images/tiles.png"/>
        <tile id="0"><animation><frame tileid="1" duration="10"/><frame tileid="2" duration="10"/></animation></tile>
        </tileset>)" + csv_layer("101,102,103,0"))));
    const auto clip = [&](Cell cell) { return map.tiles[map.layers[0].at(cell).index].tile.clip; };
    EXPECT_EQ(clip({0, 0}).frame(0).source, clip({1, 0}).frame(0).source);
    EXPECT_EQ(clip({0, 0}).frame(1).source, clip({0, 1}).frame(0).source);
}

TEST_F(Tiled, MarginsSpacingAndColourKeysCutTheRightPixels) {
    files["tiled/t.png"] = png({"ZZZZZZ", "ZABZCA", "ZZZZZZ", "ZEFZGH"});
    const Map map =
        must(map_of(tmx(R"(<tileset firstgid="268000000" tilewidth="2" tileheight="1" margin="1" spacing="1">
        <image source="t.png" trans="41BE65"/></tileset>)" +
                        csv_layer("268000001,268000002,0,0"))));
    EXPECT_EQ(rows_of(map.tiles[map.layers[0].at({0, 0}).index].tile.clip.frame(0)), Rows{"C."});
    EXPECT_EQ(rows_of(map.tiles[map.layers[0].at({1, 0}).index].tile.clip.frame(0)), Rows{"EF"});
}

TEST_F(Tiled, AMirroredObjectMirrorsItsSortPointAndBox) {
    const std::string objects = "<objectgroup><object gid='2147483650' x='10' y='10'/></objectgroup>";
    const MapObject flat = must(map_of(tmx(objects))).layers[0].objects.at(0);
    EXPECT_EQ(flat.sort_point, (Vec3{11.5F, 9, 0}));
    EXPECT_EQ(flat.box, (Box{{-3, -2, 0}, {1, 4, 5}}));
    EXPECT_EQ(must(map_of(tmx(objects, "orientation='isometric'"))).layers[0].objects.at(0).box,
              (Box{{-2, -1, 0}, {4, 3, 5}}));
}

TEST_F(Tiled, PathsResolveAgainstTheFileThatNamesThem) {
    files["美术 资源/图 块.png"] = png({"AB", "CD"});
    files["tiled/图块 集/a b.tsx"] =
        R"(<tileset tilewidth="2" tileheight="2"><image source="..\..\美术 资源\.\图 块.png"/></tileset>)";
    EXPECT_EQ(must(map_of(tmx(R"(<tileset firstgid="9" source="图块 集\a b.tsx"/>)"))).tiles.size(), 6U);
}

TEST_P(EitherSyntax, AByteOrderMarkAndCrlfChangeNothing) {
    for (const std::string name : {"town.tmx", "town.tmj", "letters.tsx", "letters.tsj", "crate.tx", "crate.tj"}) {
        const std::string clean = bytes_of("tiled/" + name);
        files["tiled/" + name] = "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n");
    }
    const Map map = open("town");
    EXPECT_EQ(map.properties.text("story"), "one\ntwo");
    EXPECT_EQ(map.find_layer("road")->at({3, 2}), (TileRef{.index = 1, .mirror_y = true}));
}

TEST(DemoArt, TheValleyLoadsWithoutWarnings) {
    Assets assets;
    const Map map = must(load_map(assets, TIERLINE_SOURCE_DIR "/assets/valley.tmx"));
    EXPECT_EQ(map.warnings, Rows{});
    EXPECT_EQ(map.projection, Projection::isometric());
    EXPECT_TRUE(map.find_layer("props")->objects.at(0).box);
}

TEST_F(Tiled, AListInAClassHasTheSameItemsAsInXml) {
    const Map map =
        must(map_of(R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], "properties": [
        {"name": "wave", "type": "class", "propertytype": "Wave", "value": {"units": [
            {"type": "float", "value": 3}, {"type": "file", "value": "../orc.png"},
            {"type": "class", "propertytype": "Boss", "value": {"loot": [{"type": "int", "value": 5}]}}]}}]})"));
    const std::vector<Property>& units = map.properties.list.at(0).members.list.at(0).members.list;
    ASSERT_EQ(units.size(), 3U);
    EXPECT_EQ(std::get<double>(units[0].value), 3);
    EXPECT_EQ(std::get<std::string>(units[1].value), "orc.png");
    EXPECT_EQ(units[2].type, "Boss");
    EXPECT_EQ(std::get<std::int64_t>(units[2].members.list.at(0).members.list.at(0).value), 5);
}

}  // namespace
}  // namespace formats_test
