// 10,000 animated units all move. The same calls are made through the C API, and in C++.

#include <array>
#include <vector>

#include <tierline/tierline.h>
#include <tierline/formats/sheet.hpp>
#include <tierline/random.hpp>
#include <tierline/scene.hpp>

#include "pictures.hpp"
#include "report.hpp"

namespace bench::in_c {
namespace {

using namespace tierline;
using namespace std::chrono_literals;

constexpr int count = 10'000, side = 32, frames = 8;
constexpr Size screen{1920, 1080};

struct Work {
    Work() {
        for (Bitmap& frame : art) {
            frame = Bitmap{{side, side}};
            for (Color& pixel : frame.pixels()) pixel = Color::rgb(random.below(1U << 24U));
        }
        for (int index = 0; index < count; ++index) {
            places.push_back({random.between(0, screen.width), random.between(0, screen.height), 0});
            ages.push_back(random.below(800) / 1000.0);
        }
    }
    void step() {
        for (tl_vec3& place : places) place = {place.x + random.between(-2, 2), place.y + random.between(-2, 2), 0};
    }

    Random random{1};
    std::array<Bitmap, frames> art;
    std::vector<tl_vec3> places;
    std::vector<double> ages;
};

struct InCpp {
    explicit InCpp(const Work& its_work) : work(its_work) {
        const Clip walk = *pack_sheet(assets, work.art)->sequence(0, frames);
        scene.add_layer("units");
        for (const double age : work.ages) units.push_back(scene.add(Sprite{walk}, {.age = from_seconds(age)}));
    }
    void frame() {
        for (std::size_t index = 0; index < units.size(); ++index) {
            const auto [x, y, z] = work.places[index];
            scene.move(units[index], {x, y, z});
        }
        scene.update(16ms);
        list.clear();
        scene.draw({.viewport = {0, 0, screen.width, screen.height}, .centre = {960, 540}}, list);
    }

    const Work& work;
    Assets assets;
    Scene scene{assets};
    std::vector<TaskId> units;
    DrawList list;
};

struct InC {
    explicit InC(const Work& its_work) : work(its_work), units(count) {
        std::vector<tl_color> pixels;
        for (const Bitmap& frame : work.art) {
            for (const auto [r, g, b, a] : frame.pixels()) pixels.push_back({r, g, b, a});
        }
        tl_assets assets;
        tl_sheet sheet;
        tl_clip walk;
        tl_sheet_options grid = tl_default_sheet_options();
        grid.frame_size = {side, side};
        tl_assets_create(nullptr, &assets);
        tl_assets_pack_sheet(assets, {side, side * frames}, pixels.data(), pixels.size(), &grid, &sheet);
        tl_sheet_sequence(sheet, 0, frames, &walk);
        tl_scene_create(assets, nullptr, &scene);
        tl_scene_add_layer(scene, "units", TL_SORT_BY_Y, nullptr);
        tl_draw_list_create(&list);
        tl_placement place = tl_default_placement();
        for (std::size_t index = 0; index < units.size(); ++index) {
            place.age = work.ages[index];
            tl_scene_add_sprite(scene, walk, nullptr, nullptr, &place, &units[index]);
        }
        view.viewport = {0, 0, screen.width, screen.height};
        view.centre = {960, 540};
    }
    InC(const InC&) = delete;
    InC& operator=(const InC&) = delete;
    ~InC() {
        tl_scene_destroy(scene);
        tl_draw_list_destroy(list);
    }

    void frame(bool with_arrays) const {
        if (with_arrays) {
            tl_poses poses = tl_default_poses();
            poses.places = work.places.data();
            poses.places_count = count;
            tl_scene_pose_many(scene, units.data(), count, &poses);
        } else {
            for (std::size_t index = 0; index < units.size(); ++index)
                tl_scene_move(scene, units[index], work.places[index]);
        }
        tl_scene_update(scene, 0.016);
        tl_draw_list_clear(list);
        tl_scene_draw(scene, &view, list);
    }
    [[nodiscard]] Bitmap picture() const {
        Bitmap pixels{screen};
        const tl_color clear = tl_rgb(0);
        const tl_render_options options{&clear};
        tl_cpu_renderer renderer;
        tl_cpu_renderer_create(nullptr, &renderer);
        tl_cpu_renderer_render(renderer, list, pixels.pixels().data(), {screen.width, screen.height}, screen.width * 4,
                               TL_PIXEL_ORDER_RGBA, &options);
        tl_cpu_renderer_destroy(renderer);
        return pixels;
    }

    const Work& work;
    tl_scene scene{};
    std::vector<tl_task> units;
    tl_view view = tl_default_view();
    tl_draw_list list{};
};

void c_cases(Report& report) {
    for (const bool with_arrays : {false, true}) {
        const std::string name = with_arrays ? "army-c-arrays" : "army-c";
        if (!report.wants(name)) continue;
        Work work;
        const InC ours{work};
        InCpp peer{work};
        std::vector<double> ours_ms;
        std::vector<double> peer_ms;
        for (int tick = report.repeats(400); tick > 0; --tick) {
            work.step();
            ours_ms.push_back(processor_milliseconds_of([&] { ours.frame(with_arrays); }));
            peer_ms.push_back(processor_milliseconds_of([&] { peer.frame(); }));
        }
        require(ours.picture() == picture_of(peer.list, screen), name);
        report.add(name, "cpp", median(ours_ms), median(peer_ms));
    }
}

const Suite c_suite{1, c_cases};

}  // namespace
}  // namespace bench::in_c
