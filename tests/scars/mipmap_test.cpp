#include "draw/reference/raster.hpp"
#include "scars/pictures.hpp"

namespace tierline::test {
namespace {

struct Mipmap : SceneTest {
    Mipmap() { view.filter = Filter::mipmap; }

    void lay_tiles(const TileGrid& grid, const Bitmap& art, int reach) {
        TileLayer tiles{grid, TileSet{{Tile{}, Tile{Frame::whole(*assets.add_image(art))}}}};
        for (int y = -reach; y < reach; ++y) {
            for (int x = -reach; x < reach; ++x) tiles.set({x, y}, {1});
        }
        scene.add(std::move(tiles), {.layer = ground});
    }
};

TEST_F(Mipmap, AMapAtATenthShimmersFarLessThanUnderTheLinearFilter) {
    lay_tiles({}, speckles({32, 32}), 20);
    view.zoom = 0.1F;
    EXPECT_LT(shimmer(*this, Filter::mipmap) * 10, shimmer(*this, Filter::linear));
}

TEST_F(Mipmap, NoFrameBleedsIntoItsNeighbourAtAnyLevel) {
    Bitmap atlas{{100, 100}, white};
    for (int y = 13; y < 13 + 45; ++y) std::fill_n(&atlas.at(7, y), 77, ink('A'));
    scene.add(Sprite{Frame{*assets.add_image(atlas), {7, 13, 77, 45}, {38, 22}}}, {.layer = air, .at = {50, 50}});
    view.viewport = {0, 0, 101, 101};
    for (const float zoom : {1.F, 0.7F, 0.4F, 0.2F, 0.1F, 0.05F, 0.02F, 0.01F, 0.002F}) {
        view.zoom = zoom;
        const Bitmap first = picture();
        EXPECT_EQ(first.at(50, 50), ink('A')) << zoom;
        EXPECT_EQ(std::ranges::count(first.pixels(), ink('A')) + std::ranges::count(first.pixels(), ink('.')),
                  101 * 101);
        EXPECT_TRUE(picture() == first) << zoom;
        const DrawList drawn = list();
        EXPECT_EQ(drawn.quads()[0].filter, Filter::linear);
        EXPECT_LE(drawn.quads()[0].source.width(), std::max(1.F, 77 * zoom * 1.5F + 1));
    }
}

TEST_F(Mipmap, ACopyIsTheAverageOfTheAreaThatEachPixelStandsFor) {
    Bitmap art{{5, 1}, black};
    art.at(1, 0) = Color::rgb(0xFA0000);
    scene.add(Sprite{Frame::whole(*assets.add_image(art)), {.scale = {0.5F, 1}}}, {.layer = air, .at = {50, 50}});
    const DrawList drawn = list();
    const Bitmap& copy = drawn.textures()[drawn.quads()[0].texture]->bitmap;
    ASSERT_EQ(copy.size(), (Size{3, 1}));
    EXPECT_EQ(copy.at(0, 0), Color::rgb(0x640000));
    EXPECT_EQ(copy.at(1, 0), Color::rgb(0x320000));
    EXPECT_EQ(copy.at(2, 0), black);
}

TEST_F(Mipmap, TilesOfAnySizeMeetWithNoGapOrOverlap) {
    for (const Size size : {Size{32, 32}, Size{33, 21}, Size{50, 47}}) {
        scene.clear();
        lay_tiles({.cell_size = size}, Bitmap{size, {0, 0, 0, 128}}, 30);
        for (const float zoom : {0.1F, 0.125F, 0.3F, 0.5F}) {
            view.zoom = zoom;
            view.centre = view.centre + Vec2{1, 2.5F};
            EXPECT_TRUE(picture({}) == Bitmap({100, 100}, {0, 0, 0, 128})) << size.width << ' ' << zoom;
        }
    }
}

TEST_F(Mipmap, ACopyCoversTheSamePixelsWhenAnEdgeIsAsCloseToASampleAsCanBe) {
    const Frame frame = {*assets.add_image(speckles({53, 53})), {0, 0, 53, 53}};
    for (const double off : {-1e-9, 1e-9}) {
        const double start = 50.5 + detail::sample_nudge + off - 53 * double{0.13F};
        DrawList drawn;
        scene.draw_overlay(view.viewport, drawn, [&](Canvas& canvas) {
            for (const Filter filter : {Filter::linear, Filter::mipmap})
                canvas.place(frame, {start, start, {0.13F, 0}, {0, 0.13F}}, white, Blend::normal, filter);
        });
        EXPECT_EQ(detail::bounds_of(drawn.quads()[0], Quad{}.clip), detail::bounds_of(drawn.quads()[1], Quad{}.clip));
    }
}

TEST_F(Mipmap, DiamondsAndHexagonsCoverWhatTheyDoUnsmoothedAndHardlyShimmer) {
    for (const TileGrid& grid :
         {TileGrid{TileGrid::Shape::isometric, {64, 32}}, TileGrid{TileGrid::Shape::hexagonal, {32, 36}, 16}}) {
        Bitmap art = speckles(grid.cell_size);
        const Rect bounds = grid.bounds({});
        for (int at = 0; at < std::ssize(art.pixels()); ++at) {
            const int x = at % art.size().width;
            const int y = at / art.size().width;
            const Vec2 centre{bounds.x + static_cast<float>(x) + 0.5F, bounds.y + static_cast<float>(y) + 0.5F};
            art.at(x, y) = grid.cell_at(centre) == Cell{} ? art.at(x, y).faded(0.5F) : Color{};
        }
        scene.clear();
        lay_tiles(grid, art, 30);
        for (const float zoom : {0.6F, 0.27F, 0.1F}) {
            view.zoom = zoom;
            view.centre = view.centre + Vec2{0.37F, 0.21F};
            const Bitmap shown = picture({});
            EXPECT_TRUE(std::ranges::all_of(shown.pixels(), [](Color color) { return color.a == 128; })) << zoom;
        }
        EXPECT_LT(shimmer(*this, Filter::mipmap) * 10, shimmer(*this, Filter::linear));
    }
}

TEST_F(Mipmap, AnImageWithNoPixelsIsDrawnLinear) {
    scene.add(Sprite{Frame::whole(*assets.add_texture(7, {64, 64}))}, {.layer = air, .at = {50, 50}});
    view.zoom = 0.1F;
    const DrawList drawn = list();
    EXPECT_EQ(drawn.quads()[0].filter, Filter::linear);
    EXPECT_EQ(drawn.textures()[drawn.quads()[0].texture]->native, 7U);
}

}  // namespace
}  // namespace tierline::test
