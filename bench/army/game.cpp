#include "army/game.hpp"

#include <algorithm>
#include <cstdlib>

namespace bench::army {
namespace {

std::uint8_t next_of(int value, int count) {
    return static_cast<std::uint8_t>((value + 1) % count);
}

}  // namespace

Game::Game(const Setting& chosen)
    : setting(chosen),
      tick(is(Workload::smooth) ? Duration{std::chrono::seconds{1}} / 15 : std::chrono::milliseconds{16}),
      tick_fractions(is(Workload::smooth) ? std::vector{0.125F, 0.375F, 0.625F, 0.875F} : std::vector{1.F}) {
    if (!is(Workload::boxes)) return;
    for (int y = plot; y < field; y += 2 * plot) {
        for (int x = plot; x < field; x += 2 * plot)
            houses.push_back({static_cast<float>(x), static_cast<float>(y), 0});
    }
}

void Game::step() {
    bury();
    for (Unit& unit : units) march(unit);
    if (is(Workload::effects)) {
        begin_effects();
    } else {
        recruit();
    }
    now += tick;
}

std::uint8_t Game::below(int limit) {
    return static_cast<std::uint8_t>(random.below(static_cast<std::uint32_t>(limit)));
}

/// Places are odd eighths of a pixel, so that no rule of rounding can make two pictures differ.
Vec3 Game::anywhere() {
    return {static_cast<float>(random.below(field)) + 0.125F, static_cast<float>(random.below(field)) + 0.125F, 0};
}

bool Game::is_open(Vec3 at) const {
    const auto near_house = [](float along) { return std::abs(static_cast<int>(along) % (2 * plot) - plot) < 40; };
    const bool in_house = is(Workload::boxes) && near_house(at.x) && near_house(at.y);
    return std::min(at.x, at.y) > 0 && std::max(at.x, at.y) < field && !in_house;
}

void Game::bury() {
    fallen.clear();
    std::erase_if(units, [&](const Unit& unit) {
        const bool dies = below(100) < 1;
        if (dies) fallen.push_back(unit.body);
        return dies;
    });
}

void Game::march(Unit& unit) {
    if (!is_open(unit.at + unit.step)) unit.step = unit.step * -1;
    unit.was = unit.at;
    unit.at = unit.at + unit.step;
    unit.turned = below(100) < 25;
    if (unit.turned) unit.facing = next_of(unit.facing, facings_of(unit.kind));
    unit.aimed = below(100) < 25;
    if (unit.aimed) unit.aim = next_of(unit.aim, facings_of(unit.kind));
    unit.switched = below(100) < 5;
    if (unit.switched) {
        unit.action = next_of(unit.action, actions);
        unit.since = is(Variant::timer) ? now + tick : now;
    }
    unit.hurt = below(100) < 5;
    if (unit.hurt) unit.health = below(healths);
}

void Game::recruit() {
    const auto any_pace = [&] { return static_cast<float>(below(17)) / 4 - 2; };
    while (units.size() < setting.count) {
        const Vec3 at = anywhere();
        const Vec3 pace{any_pace(), any_pace(), 0};
        const Duration since = now - Duration{random.below(1'000'000'000)};
        if (is_open(at)) units.push_back({at, at, pace, since, below(kinds), below(4), below(actions), below(16)});
    }
}

void Game::begin_effects() {
    begun.clear();
    for (std::size_t k = 0; k <= setting.count / 120; ++k) {
        const std::uint8_t facing = below(16);
        const Vec2 velocity = heading_of(0, facing).direction() * shell_speed;
        begun.push_back({Effect::shell, facing, 0, on_ground(anywhere()), velocity, now});
        begun.push_back({Effect::blast, 0, 0, on_ground(anywhere()), {}, now});
        if (below(sparks_a_burst) == 0)
            begun.push_back({Effect::sparks, 0, random.below(~0U), on_ground(anywhere()), {}, now});
    }
}

}  // namespace bench::army
