#include <new>

#include "promises/heap.hpp"
#include "shapes/shape_set.hpp"

namespace tierline::test {
namespace {

void paint_many_shapes(ShapeSet& set) {
    Random random{3};
    for (int count = 0; count < 20; ++count) set.scene.add(Painter{random_shape(random)}, {.layer = set.ground});
}

TEST(ShapeMemory, ASteadyFrameAllocatesNothingWithTwoViewsAndThreeLists) {
    ShapeSet set;
    paint_many_shapes(set);
    std::array<DrawList, 3> lists;
    std::size_t most_pages = 0;
    const auto run = [&](std::size_t frames) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            DrawList& list = lists[frame % 3];
            list.clear();
            for (const float zoom : {1.0F, 0.5F}) {
                set.view.zoom = zoom + static_cast<float>(frame % 10) / 50;
                ASSERT_TRUE(set.scene.draw(set.view, list));
            }
            most_pages = std::max(most_pages, list.textures().size());
        }
    };
    run(60);
    const std::size_t before = heap_use().allocations;
    run(300);
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_LE(set.assets.image_count(), 3 * most_pages);
}

TEST(ShapeMemory, RunningOutOfItSpoilsNoLaterDraw) {
    ShapeSet whole;
    paint_many_shapes(whole);
    const Bitmap expected = whole.shown();
    std::int64_t allocation = 0;
    for (bool reached = true; reached; ++allocation) {
        ShapeSet set;
        const auto paint = [](Canvas& canvas) {
            Random random{3};
            for (int count = 0; count < 20; ++count) random_shape(random)(canvas);
        };
        DrawList drawn;
        fail_allocation_after(allocation);
        try {
            set.scene.draw_overlay(set.view.viewport, drawn, paint);
        } catch (const std::bad_alloc&) {
            EXPECT_FALSE(failure_pending());
        }
        reached = !failure_pending();
        fail_allocation_after(-1);
        paint_many_shapes(set);
        ASSERT_TRUE(set.shown() == expected) << allocation;
    }
    EXPECT_GT(allocation, 40);
}

}  // namespace
}  // namespace tierline::test
