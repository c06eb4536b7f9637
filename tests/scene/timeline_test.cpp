// Effects as tasks.

#include <tierline/effect.hpp>
#include <tierline/ghosts.hpp>

#include "features/feature_set.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

struct Timeline : FogSet {
    Timeline() { view.fog = nullptr; }

    /// A sprite part that shows for this long.
    SpritePart shown(char letter, Duration time) { return {film({letter}, time)}; }
    static Effect of(std::vector<EffectPart> parts) { return *Effect::make(std::move(parts)); }
    EmitterStyle smoke(char letter) {
        return {.clip = block(letter), .rate = 100, .life = {0.05F, 0.05F}, .end_color = white};
    }
    [[nodiscard]] std::string sorted_letters() const {
        std::string text = letters();
        std::ranges::sort(text);
        return text;
    }

    Placement middle{.layer = air, .at = {50, 50}};
};

TEST_F(Timeline, StartsEachPartAtItsTimeAndRetiresWithTheLast) {
    const Effect effect =
        of({{.what = shown('a', 30ms)}, {.what = shown('b', 20ms), .start = {0.1F, 0.1F}, .count = 2, .every = 0.01F}});
    EXPECT_EQ(effect.length(), 130ms);
    const TaskId task = scene.add(effect, middle);
    std::string story;
    for (int tick = 0; tick < 13; ++tick) {
        story += letters() + ",";
        EXPECT_TRUE(scene.alive(task));
        scene.update(10ms);
    }
    EXPECT_EQ(story, "a,a,a,,,,,,,,b,bb,b,");
    EXPECT_EQ(scene.size(), 0U);
    scene.add(Effect{});
    scene.run_due();
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Timeline, EachPartSortsOnItsOwnAndTakesTheEffectsDepthOnlyInItsLayer) {
    put('g', {.layer = ground, .at = {50, 50}});
    const TaskId tank = put('t', middle);
    const TaskId effect = scene.add(of({{.what = shown('f', 1s), .at = {0, 5}},
                                        {.what = shown('b', 1s), .at = {0, -5}},
                                        {.what = shown('d', 1s), .layer = "ground"},
                                        {.what = shown('l', 1s), .start = {0.5F, 0.5F}, .depth = 1}}),
                                    {.parent = tank});
    EXPECT_EQ(letters(), "gdbtf");
    scene.set_depth(effect, -10);
    scene.update(500ms);
    EXPECT_EQ(letters(), "gdblft");
    scene.end(tank);
    EXPECT_EQ(scene.size(), 1U);
    EXPECT_EQ(scene.add(of({{.what = of({{.layer = "sky"}})}})).status(), Code::not_found);
}

TEST_F(Timeline, FogJudgesEachPartAtItsOwnPlace) {
    view.fog = &fog;
    see(0, 100);
    see(0, 50);
    const Effect pair = of({{.what = shown('l', 1s), .at = {-20, 0}},
                            {.what = shown('r', 1s), .at = {10, 0}},
                            {.what = shown('m', 1s), .at = {10, 0}, .needs = Sight::remembered}});
    scene.add(of({{.what = pair}}), {.layer = air, .at = {55, 50}});
    EXPECT_EQ(std::string({letter_at(35, 45), letter_at(65, 45)}), "lm");
    EXPECT_EQ(letters().find('r'), std::string::npos);
}

TEST_F(Timeline, ItsSeedChoosesAndByDefaultEachPlayDiffers) {
    const Effect effect = of({{.what = shown('a', 1s), .count = 40, .one_of = "x", .scatter = 30, .scale = {0.5F, 1}},
                              {.what = shown('b', 1s), .count = 40, .one_of = "x", .scatter = 30},
                              {.what = shown('c', 1s), .count = 100, .chance = 0.25F, .scatter = 30}});
    const auto played = [&](const Effect& which) {
        scene.clear();
        scene.update(1ms);
        scene.add(which, middle);
        return letters();
    };
    const std::string first = played(effect.with({.seed = 1}));
    EXPECT_EQ(first, played(effect.with({.seed = 1})));
    EXPECT_NE(first, played(effect.with({.seed = 2})));
    EXPECT_NE(played(effect), played(effect));
    EXPECT_EQ(std::ranges::count(first, 'a') + std::ranges::count(first, 'b'), 40);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(first, 'a')), 20, 10);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(first, 'c')), 25, 12);
}

TEST_F(Timeline, ABeamAFlashAndAnImpactFindTheTarget) {
    const TaskId enemy = put('e', {.layer = air, .at = {80, 50}});
    const Effect laser = of({{.what = BeamPart{{.color = ink('L'), .blend = Blend::normal, .lifetime = 1s}}},
                             {.what = FlashStyle{ink('F'), 1s, {}}},
                             {.what = shown('i', 50ms), .start = {0.1F, 0.1F}, .at = {0, 20}, .at_target = true}});
    const TaskId shot = scene.add(laser.with({.target = Target{enemy, {0, 0, 2}}}), {.layer = air, .at = {20, 48}});
    EXPECT_EQ(std::string({letter_at(50, 48), letter_at(80, 42)}), "LF");
    scene.end(enemy);
    scene.update(100ms);
    EXPECT_EQ(std::string({letter_at(50, 48), letter_at(80, 65)}), ".i") << "where the target was";
    scene.end(shot);

    const TaskId host = put('h', middle);
    const TaskId hit = scene.add(of({{.what = of({{.what = FlashStyle{ink('F'), 1s, {}}}})}}), {.follow = host});
    EXPECT_EQ(count('F'), 100);
    scene.end(hit);
    EXPECT_EQ(count('h'), 100);
}

TEST_F(Timeline, StopsWhatIsEndlessWhenTheTaskThatItFollowsEnds) {
    const TaskId rocket = scene.add(Group{}, middle);
    const Effect exhaust = of({{.what = TrailPart{smoke('s')}}, {.what = LightStyle{}}});
    const Effect burning = of({{.what = exhaust},
                               {.what = smoke('p')},
                               {.what = SpritePart{block('f'), {}, Play::loop}},
                               {.what = exhaust, .start = {0.3F, 0.3F}},
                               {.what = shown('z', 100ms), .start = {0.3F, 0.3F}}});
    EXPECT_EQ(burning.length(), forever);
    scene.add(burning, {.layer = air, .follow = rocket});
    scene.update(200ms);
    scene.end(rocket);
    scene.update(25ms);
    EXPECT_EQ(sorted_letters(), "pppsss");
    scene.update(100ms);
    EXPECT_EQ(letters(), "z");
    scene.update(75ms);
    EXPECT_EQ(scene.size(), 0U);

    const auto torch = scene.add(exhaust, middle);
    scene.update(10s);
    EXPECT_TRUE(stop(scene, torch));
    scene.update(51ms);
    EXPECT_EQ(stop(scene, torch), Code::stale);
}

TEST_F(Timeline, LaterPartsGoWhereTheTargetEndedAndNoneWhereItWasGoneAtTheStart) {
    const Effect impact = of({{.what = shown('i', 1s), .at_target = true}, {.what = FlashStyle{ink('F'), 1s, {}}}});
    const Effect shot = of({{.what = impact, .start = {0.1F, 0.1F}}});
    const TaskId shooter = put('s', middle);
    const TaskId enemy = put('e', {.layer = air, .at = {10, 20}});
    const TaskId first = scene.add(shot.with({.target = enemy}), {.parent = shooter});
    scene.update(50ms);
    scene.move(enemy, {90, 20});
    scene.end(enemy);
    scene.update(50ms);
    EXPECT_EQ(letter_at(90, 15), 'i');
    scene.update(1s);
    EXPECT_FALSE(scene.alive(first));
    scene.add(shot.with({.target = enemy}), {.parent = shooter});
    scene.update(100ms);
    EXPECT_EQ(letters(), "s");
}

TEST_F(Timeline, AHitStaysWhereItIsWhenTheShooterMovesOrTurns) {
    const Effect inner = of({{.what = shown('c', 1s), .at = {20, 0}}});
    const Effect shot = of({{.what = shown('a', 1s), .at = {10, 0}, .at_target = true},
                            {.what = shown('b', 1s), .start = {0.1F, 0.1F}, .at = {0, 20}, .at_target = true},
                            {.what = inner, .start = {0.1F, 0.1F}, .at = {0, 40}, .at_target = true}});
    for (const std::string_view target : {"a point", "alive", "ended"}) {
        scene.clear();
        const TaskId shooter = put('s', middle);
        const TaskId enemy = put('e', {.layer = air, .at = {10, 20}});
        scene.add(shot.with({.target = target == "a point" ? Target{Vec3{10, 20}} : Target{enemy}}),
                  {.parent = shooter});
        if (target == "ended") scene.end(enemy);
        scene.update(99ms);
        for (const float heading : {0.F, 180.F}) {
            scene.move(shooter, {80, 80 - heading / 9});
            scene.set_family_look(shooter, {.heading = Angle::degrees(heading)});
            scene.update(100ms);
            for (const float between_ticks : {0.1F, 0.5F, 1.F}) {
                view.between_ticks = between_ticks;
                EXPECT_EQ(std::string({letter_at(20, 15), letter_at(10, 35), letter_at(30, 55)}), "abc")
                    << target << ", " << heading << ", " << between_ticks;
            }
        }
    }
}

TEST_F(Timeline, NothingShowsThatAHiddenTargetOrHostHasEnded) {
    view.fog = &fog;
    see(0, 100);
    see(0, 50);
    const std::string only_shade = letters();
    const auto hidden = [&](float x) { return put('h', {.layer = air, .at = {x, 50}, .needs = Sight::visible}); };
    const Effect burn =
        of({{.what = shown('b', 1s), .start = {0.1F, 0.1F}, .at_target = true, .needs = Sight::remembered}});
    const Effect reach = of({{.what = shown('r', 1s), .start = {0.1F, 0.1F}, .at = {-50, 0}, .at_target = true}});
    const TaskId shooter = hidden(90);
    const TaskId victim = hidden(70);
    for (const Effect& each : {burn, of({{.what = burn}}), of({{.what = burn, .start = {0.05F, 0.05F}}})})
        scene.add(each.with({.target = victim}), {.parent = shooter});
    scene.add(of({{.what = reach}}), {.layer = air, .follow = victim});
    const TaskId mount = scene.add(Group{}, {.at = {-60, 0}, .parent = shooter});
    scene.add(of({{.what = BeamPart{{.lifetime = 1s}}}}).with({.target = mount}), {.parent = shooter});
    const TaskId squad = scene.add(Group{}, {.layer = air, .at = {90, 50}, .needs = Sight::visible});
    scene.add(of({{.what = BeamPart{{.lifetime = 1s}}, .at = {-80, 0}}}).with({.target = squad}), {.parent = squad});
    scene.update(10ms);
    scene.end(victim);
    scene.update(200ms);
    EXPECT_EQ(letters(), only_shade);
}

TEST_F(Timeline, AGhostLeavesOutTheShotsOfItsOriginal) {
    view.fog = &fog;
    const auto memory = scene.add(GhostGroup{fog});
    const std::vector<TaskId> tower{put('t', {.layer = air, .at = {90, 50}, .needs = Sight::visible})};
    const Effect shot = of({{.what = BeamPart{{.lifetime = 1s}}}, {.what = shown('i', 1s), .at_target = true}});
    scene.add(shot.with({.target = Vec3{10, 50}}), {.parent = tower[0]});
    see(0, 100);
    EXPECT_TRUE(remember(scene, memory, tower));
    EXPECT_EQ(ghosts_of(scene, memory).at(0).pictures.size(), 1U);
}

TEST_F(Timeline, WhatActsOnAVisibleTargetShowsWhileFogHidesTheShooter) {
    view.fog = &fog;
    see(0, 50);
    const TaskId shooter = put('s', {.layer = air, .at = {90, 50}, .needs = Sight::visible});
    const TaskId enemy = put('e', {.layer = air, .at = {10, 50}, .needs = Sight::visible});
    const Effect hit = of({{.what = shown('n', 1s), .at = {0, 40}, .at_target = true}});
    const Effect shot = of({{.what = shown('m', 1s), .at = {-60, -20}},
                            {.what = BeamPart{{.color = ink('L'), .blend = Blend::normal, .lifetime = 1s}}},
                            {.what = FlashStyle{ink('F'), 1s, {}}},
                            {.what = shown('i', 1s), .at = {0, 20}, .at_target = true},
                            {.what = hit, .at_target = true}});
    scene.add(shot.with({.target = enemy}), {.parent = shooter});
    EXPECT_EQ(std::string({letter_at(10, 45), letter_at(30, 50), letter_at(10, 65), letter_at(10, 85)}), "FLin");
    EXPECT_NE(letter_at(70, 50), 'L');
    EXPECT_EQ(letters().find_first_of("sm"), std::string::npos);

    // Nothing tells of a hidden unit that is its own target.
    scene.clear();
    const std::string only_shade = letters();
    scene.add(of({{.what = shot}}), {.parent = put('s', {.layer = air, .at = {60, 50}, .needs = Sight::visible})});
    scene.add(of({{.what = BeamPart{{.lifetime = 1s}}, .at = {-50, 0}}}), {.parent = scene.children({})[0]});
    EXPECT_EQ(letters(), only_shade);
}

TEST_F(Timeline, ALateJoinerSeesTheSameOnAMovingTaskThatHasAnId) {
    const Effect effect = of({{.what = shown('a', 1s), .count = 20, .one_of = "x", .scatter = 30},
                              {.what = shown('b', 1s), .count = 20, .one_of = "x", .scatter = 30}});
    const auto on_tank = [&](std::uint64_t id, Vec3 at, Duration age) {
        const TaskId tank = put('t', {.layer = air, .at = at, .id = id});
        for (const float x : {-5.F, 5.F})
            scene.add(effect, {.parent = scene.add(Group{}, {.at = {x, 0}, .parent = tank}), .age = age});
        return tank;
    };
    const TaskId tank = on_tank(7, {40, 50}, {});
    scene.move(tank, {50, 50});
    scene.update(100ms);
    const std::string first = letters();
    std::vector<std::string> of_each_mount;
    for (const TaskId mount : scene.children(tank)) {
        scene.set_visible(mount, false);
        of_each_mount.push_back(letters());
        scene.set_visible(mount, true);
    }
    EXPECT_NE(of_each_mount.at(0), of_each_mount.at(1));
    scene.clear();
    on_tank(7, {50, 50}, 100ms);
    EXPECT_EQ(letters(), first);
    scene.clear();
    on_tank(8, {50, 50}, 100ms);
    EXPECT_NE(letters(), first);
}

TEST_F(Timeline, StopsWithTheTaskThatItFollowsNow) {
    const TaskId one = scene.add(Group{});
    const TaskId other = scene.add(Group{});
    const Effect lamp = of({{.what = LightStyle{}}});
    const TaskId late = scene.add(lamp);
    const TaskId changed = scene.add(lamp, {.follow = one});
    const TaskId freed = scene.add(lamp, {.follow = other});
    scene.update(10ms);
    for (const TaskId effect : {late, changed}) scene.set_follow(effect, other);
    scene.set_follow(freed, {});
    scene.end(other);
    scene.update(10ms);
    EXPECT_EQ(scene.children({}), (std::vector{one, freed}));
}

TEST_F(Timeline, ABeamTurnsWithItsPartAndItsFamily) {
    const BeamPart beam{{.color = ink('L'), .blend = Blend::normal}, Vec3{20, 0}};
    const TaskId task = scene.add(of({{.what = beam, .scale = {2, 2}, .heading = {90, 90}}}), middle);
    EXPECT_EQ(std::string({letter_at(60, 50), letter_at(50, 85), letter_at(50, 15)}), ".L.");
    scene.set_family_look(task, {.heading = Angle::degrees(180)});
    EXPECT_EQ(std::string({letter_at(50, 85), letter_at(50, 15)}), ".L");
}

TEST_F(Timeline, TheParticlesOfATrailKeepTheirWayWhenItsFamilyTurns) {
    EmitterStyle exhaust = smoke('s');
    exhaust.heading = {};
    exhaust.speed = {600, 600};
    const TaskId task = scene.add(of({{.what = TrailPart{exhaust}}}), middle);
    scene.update(100ms);
    scene.set_family_look(task, {.heading = Angle::degrees(180)});
    scene.update(20ms);
    EXPECT_EQ(std::string({letter_at(74, 45), letter_at(44, 45), letter_at(26, 45)}), "ss.");
}

TEST_F(Timeline, AScarIsLeftOnceOrElseFades) {
    const Effect crater = of({{.what = ScarPart{block('c')}, .start = {0.1F, 0.1F}, .tint = white.faded(0.5F)},
                              {.what = LightStyle{.lifetime = 1s}}});
    const Effect nested = of({{.what = crater, .start = {0.05F, 0.05F}}});
    scene.add(nested, middle);
    scene.update(1s);
    const Bitmap once = picture();
    EXPECT_EQ(count('.'), 9900);
    scene.update(10s);
    EXPECT_EQ(count('.'), 10000);

    const auto scars = scene.add(ScarLayer{}, {.layer = ground});
    const TaskId task = scene.add(nested, middle);
    for (const Duration age : {0ms, 500ms, 10ms}) {
        scene.update(300ms);
        scene.set_age(task, age);
    }
    scene.update(20s);
    EXPECT_LE(largest_difference(picture(), once), 1);

    wipe_scars(scene, scars);
    scene.add(nested, {.layer = air, .at = {50, 50}, .age = 60s});
    scene.add(nested, {.layer = air, .at = {20, 50, 30}});
    scene.update(20s);
    EXPECT_LE(largest_difference(picture(), once), 1) << "a late one leaves its scar, and one in the air does not";
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(Timeline, OnlyItsPartsKeepItAlive) {
    const TaskId faded = scene.add(of({{.what = shown('a', 10ms)}}), middle);
    scene.add(Fade{}, {.parent = faded});
    scene.update(10ms);
    EXPECT_EQ(scene.size(), 0U);

    const TaskId robbed = scene.add(of({{.what = shown('a', 10ms)}}), middle);
    const TaskId part = scene.children(robbed)[0];
    scene.set_parent(part, {});
    EXPECT_TRUE(!scene.alive(robbed) && scene.alive(part));
}

TEST_F(Timeline, MakeNamesThePartThatItRefuses) {
    EXPECT_EQ(Effect::make({{}, {.start = {-1, 0}}}).error().message,
              "part 1: `start` or `every` is negative or not finite");
    EXPECT_EQ(Effect::make({{.what = EmitterStyle{.rate = NAN}}}).error().code, Code::invalid);
    EXPECT_EQ(Effect::make({{.count = 200}, {.count = 200}}).error().code, Code::limit);
}

/// Random timelines, and a model that lists when each letter shows.
class TimelineModel : public Timeline {
protected:
    struct Shown {
        char letter;
        Duration from, to;
    };

    Effect any_effect(Random& random, int depth, std::vector<Shown>& model) {
        std::vector<EffectPart> parts;
        for (std::uint32_t count = 1 + random.below(3); count > 0; --count) {
            const std::uint32_t start = random.below(3) * random.below(6);
            EffectPart& part =
                parts.emplace_back(EffectPart{.count = static_cast<int>(random.below(3)), .every = 0.02F});
            part.start.low = part.start.high = static_cast<float>(start) / 100;
            std::vector<Shown> own{{static_cast<char>('a' + random.below(26)), {}, 10ms * (1 + random.below(9))}};
            if (depth > 0 && random.below(3) == 0) {
                own.clear();
                part.what = any_effect(random, depth - 1, own);
            } else if (random.below(2) == 0) {
                part.what = shown(own[0].letter, own[0].to);
            } else {
                part.what = SpritePart{.clip = block(own[0].letter), .lifetime = own[0].to};
            }
            for (int copy = 0; copy < part.count; ++copy) {
                const Duration offset = 10ms * start + 20ms * copy;
                for (const auto& [letter, from, to] : own) model.push_back({letter, from + offset, to + offset});
            }
        }
        return of(std::move(parts));
    }
};

TEST_F(TimelineModel, AgreesAtAnyAgeHoweverItGetsThere) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random{seed};
        std::vector<Shown> model;
        const Effect effect = any_effect(random, 2, model);
        Placement place = middle;
        Duration age = place.age = 5ms * random.below(3) * random.below(20);
        const TaskId task = scene.add(effect, place);
        for (int step = 0; scene.alive(task); ++step) {
            if (step < 12 && random.below(4) == 0) {
                scene.set_age(task, age = 5ms * random.below(40));
            } else if (step > 0) {
                const Duration tick = 5ms * random.below(9);
                scene.update(tick);
                age += tick;
                ASSERT_EQ(scene.alive(task), age < effect.length()) << seed;
            }
            std::string expected;
            for (const auto& [letter, from, to] : model) expected.append(from <= age && age < to ? 1 : 0, letter);
            std::ranges::sort(expected);
            ASSERT_EQ(sorted_letters(), expected) << "seed " << seed << ", step " << step;
            ASSERT_EQ(store_fault(scene), "");
        }
        ASSERT_EQ(scene.size(), 0U);
    }
}

}  // namespace
}  // namespace tierline::test
