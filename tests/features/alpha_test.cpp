// Light changes colour, and leaves alpha.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

using Alpha = SceneTest;

TEST_F(Alpha, AddedLightAndNightLeaveAClearTargetClear) {
    scene.add(Sprite{block('F'), {.blend = Blend::additive}}, {.at = {20, 20}});
    put('\x80', {.at = {60, 60}});
    EXPECT_EQ(picture({}).at(20, 15), (Color{'F', 0, 0, 0}));
    view.ambient = Color::rgb(0x808080);
    const Bitmap night = picture({});
    EXPECT_EQ(night.at(60, 55), ink(64));
    EXPECT_EQ(night.at(5, 90), Color{});
}

TEST_F(Alpha, TeamColourLeavesATranslucentUnitTranslucent) {
    scene.add(Sprite{*Clip{block(0)}.with_team_mask(block('\x80')), {.team = white}},
              {.at = {50, 50}, .tint = white.faded(0.5F)});
    EXPECT_EQ(picture({}).at(50, 45), (Color{64, 0, 0, 128}));
}

}  // namespace
}  // namespace tierline::test
