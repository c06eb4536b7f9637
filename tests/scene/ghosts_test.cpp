#include <tierline/ghosts.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Remembering : SceneTest {
    Remembering() { view.fog = &fog; }
    Fog make_fog() { return *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 10, .remembered = {}}); }
    TaskId build(char letter, float x, std::uint64_t id) {
        return put(letter, {.layer = units, .at = {x, 50}, .parent = town, .needs = Sight::visible, .id = id});
    }
    void scout(float radius) {
        fog.dim();
        if (radius > 0) fog.reveal({50, 50}, radius);
        EXPECT_TRUE(remember(scene, memory, scene.children(town)));
    }
    /// What shows at three sites.
    [[nodiscard]] std::string sites() const { return {letter_at(25, 45), letter_at(50, 45), letter_at(75, 45)}; }

    Fog fog = make_fog();
    Handle<GhostGroup> memory = scene.add(GhostGroup{fog});
    TaskId town = scene.add(Group{});
};

TEST_F(Remembering, BuildingsShowAsTheyWereLastSeenUntilTheyAreScouted) {
    const TaskId barracks = build('B', 25, 1);
    const TaskId keep = build('K', 50, 2);
    scout(100);
    EXPECT_EQ(letters().find('K'), letters().rfind('K'));
    scout(0);
    scene.end(barracks);
    scene.set_clip(keep, block('k'));
    build('T', 75, 3);
    scout(0);
    EXPECT_EQ(sites(), "BK.");
    scout(10);
    EXPECT_EQ(sites(), "Bk.");
    scout(100);
    scout(0);
    EXPECT_EQ(sites(), ".kT");
    EXPECT_EQ(ghosts_of(scene, memory).size(), 2U);
}

TEST_F(Remembering, EachPlayerHasTheirOwnAndAViewWithNoFogHasNone) {
    const TaskId keep = build('K', 50, 1);
    scout(100);
    scout(0);
    scene.end(keep);
    Fog other = make_fog();
    EXPECT_TRUE(other.set_sights(fog.sights()));
    EXPECT_EQ(sites(), ".K.");
    for (const Fog* seen : {static_cast<const Fog*>(&other), static_cast<const Fog*>(nullptr)}) {
        view.fog = seen;
        EXPECT_EQ(sites(), "...");
    }
}

TEST_F(Remembering, AGhostIsItsWholeFamilyStandingStillAndSortsAndIsPickedAsThat) {
    const TaskId keep = scene.add(Sprite{film("KL", 100ms)}, {.layer = units,
                                                              .at = {50, 50},
                                                              .parent = town,
                                                              .needs = Sight::visible,
                                                              .id = 9,
                                                              .family_look = {.scale = {-1, 1}}});
    put('f', {.at = {4, 0, 8}, .parent = keep}, {4, 4});
    put('m', {.at = {3, 0}, .parent = keep, .sub = -1});
    put('u', {.layer = units, .at = {52, 54}}, {4, 6});
    scene.update(150ms);
    scout(100);
    const Bitmap seen = picture();
    scout(0);
    scene.update(100ms);
    EXPECT_TRUE(picture() == seen);
    const Ghost* picked = ghost_of(scene, scene.pick(view, {48, 45}));
    ASSERT_NE(picked, nullptr);
    EXPECT_EQ(picked->id, 9U);
}

TEST_F(Remembering, AGhostHasTheTintAndTurnOfItsAncestorsAndOnlyWhatWasInSight) {
    scene.set_tint(town, white.faded(0.5F));
    scene.set_family_look(town, {.heading = Angle::degrees(90)});
    const TaskId keep = build('K', 0, 1);
    scene.move(keep, {50, -50});
    put('r', {.layer = air, .at = {8, 0}, .parent = keep});
    put('x', {.at = {0, 30}, .parent = keep, .needs = Sight::visible});
    fog.set_sights(std::vector(100, Sight::remembered));
    scout(16);
    const Bitmap seen = picture();
    EXPECT_NE(seen.at(50, 55), ink('.'));
    scout(0);
    EXPECT_TRUE(picture() == seen);
}

TEST_F(Remembering, AGhostThatIsForgottenPartWayThroughATickCanBeDrawnBeforeThat) {
    scene.add(Sprite{}, {.parent = town});
    const TaskId keep = put('K', {.layer = air, .at = {50, 50}, .parent = town, .needs = Sight::visible});
    scout(100);
    scout(0);
    scene.end(keep);
    scene.after(town, 100ms, [this] { scout(100); });
    scene.update(100ms);
    view.between_ticks = 0.5F;
    EXPECT_EQ(sites(), "...");
}

TEST_F(Remembering, ABuildingThatIsSeenElsewhereLeavesNoGhostBehind) {
    const TaskId keep = build('K', 25, 1);
    scout(100);
    scout(0);
    scene.move(keep, {50, 50});
    scout(10);
    EXPECT_EQ(sites(), ".K.");
}

TEST_F(Remembering, WhatIsRememberedCanBeReadOutAndPutBack) {
    const TaskId keep = build('K', 50, 1);
    scout(30);
    scout(0);
    scene.end(keep);
    StageSet loaded;
    Fog loaded_fog = make_fog();
    loaded.view.fog = &loaded_fog;
    loaded_fog.set_sights(fog.sights());
    const auto loaded_memory = loaded.scene.add(GhostGroup{loaded_fog});
    for (const Ghost& ghost : ghosts_of(scene, memory)) EXPECT_TRUE(add_ghost(loaded.scene, loaded_memory, ghost));
    EXPECT_TRUE(loaded.picture() == picture());
    EXPECT_EQ(add_ghost(scene, memory, {.at = {NAN, 0}}), Code::invalid);
    scene.end(memory);
    EXPECT_EQ(remember(scene, memory, {}), Code::stale);
}

TEST_F(Remembering, AlliesShareSightAndAGridIsSetWhole) {
    Fog ally = make_fog();
    ally.reveal({15, 15}, 1);
    fog.set({85, 85}, Sight::remembered);
    EXPECT_TRUE(fog.share(ally));
    EXPECT_EQ(fog.at({15, 15}), Sight::visible);
    EXPECT_EQ(fog.at({85, 85}), Sight::remembered);
    fog.dim();
    EXPECT_EQ(fog.at({15, 15}), Sight::remembered);
    EXPECT_EQ(fog.share(*Fog::make(assets, {.area = {0, 0, 100, 100}})), Code::invalid);
    EXPECT_EQ(fog.set_sights(std::vector(99, Sight::visible)), Code::invalid);
    EXPECT_EQ(fog.set_sights(std::vector(100, static_cast<Sight>(3))), Code::invalid);
    EXPECT_TRUE(fog.set_sights(std::vector(100, Sight::visible)));
    EXPECT_EQ(letter_at(50, 50), '.');
}

TEST_F(Remembering, ATasksNeedsCanChangeAlongWithItsChildren) {
    const TaskId keep = build('K', 50, 1);
    put('f', {.at = {25, 0}, .parent = keep});
    fog.set_sights(std::vector(100, Sight::remembered));
    EXPECT_EQ(sites(), "...");
    scene.set_needs(keep, Sight::remembered);
    EXPECT_EQ(sites(), ".Kf");
}

}  // namespace
}  // namespace tierline::test
