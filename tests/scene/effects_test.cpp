#include <cmath>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Effects = SceneTest;

TEST_F(Effects, AProjectileNeverOvershootsAndLandsOnce) {
    const auto unit = put('U', {.at = {90, 50}});
    std::vector<Vec3> landings;
    const auto land = [&](Self self, TaskId target) {
        EXPECT_EQ(target, unit);
        landings.push_back(self.position());
    };
    const auto shot =
        scene.add(Projectile{Sprite{block('o')}, {unit, {0, 0, 5}}, {.speed = 100}, land}, {.at = {10, 50, 5}});
    scene.update(500ms);
    EXPECT_EQ(at(shot), (Vec3{60, 50, 5}));
    scene.update(1000s);
    scene.update(1s);
    EXPECT_EQ(landings, (std::vector<Vec3>{{90, 50, 5}}));
    EXPECT_EQ(letters(), "U");
}

TEST_F(Effects, AHomingProjectileCatchesASlowerTarget) {
    const auto unit = put('U', {.at = {90, 0}});
    Vec3 landed;
    scene.add(Projectile{Sprite{}, unit, {.speed = 100}, [&](Self self, TaskId) { landed = self.position(); }});
    for (int tick = 0; tick < 100 && scene.size() == 2; ++tick) {
        scene.move(unit, at(unit) + Vec3{0, 1});
        scene.update(20ms);
    }
    EXPECT_EQ(landed, at(unit));
}

TEST_F(Effects, ABeamSortsPieceByPieceFollowsItsEndsAndGoesWithThem) {
    const auto top = scene.add(Group{}, {.at = {50, 10}});
    const auto bottom = scene.add(Group{}, {.at = {50, 90}});
    scene.add(Beam{top, bottom, {.color = ink('|'), .blend = Blend::normal, .segment = 20}}, {.layer = air});
    put('U', {.layer = air, .at = {50, 50}});
    EXPECT_EQ(letters(), "||U||");
    scene.move(bottom, {90, 10});
    EXPECT_EQ(letter_at(80, 10), '|');
    scene.end(top);
    EXPECT_EQ(letters(), "U");
    scene.update(1ms);
    EXPECT_EQ(scene.size(), 2U);
}

TEST_F(Effects, ParticlesSortOneByOneRepeatWithTheirSeedAndRetireWithTheLast) {
    const EmitterStyle style{.clip = block('p', {2, 2}), .burst = 30, .life = {1, 2}, .speed = {10, 20}};
    const auto spray = [&](std::uint64_t seed) {
        scene.clear();
        put('U', {.layer = air, .at = {50, 50}});
        scene.add(Emitter{style, seed}, {.layer = air, .at = {50, 50}});
        scene.update(900ms);
        return picture();
    };
    EXPECT_TRUE(spray(1) == spray(1));
    EXPECT_FALSE(spray(1) == spray(2));
    EXPECT_EQ(letters().size(), 31U);
    EXPECT_TRUE(letters().starts_with("pp") && letters().ends_with("pp")) << letters();
    scene.update(1100ms);
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(Effects, AStreamKeepsItsRateForEver) {
    scene.add(Emitter{{.clip = block('p'), .rate = 10, .life = {2, 2}, .end_color = white}}, {.at = {50, 50}});
    scene.update(550ms);
    EXPECT_EQ(letters().size(), 5U);
    scene.update(std::chrono::days{365});
    EXPECT_EQ(letters().size(), 20U);
}

TEST_F(IsometricTest, AnEmittersBoundsHoldAllItsParticles) {
    const Emitter emitter{{.clip = block('p'),
                           .burst = 500,
                           .life = {1, 1},
                           .radius = 5,
                           .speed = {0, 40},
                           .climb = {-10, 50},
                           .acceleration = {10, 0, -60},
                           .end_color = white,
                           .end_scale = 2}};
    const Rect bounds = emitter.bounds(scene.projection());
    scene.add(emitter);
    scene.update(999ms);
    view.viewport = {0, 0, 2000, 2000};
    const DrawList drawn = list();
    ASSERT_EQ(drawn.quads().size(), 500U);
    for (const Quad& quad : drawn.quads()) {
        EXPECT_LE(std::abs(quad.transform.x - 990 - bounds.x - bounds.width / 2), bounds.width / 2 - 10);
        EXPECT_LE(std::abs(quad.transform.y - 990 - bounds.y - bounds.height / 2), bounds.height / 2 - 10);
    }
}

TEST_F(Effects, ADecalFadesAndRetiresWithNoUpdate) {
    scene.add(Decal{block('D'), {.lifetime = 3s, .fade = 2s}}, {.at = {50, 50}});
    scene.update(1s);
    EXPECT_EQ(list().quads()[0].tint, white);
    scene.update(1s);
    EXPECT_EQ(list().quads()[0].tint.a, 128);
    EXPECT_EQ(scene.stats().updated, 0U);
    scene.update(1s);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Effects, ALabelShowsUtf8AndGrowsIntoViewWithItsText) {
    const Font font{{10, 10}, {{U'%', block('p'), 10}, {U'兵', block('z'), 10}}};
    const auto label = scene.add(Label{font, "%"}, {.at = {125, 50}});
    EXPECT_EQ(letters(), "");
    EXPECT_TRUE(set_text(scene, label, "兵%兵%%%%%"));
    EXPECT_EQ(letters(), "zp");
    scene.end(label);
    EXPECT_EQ(set_text(scene, label, "%"), Code::stale);
}

TEST_F(Effects, AHeadingPicksAFacingAndMirrorsTheOtherHalf) {
    std::vector<Clip> half;
    for (const char letter : {'u', 'v', 'r', 's', 'd'}) half.emplace_back(block(letter));
    const auto unit = scene.add(Sprite{*Clip::facing(half, Facings::mirrored)}, {.at = {50, 50}});
    std::string seen;
    for (int degrees = 10; degrees < 360; degrees += 45) {
        scene.set_heading(unit, Angle::degrees(static_cast<float>(degrees)));
        seen += (list().quads()[0].transform.across.x < 0 ? "-" : "") + letters();
    }
    EXPECT_EQ(seen, "rsd-s-r-vuv");
}

TEST_F(Effects, AShadowFallsInItsOwnLayerAndTheTeamColourIsAdded) {
    const Frame mask = Frame::whole(*assets.add_image(Bitmap{{4, 4}, white}));
    const Clip carrier = *Clip{block('C')}.with_shadow(block('s'))->with_team_mask(mask);
    put('U', {.layer = units, .at = {55, 80}});
    const auto flier =
        scene.add(Sprite{carrier, {.team = Color::rgb(0x00C000), .altitude = 30, .shadow_layer = ground}},
                  {.layer = air, .at = {50, 80, 30}});
    EXPECT_EQ(letters().substr(0, 3), "sUC");
    EXPECT_EQ(letter_at(47, 75), 's');
    EXPECT_EQ(picture().at(50, 49), (Color{'C', 0xC0, 0, 255}));
    EXPECT_FALSE(scene.pick(view, {47, 75}));
    EXPECT_EQ(scene.pick(view, {50, 49}), flier);
}

TEST_F(SceneTest, AProjectilesClipHasNoSayInItsFlight) {
    const auto shoot = [&] { return scene.add(Projectile{Sprite{film("ab", 400ms)}, {300, 0}, {.speed = 300}}); };
    scene.update(5s);
    const TaskId sought = shoot();
    scene.seek(sought, 600ms);
    const TaskId changed = shoot();
    scene.after(changed, 10ms, [&] { scene.set_clip(changed, block('c')); });
    scene.update(500ms);
    EXPECT_EQ(at(sought), (Vec3{150, 0}));
    EXPECT_EQ(at(changed), (Vec3{150, 0}));
}

}  // namespace
}  // namespace tierline::test
