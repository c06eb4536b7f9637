#include <array>
#include <cmath>
#include <memory>
#include <set>
#include <string>

#include <gtest/gtest.h>

#include <tierline/color.hpp>
#include <tierline/random.hpp>
#include <tierline/result.hpp>
#include <tierline/time.hpp>

namespace tierline {
namespace {

using namespace std::chrono_literals;

TEST(Colors, TintingRoundsToTheNearest) {
    for (unsigned value = 0; value < 256; ++value) {
        for (unsigned by = 0; by < 256; ++by) {
            const Color tinted = Color::rgb(value) * Color::rgb(by);
            ASSERT_EQ(tinted.b, std::lround(value * by / 255.0));
        }
    }
}

TEST(Colors, ArePremultiplied) {
    EXPECT_EQ(Color::rgb(0x102030), (Color{16, 32, 48, 255}));
    EXPECT_EQ(Color::straight(255, 100, 0, 51), (Color{51, 20, 0, 51}));
    EXPECT_EQ(Color::rgb(0xFF6400).faded(0.2F), (Color{51, 20, 0, 51}));
}

TEST(Colors, MixClampsItsShare) {
    EXPECT_EQ(mix(white, black, 0.5F), (Color{128, 128, 128, 255}));
    EXPECT_EQ(mix(white, black, -1), white);
    EXPECT_EQ(mix(white, black, NAN), white);
    EXPECT_EQ(mix(white, black, 7), black);
}

TEST(RandomNumbers, AreSplitMix64) {
    Random random{1234567};
    EXPECT_EQ(random.bits(), 6457827717110365317U);
    EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(RandomNumbers, SpreadEvenlyWithinTheirBounds) {
    Random random;
    EXPECT_EQ(random.below(0), 0);
    std::array<int, 5> whole{};
    std::array<int, 5> real{};
    for (int i = 0; i < 10'000; ++i) {
        ++whole.at(random.below(5));
        ++real.at(static_cast<std::size_t>(std::floor(random.between(-2, 3)) + 2));
    }
    for (const int count : whole) EXPECT_NEAR(count, 2000, 150);
    for (const int count : real) EXPECT_NEAR(count, 2000, 150);
}

TEST(Seconds, RoundAndSaturate) {
    EXPECT_EQ(to_seconds(1500ms), 1.5F);
    EXPECT_EQ(from_seconds(1.0 / 60), 16'666'667ns);
    EXPECT_EQ(from_seconds(-0.25), -250ms);
    EXPECT_EQ(from_seconds(NAN), 0ns);
    EXPECT_EQ(std::chrono::floor<std::chrono::years>(from_seconds(HUGE_VAL)).count(), 146);
    EXPECT_EQ(from_seconds(-HUGE_VAL), -from_seconds(HUGE_VAL));
}

TEST(FixedSteps, CarryWhatIsLeftOver) {
    FixedStep step{10ms};
    EXPECT_EQ(step.advance(4ms), 0);
    EXPECT_EQ(step.advance(21ms), 2);
    EXPECT_EQ(step.between_ticks(), 0.5F);
    EXPECT_EQ(step.advance(-1s), 0);
    EXPECT_EQ(step.advance(5ms), 1);
    EXPECT_EQ(step.between_ticks(), 0);
}

TEST(FixedSteps, DropWhatTheyCannotCatchUp) {
    FixedStep step{10ms, 3};
    EXPECT_EQ(step.advance(Duration::max()), 3);
    EXPECT_EQ(step.advance(0ms), 0);
    FixedStep smallest{0ms, 0};
    EXPECT_EQ(smallest.tick(), 1ns);
    EXPECT_EQ(smallest.advance(1s), 1);
}

TEST(Statuses, EachCodeHasItsOwnMessage) {
    std::set<std::string> messages{"unknown"};
    for (int code = 0; code <= static_cast<int>(Code::io); ++code) {
        const Status status{static_cast<Code>(code)};
        EXPECT_EQ(static_cast<bool>(status), code == 0);
        EXPECT_TRUE(messages.insert(status.message()).second) << code;
    }
}

TEST(Results, HoldAMoveOnlyValueOrAnError) {
    Result<std::unique_ptr<int>> made = std::make_unique<int>(4);
    ASSERT_TRUE(made);
    EXPECT_EQ(made.error().code, Code::ok);
    EXPECT_EQ(**std::move(made), 4);

    const Result<int> failed = Error{Code::io, "disk"};
    EXPECT_FALSE(failed);
    EXPECT_EQ(failed.error().message, "disk");
    EXPECT_TRUE(Result<void>{});
    EXPECT_FALSE(Result<void>{failed.error()});
}

}  // namespace
}  // namespace tierline
