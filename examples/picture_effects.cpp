// One small picture for each effect of docs/picture-effects.md, and the one of `depth` in docs/draw-order.md.

#include <array>
#include <iostream>
#include <string>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/lights.hpp>
#include <tierline/random.hpp>
#include <tierline/retouches.hpp>
#include <tierline/scars.hpp>
#include <tierline/shapes.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

constexpr Color blue = Color::rgb(0x2673FF), red = Color::rgb(0xFF471A);
constexpr Size picture_size{480, 240};

/// The demo's valley, seen around one point of the ground.
struct Valley {
    explicit Valley(Vec3 middle) : here(middle) { view.centre = scene.projection().project(here) + Vec2{0, -12}; }

    Clip art(const std::string& file, std::string_view clip) {
        return *load_sheet(assets, ART "/" + file + ".json")->clip(clip);
    }
    TaskId add_tank(Vec3 offset, Color team, float degrees = 0) {
        const Look look{.team = team, .heading = Angle::degrees(degrees)};
        const TaskId hull = scene.add(Sprite{art("tank", "hull"), look},
                                      {.layer = field, .at = here + offset, .box = Box{{-12, -12, 0}, {12, 12, 16}}});
        scene.add(Sprite{art("tank", "turret"), look}, {.parent = hull, .sub = 1});
        return hull;
    }
    bool save(const std::string& name) {
        scene.draw(view, list);
        Bitmap picture{picture_size};
        return CpuRenderer{}.render(list, Surface::of(picture), {.clear = black}) && save_png(picture, name + ".png");
    }

    Assets assets;
    Map map = *load_map(assets, ART "/valley.tmx");
    Scene scene{assets, map.projection};
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer field = scene.add_layer("field", Sort::by_box);
    Layer signs = scene.add_layer("signs", Sort::by_creation);
    PlacedMap placed = *add_map(scene, map, {.ground = ground, .sorted = field});
    Vec3 here;
    View view{.viewport = {0, 0, picture_size.width, picture_size.height}, .zoom = 2, .filter = Filter::mipmap};
    DrawList list;
};

constexpr Vec3 meadow{1330, 1640}, by_the_tower{900, 1380};

bool silhouettes() {
    Valley valley{by_the_tower};
    Scene& scene = valley.scene;
    const PlacedMap& placed = valley.placed;
    scene.set_cover(placed.group, CoverRole::hides);
    for (const TaskId tank : {valley.add_tank({-74, -22}, blue, 20), valley.add_tank({-16, -44}, red, 140),
                              valley.add_tank({-116, -30}, blue)}) {
        scene.set_cover(tank, CoverRole::shows_through);
    }
    return valley.save("silhouettes");
}

bool retouches() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const TaskId hit = valley.add_tank({-36, 36}, red);
    const TaskId selected = valley.add_tank({}, blue);
    const TaskId dying = valley.add_tank({36, -36}, red);
    scene.add(Flash{}, {.parent = hit});
    scene.add(Outline{{.color = Color::rgb(0xFFF064), .width = 2}}, {.parent = selected});
    scene.add(Fade{{.over = 150ms, .ends_parent = true}}, {.parent = dying});
    scene.update(75ms);
    return valley.save("retouches");
}

bool lights() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    View& view = valley.view;
    const Layer field = valley.field;
    const TaskId tank = valley.add_tank({-50, 40}, blue, -50);
    const Clip blast = valley.art("blast", "blast");
    const Vec3 where = valley.here + Vec3{58, -20};
    valley.add_tank({4, -34}, red, 120);
    view.ambient = Color::rgb(0x323C6E);
    view.light_over = field;  // the layers above stay unlit
    scene.add(Light{{.radius = 120, .cone = Angle::degrees(60)}}, {.parent = tank});
    const TaskId fire = scene.add(Sprite{blast, Play::once}, {.layer = field, .at = where, .glows = true});
    scene.add(Light{{.color = Color::rgb(0xFFA046), .radius = 80, .flicker = 0.3F}}, {.parent = fire});
    scene.update(250ms);
    return valley.save("lights");
}

bool scars() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const Layer ground = valley.ground;
    const Clip crater = valley.art("sparks", "scorch");
    const Clip wreck = valley.art("tank", "wreck");
    const auto scars = scene.add(ScarLayer{}, {.layer = ground});
    Random random{4};
    for (int count = 0; count < 24; ++count) {
        const Vec3 where = valley.here + Vec3{random.between(-90, 90), random.between(-90, 90)};
        add_scar(scene, scars, crater, where);
    }
    const Vec3 where = valley.here;
    scene.add(Decal{wreck, {.lifetime = 5s, .stays_in = scars}}, {.layer = valley.field, .at = where});
    scene.update(6s);
    return valley.save("scars");
}

struct Plan {
    static void draw(Canvas& canvas) {
        const std::array<Vec2, 4> route{{{0, 0}, {30, -14}, {44, -60}, {84, -70}}};
        const std::array<Vec2, 5> zone{{{-34, 34}, {-70, 16}, {-76, 36}, {-44, 44}, {-28, 76}}};
        canvas.path(route, {.width = 2, .width_in_pixels = true, .dash = 6, .gap = 4, .on_ground = true});
        canvas.polygon(zone, {.color = red.faded(0.5F), .filled = true, .on_ground = true});
        canvas.arc({0, -36}, 7, Angle::degrees(-90), Angle::degrees(250), {.width = 3});
    }
};

bool shapes() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const Layer ground = valley.ground;
    const TaskId tank = valley.add_tank({}, blue);
    scene.add(Ring{44, {.shape = {.color = blue, .width = 3, .width_in_pixels = true}}},
              {.layer = ground, .parent = tank});
    scene.add(Plan{}, {.layer = ground, .parent = tank});
    return valley.save("shapes");
}

bool view_in_an_image() {
    Valley valley{by_the_tower};
    Scene& scene = valley.scene;
    Assets& assets = valley.assets;
    const Layer signs = valley.signs;
    const Projected tower = valley.view.centre + Vec2{0, 4};
    Image portrait = *assets.add_target({30, 30});
    View close{.viewport = {0, 0, 30, 30}, .centre = tower, .zoom = 0.3F, .filter = Filter::mipmap};
    close.layers.set(signs, false);
    scene.draw(close, *portrait.redraw(black));  // again whenever it should change
    const Look large{.scale = {3, 3}, .filter = Filter::nearest};
    scene.add(Sprite{Frame::whole(portrait), large}, {.layer = signs, .at = valley.here + Vec3{24, -48}});
    return valley.save("image");
}

bool mip_levels() {
    Valley valley{{1152, 1152}};
    View& view = valley.view;
    view.zoom = 0.1F;
    view.viewport.width /= 2;
    view.centre.x -= 1200;
    view.filter = Filter::linear;
    valley.scene.draw(view, valley.list);
    view.viewport.x = view.viewport.width;
    view.centre.x += 2400;
    view.filter = Filter::mipmap;
    return valley.save("mipmap");
}

bool depth() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const Layer units = scene.add_layer("units", Sort::by_y);
    const Sprite soldier{valley.art("trooper", "idle"), {.team = blue}};
    valley.view.zoom = 4;
    for (const float side : {-15.F, 15.F}) {
        const Vec3 at = valley.here + Vec3{side, -side};
        scene.add(Sprite{valley.art("tank", "wreck")}, {.layer = units, .at = at});
        scene.add(soldier, {.layer = units, .at = at - Vec3{2, 2}, .depth = side < 0 ? 0.F : 8.F});
    }
    return valley.save("depth");
}

}  // namespace

int main() {
    for (const auto picture : {silhouettes, retouches, lights, scars, shapes, view_in_an_image, mip_levels, depth}) {
        if (!picture()) return 1;
    }
    std::cout << "wrote 8 pictures\n";
}
