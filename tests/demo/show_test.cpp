#include "demo/show.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include <tierline/prepared_frame.hpp>

namespace tierline::demo {
namespace {

std::size_t batches_of(const PreparedFrame& frame) {
    std::size_t count = 0;
    for (const PreparedPass& pass : frame.passes) count += pass.ranges.size();
    return count;
}

TEST(Shown, TheBattleTakesFewBatchesOnADeviceThatBindsOneTexture) {
    for (const auto& [hour, most] : {std::pair{Hour::day, 30U}, {Hour::night, 100U}}) {
        Show show{{.battle = {.art = TIERLINE_ART}, .skip = 100, .hour = hour, .select = 5}};
        FramePreparer preparer = *FramePreparer::make({.max_texture_side = 4096});
        for (int frame = 0; frame < 100; ++frame) {
            show.battle.tick();
            const PreparedFrame& prepared = preparer.prepare(show.draw(), {1280, 720}, {.clear = black});
            EXPECT_TRUE(prepared.status);
            EXPECT_LE(batches_of(prepared), frame == 0 ? 2 * most : most) << "frame " << frame;
        }
    }
}

TEST(Shown, ShadersAreUsedOnlyWhereTheBackEndRunsThem) {
    Show show{{.battle = {.art = TIERLINE_ART}, .skip = 110}};
    for (const bool with_shaders : {false, true}) {
        show.with_shaders = with_shaders;
        std::vector<std::string> names;
        FramePreparer preparer = *FramePreparer::make({.runs_shaders = true});
        for (const PreparedPass& pass : preparer.prepare(show.draw(), {1280, 720}).passes) {
            for (const DrawRange& range : pass.ranges) names.push_back(range.program.shader.name());
        }
        for (const char* name : {"cloak", "haze"}) EXPECT_EQ(std::ranges::count(names, name) > 0, with_shaders) << name;
    }
}

TEST(Shown, APausedBattleIsGreyButForItsHud) {
    Show show{{.battle = {.art = TIERLINE_ART, .units = 20}, .size = {320, 200}, .paused = true}};
    for (const bool with_hud : {false, true}) {
        show.with_hud = with_hud;
        Bitmap picture{{320, 200}};
        EXPECT_TRUE(CpuRenderer{}.render(show.draw(), Surface::of(picture), {.clear = black}));
        EXPECT_EQ(std::ranges::any_of(picture.pixels(), [](Color pixel) { return pixel.r != pixel.b; }), with_hud);
    }
}

}  // namespace
}  // namespace tierline::demo
