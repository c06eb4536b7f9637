#include <new>
#include <numeric>

#include "core/shrink_policy.hpp"
#include "passes/night_set.hpp"
#include "promises/heap.hpp"

namespace tierline::test {
namespace {

struct BusyNight : NightSet {
    explicit BusyNight(std::size_t count) : NightSet(seeds(count), true, true) {
        view.ambient = dusk;
        view.fog = &fog;
    }
    static std::vector<std::uint64_t> seeds(std::size_t count) {
        std::vector<std::uint64_t> all(count);
        std::iota(all.begin(), all.end(), 1);
        return all;
    }
};

TEST(PassesMemory, ASteadyFrameAllocatesNothingWithTwoViewsAndTwoLists) {
    BusyNight set{40};
    std::array<DrawList, 2> lists;
    const auto run = [&](std::size_t frames) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            DrawList& list = lists[frame % 2];
            list.clear();
            for (const float zoom : {1.0F, 0.5F}) {
                set.view.zoom = zoom;
                ASSERT_TRUE(set.scene.draw(set.view, list));
            }
        }
    };
    run(20);
    const std::size_t before = heap_use().allocations;
    run(100);
    EXPECT_EQ(heap_use().allocations, before);
}

TEST(PassesMemory, AListKeepsItsPictureWhileLaterFramesAreDrawn) {
    BusyNight set{20};
    const Bitmap expected = set.picture();
    const DrawList kept = set.list();
    for (int frame = 0; frame < 4; ++frame) {
        set.view.centre.x += 7;
        EXPECT_FALSE(set.picture() == expected);
    }
    Bitmap shown{{100, 100}, ink('.')};
    render_reference(kept, Surface::of(shown));
    EXPECT_TRUE(shown == expected);
}

TEST_F(SceneTest, ScratchTargetsStayFewAsAWindowIsResizedAndGoWhenUnused) {
    scene.add(Light{});
    view.ambient = dusk;
    for (view.viewport.width = 100; view.viewport.width < 1000; view.viewport.width += 4) static_cast<void>(list());
    EXPECT_LE(assets.image_count(), 35U);
    view.ambient = white;
    for (int frame = 0; frame <= detail::ShrinkPolicy::rounds; ++frame) static_cast<void>(list());
    EXPECT_EQ(assets.image_count(), 1U);
}

TEST(PassesMemory, RunningOutOfItSpoilsNoLaterDraw) {
    const Bitmap expected = BusyNight{8}.picture();
    std::int64_t allocation = 0;
    int compared = 0;
    for (bool reached = true; reached; allocation += 5) {
        BusyNight set{8};
        const std::size_t tasks = set.scene.size();
        DrawList drawn;
        fail_allocation_after(allocation);
        bool threw = false;
        try {
            set.scene.draw(set.view, drawn);
        } catch (const std::bad_alloc&) {
            threw = true;
        }
        reached = !failure_pending();
        fail_allocation_after(-1);
        EXPECT_EQ(threw, reached);
        // If it ran out inside a task's own `draw`, that task fails.
        set.scene.update({});
        if (set.scene.size() != tasks) continue;
        ++compared;
        ASSERT_TRUE(set.picture() == expected) << allocation;
    }
    EXPECT_GT(compared, 10);
}

}  // namespace
}  // namespace tierline::test
