#include <new>
#include <vector>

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
    std::vector names{"/tiled/town.tmx", "/tiled/town.tmj", "/ldtk/worlds.ldtk"};
#ifdef TIERLINE_WITH_PCRE2
    names.push_back("/tiled/land.world");
#endif
#ifdef TIERLINE_WITH_ZSTD
    names.push_back("/tiled/encodings.tmx");
#endif
    // libstdc++ ends the program if an allocation fails while it lists a folder.
    const MapOptions options{.list = [](const std::string&) { return std::vector<std::string>{"field_1_2.tmx"}; }};
    for (const char* name : names) {
        const std::string path = std::string{TIERLINE_TEST_DATA} + name;
        fail_each_allocation_of([&](Scene& scene) {
            const Result<Map> map = load_map(scene.assets(), path, options);
            return map && add_map(scene, *map);
        });
    }
}

TEST(AllocationFailure, InLoadingASheetLeaksNothing) {
    for (const char* name : {"/sheets/aseprite.json", "/sheets/new.atlas", "/sheets/starling.xml",
                             "/aseprite/knight.aseprite", "/aseprite/tilemap.aseprite"}) {
        SCOPED_TRACE(name);
        const std::string path = std::string{TIERLINE_TEST_DATA} + name;
        fail_each_allocation_of([&](Scene& scene) { return static_cast<bool>(load_sheet(scene.assets(), path)); });
    }
}

TEST(AllocationFailure, InLoadingAFontLeaksNothing) {
    const auto fail_each_allocation_of_font = [](const char* name, const FontOptions& options) {
        SCOPED_TRACE(name);
        const std::string path = std::string{TIERLINE_TEST_DATA} + name;
        fail_each_allocation_of(
            [&](Scene& scene) { return static_cast<bool>(load_font(scene.assets(), path, options)); });
    };
    for (const char* name : {"/fonts/bitmap.fnt", "/fonts/bitmap.xml", "/fonts/bitmap.bin"})
        fail_each_allocation_of_font(name, {});
#ifdef TIERLINE_WITH_FREETYPE
    fail_each_allocation_of_font("/fonts/blocks.ttf", {.fallbacks = {TIERLINE_TEST_DATA "/fonts/shaping.ttf"}});
#endif
}

}  // namespace
}  // namespace tierline::test
