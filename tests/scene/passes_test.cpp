// A view that is drawn with some of its layers, with markers after layers, panned, or seen through fog.

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

std::ptrdiff_t count_of(const Bitmap& picture, char letter) {
    return std::ranges::count(picture.pixels(), ink(letter));
}

/// Five layers of things that cast shadows into each other, fly, need sight and have odd sizes, around the origin.
struct Medley : StageSet {
    Medley(const std::vector<std::uint64_t>& seeds, bool isometric)
        : StageSet(isometric ? Projection::isometric() : Projection::top_down()) {
        scene.add_layer("depths", Sort::by_depth);
        scene.add_layer("top", Sort::by_y);
        TileLayer tiles{{}, TileSet{{{}, {block('T', {32, 32})}}}};
        tiles.set_block({-3, -3, 6, 6}, std::vector(36, TileRef{1}));
        scene.add(std::move(tiles));
        fog.reveal({-20, 20}, 40);
        fog.dim();
        fog.reveal({10, 20}, 30);
        for (const std::uint64_t seed : seeds) add(Random{seed});
        view.centre = {};
    }

    void add(Random random) {
        const auto any_layer = [&] { return Layer{static_cast<std::uint8_t>(1 + random.below(5))}; };
        const auto any_side = [&] { return 5 + static_cast<int>(random.below(16)); };
        const char letter = static_cast<char>('A' + random.below(50));
        const Clip clip = *Clip{block(letter, {any_side(), any_side()})}.with_shadow(block('s', {any_side(), 4}));
        const float z = random.below(2) == 0 ? 0 : random.between(0, 50);
        const Look look{.altitude = z, .shadow_layer = random.below(3) == 0 ? Layer{} : any_layer()};
        const Placement place{.layer = any_layer(),
                              .at = {random.between(-50, 50), random.between(-50, 50), z},
                              .parent = random.below(6) == 0 ? last : TaskId{},
                              .tint = white.faded(random.below(2) == 0 ? 1 : 0.6F),
                              .needs = static_cast<Sight>(random.below(3))};
        switch (random.below(5)) {
            case 0: last = scene.add(Decal{clip, {.look = look}}, place); break;
            case 1: scene.add(Beam{last, place.at}, {.layer = place.layer, .needs = place.needs}); break;
            default: last = scene.add(Sprite{clip, look}, place); break;
        }
    }

    Fog fog = *Fog::make(assets, {.area = {-80, -80, 160, 160}, .cell_size = 8});
    TaskId last;
};

int any_below(int end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end));
}

TEST(LayerMarkersProperty, WhatTheGameDrawsAfterALayerShowsAsThatLayersLastTask) {
    check_property(100, 40, [] {
        Medley set{draw_seeds(), *rc::gen::arbitrary<bool>()};
        const Layer chosen{static_cast<std::uint8_t>(1 + any_below(5))};
        set.view.fog = any_below(4) != 0 ? &set.fog : nullptr;
        set.view.fog_over = {static_cast<std::uint8_t>(1 + any_below(5))};
        set.view.ambient = any_below(2) == 0 ? white : Color::rgb(0x808080);
        const Bitmap without = set.picture();
        set.view.markers_after = {chosen};
        RC_ASSERT(set.picture() == without);

        // Covering all at the marker must hide that layer and those below.
        Bitmap covered{{100, 100}, ink('.')};
        std::vector<Layer> called;
        const auto cover = [&](const Marker& marker) {
            called.push_back(marker.after);
            std::ranges::fill(covered.pixels(), ink('.'));
        };
        render_reference(set.list(), Surface::of(covered), {.on_marker = cover});
        RC_ASSERT(called == std::vector{chosen});
        for (std::uint8_t number = 1; number <= chosen.number; ++number) set.view.layers.set({number}, false);
        if (set.view.fog_over.number < chosen.number) {
            Bitmap same{{100, 100}, ink('.')};
            const auto wipe = [&](const Marker& /*marker*/) { std::ranges::fill(same.pixels(), ink('.')); };
            render_reference(set.list(), Surface::of(same), {.on_marker = wipe});
            RC_ASSERT(covered == same);
        } else {
            RC_ASSERT(covered == set.picture());
        }
    });
}

TEST(PanningProperty, APanOnlyShiftsThePictureByWholePixels) {
    check_property(150, 40, [] {
        Medley set{draw_seeds(), *rc::gen::arbitrary<bool>()};
        set.view.zoom = *rc::gen::element(0.5F, 1.F, 1.3F, 2.F, 3.F);
        set.view.viewport = {0, 0, 99 + any_below(2), 99 + any_below(2)};
        // The nearest filter takes any pan to whole pixels. The linear one is given whole pixels that a float can say.
        const bool smooth = set.view.zoom != 1.3F && set.view.zoom != 3 && *rc::gen::arbitrary<bool>();
        set.view.filter = smooth ? Filter::linear : Filter::nearest;
        const Bitmap before = set.picture();
        const int right = any_below(21) - 10;
        const int down = any_below(21) - 10;
        const float part = smooth ? 0 : static_cast<float>(any_below(9) - 4) / 10;
        set.view.centre = {(static_cast<float>(right) + part) / set.view.zoom,
                           (static_cast<float>(down) - part) / set.view.zoom};
        const Bitmap after = set.picture();
        int differing = 0;
        for (int y = 10; y < 89; ++y) {
            for (int x = 10; x < 89; ++x) differing += after.at(x, y) != before.at(x + right, y + down) ? 1 : 0;
        }
        RC_ASSERT(differing == 0);
    });
}

using Panning = SceneTest;

TEST_F(Panning, WhatTheViewFollowsOrIsFixedToItStandsStillWhateverItsSize) {
    const TaskId hero = put('H', {.layer = air}, {16, 16});
    put('t', {.parent = hero}, {7, 7});
    put('h', {.layer = air, .at = {-30.3F, 0}, .parallax = {0, 0}}, {5, 5});
    for (const int side : {100, 99}) {
        view = {.viewport = {0, 0, side, side}};
        scene.teleport(hero, {});
        const Bitmap first = picture();
        for (float x = 0.13F; x < 3; x += 0.13F) {
            scene.teleport(hero, {x, -x});
            view.centre = {x, -x};
            EXPECT_TRUE(picture() == first) << x;
        }
    }
}

struct InFog : SceneTest {
    InFog() {
        put('G', {.layer = ground, .at = {50, 100}}, {100, 100});
        fog.reveal({50, 80}, 20);
        view.fog = &fog;
    }
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 5, .unseen = ink('#')});
};

TEST_F(InFog, AFlierOverGroundInSightShowsAndNothingElseChanges) {
    const Bitmap without = picture();
    for (const Sight needs : {Sight::visible, Sight::unseen}) {
        const TaskId flier = put('F', {.layer = units, .at = {50, 80, 50}, .needs = needs});
        put('h', {.layer = air, .at = {0, 0, 12}, .parent = flier}, {10, 2});
        Bitmap with = picture();
        EXPECT_EQ(std::pair(count_of(with, 'F'), count_of(with, 'h')),
                  (std::pair<std::ptrdiff_t, std::ptrdiff_t>{100, 20}));
        std::ranges::replace_if(
            with.pixels(), [](Color color) { return color == ink('F') || color == ink('h'); }, ink('#'));
        EXPECT_TRUE(with == without);
        scene.move(flier, {20, 80, 50});
        EXPECT_TRUE(picture() == without);
        scene.end(flier);
    }
}

TEST_F(InFog, AFlierHasTheShadeOfItsOwnGroundAndStaysUnderWhatCoversIt) {
    fog.reveal({50, 80}, 40);
    fog.dim();
    fog.reveal({70, 80}, 22);
    put('F', {.layer = units, .at = {35, 80, 70}});
    put('f', {.layer = units, .at = {70, 80, 70}});
    put('c', {.layer = units, .at = {70, 85, 8}});
    put('R', {.layer = air, .at = {75, 77}});
    const Bitmap drawn = picture();
    EXPECT_EQ(drawn.at(35, 5).r, 'F' / 2);
    EXPECT_EQ(drawn.at(70, 5), ink('f'));
    EXPECT_EQ(std::pair(drawn.at(67, 72), drawn.at(72, 72)), std::pair(ink('c'), ink('R')));
}

TEST_F(InFog, RaisedTerrainGivesAwayNoUnseenGround) {
    put('P', {.layer = units, .at = {50, 80, 2}}, {90, 70});
    EXPECT_EQ(letter_at(50, 70), 'P');
    EXPECT_EQ(letter_at(10, 20), '#');
}

TEST_F(InFog, ABeamIsJudgedWhereItsPartsAre) {
    view.fog_over = ground;
    const auto beam_pixels = [&](float y, const Placement& place) {
        const TaskId beam =
            scene.add(Beam{{40, y}, {60, y}, {.width = 2, .color = ink('b'), .blend = Blend::normal}}, place);
        const std::ptrdiff_t count = count_of(picture(), 'b');
        scene.end(beam);
        return count;
    };
    EXPECT_EQ(beam_pixels(80, {.layer = air, .needs = Sight::visible}), 40);
    EXPECT_EQ(beam_pixels(20, {.layer = air, .at = {50, 80}, .needs = Sight::visible}), 0);
    EXPECT_EQ(beam_pixels(80, {.layer = air, .parent = put('U', {.needs = Sight::visible})}), 0);
}

TEST_F(InFog, AUnitIsJudgedWhereItShowsBetweenTicks) {
    view.fog_over = ground;
    scene.move(put('U', {.layer = air, .at = {50, 80}, .needs = Sight::visible}), {50, 0});
    scene.update(10ms);
    view.between_ticks = 0.1F;
    EXPECT_EQ(letters(), "G#U");
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "G#");
}

TEST_F(InFog, AViewThatOnlyLeavesLayersOutKeepsItsShade) {
    view.layers = {ground};
    EXPECT_EQ(letters(), "G#");
    view.layers = {ground, air};
    view.fog_over = units;
    EXPECT_EQ(letters(), "G#");

    view.layers = {air};
    view.fog_over = ground;
    EXPECT_EQ(letters(), "#");
}

TEST_F(SceneTest, AHiddenLayersOwnDrawIsOnlyCalledForTheShadowsThatItNames) {
    struct Caster : Painter {
        Layer named;
        [[nodiscard]] Layer shadow_layer() const { return named; }
    };
    const Clip plane = *Clip{block('P')}.with_shadow(block('s'));
    int draws = 0;
    const auto paint = [&](Canvas& canvas) {
        ++draws;
        canvas.marker(1);
        canvas.draw(plane, {}, {.shadow_layer = ground});
    };
    scene.add(Painter{paint}, {.layer = air, .at = {50, 50}});
    scene.add(Caster{{paint}, ground}, {.layer = air, .at = {50, 50}});
    EXPECT_EQ(letters(), "ssPP");
    view.layers = {air};
    EXPECT_EQ(letters(), "PP");
    view.layers = {units};
    EXPECT_EQ(letters(), "");
    EXPECT_EQ(draws, 4);
    view.layers = {ground};
    EXPECT_EQ(letters(), "s");
    EXPECT_TRUE(list().markers().empty());
}

}  // namespace
}  // namespace tierline::test
