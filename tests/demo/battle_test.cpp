#include "demo/battle.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

namespace tierline::demo {
namespace {

constexpr Size screen{1280, 720};
constexpr Deck bridge{{1120, 1024, 64, 256}};
constexpr Vec3 on_bridge{1160, 1160, 48};
constexpr Vec3 under_bridge{1160, 1160, 0};

void run(Battle& battle, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) battle.tick();
}

std::vector<Quad> quads_of(const Battle& battle, const View& view) {
    DrawList list;
    battle.scene().draw(view, list);
    return {list.quads().begin(), list.quads().end()};
}

/// A view of the scenery and the units, and of nothing that lies over them.
View field_view(const Battle& battle) {
    View view = battle.view(screen);
    view.layers = {battle.world().layers.field};
    view.fog = nullptr;
    return view;
}

Pixel pixel_of(const Battle& battle, Vec3 point) {
    return battle.view(screen).to_pixel(battle.scene().projection().project(point));
}

TEST(Battle, UnitsCrossOverAndUnderTheBridgeAndKeepOffBlockedCells) {
    Battle battle{{.art = TIERLINE_ART, .units = 200}};
    const Survey survey{battle.map()};
    std::set<float> heights_at_bridge;
    int trespasses = 0;
    for (int tick = 0; tick < 250; ++tick) {
        battle.tick();
        for (const Army& army : battle.world().armies) {
            for (const Body& body : army.bodies) {
                const Survey::Ground ground =
                    survey.ground[survey.cells.number(survey.cells.cell_near(on_ground(body.at)))];
                const bool on_deck = body.at.z > 0 && body.at.z == battle.world().terrain.top_at(on_ground(body.at));
                trespasses += !body.flies && !on_deck && ground != Survey::Ground::open ? 1 : 0;
                if (!body.flies && bridge.covers(on_ground(body.at))) heights_at_bridge.insert(body.at.z);
            }
        }
    }
    EXPECT_EQ(trespasses, 0);
    EXPECT_EQ(heights_at_bridge, (std::set{0.F, 48.F}));
}

TEST(Battle, TheSeedDecidesTheEndAndOnlyTheSurvivorsOutlastIt) {
    std::vector<std::vector<Quad>> pictures;
    std::vector<Duration> ends;
    for (const std::uint64_t seed : {1U, 2U, 1U}) {
        Battle battle{{.art = TIERLINE_ART, .units = 40, .seed = seed}};
        const auto scenery = [&] {
            std::size_t tasks = battle.scene().size();
            for (const Army& army : battle.world().armies) {
                // By `Kind`: a tank has a turret and a light, and a carrier a light.
                constexpr std::array<std::size_t, 4> family{1, 1, 3, 2};
                for (const Body& body : army.bodies)
                    tasks -= family[static_cast<std::size_t>(battle.scene().get(body.unit)->kind())];
            }
            return tasks;
        };
        const std::size_t scenery_before = scenery();
        while (!battle.over() && battle.time() < 5min) battle.tick();
        ASSERT_TRUE(battle.over());
        ends.push_back(battle.time());
        pictures.push_back(quads_of(battle, battle.view(screen)));
        run(battle, 500);
        EXPECT_EQ(scenery(), scenery_before);
    }
    EXPECT_NE(ends[0], ends[1]);
    EXPECT_EQ(ends[0], ends[2]);
    EXPECT_TRUE(pictures[0] == pictures[2]);
}

TEST(Battle, APickedUnitGoesWhereItIsSentAndTheBridgeHidesItOnlyFromAbove) {
    Battle battle{{.art = TIERLINE_ART, .units = 1}};
    const Scene& scene = battle.scene();
    const Body& body = battle.world().armies[west].bodies.at(0);
    const View view = field_view(battle);
    const TaskId deck = scene.pick(view, pixel_of(battle, {1135, 1160, 48}), 255);
    battle.select(scene.pick_all(view, view.viewport));
    ASSERT_EQ(battle.selected().size(), 1U);

    const Vec3 clicked = battle.ground_at(scene.projection().project(on_bridge));
    EXPECT_EQ(clicked, on_bridge);
    battle.send(clicked);
    run(battle, 800);
    EXPECT_LT(length(body.at - on_bridge), 16);
    EXPECT_EQ(scene.explain(body.unit, deck).above, TaskId(body.unit));

    battle.send(under_bridge);
    run(battle, 1200);
    EXPECT_LT(length(body.at - under_bridge), 16);
    EXPECT_EQ(scene.explain(body.unit, deck).above, deck);
}

TEST(Battle, TheSculptureIsATrueCycle) {
    const Battle battle{{.art = TIERLINE_ART, .units = 0}};
    EXPECT_FALSE(quads_of(battle, field_view(battle)).empty());
    EXPECT_GT(battle.scene().stats().cuts, 0U);
}

TEST(Battle, FogHidesTheEnemysRearAndAPauseFreezesAll) {
    Battle battle{{.art = TIERLINE_ART}};
    EXPECT_EQ(battle.survivors(west) + battle.survivors(east), 500U);
    run(battle, 30);
    const View view = battle.view(screen);
    const auto seen = [&](const Body& body) { return view.fog->at(body.at) == Sight::visible; };
    EXPECT_TRUE(std::ranges::all_of(battle.world().armies[west].bodies, seen));
    EXPECT_TRUE(std::ranges::any_of(battle.world().armies[east].bodies, seen));
    EXPECT_FALSE(std::ranges::all_of(battle.world().armies[east].bodies, seen));

    battle.set_speed(0);
    // The copies that flashes need move into shared pages after their first draw.
    static_cast<void>(quads_of(battle, view));
    const std::vector<Quad> paused = quads_of(battle, view);
    run(battle, 10);
    EXPECT_TRUE(quads_of(battle, view) == paused);
    battle.set_speed(2);
    run(battle, 10);
    EXPECT_EQ(battle.time(), 50 * Battle::tick_time);
}

}  // namespace
}  // namespace tierline::demo
