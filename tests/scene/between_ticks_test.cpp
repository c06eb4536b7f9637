// A view between two ticks shows the world as it was at that instant.

#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/property.hpp"
#include "support/store_check.hpp"

namespace tierline::test {
namespace {

/// Counts its draws and its destruction, and lives for 50 ms.
template <bool Lingers>
struct Glint {
    std::shared_ptr<int> draws;
    [[nodiscard]] static Duration lifetime() { return 50ms; }
    void draw(Canvas& canvas) const {
        ++*draws;
        canvas.fill({10, 10, 2, 2}, ink('g'));
    }
};

}  // namespace
}  // namespace tierline::test

template <>
inline constexpr bool tierline::lingers<tierline::test::Glint<true>> = true;

namespace tierline::test {
namespace {

/// Drives right by 100 units a second.
struct Driver : Sprite {
    using Sprite::Sprite;
    static void update(Self self, Duration dt) {
        self.scene().move(self, self.scene().placement(self).value_or(Placement{}).at + Vec3{100 * to_seconds(dt)});
    }
};

struct BetweenTicks : SceneTest {
    /// What shows after each tenth of the tick, from its start.
    std::string timeline() {
        std::string text;
        for (int tenth = 0; tenth < 10; ++tenth) {
            view.between_ticks = static_cast<float>(tenth) / 10;
            text += letters() + ",";
            EXPECT_EQ(store_fault(scene), "");
        }
        return text;
    }
    double shown_x(float share, std::size_t quad = 0) {
        view.between_ticks = share;
        return list().quads()[quad].transform.x + 5;
    }
    const Placement middle{.at = {50, 50}};
};

TEST_F(BetweenTicks, AShellFliesAllTheWayAndItsBlastTakesOverAsItLands) {
    const auto blast = [&](Self self, TaskId) { put('B', {.at = self.position()}); };
    scene.add(Projectile{Sprite{block('s')}, {75, 50}, {.speed = 1000}, blast}, {.at = {10, 50}});
    scene.update(100ms);
    EXPECT_EQ(timeline(), "s,s,s,s,s,s,s,B,B,B,");
    EXPECT_NEAR(shown_x(0.6F), 70, 1e-3);
    scene.update(100ms);
    EXPECT_EQ(timeline(), "B,B,B,B,B,B,B,B,B,B,");
}

TEST_F(BetweenTicks, AShellThatATimerFiresFliesFromThatMoment) {
    const auto blast = [&](Self self, TaskId) { put('B', {.at = self.position()}); };
    scene.after(scene.add(Group{}), 15ms,
                [&] { scene.add(Projectile{Sprite{block('s')}, {60, 50}, {.speed = 1000}, blast}, {.at = {10, 50}}); });
    scene.update(100ms);
    EXPECT_NEAR(shown_x(0.4F), 35, 1e-3);
    EXPECT_EQ(shown_x(0.9F), 60);
    scene.update(100ms);
    EXPECT_EQ(timeline(), "B,B,B,B,B,B,B,B,B,B,");
}

TEST_F(BetweenTicks, ATaskKeepsItsPaceUntilItEndsAndItsFollowerNeverGoesBack) {
    const TaskId blast = scene.add(Sprite{film("b", 50ms), Play::once}, {.at = {10, 50}});
    put('f', {.follow = blast});
    const TaskId flash = scene.add(Sprite{film("m", 50ms), Play::once}, {.parent = scene.add(Driver{}, middle)});
    put('g', {.layer = air, .follow = flash});
    scene.move(blast, {50, 50});
    scene.update(100ms);
    EXPECT_EQ(std::tuple(shown_x(0.25F), shown_x(0.25F, 1), shown_x(0.75F)), std::tuple(20, 20, 40));
    EXPECT_LE(shown_x(0.25F, 3), shown_x(0.75F, 1));
}

TEST_F(BetweenTicks, AChangeBetweenUpdatesLeavesTheRestOfTheHistory) {
    const TaskId unit = put('a', middle);
    scene.after(unit, 35ms, [&] { scene.set_clip(unit, block('b')); });
    scene.after(unit, 65ms, [&] { scene.set_visible(unit, false); });
    scene.update(100ms);
    scene.set_look(unit, {.offset = {7, 0}});
    scene.set_depth(unit, 3);
    EXPECT_EQ(timeline(), "a,a,a,a,b,b,b,,,,");
    EXPECT_EQ(shown_x(0), 57);
}

TEST_F(BetweenTicks, AHookMayLookAtTheSceneThatItsTaskHasLeft) {
    struct Mover : Sprite {
        StageSet* set;
        void on_retire(Scene& /*owner*/, const Scene::Retirement& /*why*/) const {
            const TaskId wreck = set->put('W', {.at = {80, 50}});
            EXPECT_EQ(set->scene.pick(set->view, {80, 45}), wreck);
        }
    };
    const TaskId mover = scene.add(Mover{Sprite{block('M')}, this}, {.at = {10, 50}});
    scene.run(mover, move_to, Vec3{40, 50}, Duration{60ms}, Ease::linear);
    scene.update(100ms);
    view.between_ticks = 0.3F;
    scene.end(mover);
    EXPECT_EQ(shown_x(0.3F), 80);
    EXPECT_EQ(store_fault(scene), "");
}

TEST_F(BetweenTicks, AClipShowsItsLastFrameAndWhatItsHookAddsLeavesNoGap) {
    struct Dying : Sprite {
        Frame corpse;
        void on_retire(Scene& owner, const Scene::Retirement& why) const { owner.add(Sprite{corpse}, why.last); }
    };
    scene.add(Dying{Sprite{film("abc", 20ms), Play::once}, block('X')}, middle);
    scene.update(100ms);
    EXPECT_EQ(timeline(), "a,a,b,b,c,c,X,X,X,X,");
}

TEST_F(BetweenTicks, WhatAnUpdateDoesHappensAsTheTickEnds) {
    struct Gunner : Sprite {
        StageSet* set;
        void update(Self self, Duration /*dt*/) const {
            set->put('f', {.at = {60, 50}});
            set->scene.set_clip(self, set->block('x'));
            set->scene.teleport(self, {90, 50});
            self.end();
        }
    };
    scene.add(Gunner{Sprite{block('G')}, this}, middle);
    scene.update(100ms);
    EXPECT_EQ(timeline(), "G,G,G,G,G,G,G,G,G,G,");
    EXPECT_EQ(shown_x(0.9F), 50);
    view.between_ticks = 1;
    EXPECT_EQ(letters(), "f");
}

TEST_F(BetweenTicks, WhatTheGameDoesBetweenUpdatesShowsAtOnce) {
    const TaskId unit = put('U', middle);
    scene.add(Sprite{film("f", 90ms), Play::once}, {.parent = unit});
    const TaskId flag = put('a', middle);
    scene.after(flag, 50ms, [&] { scene.set_clip(flag, block('b')); });
    scene.add(Sprite{film("z", 90ms), Play::once}, middle);
    scene.update(100ms);
    view.between_ticks = 0.25F;
    EXPECT_EQ(letters(), "Ufaz");
    scene.end(unit);
    scene.set_clip(flag, block('c'));
    put('N', middle);
    EXPECT_EQ(letters(), "czN");
    scene.clear();
    EXPECT_EQ(letters(), "");
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(BetweenTicks, ATaskThatHasEndedIsSeenButNotPickedOrCounted) {
    const TaskId under = put('U', middle);
    const TaskId blast = scene.add(Sprite{film("b", 90ms), Play::once}, middle);
    scene.update(100ms);
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "Ub");
    EXPECT_EQ(scene.pick(view, {50, 45}), under);
    EXPECT_FALSE(scene.alive(blast));
    EXPECT_EQ(scene.size(), 1U);
}

TEST_F(BetweenTicks, AGamesOwnTaskShowsUntilItEndsButOnlyOneThatLingersIsCalledAfterThat) {
    const auto plain = std::make_shared<int>();
    const auto lingering = std::make_shared<int>();
    scene.add(Glint<false>{plain});
    scene.add(Glint<true>{lingering});
    scene.update(100ms);
    EXPECT_EQ(timeline(), "gg,gg,gg,gg,gg,,,,,,");
    EXPECT_EQ(std::tuple(*plain, plain.use_count(), *lingering, lingering.use_count()), std::tuple(1, 1, 5, 2));
    scene.update(100ms);
    EXPECT_EQ(lingering.use_count(), 1);
}

TEST_F(BetweenTicks, ADrawIsNotCalledOnceTheGameHasLetGoOfWhatItReads) {
    auto art = std::make_unique<Frame>(block('F'));
    const auto paint = [&](Canvas& canvas) {
        ASSERT_NE(art, nullptr);
        const std::array corners{Vec2{0, 0}, Vec2{9, 0}, Vec2{0, 9}};
        canvas.draw(*art);
        canvas.draw(Clip{*art}, {}, {.offset = {-20, 0}});
        canvas.place(*art, {.x = 20});
        canvas.line({-9, 9}, {9, 20}, 2, ink('l'));
        canvas.polygon(corners, {.color = ink('p'), .filled = true});
        canvas.circle({0, -30}, 8, {.color = ink('c')});
        canvas.light(white, 30);
    };
    const TaskId task = scene.add(Painter{paint}, middle);
    view.ambient = Color::rgb(0x404040);
    view.between_ticks = 0.5F;
    const Bitmap alive = picture();
    scene.after(scene.add(Group{}), 70ms, [&] {
        art.reset();
        scene.end(task);
    });
    scene.update(100ms);
    EXPECT_TRUE(picture() == alive);
    view.between_ticks = 0.8F;
    EXPECT_FALSE(picture() == alive);
}

TEST_F(BetweenTicks, WhatADrawShowedToOnePlayerIsNotRepeatedForAnother) {
    const Fog fog = *Fog::make(assets, {.area = {0, 0, 100, 100}, .unseen = {}});
    const auto secret = [](Canvas& canvas) {
        if (canvas.in_sight(canvas.position())) canvas.fill({0, 0, 4, 4}, ink('s'));
    };
    const TaskId task = scene.add(Painter{secret}, middle);
    view.between_ticks = 0.5F;
    EXPECT_EQ(letters(), "s");
    scene.after(scene.add(Group{}), 70ms, [&] { scene.end(task); });
    scene.update(100ms);
    EXPECT_EQ(letters(), "s");
    view.fog = &fog;
    EXPECT_EQ(letters().find('s'), std::string::npos);
}

TEST_F(BetweenTicks, TilesAndAClassDerivedFromAStockTaskShowUntilTheyEnd) {
    struct Wreck : Decal {
        std::shared_ptr<int> owned;
    };
    const auto owned = std::make_shared<int>();
    const TaskId level = scene.add(Group{});
    TileLayer tiles{{}, TileSet{{{}, {block('T', {32, 32})}}}};
    tiles.set({1, 1}, {1});
    scene.add(std::move(tiles), {.parent = level});
    scene.add(Wreck{Decal{film("abcd", 20ms)}, owned}, {.at = {50, 50}, .parent = level});
    scene.after(scene.add(Group{}), 65ms, [&] { scene.end(level); });
    scene.update(100ms);
    EXPECT_EQ(owned.use_count(), 1);
    EXPECT_EQ(timeline(), "Ta,Ta,Tb,Tb,Tc,Tc,Td,,,,");
}

TEST_F(BetweenTicks, AnUpdateOfNoTimeChangesNoView) {
    scene.add(Driver{block('T')}, {.at = {10, 50}});
    scene.add(Sprite{film("ab", 30ms), Play::once}, middle);
    scene.update(100ms);
    const std::string before = timeline();
    bool ran = false;
    scene.after(scene.add(Group{}), 0ms, [&] { ran = true; });
    for (int frame = 0; frame < 3; ++frame) scene.update(0ms);
    EXPECT_TRUE(ran);
    EXPECT_EQ(timeline(), before);
    EXPECT_EQ(shown_x(0.25F), 12.5);
}

TEST_F(BetweenTicks, ChildrenAndFollowersThatAreMovedAfterTheUpdateStayOnTheirTank) {
    const TaskId tank = scene.add(Driver{block('T')}, {.at = {10, 50}});
    const TaskId turret = put('t', {.parent = tank});
    put('b', {.at = {2, 0}, .parent = turret});
    const TaskId flag = put('f', {.follow = tank});
    for (const float start : {10.F, 20.F, 30.F}) {
        scene.update(100ms);
        scene.move(turret, {0, -start / 10});
        scene.move(flag, {0, start / 10});
        const double x = start + 2.5;
        EXPECT_EQ(std::tuple(shown_x(0.25F, 1), shown_x(0.25F, 2), shown_x(0.25F, 3)), std::tuple(x, x + 2, x));
    }
}

TEST_F(BetweenTicks, OnlyATasksOwnUpdateCanBeDatedBack) {
    const TaskId unit = put('U', middle);
    Status in_a_timer;
    scene.after(unit, 1ms, [&](Self self) { in_a_timer = self.date_back(1ms); });
    scene.update(2ms);
    EXPECT_EQ(in_a_timer, Code::invalid);
    EXPECT_EQ(Self(scene, unit).date_back(1ms), Code::invalid);
}

/// A world in which things happen at odd times, and move in straight lines.
class TickStory : public StageSet {
public:
    TickStory(const std::vector<std::uint64_t>& seeds, bool isometric)
        : StageSet(isometric ? Projection::isometric() : Projection::top_down()) {
        view = {.viewport = {0, 0, 2000, 2000}};
        for (int driver = 0; driver < 2; ++driver) {
            scenery_.push_back(scene.add(Driver{clip_}, {.layer = air, .at = {0, 41.F * static_cast<float>(driver)}}));
        }
        for (const std::uint64_t seed : seeds) {
            Random random{seed};
            scene.after(stage_, random.below(300) * 1ms + 137'000ns, [this, random] { act(random); });
        }
    }

    /// Each quad's place, tint and image.
    [[nodiscard]] std::vector<double> shown() const {
        std::vector<double> numbers;
        const DrawList drawn = list();
        for (const Quad& quad : drawn.quads()) {
            const double image = quad.texture == Quad::solid ? 0 : drawn.textures()[quad.texture]->id;
            numbers.insert(numbers.end(), {quad.transform.x * 100, quad.transform.y * 100, 1.0 * quad.tint.r,
                                           1.0 * quad.tint.a, image * 100});
        }
        return numbers;
    }

private:
    void act(Random random) {
        const auto one_of = [&](const std::vector<TaskId>& tasks) {
            return tasks.empty() ? TaskId{} : tasks[random.below(static_cast<std::uint32_t>(tasks.size()))];
        };
        const Vec3 point{random.between(-90, 90), random.between(-90, 90), 0};
        const Duration time = random.below(150) * 1ms + 311'000ns;
        const TaskId still = one_of(still_);
        const Placement on_something{.at = point, .parent = one_of(random.below(2) == 0 ? still_ : scenery_)};
        const Placement alone{.layer = air, .at = point};
        switch (random.below(17)) {
            case 0: still_.push_back(scene.add(Sprite{clip_}, on_something)); break;
            case 1: still_.push_back(scene.add(Sprite{clip_}, {.at = point, .parent = army_})); break;
            case 2: scene.add(Sprite{clip_, Play::once}, on_something); break;
            case 3: scene.add(Decal{clip_, {.lifetime = time, .fade = time}}, on_something); break;
            case 4:
                scene.add(Emitter{{.clip = clip_, .burst = 2, .life = {0.03F, 0.2F}, .speed = {9, 90}}}, alone);
                break;
            case 5:
                scene.add(Beam{still, one_of(scenery_), {.lifetime = time, .segment = 1e3F}}, {.layer = ground});
                break;
            case 6: scene.spawn(Sprite{clip_}, alone, fly_to, Target{point * -1}, Flight{.speed = 900}); break;
            case 7: scene.add(Projectile{Sprite{clip_}, point * -1, {.speed = 900}}, alone); break;
            case 8:
                scenery_.push_back(scene.add(Sprite{clip_}, {.at = point, .parent = one_of(scenery_)}));
                scene.run(scenery_.back(), move_to, point * -1, time, Ease::linear);
                scene.run(scenery_.back(), tint_to, Color{200, 200, 200, 200}, time / 2, Ease::linear);
                break;
            case 9: scene.end(still); break;
            case 10: scene.teleport(still, point); break;
            case 11: scene.set_clip(still, other_clip_); break;
            case 12: scene.set_tint(still, white.faded(random.between(0.5F, 1))); break;
            case 13: scene.set_visible(still, random.below(2) == 0); break;
            case 14: scene.set_layer(still, random.below(2) == 0 ? ground : air); break;
            case 15: scene.set_look(still, {.offset = {point.x, 0}}); break;
            default:
                scene.set_sub(still, -1);
                scene.add(Sprite{clip_}, {.layer = air, .at = point, .follow = one_of(roots_)});
                roots_.push_back(scene.add(Sprite{clip_, Play::once}, alone));
                if (!std::exchange(slowed_, true)) scene.set_speed(army_, 0.25);
        }
    }

    Clip clip_ = film("abc", 23ms);
    Clip other_clip_ = film("xy", 17ms);
    TaskId stage_ = scene.add(Group{});
    TaskId army_ = scene.add(Group{}, {.layer = air});
    bool slowed_ = false;
    /// Only those that do not move by themselves are ended: one that ends before its update has not moved in that tick.
    std::vector<TaskId> still_, scenery_, roots_;
};

TEST(BetweenTicksProperty, AViewEqualsOneOfASceneThatWasSteppedToItsInstant) {
    check_property(300, 80, [] {
        const std::vector<std::uint64_t> seeds = draw_seeds();
        const bool isometric = *rc::gen::arbitrary<bool>();
        const int ticks = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 4));
        const int percent = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, 100));
        TickStory ticking{seeds, isometric};
        TickStory stepped{seeds, isometric};
        for (int tick = 0; tick < ticks; ++tick) {
            ticking.scene.update(100ms);
            stepped.scene.update(100ms);
        }
        ticking.scene.update(100ms);
        stepped.scene.update(percent * 1ms);

        const std::vector<double> at_its_end = ticking.shown();
        ticking.view.between_ticks = static_cast<float>(percent) / 100;
        const std::vector<double> between = ticking.shown();
        const std::vector<double> wanted = stepped.shown();
        RC_ASSERT(between.size() == wanted.size());
        // A hundredth of a pixel, and two levels of a tint that has been mixed and inherited.
        for (std::size_t at = 0; at < wanted.size(); ++at)
            RC_ASSERT(std::abs(between[at] - wanted[at]) <= (at % 5 < 2 ? 1 : 2));

        RC_ASSERT(store_fault(ticking.scene) == "");
        ticking.view.between_ticks = 1;
        RC_ASSERT(ticking.shown() == at_its_end);
    });
}

}  // namespace
}  // namespace tierline::test
