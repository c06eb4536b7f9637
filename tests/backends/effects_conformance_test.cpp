// The lists that a scene makes for each of its picture effects.

#include <array>
#include <functional>

#include <tierline/lights.hpp>
#include <tierline/retouches.hpp>
#include <tierline/scars.hpp>
#include <tierline/shapes.hpp>

#include "backends/conformance.hpp"

namespace tierline::test {
namespace {

/// A tank with a turret, part of it behind a keep.
struct Skirmish {
    explicit Skirmish(Assets& assets) : scene(assets) {}

    [[nodiscard]] Frame art(Size size, unsigned seed) const {
        return Frame::whole(*scene.assets().add_image(noise(size, seed)));
    }

    Scene scene;
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer units = scene.add_layer("units");
    TaskId grass = scene.add(Sprite{art({100, 70}, 2)}, {.layer = ground, .at = {60, 45}});
    TaskId tank = scene.add(Sprite{art({30, 20}, 3), {.team = red}}, {.layer = units, .at = {55, 36}});
    TaskId turret = scene.add(Sprite{art({12, 20}, 4)}, {.at = {2, 0, 8}, .parent = tank});
    TaskId keep = scene.add(Sprite{art({40, 40}, 5)}, {.layer = units, .at = {76, 44}});
    View view{.viewport = {0, 0, 120, 90}, .centre = {60, 45}};
};

struct Zone {
    static void draw(Canvas& canvas) {
        const std::array<Vec2, 5> corners{{{5, 5}, {60, 12}, {30, 30}, {50, 70}, {8, 50}}};
        canvas.polygon(corners, {.color = amber, .filled = true});
        canvas.path(corners, {.width = 3, .dash = 7, .gap = 4});
        canvas.arc({90, 60}, 20, {}, Angle::degrees(200), {.color = green, .width = 5});
    }
};

struct PictureEffect {
    const char* name;
    std::function<void(Skirmish&)> add;
};

const std::array<PictureEffect, 10> effects{{
    {"silhouettes",
     [](Skirmish& set) {
         set.scene.set_cover(set.tank, CoverRole::shows_through);
         set.scene.set_cover(set.keep, CoverRole::hides);
     }},
    {"flash", [](Skirmish& set) { set.scene.add(Flash{{.color = amber}}, {.parent = set.tank}); }},
    {"outline", [](Skirmish& set) { set.scene.add(Outline{{.color = green, .width = 2}}, {.parent = set.tank}); }},
    {"translucent outline",
     [](Skirmish& set) { set.scene.add(Outline{{.color = amber, .width = 3}}, {.parent = set.tank}); }},
    {"fade", [](Skirmish& set) { set.scene.add(Fade{{.from = 0.6F}}, {.parent = set.tank}); }},
    {"lights",
     [](Skirmish& set) {
         set.view.ambient = slate;
         set.scene.add(Light{{.color = amber, .radius = 60}}, {.parent = set.keep});
         set.scene.add(Light{{.radius = 90, .cone = Angle::degrees(120), .heading = Angle::degrees(150)}},
                       {.parent = set.tank});
     }},
    {"glow",
     [](Skirmish& set) {
         set.view.ambient = slate;
         set.scene.set_glows(set.tank, true);
     }},
    {"scars", [](Skirmish& set) { add_scar(set.scene, set.scene.add(ScarLayer{}), set.art({20, 20}, 6), {25, 60}); }},
    {"shapes",
     [](Skirmish& set) {
         set.scene.add(Zone{});
         set.scene.add(Ring{30}, {.parent = set.tank});
     }},
    {"mip levels",
     [](Skirmish& set) {
         set.view.zoom = 0.25F;
         set.view.centre = {58, 43};
         set.view.filter = Filter::mipmap;
         set.scene.set_clip(set.grass, set.art({96, 64}, 7));
         set.scene.end(set.tank);
     }},
}};

TEST_P(Conformance, ShowsEachEffectOfAScene) {
    open();
    for (const PictureEffect& effect : effects) {
        Skirmish set{assets};
        list.clear();
        set.scene.draw(set.view, list);
        const Bitmap without = reference(list, size, slate);
        effect.add(set);
        // From the second frame on, copies lie in shared pages, and scratch targets are used again.
        for (int frame = 0; frame < 3; ++frame) {
            list.clear();
            set.scene.draw(set.view, list);
            const Bitmap drawn = draw();
            const Bitmap expected = reference(list, size, slate);
            EXPECT_NE(expected, without) << effect.name;
            EXPECT_TRUE(matches(drawn, expected, tolerance(4))) << effect.name << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace tierline::test
