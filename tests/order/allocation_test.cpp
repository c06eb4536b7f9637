#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/box_order.hpp>
#include <tierline/random.hpp>
#include <tierline/sorter.hpp>

#include "order/box_checks.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace tierline::test {
namespace {

TEST(Allocation, NoneOnceTheSortersAreWarm) {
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
        const std::size_t before = allocations;
        const std::size_t sorted = box_sorter.sort(boxes).size() + sorter.sort(keys).size();
        EXPECT_GT(sorted, boxes.size() + keys.size());
        return allocations - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0);
    EXPECT_EQ(allocations_of_a_frame(), 0);
}

}  // namespace
}  // namespace tierline::test
