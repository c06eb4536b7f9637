#include <chrono>

#include <tierline/formats/map_scene.hpp>
#include <tierline/surface.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

class MapScene : public Files {
protected:
    /// As the editor shows it.
    Rows canvas_of(const Map& map, Sort sort = Sort::by_creation) {
        Scene own{assets, map.projection};
        own.add_layer("map", sort);
        must(add_map(own, map, {.parallax = false}));
        return rows_of(drawn(own, map.canvas));
    }
    Rows canvas_of(const std::string& content, const std::string& attributes = {}) {
        return canvas_of(must(map_of(tmx(content, attributes))));
    }

    /// A tileset of one picture.
    std::string single(int gid, const Rows& rows, const std::string& attributes = {}, const std::string& more = {}) {
        const std::string name = std::to_string(gid);
        files["tiled/" + name] = png(rows);
        return "<tileset firstgid='" + name + "' " + attributes + ">" + more + "<tile id='0'><image source='" + name +
               "'/></tile></tileset>";
    }
    static std::string objects(const std::string& attributes) {
        return "<objectgroup><object " + attributes + "/></objectgroup>";
    }
    static std::string layer_with(const std::string& cells, const std::string& property) {
        return replaced(csv_layer(cells), "<data", "<properties><property " + property + "/></properties><data");
    }
    void add_unit(Layer layer, float y) {
        const Image image = must(assets.add_image(picture({"U"})));
        scene.add(Sprite{Frame{image, {0, 0, 1, 1}, {0, y}}}, {.layer = layer, .at = {0, y}});
    }

    Scene scene{assets};
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer units = scene.add_layer("units");
    Layer roofs = scene.add_layer("roofs", Sort::by_creation);
};

TEST_F(MapScene, AGidsBitsSwapAndThenMirror) {
    for (const auto& [nibble, rows] : {std::pair{0x2U, Rows{"AC", "BD"}},
                                       {0xAU, {"CA", "DB"}},
                                       {0x6U, {"BD", "AC"}},
                                       {0xEU, {"DB", "CA"}},
                                       {0x8U, {"BA", "DC"}},
                                       {0x1U, {"AB", "CD"}}}) {
        const std::string gid = std::to_string(nibble << 28U | 1U);
        EXPECT_EQ(canvas_of(csv_layer(gid), "width='1' height='1'"), rows) << nibble;
        EXPECT_EQ(canvas_of(objects("y='2' gid='" + gid + "'"), "width='1' height='1'"), rows) << nibble;
    }
}

TEST_F(MapScene, OversizeTilesFollowTheRenderOrder) {
    const std::string content = single(10, {"WWW"}) + single(11, {"XXX"}) + csv_layer("10,11,0,0");
    EXPECT_EQ(canvas_of(content)[1], "WWXX");
    EXPECT_EQ(canvas_of(content, "renderorder='left-down'")[1], "WWWX");
}

TEST_F(MapScene, AnOversizeTileShowsWhereItsCellIsOutOfView) {
    const std::string content = single(10, Rows(96, std::string(96, 'T'))) + csv_layer("0,0,0,0,0,10");
    must(add_map(scene, must(map_of(tmx(content, "width='1' height='6' tilewidth='32' tileheight='32'")))));
    Rows expected(96, std::string(100, '.'));
    expected.resize(128, std::string(32, 'T') + std::string(68, '.'));
    EXPECT_EQ(rows_of(drawn(scene, {64, 0, 100, 128})), expected);
}

TEST_F(MapScene, IsometricTilesObjectsAndImagesShareOneOrigin) {
    const std::string image = "<imagelayer><image source='10'/></imagelayer>";
    EXPECT_EQ(canvas_of(single(10, {"Z"}) + csv_layer("1,0,0,2") + objects("gid='3' x='2' y='4'") + image,
                        "orientation='isometric' tilewidth='4'"),
              (Rows{"Z.AB....", ".IJD....", ".KLF....", "..GH...."}));
}

TEST_F(MapScene, ParallaxMultipliesThroughGroupsAndTurnsAboutItsOrigin) {
    const std::string content = "<group parallaxx='0.5'>" + csv_layer("1,0,0,0", "parallaxx='0.5'") + "</group>";
    const PlacedMap placed = must(add_map(scene, must(map_of(tmx(content)))));
    EXPECT_EQ(rows_of(drawn(scene, {300, 0, 200, 1}))[0].substr(0, 3), "AB.");
    scene.end(placed.group);
    must(add_map(scene, must(map_of(tmx(content, "parallaxoriginx='90'"))), {.at = {10, 0}}));
    EXPECT_EQ(rows_of(drawn(scene, {10, 0, 180, 1}))[0].substr(0, 3), "AB.");
}

TEST_F(MapScene, AnObjectTurnsAboutItsAnchor) {
    EXPECT_EQ(canvas_of(objects("gid='1' x='2' y='2'")), (Rows{"..AB", "..CD", "....", "...."}));
    EXPECT_EQ(canvas_of(objects("gid='1' x='2' y='2' rotation='90'")), (Rows{"....", "....", "..CA", "..DB"}));
    EXPECT_EQ(canvas_of(objects("gid='1' x='2' y='2' visible='0'")), Rows(4, "...."));
    EXPECT_EQ(canvas_of(objects("gid='1' x='0.5' y='2.5'")), (Rows{"....", ".AB.", ".CD.", "...."}));
}

TEST_F(MapScene, AnObjectIsAlignedAndStretchedWithItsOffset) {
    const std::string object = objects("gid='10' x='0' y='0' width='2' height='4'");
    EXPECT_EQ(canvas_of(single(10, {"X"}, "objectalignment='topleft'", "<tileoffset x='1'/>") + object),
              Rows(4, "..XX"));
    EXPECT_EQ(canvas_of(single(10, {"X"}, "objectalignment='topleft' fillmode='preserve-aspect-fit'") + object),
              (Rows{"....", "XX..", "XX..", "...."}));
}

TEST_F(MapScene, AnImageRepeatsBothWaysAlongItsAxis) {
    const std::string image =
        single(10, {"XYZ"}) + "<imagelayer repeatx='1' offsetx='1'><image source='10'/></imagelayer>";
    EXPECT_EQ(canvas_of(image), (Rows{"ZXYZX", ".....", ".....", "....."}));
    must(add_map(scene, must(map_of(tmx(replaced(image, "repeatx", "repeaty='1' repeatx"))))));
    EXPECT_EQ(rows_of(drawn(scene, {-3000, 5000, 300, 2})), Rows(2, repeated("ZXY", 100)));
}

TEST_F(MapScene, OpacityTintAndVisibilityApply) {
    const Map map = must(map_of(tmx(csv_layer("1,0,0,0", "opacity='0.5' tintcolor='#ff0000'") + "<group visible='0'>" +
                                    csv_layer("0,2,0,0") + "</group>")));
    const PlacedMap placed = must(add_map(scene, map));
    EXPECT_EQ(drawn(scene, map.canvas).at(0, 0), (Color{33, 0, 0, 128}));
    EXPECT_EQ(drawn(scene, map.canvas).at(2, 0), Color{});
    scene.set_visible(placed.layers[2].task, true);
    EXPECT_EQ(drawn(scene, map.canvas).at(2, 0), color_of('E'));
}

TEST_F(MapScene, TilesAndObjectsAnimateAndStretchTheirFrames) {
    files["tiled/dot"] = png({"Z"});
    const std::string tileset = R"(<tileset firstgid="10"><tile id="0"><image source="dot"/></tile>
        <tile id="1" width="2" height="2"><image source="../images/tiles.png"/>
        <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile></tileset>)";
    const Map map =
        must(map_of(tmx(tileset + csv_layer("4,11,0,0") + objects("gid='4' y='4'") + objects("gid='11' x='2' y='4'"))));
    must(add_map(scene, map));
    EXPECT_EQ(rows_of(drawn(scene, map.canvas)), (Rows{"MNAB", "OPCD", "MNAB", "OPCD"}));
    scene.update(120ms);
    EXPECT_EQ(rows_of(drawn(scene, map.canvas)), (Rows{"ABZZ", "CDZZ", "ABZZ", "CDZZ"}));
}

TEST_F(MapScene, AGameChangesATileWhileItRuns) {
    const Map map = must(map_of(tmx(csv_layer("1,0,0,0"))));
    const PlacedMap placed = must(add_map(scene, map));
    EXPECT_TRUE(
        scene.get(placed.layers[0].tiles)->set(map.cell_at(map.centre_of({1, 0})), map.find_tile("letters", 2)));
    EXPECT_EQ(rows_of(drawn(scene, map.canvas))[0], "ABIJ");
    scene.end(placed.group);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(MapScene, FlatLayersKeepTheirOrderInAnySortOfSceneLayer) {
    const Map map =
        must(map_of(tmx(csv_layer("1,1,1,0", "offsety='1'") + objects("gid='2' x='1' y='3'") + csv_layer("0,3,0,0"))));
    EXPECT_EQ(canvas_of(map), (Rows{"..IJ", "AEKL", "CGHD", "AB..", "CD.."}));
    for (const Sort sort : {Sort::by_y, Sort::by_depth, Sort::by_box}) EXPECT_EQ(canvas_of(map, sort), canvas_of(map));
}

TEST_F(MapScene, TallTilesAndObjectsSortWithUnitsAndLaterLayersGoAbove) {
    const std::string content = single(10, {"T", "T", "T", "T"}) + csv_layer("1,1,1,1") + csv_layer("0,0,10,0") +
                                objects("gid='2' x='2' y='2'") + csv_layer("0,0,0,3");
    const PlacedMap placed = must(add_map(scene, must(map_of(tmx(content))), {ground, units, roofs}));
    const std::vector expected{ground, units, units, roofs};
    for (std::size_t index = 0; index < expected.size(); ++index) {
        EXPECT_EQ(scene.placement(placed.layers[index].task).value_or(Placement{}).layer, expected[index]) << index;
    }
    add_unit(units, 3);
    EXPECT_EQ(rows_of(drawn(scene, {0, 0, 4, 1})), Rows{"TBEF"});
    add_unit(units, 5);
    EXPECT_EQ(rows_of(drawn(scene, {0, 0, 4, 1})), Rows{"UBEF"});
}

TEST_F(MapScene, PropertiesChooseTheLayerAndWhatSorts) {
    const std::string content = layer_with("1,0,0,0", "name='tierline.sort' type='bool' value='true'") +
                                layer_with("0,2,0,0", "name='tierline.layer' value='roofs'") + objects("gid='3'");
    const PlacedMap placed = must(add_map(scene, must(map_of(tmx(content))), {ground, units}));
    EXPECT_EQ(scene.placement(placed.layers[1].task).value_or(Placement{}).layer, roofs);
    EXPECT_EQ(scene.placement(placed.layers[2].task).value_or(Placement{}).layer, ground) << "the author has chosen";
    add_unit(units, 1);
    EXPECT_EQ(rows_of(drawn(scene, {0, 0, 4, 1})), Rows{"ABEF"});
}

TEST_F(MapScene, AnErrorLeavesTheSceneAsItWas) {
    Map map = must(map_of(tmx(csv_layer("1,0,0,0") + layer_with("1,0,0,0", "name='tierline.layer' value='sky'"))));
    EXPECT_TRUE(is_error(add_map(scene, map, {ground}).error(), Code::not_found, {"\"sky\""}));
    map.layers[1].blocks[0].tiles.pop_back();
    EXPECT_EQ(add_map(scene, map).error().code, Code::invalid);
    EXPECT_EQ(scene.size(), 0U);
    Scene bare{assets};
    EXPECT_EQ(add_map(bare, map).error().code, Code::invalid);
}

TEST_F(MapScene, LdtkLayersAndBackgroundsAreDrawn) {
    EXPECT_EQ(canvas_of(must(map_at("ldtk/worlds.ldtk"))), (Rows{"FEOPAA", "HGMNAA"}));
    EXPECT_EQ(canvas_of(must(map_at("ldtk/worlds.ldtk", "Yard"))),
              (Rows{"EEFFIIJJ", "EEFFIIJJ", "GGHHKKLL", "GGHHKKLL"}));
}

TEST_F(MapScene, TwoLdtkTilesInOneCellBothShow) {
    files["images/tiles.png"] = png({"AA....ZZ", "AABBBBZZ"});
    const std::string path = "ldtk/worlds/Gate.ldtkl";
    const std::string stacked = replaced(bytes_of(path), R"("f": 0})", R"("f": 0}, {"px": [0, 0], "src": [2, 0]})");
    files[path] = stacked;
    EXPECT_EQ(canvas_of(must(map_at("ldtk/worlds.ldtk", "g-2"))), (Rows{"ZZ", "BB"}));
}

TEST_F(MapScene, NoFilterShowsATilesNeighbourInItsImage) {
    files["tiled/t.png"] = png({"RRRRRR", "RRRRRR", "RRGGRR", "RRGGRR", "RRRRRR", "RRRRRR"});
    const std::string tileset = "<tileset firstgid='10' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>";
    must(add_map(scene, must(map_of(tmx(tileset + csv_layer("14" + repeated(",14", 99)), "width='10' height='10'")))));
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        Bitmap bitmap{{20, 20}};
        DrawList list;
        scene.draw({.viewport = {0, 0, 20, 20}, .centre = {10.5F, 10}, .zoom = 1.3F, .filter = filter}, list);
        render_reference(list, Surface::of(bitmap));
        EXPECT_EQ(rows_of(bitmap), Rows(20, std::string(20, 'G')));
    }
}

}  // namespace
}  // namespace formats_test
