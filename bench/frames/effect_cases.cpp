// The draw and render of the demo's battle with more effects, against the same battle as it is.

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <tierline/lights.hpp>
#include <tierline/random.hpp>
#include <tierline/retouches.hpp>
#include <tierline/scars.hpp>

#include "demo/lighting.hpp"
#include "frames/side.hpp"

namespace bench::frames {
namespace {

/// Keeps a light and an outline on 500 of the units in view.
class NightPlayer final : public Player {
public:
    explicit NightPlayer(std::size_t units) : Player(units) { view_.ambient = demo::ambient_at(demo::Hour::night); }

    void update() override {
        Player::update();
        Scene& scene = battle_.scene();
        std::erase_if(chosen_, [&](TaskId unit) { return !scene.alive(unit); });
        for (const demo::Army& army : battle_.world().armies) {
            for (const demo::Body& body : army.bodies) {
                if (chosen_.size() < count && is_in_view(body.at) &&
                    std::ranges::count(chosen_, TaskId{body.unit}) == 0)
                    choose(body.unit);
            }
        }
        if (chosen_.size() != count) throw std::runtime_error("too few units are in view");
    }

private:
    static constexpr std::size_t count = 500;

    [[nodiscard]] bool is_in_view(Vec3 point) const {
        const Pixel at = battle_.scene().to_pixel(view_, point);
        return view_.fog->at(point) == Sight::visible &&
               view_.viewport.contains(static_cast<int>(at.x), static_cast<int>(at.y));
    }
    void choose(TaskId unit) {
        chosen_.push_back(unit);
        const LightStyle light{.color = Color::rgb(0x40301c),
                               .radius = sizes_.between(40, 120),
                               .cone = Angle::degrees(sizes_.below(4) == 0 ? 60 : 360),
                               .flicker = 0.3F};
        battle_.scene().add(Light{light, sizes_.bits()}, {.parent = unit});
        battle_.scene().add(Outline{}, {.parent = unit});
    }

    std::vector<TaskId> chosen_;
    Random sizes_{2};
};

/// Has 100,000 more craters, all over the map.
class CraterPlayer final : public Player {
public:
    explicit CraterPlayer(std::size_t units) : Player(units) {
        const demo::World& world = battle_.world();
        const Rect area = world.terrain.area();
        Random places{3};
        for (int crater = 0; crater < 100'000; ++crater) {
            const Vec3 at{area.x + places.between(0, area.width), area.y + places.between(0, area.height)};
            if (!add_scar(battle_.scene(), world.craters, world.art.scorch, at, {}, white.faded(0.1F)))
                throw std::runtime_error("a crater was refused");
        }
    }
};

template <class PlayerWithEffect>
void race_plain(Report& report, const std::string& name) {
    if (!report.wants(name)) return;
    constexpr std::size_t units = 2000;
    Side ours;
    Side plain;
    for (int round = 0; round < report.repeats(rounds); ++round) {
        ours.start(std::make_unique<PlayerWithEffect>(units));
        plain.start(std::make_unique<Player>(units));
        for (int index = 0; index < report.repeats(stretches); ++index) {
            ours.play_stretch();
            plain.play_stretch();
        }
        if (ours.player().picture() == plain.player().picture()) throw std::runtime_error(name + " shows no effect");
    }
    report.add(name, "plain", ours.frame_ms(), plain.frame_ms());
    report.note(name, fmt::format("draw {:.2f} ms against {:.2f}; render {:.2f} against {:.2f}", ours.draw_ms(),
                                  plain.draw_ms(), ours.render_ms(), plain.render_ms()));
}

void effect_cases(Report& report) {
    race_plain<NightPlayer>(report, "frame-night");
    race_plain<CraterPlayer>(report, "frame-craters");
}

const Suite effect_suite{3, effect_cases};

}  // namespace
}  // namespace bench::frames
