// Cost should follow what shows or changed, and not what is alive or once was. Each case times a scene that holds
// something which ought to be free, against the same scene without it. A ratio near 1 or above is right.

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include <tierline/actions.hpp>
#include <tierline/effects.hpp>
#include <tierline/random.hpp>
#include <tierline/scene.hpp>
#include <tierline/tile_layer.hpp>

#include "report.hpp"

namespace bench::frames {
namespace {

using namespace tierline;
using namespace std::chrono_literals;

/// A screen with 2,000 sprites on it.
struct Field {
    Field() { scatter(2000, {}); }

    std::vector<TaskId> scatter(int count, Vec3 corner, TaskId parent = {}) {
        std::vector<TaskId> tasks;
        tasks.reserve(static_cast<std::size_t>(count));
        for (int index = 0; index < count; ++index) {
            const Vec3 at = corner + Vec3{random.between(-960, 960), random.between(-540, 540)};
            tasks.push_back(scene.add(Sprite{clip}, {.layer = layer, .at = at, .parent = parent}));
        }
        return tasks;
    }
    void draw() {
        list.clear();
        scene.draw(view, list);
    }
    void frame() {
        scene.update(16ms);
        draw();
    }

    Assets assets;
    Scene scene{assets};
    Layer layer = scene.add_layer("units");
    Clip clip{Frame::whole(*assets.add_image(Bitmap{{16, 16}, white}))};
    View view{.viewport = {0, 0, 1920, 1080}};
    Random random{1};
    DrawList list;
};

constexpr Vec3 far_away{50'000, 50'000};

/// Sets up a field, with or without the thing at issue, and returns the work to time.
using Arrange = std::function<void()> (*)(Field& field, bool with);

std::function<void()> after_a_spike(Field& field, bool with) {
    const std::vector<TaskId> spike = field.scatter(with ? 500'000 : 0, {});
    field.frame();
    for (const TaskId task : spike) field.scene.end(task);
    for (int frame = 0; frame < 300; ++frame) field.frame();
    return [&] { field.frame(); };
}

std::function<void()> with_an_unused_large_tile(Field& field, bool with) {
    std::vector<Tile> tiles{{}, {field.clip}};
    if (with) tiles.push_back({field.clip, {4096, 4096}});
    TileLayer ground{{.cell_size = {16, 16}}, TileSet{std::move(tiles)}};
    ground.set_block({-256, -256, 512, 512}, std::vector(std::size_t{512} * 512, TileRef{1}));
    field.scene.add(std::move(ground));
    return [&] { field.draw(); };
}

/// Without the beams, each is a task with no bounds that draws one line.
std::function<void()> with_beams_far_away(Field& field, bool with) {
    struct Line {
        static void draw(Canvas& canvas) { canvas.line({}, {1000, 0}, 3, white); }
    };
    const std::vector<TaskId> ends = field.scatter(10'000, far_away);
    for (std::size_t index = 0; index < ends.size(); index += 2) {
        if (with) field.scene.add(Beam{ends[index], ends[index + 1]});
        if (!with) field.scene.add(Line{}, {.at = far_away});
    }
    return [&] { field.draw(); };
}

std::function<void()> pausing_among_many_groups(Field& field, bool with) {
    TaskId group;
    for (int index = 0; index < (with ? 2000 : 1); ++index) {
        group = field.scene.add(Group{});
        field.scene.set_speed(group, 2);
        for (int member = 0; member < 50; ++member) field.scene.spawn(Sprite{}, {.parent = group}, wait, Duration{1h});
    }
    field.frame();
    return [&field, group] {
        for (const float speed : {0.F, 2.F}) field.scene.set_speed(group, speed);
    };
}

std::function<void()> between_ticks_with_movers_far_away(Field& field, bool with) {
    for (const TaskId task : field.scatter(100'000, far_away)) {
        field.scene.move(task, field.scene.position(task).value_or(Vec3{}) + Vec3{1, 1});
    }
    field.scene.update(16ms);
    field.view.between_ticks = with ? 0.5F : 1;
    return [&] { field.draw(); };
}

std::function<void()> picking_in_a_crowd(Field& field, bool with) {
    field.view.viewport = {0, 0, 4000, 4000};
    field.scatter(with ? 100'000 : 0, {0, 1200});
    field.frame();
    return [&] {
        for (int x = 1500; x < 2500; x += 100)
            std::ignore = field.scene.pick(field.view, {static_cast<float>(x), 2000});
    };
}

std::function<void()> with_one_parent(Field& field, bool with) {
    field.scatter(100'000, {}, with ? TaskId{field.scene.add(Sprite{})} : TaskId{});
    return [&] { field.frame(); };
}

void scaling_cases(Report& report) {
    const std::initializer_list<std::pair<std::string, Arrange>> cases{
        {"scaling-spike", after_a_spike},
        {"scaling-large-tile", with_an_unused_large_tile},
        {"scaling-beams", with_beams_far_away},
        {"scaling-pause", pausing_among_many_groups},
        {"scaling-between-ticks", between_ticks_with_movers_far_away},
        {"scaling-pick", picking_in_a_crowd},
        {"scaling-children", with_one_parent}};
    for (const auto& [name, arrange] : cases) {
        if (!report.wants(name)) continue;
        const auto with = std::make_unique<Field>();
        const auto without = std::make_unique<Field>();
        const std::function<void()> ours = arrange(*with, true);
        const std::function<void()> peer = arrange(*without, false);
        report.race(name, {"with", ours, ours}, {{"without", peer, peer}}, 30);
    }
}

const Suite scaling_suite{4, scaling_cases};

}  // namespace
}  // namespace bench::frames
