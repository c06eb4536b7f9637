#include <new>

#include "promises/busy_scene.hpp"
#include "promises/heap.hpp"

namespace tierline::test {
namespace {

/// Returns whether the allocation that was to fail was reached.
bool survive_failure(std::int64_t allocation) {
    BusyScene busy;
    DrawList drawn;
    const auto attempt = [](const auto& action) {
        try {
            action();
        } catch (const std::bad_alloc&) {
            EXPECT_FALSE(failure_pending());
        }
    };
    fail_allocation_after(allocation);
    attempt([&] { busy.populate(3); });
    for (int frame = 0; frame < 16; ++frame) attempt([&] { busy.frame(drawn); });
    const bool reached = !failure_pending();
    fail_allocation_after(-1);

    // Whatever is left still runs and draws, and can be cleared and used again.
    busy.frame(drawn);
    EXPECT_TRUE(busy.scene.clear());
    EXPECT_EQ(busy.scene.size(), 0U);
    busy.view.fog = nullptr;
    busy.put('A', {.layer = busy.units, .id = 0});
    EXPECT_EQ(busy.letters(), "A");
    return reached;
}

TEST(AllocationFailure, InAnyAddUpdateOrDrawLeavesTheSceneWholeAndLeaksNothing) {
    const std::size_t before = heap_use().bytes;
    std::int64_t allocation = 0;
    while (survive_failure(allocation)) ++allocation;
    EXPECT_GT(allocation, 50);
    EXPECT_EQ(heap_use().bytes, before);
}

}  // namespace
}  // namespace tierline::test
