// Tiled's terrain sets and team masks.

#include "formats/support.hpp"

namespace formats_test {
namespace {

class TerrainSets : public Files {
protected:
    /// A map whose tileset has four tiles, and this content.
    Map with_xml(const std::string& content, const std::string& orientation = "orthogonal") {
        return must(map_of(R"(<map width="1" height="1" tilewidth="2" tileheight="2" orientation=")" + orientation +
                           R"("><tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
                              <image source="../images/tiles.png"/>)" +
                           content + "</tileset></map>"));
    }
    Map with_json(const std::string& content) {
        return must(map_of(R"({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "layers": [], "tilesets": [
            {"firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "image": "../images/tiles.png", )" +
                           content + "}]}"));
    }
    /// The ids of three cells in a row that get a terrain, each with the letters of its flips.
    static std::string painted_row(const Map& map, std::string_view terrain, Cell step = {1, 0}) {
        const TerrainSet set = must(map.terrain_set(map.terrain_sets.at(0).name));
        TileLayer layer{map.grid, {}};
        for (int at = 0; at < 3; ++at) EXPECT_TRUE(set.paint(layer, {at * step.x, at * step.y}, terrain));
        std::string row;
        for (int at = 0; at < 3; ++at) {
            const TileRef tile = layer.at({at * step.x, at * step.y});
            row += std::to_string(map.tiles[tile.index].id) + (tile.transpose ? "t" : "") + (tile.mirror_x ? "x" : "") +
                   (tile.mirror_y ? "y" : "");
        }
        return row;
    }
};

TEST_F(TerrainSets, LoadTheSameFromEachVersionAndSyntax) {
    for (const Map& map :
         {with_xml(R"(<wangsets><wangset name="Walls" type="edge"><wangcolor name="Wall"/>
                      <wangtile tileid="0" wangid="0,0,1,0,0,0,0,0"/><wangtile tileid="1" wangid="0,0,1,0,0,0,1,0"/>
                      <wangtile tileid="2" wangid="0,0,0,0,0,0,1,0"/></wangset></wangsets>)"),
          with_xml(R"(<wangsets><wangset name="Walls"><wangedgecolor name="Wall"/>
                      <wangtile tileid="0" wangid="0x100"/><wangtile tileid="1" wangid="0x1000100"/>
                      <wangtile tileid="2" wangid="0x1000000"/></wangset></wangsets>)"),
          with_json(R"("wangsets": [{"name": "Walls", "type": "edge", "colors": [{"name": "Wall"}], "wangtiles": [
                      {"tileid": 0, "wangid": [0,0,1,0,0,0,0,0]}, {"tileid": 1, "wangid": [0,0,1,0,0,0,1,0]},
                      {"tileid": 2, "wangid": [0,0,0,0,0,0,1,0]}]}])")}) {
        EXPECT_EQ(painted_row(map, "Wall"), "012");
        EXPECT_TRUE(map.warnings.empty());
        EXPECT_TRUE(is_error(map.terrain_set("walls").error(), Code::not_found, {R"(it has "Walls")"}));
    }
}

TEST_F(TerrainSets, WorkOnAnyMapThatNumbersTheirTilesAlikeAndRefuseOthers) {
    const auto with_tilesets = [&](const std::string& first, const std::string& second) {
        const auto tileset = [](const std::string& first_id, const std::string& name) {
            return R"(<tileset firstgid=")" + first_id + R"(" name=")" + name + R"(" tilewidth="2" tileheight="2">
                      <image source="../images/tiles.png"/><wangsets><wangset name=")" +
                   name + R"(" type="edge">
                      <wangcolor name="Wall"/><wangtile tileid="1" wangid="0,0,1,0,0,0,1,0"/></wangset></wangsets></tileset>)";
        };
        return must(map_of(R"(<map width="1" height="1" tilewidth="2" tileheight="2">)" + tileset("1", first) +
                           tileset("5", second) + "</map>"));
    };
    const TerrainSet walls = must(with_tilesets("walls", "roads").terrain_set("walls"));
    TileLayer alike{{}, with_tilesets("walls", "rivers").tile_set()};
    EXPECT_TRUE(walls.paint(alike, {}, "Wall"));
    EXPECT_EQ(walls.at(alike, {}), "Wall");

    TileLayer other{{}, with_tilesets("roads", "walls").tile_set()};
    other.set({}, alike.at({}));
    EXPECT_EQ(walls.at(other, {}), "");
    EXPECT_EQ(walls.paint(other, {1, 0}, "Wall"), Code::invalid);
    EXPECT_EQ(walls.erase(other, {}), Code::invalid);
    EXPECT_EQ(std::pair(other.at({}), other.at({1, 0})), std::pair(alike.at({}), TileRef{}));
}

TEST_F(TerrainSets, FromBeforeWangSetsAreCornerSets) {
    for (const Map& map : {with_xml(R"(<terraintypes><terrain name="Grass"/><terrain name=""/></terraintypes>
                                       <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="1,1,1,1"/>
                                       <tile id="2" terrain="1,0,1,0"/><tile id="3" terrain="0,1,0,1"/>)"),
                           with_json(R"("terrains": [{"name": "Grass"}, {"name": ""}], "tiles": [
                                       {"id": 0, "terrain": [0,0,0,0]}, {"id": 1, "terrain": [1,1,1,1]},
                                       {"id": 2, "terrain": [1,0,1,0]}, {"id": 3, "terrain": [0,1,0,1]}])")}) {
        TileLayer layer{map.grid, {}};
        layer.set_block({0, 0, 3, 1}, std::vector(3, map.find_tile("t", 0)));
        EXPECT_TRUE(must(map.terrain_set("Terrains")).paint(layer, {1, 0}, "2"));
        for (const auto& [x, id] : {std::pair{0, 3U}, {1, 1U}, {2, 2U}})
            EXPECT_EQ(layer.at({x, 0}), map.find_tile("t", id));
    }
}

TEST_F(TerrainSets, UseTheFlipsThatTheTilesetAllows) {
    const std::string set = R"(<wangsets><wangset name="Walls" type="edge"><wangcolor name="Wall"/>
        <wangtile tileid="0" wangid="0,0,1,0,0,0,0,0"/><wangtile tileid="1" wangid="0,0,1,0,0,0,1,0"/>
        </wangset></wangsets>)";
    const std::string mirrors = R"(<transformations hflip="1" preferuntransformed="1"/>)" + set;
    EXPECT_EQ(painted_row(with_xml(mirrors), "Wall"), "010x");
    EXPECT_EQ(painted_row(with_xml(set), "Wall"), "011") << "the piece that joins is the most similar";
    const std::string turned = painted_row(with_xml(R"(<transformations rotate="1"/>)" + set), "Wall", {0, 1});
    EXPECT_TRUE(turned.starts_with("0tx1t") && turned.ends_with("0ty")) << turned;
    // Mirrored, a diamond's lower right edge is its lower left one.
    EXPECT_TRUE(painted_row(with_xml(mirrors, "isometric"), "Wall", {0, 1}).starts_with("0x1x"));
}

TEST_F(TerrainSets, TakeAPostAndATeamMaskFromProperties) {
    const Map map = with_xml(R"(
        <tile id="2"><properties><property name="tierline.terrain" value="Wall"/>
                                 <property name="tierline.team_mask" type="int" value="3"/></properties></tile>
        <wangsets><wangset name="Walls" type="edge"><wangcolor name="Fence"/><wangcolor name="Wall"/>
        <wangtile tileid="0" wangid="0,0,2,0,0,0,0,0"/></wangset></wangsets>)");
    EXPECT_EQ(painted_row(map, "Wall", {2, 0}), "222");

    Scene scene{assets};
    scene.add_layer("all");
    TileLayer layer{map.grid, TileSet{{{}, map.tiles[map.find_tile("t", 2).index].tile}}};
    layer.set({}, {1});
    layer.set_look({}, {.team = white});
    scene.add(std::move(layer));
    DrawList list;
    scene.draw({.viewport = {0, 0, 8, 8}}, list);
    ASSERT_EQ(list.quads().size(), 2U);
    EXPECT_EQ(list.quads()[1].blend, Blend::additive);
}

TEST_F(TerrainSets, ThatAreFaultyOnlyGiveWarnings) {
    const Map map = with_xml(R"(
        <tile id="1"><properties><property name="tierline.team_mask" type="int" value="9"/></properties></tile>
        <wangsets><wangset name="A"><wangcolor name="a"/><wangtile tileid="0" wangid="0,x"/></wangset>
                  <wangset name="B"><wangtile tileid="0" wangid="0,7,0,0,0,0,0,0"/></wangset></wangsets>)");
    ASSERT_EQ(map.warnings.size(), 3U);
    EXPECT_NE(map.warnings[2].find(R"("B" is left out)"), std::string::npos);
    EXPECT_EQ(map.terrain_sets.size(), 1U);
}

}  // namespace
}  // namespace formats_test
