// The story of the 2003 article, proved on pixels.

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct Story : SceneTest {
    TaskId map = add_ground();
    Clip blast = film("0123456789", 50ms, Play::once);

    TaskId add_ground() {
        TileLayer grass{{.cell_size = {10, 10}}, TileSet{{{}, {block('g')}}}};
        grass.set_block({0, 0, 10, 10}, std::vector(100, TileRef{1}));
        return scene.add(std::move(grass), {.layer = ground});
    }
};

Script shell(Self self, TaskId target, Clip blast) {
    co_await fly_to(self, target, {.speed = 300, .arc = 20});
    self.scene().end(target);
    co_await play(self, std::move(blast));
}

TEST_F(Story, TheCarrierCoversTheBlastBeneathIt) {
    put('C', {.layer = air, .at = {50, 50, 6}}, {6, 6});
    scene.add(Sprite{blast, Play::once}, {.layer = units, .at = {50, 51}});
    for (const char frame : std::string{"0123456789"}) {
        EXPECT_EQ(letter_at(50, 42), 'C');
        EXPECT_EQ(letter_at(50, 48), frame);
        EXPECT_EQ(std::ranges::count(letters(), 'C'), 1);
        scene.update(50ms);
    }
    EXPECT_EQ(letter_at(50, 48), 'g');
}

TEST_F(Story, AUnitGoesBehindAndInFrontOfATree) {
    TileLayer trees{{.cell_size = {10, 10}}, TileSet{{{}, {block('T', {10, 30})}}}, {.tall = true}};
    trees.set({5, 5}, {1});
    const auto walker = put('W', {.layer = units, .at = {50, 58}});
    scene.add(std::move(trees), {.layer = units});
    EXPECT_EQ(letter_at(52, 55), 'T');
    EXPECT_EQ(letter_at(47, 55), 'W');
    scene.move(walker, {50, 62});
    EXPECT_EQ(letter_at(52, 55), 'W');
}

TEST_F(Story, TwoBlastsFiveFramesApartEachShowEveryFrameOnce) {
    std::string left;
    std::string right;
    for (int frame = 0; frame < 16; ++frame) {
        if (frame == 0) scene.add(Sprite{blast, Play::once}, {.layer = units, .at = {20, 50}});
        if (frame == 5) scene.add(Sprite{blast, Play::once}, {.layer = units, .at = {70, 50}});
        left += letter_at(20, 45);
        right += letter_at(70, 45);
        scene.update(50ms);
    }
    EXPECT_EQ(left, "0123456789gggggg");
    EXPECT_EQ(right, "ggggg0123456789g");
}

TEST_F(Story, TheQueueEndsWithTheMapAlone) {
    const Bitmap bare = picture();
    const auto walker = put('W', {.layer = units, .at = {80, 60}});
    put('t', {.parent = walker, .sub = 1}, {4, 4});
    scene.add(Sprite{film("storm", 90ms), Play::once}, {.layer = air, .follow = walker});
    scene.spawn(Sprite{block('o', {2, 2})}, {.layer = units, .at = {20, 60}}, shell, TaskId{walker}, blast);
    scene.update(100ms);
    EXPECT_EQ(letter_at(50, 39), 'o');
    scene.update(360ms);
    EXPECT_EQ(letter_at(80, 55), '5');
    scene.update(240ms);
    EXPECT_EQ(scene.size(), 1U);
    EXPECT_TRUE(scene.alive(map));
    EXPECT_TRUE(picture() == bare);
}

}  // namespace
}  // namespace tierline::test
