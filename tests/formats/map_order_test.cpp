// A map that sorts must look as its editor shows it, and hide the units that stand behind its tiles.

#include <algorithm>

#include <tierline/formats/map_scene.hpp>
#include <tierline/random.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

struct Staged {
    Staged(Assets& assets, const Map& map, Sort sort, bool has_sorted, bool has_above) : scene(assets, map.projection) {
        const Layer ground = scene.add_layer("ground", Sort::by_creation);
        units = scene.add_layer("units", sort);
        const Layer above = scene.add_layer("above", Sort::by_creation);
        placed = must(add_map(scene, map, {ground, has_sorted ? units : Layer{}, has_above ? above : Layer{}}));
    }

    Scene scene;
    Layer units;
    PlacedMap placed;
};

class MapOrder : public Files {
protected:
    /// Tile 10 is a floor, 11 a block, 12 a roof, 13 a thin tree, 14 a wide bush, and 15 a floor with room above it.
    void SetUp() override {
        const auto diamond = [](const std::string& letter) {
            return Rows{replaced("...##...", "#", letter), replaced(".######.", "#", letter),
                        replaced(".######.", "#", letter), replaced("...##...", "#", letter)};
        };
        Rows block(8, "WWWWWWWW");
        Rows padded(8, "........");
        const Rows top = diamond("W");
        std::copy_n(top.begin(), 2, block.begin());
        std::copy_n(top.begin() + 2, 2, block.begin() + 6);
        std::ranges::copy(diamond("P"), padded.begin() + 4);
        tileset = "<tileset firstgid='10'>";
        for (int id = 0; const Rows& rows :
                         {diamond("F"), block, diamond("R"), Rows(14, "...TU..."), Rows(7, "BC.BC.BC.BC.B"), padded}) {
            const std::string name = std::to_string(id++);
            files["tiled/" + name] = png(rows);
            tileset += replaced("<tile id='@'><image source='@'/></tile>", "@", name);
        }
        tileset += "</tileset>";
    }

    /// Of 5 by 5 cells of 8 by 4 pixels.
    Map map_with(const std::string& layers, const std::string& attributes = "orientation='isometric'") {
        return must(map_of(tmx(tileset + layers, attributes + " width='5' height='5' tilewidth='8' tileheight='4'")));
    }
    /// Letters from 'a' stand for the tiles from 10.
    static std::string layer(const std::string& cells, const std::string& attributes = {}) {
        std::string gids;
        for (const char cell : cells + std::string(25 - cells.size(), '.'))
            gids += "," + std::to_string(cell == '.' ? 0 : cell - 'a' + 10);
        return csv_layer(gids.substr(1), attributes);
    }

    void expect_as_flat(const Map& map) {
        const Rect area{-40, -30, 100, 80};
        const Bitmap flat = drawn(Staged{assets, map, Sort::by_y, false, false}.scene, area);
        for (const Sort sort : {Sort::by_y, Sort::by_box, Sort::by_depth}) {
            for (const bool has_above : {false, true}) {
                EXPECT_TRUE(drawn(Staged{assets, map, sort, true, has_above}.scene, area) == flat)
                    << "sort " << static_cast<int>(sort) << ", above " << has_above << "\n"
                    << files["tiled/map"];
            }
        }
    }

    /// What shows of a unit of one pixel by `height`, from its head to its feet.
    std::string unit_at(Staged& staged, Vec3 at, int height) {
        const Image image = must(assets.add_image(Bitmap{{1, height}, color_of('X')}));
        const auto tall = static_cast<float>(height);
        const TaskId unit =
            staged.scene.add(Sprite{Frame{image, {0, 0, 1, height}, {0, tall}}}, {.layer = staged.units, .at = at});
        const Projected feet = staged.scene.projection().project(at);
        std::string column;
        for (const std::string& row : rows_of(drawn(staged.scene, {feet.x, feet.y - tall, 1, tall}))) column += row;
        staged.scene.end(unit);
        return column;
    }

    static std::string random_layer(Random& random);

    std::string tileset;
    const std::string ground = layer(std::string(25, 'a'));
    const std::string walls = layer("......bb...bb");
};

std::string MapOrder::random_layer(Random& random) {
    const auto pick = [&](const Rows& choices) {
        return choices[random.below(static_cast<std::uint32_t>(choices.size()))];
    };
    std::string attributes =
        pick({"", "", "", "offsety='-4'", "offsety='-8'", "offsetx='3' offsety='2'", "opacity='0.5'", "visible='0'"});
    if (random.below(12) == 0) attributes += " parallaxx='0.5'";
    const std::string wish =
        pick({"", "", "", "", "<properties><property name='tierline.sort' value='false'/></properties>"});
    const std::uint32_t kind = random.below(10);
    if (kind == 0)
        return "<imagelayer " + attributes + pick({"", "", " repeatx='1'"}) + "><image source='4'/></imagelayer>";
    if (kind < 4) {
        std::string objects = "<objectgroup " + attributes + pick({"", " draworder='index'"}) + ">" + wish;
        for (int count = 0; count < 8; ++count) {
            objects += "<object gid='" + std::to_string(10 + random.below(6)) + "' x='" +
                       std::to_string(random.below(80) * 0.25) + "' y='" + std::to_string(random.below(20)) + "' " +
                       pick({"", "", "", "rotation='90'", "width='16' height='28'"}) + "/>";
        }
        return objects + "</objectgroup>";
    }
    const std::string choices = pick({"ac..", "b..", "bdef....", "abcdef", "d.........", "f"});
    std::string cells;
    while (cells.size() < 25) cells += choices[random.below(static_cast<std::uint32_t>(choices.size()))];
    return replaced(layer(cells, attributes), "<data", wish + "<data");
}

TEST_F(MapOrder, AnyMapAloneLooksAsItDoesFlat) {
    const Rows shapes{"orientation='isometric'",
                      "orientation='isometric'",
                      "renderorder='right-down'",
                      "renderorder='left-up'",
                      "orientation='staggered' staggeraxis='x'",
                      "orientation='hexagonal' hexsidelength='2'"};
    for (std::uint32_t seed = 0; seed < 240 && !HasFailure(); ++seed) {
        Random random{seed};
        std::string layers = ground;
        for (std::uint32_t count = 2 + random.below(4); count > 0; --count) layers += random_layer(random);
        expect_as_flat(map_with(layers, shapes[seed % shapes.size()]));
    }
}

TEST_F(MapOrder, ARaisedRoofHidesWhatIsBehindButNotWhatIsInFrontOrOnIt) {
    for (const std::string& later : {std::string{}, layer("....b")}) {
        const Map map = map_with(ground + walls + layer("......cc...cc", "offsety='-4'") + later);
        expect_as_flat(map);
        for (const Sort sort : {Sort::by_y, Sort::by_box}) {
            Staged staged{assets, map, sort, true, true};
            EXPECT_EQ(unit_at(staged, {3, 3}, 3), "RRR");
            EXPECT_EQ(unit_at(staged, {13, 13}, 9), "XXXXXXXXX");
            EXPECT_EQ(unit_at(staged, {11, 11, 4}, 3), "XXX");
        }
    }
}

TEST_F(MapOrder, ARoofThatIsPaintedOverOtherCellsSortsWithItsWalls) {
    const Map map = map_with(ground + layer("......b") + layer("c") + layer(std::string(24, '.') + "b"));
    expect_as_flat(map);
    for (const Sort sort : {Sort::by_y, Sort::by_box}) {
        Staged staged{assets, map, sort, true, true};
        EXPECT_EQ(unit_at(staged, {3, 3}, 2), "RR");
        EXPECT_EQ(unit_at(staged, {9, 9}, 8), "XXXXXXXX");
    }
}

TEST_F(MapOrder, FloorsStayUnderUnitsInAnyLayer) {
    const std::string path = "...................." + std::string{"fffff"};
    const Map map =
        map_with(ground + layer("b.....b" + path.substr(7)) + layer("c.................c") + layer("....b"));
    expect_as_flat(map);
    for (const Sort sort : {Sort::by_y, Sort::by_box}) {
        Staged staged{assets, map, sort, true, false};
        EXPECT_EQ(unit_at(staged, {9, 17}, 1), "X");
        EXPECT_EQ(unit_at(staged, {13, 13}, 1), "X");
        staged.scene.get(staged.placed.layers[1].tiles)->set({2, 4}, map.layers[1].at({0, 0}));
        EXPECT_EQ(unit_at(staged, {7, 15}, 1), "W") << "a block that the game puts in place of a floor";
    }
}

TEST_F(MapOrder, ANudgeOrABasementMakesNoUpperFloor) {
    const std::string cells = "b.................a";
    for (const std::string& layers :
         {ground + layer(cells, "offsety='-1'"), layer(std::string(25, 'a'), "offsety='2'") + ground + layer(cells)}) {
        const Map map = map_with(layers);
        expect_as_flat(map);
        Staged staged{assets, map, Sort::by_box, true, true};
        EXPECT_EQ(unit_at(staged, {14, 14}, 2), "XX");
    }
}

TEST_F(MapOrder, AHiddenLayerOverTheCloudsLeavesTheWallsSorted) {
    const std::string clouds = "<imagelayer parallaxx='1.2' offsetx='900'><image source='0'/></imagelayer>";
    const std::string hidden = "<objectgroup visible='0'><object gid='10'/></objectgroup>";
    Staged staged{assets, map_with(ground + walls + clouds + hidden), Sort::by_box, true, true};
    EXPECT_EQ(unit_at(staged, {3, 3}, 2), "WW");
}

TEST_F(MapOrder, AFlatLayerThatCoversNothingSortedStaysOnTheGround) {
    Staged staged{assets, map_with(ground + layer("b") + layer(std::string(24, '.') + "c") + layer("....b")),
                  Sort::by_box, true, false};
    EXPECT_EQ(staged.scene.placement(staged.placed.layers[2].task).value_or(Placement{}).layer,
              staged.scene.find_layer("ground"));
}

TEST_F(MapOrder, APileOfObjectsKeepsItsOrder) {
    std::string objects = "<objectgroup draworder='index'>";
    for (int count = 0; count < 300; ++count)
        objects += "<object gid='" + std::to_string(10 + count % 5) + "' x='9' y='" +
                   std::to_string(20 - count * 0.03125) + "'/>";
    expect_as_flat(map_with(objects + "</objectgroup>"));
}

}  // namespace
}  // namespace formats_test
