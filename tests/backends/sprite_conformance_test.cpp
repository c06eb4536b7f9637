// A device with shaders makes a sprite's quads itself. These hold it to those that the library makes.

#include <array>
#include <chrono>

#include "backends/conformance.hpp"
#include "features/random_battle.hpp"

namespace tierline::test {
namespace {

/// Twelve sprites apart from each other, each with a shadow and a team mask.
struct Parade {
    template <class Change>
    Parade(Assets& assets, Change change) : scene(assets) {
        const auto art = [&](IntRect source, Vec2 pivot) {
            return Frame{*assets.add_image(noise({16, 16}, static_cast<unsigned>(source.width))), source, pivot};
        };
        const Clip clip = *Clip{art({2, 3, 9, 7}, {4.5F, 3})}
                               .with_shadow(art({1, 1, 6, 2}, {3, -5}))
                               ->with_team_mask(art({5, 5, 4, 2}, {2, 6}));
        const Layer units = scene.add_layer("units");
        for (int i = 0; i < 12; ++i) {
            const int row = i / 4;
            const auto n = static_cast<float>(i);
            Look look{.team = i % 2 == 0 ? red : amber};
            Placement placement{
                .layer = units,
                .at = {static_cast<float>(i % 4 * 30) + 15 + n / 8, static_cast<float>(row * 30) + 15 - n / 8},
                .tint = i % 3 == 0 ? amber : white};
            change(look, placement, n);
            scene.add(Sprite{clip, look}, placement);
        }
    }

    Scene scene;
};

TEST_P(Conformance, PlacesTurnsAndScalesTheSpritesOfAScene) {
    using Change = void (*)(Look&, Placement&, float);
    const std::array<Change, 5> changes{
        [](Look&, Placement&, float) {},
        [](Look& look, Placement&, float n) { look.scale = {n < 6 ? -1.0F : 1.0F, n < 3 ? -1.0F : 1.0F}; },
        [](Look& look, Placement&, float n) { look.scale = {0.5F + n / 8, 1.7F - n / 10}; },
        [](Look& look, Placement&, float n) {
            look.rotation = Angle::degrees(7 + n * 31);
            look.blend = n > 8 ? Blend::additive : Blend::normal;
        },
        [](Look& look, Placement& placement, float n) {
            look.altitude = n / 4;
            placement.family_look = {.scale = {n < 6 ? -1.2F : 0.8F, 1.1F}};
        }};
    for (std::size_t change = 0; change < changes.size(); ++change) {
        const Parade parade{assets, changes[change]};
        for (const Filter filter : {Filter::nearest, Filter::linear}) {
            for (const float zoom : {1.0F, 2.0F, 0.83F}) {
                list.clear();
                parade.scene.draw({.viewport = {11, 9, 98, 70}, .centre = {60.25F, 45}, .zoom = zoom, .filter = filter},
                                  list);
                EXPECT_TRUE(draws_nearly_alike()) << "change " << change << ", zoom " << zoom;
            }
        }
    }
}

TEST_P(Conformance, DrawsScenesThatMixEveryFeature) {
    open({}, {96, 96});
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RandomBattle battle{seed};
        Random random{seed};
        battle.lay_ground();
        battle.add_families(std::array{random.bits(), random.bits(), random.bits(), random.bits(), random.bits()});
        for (int frame = 0; frame < 3; ++frame) {
            for (int change = 0; change < 4; ++change)
                battle.change(Random{random.bits()}, battle.families, RandomBattle::field);
            battle.scene.update(16ms);
            list = battle.list();
            EXPECT_TRUE(matches(draw(), reference(list, size, slate), tolerance(6))) << seed << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace tierline::test
