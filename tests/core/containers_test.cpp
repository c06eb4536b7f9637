#include <cstdint>
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/random.hpp>

#include "core/index_map.hpp"
#include "core/memory.hpp"
#include "core/paged_array.hpp"

namespace tierline::detail {
namespace {

using MapModel = std::map<std::uint64_t, std::uint32_t>;

MapModel contents(const IndexMap& map) {
    MapModel all;
    map.for_each([&](std::uint64_t key, std::uint32_t value) { all.emplace(key, value); });
    return all;
}

TEST(IndexMaps, AgreeWithAnOrderedMap) {
    for (const std::uint32_t spread : {3U, 8U, 40U}) {
        Random random{spread};
        IndexMap map;
        MapModel model;
        for (std::uint32_t step = 0; step < 20'000; ++step) {
            const std::uint64_t key =
                pair_key(static_cast<int>(random.below(spread)) - 2, static_cast<int>(random.below(spread)) - 2);
            const std::uint32_t held = model.contains(key) ? model[key] : no_index;
            ASSERT_EQ(map.find(key), held);
            if (random.below(2) == 0) {
                map.erase(key);
                model.erase(key);
            } else {
                ASSERT_EQ(map.set(key, step), held);
                model[key] = step;
            }
            ASSERT_EQ(map.size(), model.size());
        }
        EXPECT_EQ(contents(map), model);
    }
}

TEST(IndexMaps, DoNotGrowAtASteadySizeOrAfterReserving) {
    IndexMap map;
    for (std::uint32_t key = 0; key < 100; ++key) {
        map.reserve_more(1);
        const std::size_t reserved = map.capacity();
        map.set(key, key);
        ASSERT_EQ(map.capacity(), reserved);
    }
    const std::size_t capacity = map.capacity();
    for (std::uint32_t key = 100; key < 10'000; ++key) {
        map.erase(key - 100);
        map.set(key, key);
    }
    EXPECT_EQ(map.capacity(), capacity);
}

TEST(PagedArrays, ElementsStartAtZeroAndNeverMove) {
    PagedArray<int> array;
    int& early = array.ensure(5);
    early = 7;
    EXPECT_EQ(array.ensure(1'000'000), 0);
    EXPECT_EQ(&array[5], &early);
    EXPECT_EQ(array.ensure(5), 7);
}

TEST(Memory, RoomGrowsGeometricallyAndScratchNeverShrinks) {
    std::vector<int> items;
    int growths = 0;
    for (std::size_t count = 1; count < 100'000; ++count) {
        growths += count > items.capacity() ? 1 : 0;
        make_room(items, count);
    }
    EXPECT_LT(growths, 30);
    scratch(items, 100)[99] = 3;
    EXPECT_EQ(scratch(items, 1)[99], 3);
}

TEST(Memory, OnExitRunsUnlessDismissed) {
    int runs = 0;
    {
        const OnExit kept{[&] { runs += 1; }};
        OnExit dismissed{[&] { runs += 10; }};
        dismissed.dismiss();
        EXPECT_EQ(runs, 0);
    }
    EXPECT_EQ(runs, 1);
}

}  // namespace
}  // namespace tierline::detail
