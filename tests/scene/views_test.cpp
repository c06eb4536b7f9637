#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Views : SceneTest {
    /// Where the first sprite's pivot shows.
    [[nodiscard]] double shown_x(float between_ticks, std::size_t quad = 0) {
        view.between_ticks = between_ticks;
        return list().quads()[quad].transform.x + 5;
    }
};

TEST_F(Views, EachHasItsOwnViewportCameraAndLayers) {
    put('G', {.layer = ground, .at = {50, 500}}, {500, 900});
    put('A', {.layer = air, .at = {50, 50}});
    DrawList both;
    scene.draw({.viewport = {0, 0, 50, 100}, .centre = {50, 45}, .zoom = 2}, both);
    scene.draw({.viewport = {60, 0, 40, 100}, .centre = {50, 45}, .layers = {air}}, both);
    Bitmap drawn{{100, 100}, ink('.')};
    render_reference(both, Surface::of(drawn));
    std::string row;
    for (int x = 2; x < 100; x += 5) row += static_cast<char>(drawn.at(x, 50).r);
    EXPECT_EQ(row, "GGGAAAAGGG.....AA...");
}

TEST_F(Views, PixelsAndProjectedPointsConvertBothWays) {
    view.zoom_about({20, 30}, 4);
    EXPECT_EQ(view.to_projected({20, 30}), (Projected{20, 30}));
    EXPECT_EQ(view.to_pixel({21, 30}), (Pixel{24, 30}));
    view.fit({0, 0, 400, 200});
    EXPECT_EQ(view.to_pixel({0, 0}), (Pixel{0, 25}));
    const Projection isometric = Projection::isometric(0.5F);
    EXPECT_EQ(isometric.project({10, 4, 3}), (Projected{6, 4}));
    EXPECT_EQ(isometric.unproject({6, 4}, 3), (Vec3{10, 4, 3}));
}

TEST_F(IsometricTest, WorldPointsAndPixelsConvertBothWays) {
    view.zoom = 2;
    EXPECT_EQ(scene.to_pixel(view, {12, 2, 3}), (Pixel{70, 58}));
    EXPECT_EQ(scene.to_world(view, {70, 58}, 3), (Vec3{12, 2, 3}));
}

TEST_F(Views, AnOverlayIsDrawnInPixelsInItsOwnOrderAndClipped) {
    const Clip shadowed = *Clip{block('c')}.with_shadow(block('s'));
    scene.update(5ms);
    DrawList drawn;
    const auto paint = [&](Canvas& canvas) {
        canvas.fill({0, 0, 30, 30}, ink('f'));
        canvas.begin_part({0, -99});
        canvas.draw(shadowed, {}, {.offset = {30, 30}, .shadow_layer = air});
        EXPECT_EQ(canvas.age(), 5ms);
        EXPECT_EQ(put('x', {}).status(), Code::busy);
    };
    EXPECT_TRUE(scene.draw_overlay({15, 11, 41, 40}, drawn, paint));
    Bitmap shown{{60, 60}, ink('.')};
    render_reference(drawn, Surface::of(shown));
    std::string row;
    for (const int x : {14, 15, 24, 25, 34, 35}) row += static_cast<char>(shown.at(x, 29).r);
    EXPECT_EQ(row, ".ffcc.");
    EXPECT_EQ(shown.at(20, 30), ink('.'));
}

TEST_F(Views, MotionIsSmoothBetweenTicksAndATeleportIsNot) {
    const auto unit = put('U', {.at = {10, 50}});
    scene.move(unit, {99, 50});
    scene.move(unit, {30, 50});
    put('c', {.at = {4, 0}, .parent = unit});
    scene.update(1ms);
    EXPECT_EQ(std::tuple(shown_x(0), shown_x(0.25F), shown_x(1), shown_x(0.25F, 1)), std::tuple(10, 15, 30, 19));
    scene.update(1ms);
    EXPECT_EQ(shown_x(0.25F), 30);
    scene.move(unit, {40, 50});
    scene.teleport(unit, {80, 50});
    scene.update(1ms);
    EXPECT_EQ(std::tuple(shown_x(0.25F), shown_x(0.25F, 1)), std::tuple(80, 84));
}

TEST_F(Views, ATaskOnItsWayOutOfViewStillShows) {
    scene.move(put('U', {.at = {10, 50}}), {1010, 50});
    scene.update(1ms);
    EXPECT_EQ(shown_x(0.0625F), 72.5);
}

TEST_F(Views, FogHidesAUnitWithItsChildrenAndRemembersBuildings) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .cell_size = 10, .unseen = ink('#')});
    const auto unit = put('U', {.layer = units, .at = {50, 50}, .needs = Sight::visible});
    put('h', {.layer = air, .at = {30, 30}, .parent = unit});
    put('B', {.layer = units, .at = {55, 55}, .needs = Sight::remembered});
    EXPECT_EQ(letters(), "UBh");
    view.fog = &fog;
    view.fog_over = units;
    EXPECT_EQ(letters(), "#");
    fog.reveal({50, 50}, 20);
    EXPECT_EQ(letters(), "UB#h");
    EXPECT_EQ(scene.pick(view, {46, 42}), unit);
    fog.dim();
    EXPECT_EQ(letters(), "B#");
    EXPECT_FALSE(scene.pick(view, {46, 42}));
}

TEST_F(IsometricTest, FogHasSoftEdgesAndAllBeyondItIsUnseenWithNoSeam) {
    const Color veil{0, 0, 0, 128};
    Fog fog = *Fog::make(assets, {.area = {-16, -16, 32, 32}, .cell_size = 4, .unseen = veil});
    view.fog = &fog;
    view.zoom = 0.9F;
    EXPECT_TRUE(picture({}) == Bitmap({100, 100}, veil));
    fog.reveal({}, 8);
    const Bitmap drawn = picture({});
    EXPECT_EQ(drawn.at(50, 50).a, 0);
    int soft = 0;
    for (int x = 50; x < 99; ++x) soft += drawn.at(x, 50).a > 0 && drawn.at(x, 50).a < 128 ? 1 : 0;
    EXPECT_GE(soft, 4);
    EXPECT_EQ(Fog::make(assets, {.area = {0, 0, 1e6F, 1}, .cell_size = 1}).error().code, Code::limit);
    EXPECT_EQ(Fog::make(assets, {}).error().code, Code::invalid);
}

TEST_F(Views, PickingGoesByPixelAlphaAndDrawOrder) {
    Bitmap ring{{10, 10}, ink('R')};
    ring.at(5, 5) = {};
    ring.at(6, 5) = {0, 0, 0, 40};
    const auto top = scene.add(Sprite{Frame::whole(*assets.add_image(ring))}, {.layer = air, .at = {50, 50}});
    const auto covered = put('c', {.layer = units, .at = {48, 49}}, {2, 2});
    const auto under = put('U', {.layer = ground, .at = {50, 60}}, {20, 20});
    EXPECT_EQ(scene.pick(view, {49.9F, 50}), top);
    EXPECT_EQ(scene.pick(view, {50.5F, 50.5F}), under);
    EXPECT_EQ(scene.pick(view, {51, 50}), top);
    EXPECT_EQ(scene.pick(view, {51, 50}, 128), under);
    EXPECT_FALSE(scene.pick(view, {5, 5}) || scene.pick(view, {-1e30F, 1e30F}));
    EXPECT_EQ(scene.pick_all(view, {0, 0, 100, 100}), (std::vector<TaskId>{top, covered, under}));
    EXPECT_EQ(scene.pick_all(view, {50, 50, 1, 1}), (std::vector<TaskId>{under}));
    EXPECT_EQ(scene.pick_all(view, {51, 51, -1, -1}), (std::vector<TaskId>{under}));
    EXPECT_EQ(scene.pick_all(view, {100, 0, INT_MIN, 100}), (std::vector<TaskId>{top, covered, under}));
}

TEST_F(Views, EveryPickOfTurnedAndZoomedSpritesAgreesWithThePicture) {
    std::vector<TaskId> tasks;
    for (int index = 0; index < 12; ++index) {
        const auto step = static_cast<float>(index);
        const Look look{.scale = {1 + step / 9, -1.5F}, .rotation = Angle::degrees(step * 31)};
        tasks.push_back(scene.add(Sprite{block(static_cast<char>('A' + index)), look},
                                  {.layer = air, .at = {20 + step * 5, 70 - step * 3}}));
    }
    view.zoom = 1.3F;
    const Bitmap drawn = picture();
    for (int pixel = 0; pixel < 100 * 100; pixel += 3) {
        const int x = pixel % 100;
        const int y = pixel / 100;
        const std::uint8_t letter = drawn.at(x, y).r;
        ASSERT_EQ(scene.pick(view, {static_cast<float>(x), static_cast<float>(y)}),
                  letter == '.' ? TaskId{} : tasks[letter - std::size_t{'A'}]);
    }
}

}  // namespace
}  // namespace tierline::test
