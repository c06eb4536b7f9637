#pragma once

// The game's state and its map, in whole numbers. Like the rules, it includes nothing of Tierline.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skirmish {

inline constexpr int ticks_a_second = 15;
/// Lengths are in sixteenths of a pace. The map lies within a square of `map_paces`.
inline constexpr int pace = 16, map_paces = 1700;
inline constexpr int blast_ticks = 12 * ticks_a_second, building_ticks = 8 * ticks_a_second, seats = 4;

struct Point {
    int x = 0, y = 0;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(Point, Point) = default;
};

enum class Kind : std::uint8_t { soldier, tank, transport, keep, tower, reactor, bullet, shell, spark, blast };

/// In paces and ticks. A shot's `health` is what it takes from those that it hits.
struct Stats {
    int health = 0, speed = 0, radius = 0, sight = 0, range = 0, reload = 0;
};

constexpr Stats stats_of(Kind kind) {
    switch (kind) {
        case Kind::soldier: return {.health = 30, .speed = 3, .radius = 8, .sight = 130, .range = 85, .reload = 11};
        case Kind::tank: return {.health = 120, .speed = 3, .radius = 20, .sight = 160, .range = 125, .reload = 28};
        case Kind::transport: return {.health = 90, .speed = 7, .sight = 170};
        case Kind::keep: return {.health = 1500, .radius = 70, .sight = 230, .range = 170, .reload = 16};
        case Kind::tower: return {.health = 200, .radius = 20, .sight = 180, .range = 130, .reload = 30};
        case Kind::reactor: return {.health = 160, .radius = 32, .sight = 150};
        case Kind::bullet: return {.health = 5, .speed = 20, .radius = 4};
        case Kind::shell: return {.health = 18, .speed = 11, .radius = 14};
        default: return {};
    }
}

constexpr bool is_unit(Kind kind) {
    return kind <= Kind::transport;
}
constexpr bool is_building(Kind kind) {
    return kind >= Kind::keep && kind <= Kind::reactor;
}
constexpr bool is_shot(Kind kind) {
    return kind == Kind::bullet || kind == Kind::shell;
}
constexpr bool has_health(Kind kind) {
    return is_unit(kind) || is_building(kind);
}

/// A unit, a building, a shot or a blast.
struct Thing {
    int id = 0;
    Kind kind = Kind::soldier;
    int owner = 0;
    Point at{}, goal{};  ///< A shot stays `at` its start until it lands.
    Point way{}, aim{};  ///< Where its body and its gun point.
    int since = 0;       ///< The tick at which it was made; for a soldier, at which it last set off or stopped.
    int health = 0, reload = 0;
    int lift = 0;               ///< Paces above the ground.
    int carrier = 0, seat = 0;  ///< The transport that it is in, if any.
    bool moving = false;
    bool by_hand = false;  ///< A person has given it an order.

    friend bool operator==(const Thing&, const Thing&) = default;
};

struct World {
    int tick = 0, last_id = 0;
    std::vector<Thing> things{};  ///< In the order of their IDs.

    friend bool operator==(const World&, const World&) = default;
};

/// The thing with that ID, or null.
auto* find(auto& world, int id) {
    const auto found = std::ranges::lower_bound(world.things, id, {}, &Thing::id);
    return found != world.things.end() && found->id == id ? &*found : nullptr;
}

/// Rounded down.
constexpr int length_of(Point way) {
    const std::int64_t square = std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y;
    std::int64_t root = (way.x < 0 ? -way.x : way.x) + (way.y < 0 ? -way.y : way.y);
    while (root * root > square) root = (root + square / root) / 2;
    return static_cast<int>(root);
}

constexpr bool within(Point a, Point b, int paces) {
    const std::int64_t x = a.x - b.x;
    const std::int64_t y = a.y - b.y;
    return x * x + y * y <= std::int64_t{paces} * paces * pace * pace;
}

constexpr int flight_ticks(const Thing& shot) {
    return 1 + length_of(shot.goal - shot.at) / (stats_of(shot.kind).speed * pace);
}

/// The field is a rectangle along the map's diagonals. This far from its middle, in paces, are its sides.
inline constexpr int half_across = 800, half_down = 450;

/// A point by how far it is across and down the field from the middle. Player 1 has it turned about.
constexpr Point spot(int across, int down, int player = 0) {
    const int turn = player == 0 ? pace : -pace;
    return Point{map_paces * pace / 2, map_paces * pace / 2} +
           Point{(2 * down + across) * turn / 2, (2 * down - across) * turn / 2};
}

constexpr Point on_field(Point at) {
    const Point from_middle = at - spot(0, 0);
    const int across = std::clamp(from_middle.x - from_middle.y, (20 - half_across) * pace, (half_across - 20) * pace);
    const int down = std::clamp(from_middle.x + from_middle.y, (120 - 2 * half_down) * pace, 2 * half_down * pace);
    return spot(0, 0) + Point{(down + across) / 2, (down - across) / 2};
}

/// The ground's height. Each hill has a flat top and a smooth slope, and a twin on the other player's side.
constexpr int height_of(Point at) {
    struct Hill {
        int across, down, top, foot, height;
    };
    int height = 0;
    for (const auto [across, down, top, foot, rise] : {Hill{-590, 200, 115, 220, 36}, Hill{-170, -110, 40, 150, 58},
                                                       Hill{-560, -200, 50, 170, 48}, Hill{-200, 370, 20, 130, 40}}) {
        for (const int player : {0, 1}) {
            if (!within(at, spot(across, down, player), foot)) continue;
            const int climbed = foot * pace - length_of(at - spot(across, down, player));
            const int share = std::min(256, climbed * 256 / ((foot - top) * pace));
            height += share * share * (768 - 2 * share) / 256 * rise / (65536 / pace);
        }
    }
    return height;
}

}  // namespace skirmish
