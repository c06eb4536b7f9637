// Scenes large enough to take the paths that only crowds take, against plain answers.

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

using Crowd = SceneTest;

/// A list's quads, each with its image's id for a texture.
std::vector<Quad> quads_by_image(const DrawList& list) {
    std::vector<Quad> quads{list.quads().begin(), list.quads().end()};
    for (Quad& quad : quads) quad.texture = list.textures()[quad.texture]->id;
    return quads;
}

TEST_F(Crowd, MoveManySkipsEndedTasksAndRefusesBadInputWhole) {
    const TaskId parent = put('P', {});
    const TaskId child = put('c', {.at = {1, 1}, .parent = parent});
    const std::array<TaskId, 4> tasks{put('A', {}), put('B', {}), TaskId{}, parent};
    scene.end(tasks[1]);
    std::array<Vec3, 4> places{{{1, 2, 3}, {4, 5}, {6, 7}, {8, 9}}};
    EXPECT_TRUE(scene.move_many(tasks, places));
    EXPECT_EQ(std::tuple(at(tasks[0]), at(child)), std::tuple(Vec3{1, 2, 3}, Vec3{9, 10}));

    places[0] = {};
    EXPECT_EQ(scene.move_many(tasks, std::span{places}.first(3)).code(), Code::invalid);
    places[3].z = NAN;
    EXPECT_EQ(scene.move_many(tasks, places).code(), Code::invalid);
    EXPECT_EQ(at(tasks[0]), (Vec3{1, 2, 3}));
    EXPECT_TRUE(scene.move_many({}, {}));

    Status while_drawing;
    scene.add(Painter{[&](Canvas&) { while_drawing = scene.move_many({}, {}); }});
    std::ignore = list();
    EXPECT_EQ(while_drawing.code(), Code::busy);
}

TEST_F(Crowd, PoseManySetsWhatItIsGivenAndRefusesBadInputWhole) {
    std::array<TaskId, 3> sprites{put('A', {}), TaskId{}, put('B', {})};
    const std::array<Vec3, 3> places{{{20, 30}, {}, {60, 20}}};
    std::array headings{Angle::degrees(90), Angle{}, Angle::degrees(45)};
    const std::array<Clip, 2> clips{block('x'), block('y')};
    std::array<std::uint16_t, 3> indices{1, 0, 2};
    const std::array tints{white, white, Color::rgb(0xFF0000)};
    const Poses poses{places, headings, clips, indices, tints};
    EXPECT_EQ(scene.pose_many(sprites, poses), Code::invalid);
    indices[2] = 0;
    EXPECT_EQ(scene.pose_many(std::span{sprites}.first(2), poses), Code::invalid);
    EXPECT_EQ(scene.pose_many(sprites, {.clips = clips}), Code::invalid);
    headings[1] = Angle::degrees(NAN);
    EXPECT_EQ(scene.pose_many(sprites, poses), Code::invalid);
    EXPECT_EQ(at(sprites[0]), Vec3{});

    headings[1] = {};
    EXPECT_TRUE(scene.pose_many(sprites, poses));
    EXPECT_EQ(letters(), "yx") << "the layer sorts by creation";
    EXPECT_EQ(at(sprites[2]), places[2]);
    EXPECT_EQ(scene.sprite(sprites[2])->look().heading, headings[2]);
    EXPECT_EQ(scene.placement(sprites[2]).value_or(Placement{}).tint, tints[2]);
    sprites[1] = scene.add(Group{});
    EXPECT_TRUE(scene.pose_many(sprites, {.places = places, .tints = tints}));
    EXPECT_EQ(scene.pose_many(sprites, poses), Code::wrong_type);
}

/// Sprites that start, stop, come and go, with a plain record of each.
class Marchers : public StageSet {
public:
    explicit Marchers(std::uint64_t seed) : random_(seed) {
        while (tasks_.size() < 1500) add();
    }

    void tick() {
        for (int count = static_cast<int>(random_.below(30)); count > 0; --count) {
            const std::size_t index = random_.below(static_cast<std::uint32_t>(tasks_.size()));
            if (random_.below(4) == 0) {
                scene.end(tasks_[index]);
                add();
            } else {
                marches_[index] = !marches_[index];
            }
        }
        before_ = places_;
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            if (marches_[index]) places_[index] = places_[index] + Vec3{step(), step()};
        }
        if (random_.below(2) == 0) {
            scene.move_many(tasks_, places_);
        } else {
            for (std::size_t index = tasks_.size(); index-- > 0;) scene.move(tasks_[index], places_[index]);
        }
        scene.update(10ms);
    }

    /// The corners of the sprites that show, by their y and then by age.
    [[nodiscard]] std::vector<Vec2> expected() const {
        std::vector<Vec2> corners;
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            const Vec3 at = before_[index] + (places_[index] - before_[index]) * view.between_ticks;
            const bool shows = at.x > -5 && at.x < 105 && at.y > 0 && at.y < 110;
            if (shows && scene.alive(tasks_[index])) corners.push_back({at.x - 5, at.y - 10});
        }
        std::ranges::stable_sort(corners, {}, &Vec2::y);
        return corners;
    }

private:
    float step() { return static_cast<float>(random_.below(5)) * 4 - 8; }
    void add() {
        places_.push_back(
            {static_cast<float>(random_.below(300)) - 100, static_cast<float>(random_.below(75)) * 4 - 100});
        marches_.push_back(random_.below(2) == 0);
        tasks_.push_back(scene.add(Sprite{clip_}, {.layer = air, .at = places_.back()}));
    }

    Random random_;
    Clip clip_ = block('A');
    std::vector<TaskId> tasks_;
    std::vector<Vec3> places_, before_;
    std::vector<bool> marches_;
};

TEST(CrowdProperty, SpritesThatStartAndStopAreListedAsAPlainSortListsThem) {
    check_property(4, 100, [] {
        Marchers crowd{*any_seed()};
        for (int tick = 0; tick < 120; ++tick) {
            crowd.tick();
            crowd.view.between_ticks = tick % 3 == 0 ? 0.5F : 1;
            const DrawList list = crowd.list();
            std::vector<Vec2> corners;
            for (const Quad& quad : list.quads())
                corners.push_back({static_cast<float>(quad.transform.x), static_cast<float>(quad.transform.y)});
            RC_ASSERT(corners == crowd.expected());
            RC_ASSERT(crowd.scene.stats().visited < corners.size() * 2);
        }
    });
}

TEST(CrowdProperty, SpritesThatDifferInOneThingDoNotShareTheirQuads) {
    struct OwnDraw : Sprite {
        static void draw(Canvas& /*canvas*/) {}
    };
    check_property(30, 100, [] {
        Random random{*any_seed()};
        StageSet set;
        const std::array sides{set.film("ab", 30ms), set.film("cd", 30ms), set.film("ef", 30ms)};
        const Clip turning = *Clip::facing(sides, Facings::mirrored);
        const std::array clips{turning, *(*sides[0].with_shadow(set.block('s'))).with_team_mask(sides[1]),
                               set.film("xyz", 20ms)};
        const auto rarely = [&](auto rare, auto usual) { return random.below(5) == 0 ? rare : usual; };
        const Layer staged = set.scene.add_layer("staged");
        for (int index = 0; index < 300; ++index) {
            const Look look{.team = rarely(ink('t'), Color{}),
                            .heading = Angle::degrees(rarely(180.F, 0.F)),
                            .scale = {rarely(-1.5F, 1.F), rarely(2.F, 1.F)},
                            .rotation = Angle::degrees(rarely(40.F, 0.F)),
                            .offset = {rarely(3.3F, 0.F), rarely(-7.F, 0.F)},
                            .altitude = rarely(9.F, 0.F),
                            .blend = rarely(Blend::additive, Blend::normal),
                            .filter = rarely(std::optional{Filter::linear}, std::optional<Filter>{})};
            const Sprite sprite{clips[random.below(3)], rarely(Play::ping_pong, Play::loop), look};
            Placement placement{.layer = set.air,
                                .at = {random.between(-20, 120), random.between(-20, 120)},
                                .tint = rarely(Color{1, 1, 1, 1}, white)};
            set.scene.add(Sprite{sprite}, placement);
            placement.layer = staged;
            set.scene.add(OwnDraw{sprite}, placement);
            if (index % 100 == 99) set.scene.update(35ms);
        }
        set.view.zoom = rarely(0.7F, 1.F);
        set.view.layers = {set.air};
        const std::vector<Quad> shared = quads_by_image(set.list());
        set.view.layers = {staged};
        RC_ASSERT(shared.size() > 100U);
        RC_ASSERT(shared == quads_by_image(set.list()));
    });
}

TEST_F(Crowd, APickAsksOnlyTheTasksNearItsPixelToDraw) {
    int draws = 0;
    std::vector<TaskId> tasks;
    for (int x = 5; x < 100; x += 10) {
        const auto paint = [&](Canvas& canvas) {
            ++draws;
            canvas.fill({-3, -3, 6, 6}, white);
        };
        tasks.push_back(scene.add(Painter{paint}, {.layer = air, .at = {static_cast<float>(x), 50}}));
        scene.set_bounds(tasks.back(), {-3, -3, 6, 6});
    }
    EXPECT_EQ(scene.pick(view, {35, 50}), tasks[3]);
    EXPECT_EQ(draws, 1);
}

TEST_F(Crowd, BetweenTicksVisitsNoMoverThatIsFarFromTheView) {
    for (int index = 0; index < 1000; ++index) scene.move(put('F', {.layer = air, .at = {900, 900}}), {910, 900});
    scene.move(put('A', {.layer = air, .at = {-300, 50}}), {400, 50});
    scene.update(10ms);
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "A");
    EXPECT_EQ(scene.stats().visited, 1U);
}

TEST_F(Crowd, ManyChildrenOfOneParentGoBySubAndThenByAge) {
    const TaskId parent = put('P', {.layer = air, .at = {50, 50}});
    const std::array clips{Clip{block('a')}, Clip{block('b')}, Clip{block('c')}, Clip{block('d')}};
    for (std::size_t index = 0; index < 3000; ++index) {
        const std::size_t kind = index % 3 == 0 ? 0 : 1 + (index % 3 == 1 ? 2 : index / 1500);
        scene.add(Sprite{clips[kind]}, {.parent = parent, .sub = std::array<std::int16_t, 3>{-1, 5, 0}[index % 3]});
    }
    EXPECT_EQ(letters(),
              std::string(1000, 'a') + "P" + std::string(500, 'b') + std::string(500, 'c') + std::string(1000, 'd'));
}

TEST_F(Crowd, AFormerFollowerMovesWithItsParentAgain) {
    const TaskId parent = put('P', {});
    const TaskId target = put('T', {.at = {50, 0}});
    scene.move(parent, {1, 0});
    const TaskId child = put('c', {.parent = parent, .follow = target});
    scene.end(target);
    scene.move(parent, {101, 0});
    EXPECT_EQ(at(child), (Vec3{150, 0}));
}

using CrowdOfBoxes = IsometricTest;

TEST_F(CrowdOfBoxes, APickAgreesWithThePictureInsideALargeCycle) {
    Random random{3};
    std::vector<TaskId> tasks;
    for (std::uint32_t number = 0; number < 700; ++number) {
        const Vec3 size{random.between(4, 120), random.between(4, 120), random.between(4, 60)};
        const Size picture{static_cast<int>(size.x + size.y), static_cast<int>((size.x + size.y) / 2 + size.z)};
        Frame frame = Frame::whole(*assets.add_image(Bitmap{picture, Color::rgb(number)}));
        frame.pivot = {size.y, size.z};
        const Vec3 at{random.between(0, 600), random.between(0, 600)};
        tasks.push_back(scene.add(Sprite{frame}, {.layer = units, .at = at, .box = Box{{}, size}}));
    }
    view = {.viewport = {0, 0, 700, 400}, .centre = {0, 300}};
    const Bitmap drawn = picture();
    for (int y = 50; y < 400; y += 37) {
        for (int x = 150; x < 550; x += 23) {
            const Color color = drawn.at(x, y);
            if (color.r != 0) continue;
            EXPECT_EQ(scene.pick(view, {static_cast<float>(x), static_cast<float>(y)}), tasks[color.g * 256U + color.b])
                << x << ", " << y;
        }
    }
}

TEST_F(CrowdOfBoxes, EachViewIsACutOutOfTheWholePicture) {
    Random random{7};
    char letter = 0;
    const auto add = [&](Size size, Vec2 pivot, std::optional<Box> box) {
        Frame frame = block(++letter, size);
        frame.pivot = pivot;
        const Vec3 at{static_cast<float>(random.below(120) * 2), static_cast<float>(random.below(120) * 2)};
        scene.add(Sprite{frame}, {.layer = units, .at = at, .box = box});
    };
    for (int pair = 0; pair < 8; ++pair) {
        add({90, 70}, {10, 25}, Box{{}, {80, 10, 25}});
        add({90, 70}, {80, 25}, Box{{}, {10, 80, 25}});
    }
    for (int unit = 0; unit < 90; ++unit) add({20, 30}, {10, 26}, {});
    view = {.viewport = {0, 0, 800, 400}, .centre = {0, 120}};
    const Bitmap whole = picture();

    for (int x = -150; x <= 150; x += 6) {
        view = {.viewport = {0, 0, 100, 80}, .centre = {static_cast<float>(x), 120}};
        const Bitmap part = picture();
        int differing = 0;
        for (int row = 0; row < 80; ++row) {
            for (int column = 0; column < 100; ++column)
                differing += part.at(column, row) != whole.at(350 + x + column, 160 + row) ? 1 : 0;
        }
        EXPECT_EQ(differing, 0) << "at " << x;
    }
}

}  // namespace
}  // namespace tierline::test
