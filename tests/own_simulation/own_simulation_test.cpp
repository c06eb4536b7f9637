#include <cstring>

#include <gtest/gtest.h>

#include <tierline/cpu_renderer.hpp>

#include "own_simulation/match.hpp"

namespace skirmish {
namespace {

constexpr int mid_battle = 318;

View whole_field(float between_ticks = 1) {
    View view{.viewport = {0, 0, land_area.width, land_area.height}, .between_ticks = between_ticks};
    view.fit(land_area);
    return view;
}

TaskId task_of(Match& match, int id) {
    return match.scene().find(static_cast<std::uint64_t>(id));
}

void play_to(Match& match, int tick) {
    while (match.world().tick < tick) match.tick();
}

/// Counts the things that pass a test, and whose task a player can see.
int count_in_sight(Match& match, const auto& passes) {
    return static_cast<int>(std::ranges::count_if(match.world().things, [&](const Thing& thing) {
        const std::optional<Vec3> at = match.scene().position(task_of(match, thing.id));
        const auto sees = [&](int player) { return match.seen_by(player, {}).fog->at(*at) == Sight::visible; };
        return at && (sees(0) || sees(1)) && passes(thing, match.world().tick - thing.since);
    }));
}

int count_shown_ghosts_of_the_destroyed(Match& match) {
    int count = 0;
    for (const int player : {0, 1}) {
        const View view = match.seen_by(player, whole_field());
        for (const TaskId task : match.scene().pick_all(view, view.viewport)) {
            const Ghost* ghost = ghost_of(match.scene(), task);
            if (ghost != nullptr && find(match.world(), static_cast<int>(ghost->id.value_or(0))) == nullptr) ++count;
        }
    }
    return count;
}

class OwnSimulation : public testing::Test {
protected:
    /// What each of the players sees.
    std::array<Bitmap, 2> pictures(Match& match, float between_ticks = 1) {
        const auto picture = [&](int player) {
            DrawList list;
            EXPECT_TRUE(match.scene().draw(match.seen_by(player, whole_field(between_ticks)), list));
            Bitmap bitmap{{land_area.width, land_area.height}};
            EXPECT_TRUE(renderer.render(list, Surface::of(bitmap), {.clear = black}));
            return bitmap;
        };
        return {picture(0), picture(1)};
    }

    static bool same_bytes(const std::array<Bitmap, 2>& a, const std::array<Bitmap, 2>& b) {
        const auto same = [&](std::size_t player) {
            return std::memcmp(a[player].pixels().data(), b[player].pixels().data(), a[player].pixels().size_bytes()) ==
                   0;
        };
        return same(0) && same(1);
    }

    Assets assets;
    Art art = load_art(assets);
    CpuRenderer renderer;
    Match played{assets, art};
};

TEST_F(OwnSimulation, ASceneFromASaveShowsTheSameBytes) {
    play_to(played, mid_battle);
    const auto flies = [](const Thing& thing, int age) { return thing.kind == Kind::shell && age > 0; };
    const auto burns = [&](const Thing& thing, int age) {
        return thing.kind == Kind::blast && age > 0 && age * tick_time < art.clip_of(thing).length();
    };
    const auto rides = [&](const Thing& thing, int) {
        return thing.carrier != 0 && played.scene().parent(task_of(played, thing.id)) == task_of(played, thing.carrier);
    };
    ASSERT_GE(count_in_sight(played, flies), 2);
    ASSERT_GE(count_in_sight(played, burns), 1);
    ASSERT_GE(count_in_sight(played, rides), 1);
    ASSERT_GE(count_shown_ghosts_of_the_destroyed(played), 1);

    const Result<Save> save = from_text(to_text(played.save()));
    ASSERT_TRUE(save) << save.error().message;
    Match loaded{assets, art, *save};
    EXPECT_TRUE(same_bytes(pictures(loaded), pictures(played)));

    Save with_no_ghosts = *save;
    for (Recollection& known : with_no_ghosts.known) known.sightings.clear();
    Match forgetful{assets, art, with_no_ghosts};
    EXPECT_FALSE(same_bytes(pictures(forgetful), pictures(played)));

    for (const int ticks : {1, 2, 5, 12, 40}) {
        for (Match* match : {&played, &loaded}) play_to(*match, mid_battle + ticks);
        const auto between = pictures(played, 0.4F);
        const auto after = pictures(played);
        EXPECT_FALSE(same_bytes(between, after)) << ticks;
        EXPECT_TRUE(same_bytes(pictures(loaded, 0.4F), between)) << ticks;
        EXPECT_TRUE(same_bytes(pictures(loaded), after)) << ticks;
    }
    EXPECT_EQ(to_text(loaded.save()), to_text(played.save()));
}

TEST_F(OwnSimulation, ScrubbingTheReplayShowsWhatWasPlayed) {
    const Order by_hand{.unit = 8, .at = spot(-400, 300), .by_hand = true};
    play_to(played, 20);
    played.give(by_hand);
    played.tick();
    ASSERT_EQ(find(played.world(), by_hand.unit)->goal, by_hand.at);

    std::map<int, std::array<Bitmap, 2>> seen;
    for (const int tick : {50, 180, 181, mid_battle}) {  // 180 has a keyframe
        play_to(played, tick);
        seen[tick] = pictures(played, 0.7F);
    }
    for (const int tick : {181, 50, mid_battle, 180, 181, 50}) {
        played.seek(tick);
        EXPECT_TRUE(same_bytes(pictures(played, 0.7F), seen[tick])) << tick;
    }

    played.give(by_hand);
    EXPECT_EQ(played.last_tick(), 50) << "an order in a replay forgets what came later";
}

TEST(OwnSimulationSave, SaysWhatIsWrongWithABadOne) {
    const auto fault_of = [](const std::string& text) { return from_text(text).error().message; };
    const auto spoilt = [](const auto& spoil) {
        Save save;
        spoil(save.world.things.at(1));
        return to_text(save);
    };
    const std::string good = to_text({});
    EXPECT_EQ(from_text(good)->world, first_world());
    EXPECT_EQ(fault_of(""), "not a saved skirmish");
    EXPECT_EQ(fault_of(good.substr(0, good.size() / 2)), "the save is cut short");
    EXPECT_EQ(fault_of(good.substr(0, good.size() - 4)), "the save does not end where it should");
    EXPECT_EQ(fault_of("skirmish 1\nsoon after"), "the save has no number for a tick");
    EXPECT_EQ(fault_of(spoilt([](Thing& thing) { thing.owner = 2; })), "the save has a bad owner: 2");
    EXPECT_EQ(fault_of(spoilt([](Thing& thing) { thing.id = 1; })), "the save has a bad ID: 1");
    EXPECT_EQ(fault_of(spoilt([](Thing& thing) { thing.carrier = 1; })), "the save has a passenger with no transport");
}

}  // namespace
}  // namespace skirmish
