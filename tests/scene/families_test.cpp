#include <tierline/shapes.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Families = SceneTest;

TEST_F(Families, ASoldierBoardsACarrierKeepingItsPlaceOrItsOffset) {
    const TaskId carrier = put('C', {.layer = air, .at = {60, 60}, .tint = white.faded(0.5F)});
    const TaskId soldier = put('s', {.at = {5, 5}});
    EXPECT_TRUE(scene.set_parent(soldier, carrier));
    EXPECT_EQ(at(soldier), (Vec3{5, 5}));
    EXPECT_EQ(letters(), "Cs");
    EXPECT_EQ(list().quads()[1].tint, white.faded(0.5F));
    scene.move(carrier, {70, 60});
    EXPECT_EQ(at(soldier), (Vec3{15, 5}));
    scene.move(soldier, {1, 2});
    scene.set_parent(soldier, {}, Reattach::keep_offset);
    EXPECT_EQ(at(soldier), (Vec3{1, 2}));
    scene.end(carrier);
    EXPECT_TRUE(scene.alive(soldier));
}

TEST_F(Families, CyclesStaleTasksAndDeepNestingAreRefused) {
    const TaskId a = scene.add(Group{});
    const TaskId b = scene.add(Group{}, {.parent = a});
    const TaskId c = scene.add(Group{}, {.follow = b});
    EXPECT_EQ(scene.set_parent(a, a), Code::invalid);
    EXPECT_EQ(scene.set_parent(a, c), Code::invalid);
    EXPECT_EQ(scene.set_follow(a, b), Code::invalid);
    EXPECT_EQ(scene.set_parent(a, {c.slot, c.generation + 1}), Code::stale);
    TaskId deep;
    for (int level = 0; level < max_nesting - 1; ++level) deep = scene.add(Group{}, {.parent = deep});
    EXPECT_EQ(scene.set_parent(a, deep), Code::limit);
    EXPECT_TRUE(scene.set_parent(a, scene.parent(deep)));
    EXPECT_EQ(scene.add(Group{}, {.parent = c}).status(), Code::limit);
}

TEST_F(Families, UnderAnotherClockClipsAgesAndScriptsGoOnFromWhereTheyWere) {
    const auto fast = scene.add(Group{});
    scene.set_speed(fast, 2);
    scene.update(7s);
    const auto squad = scene.add(Group{});
    const auto slow = scene.add(Group{}, {.parent = squad});
    scene.set_speed(slow, 0.5);
    const TaskId blast = scene.add(Sprite{film("abcd", 100ms), Play::once}, {.at = {50, 50}, .parent = squad});
    const TaskId shell = scene.add(Projectile{Sprite{}, Vec3{100, 0}, {.speed = 100}}, {.parent = squad});
    const TaskId door = scene.spawn(Sprite{}, {.parent = slow}, move_to, Vec3{0, 100}, Duration{1s}, Ease::linear);
    scene.update(100ms);
    scene.set_parent(squad, fast);
    scene.update(100ms);
    EXPECT_EQ(letters(), "d");
    EXPECT_NEAR(at(shell).x, 30, 0.001);
    EXPECT_NEAR(at(door).y, 15, 0.001);
    scene.update(50ms);
    EXPECT_FALSE(scene.alive(blast));
}

TEST_F(Families, ATaskThatChangesItsParentPartWayThroughATickShowsOnItsWay) {
    const TaskId carrier = scene.add(Sprite{});
    const TaskId soldier = scene.add(Sprite{}, {.at = {0, 20}});
    scene.run(carrier, move_to, Vec3{100, 0}, Duration{100ms}, Ease::linear);
    scene.after(soldier, 50ms, [&] { scene.set_parent(soldier, carrier, Reattach::keep_offset); });
    scene.update(100ms);
    view.between_ticks = 0.25F;
    EXPECT_EQ(scene.position(soldier, view), (Vec3{0, 20}));
    view.between_ticks = 0.75F;
    EXPECT_EQ(scene.position(soldier, view), (Vec3{75, 20}));
}

TEST_F(Families, AParentMayBeYoungerThanItsChild) {
    const TaskId soldier = put('s', {.layer = air, .at = {50, 50}});
    TaskId carrier;
    scene.after(soldier, 80ms, [&] { scene.set_parent(soldier, carrier = put('C', {.layer = air, .at = {50, 52}})); });
    scene.update(100ms);
    EXPECT_EQ(letters(), "Cs");
    EXPECT_EQ(scene.explain(soldier, carrier).above, soldier);
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "s");
}

TEST_F(Families, WhatAnOldParentHidStaysHiddenUntilTheTaskLeavesIt) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 10, .unseen = {}});
    view.fog = &fog;
    const TaskId in_fog = put('f', {.at = {20, 50}, .parent = scene.add(Group{}, {.needs = Sight::visible})});
    const TaskId in_bay = put('b', {.at = {50, 50}, .parent = scene.add(Group{})});
    scene.set_visible(scene.parent(in_bay), false);
    for (const TaskId task : {in_fog, in_bay}) scene.after(task, 80ms, [this, task] { scene.set_parent(task, {}); });
    scene.update(100ms);
    EXPECT_EQ(std::string({letter_at(20, 45), letter_at(50, 45)}), "fb");
    view.between_ticks = 0.5F;
    EXPECT_EQ(std::string({letter_at(20, 45), letter_at(50, 45)}), "..");
}

TEST_F(Families, LooksThatCancelledEachOtherStillReachTheChildren) {
    const FamilyLook mirrored{.scale = {-1, 1}};
    const TaskId inner =
        scene.add(Sprite{}, {.parent = scene.add(Sprite{}, {.family_look = mirrored}), .family_look = mirrored});
    const TaskId child = scene.add(Sprite{}, {.at = {20, 0}, .parent = inner});
    scene.set_parent(inner, {});
    EXPECT_EQ(at(child), (Vec3{-20, 0}));
}

TEST_F(Families, AMirroredTurnedOrScaledFamilyShowsAsItsWholePictureWould) {
    const TaskId hull = put('H', {.layer = air, .at = {50, 50}}, {20, 10});
    const TaskId gun = put('g', {.at = {8, 0, 6}, .parent = hull}, {12, 4});
    scene.add(Painter{[](Canvas& canvas) { canvas.fill({0, -6, 3, 2}, ink('f')); }}, {.at = {4, 0}, .parent = gun});
    const Bitmap plain = picture();
    const auto shows_as = [&](const FamilyLook& look, const auto& source_of) {
        scene.set_family_look(hull, look);
        const Bitmap shown = picture();
        int differing = 0;
        for (int at = 0; at < 100 * 100; ++at) {
            const auto [x, y] = source_of(at % 100, at / 100);
            differing += shown.at(at % 100, at / 100) != plain.at(x, y) ? 1 : 0;
        }
        return differing == 0;
    };
    EXPECT_TRUE(shows_as({.scale = {-1, 1}}, [](int x, int y) { return std::pair{99 - x, y}; }));
    EXPECT_EQ(at(gun), (Vec3{42, 50, 6}));
    EXPECT_EQ(scene.pick(view, {38, 42}), gun);
    EXPECT_TRUE(shows_as({.rotation = Angle::degrees(90)}, [](int x, int y) { return std::pair{y, 99 - x}; }));
    EXPECT_TRUE(shows_as({.scale = {2, 2}}, [](int x, int y) { return std::pair{25 + x / 2, 25 + y / 2}; }));
    scene.set_family_look(hull, {.scale = {0, 0}});
    EXPECT_TRUE(shows_as({}, [](int x, int y) { return std::pair{x, y}; }));
    EXPECT_EQ(scene.set_family_look(hull, {.scale = {NAN, 1}}), Code::invalid);
}

TEST_F(Families, AScaledFamilyIsCulledByItsRealSizeAndItsShapesScaleToo) {
    const TaskId giant = put('G', {.layer = air, .at = {-300, 90}, .family_look = {.scale = {70, 5}}});
    EXPECT_EQ(letter_at(40, 50), 'G');
    scene.end(giant);
    scene.add(Ring{10, {.shape = {.color = ink('o'), .filled = true}}},
              {.at = {50, 50}, .family_look = {.scale = {4, 1}}});
    EXPECT_EQ(letter_at(87, 50), 'o');
    EXPECT_EQ(letter_at(50, 62), '.');
}

TEST_F(IsometricTest, AFamilyTurnsOnTheGroundWithItsFacingsAndItsFlights) {
    const std::array<Clip, 4> facings{block('r'), block('d'), block('l'), block('u')};
    const TaskId hull = scene.add(Sprite{});
    const TaskId gun =
        scene.add(Sprite{*Clip::facing(facings), {.heading = Angle::degrees(-45)}}, {.at = {10, 0, 3}, .parent = hull});
    scene.set_family_look(hull, {.heading = Angle::degrees(90)});
    EXPECT_EQ(at(gun), (Vec3{0, 10, 3}));
    EXPECT_EQ(scene.placement(gun).value_or(Placement{}).at, (Vec3{10, 0, 3}));
    EXPECT_EQ(letters(), "d");
    scene.run(gun, fly_to, Target{20, 0}, Flight{});
    scene.update(1s);
    EXPECT_EQ(at(gun), (Vec3{20, 0}));
    EXPECT_NEAR(scene.sprite(gun)->look().heading.in_degrees() + 90, Angle::of({20, -10}).in_degrees(), 0.01);
}

TEST_F(Families, AChildCanDeclineItsParentsTintKeepItsSizeAndBeLeftOutOfPicking) {
    const TaskId unit = put('u', {.layer = air, .at = {50, 50}, .tint = black});
    const TaskId bar = put('b', {.parent = unit, .takes_tint = false, .zooms = false, .pickable = false}, {20, 4});
    for (const float zoom : {0.1F, 1.F, 2.7F}) {
        view.zoom = zoom;
        EXPECT_EQ(std::ranges::count(picture().pixels(), ink('b')), 80) << zoom;
    }
    EXPECT_EQ(scene.pick(view, {50, 48}), unit);
    scene.set_pickable(bar, true);
    EXPECT_EQ(scene.pick(view, {50, 48}), bar);
    scene.set_pickable(unit, false);
    EXPECT_EQ(scene.pick(view, {50, 48}), TaskId{});

    view.zoom = 0.01F;
    scene.move(unit, {50 - 5520, 50});
    EXPECT_EQ(std::ranges::count(picture().pixels(), ink('b')), 20);
}

}  // namespace
}  // namespace tierline::test
