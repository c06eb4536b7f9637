#include <new>

#include <tierline/formats/font_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>

#include "promises/busy_scene.hpp"
#include "promises/heap.hpp"
#include "support/store_check.hpp"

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
    EXPECT_EQ(store_fault(busy.scene), "") << allocation;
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

/// Fails each allocation of `load(scene)` in turn, until there is none left to fail and it must succeed.
template <class Load>
void fail_each_allocation_of(const Load& load) {
    const std::size_t before = heap_use().bytes;
    std::int64_t allocation = 0;
    for (bool reached = true; reached; ++allocation) {
        StageSet set;
        set.put('A', {.at = {50, 50}});
        bool loaded = false;
        fail_allocation_after(allocation);
        try {
            loaded = load(set.scene);
        } catch (const std::bad_alloc&) {
            EXPECT_FALSE(failure_pending());
        }
        reached = !failure_pending();
        fail_allocation_after(-1);
        ASSERT_TRUE(loaded || reached);
        if (loaded) continue;
        ASSERT_EQ(set.scene.size(), 1U) << allocation;
        ASSERT_EQ(set.assets.image_count(), 1U) << allocation;
        ASSERT_EQ(set.letters(), "A") << allocation;
    }
    EXPECT_GT(allocation, 10);
    EXPECT_EQ(heap_use().bytes, before);
}

TEST(AllocationFailure, InLoadingAMapLeavesTheSceneAsItWas) {
    for (const char* name : {"/tiled/town.tmx", "/tiled/town.tmj", "/tiled/encodings.tmx", "/ldtk/worlds.ldtk"}) {
        const std::string path = std::string{TIERLINE_TEST_DATA} + name;
        fail_each_allocation_of([&](Scene& scene) {
            const Result<Map> map = load_map(scene.assets(), path);
            return map && add_map(scene, *map);
        });
    }
}

TEST(AllocationFailure, InLoadingASheetOrFontLeaksNothing) {
    fail_each_allocation_of([](Scene& scene) {
        return static_cast<bool>(load_sheet(scene.assets(), TIERLINE_TEST_DATA "/sheets/aseprite.json"));
    });
    fail_each_allocation_of([](Scene& scene) {
        return static_cast<bool>(load_font(scene.assets(), TIERLINE_TEST_DATA "/fonts/blocks.ttf"));
    });
}

}  // namespace
}  // namespace tierline::test
