#include <tierline/formats/map_scene.hpp>

#include "scars/pictures.hpp"

namespace tierline::test {
namespace {

TEST(MipmappedValley, AtATenthHasNoSeamsAndLittleShimmer) {
    StageSet set{Projection::isometric()};
    const Result<Map> map = load_map(set.assets, TIERLINE_SOURCE_DIR "/assets/valley.tmx");
    ASSERT_TRUE(map);
    ASSERT_TRUE(add_map(set.scene, *map, {.ground = set.ground, .sorted = set.units}));
    set.view = {.viewport = {0, 0, 200, 100}, .centre = {3.3F, 1151.7F}, .zoom = 0.1F, .filter = Filter::mipmap};
    const Bitmap shown = set.picture({});
    EXPECT_TRUE(std::ranges::all_of(shown.pixels(), [](Color color) { return color.a == 255; }));
    EXPECT_LT(shimmer(set, Filter::mipmap) * 2, shimmer(set, Filter::linear));
}

}  // namespace
}  // namespace tierline::test
