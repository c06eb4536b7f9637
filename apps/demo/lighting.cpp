#include "demo/lighting.hpp"

#include <string_view>

#include <tierline/lights.hpp>

namespace tierline::demo {
namespace {

struct Lamp {
    std::string_view building;
    Color color;
    float radius, height, flicker;
};

constexpr Color lamp_yellow = Color::rgb(0xffc878);
constexpr std::array<Lamp, 8> lamps{{
    {"_keep", lamp_yellow, 210, 40, 0},
    {"_hangar", lamp_yellow, 150, 16, 0},
    {"_tower", lamp_yellow, 120, 24, 0},
    {"_radar", lamp_yellow, 100, 16, 0},
    {"_gate_lintel", lamp_yellow, 130, 24, 0},
    {"_reactor", Color::rgb(0x50e6c8), 150, 24, 0.25F},
    {"bridge_pier", lamp_yellow, 120, 56, 0},
    {"sculpture_z", Color::rgb(0xb4aa8c), 140, 16, 0},
}};

}  // namespace

Color ambient_at(Hour hour) {
    constexpr std::array colors{white, Color::rgb(0xa890a8), Color::rgb(0x4a5a96)};
    return colors[static_cast<std::size_t>(hour)];
}

void add_lamps(World& world, const Map& map, const PlacedMap& placed) {
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
        for (std::size_t object = 0; object < map.layers[layer].objects.size(); ++object) {
            const TaskId building = placed.layers[layer].objects[object];
            for (const auto& [name, color, radius, height, flicker] : lamps) {
                if (!building || map.layers[layer].objects[object].name.find(name) == std::string::npos) continue;
                world.scene.add(
                    Light{{.color = color, .radius = radius, .flicker = flicker, .flicker_rate = 3}, object},
                    {.at = {0, 0, height}, .parent = building});
            }
        }
    }
}

}  // namespace tierline::demo
