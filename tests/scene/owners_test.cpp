// What belongs to one scene or asset store, given to another; and what is read from a scene and given back.

#include <memory>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Owners = SceneTest;

TEST_F(Owners, AHandleOfAnotherSceneIsStaleInEveryCall) {
    auto earlier = std::make_unique<StageSet>();
    const Handle<Sprite> foreign = earlier->put('F', {});
    const ScriptId foreign_timer = earlier->scene.after(foreign, 1s, [] {});
    earlier.reset();

    // However often the slot is used again.
    for (int life = 0; life < 1000; ++life) {
        const auto own = put('A', {.at = {50, 50}});
        const ScriptId timer = scene.after(own, 1s, [] {});
        ASSERT_EQ(TaskId{own}.slot, TaskId{foreign}.slot);
        ASSERT_EQ(scene.get(foreign), nullptr);
        ASSERT_EQ(scene.move(foreign, {}), Code::stale);
        ASSERT_EQ(scene.end(foreign), Code::stale);
        ASSERT_EQ(scene.stop(foreign_timer), Code::stale);
        ASSERT_EQ(scene.add(Group{}, {.parent = foreign}).status(), Code::stale);
        ASSERT_TRUE(scene.running(timer));
        scene.end(own);
    }
}

TEST_F(Owners, AScriptCanWaitForATaskAScriptAndAClipOfAnotherScene) {
    StageSet other;
    for (int filler = 0; filler < 600; ++filler) other.scene.add(Group{});
    const TaskId actor = other.scene.add(Sprite{other.film("ab", 15ms)});
    const ScriptId timer = other.scene.after(actor, 50ms, [] {});
    std::string seen;
    scene.run(scene.add(Group{}), [&](Self /*self*/) -> Script {
        const Self there{other.scene, actor};
        co_await until_clip_ends(there);
        seen += 'c';
        co_await until_ended(there, timer);
        seen += 's';
        co_await until_ended(there, actor);
        seen += 't';
    });
    for (int tick = 1; tick <= 7; ++tick) {
        other.scene.update(10ms);
        if (tick == 7) other.scene.end(actor);
        scene.update(10ms);
        seen += '.';
    }
    EXPECT_EQ(seen, "..c..s..t.");
    scene.clear();
}

TEST_F(Owners, ALayerIsANumberThatASceneMayNotHave) {
    const Layer foreign{4};
    const TaskId unit = put('U', {.at = {50, 50}});
    EXPECT_EQ(put('x', {.layer = foreign}).status(), Code::invalid);
    EXPECT_EQ(scene.set_layer(unit, foreign), Code::invalid);
    EXPECT_EQ(scene.set_look(unit, {.shadow_layer = foreign}), Code::invalid);
    view.layers = {foreign, ground};
    EXPECT_EQ(letters(), "U");
}

TEST_F(Owners, ImagesAndFogsOfOtherStoresKeepTheirOwnPixels) {
    StageSet menu;
    Assets fog_store;
    const Fog fog = *Fog::make(fog_store, {.area = {0, 0, 100, 100}, .unseen = ink('#')});
    const Frame ours = block('A');
    const Frame theirs = menu.block('B');
    ASSERT_EQ(ours.image.texture().id, theirs.image.texture().id);
    for (const Frame& frame : {ours, theirs, ours, theirs}) scene.add(Sprite{frame}, {.at = {50, 50}});
    view.fog = &fog;
    EXPECT_EQ(letters(), "ABAB#");
    EXPECT_EQ(list().textures().size(), 3U);
}

using GivenBack = SceneTest;

TEST_F(GivenBack, APlacementLeavesAnInheritedLayerInherited) {
    const TaskId tank = put('T', {.layer = units, .at = {50, 50}});
    const TaskId turret = put('a', {.parent = tank});
    const TaskId pinned = put('b', {.layer = units, .parent = tank});
    Placement changed = scene.placement(turret).value_or(Placement{});
    EXPECT_EQ(changed.layer, units);
    changed.layer = ground;
    Placement orphan = scene.placement(turret).value_or(Placement{});
    orphan.parent = scene.add(Group{});
    const std::array<TaskId, 4> copies{put('c', scene.placement(turret).value_or(Placement{})),
                                       put('d', scene.placement(pinned).value_or(Placement{})), put('e', changed),
                                       put('f', orphan)};
    scene.set_layer(tank, air);
    std::vector<Layer> layers;
    layers.reserve(copies.size());
    for (const TaskId copy : copies) layers.push_back(scene.placement(copy).value_or(Placement{}).layer);
    EXPECT_EQ(layers, (std::vector{air, units, ground, units}));
}

TEST_F(GivenBack, ALastPlacementPutsTheWreckWhereTheTurretWas) {
    struct Turret {
        TaskId* wreck;
        void on_retire(Scene& owner, const Scene::Retirement& why) const { *wreck = owner.add(Sprite{}, why.last); }
    };
    TaskId wreck;
    const TaskId tank = put('T', {.at = {50, 50}});
    scene.end(scene.add(Turret{&wreck}, {.at = {3, 0}, .parent = tank}));
    EXPECT_EQ(at(wreck), (Vec3{53, 50}));
    EXPECT_EQ(scene.parent(wreck), tank);
}

TEST(GivenBackToASceneWithNoLayer, AGroupsPlacementIsTaken) {
    Assets assets;
    Scene scene{assets};
    EXPECT_TRUE(scene.add(Group{}, scene.placement(scene.add(Group{})).value_or(Placement{})));
}

TEST_F(SceneTest, LifetimeAndBoundsNeedNoConstAndMayBeData) {
    struct Spark {
        int* draws;
        int reads = 0;
        Duration lifetime() { return ++reads * 1ms; }
        Rect bounds(Projection /*projection*/) { return {0, 0, static_cast<float>(++reads), 8}; }
        void draw(Canvas& /*canvas*/) const { ++*draws; }
    };
    struct WithData {
        int lifetime = 0;
        Rect bounds{};
    };
    int draws = 0;
    scene.add(Spark{&draws}, {.at = {5000, 5000}});
    scene.add(WithData{});
    EXPECT_EQ(letters(), "");
    scene.update(2s);
    EXPECT_EQ(draws, 0);
    EXPECT_EQ(scene.size(), 1U);
}

}  // namespace
}  // namespace tierline::test
