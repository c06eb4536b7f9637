// Faults that other renderers have shipped.

#include <algorithm>

#include <gtest/gtest.h>

#include "cpu/random_scene.hpp"

namespace tierline::test {
namespace {

constexpr Color pure_red = Color::rgb(0xFF0000);
constexpr Color pure_green = Color::rgb(0x00FF00);

/// The reference's picture, which every target must give too.
Bitmap picture_of(const DrawList& list, Size size, Color background) {
    Bitmap expected{size, background};
    EXPECT_TRUE(render_reference(list, Surface::of(expected)));
    for (CpuRenderer& renderer : each_target({.threads = 2})) {
        Bitmap bitmap{size, background};
        EXPECT_TRUE(renderer.render(list, Surface::of(bitmap)));
        EXPECT_TRUE(bitmap == expected) << renderer.simd();
    }
    return expected;
}

std::uint32_t texture_of(DrawList& list, Bitmap bitmap) {
    Assets assets;
    return list.use(*assets.add_image(std::move(bitmap)));
}

/// Red, but for one green tile of 16×16.
Bitmap atlas_with_tile(Size size, int left, int top) {
    Bitmap atlas{size, pure_red};
    for (int y = top; y < top + 16; ++y) std::fill_n(&atlas.at(left, y), 16, pure_green);
    return atlas;
}

TEST(Pixels, ZoomedTilesShowNoSeamAndNoNeighbour) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        DrawList list;
        const std::uint32_t atlas = texture_of(list, atlas_with_tile({48, 48}, 16, 16));
        constexpr float zoom = 1.3F;
        for (int y = 0; y < 160; y += 16) {
            for (int x = 0; x < 160; x += 16) {
                list.add(Quad{.transform = {(x - 0.5) * zoom, y * double{zoom}, {zoom, 0}, {0, zoom}},
                              .source = {16, 16, 32, 32},
                              .texture = atlas,
                              .filter = filter});
            }
        }
        EXPECT_TRUE(picture_of(list, {207, 207}, black) == Bitmap({207, 207}, pure_green));
    }
}

TEST(Pixels, FilteringBesideClearPixelsLeavesNoDarkFringe) {
    Bitmap half_white{{2, 1}};
    half_white.at(0, 0) = white;
    DrawList list;
    list.add(Quad{.transform = {1, 1, {4, 0}, {0, 4}},
                  .source = {0, 0, 2, 1},
                  .texture = texture_of(list, half_white),
                  .filter = Filter::linear});
    EXPECT_TRUE(picture_of(list, {10, 6}, white) == Bitmap({10, 6}, white));
    EXPECT_EQ(picture_of(list, {10, 6}, {}).at(4, 2), (Color{159, 159, 159, 159}));
}

TEST(Pixels, ASpriteCrossesZeroInEvenSteps) {
    DrawList list;
    const std::uint32_t bar = texture_of(list, Bitmap{{4, 1}, white});
    for (int row = 0; row < 4; ++row) {
        list.add(Quad{.transform = {row - 1.5, row * 1.0}, .source = {0, 0, 4, 1}, .texture = bar});
    }
    const Bitmap picture = picture_of(list, {8, 4}, black);
    for (int row = 0; row < 4; ++row) {
        for (int x = 0; x < 8; ++x) EXPECT_EQ(picture.at(x, row), x >= row - 2 && x < row + 2 ? white : black);
    }
}

TEST(Pixels, TwentyThousandDotsSetEveryPixel) {
    DrawList list;
    const std::uint32_t dot = texture_of(list, Bitmap{{1, 1}, pure_green});
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 200; ++x) list.add(Quad{.transform = {x * 1.0, y * 1.0}, .texture = dot});
    }
    EXPECT_TRUE(picture_of(list, {200, 100}, black) == Bitmap({200, 100}, pure_green));
}

TEST(Pixels, TheLastTileOfATallTilesetIsRight) {
    DrawList list;
    list.add(Quad{.source = {0, 4096, 16, 4112}, .texture = texture_of(list, atlas_with_tile({16, 4112}, 0, 4096))});
    EXPECT_TRUE(picture_of(list, {16, 16}, black) == Bitmap({16, 16}, pure_green));
}

}  // namespace
}  // namespace tierline::test
