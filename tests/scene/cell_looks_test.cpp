// A cell's tint, team and height.

#include <map>

#include <tierline/random.hpp>

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

using GridShape = TileGrid::Shape;

struct CellLooks : FogSet {
    CellLooks() { view.fog = nullptr; }

    Handle<TileLayer> lay(const Clip& clip, const Placement& placement, bool tall = false) {
        TileLayer layer{{.cell_size = {10, 10}}, TileSet{{{}, {clip}}}, {.tall = tall}};
        layer.set_block({0, 0, 10, 10}, std::vector(100, TileRef{1}));
        return scene.add(std::move(layer), placement);
    }
};

TEST_F(CellLooks, ATintChangesOneCellAndStaysWhenItsTileChanges) {
    TileLayer& layer = *scene.get(lay(Frame::whole(*assets.add_image(Bitmap{{10, 10}, white})), {.layer = ground}));
    layer.set_look({2, 3}, {.tint = ink('t')});
    layer.set_look({3, 3}, {.tint = {}});
    layer.set({2, 3}, {});
    layer.set({2, 3}, {1});
    EXPECT_EQ(count('t'), 100);
    EXPECT_EQ(std::string({letter_at(20, 30), letter_at(39, 39)}), "t.");
    layer.set_look({2, 3}, {});
    EXPECT_EQ(count('t'), 0);
}

TEST_F(CellLooks, ATeamColoursTheMaskAsItDoesASpritesOnEveryPath) {
    Frame mask = Frame::whole(*assets.add_image(Bitmap{{4, 2}, white}));
    mask.pivot = {4, 7};
    const Clip wall = *Clip{block('\0')}.with_team_mask(mask);
    const Material brighter = *Material::make({.matrix = ColorMatrix::scale(1.5F, 1, 1)});
    for (const float scale : {1.F, -1.F}) {
        for (const bool tall : {false, true}) {
            scene.clear();
            Placement place{.layer = air, .at = {40, 40}, .family_look = {{scale, 1}}, .material = brighter};
            TileLayer layer{{.cell_size = {10, 10}}, TileSet{{{}, {wall}}}, {.tall = tall}};
            layer.set({0, 0}, {1});
            layer.set_look({0, 0}, {.tint = Color::rgb(0xC0C0C0), .team = ink('T')});
            scene.add(std::move(layer), place);
            const Bitmap as_tile = picture();
            scene.clear();
            place.tint = Color::rgb(0xC0C0C0);
            scene.add(Sprite{wall, {.team = ink('T'), .offset = {5, 10}}}, place);
            EXPECT_TRUE(as_tile == picture()) << scale << tall;
            EXPECT_EQ(count('\0'), 92);
        }
    }
}

TEST_F(CellLooks, ARaisedCellShowsAndIsPickedWhereItsCellIsOutOfView) {
    const auto layer = lay(block('g'), {.layer = ground});
    scene.get(layer)->set({4, 30}, {1});
    scene.get(layer)->set_look({4, 30}, {.tint = Color::rgb(0x808080), .height = 250});
    scene.get(layer)->set_block({0, 0, 10, 10}, std::vector<TileRef>(100));
    EXPECT_NE(letter_at(45, 55), '.');
    EXPECT_EQ(count('.'), 9900);
    EXPECT_EQ(scene.pick(view, {45, 55}), TaskId{layer});
    EXPECT_EQ(cell_at(scene, layer, view, {45, 55}), (Cell{4, 30}));
    EXPECT_EQ(cell_at(scene, layer, view, {45, 95}), (Cell{4, 30})) << "its side";
    EXPECT_EQ(cell_at(scene, layer, view, {45, 45}), (Cell{4, 4}));
    EXPECT_EQ(cell_at(scene, layer, view, {55, 55}), (Cell{5, 5}));
}

TEST_F(CellLooks, ATerraceLiesUnderAUnitOnItAndOverOneBehindItInALayerByY) {
    TileLayer terrace{{.cell_size = {20, 20}}, TileSet{{{}, {block('h', {20, 30}), {}, {0, 10}}}}, {.tall = true}};
    terrace.set({1, 1}, {1});
    terrace.set_look({1, 1}, {.height = 10});
    scene.clear();
    scene.add(std::move(terrace), {.layer = air});
    put('o', {.layer = air, .at = {30, 22, 10}});
    put('b', {.layer = air, .at = {30, 18}});
    EXPECT_EQ(letters(), "bho");
}

TEST_F(CellLooks, RefusesWhatItCannotHold) {
    const auto layer = lay(block('g'), {});
    EXPECT_EQ(scene.get(layer)->set_look({}, {.height = NAN}), Code::invalid);
    EXPECT_EQ(scene.get(layer)->set_look({}, {.height = -5000}), Code::limit);
    EXPECT_EQ(scene.get(layer)->set_look({max_cell_distance + 1, 0}, {}), Code::limit);
    scene.end(layer);
    EXPECT_FALSE(cell_at(scene, layer, view, {}));
}

TEST_F(CellLooks, FogRemembersThemAndASaveKeepsThat) {
    const auto layer = lay(block('g'), {.layer = ground});
    view.fog = &fog;
    see(0, 100);
    scene.update(1ms);
    see(0, 50);
    const Bitmap before = picture();
    const CellLook taken{.tint = black, .height = 20};
    scene.get(layer)->set_look({7, 7}, taken);
    EXPECT_TRUE(picture() == before);
    EXPECT_EQ(scene.get(layer)->look_at({7, 7}, fog), CellLook{});
    EXPECT_EQ(cell_at(scene, layer, view, {75, 55}), (Cell{7, 5}));

    const std::vector<RememberedTile> saved = scene.get(layer)->remembered(fog);
    ASSERT_EQ(saved.size(), 1U);
    see(0, 100);
    EXPECT_EQ(letter_at(75, 55), '\0');
    EXPECT_EQ(cell_at(scene, layer, view, {75, 55}), (Cell{7, 7}));
    see(0, 50);
    EXPECT_TRUE(scene.get(layer)->set_remembered(fog, saved));
    EXPECT_TRUE(picture() == before);
}

struct RaisedCells : IsometricTest {};

TEST_F(RaisedCells, HideWhatStandsBehindAndCarryWhatStandsOnThem) {
    TileLayer layer{
        {GridShape::isometric, {20, 10}}, TileSet{{{}, {block('h', {20, 30}), {}, {0, 20}}}}, {.tall = true}};
    layer.set({0, 0}, {1});
    layer.set_look({0, 0}, {.height = 20});
    const Box small{{-1, -1, 0}, {1, 1, 6}};
    put('f', {.layer = units, .at = {12, 2}, .box = small});
    put('o', {.layer = units, .at = {2, 2, 20}, .box = small});
    scene.add(std::move(layer), {.layer = units});
    put('b', {.layer = units, .at = {-2, 8}, .box = small});
    const std::string order = letters();
    EXPECT_LT(order.find('b'), order.find('h'));
    EXPECT_GT(order.find('o'), order.find('h'));
    EXPECT_GT(order.find('f'), order.find('h'));
}

TEST_F(RaisedCells, AreFoundAsAMarchAlongTheLineOfSightFindsThem) {
    Random random{3};
    for (const TileGrid& grid :
         {TileGrid{.cell_size = {16, 8}}, TileGrid{.cell_size = {16, 8}, .bottom_to_top = true},
          TileGrid{GridShape::isometric, {16, 8}}, TileGrid{GridShape::staggered, {16, 8}},
          TileGrid{GridShape::hexagonal, {14, 16}, 8}, TileGrid{GridShape::hexagonal, {16, 14}, 8, true, true}}) {
        const auto layer = scene.add(TileLayer{grid, {}}, {.at = {8, 2, 1}, .family_look = {{-2, 2}}});
        std::map<std::pair<int, int>, float> heights;
        for (int round = 0; round < 900; ++round) {
            const Cell cell{static_cast<int>(random.below(20)) - 10, static_cast<int>(random.below(20)) - 10};
            heights[{cell.x, cell.y}] = static_cast<float>(random.below(5)) * 6 - 6;
            scene.get(layer)->set_look(cell, {.height = heights[{cell.x, cell.y}]});
        }
        for (const auto& [place, height] : heights)
            ASSERT_EQ(scene.get(layer)->look_at({place.first, place.second}).height, height);
        for (int trial = 0; trial < 200; ++trial) {
            // No point lies near the left or right end of a cell, where the march could step over it.
            const Vec2 point{static_cast<float>(random.below(80)) - 39.5F,
                             static_cast<float>(random.below(60)) - 29.9F};
            Cell met;
            for (int step = 18 * 32; step >= -6 * 32; --step) {
                const float z = static_cast<float>(step) / 32;
                met = grid.cell_at({point.x, point.y + z});
                if (heights[{met.x, met.y}] >= z) break;
            }
            const Pixel pixel = scene.to_pixel(view, {8, 2, 1}) + Vec2{-2 * point.x, 2 * point.y};
            ASSERT_EQ(cell_at(scene, layer, view, pixel), met) << point.x << " " << point.y;
        }
    }
}

}  // namespace
}  // namespace tierline::test
