// Calls that are easy to get wrong are refused with a reason, or do what the game meant.

#include <tierline/retouches.hpp>

#include "scene/stage_set.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

using Mistakes = SceneTest;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

void expect_refusal(Status status, const char* reason) {
    EXPECT_FALSE(status) << reason;
    EXPECT_NE(std::string_view{status.message()}.find(reason), std::string_view::npos) << status.message();
}

static_assert(Color{255, 0, 0} == Color::rgb(0xFF0000) && Color{0, 0, 0} == black && Color{}.a == 0);

TEST_F(Mistakes, AClipThatPlaysOnceEndsNoUnitAndStopsNoShot) {
    const Clip once = film("ab", 100ms, Play::once);
    const Placement middle{.at = {50, 50}};
    scene.set_clip(put('x', middle), once);
    scene.switch_clip(put('x', middle), once);
    scene.add(Sprite{once}, middle);
    scene.add(once, middle);
    scene.add(Sprite{*film("cd", 100ms).then(once)}, middle);
    scene.set_clip(put('x', middle), once, Play::once);
    int landings = 0;
    for (const Sprite& shot : {Sprite{once}, Sprite{once, Play::once}})
        scene.add(Projectile{shot, {300, 0}, {}, [&](Self /*shot*/, TaskId /*target*/) { ++landings; }});
    for (int tick = 0; tick < 40; ++tick) scene.update(50ms);
    EXPECT_EQ(letters(), "bb");
    EXPECT_EQ(landings, 2);
}

TEST_F(Mistakes, ALayerThatWasNotFoundOrNotAddedIsRefusedEverywhere) {
    const TaskId unit = put('U', {});
    for (const auto& [layer, reason] :
         {std::pair{scene.find_layer("Air"), "find_layer"}, {scene.add_layer("air"), "in use"}}) {
        EXPECT_FALSE(layer);
        expect_refusal(layer.status(), reason);
        expect_refusal(put('x', {.layer = layer}).status(), reason);
        expect_refusal(scene.add(Sprite{block('x'), {.shadow_layer = layer}}).status(), reason);
        expect_refusal(scene.add(Decal{block('x'), {.look = {.shadow_layer = layer}}}).status(), reason);
        expect_refusal(scene.set_layer(unit, layer), reason);
        expect_refusal(scene.set_look(unit, {.shadow_layer = layer}), reason);
        DrawList drawn;
        for (const View& wrong : {View{.layers = {layer}}, View{.fog_over = layer}, View{.light_over = layer},
                                  View{.markers_after = {layer}}})
            expect_refusal(scene.draw(wrong, drawn), reason);
    }
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(Mistakes, ATaskCannotEmptyTheListThatItIsDrawnInto) {
    Image target = *assets.add_target({100, 100});
    DrawList& list = *target.redraw();
    put('a', {.at = {20, 20}});
    scene.add(Painter{[&](Canvas& canvas) {
        canvas.fill({0, 0, 5, 5}, white);
        list.clear();
        EXPECT_EQ(target.redraw(), &list);
    }});
    put('b', {.at = {60, 60}});
    EXPECT_TRUE(scene.draw(view, list));
    EXPECT_EQ(list.quads().size(), 3U);
    EXPECT_TRUE(target.redraw()->quads().empty());
}

TEST_F(Mistakes, ARefusalNamesItsArgument) {
    const TaskId unit = put('U', {.id = 7});
    const TaskId gone = put('G', {});
    scene.end(gone);
    expect_refusal(put('x', {.layer = {9}}).status(), "`layer`");
    expect_refusal(put('x', {.at = {not_a_number}}).status(), "`at`");
    expect_refusal(put('x', {.parent = gone}).status(), "`parent`");
    expect_refusal(put('x', {.follow = gone}).status(), "`follow`");
    expect_refusal(put('x', {.box = Box{{1, 1, 1}, {}}}).status(), "`box`");
    expect_refusal(put('x', {.id = 7}).status(), "`id`");
    expect_refusal(scene.add(Flash{}, {.follow = unit}).status(), "`parent`");
    expect_refusal(scene.add(Projectile{Sprite{}, {not_a_number, 0}}).status(), "`target`");
    expect_refusal(scene.add(Beam{{0, 0}, {not_a_number, 0}}).status(), "`to`");
    expect_refusal(scene.add(Emitter{{.speed = {not_a_number, 1}}}).status(), "`speed`");
    expect_refusal(scene.add(Decal{block('x'), {.look = {.altitude = not_a_number}}}).status(), "`altitude`");
    expect_refusal(scene.every(unit, 0ms, [] {}).status(), "`period`");
    expect_refusal(scene.after(gone, 1ms, [] {}).status(), "has ended");
    expect_refusal(scene.set_speed(unit, 1), "Group");
    expect_refusal(scene.set_parent(unit, unit), "itself");
    expect_refusal(scene.set_parallax(unit, {not_a_number, 1}), "`parallax`");
    expect_refusal(scene.update(-1ms), "`dt`");
    DrawList drawn;
    expect_refusal(scene.draw({.zoom = 0}, drawn), "`zoom`");
    expect_refusal(Fog::make(assets, {.area = {0, 0, 9, 9}})->reveal({}, -1), "`radius`");
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(Mistakes, ALastPlacementThatIsChangedMovesOnlyByThatChange) {
    struct Turret {
        TaskId* wreck;
        void on_retire(Scene& owner, const Scene::Retirement& why) const {
            Placement place = why.last;
            place.at.z += 1;
            *wreck = owner.add(Sprite{}, place);
        }
    };
    TaskId wreck;
    const TaskId hull = scene.add(Sprite{}, {.layer = units, .at = {1000, 500}});
    scene.end(scene.add(Turret{&wreck}, {.at = {10, 0}, .parent = hull}));
    EXPECT_EQ(at(wreck), (Vec3{1010, 500, 1}));
    EXPECT_EQ(scene.parent(wreck), hull);
    scene.set_layer(hull, air);
    EXPECT_EQ(scene.placement(wreck).value_or(Placement{}).layer, air);
}

TEST_F(Mistakes, AnAgeIsTheTimeSinceATaskWasAddedWhateverItShows) {
    struct Idle {};
    const TaskId unit = put('U', {.at = {50, 50}});
    const TaskId idle = scene.add(Idle{}, {.age = 1s});
    scene.update(5s);
    scene.switch_clip(unit, film("abcdef", 100ms));
    scene.set_clip_speed(unit, 2);
    scene.update(50ms);
    EXPECT_EQ(std::pair(scene.age(unit), scene.age(idle)), (std::pair<Duration, Duration>{5050ms, 6050ms}));
    scene.set_age(unit, scene.age(unit));
    EXPECT_EQ(letters(), "b");
    scene.set_age(unit, scene.age(unit) + 100ms);
    EXPECT_EQ(letters(), "d");
    scene.set_age(unit, 1s);
    EXPECT_EQ(letters(), "a");
}

TEST_F(Mistakes, SettersOfParallaxZoomAndTintGiveWhatThePlacementGives) {
    view.zoom = 2;
    view.centre = {20, 20};
    const auto add_family = [&](const Placement& place) {
        const TaskId hull = put('H', {.at = {20, 20}, .tint = white.faded(0.5F), .family_look = {.scale = {-1, 1}}});
        Placement own = place;
        own.parent = hull;
        const TaskId bar = put('b', own);
        put('t', {.at = {9, 0}, .parent = bar});
        return bar;
    };
    const Placement wanted{.at = {3, -9}, .parallax = {0.5F, 1}, .takes_tint = false, .zooms = false};
    add_family(wanted);
    const Bitmap unusual = picture();
    scene.clear();
    const TaskId bar = add_family({.at = wanted.at});
    const Bitmap usual = picture();
    EXPECT_FALSE(usual == unusual);
    EXPECT_TRUE(scene.set_parallax(bar, wanted.parallax) && scene.set_takes_tint(bar, false) &&
                scene.set_zooms(bar, false));
    EXPECT_TRUE(picture() == unusual);
    EXPECT_TRUE(scene.set_parallax(bar, {1, 1}) && scene.set_takes_tint(bar, true) && scene.set_zooms(bar, true));
    EXPECT_TRUE(picture() == usual);
    EXPECT_EQ(store_fault(scene), "");
}

TEST_F(Mistakes, AFadeReachesTheLayersThatAViewShowsFromOneThatItHides) {
    const TaskId army = scene.add(Group{});
    put('U', {.layer = air, .at = {50, 50}, .parent = army});
    scene.add(Fade{}, {.parent = army});
    scene.update(1s);
    view.layers = {air};
    EXPECT_EQ(letters(), "");
}

}  // namespace
}  // namespace tierline::test
