#include <algorithm>
#include <chrono>
#include <vector>

#include <tierline/random.hpp>
#include <tierline/scene.hpp>

#include "report.hpp"

namespace bench {
namespace {

/// Looping sprites spread evenly over 10 by 10 screens, and added in no order of place. The view is on a middle one.
class World {
public:
    World(tierline::Assets& assets, const tierline::Clip& clip, bool visible_only) : scene_(assets) {
        scene_.add_layer("units");
        tierline::Random random{1};
        for (int index = 0; index < 1'000'000; ++index) {
            const tierline::Vec3 at{random.between(-5 * 1920, 5 * 1920), random.between(-5 * 1080, 5 * 1080)};
            // The margin is the sprites' half size, so that both scenes list the same quads.
            const bool seen = std::abs(at.x) < 936 + 24 && std::abs(at.y) < 516 + 24;
            if (visible_only && !seen) continue;
            const tierline::TaskId sprite = scene_.add(tierline::Sprite{clip}, {.at = at});
            if (std::abs(at.x) < 900 && std::abs(at.y) < 500 && movers_.size() < 1000) movers_.emplace_back(sprite, at);
        }
    }

    void frame() {
        heading_ = heading_ + tierline::Angle::degrees(7);
        const tierline::Vec2 step = heading_.direction() * 30;
        for (const auto& [sprite, home] : movers_) scene_.move(sprite, home + tierline::Vec3{step.x, step.y});
        scene_.update(std::chrono::milliseconds{16});
        list_.clear();
        scene_.draw({.viewport = {0, 0, 2 * 936, 2 * 516}}, list_);
    }
    [[nodiscard]] const tierline::DrawList& list() const { return list_; }

private:
    tierline::Scene scene_;
    std::vector<std::pair<tierline::TaskId, tierline::Vec3>> movers_;
    tierline::Angle heading_;
    tierline::DrawList list_;
};

void world_cases(Report& report) {
    if (!report.wants("world-1m")) return;
    tierline::Assets assets;
    const tierline::Image sheet = *assets.add_image(tierline::Bitmap{{48 * 8, 48}, tierline::white});
    std::vector<tierline::ClipFrame> frames;
    for (int x = 0; x < 48 * 8; x += 48)
        frames.push_back({{sheet, {x, 0, 48, 48}, {24, 24}}, std::chrono::milliseconds{50}});
    const tierline::Clip clip = *tierline::Clip::make(frames);

    World whole{assets, clip, false};
    World visible{assets, clip, true};
    const auto run_whole = [&] { whole.frame(); };
    const auto run_visible = [&] { visible.frame(); };
    run_whole();
    run_visible();
    require(std::ranges::equal(whole.list().quads(), visible.list().quads()), "world-1m");
    report.race("world-1m", {"tierline", run_whole, run_whole}, {{"visible_only", run_visible, run_visible}}, 200);
}

const Suite world_suite{11, world_cases};

}  // namespace
}  // namespace bench
