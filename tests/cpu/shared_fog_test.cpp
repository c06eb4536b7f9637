// It is among these tests because they are the ones that run under ThreadSanitizer.

#include <thread>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

TEST(SharedFog, ScenesOnTwoThreadsDrawThroughOneAtOnce) {
    StageSet ours;
    StageSet theirs;
    Fog fog = *Fog::make(ours.assets, {.area = {-20, 0, 140, 100}, .cell_size = 5});
    ours.view.fog = theirs.view.fog = &fog;
    for (int round = 0; round < 20; ++round) {
        fog.reveal({static_cast<float>(round) * 5, 20}, 12);
        Bitmap their_picture;
        std::thread drawing{[&] { their_picture = theirs.picture(); }};
        const Bitmap our_picture = ours.picture();
        drawing.join();
        ASSERT_TRUE(our_picture == their_picture);
        ASSERT_EQ(our_picture.at(round * 5 + 3, 20), ink('.'));
    }
}

}  // namespace
}  // namespace tierline::test
