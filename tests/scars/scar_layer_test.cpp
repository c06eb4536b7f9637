#include <tierline/scars.hpp>

#include <limits>

#include "draw/list/list_access.hpp"
#include "scars/pictures.hpp"

namespace tierline::test {
namespace {

struct LastingScars : SceneTest {
    LastingScars() { view.centre = {}; }

    Handle<ScarLayer> scars = scene.add(ScarLayer{}, {.layer = ground});
    Color soil = Color::rgb(0x907040);

    [[nodiscard]] std::size_t pages() { return scene.get(scars)->bytes() / ScarLayer::page_bytes; }
    /// How far some scars differ from the same sprites.
    int error_of(const Clip& clip, const std::vector<Look>& looks, Color tint = white) {
        Vec3 at{-9.3F, 4.5F, 6};
        std::vector<TaskId> sprites;
        wipe_scars(scene, scars);
        for (const Look& look : looks) {
            EXPECT_TRUE(add_scar(scene, scars, clip, at, look, tint));
            sprites.push_back(scene.add(Sprite{clip, look}, {.layer = ground, .at = at, .tint = tint}));
            at = at + Vec3{5.25F, -2};
        }
        for (const TaskId sprite : sprites) scene.set_layer(sprite, air);
        view.layers = {ground};
        const Bitmap baked = picture(soil);
        EXPECT_GT(largest_difference(baked, Bitmap{baked.size(), soil}), 20);
        view.layers = {air};
        const Bitmap direct = picture(soil);
        for (const TaskId sprite : sprites) scene.end(sprite);
        return largest_difference(baked, direct);
    }
};

TEST_F(LastingScars, LookAsSpritesDoAcrossTheCornerOfFourPages) {
    air = scene.add_layer("direct", Sort::by_creation);
    const Clip art = Frame::whole(*assets.add_image(speckles({31, 24})));
    EXPECT_EQ(error_of(art, {{}, {.scale = {-1, 2}}, {.rotation = Angle::degrees(33), .offset = {3, 1}}}), 0);
    EXPECT_EQ(pages(), 4U);
    EXPECT_LE(error_of(art, {{.filter = Filter::linear}, {.scale = {0.3F, 0.3F}, .filter = Filter::mipmap}}), 2);
    EXPECT_LE(error_of(art, {{}, {}, {.blend = Blend::additive}}, Color::rgb(0x808080).faded(0.5F)), 2);

    const Clip grey = Frame::whole(*assets.add_image(Bitmap{{30, 30}, {60, 60, 60, 200}}));
    EXPECT_LE(error_of(grey, {{.blend = Blend::multiply}, {}, {.blend = Blend::multiply}}), 2);

    const Clip turned = *Clip::facing(std::vector<Clip>{art, grey});
    const Clip unit = *turned.with_team_mask(turned)->with_shadow(turned);
    EXPECT_LE(error_of(unit, {{.team = ink('T'), .heading = Angle::degrees(180), .altitude = 7}, {}}), 2);
}

TEST_F(LastingScars, AColouredMultiplyKeepsItsHueOverScarsAndOverTheGround) {
    add_scar(scene, scars, Frame::whole(*assets.add_image(Bitmap{{10, 10}, white})), {});
    add_scar(scene, scars, Frame::whole(*assets.add_image(Bitmap{{40, 40}, Color::rgb(0xFF8000)})), {},
             {.blend = Blend::multiply});
    EXPECT_EQ(picture(white).at(50, 50), Color::rgb(0xFF8000));
    EXPECT_EQ(picture(white).at(60, 60), Color::rgb(0xFF8000));
}

TEST_F(LastingScars, PagesShowAsOnePictureAtAnyZoom) {
    Bitmap art = speckles({512, 512});
    for (Color& pixel : art.pixels()) pixel = pixel.faded(0.5F);
    const Frame frame = Frame::whole(*assets.add_image(art));
    add_scar(scene, scars, frame, {});
    scene.add(Sprite{frame}, {.layer = air});
    view.centre = {0.31F, -0.77F};
    for (const Filter filter : {Filter::nearest, Filter::linear, Filter::mipmap}) {
        for (const float zoom : {0.23F, 0.61F, 1.F, 1.7F, 9.F}) {
            view.filter = filter;
            view.zoom = zoom;
            view.layers = {ground};
            const Bitmap baked = picture({});
            EXPECT_TRUE(std::ranges::all_of(baked.pixels(), [](Color color) { return color.a == 128; })) << zoom;
            view.layers = {air};
            // A smaller copy of a page reads nothing of its neighbours.
            if (filter == Filter::mipmap && zoom < 0.75F) continue;
            EXPECT_LE(largest_difference(baked, picture({})), 1) << zoom;
        }
    }
}

TEST_F(LastingScars, AHundredThousandAreAFewQuadsOfStillGround) {
    const Frame crater = block('C');
    for (int count = 0; count < 100'000; ++count) {
        const Vec3 at{static_cast<float>(count * 37 % 2003), static_cast<float>(count * 101 % 1999)};
        ASSERT_TRUE(add_scar(scene, scars, crater, at));
    }
    view = {.viewport = {0, 0, 1920, 1080}, .centre = {1000, 1000}};
    scene.update(16ms);
    const DrawList drawn = list();
    EXPECT_EQ(drawn.quads().size(), 16U * 10U);
    EXPECT_EQ(detail::ListAccess::background(drawn).quads, drawn.quads().size());
}

TEST_F(LastingScars, ANewOneChangesOnlyItsOwnPageAndNoFinishedList) {
    add_scar(scene, scars, block('A'), {-20, 20});
    add_scar(scene, scars, block('A'), {20, 20});
    const DrawList before = list();
    add_scar(scene, scars, block('B'), {20, 20});
    const DrawList after = list();
    EXPECT_EQ(before.textures()[0], after.textures()[0]);
    EXPECT_EQ(before.textures()[1]->bitmap.at(20, 15), ink('A'));
    EXPECT_EQ(after.textures()[1]->bitmap.at(20, 15), ink('B'));
    EXPECT_EQ(assets.image_count(), 2U);
}

TEST_F(LastingScars, OnlyThePagesThatWereLatelyScarredKeepEarlierRevisions) {
    view = {.viewport = {0, 0, 12800, 100}, .centre = {6400, 50}};
    std::vector<std::weak_ptr<const Texture>> revisions;
    for (int turn = 0; turn < 4; ++turn) {
        const DrawList held = list();
        revisions.insert(revisions.end(), held.textures().begin(), held.textures().end());
        for (int page = 0; page < 100; ++page)
            add_scar(scene, scars, block('A'), {static_cast<float>(page * 128 + 50), 50});
    }
    EXPECT_EQ(revisions.size(), 300U);
    EXPECT_LE(std::ranges::count_if(revisions, [](const auto& revision) { return !revision.expired(); }), 96);
}

TEST_F(LastingScars, PastTheBoundANewOneIsRefusedAndNoneIsLost) {
    scars = scene.add(ScarLayer{2 * ScarLayer::page_bytes + 5}, {.layer = ground});
    add_scar(scene, scars, block('A'), {-20, 20});
    add_scar(scene, scars, block('B'), {20, 20});
    add_scar(scene, scars, block('C'), {-40, 20});
    EXPECT_EQ(add_scar(scene, scars, block('D'), {20, -20}), Code::limit);
    EXPECT_EQ(add_scar(scene, scars, block('E'), {0, 5}), Code::limit);
    EXPECT_EQ(pages(), 2U);
    EXPECT_EQ((std::string{letter_at(30, 65), letter_at(70, 65), letter_at(10, 65), letter_at(70, 25)}), "ABC.");

    scene.add(Decal{block('F'), {.lifetime = 1s, .stays_in = scars}}, {.at = {20, -20}});
    scene.update(1s);
    DrawList drawn;
    EXPECT_EQ(scene.draw(view, drawn), Code::limit);
}

TEST_F(LastingScars, ALargeMapKeepsThemAll) {
    const Frame crater = block('C');
    for (int at = 0; at < 2500; ++at)
        ASSERT_TRUE(add_scar(scene, scars, crater, {static_cast<float>(at * 128 + 20), 20}));
    EXPECT_EQ(pages(), 2500U);
    EXPECT_EQ(letter_at(70, 65), 'C');
}

TEST_F(LastingScars, ShowUnderEveryFilterInALayerThatIsMirroredOrTurned) {
    for (const FamilyLook look :
         {FamilyLook{.scale = {-1, 1}}, {.rotation = Angle::degrees(90)}, {.rotation = Angle::degrees(30)}}) {
        wipe_scars(scene, scars);
        scene.set_family_look(scars, look);
        add_scar(scene, scars, block('A', {20, 20}), {20, 30});
        for (const Filter filter : {Filter::nearest, Filter::linear, Filter::mipmap}) {
            view.filter = filter;
            EXPECT_EQ(letter_at(70, 70), 'A');
        }
    }
}

TEST_F(LastingScars, WipingClearsAnAreaAndFreesEmptyPages) {
    scene.teleport(scars, {7, -3});
    add_scar(scene, scars, block('A', {60, 60}), {0, 30});
    EXPECT_TRUE(wipe_scars(scene, scars, Rect{-10, -1e30F, 1e30F, 2e30F}));
    EXPECT_EQ((std::string{letter_at(19, 50), letter_at(20, 50), letter_at(39, 50), letter_at(40, 50)}), ".AA.");
    EXPECT_EQ(pages(), 2U);
    add_scar(scene, scars, block('X', {300, 10}), {0, 5}, {.blend = Blend::erase});
    EXPECT_EQ(letter_at(20, 50), '.');
    EXPECT_EQ(pages(), 2U);
    EXPECT_TRUE(wipe_scars(scene, scars));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(LastingScars, OneLiesWhereItIsPutHoweverItsLayerIsMirroredOrTurned) {
    const Frame art = Frame::whole(*assets.add_image(speckles({12, 8})));
    const auto scarred = [&](const FamilyLook& look) {
        wipe_scars(scene, scars);
        scene.set_family_look(scars, look);
        EXPECT_TRUE(add_scar(scene, scars, art, {20, 12}));
        EXPECT_TRUE(wipe_scars(scene, scars, Rect{22, -50, 50, 100}));
        return picture(soil);
    };
    scene.teleport(scars, {7, -3});
    const Bitmap plain = scarred({});
    EXPECT_GT(largest_difference(plain, Bitmap{plain.size(), soil}), 20);
    EXPECT_TRUE(scarred({.scale = {-1, 1}}) == plain);
    EXPECT_TRUE(scarred({.rotation = Angle::degrees(90)}) == plain);
    EXPECT_TRUE(scarred({.scale = {0.5F, -0.5F}}) == plain);

    scene.set_family_look(scars, {.scale = {0, 1}});
    EXPECT_EQ(add_scar(scene, scars, art, {}), Code::invalid);
    EXPECT_EQ(wipe_scars(scene, scars, Rect{0, 0, 1, 1}), Code::invalid);
}

TEST_F(LastingScars, BadValuesAreRefused) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const Frame art = block('A');
    EXPECT_EQ(add_scar(scene, scars, art, {nan, 0}), Code::invalid);
    EXPECT_EQ(add_scar(scene, scars, art, {}, {.rotation = Angle::degrees(nan)}), Code::invalid);
    EXPECT_EQ(add_scar(scene, scars, Frame{art.image, {5, 5, 10, 10}}, {}), Code::invalid);
    EXPECT_EQ(add_scar(scene, scars, art, {1e9F, 0}), Code::limit);
    EXPECT_EQ(add_scar(scene, scars, art, {}, {.scale = {500, 1}}), Code::limit);
    EXPECT_EQ(add_scar(scene, scars, art, {}, {.scale = {3e38F, 3e38F}}), Code::limit);
    EXPECT_EQ(add_scar(scene, scars, Frame::whole(*assets.add_target({4, 4})), {}), Code::unsupported);
    EXPECT_EQ(add_scar(scene, {}, art, {}), Code::stale);
    EXPECT_EQ(wipe_scars(scene, scars, Rect{0, 0, -1, 1}), Code::invalid);
    EXPECT_EQ(wipe_scars(scene, scars, Rect{nan, 0, 1, 1}), Code::invalid);
    EXPECT_TRUE(add_scar(scene, scars, Clip{}, {}));
    DrawList drawn;
    scene.draw_overlay(view.viewport, drawn, [&](Canvas&) { EXPECT_EQ(add_scar(scene, scars, art, {}), Code::busy); });
    EXPECT_EQ(pages(), 0U);
}

TEST_F(LastingScars, AClipLeavesItsLastFrame) {
    add_scar(scene, scars, film("ABC", 10ms), {0, 5});
    EXPECT_EQ(letter_at(50, 50), 'C');
}

TEST_F(LastingScars, ADecalStaysWithNoFadeGapOrDoubleImage) {
    const Color tint = white.faded(0.5F);
    const TaskId decal = scene.add(Decal{film("AB", 10ms, Play::hold), {.lifetime = 50ms, .stays_in = scars}},
                                   {.layer = ground, .at = {3, 5}, .tint = tint});
    scene.update(40ms);
    const Bitmap before = picture({});
    EXPECT_EQ(before.at(50, 50), ink('B') * tint);
    scene.update(20ms);
    EXPECT_FALSE(scene.alive(decal));
    for (const float share : {0.F, 0.25F, 0.5F, 0.75F, 1.F}) {
        view.between_ticks = share;
        EXPECT_TRUE(picture({}) == before) << share;
    }
}

TEST_F(LastingScars, ADecalThatIsEndedLeavesNothingAndOneWithoutItsLayerFades) {
    const DecalStyle style{.lifetime = 2s, .stays_in = scars};
    scene.end(scene.add(Decal{block('A'), style}));
    scene.add(Decal{block('A'), style}, {.at = {0, 5}});
    scene.update(1s);
    EXPECT_EQ(pages(), 0U);
    scene.end(scars);
    EXPECT_EQ(picture({}).at(50, 50).a, 128);
    scene.update(1s);
    EXPECT_EQ(letters(), "");
}

}  // namespace
}  // namespace tierline::test
