// A task is any type with some of these members. This one is a shield whose sparks circle a unit: each spark sorts on
// its own, so they pass behind the unit and come round in front. The picture goes to shield.png.

#include <iostream>

#include <tierline/cpu_renderer.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/scene.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

struct Shield {
    float strength = 1;

    void update(Duration dt) { strength -= to_seconds(dt) / 2; }
    [[nodiscard]] bool finished() const { return strength <= 0; }

    /// Out of view, it is not asked to draw.
    [[nodiscard]] static Rect bounds() { return {-24, -34, 48, 32}; }
    void draw(Canvas& canvas) const {
        for (int spark = 0; spark < 12; ++spark) {
            const float degrees = to_seconds(canvas.age()) * 90 + static_cast<float>(spark) * 30;
            const Vec2 way = Angle::degrees(degrees).direction();
            const Vec3 at = canvas.position() + Vec3{way.x * 20, way.y * 12, 18};
            const Vec2 centre = canvas.offset_of(at);
            canvas.begin_part(at);
            canvas.fill({centre.x - 3, centre.y - 3, 6, 6}, Color::rgb(0x80E0FF).faded(strength));
        }
    }

    static void on_retire(Scene& /*scene*/, const Scene::Retirement& why) {
        if (why.reason == Reason::finished)
            std::cout << "the shield broke at " << why.last.at.x << ", " << why.last.at.y << '\n';
    }
};

}  // namespace

int main() {
    Assets assets;
    Scene scene{assets};
    scene.add_layer("units", Sort::by_y);
    const Frame body{*assets.add_image(Bitmap{{16, 40}, Color::rgb(0xE05A28)}), {0, 0, 16, 40}, {8, 40}};
    const auto unit = scene.add(Sprite{body}, {.at = {60, 70}});
    scene.add(Shield{}, {.parent = unit});

    scene.update(100ms);
    DrawList list;
    scene.draw({.viewport = {0, 0, 240, 200}, .centre = {60, 50}, .zoom = 3}, list);
    Bitmap picture{{240, 200}};
    CpuRenderer{}.render(list, Surface::of(picture), {.clear = Color::rgb(0x203028)});

    scene.update(2s);
    return save_png(picture, "shield.png") ? 0 : 1;
}
