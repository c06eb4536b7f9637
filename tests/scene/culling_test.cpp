#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/property.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

using Culling = SceneTest;

TEST_F(Culling, IdleSpritesOffScreenAreVisitedByNeitherUpdateNorDraw) {
    const Clip idle = film("abcd", 100ms);
    for (int index = 0; index < 100000; ++index) {
        const int row = index / 300;
        scene.add(Sprite{idle},
                  {.layer = air, .at = {300 + static_cast<float>(index % 300), static_cast<float>(row) * 9}});
    }
    scene.add(Sprite{idle}, {.layer = air, .at = {50, 50}});
    scene.update(250ms);
    EXPECT_EQ(letters(), "c");
    const SceneStats stats = scene.stats();
    EXPECT_EQ(std::tuple(stats.alive, stats.resumed, stats.updated), std::tuple(100001U, 0U, 0U));
    EXPECT_EQ(std::tuple(stats.visited, stats.drawn, stats.culled, stats.quads), std::tuple(1U, 1U, 100000U, 1U));
}

TEST_F(Culling, ATaskIsAskedToDrawOnlyWhileItsBoundsAreInView) {
    int draws = 0;
    const auto task = scene.add(Painter{[&](Canvas&) { ++draws; }}, {.at = {110, 50}});
    const auto asked = [&] {
        draws = 0;
        return list().quads().empty() && draws == 1;
    };
    EXPECT_TRUE(asked());
    scene.set_bounds(task, {-5, -5, 10, 10});
    EXPECT_FALSE(asked());
    scene.set_bounds(task, {-15, -5, 10, 10});
    EXPECT_TRUE(asked());
}

TEST_F(Culling, TheFurthestPositionsAndLargestSpritesAreHarmless) {
    const auto parent = put('F', {.layer = units, .at = {3e38F, -3e38F, 3e38F}});
    put('f', {.at = {3e38F, -3e38F, 3e38F}, .parent = parent});
    scene.add(Sprite{block('H'), {.scale = {1e6F, 1e6F}}}, {.at = {1e6F, 1e6F}});
    EXPECT_EQ(letters(), "H");
    scene.move(parent, {50, 50});
    EXPECT_EQ(letters(), "HF");
    view.zoom = 1e-30F;
    EXPECT_EQ(letters().substr(0, 2), "HF");
}

void change_something(StageSet& set, std::vector<TaskId>& tasks, const Clip& clip, Random random) {
    const auto within = [&](float reach) { return random.between(-reach, reach); };
    const Vec3 at{within(250), within(250), within(40)};
    const Look look{.scale = {within(12), within(12)},
                    .rotation = Angle::degrees(random.below(2) == 0 ? 0 : within(180)),
                    .offset = {within(90), within(90)},
                    .altitude = within(90),
                    .shadow_layer = random.below(2) == 0 ? set.ground : Layer{}};
    const TaskId task = tasks[random.below(static_cast<std::uint32_t>(tasks.size()))];
    switch (random.below(11)) {
        case 0: set.scene.end(task); break;
        case 1: set.scene.move(task, at); break;
        case 2: set.scene.teleport(task, at); break;
        case 3: set.scene.set_look(task, look); break;
        case 4: set.scene.set_visible(task, random.below(3) != 0); break;
        case 5: set.scene.set_layer(task, random.below(2) == 0 ? set.air : set.ground); break;
        case 6: set.scene.update(1ms); break;
        case 7: tasks.push_back(set.scene.add(Sprite{clip, look}, {.at = at * 0.3F, .parent = task})); break;
        case 8: tasks.push_back(set.scene.add(Sprite{clip}, {.at = at * 0.3F, .follow = task})); break;
        default: tasks.push_back(set.scene.add(Sprite{clip, look}, {.layer = set.air, .at = at})); break;
    }
}

TEST(CullingProperty, ASmallViewListsExactlyWhatAHugeOneListsOverIt) {
    check_property(150, 200, [] {
        StageSet set{*rc::gen::arbitrary<bool>() ? Projection::isometric() : Projection::top_down()};
        const Clip clip = *Clip{set.block('A')}.with_shadow(set.block('s', {14, 4}));
        std::vector<TaskId> tasks{TaskId{}};
        for (const std::uint64_t seed : draw_seeds()) {
            change_something(set, tasks, clip, Random{seed});
            RC_ASSERT(store_fault(set.scene) == "");
        }

        set.view = {.viewport = {8000, 8000, 100, 100}, .between_ticks = *rc::gen::element(0.F, 0.5F, 1.F)};
        const DrawList small = set.list();
        set.view.viewport = {0, 0, 16100, 16100};
        const DrawList huge = set.list();
        const auto over_small_view = [](const DrawList& list) {
            std::vector<double> places;
            for (const Quad& quad : list.quads()) {
                const auto& [x, y, across, down] = quad.transform;
                const Vec2 wide = across * static_cast<float>(quad.source.width());
                const Vec2 tall = down * static_cast<float>(quad.source.height());
                const auto meets = [](double start, float a, float b) {
                    return std::abs(start + (a + b) / 2 - 8050) < 49.9 + (std::abs(a) + std::abs(b)) / 2;
                };
                if (meets(x, wide.x, tall.x) && meets(y, wide.y, tall.y)) places.insert(places.end(), {x, y});
            }
            return places;
        };
        RC_ASSERT(over_small_view(small) == over_small_view(huge));
        const auto shown = std::ranges::count_if(tasks, [&](TaskId task) { return set.scene.visible(task); });
        RC_ASSERT(set.scene.stats().drawn == static_cast<std::size_t>(shown));
    });
}

}  // namespace
}  // namespace tierline::test
