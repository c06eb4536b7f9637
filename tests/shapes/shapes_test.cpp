#include <cmath>
#include <limits>
#include <numbers>

#include <tierline/fog.hpp>

#include "shapes/shape_set.hpp"

namespace tierline::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();
constexpr ShapeStyle solid_fill{.filled = true};

struct Shapes : testing::Test, ShapeSet {};

Projection projection_for(std::uint64_t seed) {
    return seed % 2 == 0 ? Projection::top_down() : Projection::isometric();
}

TEST(AnyShape, IsPickedWithTheCoverageThatItShows) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random{seed};
        ShapeSet set{projection_for(seed)};
        set.paint = random_shape(random);
        set.scene.set_layer(set.painter, seed % 3 == 0 ? set.units : set.ground);
        const Bitmap bitmap = set.shown();
        for (int pixel = 0; pixel < 100 * 100; ++pixel) {
            const std::uint8_t alpha = bitmap.at(pixel % 100, pixel / 100).a;
            if (random.below(alpha == 0 || alpha == 255 ? 100 : 4) != 0) continue;
            const Pixel at{static_cast<float>(pixel % 100), std::floor(static_cast<float>(pixel) / 100)};
            ASSERT_TRUE(alpha == 0 || set.scene.pick(set.view, at, alpha) == set.painter) << seed;
            ASSERT_TRUE(alpha == 255 || set.scene.pick(set.view, at, static_cast<std::uint8_t>(alpha + 1)) == TaskId{})
                << seed;
        }
    }
}

TEST(AnyShape, OnlyShiftsWithAPanOfWholePixels) {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random{seed};
        ShapeSet set{projection_for(seed)};
        set.paint = random_shape(random);
        set.view.zoom = 2;
        set.view.filter = seed % 3 == 0 ? Filter::linear : Filter::nearest;
        set.scene.teleport(set.painter, {random.between(0, 9), random.between(0, 9)});
        const Bitmap before = set.shown();
        set.view.centre = set.view.centre + Vec2{18.5F, 10.5F};
        const Bitmap after = set.shown();
        int different = 0;
        for (int y = 21; y < 100; ++y) {
            for (int x = 37; x < 100; ++x) different += before.at(x, y) != after.at(x - 37, y - 21) ? 1 : 0;
        }
        ASSERT_EQ(different, 0) << seed;
    }
}

TEST(AnyShape, LooksTheSameAmongOthersAsAlone) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random{seed};
        ShapeSet set{projection_for(seed)};
        std::vector<std::function<void(Canvas&)>> shapes;
        DrawList one_by_one;
        for (std::uint32_t count = 0; count < 12; ++count) {
            shapes.push_back(count % 3 == 2 ? shapes[random.below(count)] : random_shape(random));
            set.paint = shapes.back();
            set.scene.set_tint(set.painter, white.faded(0.2F));
            ASSERT_TRUE(set.scene.draw(set.view, one_by_one));
        }
        set.paint = [&](Canvas& canvas) {
            for (const auto& shape : shapes) shape(canvas);
        };
        Bitmap expected{{100, 100}};
        render_reference(one_by_one, Surface::of(expected));
        ASSERT_TRUE(set.shown() == expected) << seed;
    }
}

TEST(AnyShape, SurvivesAnyNumbers) {
    constexpr std::array odd{not_a_number, endless, -endless, 3e38F, -3e38F, 2e11F, 1e9F, -1e6F, 4e4F, 1e-44F, 0.0F};
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Random random{seed};
        const auto number = [&] {
            return random.below(5) == 0 ? odd[random.below(odd.size())] : random.between(0, 99);
        };
        ShapeSet set{Projection::isometric(seed % 8 == 0 ? number() : 0.5F)};
        set.view.zoom = seed % 5 == 0 ? number() : 1;
        const std::array<Vec2, 4> points{
            {{number(), number()}, {number(), number()}, {number(), number()}, {number(), number()}}};
        const ShapeStyle style{white,    random.below(4) == 0, number(), random.below(2) == 0, number(), number(),
                               number(), random.below(2) == 0};
        set.paint = [&](Canvas& canvas) {
            canvas.circle(points[0], points[1].x, style);
            canvas.arc(points[0], points[1].x, Angle::degrees(points[2].x), Angle::degrees(points[2].y), style);
            canvas.polygon(points, style);
            canvas.path(points, style);
        };
        DrawList drawn;
        if (!set.scene.draw(set.view, drawn)) continue;
        ASSERT_LT(drawn.quads().size(), 200U) << seed;
        for (const Quad& quad : drawn.quads())
            ASSERT_TRUE(quad.texture == Quad::solid || quad.texture < drawn.textures().size()) << seed;
    }
}

TEST_F(Shapes, WithBadValuesDrawNothing) {
    paint = [](Canvas& canvas) {
        for (const float bad : {not_a_number, endless, -endless}) {
            canvas.circle({50, 50}, bad, solid_fill);
            canvas.circle({bad, 50}, 20);
            canvas.circle({50, 50}, 20, {.width = bad});
            canvas.circle({50, 50}, 20, {.dash = bad, .gap = 3});
            canvas.circle({50, 50}, 20, {.dash = 3, .gap = bad});
            canvas.circle({50, 50}, 20, {.dash = 3, .gap = 3, .dash_offset = bad});
            canvas.arc({50, 50}, 20, Angle::degrees(bad), Angle::degrees(90));
            canvas.arc({50, 50}, 20, {}, Angle::degrees(bad));
            canvas.polygon({{{0, 0}, {90, 0}, {50, bad}}}, solid_fill);
        }
        for (const float bad : {0.0F, -5.0F}) {
            canvas.circle({50, 50}, bad, {.width = 20});
            canvas.circle({50, 50}, 20, {.width = bad});
        }
        canvas.path({{{0, 0}, {1e12F, 50}}});
        canvas.path({});
        canvas.path({{{5, 5}, {5, 5}}}, {.width = 9});
    };
    EXPECT_EQ(list().quads().size(), 0U);
}

TEST_F(Shapes, HaveALimitOnTheirPoints) {
    std::vector<Vec2> points(max_shape_points, {90, 10});
    points[0] = {10, 10};
    paint = [&](Canvas& canvas) { canvas.path(points, {.width = 2}); };
    EXPECT_EQ(covered_area(), 160);
    points.push_back(points.back());
    DrawList drawn;
    EXPECT_EQ(scene.draw(view, drawn), Code::limit);
    EXPECT_TRUE(drawn.quads().empty());
}

TEST_F(Shapes, WithAHugeRadiusCostOnlyWhatIsInView) {
    paint = [](Canvas& canvas) { canvas.circle({}, 3e38F, solid_fill); };
    EXPECT_EQ(list().quads().size(), 1U);
    EXPECT_EQ(covered_area(), 100 * 100);
    paint = [](Canvas& canvas) { canvas.circle({}, 3e38F, {.dash = 2, .gap = 2}); };
    EXPECT_EQ(list().quads().size(), 0U);
    paint = [](Canvas& canvas) { canvas.circle({50, 1e7F + 50}, 1e7F, {.width = 4, .dash = 5, .gap = 5}); };
    EXPECT_NEAR(covered_area(), 200, 2);
    paint = [](Canvas& canvas) { canvas.path({{{-1e10F, 50}, {1e10F, 50}}}, {.width = 4, .dash = 5, .gap = 5}); };
    EXPECT_NEAR(covered_area(), 200, 2);
}

TEST_F(Shapes, BlendOnceWhereTheyCrossThemselves) {
    const Color half = white.faded(0.5F);
    for (const bool filled : {false, true}) {
        paint = [&](Canvas& canvas) {
            canvas.polygon({{{50, 5}, {78, 92}, {4, 38}, {96, 38}, {22, 92}}}, {half, filled, 9});
        };
        const Bitmap bitmap = shown();
        EXPECT_EQ(std::ranges::max(bitmap.pixels(), {}, &Color::a), half);
        EXPECT_EQ(bitmap.at(50, 52), filled ? half : Color{});
        EXPECT_EQ(bitmap.at(50, 2), filled ? Color{} : half);
    }
}

TEST_F(Shapes, KeepAWidthInPixelsAtAnyZoom) {
    view.centre = {};
    for (const float zoom : {0.125F, 1.0F, 20.0F}) {
        view.zoom = zoom;
        paint = [&](Canvas& canvas) { canvas.circle({}, 40 / zoom, {.width = 3, .width_in_pixels = true}); };
        EXPECT_NEAR(covered_area(), 2 * std::numbers::pi * 40 * 3, 4);
    }
}

TEST_F(Shapes, ShowDashesThatAreTooFineAsAFainterLine) {
    paint = [](Canvas& canvas) { canvas.path({{{0, 50}, {100, 50}}}, {.width = 2, .dash = 1e-9F, .gap = 3e-9F}); };
    EXPECT_EQ(shown().at(31, 50), white.faded(0.25F));
}

TEST_F(Shapes, TakeTheirBlendAndTheTasksTint) {
    scene.set_tint(painter, ink('T'));
    paint = [](Canvas& canvas) { canvas.circle({50, 50}, 45, {.filled = true, .blend = Blend::additive}); };
    EXPECT_EQ(picture(Color{1, 7, 0, 255}).at(50, 50), (Color{'U', 7, 0, 255}));
}

TEST_F(Shapes, DrawInAnOverlayAndStayInItsArea) {
    paint = [](Canvas& canvas) { canvas.circle({50, 50}, 40, {.width = 5}); };
    DrawList drawn;
    ASSERT_TRUE(scene.draw_overlay({30, 0, 70, 100}, drawn, paint));
    Bitmap overlay{{100, 100}};
    render_reference(drawn, Surface::of(overlay));
    Bitmap expected = shown();
    for (int pixel = 0; pixel < 30 * 100; ++pixel) expected.at(pixel % 30, pixel / 30) = {};
    EXPECT_TRUE(overlay == expected);
    EXPECT_EQ(overlay.at(50, 10), white);
}

TEST_F(Shapes, InAPartThatFogHidesLeaveTheOthersRight) {
    Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}});
    fog.reveal({25, 50}, 30);
    view.fog = &fog;
    const auto two_parts = [](Canvas& canvas) {
        for (const float x : {85.0F, 25.0F}) {
            canvas.begin_part({x, 50});
            canvas.circle({x, 50}, 5, {ink('A'), true});
        }
    };
    const TaskId task = scene.add(Painter{two_parts}, {.layer = air, .needs = Sight::visible});
    EXPECT_EQ(scene.pick(view, {25, 50}), task);
    EXPECT_EQ(scene.pick(view, {85, 50}), TaskId{});
    EXPECT_GT(shown().at(25, 50).r, 0);
}

TEST_F(Shapes, SortByTheirBoxInABoxLayer) {
    const Placement place{.layer = units, .at = {50, 50}, .box = Box{{-5, -5, 0}, {5, 5, 5}}};
    const TaskId disc = scene.add(Ring{30, {.shape = {ink('D'), true}}}, place);
    put('B', {.layer = units, .at = {50, 35}});
    const TaskId front = put('F', {.layer = units, .at = {50, 75}});
    EXPECT_EQ(letter_at(50, 30), 'D');
    EXPECT_EQ(letter_at(50, 70), 'F');
    EXPECT_EQ(scene.pick(view, {50, 30}), disc);
    EXPECT_EQ(scene.pick(view, {50, 70}), front);
}

TEST_F(Shapes, NeedFewQuadsAndShareTheEdgesOfEqualCircles) {
    view = {.viewport = {0, 0, 700, 700}, .centre = {350, 350}};
    paint = [](Canvas& canvas) { canvas.circle({350, 350}, 300, {.width = 2}); };
    EXPECT_LE(list().quads().size(), 80U);
    paint = [](Canvas& canvas) {
        for (const float x : {50.0F, 150.0F}) canvas.circle({x, 50}, 16);
    };
    const DrawList drawn = list();
    ASSERT_EQ(drawn.quads().size(), 2U);
    EXPECT_EQ(drawn.quads()[0].source, drawn.quads()[1].source);
}

TEST_F(Shapes, LeaveAHeldListAsItWasAndKeepTheirPageWhileTheyAreStill) {
    float radius = 20;
    paint = [&](Canvas& canvas) { canvas.circle({50, 50}, radius); };
    const Bitmap expected = shown();
    const DrawList first = list();
    const std::uint64_t revision = first.textures()[0]->revision;
    radius = 25;
    EXPECT_FALSE(shown() == expected);
    Bitmap later{{100, 100}};
    render_reference(first, Surface::of(later));
    EXPECT_TRUE(later == expected);
    radius = 20;
    EXPECT_EQ(list().textures()[0], first.textures()[0]);
    EXPECT_EQ(first.textures()[0]->revision, revision);
}

TEST_F(Shapes, KeepTheirMasksAsTheyMoveWhileOthersChangeInBoundedMemory) {
    float pulse = 10;
    paint = [&](Canvas& canvas) {
        for (const float radius : {30.F, 40.F}) canvas.circle({50, 50}, radius);
        if (pulse > 10) canvas.circle({50, 50}, pulse);
    };
    const DrawList first = list();
    for (int frame = 0; frame < 300; ++frame) {
        pulse += 0.1F;
        scene.teleport(painter, {static_cast<float>(frame % 7) * 1.3F, 0});
        const DrawList drawn = list();
        ASSERT_EQ(drawn.textures()[drawn.quads()[0].texture], first.textures()[0]) << frame;
        ASSERT_LE(assets.image_count(), 6U);
    }
}

TEST_F(Shapes, NeedMasksOnlyWhereAThinLineTurnsOrCrossesAndStillBlendOnce) {
    view = {.viewport = {0, 0, 700, 700}, .centre = {350, 350}};
    const std::array<Vec2, 4> points{{{50, 50}, {650, 500}, {600, 60}, {40, 640}}};
    paint = [&](Canvas& canvas) { canvas.path(points, {.color = white.faded(0.5F), .width = 3}); };
    const DrawList drawn = list();
    EXPECT_LE(drawn.quads().size(), 24U);
    Bitmap bitmap{{700, 700}};
    render_reference(drawn, Surface::of(bitmap));
    EXPECT_EQ(std::ranges::max(bitmap.pixels(), {}, &Color::a).a, 128);
    double area = 0;
    for (const Color pixel : bitmap.pixels()) area += pixel.a / 128.0;
    const double whole = length(points[1] - points[0]) + length(points[2] - points[1]) + length(points[3] - points[2]);
    // The segments share a few pixels at two corners and a crossing.
    EXPECT_NEAR(area, 3 * whole - 14, 16);
}

TEST_F(Shapes, PastTheLimitOfOneDrawSaySoAndGiveTheirPagesBack) {
    paint = [](Canvas& canvas) {
        for (int ring = 0; ring < 16500; ++ring) canvas.circle({50, 50}, 31 + static_cast<float>(ring) / 4e4F);
    };
    {
        DrawList drawn;
        EXPECT_EQ(scene.draw(view, drawn), Code::limit);
        EXPECT_EQ(drawn.quads().size(), 16384U);
    }
    EXPECT_EQ(assets.image_count(), 512U);
    paint = [](Canvas& canvas) { canvas.circle({50, 50}, 9); };
    for (int frame = 0; frame < 250; ++frame) ASSERT_EQ(list().quads().size(), 1U);
    EXPECT_EQ(assets.image_count(), 1U);
    paint = [](Canvas&) {};
    for (int frame = 0; frame < 250; ++frame) ASSERT_EQ(list().quads().size(), 0U);
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST(RingTask, LiesOnTheGroundFollowsItsParentAndIsPickedOnlyOnItsLine) {
    StageSet set{Projection::isometric()};
    set.view.centre = {};
    const TaskId tank = set.put('T', {.layer = set.units});
    const TaskId ring =
        set.scene.add(Ring{20, {.shape = {ink('R'), false, 4, true}}}, {.layer = set.ground, .parent = tank});
    EXPECT_EQ(set.letter_at(78, 50), 'R');
    EXPECT_EQ(set.letter_at(50, 64), 'R');
    EXPECT_EQ(set.scene.pick(set.view, {50, 64}), ring);
    EXPECT_EQ(set.scene.pick(set.view, {60, 55}), TaskId{});
    set.scene.teleport(tank, {10, 10});
    EXPECT_EQ(set.letter_at(50, 74), 'R');
}

TEST(RingTask, FadesAndRetires) {
    StageSet set;
    set.scene.add(Ring{20, {.shape = solid_fill, .lifetime = 4s, .fade = 2s}}, {.at = {50, 50}});
    set.scene.update(2s);
    EXPECT_EQ(set.picture({}).at(50, 50), white);
    set.scene.update(1s);
    EXPECT_EQ(set.picture({}).at(50, 50), white.faded(0.5F));
    set.scene.update(1s);
    EXPECT_EQ(set.scene.size(), 0U);
}

TEST(RingTask, IsRefusedWithASizeThatIsNotFinite) {
    StageSet set;
    EXPECT_FALSE(set.scene.add(Ring{not_a_number}, {}));
    EXPECT_FALSE(set.scene.add(Ring{5, {.shape = {.width = endless}}}, {}));
}

TEST(RingTask, ShowsAllThatAnUnboundedTaskWouldAtTheEdgeOfTheView) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random{seed};
        ShapeSet set{projection_for(seed)};
        const float zoom = seed % 3 == 0 ? 1.0F / 32 : random.between(0.1F, 3);
        set.view = {.viewport = {0, 0, 30, 30}, .zoom = zoom};
        const ShapeStyle style{.width = 9, .width_in_pixels = seed % 4 < 2, .on_ground = true};
        const Vec2 way = Angle::degrees(90 * static_cast<float>(random.below(4))).direction();
        const Vec3 at = set.scene.projection().unproject(Projected{} + way * (random.between(20, 36) / zoom));
        set.scene.teleport(set.painter, at);
        set.paint = [&](Canvas& canvas) { canvas.circle({}, 10 / zoom, style); };
        const Bitmap expected = set.shown();
        set.paint = [](Canvas&) {};
        set.scene.add(Ring{10 / zoom, {.shape = style}}, {.at = at});
        ASSERT_TRUE(set.shown() == expected) << seed;
    }
}

}  // namespace
}  // namespace tierline::test
