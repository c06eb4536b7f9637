#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <tierline/random.hpp>
#include <tierline/scars.hpp>
#include <tierline/scene.hpp>

#include "demo/art.hpp"
#include "demo/crowd.hpp"
#include "demo/terrain.hpp"

namespace tierline::demo {

using namespace std::chrono_literals;

/// The armies' numbers. The player commands the west.
inline constexpr std::size_t west = 0;
inline constexpr std::size_t east = 1;

/// The whole order of the picture, from the bottom up.
struct Layers {
    explicit Layers(Scene& scene)
        : ground(scene.add_layer("ground", Sort::by_creation)),
          marks(scene.add_layer("marks", Sort::by_creation)),
          field(scene.add_layer("field", Sort::by_box)),
          canopy(scene.add_layer("canopy", Sort::by_creation)),
          weather(scene.add_layer("weather")),
          air(scene.add_layer("air")),
          chart(scene.add_layer("chart", Sort::by_creation)),
          signs(scene.add_layer("signs", Sort::by_creation)),
          heat(scene.add_layer("heat", Sort::by_creation)) {}

    Layer ground;
    Layer marks;    ///< Craters and wrecks.
    Layer field;    ///< Units and shots, among trees, walls and bridges.
    Layer canopy;   ///< A map's roofs, health bars, and the shadows of what flies.
    Layer weather;  ///< Storms.
    Layer air;
    Layer chart;  ///< All that the minimap shows. The fog lies over it.
    Layer signs;  ///< Labels, range rings, and the health bars of what flies. It is not lit.
    Layer heat;   ///< Red where the air is hot. Only the haze reads it.
};

struct Army {
    Color color;
    Color light;  ///< Of its beams and signs.
    /// Those that were alive after the last tick.
    std::vector<Body> bodies;
    Crowd crowd;
    /// Leads to this army's units, as they stood a moment ago.
    Flow trail;
};

/// What the battle's tasks share.
struct World {
    Scene& scene;
    const Art& art;
    const Terrain& terrain;
    Layers layers;
    /// The parent of everything: its clock is the battle's.
    Handle<Group> group;
    Random random;
    std::array<Army, 2> armies;
    Handle<ScarLayer> craters{};
    /// Pixels for each point of the screen, for the signs that do not zoom.
    float density = 1;

    /// A place for something that shows only where the player can see.
    [[nodiscard]] Placement in_sight(Layer layer, Vec3 at, float half_width = 0, float height = 0) const {
        const Box box{{-half_width, -half_width, 0}, {half_width, half_width, height}};
        return {.layer = layer, .at = at, .parent = group, .box = box, .needs = Sight::visible};
    }
};

}  // namespace tierline::demo
