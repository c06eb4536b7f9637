#include <algorithm>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using Ordering = SceneTest;
using Rule = Explanation::Rule;

TEST_F(Ordering, SpritesAtOneYKeepTheirOrderWhileAnotherPasses) {
    std::string row;
    for (char letter = 'A'; letter < 'A' + 40; ++letter) {
        put(letter, {.layer = air, .at = {static_cast<float>(letter * 37 % 100), 100}});
        row += letter;
    }
    const auto passer = put('!', {.layer = air});
    for (int frame = 0; frame < 100; ++frame) {
        scene.move(passer, {static_cast<float>(frame), 95 + static_cast<float>(frame) / 10});
        ASSERT_EQ(letters(), frame < 50 ? "!" + row : row + "!");
    }
}

TEST_F(Ordering, FarCoordinatesOrderExactlyAndHeightPlaysNoPart) {
    const auto a = put('A', {.layer = air, .at = {50, 500002, 30}});
    const auto b = put('B', {.layer = air, .at = {50, 500001}});
    view.centre.y = 500000;
    EXPECT_EQ(letters(), "BA");
    EXPECT_EQ(
        scene.explain(b, a).text,
        "tierline::Sprite #0 is over tierline::Sprite #1: it stands lower on the screen (500002 against 500001).");
}

TEST_F(Ordering, AFamilySortsTogetherAtItsRoot) {
    const auto parent = put('P', {.layer = air, .at = {50, 100}});
    const auto back = put('a', {.at = {0, -30}, .parent = parent});
    put('b', {.at = {0, 5}, .parent = parent});
    const auto unit = put('U', {.layer = air, .at = {50, 90}});
    EXPECT_EQ(letters(), "UPab");
    const Explanation why = scene.explain(back, unit);
    EXPECT_EQ(std::tuple(why.rule, why.above, why.above_value), std::tuple(Rule::y, TaskId{back}, 100.0));
}

TEST_F(Ordering, OverlappingTanksKeepTheirTurretsAndOtherLayersTakeTheirChildren) {
    const auto first = put('H', {.layer = units, .at = {50, 50}});
    const auto second = put('h', {.layer = units, .at = {52, 50}});
    put('t', {.parent = second, .sub = 1});
    const auto turret = put('T', {.parent = first, .sub = 1});
    const auto bar = put('b', {.layer = air, .parent = first});
    put('s', {.layer = ground, .parent = second});
    put('u', {.parent = turret, .sub = -1});
    EXPECT_EQ(letters(), "sHuThtb");
    EXPECT_EQ(scene.explain(first, turret).rule, Rule::sub_order);
    EXPECT_EQ(scene.explain(turret, second).rule, Rule::creation);
    EXPECT_EQ(scene.explain(turret, second).above, second);
    EXPECT_EQ(scene.explain(second, bar).rule, Rule::layer);
    EXPECT_EQ(scene.explain(bar, bar).rule, Rule::none);
    scene.set_layer(first, air);
    EXPECT_EQ(letters(), "shtHbuT");
}

TEST_F(Ordering, DepthAndCreationLayersIgnorePositions) {
    const Layer menu = scene.add_layer("menu", Sort::by_depth);
    put('a', {.layer = ground, .at = {50, 90}});
    put('b', {.layer = ground, .at = {50, 10}});
    const auto c = put('c', {.layer = menu, .at = {50, 90}, .depth = -5000});
    const auto d = put('d', {.layer = menu, .at = {50, 10}, .depth = 6000});
    EXPECT_EQ(letters(), "abcd");
    scene.set_depth(c, 6000.5F);
    EXPECT_EQ(letters(), "abdc");
    EXPECT_EQ(scene.explain(c, d).rule, Rule::depth);
}

struct Boxes : IsometricTest {
    /// What the eye sees at a pixel of the view, if it sees this box: how near the box's surface is there.
    static std::optional<float> hit(const Box& box, float x, float y) {
        const Vec3 base = Projection::isometric().unproject({x, y});
        const float far = std::max({box.min.x - base.x, box.min.y - base.y, box.min.z});
        const float near = std::min({box.max.x - base.x, box.max.y - base.y, box.max.z});
        return far < near ? std::optional{near} : std::nullopt;
    }

    /// A sprite that is exactly its box's outline.
    TaskId put_box(char letter, const Box& box) {
        Bitmap outline{{100, 100}};
        outline.at(0, 0) = {static_cast<std::uint8_t>(letter), 0, 0, 0};
        for_each_pixel([&](int x, int y, Projected point) {
            if (hit(box, point.x, point.y)) outline.at(x, y) = ink(letter);
        });
        return scene.add(Sprite{Frame::whole(*assets.add_image(outline))}, {.layer = units, .box = box});
    }

    template <class Visit>
    static void for_each_pixel(Visit visit) {
        for (int y = 1; y < 100; ++y) {
            for (int x = 0; x < 100; ++x)
                visit(x, y, Projected{static_cast<float>(x) - 49.5F, static_cast<float>(y) - 49.5F});
        }
    }
};

TEST_F(Boxes, ALongBuildingGoesBetweenTwoUnitsThatNoKeyCouldPart) {
    const TaskId u = put_box('U', {{0, 5, 0}, {5, 10, 10}});
    const TaskId building = put_box('B', {{0, 0, 0}, {25, 5, 10}});
    put_box('V', {{20, -5, 0}, {25, 0, 10}});
    EXPECT_EQ(letters(), "VBU");
    const Explanation why = scene.explain(building, u);
    EXPECT_EQ(std::tuple(why.rule, why.above, why.above_value, why.below_value), std::tuple(Rule::box, u, 5.0, 5.0));
}

TEST_F(Boxes, AUnitStandsOnAPlatform) {
    put_box('U', {{0, 0, 5}, {5, 5, 10}});
    put_box('P', {{0, 0, 0}, {20, 20, 5}});
    EXPECT_EQ(letters(), "PU");
}

TEST_F(Boxes, BoxesThatIntersectGoByTheirKeys) {
    const TaskId near = put_box('N', {{2, 2, 0}, {12, 12, 10}});
    const TaskId far = put_box('F', {{0, 0, 0}, {10, 10, 10}});
    EXPECT_EQ(letters(), "FN");
    EXPECT_EQ(scene.explain(far, near).rule, Rule::box_key);
    EXPECT_EQ(scene.explain(far, near).above, near);
}

TEST_F(Boxes, ACycleIsSlicedSoThatEveryPixelAndEveryPickShowsTheNearest) {
    const std::vector<Box> boxes{{{0, 10, 0}, {30, 20, 10}}, {{0, 0, 10}, {10, 30, 20}}, {{10, 0, 0}, {20, 10, 30}}};
    std::vector<TaskId> tasks;
    tasks.reserve(boxes.size());
    for (const Box& box : boxes) tasks.push_back(put_box(static_cast<char>('A' + tasks.size()), box));
    const Bitmap drawn = picture();
    EXPECT_GT(scene.stats().cuts, 0U);
    for_each_pixel([&](int x, int y, Projected point) {
        const auto nearest =
            std::ranges::max_element(boxes, {}, [&](const Box& box) { return hit(box, point.x, point.y); });
        if (!hit(*nearest, point.x, point.y)) return;
        const auto index = static_cast<std::size_t>(nearest - boxes.begin());
        ASSERT_EQ(drawn.at(x, y), ink(static_cast<char>('A' + index))) << x << ", " << y;
        if ((x + y) % 5 == 0) {
            ASSERT_EQ(scene.pick(view, view.to_pixel(point)), tasks[index]);
        }
    });
}

TEST_F(Boxes, ChildrenUseTheirRootsBoxAndSpritesWithNoneStandUpright) {
    const auto walker = put('W', {.layer = units, .at = {2, 10}});
    put('t', {.at = {0, -20}, .parent = walker, .sub = 1});
    put_box('B', {{0, 0, 0}, {40, 5, 10}});
    EXPECT_EQ(letters(), "BWt");
    scene.move(walker, {35, -4});
    EXPECT_LT(letters().find('W'), letters().find('B'));
}

}  // namespace
}  // namespace tierline::test
