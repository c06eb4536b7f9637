#include <tierline/box_order.hpp>
#include <tierline/cpu_renderer.hpp>
#include <tierline/queue.hpp>
#include <tierline/sorter.hpp>

#include "order/box_checks.hpp"
#include "promises/busy_scene.hpp"
#include "promises/heap.hpp"

namespace tierline::test {
namespace {

TEST(Memory, APlainSpriteCostsAtMost200BytesWithAllIndexes) {
    constexpr std::size_t count = 1'000'000;
    StageSet set;
    const Clip idle = set.film("abcd", 50ms);
    Random random{1};
    const std::size_t before = heap_use().bytes;
    for (std::size_t index = 0; index < count; ++index) {
        set.scene.add(Sprite{idle}, {.layer = set.air, .at = {random.between(0, 19200), random.between(0, 10800)}});
    }
    set.scene.update(16ms);
    set.view = {.viewport = {0, 0, 1920, 1080}, .centre = {9000, 5000}};
    EXPECT_GT(set.list().quads().size(), 9000U);
    EXPECT_LE(heap_use().bytes - before, 200 * count);
}

TEST(Memory, ASteadyFrameOfASceneAllocatesNothing) {
    BusyScene busy;
    busy.populate(40);
    DrawList drawn;
    for (int frame = 0; frame < 100; ++frame) busy.frame(drawn);
    const std::size_t before = heap_use().allocations;
    for (int frame = 0; frame < 50; ++frame) busy.frame(drawn);
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_GT(drawn.quads().size(), 100U);
}

TEST(Memory, ASteadyFrameOfTheCpuRendererAllocatesNothing) {
    BusyScene busy;
    busy.populate(40);
    DrawList drawn;
    CpuRenderer renderer = *CpuRenderer::make({.threads = 1});
    Bitmap target{{100, 100}};
    std::size_t before = 0;
    for (int frame = 0; frame < 150; ++frame) {
        if (frame == 100) before = heap_use().allocations;
        busy.frame(drawn);
        renderer.render(drawn, Surface::of(target), {.clear = black});
    }
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_GT(renderer.stats().pixels_blended, 0U);
}

TEST(Memory, WarmSortersAllocateNothing) {
    Random random{2};
    std::vector<Box> boxes = three_bar_cycle();
    std::vector<DepthKey> keys(500);
    for (DepthKey& key : keys) {
        key = random.bits();
        const Vec3 at{random.between(5, 25), random.between(5, 25), 0};
        boxes.push_back({at, at + Vec3{random.between(0, 4), random.between(0, 4), 1}});
    }
    BoxSorter box_sorter;
    Sorter sorter;
    const auto allocations_of_a_frame = [&] {
        const std::size_t before = heap_use().allocations;
        const std::size_t sorted = box_sorter.sort(boxes).size() + sorter.sort(keys).size();
        EXPECT_GT(sorted, boxes.size() + keys.size());
        return heap_use().allocations - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0);
    EXPECT_EQ(allocations_of_a_frame(), 0);
}

TEST(Memory, AQueueWhoseTasksComeAndGoAllocatesNothingAndRevivesNoHandle) {
    struct Brief {
        int frames;
        void update(Duration /*dt*/) { --frames; }
        [[nodiscard]] bool finished() const { return frames == 0; }
        static void draw(int& count) { ++count; }
    };
    Queue<int> queue;
    const TaskId first = queue.add(Brief{1});
    std::uint64_t added = 0;
    std::size_t before = 0;
    int drawn = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        if (frame == 200) before = heap_use().allocations;
        queue.update(1ms);
        for (; queue.size() < 500; ++added) {
            queue.add(Brief{1 + static_cast<int>(added % 9)}, {.depth = static_cast<float>(added % 77), .id = added});
        }
        queue.draw(drawn);
        ASSERT_FALSE(queue.alive(first));
    }
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_EQ(drawn, 2000 * 500);
}

}  // namespace
}  // namespace tierline::test
