#include <tierline/clip.hpp>

#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/random.hpp>

#include "draw/assets/clip_data.hpp"

namespace tierline {
namespace {

using namespace std::chrono_literals;

class Clips : public testing::Test {
protected:
    /// Frame i is the pixel at (i, row), with its pivot at its top-left corner.
    [[nodiscard]] Clip clip_of(const std::vector<int>& milliseconds, int row = 0) const {
        std::vector<ClipFrame> frames;
        frames.reserve(milliseconds.size());
        for (const int duration : milliseconds) {
            frames.push_back({{sheet, {static_cast<int>(frames.size()), row, 1, 1}}, duration * 1ms});
        }
        return *Clip::make(frames);
    }
    [[nodiscard]] Clip facings_of(int count, Facings facings) const {
        std::vector<Clip> clips(static_cast<std::size_t>(count));
        int row = 0;
        for (Clip& clip : clips) clip = clip_of({10, 10}, row++);
        return *Clip::facing(clips, facings);
    }
    /// The frame at each 100 ms.
    static std::string shown(const Clip& clip, Play play, int count) {
        std::string frames;
        for (int i = 0; i < count; ++i) frames += std::to_string(clip.frame_at(i * 100ms, play));
        return frames;
    }
    /// The row that the second frame shows at a heading; negative if mirrored.
    static int row_at(const Clip& clip, float degrees) {
        const detail::ClipData& data = *detail::ClipAccess::data(clip);
        const detail::FrameCode facing = data.facing_at(degrees);
        return data.body.frames[facing.later(1).frame()].source.y * (facing.is_mirrored() ? -1 : 1);
    }

    Image sheet = *Assets{}.add_image(Bitmap{{16, 16}});
};

TEST_F(Clips, AOneShotShowsItsLastFrameToTheEnd) {
    const Clip clip = clip_of({100, 100, 100});
    EXPECT_EQ(clip.frame_at(200ms - 1ns, Play::once), 1);
    EXPECT_EQ(clip.frame_at(299ms, Play::once), 2);
    EXPECT_EQ(clip.length(), 300ms);
    EXPECT_EQ(clip_of({100}).length(), 100ms);
}

TEST_F(Clips, ALoopIsAFunctionOfItsClock) {
    EXPECT_EQ(clip_of(std::vector(8, 50)).frame_at(1008ms, Play::loop), 4);
    const Clip uneven = clip_of({100, 20, 300});
    EXPECT_EQ(uneven.frame_at(550ms, Play::loop), 2);
    EXPECT_EQ(uneven.frame_at(540ms, Play::loop), 2);
    EXPECT_EQ(uneven.frame_at(540ms - 1ns, Play::loop), 1);
    EXPECT_EQ(uneven.frame_at(-5ms, Play::loop), 0);
}

TEST_F(Clips, AHeldClipStaysOnItsLastFrame) {
    const Clip clip = clip_of(std::vector(5, 100));
    EXPECT_EQ(clip.frame_at(150ms, Play::hold), 1);
    EXPECT_EQ(clip.frame_at(1150ms, Play::hold), 4);
    EXPECT_EQ(clip.frame_at(Duration::max(), Play::hold), 4);
}

TEST_F(Clips, FramesOfNoDurationAreSkipped) {
    EXPECT_EQ(shown(clip_of({100, 0, 100}), Play::loop, 11), "02020202020");
    EXPECT_EQ(shown(clip_of({100, 0, 0}), Play::hold, 3), "022");
    EXPECT_EQ(shown(clip_of({0, 0}), Play::loop, 2), "11");
    EXPECT_EQ(shown(clip_of({0, 0, 0}), Play::ping_pong, 2), "22");
}

TEST_F(Clips, PingPongShowsEachEndOnce) {
    EXPECT_EQ(shown(clip_of({100, 100, 100}), Play::ping_pong, 6), "012101");
    EXPECT_EQ(shown(clip_of({100, 100}), Play::ping_pong, 4), "0101");
    EXPECT_EQ(shown(clip_of({100}), Play::ping_pong, 3), "000");
}

/// The frames in the order played, for several turns.
std::vector<std::size_t> unrolled(std::size_t count, Play play) {
    std::vector<std::size_t> frames;
    for (int turn = 0; turn < (play == Play::hold ? 1 : 3); ++turn) {
        for (std::size_t i = 0; i < count; ++i) frames.push_back(i);
        for (std::size_t i = count - 1; play == Play::ping_pong && i > 1; --i) frames.push_back(i - 1);
    }
    return frames;
}

void expect_playback(const Clip& clip, const std::vector<int>& milliseconds, std::size_t marked, Play play) {
    Duration start{};
    Duration asked_from{};
    for (const std::size_t frame : unrolled(milliseconds.size(), play)) {
        const Duration end = start + milliseconds[frame] * 1ms;
        if (frame == marked && asked_from <= start) {
            EXPECT_EQ(clip.next_mark("fire", asked_from, play), start);
            EXPECT_EQ(clip.next_mark("fire", start, play), start);
            asked_from = start + 1ns;
        }
        if (start == end) continue;
        EXPECT_EQ(clip.frame_at(start, play), frame);
        EXPECT_EQ(clip.frame_at(end - 1ns, play), frame);
        start = end;
    }
    EXPECT_EQ(clip.next_mark("fire", asked_from, play).has_value(), play != Play::hold && start != 0ns);
    EXPECT_FALSE(clip.next_mark("other", 0ns, play));
}

TEST_F(Clips, FramesAndMarksAgreeWithPlayingFrameByFrame) {
    Random random{9};
    for (int round = 0; round < 500 && !HasFailure(); ++round) {
        std::vector<int> milliseconds(1 + random.below(6));
        for (int& duration : milliseconds) duration = static_cast<int>(random.below(4));
        const std::size_t marked = random.below(static_cast<std::uint32_t>(milliseconds.size()));
        const Clip clip = *clip_of(milliseconds).with_mark(marked, "fire");
        SCOPED_TRACE(round);
        for (const Play play : {Play::hold, Play::loop, Play::ping_pong})
            expect_playback(clip, milliseconds, marked, play);
    }
}

TEST_F(Clips, AMarkPastTheEndOfTimeNeverComes) {
    const Clip clip = *clip_of({100, 100}).with_mark(0, "fire");
    EXPECT_FALSE(clip.next_mark("fire", Duration::max(), Play::loop));
}

TEST_F(Clips, BadFramesAreRefused) {
    const auto code = [](const std::vector<ClipFrame>& frames) { return Clip::make(frames).error().code; };
    const Frame whole = Frame::whole(sheet);
    EXPECT_EQ(code({}), Code::invalid);
    EXPECT_EQ(code({{whole, -1ns}}), Code::invalid);
    EXPECT_EQ(code({{{sheet, {10, 0, 7, 1}}}}), Code::invalid);
    EXPECT_EQ(code({{{Image{}, {0, 0, 1, 1}}}}), Code::invalid);
    EXPECT_EQ(code({{{sheet, {0, 0, 1, 1}, {NAN, 0}}}}), Code::invalid);
    EXPECT_EQ(code({{whole, 1ms}, {whole, Duration::max()}}), Code::limit);
    EXPECT_EQ(code({{Frame{}, 1ms}}), Code::ok);
    EXPECT_FALSE(clip_of({1}).with_mark(1, "fire"));
}

TEST_F(Clips, AStillLosesWhatLiesOutsideAndStaysInPlace) {
    const Clip still = Frame{sheet, {-4, 10, 10, 10}, {5, 5}, 0.5F};
    EXPECT_EQ(still.frame(0).source, (IntRect{0, 10, 6, 6}));
    EXPECT_EQ(still.bounds(), (Rect{-0.5F, -2.5F, 3, 3}));
}

TEST_F(Clips, NoClipIsHarmless) {
    const Clip none;
    EXPECT_EQ(none.frame_count(), 0);
    EXPECT_EQ(none.bounds(), Rect{});
    EXPECT_EQ(none.frame_at(1s, Play::loop), 0);
    EXPECT_FALSE(none.next_mark("fire", 0s, Play::loop));
    EXPECT_FALSE(none.with_shadow(clip_of({1})));
    EXPECT_FALSE(none.with_mark(0, "fire"));
}

TEST_F(Clips, TheNearestFacingShows) {
    const Clip full = facings_of(8, Facings::full);
    const Clip mirrored = facings_of(5, Facings::mirrored);
    const std::vector<int> mirrored_rows{2, 3, 4, -3, -2, -1, 0, 1};
    for (int step = 0; step < 8; ++step) {
        for (const float off : {-742.0F, -22.0F, 0.0F, 22.0F, 360.0F}) {
            const float degrees = 45 * static_cast<float>(step) + off;
            EXPECT_EQ(row_at(full, degrees), step) << degrees;
            EXPECT_EQ(row_at(mirrored, degrees), mirrored_rows[static_cast<std::size_t>(step)]) << degrees;
        }
    }
    EXPECT_EQ(full.bounds(), (Rect{0, 0, 1, 1}));
    EXPECT_EQ(mirrored.bounds(), (Rect{-1, 0, 2, 1}));
}

TEST_F(Clips, FacingsStartAnywhereAndRunEitherWay) {
    const auto rows = [&](int count, Facings facings, FacingOrder order) {
        std::vector<Clip> clips;
        for (int row = 1; row <= count; ++row) clips.push_back(clip_of({1, 1}, row));
        const Clip clip = *Clip::facing(clips, facings, order);
        std::vector<int> shown;
        for (const float degrees : {-80.0F, 10.0F, 100.0F, 190.0F}) shown.push_back(row_at(clip, degrees));
        return shown;
    };
    EXPECT_EQ(rows(4, Facings::full, {Angle::degrees(-90)}), (std::vector{1, 2, 3, 4}));
    EXPECT_EQ(rows(4, Facings::full, {Angle::degrees(90), false}), (std::vector{3, 2, 1, 4}));
    EXPECT_EQ(rows(4, Facings::full, {.clockwise = false}), (std::vector{2, 1, 4, 3}));
    EXPECT_EQ(rows(3, Facings::mirrored, {Angle::degrees(90)}), (std::vector{3, -2, 1, 2}));
    EXPECT_EQ(rows(3, Facings::mirrored, {.clockwise = false}), (std::vector{1, -2, 3, 2}));
    EXPECT_EQ(rows(2, Facings::mirrored, {Angle::degrees(-45)}), (std::vector{1, 2, -2, -1}));
    EXPECT_EQ(rows(1, Facings::mirrored, {Angle::degrees(180)}), (std::vector{-1, -1, 1, 1}));

    const std::vector two(2, clip_of({1}));
    EXPECT_EQ(Clip::facing(two, Facings::mirrored, {Angle::degrees(10)}).error().code, Code::invalid);
    EXPECT_FALSE(Clip::facing(two)->with_shadow(*Clip::facing(two, Facings::full, {Angle::degrees(90)})));
}

TEST_F(Clips, FacingsMustMatch) {
    const Clip two = clip_of({1, 1});
    EXPECT_FALSE(Clip::facing({}));
    EXPECT_FALSE(Clip::facing(std::vector{two}, Facings::mirrored));
    for (const Clip& other : {Clip{}, clip_of({1}), facings_of(4, Facings::full), *two.with_shadow(two)}) {
        EXPECT_EQ(Clip::facing(std::vector{two, other}).error().code, Code::invalid);
    }
}

TEST_F(Clips, AMaskOrShadowHasTheSameFacingsAndOneOrAllFrames) {
    const Clip body = clip_of({1, 1, 1});
    EXPECT_TRUE(body.with_team_mask(body));
    EXPECT_FALSE(body.with_team_mask(clip_of({1, 1})));
    EXPECT_FALSE(facings_of(8, Facings::full).with_shadow(facings_of(5, Facings::mirrored)));

    const Clip both =
        *Clip::facing(std::vector{*body.with_shadow(clip_of({1}, 4)), *body.with_shadow(clip_of({1}, 5))});
    EXPECT_EQ(detail::ClipAccess::data(both)->shadow.at(1, 2).source, (IntRect{0, 5, 1, 1}));
}

TEST_F(Clips, BoundsHoldTheMaskButNotTheShadow) {
    const Clip large = Frame::whole(sheet);
    EXPECT_EQ(clip_of({1}).with_shadow(large)->bounds(), (Rect{0, 0, 1, 1}));
    EXPECT_EQ(clip_of({1}).with_team_mask(large)->bounds(), large.bounds());
}

}  // namespace
}  // namespace tierline
