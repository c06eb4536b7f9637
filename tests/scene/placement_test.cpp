#include <cmath>
#include <stdexcept>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Placing = SceneTest;

TEST_F(Placing, AChildFollowsItsParentsPositionTintVisibilityAndLife) {
    const auto parent = put('P', {.at = {10, 20}, .tint = Color::rgb(0x80FFFF)});
    const auto child = put('c', {.layer = air, .at = {1, 2, 3}, .parent = parent, .tint = Color::rgb(0xFF40FF)});
    scene.move(parent, {30, 40});
    EXPECT_EQ(at(child), (Vec3{31, 42, 3}));
    EXPECT_EQ(list().quads()[1].tint, Color::rgb(0x8040FF));
    scene.set_tint(parent, Color::rgb(0xFFFF20));
    EXPECT_EQ(list().quads()[1].tint, Color::rgb(0xFF4020));
    scene.set_visible(parent, false);
    EXPECT_EQ(letters(), "");
    scene.move(parent, {80, 80});
    scene.set_visible(parent, true);
    EXPECT_EQ(letter_at(85, 72), 'c');
    scene.end(parent);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Placing, AFollowerTakesOnlyThePositionAndStaysWhenItsTargetGoes) {
    const auto group = scene.add(Group{}, {.at = {5, 5}});
    const auto target = put('T', {.at = {10, 20}});
    std::vector<TaskId> followers;
    for (const char name : {'a', 'b', 'c'})
        followers.push_back(put(name, {.at = {0, 0, 4}, .parent = group, .follow = target}));
    scene.end(followers[1]);
    scene.set_visible(target, false);
    scene.move(group, {6, 6});
    scene.move(target, {30, 40});
    EXPECT_EQ(letters(), "ac");
    scene.end(target);
    scene.move(put('N', {}), {90, 90});
    EXPECT_EQ(at(followers[0]), (Vec3{30, 40, 4}));
    EXPECT_EQ(at(followers[2]), (Vec3{30, 40, 4}));
    EXPECT_EQ(put('d', {.follow = target}).status(), Code::stale);
}

TEST_F(Placing, AHookLearnsWhereInTheWorldItsTaskWas) {
    struct Dying : Sprite {
        Clip remains;
        void on_retire(Scene& scene, const Scene::Retirement& why) const {
            if (why.reason != Reason::cleared) scene.add(Sprite{remains}, {.layer = why.last.layer, .at = why.last.at});
        }
    };
    const auto parent = scene.add(Group{}, {.layer = air, .at = {40, 40}});
    scene.add(Dying{Sprite{block('D')}, block('w')}, {.at = {10, 10}, .parent = parent});
    EXPECT_EQ(letter_at(50, 45), 'D');
    scene.end(parent);
    EXPECT_EQ(letter_at(50, 45), 'w');
}

TEST_F(Placing, TwoUnitsThatKillEachOtherEndTheSameWhereverTheyStand) {
    struct Duellist {
        TaskId foe;
        void update(Self self, Duration /*dt*/) const { self.scene().end(foe); }
    };
    for (const float y : {10.F, 90.F}) {
        const auto older = scene.add(Duellist{}, {.layer = air, .at = {0, y}});
        const auto younger = scene.add(Duellist{older}, {.layer = air, .at = {0, 100 - y}});
        scene.get(older)->foe = younger;
        scene.update(1ms);
        EXPECT_TRUE(scene.alive(older) && !scene.alive(younger));
    }
}

TEST_F(Placing, BadValuesAreRefusedAndChangeNothing) {
    const auto task = put('A', {.at = {50, 50}});
    const Bitmap before = picture();
    const Box inside_out{{1, 0, 0}, {0, 1, 1}};
    for (const Status status :
         {put('B', {.at = {NAN, 0}}).status(), put('B', {.layer = {9}}).status(), put('B', {.depth = NAN}).status(),
          put('B', {.box = inside_out}).status(), put('B', {.parallax = {INFINITY, 1}}).status(),
          scene.add(Sprite{block('B'), {.scale = {NAN, 1}}}).status(), scene.move(task, {0, INFINITY}),
          scene.set_layer(task, {}), scene.set_box(task, inside_out), scene.set_heading(task, Angle::degrees(NAN)),
          scene.set_look(task, {.shadow_layer = {9}}), scene.seek(task, -1ms), scene.set_depth(task, NAN)}) {
        EXPECT_EQ(status, Code::invalid);
    }
    EXPECT_EQ(scene.set_clip(scene.add(Group{}), block('B')), Code::wrong_type);
    EXPECT_EQ(scene.set_bounds(task, {}), Code::wrong_type);
    EXPECT_TRUE(picture() == before);
    DrawList unused;
    for (const float zoom : {0.F, -1.F, NAN}) EXPECT_EQ(scene.draw({.zoom = zoom}, unused), Code::invalid);
}

TEST_F(Placing, LayersHaveUniqueNamesAndALimit) {
    EXPECT_FALSE(scene.add_layer("air"));
    EXPECT_EQ(scene.find_layer("air"), air);
    while (scene.add_layer("%s{} " + std::to_string(scene.layer_count()))) continue;
    EXPECT_EQ(scene.layer_count(), max_layers);
    EXPECT_EQ(scene.layer_name({255}), "%s{} 254");
    put('A', {.layer = {255}, .at = {50, 50}});
    EXPECT_EQ(letters(), "A");

    Scene bare{assets};
    EXPECT_TRUE(bare.add(Group{}));
    EXPECT_EQ(bare.add(Sprite{}).status(), Code::invalid);
}

TEST_F(Placing, ACanvasDrawsRoundItsTaskThroughTheViewAndMarksItsPlace) {
    put('A', {.layer = air, .at = {60, 10}});
    scene.add(Painter{[](Canvas& canvas) {
                  canvas.fill({-5, 0, 5, 2}, ink('f'));
                  canvas.marker(7, 99);
                  canvas.line({0, 10}, {0, 20}, 2, ink('l'));
              }},
              {.layer = air, .at = {60, 40}});
    view.zoom = 2;
    view.centre = {60, 30};
    const Bitmap drawn = picture();
    EXPECT_EQ(drawn.at(40, 73), ink('f'));
    EXPECT_EQ(drawn.at(39, 73), ink('.'));
    EXPECT_EQ(drawn.at(48, 95), ink('l'));
    EXPECT_EQ(drawn.at(52, 95), ink('.'));
    EXPECT_EQ(list().markers()[0], (Marker{7, 99, {50, 70}, 2}));
}

#ifdef __cpp_exceptions
TEST_F(Placing, ADrawThatThrowsFailsItsTaskAndOneThatMeddlesIsRefused) {
    const auto task = put('A', {.at = {50, 50}});
    scene.add(Painter{[&](Canvas&) {
        EXPECT_EQ(scene.move(task, {}), Code::busy);
        EXPECT_FALSE(scene.add_layer("late") || scene.pick(view, {50, 45}));
        throw std::runtime_error{"draw"};
    }});
    DrawList drawn;
    EXPECT_THROW(scene.draw(view, drawn), std::runtime_error);
    EXPECT_EQ(drawn.quads().size(), 1U);
    EXPECT_EQ(scene.size(), 1U);
}
#endif

TEST_F(Placing, ARefusedTaskIsNoParentAndNoTarget) {
    const auto refused = put('a', {.layer = Layer{99}});
    EXPECT_FALSE(refused);
    EXPECT_EQ(put('b', {.parent = refused}).status(), Code::stale);
    EXPECT_EQ(put('c', {.follow = refused}).status(), Code::stale);
    scene.add(Beam{refused, Vec3{50, 50}});
    EXPECT_EQ(letters(), "");
    scene.update(1ms);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Placing, AChainOf100000ParentsAndFollowersStopsAtTheLimit) {
    const TaskId first = put('a', {});
    TaskId last = first;
    for (int link = 1; link < 100'000; ++link) {
        last = scene.add(Sprite{}, link % 2 == 0 ? Placement{.parent = last} : Placement{.follow = last});
    }
    EXPECT_EQ(scene.size(), max_nesting + 1U);
    EXPECT_TRUE(scene.move(first, {50, 50}));
    EXPECT_EQ(letters(), "a");
}

TEST_F(Placing, ChildrenAreListedOldestFirstAndGotByType) {
    const TaskId army = scene.add(Group{});
    const std::vector<TaskId> members{put('a', {.parent = army}), put('b', {.parent = army}),
                                      put('c', {.parent = army})};
    scene.end(members[1]);
    EXPECT_EQ(scene.children(army), (std::vector{members[0], members[2]}));
    EXPECT_EQ(scene.children({}), std::vector{army});
    EXPECT_TRUE(scene.children(members[1]).empty());
    EXPECT_EQ(scene.get<Sprite>(members[0]), scene.sprite(members[0]));
    EXPECT_EQ(scene.get<Sprite>(army), nullptr);
}

TEST_F(Placing, ParallaxMultipliesThroughGroups) {
    const auto group = scene.add(Group{}, {.parallax = {0.5F, 1}});
    put('A', {.at = {100, 50}, .parent = group, .parallax = {0.5F, 1}});
    view.centre.x = 400;
    EXPECT_EQ(list().quads()[0].transform.x, 45);
}

}  // namespace
}  // namespace tierline::test
