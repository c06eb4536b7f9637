// What must hold for every mix of features.

#include "features/random_battle.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

constexpr int battles = 120, most_seeds = 14;

/// The tasks of `battle` that a box over all its view finds, by where they are.
std::vector<std::array<float, 3>> all_picks(const RandomBattle& battle) {
    std::vector<std::array<float, 3>> places;
    for (const TaskId task : battle.scene.pick_all(battle.view, battle.view.viewport)) {
        const Vec3 at = battle.at(task);
        places.push_back({at.x, at.y, at.z});
    }
    return places;
}

TEST(FeatureProperties, WhatAPlayerCannotSeeChangesNeitherTheirPictureNorTheirPicks) {
    check_property(battles, most_seeds, [] {
        const std::uint64_t seed = *any_seed();
        const std::vector<std::uint64_t> seen = draw_seeds();
        const std::vector<std::uint64_t> unseen = draw_seeds();
        RandomBattle quiet{seed};
        RandomBattle busy{seed};
        // The player has left one part of this, and has never seen the other.
        constexpr IntRect hidden{32, -40, 20, 80};
        std::vector<TaskId> others;
        for (RandomBattle* battle : {&quiet, &busy}) {
            battle->lay_ground();
            battle->add_families(seen);
            battle->view.fog = &battle->fog;
            battle->fog.reveal({40, -20}, 30);
            battle->fog.dim();
            battle->fog.reveal({-30, 0}, 38);
            battle->scene.update(16ms);
        }
        for (const std::uint64_t one : unseen) {
            Random random{one};
            others.push_back(busy.add_family(random, RandomBattle::anywhere(random, hidden)));
            busy.scene.after(busy.floor, 7ms,
                             [&, later = Random{random.bits()}] { busy.change(later, others, hidden); });
            busy.change(random, others, hidden);
            quiet.view.between_ticks = busy.view.between_ticks = random.below(2) == 0 ? 1 : 0.25F;
            for (RandomBattle* battle : {&quiet, &busy}) battle->scene.update(16ms);
            RC_ASSERT(largest_difference(quiet.picture(), busy.picture()) == 0);
        }
        RC_ASSERT(all_picks(quiet) == all_picks(busy));
    });
}

TEST(FeatureProperties, AGhostEqualsTheLastPictureOfItsOriginal) {
    check_property(battles, most_seeds, [] {
        RandomBattle battle{*any_seed(), {.followers = false, .highlights = false}};
        battle.fog = *Fog::make(battle.assets, {.area = {-128, -128, 256, 256}, .remembered = {}});
        battle.view.fog = &battle.fog;
        battle.lay_ground();
        battle.add_families(draw_seeds());
        const auto memory = battle.scene.add(GhostGroup{battle.fog});
        battle.fog.reveal({}, 1000);
        for (int tick = 0; tick < 2; ++tick) {
            battle.scene.update(40ms);
            RC_ASSERT(remember(battle.scene, memory, battle.families));
        }
        const Bitmap seen = battle.picture();
        const bool was_picked = bool{battle.scene.pick(battle.view, {48, 48})};
        battle.fog.dim();
        for (const TaskId family : battle.families) battle.scene.end(family);
        RC_ASSERT(largest_difference(battle.picture(), seen) <= 1);
        RC_ASSERT(bool{battle.scene.pick(battle.view, {48, 48})} == was_picked);
    });
}

TEST(FeatureProperties, AScarEqualsTheLastPictureOfItsDecal) {
    check_property(battles, most_seeds, [] {
        RandomBattle battle{*any_seed()};
        battle.lay_ground();
        const TaskId group = battle.scene.add(Group{}, {.layer = battle.ground, .tint = Color::rgb(0xFFC0C0)});
        for (const std::uint64_t seed : draw_seeds()) {
            Random random{seed};
            const Look look{.team = ink('T'), .blend = static_cast<Blend>(random.below(3))};
            const TaskId decal = battle.scene.add(
                Decal{battle.any_clip(random), {.look = look, .lifetime = 10ms, .stays_in = battle.scars}},
                {.layer = battle.ground,
                 .at = RandomBattle::anywhere(random, RandomBattle::field),
                 .parent = random.below(2) == 0 ? group : TaskId{},
                 .family_look = RandomBattle::any_family_look(random),
                 .material = RandomBattle::any_material(random)});
            battle.scene.update(9ms);
            const Bitmap last = battle.picture();
            battle.scene.update(1ms);
            RC_ASSERT(!battle.scene.alive(decal));
            RC_ASSERT(largest_difference(battle.picture(), last) <= 3);
            // The tiles then begin their clip again.
            battle.scene.update(70ms);
        }
    });
}

TEST(FeatureProperties, AViewBetweenTicksEqualsTheSceneSteppedToThatInstant) {
    check_property(battles, most_seeds, [] {
        const std::uint64_t seed = *any_seed();
        const std::vector<std::uint64_t> families = draw_seeds();
        const std::vector<std::uint64_t> changes = draw_seeds();
        const int quarters = 1 + static_cast<int>(seed / 16 % 3);
        RandomBattle whole{seed};
        RandomBattle stepped{seed};
        for (RandomBattle* battle : {&whole, &stepped}) {
            battle->lay_ground();
            battle->add_families(families);
            battle->fog.reveal({-10, 0}, 50);
            battle->view.fog = seed % 4 < 2 ? &battle->fog : nullptr;
            battle->scene.update(64ms);
            for (const std::uint64_t one : changes) {
                // No change falls on the instant, or on the birth of a particle.
                const Duration due = 8ms * (one % 8) + 4ms;
                battle->scene.after(battle->floor, due,
                                    [=] { battle->change(Random{one}, battle->families, RandomBattle::field); });
            }
        }
        whole.scene.update(64ms);
        whole.view.between_ticks = static_cast<float>(quarters) / 4;
        stepped.scene.update(16ms * quarters);
        RC_ASSERT(largest_difference(whole.picture(), stepped.picture()) == 0);
    });
}

TEST(FeatureProperties, AViewThroughAClearTargetEqualsThatViewDrawnDirectly) {
    check_property(battles, most_seeds, [] {
        const std::uint64_t seed = *any_seed();
        // What darkens cannot reach what lies behind the target, so that must then be black.
        const bool darkens = seed / 16 % 2 == 0;
        const Color behind = darkens ? black : Color::rgb(0x004000);
        RandomBattle battle{seed, {.darkens = darkens}};
        battle.add_families(draw_seeds());
        battle.scene.update(40ms);
        Image target = *battle.assets.add_target({96, 96});
        DrawList list;
        DrawList& own = *target.redraw();
        const bool is_filled_late = seed / 32 % 2 == 0;
        if (!is_filled_late) battle.scene.draw(battle.view, own);
        list.add(Quad{.source = {0, 0, 96, 96}, .texture = list.use(target)});
        if (is_filled_late) battle.scene.draw(battle.view, own);
        Bitmap through{{96, 96}, behind};
        render_reference(list, Surface::of(through));
        RC_ASSERT(largest_difference(through, battle.picture(behind)) <= 3);
    });
}

TEST(FeatureProperties, NoDrawChangesAnother) {
    check_property(battles, most_seeds, [] {
        const std::uint64_t seed = *any_seed();
        const std::vector<std::uint64_t> families = draw_seeds();
        RandomBattle watched{seed};
        RandomBattle left_alone{seed};
        Random random{seed};
        for (RandomBattle* battle : {&watched, &left_alone}) {
            battle->lay_ground();
            battle->add_families(families);
            battle->fog.reveal({-10, 0}, 50);
            battle->scene.update(16ms);
        }
        for (const std::uint64_t one : draw_seeds()) {
            for (RandomBattle* battle : {&watched, &left_alone}) {
                battle->scene.after(battle->floor, 7ms,
                                    [=] { battle->change(Random{one}, battle->families, RandomBattle::field); });
                battle->fog.dim();
                battle->fog.reveal({static_cast<float>(one % 80) - 40, 0}, 30);
                battle->scene.update(16ms);
            }
            const View other = watched.any_view(random);
            DrawList list;
            RC_ASSERT(watched.scene.draw(other, list));
            static_cast<void>(watched.scene.pick(other, {30, 20}));
        }
        Random same = random;
        watched.view = watched.any_view(random);
        left_alone.view = left_alone.any_view(same);
        RC_ASSERT(largest_difference(watched.picture(), left_alone.picture()) == 0);
    });
}

}  // namespace
}  // namespace tierline::test
