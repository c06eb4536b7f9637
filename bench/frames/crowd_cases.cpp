// A game keeps its own units, and moves all of them in each tick. Our move, update and draw are timed against the
// loop that they replace: cull, std::sort, and one quad a unit. Only a tenth of the units are in view, so this case
// shows what a move costs.

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include <tierline/random.hpp>
#include <tierline/scene.hpp>

#include "pictures.hpp"
#include "report.hpp"

namespace bench::frames {
namespace {

using namespace tierline;
using namespace std::chrono_literals;

constexpr int unit_side = 32;
constexpr int clip_frames = 8;
constexpr int unit_kinds = 8;
constexpr Duration crowd_tick = 16ms;
constexpr Duration frame_time = 80ms;
constexpr Size crowd_screen{1920, 1080};
constexpr std::size_t crowd_size = 100'000;
constexpr float part_in_view = 0.1F;

/// The game's own state. Positions are odd eighths of a pixel, so that no rule of rounding can make the two pictures
/// differ.
class Army {
public:
    struct Unit {
        Vec3 at, step;
        int kind;
    };

    Army()
        : width_(std::floor(crowd_screen.width / std::sqrt(part_in_view))),
          height_(std::floor(crowd_screen.height / std::sqrt(part_in_view))) {
        Random random{1};
        const auto whole = [&](float limit) {
            return static_cast<float>(random.below(static_cast<std::uint32_t>(limit)));
        };
        while (units.size() < crowd_size) {
            units.push_back({{whole(width_) + 0.125F, whole(height_) + 0.125F},
                             {whole(17) / 4 - 2, whole(17) / 4 - 2},
                             static_cast<int>(random.below(unit_kinds))});
        }
    }

    void march() {
        for (Unit& unit : units) {
            const Vec3 next = unit.at + unit.step;
            if (next.x < 0 || next.x > width_) unit.step.x *= -1;
            if (next.y < 0 || next.y > height_) unit.step.y *= -1;
            unit.at = unit.at + unit.step;
        }
    }

    std::vector<Unit> units;

private:
    float width_, height_;
};

class ByHand {
public:
    explicit ByHand(Image atlas) : atlas_(std::move(atlas)) {}

    void frame(const Army& army) {
        now_ += crowd_tick;
        list.clear();
        keys_.clear();
        for (std::size_t index = 0; index < army.units.size(); ++index) {
            const Vec3 at = army.units[index].at;
            if (at.x < crowd_screen.width + unit_side / 2.F && at.y < crowd_screen.height + unit_side) {
                keys_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(at.y)} << 32U | index);
            }
        }
        std::sort(keys_.begin(), keys_.end());  // NOLINT(modernize-use-ranges): this is what games write
        const std::uint32_t texture = list.use(atlas_);
        const auto left = static_cast<std::int16_t>(now_ / frame_time % clip_frames * unit_side);
        for (const std::uint64_t key : keys_) {
            const Army::Unit& unit = army.units[static_cast<std::uint32_t>(key)];
            const auto top = static_cast<std::int16_t>(unit.kind * unit_side);
            list.add({.transform = {unit.at.x - unit_side / 2.0, unit.at.y - double{unit_side}},
                      .source = {left, top, static_cast<std::int16_t>(left + unit_side),
                                 static_cast<std::int16_t>(top + unit_side)},
                      .texture = texture});
        }
    }

    DrawList list;

private:
    Image atlas_;
    Duration now_{};
    std::vector<std::uint64_t> keys_;
};

class InScene {
public:
    InScene(Assets& assets, const Image& atlas, const Army& army) : scene_(assets) {
        std::vector<Clip> clips;
        for (int kind = 0; kind < unit_kinds; ++kind) {
            std::vector<ClipFrame> steps;
            for (int left = 0; left < clip_frames * unit_side; left += unit_side) {
                const IntRect source{left, kind * unit_side, unit_side, unit_side};
                steps.push_back({{atlas, source, {unit_side / 2.F, unit_side}}, frame_time});
            }
            clips.push_back(*Clip::make(steps));
        }
        scene_.add_layer("ground", Sort::by_y);
        for (const Army::Unit& unit : army.units) {
            tasks_.push_back(scene_.add(Sprite{clips[static_cast<std::size_t>(unit.kind)]}, {.at = unit.at}));
        }
    }

    void frame(const Army& army) {
        for (std::size_t index = 0; index < tasks_.size(); ++index) scene_.move(tasks_[index], army.units[index].at);
        scene_.update(crowd_tick);
        list.clear();
        scene_.draw({.viewport = {0, 0, crowd_screen.width, crowd_screen.height},
                     .centre = {crowd_screen.width / 2.F, crowd_screen.height / 2.F}},
                    list);
    }

    DrawList list;

private:
    Scene scene_;
    std::vector<TaskId> tasks_;
};

void crowd_case(Report& report) {
    const std::string name = "crowd-100k-tenth";
    if (!report.wants(name)) return;
    Assets assets;
    Random random{2};
    Bitmap art{{unit_side * clip_frames, unit_side * unit_kinds}};
    for (Color& pixel : art.pixels()) pixel = Color::rgb(random.below(1U << 24U));
    const Image atlas = *assets.add_image(std::move(art));

    Army army;
    InScene ours{assets, atlas, army};
    ByHand by_hand{atlas};
    double ours_best = HUGE_VAL;
    double by_hand_best = HUGE_VAL;
    // Frames differ, so a round counts by its median frame.
    for (int round = 0; round < report.repeats(5); ++round) {
        std::vector<double> our_times;
        std::vector<double> their_times;
        for (int frame = 0; frame < 60; ++frame) {
            army.march();
            our_times.push_back(milliseconds_of([&] { ours.frame(army); }));
            their_times.push_back(milliseconds_of([&] { by_hand.frame(army); }));
        }
        require(picture_of(ours.list, crowd_screen) == picture_of(by_hand.list, crowd_screen), name);
        ours_best = std::min(ours_best, median(our_times));
        by_hand_best = std::min(by_hand_best, median(their_times));
    }
    report.add(name, "by_hand", ours_best, by_hand_best);
}

const Suite crowd_suite{1, crowd_case};

}  // namespace
}  // namespace bench::frames
