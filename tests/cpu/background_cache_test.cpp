#include <tierline/cpu_renderer.hpp>

#include "support/ground_show.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

/// Draws a list, checks its bytes, and returns how many pixels that blended.
std::uint64_t blends_in(CpuRenderer& renderer, const DrawList& list, Size size, Color clear,
                        PixelOrder order = PixelOrder::rgba) {
    std::array pictures{Bitmap{size, white}, Bitmap{size}};
    std::array surfaces{Surface::of(pictures[0]), Surface::of(pictures[1])};
    for (Surface& surface : surfaces) surface.order = order;
    EXPECT_TRUE(renderer.render(list, surfaces[0], {.clear = clear}));
    render_reference(list, surfaces[1], {.clear = clear});
    EXPECT_TRUE(pictures[0] == pictures[1]);
    return renderer.stats().pixels_blended;
}

TEST(BackgroundCache, GivesTheReferencesBytesWhateverWasDrawnBefore) {
    int frames = 0;
    int frames_with_background_cache = 0;
    const std::vector<std::string> targets = CpuRenderer::simd_targets();
    check_property(20, 100, [&] {
        Random random{*any_seed()};
        const Size size{130 + static_cast<int>(random.below(200)), 100 + static_cast<int>(random.below(200))};
        const CpuOptions options{.threads = 1 + static_cast<int>(random.below(3)),
                                 .simd = targets[random.below(static_cast<std::uint32_t>(targets.size()))]};
        CpuRenderer renderer = *CpuRenderer::make(options);
        GroundShow show{size, random.bits()};
        const std::size_t lists = 1 + random.below(2);
        for (int frame = 0; frame < 50; ++frame) {
            show.change();
            for (std::size_t number = 0; number < lists; ++number) {
                const auto order = random.below(2) == 0 ? PixelOrder::rgba : PixelOrder::bgra;
                const std::uint64_t blended = blends_in(renderer, show.list(number), size, show.clear(), order);
                RC_ASSERT(!testing::Test::HasFailure());
                ++frames;
                frames_with_background_cache +=
                    blended < static_cast<std::uint64_t>(size.width * size.height * 3 / 4) ? 1 : 0;
            }
        }
    });
    EXPECT_GT(frames_with_background_cache, frames / 3);
}

class BackgroundCacheCost : public testing::Test {
protected:
    static constexpr Size size{1024, 768};
    static constexpr std::uint64_t all = std::uint64_t{1024} * 768;

    BackgroundCacheCost() { EXPECT_GE(std::min(blends(), blends()), all); }
    std::uint64_t blends() { return blends_in(renderer, show.list(), size, show.clear()); }

    GroundShow show{size, 1};
    CpuRenderer renderer;
};

TEST_F(BackgroundCacheCost, AStillViewDrawsNoGroundAgainAndStillCountsIt) {
    const CpuStats first = renderer.stats();
    EXPECT_LT(blends(), all / 100);
    EXPECT_EQ(renderer.stats().quads, first.quads);
    EXPECT_EQ(renderer.stats().pixels_offered, first.pixels_offered);
}

TEST_F(BackgroundCacheCost, APanDrawsOnlyTheEdges) {
    for (const Vec2 step : {Vec2{3, 0}, Vec2{0, -5}, Vec2{-40, 20}, Vec2{0.3F, 0.4F}}) {
        show.view().centre = show.view().centre + step;
        EXPECT_LT(blends(), all / 3) << "by " << step.x << ", " << step.y;
    }
}

TEST_F(BackgroundCacheCost, ANewTileDrawsOnlyItsCells) {
    show.set_a_cell();
    EXPECT_LT(blends(), all / 50);
}

TEST(BackgroundCache, SeesASourceAndATintThatChangeTogether) {
    Assets assets;
    Scene scene{assets};
    scene.add_layer("ground", Sort::by_creation);
    const Image image = *assets.add_image(Bitmap{{512, 32}, white});
    const TaskId bar = scene.add(Sprite{});
    CpuRenderer renderer;
    const auto show = [&](int width, std::uint8_t blue) {
        scene.set_clip(bar, Frame{image, {0, 0, width, 32}});
        scene.set_tint(bar, {255, 255, blue, 255});
        DrawList list;
        scene.draw({.viewport = {0, 0, 64, 32}, .centre = {32, 16}}, list);
        blends_in(renderer, list, {64, 32}, black);
    };
    for (int change = 1; change < 192; ++change) {
        for (int frame = 0; frame < 3; ++frame) show(320, 255);
        show(320 + change, static_cast<std::uint8_t>(255 ^ 320 ^ (320 + change)));
    }
}

TEST(BackgroundCache, EndsAtAMarkerAndAtATextureOfTheGamesOwn) {
    struct Between {
        static void draw(Canvas& canvas) { canvas.marker(7); }
    };
    Assets assets;
    Scene scene{assets};
    scene.add_layer("ground", Sort::by_creation);
    const auto add_block = [&](Color color) {
        scene.add(Sprite{Frame::whole(*assets.add_image(Bitmap{{64, 64}, color}))});
    };
    add_block(white);
    const TaskId marker = scene.add(Between{});
    add_block(black);
    CpuRenderer renderer;
    Bitmap picture{{64, 64}};
    DrawList list;
    scene.draw({.viewport = {0, 0, 64, 64}}, list);
    std::vector<Color> at_marker;
    const RenderOptions options{.clear = Color{},
                                .on_marker = [&](const Marker&) { at_marker.push_back(picture.at(9, 9)); }};
    for (int frame = 0; frame < 4; ++frame) EXPECT_TRUE(renderer.render(list, Surface::of(picture), options));
    EXPECT_EQ(at_marker, std::vector(4, white));
    EXPECT_EQ(picture.at(9, 9), black);

    scene.end(marker);
    scene.add(Sprite{Frame::whole(*assets.add_texture(1, {8, 8}))});
    list.clear();
    scene.draw({.viewport = {0, 0, 64, 64}}, list);
    for (int frame = 0; frame < 4; ++frame)
        EXPECT_EQ(renderer.render(list, Surface::of(picture), options).code(), Code::unsupported);
}

}  // namespace
}  // namespace tierline::test
