#include <tierline/cpu_renderer.hpp>

#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "cpu/random_scene.hpp"

namespace tierline::test {
namespace {

constexpr Color haze{20, 30, 10, 40};

Quad solid_quad(IntRect area, Color color) {
    return {.transform = {area.x * 1.0, area.y * 1.0},
            .source = PackedRect::of({0, 0, area.width, area.height}),
            .tint = color};
}

Quad whole_image(DrawList& list, Bitmap bitmap, Transform transform = {}) {
    Assets assets;
    const PackedRect source = PackedRect::of({0, 0, bitmap.size().width, bitmap.size().height});
    return {.transform = transform, .source = source, .texture = list.use(*assets.add_image(std::move(bitmap)))};
}

Bitmap noise_of(Random& random, Size size) {
    Bitmap bitmap{size};
    for (Color& color : bitmap.pixels()) color = any_bytes(random);
    return bitmap;
}

DrawList busy_list(Size size, int quads) {
    Random random{5};
    DrawList list;
    for (int i = 0; i < 6; ++i) whole_image(list, random_bitmap(random));
    for (int i = 0; i < quads; ++i) list.add(random_quad(random, list, size, static_cast<Placing>(i % 3)));
    return list;
}

void expect_reference(const DrawList& list, Size size, int threads = 1) {
    Random random{9};
    std::vector<CpuRenderer> renderers = each_target({.threads = threads});
    EXPECT_EQ(compare_with_reference(renderers, list, NoisySurface{random, size}), "");
    EXPECT_EQ(compare_with_reference(renderers, list, NoisySurface{random, size}, haze), "");
}

TEST(CpuRenderer, UsesTheBestTargetUnlessToldOtherwise) {
    const std::vector<std::string> targets = CpuRenderer::simd_targets();
    EXPECT_EQ(targets.back(), "off");
    for (const std::string& name : targets) EXPECT_EQ(CpuRenderer::make({.simd = name})->simd(), name);
    EXPECT_EQ(CpuRenderer{}.simd(), targets.front());
}

TEST(CpuRenderer, OffersEveryTargetThatHighwayHasHereBestFirst) {
    constexpr std::int64_t unused = HWY_SCALAR | HWY_EMU128 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV;
    const std::vector<std::string> offered = CpuRenderer::simd_targets();
    auto last = offered.begin();
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        if ((target & unused) != 0) continue;
        last = std::find(last, offered.end(), hwy::TargetName(target));
        ASSERT_NE(last, offered.end()) << hwy::TargetName(target);
    }
}

TEST(CpuRenderer, RefusesBadOptionsAndSaysWhatWouldDo) {
    for (const int threads : {-1, 257}) {
        const auto renderer = CpuRenderer::make({.threads = threads});
        EXPECT_EQ(renderer.error().code, Code::invalid);
        EXPECT_NE(renderer.error().message.find("1 to 256"), std::string::npos);
    }
    const auto renderer = CpuRenderer::make({.simd = "MMX"});
    EXPECT_EQ(renderer.error().code, Code::unsupported);
    EXPECT_NE(renderer.error().message.find("off"), std::string::npos);
}

TEST(CpuRenderer, LeavesABadSurfaceAlone) {
    Bitmap bitmap{{4, 4}, black};
    void* pixels = bitmap.pixels().data();
    CpuRenderer renderer;
    for (const Surface& surface : {Surface{nullptr, {4, 4}, 16}, Surface{pixels, {4, 4}, 15},
                                   Surface{pixels, {-1, 4}, 16}, Surface{pixels, {1, max_image_side + 1}, 4}}) {
        EXPECT_EQ(renderer.render({}, surface, {.clear = white}), Code::invalid);
        EXPECT_EQ(render_reference({}, surface, {.clear = white}), Code::invalid);
    }
    for (const Size size : {Size{0, 0}, Size{0, 9}, Size{9, 0}}) {
        EXPECT_TRUE(renderer.render(busy_list({9, 9}, 20), {nullptr, size, 0}, {.clear = white}));
    }
    EXPECT_TRUE(bitmap == Bitmap({4, 4}, black));
}

TEST(CpuRenderer, DrawsAllButATextureOfTheGamesOwn) {
    Assets assets;
    DrawList list;
    list.add(Quad{.source = {0, 0, 2, 2}, .texture = list.use(*assets.add_texture(7, {2, 2}))});
    list.add(solid_quad({0, 0, 2, 2}, haze));
    Bitmap bitmap{{2, 2}};
    CpuRenderer renderer;
    EXPECT_EQ(renderer.render(list, Surface::of(bitmap)), Code::unsupported);
    EXPECT_TRUE(bitmap == Bitmap({2, 2}, haze));
    EXPECT_TRUE(renderer.render({}, Surface::of(bitmap)));
}

TEST(CpuRenderer, RefusesToRenderFromItsOwnMarker) {
    DrawList list;
    list.add(Marker{});
    list.add(solid_quad({0, 0, 1, 1}, white));
    Bitmap bitmap{{1, 1}};
    CpuRenderer renderer;
    Status nested;
    const auto on_marker = [&](const Marker&) { nested = renderer.render({}, Surface::of(bitmap)); };
    EXPECT_TRUE(renderer.render(list, Surface::of(bitmap), {.on_marker = on_marker}));
    EXPECT_EQ(nested, Code::busy);
    EXPECT_EQ(bitmap.at(0, 0), white);
}

TEST(CpuRenderer, KeepsNoImageAlive) {
    Assets assets;
    CpuRenderer renderer;
    Bitmap bitmap{{1, 1}};
    for (const Color color : {white, black, haze}) {
        DrawList list;
        list.add(Quad{.texture = list.use(*assets.add_image(Bitmap{{1, 1}, color}))});
        renderer.render(list, Surface::of(bitmap), {.clear = Color{}});
        EXPECT_EQ(bitmap.at(0, 0), color);
    }
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST(CpuRenderer, BlendsEveryAlphaOverEveryValueAsTheReferenceDoes) {
    Bitmap values{{256, 256}};
    Bitmap alphas = values;
    for (int y = 0; y < 256; ++y) {
        const auto row = static_cast<std::uint8_t>(y);
        for (int x = 0; x < 256; ++x) {
            const auto column = static_cast<std::uint8_t>(x);
            values.at(x, y) = {column, column, column, 255};
            alphas.at(x, y) = {0, 1, row, row};
        }
    }
    DrawList list;
    list.add(whole_image(list, values));
    list.add(whole_image(list, alphas));
    expect_reference(list, {256, 256});
}

TEST(CpuRenderer, SetsUpALongListOnSeveralThreads) {
    expect_reference(busy_list({400, 300}, 2500), {400, 300}, 3);
}

TEST(CpuRenderer, DrawsMoreQuadsInOnePlaceThanABatchHolds) {
    Random random{1};
    DrawList list;
    for (int i = 0; i < 20'000; ++i) {
        list.add(solid_quad({between(random, 0, 60), between(random, 0, 60), 2, 2}, any_bytes(random)));
    }
    expect_reference(list, {64, 64});
}

TEST(CpuRenderer, DrawsMoreLayersThanItCanListOrKeepSamplesOf) {
    Random random{2};
    Bitmap specks{{32, 64}, Color{1, 0, 1, 1}};
    specks.at(5, 5) = white;
    DrawList list;
    Quad quad = whole_image(list, specks, {0, 0, {3, 0}, {0, 3}});
    for (int i = 0; i < 150; ++i) {
        quad.transform.x = random.between(-15, 0);
        quad.transform.y = random.between(-15, 0);
        list.add(quad);
    }
    expect_reference(list, {64, 128});
}

TEST(CpuRenderer, DrawsTheLongestImagesOnTheLongestSurfaces) {
    Random random{3};
    for (const Size size : {Size{max_image_side, 2}, Size{2, max_image_side}}) {
        DrawList list;
        Quad quad = whole_image(list, noise_of(random, size));
        list.add(quad);
        quad.filter = Filter::linear;
        for (const float scale : {1.0F, 0.6F, 1.0F / 1000}) {
            const Vec2 across{size.width > 2 ? scale : 1, 0};
            const Vec2 down{0, size.height > 2 ? scale : 1};
            quad.transform = {0.3, 0.3, across, down};
            list.add(quad);
            quad.transform = {0.3, 0.3, across + Vec2{0, 1e-8F}, down + Vec2{1e-8F, 0}};
            list.add(quad);
        }
        expect_reference(list, size, 2);
    }
}

TEST(CpuStats, CountWhatIsOfferedAndSkipWhatIsCovered) {
    DrawList list;
    list.add(solid_quad({10, 10, 50, 50}, haze));
    list.add(whole_image(list, Bitmap{{20, 20}, white}, {50, 20, {0.6F, 0.8F}, {-0.8F, 0.6F}}));
    list.add(solid_quad({0, 0, 100, 200}, black));
    list.add(solid_quad({3, 5, 10, 2}, haze));
    list.add(whole_image(list, Bitmap{{30, 30}}));
    list.add(solid_quad({100, 0, 5, 5}, white));
    Bitmap bitmap{{100, 100}};
    for (CpuRenderer& renderer : each_target({.threads = 2, .count_overdraw = true})) {
        SCOPED_TRACE(renderer.simd());
        renderer.render(list, Surface::of(bitmap));
        const bool skips = renderer.simd() != "off";
        EXPECT_EQ(renderer.stats().quads, 5U);
        EXPECT_EQ(renderer.stats().pixels_offered, 2500U + 28 * 28 + 10'000 + 20 + 900);
        EXPECT_EQ(renderer.stats().pixels_blended, skips ? 10'020U : 10'020U + 2500 + 400);
        ASSERT_EQ(renderer.overdraw().size(), 10'000U);
        EXPECT_EQ(renderer.overdraw()[5 * 100 + 2], 1);
        EXPECT_EQ(renderer.overdraw()[5 * 100 + 3], 2);
        EXPECT_EQ(renderer.overdraw()[30 * 100 + 50], skips ? 1 : 3);
    }
}

TEST(CpuStats, AddUpToTheOverdrawOnAnyNumberOfThreads) {
    const DrawList list = busy_list({300, 200}, 1500);
    Bitmap bitmap{{300, 200}};
    for (CpuRenderer& renderer : each_target({.threads = 3, .count_overdraw = true})) {
        CpuRenderer alone = *CpuRenderer::make({.threads = 1, .simd = renderer.simd()});
        alone.render(list, Surface::of(bitmap));
        for (int frame = 0; frame < 2; ++frame) renderer.render(list, Surface::of(bitmap));
        const auto counts = renderer.overdraw();
        EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}), alone.stats().pixels_blended);
        EXPECT_EQ(renderer.stats().pixels_blended, alone.stats().pixels_blended);
        EXPECT_LT(alone.stats().pixels_blended, alone.stats().pixels_offered);
        EXPECT_TRUE(alone.overdraw().empty());
    }
}

TEST(CpuStats, OverdrawStopsAtItsLargestCount) {
    DrawList list;
    for (int i = 0; i < 70'000; ++i) list.add(solid_quad({0, 0, 1, 1}, haze));
    Bitmap bitmap{{1, 1}};
    for (CpuRenderer& renderer : each_target({.threads = 1, .count_overdraw = true})) {
        renderer.render(list, Surface::of(bitmap));
        EXPECT_EQ(renderer.overdraw()[0], 65535);
    }
}

TEST(CpuRenderer, DrawsAWideSurfaceWithLittleHiddenAsTheReferenceDoes) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random{seed};
        const Size size{between(random, 512, 600), between(random, 60, 200)};
        DrawList list;
        for (int i = 0; i < 6; ++i) whole_image(list, random_bitmap(random));
        // Tiles that cover all, or all but one column, so that the clear colour is needed only there.
        for (int x = seed % 3 == 0 ? 0 : 1; seed % 3 != 2 && x < size.width; x += 37)
            list.add(solid_quad({x, 0, 37, size.height}, Color::rgb(random.below(1U << 24U))));
        for (int i = 0; i < 40; ++i) {
            Quad quad = random_quad(random, list, size, i % 20 == 19 ? Placing::slanted : Placing::unscaled);
            if (i % 20 == 19) quad.clip = PackedRect::of({between(random, 0, 500), between(random, 0, 60), 90, 20});
            if (i % 5 == 0) quad.transform.x = size.width - between(random, 1, 20);
            if (i % 20 != 19) quad.filter = Filter::nearest;
            list.add(quad);
        }
        expect_reference(list, size, seed % 2 == 0 ? 1 : 3);
    }
}

}  // namespace
}  // namespace tierline::test
