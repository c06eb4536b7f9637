#pragma once

// The rules. The same world and the same orders always give the same next world.

#include <span>

#include "world.hpp"

namespace skirmish {

inline constexpr int boarding_paces = 40;

enum class Verb : std::uint8_t {
    go,      ///< `unit` goes to `at`.
    board,   ///< `unit` gets into a transport of its own side, if one with room is close.
    unload,  ///< `unit` sets its passengers down.
    make,    ///< `player` gets a new `kind` at `at`.
};

struct Order {
    Verb verb = Verb::go;
    int unit = 0, player = 0;
    Kind kind = Kind::soldier;
    Point at{};
    bool by_hand = false;
};

inline Thing& make(World& world, Kind kind, int owner, Point at) {
    const Point way = spot(0, 0) - at;
    return world.things.emplace_back(
        Thing{++world.last_id, kind, owner, at, at, way, way, world.tick, stats_of(kind).health});
}

inline bool is_going_up(const World& world, const Thing& thing) {
    return is_building(thing.kind) && thing.kind != Kind::keep && world.tick - thing.since < building_ticks;
}

/// A building that has lost half its health burns down, and is left to.
inline bool is_burning(const Thing& thing) {
    return is_building(thing.kind) && thing.health * 2 < stats_of(thing.kind).health;
}

inline int passengers_of(const World& world, const Thing& transport) {
    return static_cast<int>(std::ranges::count(world.things, transport.id, &Thing::carrier));
}

inline World first_world() {
    World world;
    for (const int player : {0, 1}) {
        make(world, Kind::keep, player, spot(-610, 200, player));
        for (int count = 0; count < 6; ++count)
            make(world, Kind::soldier, player, spot(-440 + 14 * count, 130 + 9 * count, player));
        for (int count = 0; count < 2; ++count) make(world, Kind::tank, player, spot(-330, 60 + 70 * count, player));
        make(world, Kind::transport, player, spot(-440, 140, player));
    }
    return world;
}

namespace rules {

inline void board(World& world, Thing& soldier) {
    for (const Thing& other : world.things) {
        if (other.kind != Kind::transport || other.owner != soldier.owner ||
            !within(other.at, soldier.at, boarding_paces))
            continue;
        if (soldier.carrier != 0 || passengers_of(world, other) >= seats) continue;
        soldier.seat = passengers_of(world, other);
        soldier.carrier = other.id;
    }
}

/// An order that makes no sense does nothing.
inline void obey(World& world, const Order& order) {
    if (order.verb == Verb::make) make(world, order.kind, order.player, on_field(order.at));
    Thing* unit = find(world, order.unit);
    if (unit == nullptr || !is_unit(unit->kind)) return;
    unit->by_hand = order.by_hand;
    if (order.verb == Verb::go) unit->goal = on_field(order.at);
    if (order.verb == Verb::board && unit->kind == Kind::soldier) board(world, *unit);
    for (Thing& other : world.things) {
        if (order.verb != Verb::unload || other.carrier != unit->id) continue;
        other.carrier = 0;
        other.at = other.goal = on_field(unit->at + Point{other.seat * 12 * pace, other.seat * -12 * pace});
    }
}

inline Point scaled_to(Point way, int length) {
    const int whole = std::max(length_of(way), 1);
    return {way.x * length / whole, way.y * length / whole};
}

/// The nearest enemy in range, or null. High ground adds to the range, and only soldiers can hit a transport.
inline const Thing* prey_of(const World& world, const Thing& hunter) {
    if (stats_of(hunter.kind).range == 0 || hunter.carrier != 0 || is_going_up(world, hunter)) return nullptr;
    const int range = stats_of(hunter.kind).range + height_of(hunter.at) / (4 * pace);
    const Thing* prey = nullptr;
    for (const Thing& other : world.things) {
        if (other.owner == hunter.owner || !has_health(other.kind) || other.carrier != 0 || is_burning(other)) continue;
        if (other.kind == Kind::transport && hunter.kind != Kind::soldier) continue;
        if (!within(hunter.at, other.at, range + stats_of(other.kind).radius / 2)) continue;
        if (prey == nullptr || length_of(other.at - hunter.at) < length_of(prey->at - hunter.at)) prey = &other;
    }
    return prey;
}

inline void make_room(const World& world, Thing& unit) {
    for (const Thing& other : world.things) {
        if (other.id == unit.id || !has_health(other.kind) || other.lift != 0 || other.carrier != 0) continue;
        const int apart = stats_of(unit.kind).radius + stats_of(other.kind).radius;
        if (!within(unit.at, other.at, apart)) continue;
        const int overlap = apart * pace - length_of(unit.at - other.at);
        unit.at = on_field(unit.at + scaled_to(unit.at - other.at, is_unit(other.kind) ? overlap / 3 : overlap));
    }
}

inline void travel(const World& world, Thing& unit, bool halts) {
    const Thing* carrier = find(world, unit.carrier);
    const bool moves = carrier == nullptr && !halts && !within(unit.at, unit.goal, 12);
    if (unit.kind == Kind::soldier && moves != unit.moving) unit.since = world.tick;
    unit.moving = moves;
    if (moves) {
        unit.way = unit.aim = unit.goal - unit.at;
        unit.at = unit.at + scaled_to(unit.way, stats_of(unit.kind).speed * pace);
    }
    if (carrier != nullptr) {
        unit.at = unit.goal = carrier->at;
    } else if (unit.kind == Kind::transport) {
        unit.lift = std::clamp(unit.lift + (moves ? 3 : -3), 40, 76);
    } else {
        make_room(world, unit);
    }
}

/// It may add to the world's things, so it takes an index.
inline void act(World& world, std::size_t index) {
    Thing& thing = world.things[index];
    const Thing* prey = prey_of(world, thing);
    if (is_unit(thing.kind)) travel(world, thing, prey != nullptr && !thing.by_hand);
    if (is_burning(thing) && world.tick % 2 == 0) --thing.health;
    thing.reload = std::max(thing.reload - 1, 0);
    if (prey == nullptr) return;
    const Point target = prey->at;
    thing.aim = target - thing.at;
    if (thing.reload > 0) return;
    thing.reload = stats_of(thing.kind).reload + thing.id % 4;
    make(world, thing.kind == Kind::soldier ? Kind::bullet : Kind::shell, thing.owner, thing.at).goal = target;
}

inline void land(World& world, const Thing& shot) {
    for (Thing& other : world.things) {
        if (other.owner == shot.owner || !has_health(other.kind) || other.carrier != 0) continue;
        if (within(shot.goal, other.at, stats_of(shot.kind).radius + stats_of(other.kind).radius))
            other.health -= stats_of(shot.kind).health;
    }
}

inline bool is_over(const World& world, const Thing& thing) {
    if (is_shot(thing.kind)) return world.tick - thing.since >= flight_ticks(thing);
    if (!has_health(thing.kind)) return world.tick - thing.since >= (thing.kind == Kind::blast ? blast_ticks : 5);
    const Thing* carrier = find(world, thing.carrier);
    return thing.health <= 0 || (carrier != nullptr && carrier->health <= 0);
}

}  // namespace rules

inline void step(World& world, std::span<const Order> orders) {
    ++world.tick;
    for (const Order& order : orders) rules::obey(world, order);
    for (const Thing& thing : world.things) {
        if (is_shot(thing.kind) && rules::is_over(world, thing)) rules::land(world, thing);
    }
    std::vector<Thing> over;
    for (const Thing& thing : world.things) {
        if (rules::is_over(world, thing)) over.push_back(thing);
    }
    for (const Thing& gone : over) {
        std::erase(world.things, gone);
        const bool is_small = gone.kind == Kind::soldier || is_shot(gone.kind);
        if (has_health(gone.kind) || gone.kind == Kind::shell)
            make(world, is_small ? Kind::spark : Kind::blast, gone.owner, is_shot(gone.kind) ? gone.goal : gone.at);
    }
    for (std::size_t index = 0; index < world.things.size(); ++index) rules::act(world, index);
}

}  // namespace skirmish
