#include <tierline/sorter.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/random.hpp>

namespace tierline::test {
namespace {

std::vector<std::uint32_t> stable_order(const std::vector<DepthKey>& keys) {
    std::vector<std::uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, [&keys](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
    return order;
}

/// Keys that differ in `bits` bits, somewhere in the word, with many ties.
std::vector<DepthKey> random_keys(Random& random, std::uint32_t size, unsigned bits) {
    const unsigned shift = random.below(65 - bits);
    const DepthKey base = bits + shift < 64 ? random.bits() >> 1U : 0;
    std::vector<DepthKey> keys;
    for (std::uint32_t i = 0; i < size; ++i) {
        const DepthKey fresh = base + (bits == 0 ? 0 : random.bits() >> (64 - bits) << shift);
        // A near copy is told apart only by one digit, so that every pass matters.
        const DepthKey flip = bits == 0 ? 0 : DepthKey{random.below(2)} << (shift + random.below(bits));
        keys.push_back(i > 0 && random.below(2) == 0 ? base + ((keys[random.below(i)] - base) ^ flip) : fresh);
    }
    return keys;
}

TEST(Sorting, AgreesWithStableSortForEveryKeyWidth) {
    Random random{11};
    Sorter sorter;
    for (unsigned bits = 0; bits <= 64; ++bits) {
        for (const std::uint32_t size : {0U, 1U, 2U, 48U, 49U, 300U, 600U, 1100U, 2100U}) {
            const std::vector<DepthKey> keys = random_keys(random, size, bits);
            ASSERT_TRUE(std::ranges::equal(sorter.sort(keys), stable_order(keys))) << size << " of " << bits << " bits";
        }
    }
}

TEST(DepthKeys, OrderByLayerThenExactlyByDepth) {
    constexpr float tiny = std::numeric_limits<float>::denorm_min();
    std::optional<DepthKey> previous;
    for (const int layer : {-32768, -1, 0, 1, 32767}) {
        for (const float depth :
             {-HUGE_VALF, -5000.0F, -1.0F, -tiny, 0.0F, tiny, 5000.0F, 6000.0F, 500001.0F, 500002.0F, HUGE_VALF}) {
            const std::optional<DepthKey> key = depth_key(static_cast<std::int16_t>(layer), depth);
            EXPECT_LT(previous, key) << layer << ' ' << depth;
            previous = key;
        }
    }
}

TEST(DepthKeys, BothZerosTieAndNaNIsRefused) {
    EXPECT_EQ(depth_key(3, -0.0F), depth_key(3, 0.0F));
    EXPECT_FALSE(depth_key(3, NAN));
}

}  // namespace
}  // namespace tierline::test
