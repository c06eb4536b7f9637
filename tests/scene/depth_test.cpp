// `Placement::depth` in every kind of layer.

#include <limits>

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Rule = Explanation::Rule;

struct Depth : IsometricTest {
    Layer menu = scene.add_layer("menu", Sort::by_depth);
};

TEST_F(Depth, ChangesTheOrderInEveryLayerAndMovesNothing) {
    for (const Layer layer : {ground, units, air, menu}) {
        scene.clear();
        const TaskId a = put('a', {.layer = layer});
        const TaskId b = put('b', {.layer = layer, .at = {2, 2}});
        put('c', {.parent = a});
        const Transform before = list().quads().front().transform;
        EXPECT_EQ(letters(), "acb");
        for (const float depth : {3.F, 500.F, std::numeric_limits<float>::infinity()}) {
            scene.set_depth(a, depth);
            EXPECT_EQ(letters(), "bac") << scene.layer_name(layer) << depth;
            EXPECT_EQ(list().quads()[1].transform, before);
            EXPECT_EQ(scene.explain(a, b).rule, Rule::depth);
            EXPECT_EQ(scene.explain(b, a).above, a);
            EXPECT_EQ(scene.explain(b, a).above_value, depth);
        }
        scene.set_depth(a, 0);
        scene.set_depth(b, -3);
        EXPECT_EQ(letters(), "bac");
        EXPECT_EQ(scene.pick(view, {50, 45}), scene.children(a)[0]);
    }
}

TEST_F(Depth, IsInProjectedUnitsAndExplainSaysWhenItIsTooSmall) {
    for (const Layer layer : {units, air}) {
        scene.clear();
        const TaskId a = put('a', {.layer = layer, .depth = 1.9F});
        const TaskId b = put('b', {.layer = layer, .at = {2, 2}});
        EXPECT_EQ(letters(), "ab");
        EXPECT_NE(scene.explain(a, b).rule, Rule::depth);
        EXPECT_TRUE(scene.explain(a, b).text.ends_with("Their depths are counted, and do not change the order."));
        scene.set_depth(a, 2.1F);
        EXPECT_EQ(letters(), "ba");
    }
}

TEST_F(Depth, DoesNotSinkAUnitIntoItsDeckOrItsShadowUnderTheGround) {
    put('g', {.layer = ground});
    scene.add(Sprite{*Clip{block('u')}.with_shadow(block('s')), {.shadow_layer = ground}},
              {.layer = units, .at = {0, 0, 8}, .depth = -5});
    put('d', {.layer = units, .box = Box{{-30, -30, 4}, {30, 30, 8}}}, {60, 40});
    EXPECT_EQ(letters(), "gsdu");
}

TEST_F(Depth, ReachesParticlesAndChildrenInOtherLayers) {
    const TaskId unit = put('u', {.layer = air});
    const TaskId smoke = scene.add(Emitter{{.clip = block('p'), .burst = 1, .end_color = white}}, {.parent = unit});
    put('m', {.layer = ground});
    const TaskId ring = put('r', {.layer = ground, .parent = unit});
    EXPECT_EQ(letters(), "mrup");
    scene.set_depth(smoke, -1);
    scene.set_depth(ring, -1);
    EXPECT_EQ(letters(), "rmpu");
}

TEST_F(Depth, ThatATimerSetsShowsFromItsMoment) {
    const TaskId a = put('a', {.layer = air});
    put('b', {.layer = air});
    scene.after(a, 5ms, [&] { scene.set_depth(a, 1); });
    scene.update(10ms);
    EXPECT_EQ(letters(), "ba");
    view.between_ticks = 0.4F;
    EXPECT_EQ(letters(), "ab");
}

TEST_F(Depth, AgreesWithAModelAndWithExplain) {
    Random random{4};
    const auto whole = [&](std::uint32_t count) { return static_cast<float>(random.below(count)); };
    const auto changed_key = [&](TaskId task, bool by_y) {
        if (random.below(4) == 0) scene.set_depth(task, whole(2) * (whole(9) - 4));
        if (random.below(4) == 0) scene.move(task, {whole(6), whole(6)});
        return scene.placement(task).value_or(Placement{}).depth + (by_y ? (at(task).x + at(task).y) / 2 : 0);
    };
    for (const Layer layer : {ground, air, menu}) {
        scene.clear();
        std::vector<std::tuple<float, char, TaskId>> model;
        for (char letter = 'a'; letter <= 'z'; ++letter)
            model.emplace_back(0, letter, put(letter, {.layer = layer, .depth = whole(2)}));
        for (int round = 0; round < 40; ++round) {
            for (auto& [key, letter, task] : model) key = changed_key(task, layer == air);
            scene.update(1ms);
            std::ranges::sort(model);
            std::string expected;
            for (const auto& entry : model) expected += std::get<char>(entry);
            ASSERT_EQ(letters(), expected);
            for (std::size_t at = 1; at < model.size(); ++at) {
                const TaskId upper = std::get<TaskId>(model[at]);
                ASSERT_EQ(scene.explain(std::get<TaskId>(model[at - 1]), upper).above, upper);
            }
        }
    }
}

}  // namespace
}  // namespace tierline::test
