#pragma once

// Plays both sides, and leaves alone the units that a person has given an order.

#include "rules.hpp"

namespace skirmish {
namespace bot {

/// The nearest thing to `from` that passes a test, or null.
const Thing* nearest(const World& world, Point from, const auto& passes) {
    const Thing* best = nullptr;
    for (const Thing& thing : world.things) {
        if (passes(thing) && (best == nullptr || length_of(thing.at - from) < length_of(best->at - from)))
            best = &thing;
    }
    return best;
}

inline int count(const World& world, int player, Kind kind) {
    const auto matches = [&](const Thing& thing) { return thing.owner == player && thing.kind == kind; };
    return static_cast<int>(std::ranges::count_if(world.things, matches));
}

inline void produce(const World& world, int player, std::vector<Order>& orders) {
    if (count(world, player, Kind::keep) == 0) return;
    const auto every = [&](int ticks, Kind kind, int most, Point at) {
        if ((world.tick + 40 * player) % ticks == 0 && count(world, player, kind) < most)
            orders.push_back({.verb = Verb::make, .player = player, .kind = kind, .at = at});
    };
    every(35, Kind::soldier, 12, spot(-480, 190 + world.tick % 23, player));
    every(130, Kind::tank, 2 + count(world, player, Kind::reactor), spot(-500, 260, player));
    every(300, Kind::transport, 1, spot(-610, 200, player));

    const std::array sites{spot(-170, -110, player), spot(-560, -200, player), spot(-130, 190, player)};
    const std::size_t turn = static_cast<std::size_t>((world.tick + 40 * player) / 60) % sites.size();
    const auto blocks = [&](const Thing& thing) {
        return is_building(thing.kind) ? within(thing.at, sites[turn], 40)
                                       : thing.owner != player && within(thing.at, sites[turn], 200);
    };
    if (std::ranges::none_of(world.things, blocks)) every(60, turn == 0 ? Kind::tower : Kind::reactor, 2, sites[turn]);
}

/// It fills up at home, and drops its raiders by the enemy's farthest reactor.
inline Order fly(const World& world, const Thing& transport) {
    const Point drop = spot(-440, -190, 1 - transport.owner);
    const int aboard = passengers_of(world, transport);
    if (aboard > 0 && within(transport.at, drop, 14) && world.tick - transport.since > 10)
        return {.verb = Verb::unload, .unit = transport.id};
    return {.unit = transport.id, .at = aboard == seats ? drop : spot(-440, 140, transport.owner)};
}

inline Order march(const World& world, const Thing& unit) {
    const Thing* ride = nearest(world, unit.at, [&](const Thing& other) {
        return other.kind == Kind::transport && other.owner == unit.owner && !other.moving && !other.by_hand &&
               unit.kind == Kind::soldier && within(other.at, unit.at, 120) &&
               within(other.at, spot(-440, 140, unit.owner), 14) && passengers_of(world, other) < seats;
    });
    if (ride != nullptr)
        return {.verb = within(ride->at, unit.at, 24) ? Verb::board : Verb::go, .unit = unit.id, .at = ride->at};
    const Thing* enemy = nearest(world, unit.at, [&](const Thing& other) {
        return other.owner != unit.owner && other.lift == 0 && other.carrier == 0 && !is_burning(other) &&
               (is_building(other.kind) || (is_unit(other.kind) && within(other.at, unit.at, 220)));
    });
    return {.unit = unit.id, .at = enemy != nullptr ? enemy->at : unit.at};
}

}  // namespace bot

/// The orders for the next tick.
inline std::vector<Order> plan(const World& world) {
    std::vector<Order> orders;
    for (const int player : {0, 1}) bot::produce(world, player, orders);
    for (const Thing& thing : world.things) {
        if (!is_unit(thing.kind) || thing.by_hand || thing.carrier != 0 || (world.tick + thing.id) % 8 != 0) continue;
        orders.push_back(thing.kind == Kind::transport ? bot::fly(world, thing) : bot::march(world, thing));
    }
    return orders;
}

}  // namespace skirmish
