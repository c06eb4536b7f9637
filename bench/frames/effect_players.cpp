// The released battle, which has none of these effects itself.

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <tierline/lights.hpp>
#include <tierline/retouches.hpp>
#include <tierline/scars.hpp>

#include "frames/player.hpp"

namespace bench::frames {
namespace {

class NightPlayer final : public Player {
public:
    explicit NightPlayer(const BattleSetting& setting) : Player(setting) {
        Scene& scene = battle_.scene();
        View ground{.viewport = view_.viewport, .centre = view_.centre, .layers = {battle_.world().layers.ground}};
        TaskId map = scene.pick(ground, {100, 100});
        while (scene.parent(map) != battle_.world().group) map = scene.parent(map);
        scene.set_cover(map, CoverRole::hides);
        for (const demo::Army& army : battle_.world().armies) {
            for (const demo::Body& body : army.bodies) scene.set_cover(body.unit, CoverRole::shows_through);
        }
        view_.ambient = Color::rgb(0x4a5a96);
        view_.light_over = battle_.world().layers.air;
    }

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

class CraterPlayer final : public Player {
public:
    explicit CraterPlayer(const BattleSetting& setting) : Player(setting) {
        const demo::World& world = battle_.world();
        // Under the battle's own decals, which come and go.
        const Handle<ScarLayer> craters = battle_.scene().add(ScarLayer{}, {.layer = world.layers.ground});
        const Rect area = world.terrain.area();
        Random places{3};
        for (int crater = 0; crater < 100'000; ++crater) {
            const Vec3 at{area.x + places.between(0, area.width), area.y + places.between(0, area.height)};
            if (!add_scar(battle_.scene(), craters, world.art.scorch, at, {}, white.faded(0.1F)))
                throw std::runtime_error("a crater was refused");
        }
    }
};

}  // namespace

std::unique_ptr<BattlePlayer> start_at_night(const BattleSetting& setting) {
    return std::make_unique<NightPlayer>(setting);
}

std::unique_ptr<BattlePlayer> start_with_craters(const BattleSetting& setting) {
    return std::make_unique<CraterPlayer>(setting);
}

}  // namespace bench::frames
