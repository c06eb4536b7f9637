#pragma once

#include <cstdint>
#include <sstream>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace tierline::test {

/// Checks a RapidCheck property on the same cases each time. `--gtest_shuffle` with `--gtest_repeat` tries others.
template <class Property>
void check_property(int count, int max_size, Property property) {
    rc::detail::TestParams params;
    params.seed =
        GTEST_FLAG_GET(shuffle) ? static_cast<std::uint64_t>(testing::UnitTest::GetInstance()->random_seed()) : 1;
    params.maxSuccess = count;
    params.maxSize = max_size;
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

inline rc::Gen<std::uint64_t> any_seed() {
    return rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
}

/// One seed for each step of a case, so that a failure shrinks to the steps at fault.
inline std::vector<std::uint64_t> draw_seeds() {
    return *rc::gen::container<std::vector<std::uint64_t>>(any_seed());
}

}  // namespace tierline::test
