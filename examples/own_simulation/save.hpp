#pragma once

// A saved game, and its text: a heading, and then whole numbers.

#include <sstream>
#include <string>
#include <string_view>

#include "vision.hpp"

namespace skirmish {

/// The world, and what each player remembers of it. The scene follows from those.
struct Save {
    World world = first_world();
    Recollections known{};
};

namespace saving {

inline constexpr std::string_view heading = "skirmish 1";

/// Calls `number(name, field, least, most)` for each field in turn, to write it or to read it.
void visit(Save& save, const auto& number) {
    constexpr int side = map_paces * pace;
    constexpr int largest = 1'000'000'000;
    const auto point = [&](const char* name, Point& at, int least) {
        for (int* axis : {&at.x, &at.y}) number(name, *axis, least, side);
    };
    const auto count = [&](const char* name, auto& list) {
        std::size_t size = list.size();
        number(name, size, 0, 2000);
        list.resize(size);
    };
    World& world = save.world;
    number("tick", world.tick, 0, largest);
    number("last ID", world.last_id, 0, largest);
    count("count of things", world.things);
    int last_id = 0;
    for (Thing& thing : world.things) {
        number("ID", thing.id, last_id + 1, world.last_id);
        last_id = thing.id;
        number("kind", thing.kind, Kind::soldier, Kind::blast);
        number("owner", thing.owner, 0, 1);
        for (Point* at : {&thing.at, &thing.goal}) point("place", *at, 0);
        for (Point* way : {&thing.way, &thing.aim}) point("direction", *way, -side);
        number("start", thing.since, 0, world.tick);
        number("health", thing.health, 0, stats_of(thing.kind).health);
        number("reload", thing.reload, 0, 100);
        number("lift", thing.lift, 0, 100);
        number("carrier", thing.carrier, 0, thing.kind == Kind::soldier ? world.last_id : 0);
        number("seat", thing.seat, 0, seats - 1);
        for (bool* flag : {&thing.moving, &thing.by_hand}) number("flag", *flag, 0, 1);
    }
    for (auto& [grid, sightings] : save.known) {
        for (Sight& cell : grid) number("fog", cell, Sight::unseen, Sight::visible);
        count("count of ghosts", sightings);
        for (auto& [id, kind, owner, at, tint] : sightings) {
            number("ghost's ID", id, 1, world.last_id);
            number("ghost's kind", kind, Kind::keep, Kind::reactor);
            number("ghost's owner", owner, 0, 1);
            point("ghost's place", at, 0);
            for (std::uint8_t* channel : {&tint.r, &tint.g, &tint.b, &tint.a}) number("ghost's tint", *channel, 0, 255);
        }
    }
}

}  // namespace saving

inline std::string to_text(Save save) {
    std::string text = std::string{saving::heading} + '\n';
    saving::visit(save, [&](auto, auto field, auto, auto) { text += std::to_string(static_cast<int>(field)) + ' '; });
    return text + "end\n";
}

/// Refuses a text that is not a whole save, and says what is wrong with it.
inline Result<Save> from_text(const std::string& text) {
    std::istringstream in{text};
    std::string word;
    if (!std::getline(in, word) || word != saving::heading) return Error{Code::bad_data, "not a saved skirmish"};
    Save save;
    std::string fault;
    saving::visit(save, [&]<class Field>(const char* name, Field& field, auto least, auto most) {
        int value = 0;
        if (!fault.empty()) return;
        if (!(in >> value)) {
            fault = in.eof() ? "the save is cut short" : std::string{"the save has no number for a "} + name;
        } else if (value < static_cast<int>(least) || value > static_cast<int>(most)) {
            fault = std::string{"the save has a bad "} + name + ": " + std::to_string(value);
        } else {
            field = static_cast<Field>(value);
        }
    });
    if (!fault.empty()) return Error{Code::bad_data, fault};
    if (!(in >> word) || word != "end") return Error{Code::bad_data, "the save does not end where it should"};
    for (const Thing& thing : save.world.things) {
        const Thing* carrier = find(save.world, thing.carrier);
        if (thing.carrier != 0 && (carrier == nullptr || carrier->kind != Kind::transport))
            return Error{Code::bad_data, "the save has a passenger with no transport"};
    }
    return save;
}

}  // namespace skirmish
