#include <map>

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Shape = TileGrid::Shape;

struct Tiles : SceneTest {
    Handle<TileLayer> lay(const TileGrid& grid, std::vector<Tile> tiles) {
        tiles.insert(tiles.begin(), Tile{});
        return scene.add(TileLayer{grid, TileSet{std::move(tiles)}}, {.layer = ground});
    }
};

TEST_F(Tiles, FlipsSwapFirstAndThenMirror) {
    Bitmap art{{2, 2}};
    std::ranges::copy(std::array{ink('A'), ink('B'), ink('C'), ink('D')}, art.pixels().begin());
    TileLayer& layer = *scene.get(lay({.cell_size = {2, 2}}, {{Frame::whole(*assets.add_image(art))}}));
    std::string seen;
    for (const auto& [x, y] : {std::pair{false, false}, {true, false}, {false, true}, {true, true}}) {
        layer.set({0, 0}, {.index = 1, .transpose = true, .mirror_y = y, .mirror_x = x});
        seen += {letter_at(0, 0), letter_at(1, 0), '/', letter_at(0, 1), letter_at(1, 1), ' '};
    }
    EXPECT_EQ(seen, "AC/BD CA/DB BD/AC DB/CA ");
}

TEST_F(Tiles, AnOversizeTileShowsWhereItsCellIsOutOfView) {
    scene.get(lay({}, {{block('T', {96, 96})}}))->set({0, 5}, {1});
    view = {.viewport = {0, 0, 100, 128}, .centre = {114, 64}};
    EXPECT_EQ(std::string({letter_at(0, 96), letter_at(31, 127), letter_at(32, 127), letter_at(0, 95)}), "TT..");
}

TEST_F(Tiles, ThereAreNoSeamsAndNoNeighboursAtAnyZoomOrDistance) {
    Bitmap atlas{{24, 24}, ink('r')};
    for (int pixel = 0; pixel < 64; ++pixel) atlas.at(8 + pixel % 8, 8 + pixel / 8) = ink('g');
    TileLayer& layer = *scene.get(lay({.cell_size = {8, 8}}, {{Frame{*assets.add_image(atlas), {8, 8, 8, 8}}}}));
    Random random{1};
    for (const int corner : {-20, max_cell_distance - 40}) {
        layer.set_block({corner, corner, 40, 40}, std::vector(1600, TileRef{.index = 1, .mirror_x = corner > 0}));
        const auto middle = static_cast<float>(corner + 20) * 8;
        for (const float zoom : {1.3F, 1.F, 0.5F, random.between(0.4F, 5), random.between(0.4F, 5)}) {
            view = {{0, 0, 100, 100}, {middle + 0.5F, middle}, zoom, zoom > 1 ? Filter::linear : Filter::nearest};
            EXPECT_TRUE(picture() == Bitmap({100, 100}, ink('g'))) << corner << " at " << zoom;
        }
    }
}

TEST_F(Tiles, EachGridDrawsInItsOwnOrder) {
    const auto order_in = [&](const TileGrid& grid) {
        scene.clear();
        const auto layer =
            lay(grid, {{block('a')}, {block('b')}, {block('c')}, {block('d')}, {block('e')}, {block('f')}});
        scene.get(layer)->set_block({0, 0, 3, 2}, std::vector<TileRef>{{1}, {2}, {3}, {4}, {5}, {6}});
        view.centre = {20, 20};
        return letters();
    };
    EXPECT_EQ(order_in({.cell_size = {10, 10}}), "abcdef");
    EXPECT_EQ(order_in({.cell_size = {10, 10}, .right_to_left = true, .bottom_to_top = true}), "fedcba");
    EXPECT_EQ(order_in({Shape::isometric, {10, 10}}), "adbecf");
    EXPECT_EQ(order_in({Shape::staggered, {10, 10}, 0, true, true}), "bacedf");
}

TEST_F(Tiles, EveryCellIsFoundAtItsOwnCentreAndCellsFillThePlane) {
    for (const TileGrid& grid :
         {TileGrid{}, TileGrid{Shape::isometric, {64, 32}}, TileGrid{Shape::staggered, {64, 32}},
          TileGrid{Shape::hexagonal, {28, 32}, 16}, TileGrid{Shape::hexagonal, {32, 28}, 16, true, true}}) {
        Random random{2};
        for (int trial = 0; trial < 300; ++trial) {
            const Vec2 point{random.between(-200, 200), random.between(-200, 200)};
            const Cell cell = grid.cell_at(point);
            const Rect bounds = grid.bounds(cell);
            const Vec2 centre{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
            ASSERT_TRUE(std::abs(point.x - centre.x) <= bounds.width / 2 &&
                        std::abs(point.y - centre.y) <= bounds.height / 2);
            ASSERT_TRUE(grid.cell_at(centre) == cell && grid.cell_at(mix(point, centre, 0.5F)) == cell);
        }
    }
}

TEST_F(Tiles, CellsChangeAndAnimateWhileTheGameRunsAndCostOnlyWhatTheyHold) {
    TileLayer& layer = *scene.get(lay({}, {{film("xy", 10ms)}}));
    EXPECT_TRUE(layer.set({-max_cell_distance, max_cell_distance}, {1}));
    EXPECT_TRUE(layer.set({1, 1}, {1}));
    EXPECT_TRUE(layer.set({2, 1}, {99}));
    EXPECT_EQ(layer.set({max_cell_distance + 1, 0}, {1}), Code::limit);
    EXPECT_EQ(layer.set_block({0, 0, 2, 2}, std::vector<TileRef>(3)), Code::invalid);
    scene.update(10ms);
    EXPECT_EQ(letters(), "y");
    view.zoom = 1e-8F;
    EXPECT_EQ(letters(), "yy");
    layer.set({1, 1}, {});
    EXPECT_EQ(letters(), "y");
}

TEST(TileBlocks, SetTheSameCellsInEveryGrid) {
    Random random{2};
    const auto between = [&](int low, std::uint32_t count) { return low + static_cast<int>(random.below(count)); };
    for (unsigned kind = 0; kind < 16; ++kind) {
        const bool first = (kind & 4U) != 0;
        const bool second = (kind & 8U) != 0;
        TileLayer layer{{static_cast<Shape>(kind % 4), {32, 16}, 0, first, second, first, second}, {}};
        std::map<std::pair<int, int>, TileRef> expected;
        for (int round = 0; round < 12; ++round) {
            const IntRect block{between(-40, 40), between(-40, 40), between(1, 40), between(1, 40)};
            std::vector<TileRef> tiles;
            for (int at = 0; at < block.width * block.height; ++at) {
                tiles.push_back({.index = (round % 3 == 2 ? 0 : random.below(4)) & 3U});
                expected[{block.x + at % block.width, block.y + at / block.width}] = tiles.back();
            }
            ASSERT_TRUE(layer.set_block(block, tiles));
        }
        for (int at = 0; at < 90 * 90; ++at) {
            const Cell cell{at % 90 - 45, at / 90 - 45};
            ASSERT_EQ(layer.at(cell), (expected[{cell.x, cell.y}])) << kind;
        }
    }
}

}  // namespace
}  // namespace tierline::test
