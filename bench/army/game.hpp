#pragma once

// A game that keeps its own army. Its work is not timed.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "army/art.hpp"

namespace bench::army {

inline constexpr Size screen{1920, 1080};
/// The side of the square field. About half of it is in view.
inline constexpr int field = 2048;
/// Houses stand twice this far apart.
inline constexpr int plot = house_size.width;

inline constexpr int fog_cell = 32;
inline constexpr int fog_cells = field / fog_cell;
inline constexpr int sight_cells = 7;

inline constexpr int sparks_a_burst = 16;
inline constexpr Spread spark_speed{20, 80};
inline constexpr float shell_speed = 300;
/// Of a shell or a spark, in seconds.
inline constexpr float effect_life = 0.63F;

enum class Workload : std::uint8_t {
    /// Each unit has its own phase, facing and team, a shadow and a team mask. In a tick all move, a quarter turn, 5%
    /// switch clip, 1% die and 1% are born.
    units,
    families,  ///< Each unit also has a turret that turns by itself, and a health bar in another layer.
    smooth,    ///< Families at 15 ticks a second, with four draws between ticks.
    fog,       ///< Units that each reveal a circle in a fog.
    effects,   ///< No units, but about as many blasts, shells and sparks, which each last 40 ticks.
    boxes,     ///< Units among houses, isometric and in box order.
};

/// An ordinary option that a game may use.
enum class Variant : std::uint8_t {
    none,
    shadow_layer,   ///< The shadows sort in a layer under the units.
    clip_speed,     ///< Each unit plays its clips at its own speed.
    mirrored,       ///< Each family is mirrored.
    shows_through,  ///< Each unit would show through cover, but nothing hides it.
    unzoomed_bars,  ///< The health bars do not zoom.
    zoom,           ///< The zoom is 0.7. The viewport shrinks with it, so that the same units are in view.
    timer,          ///< A timer makes the changes as the tick ends, and poses every unit.
};

struct Setting {
    Workload workload = Workload::units;
    std::size_t count = 0;
    Variant variant = Variant::none;
};

struct Unit {
    Vec3 at, was, step;
    Duration since;  ///< When its clip began.
    std::uint8_t kind, team, action, facing, aim = 0, health = 0;
    /// What changed in the last step.
    bool turned = false, aimed = false, switched = false, hurt = false;
    TaskId body{}, turret{}, bar{};
};

struct Effect {
    enum Kind : std::uint8_t { blast, shell, sparks } kind;
    std::uint8_t facing;
    std::uint32_t seed;
    Vec2 from, velocity;
    Duration born;
};

/// Two games with the same workload and count take the same course.
class Game {
public:
    explicit Game(const Setting& chosen);

    void step();

    [[nodiscard]] bool is(Workload workload) const { return setting.workload == workload; }
    [[nodiscard]] bool is(Variant variant) const { return setting.variant == variant; }
    [[nodiscard]] bool has_families() const { return is(Workload::families) || is(Workload::smooth); }

    Setting setting;
    Random random{1};
    Duration tick;
    Duration now{};
    /// Each tick is drawn at these fractions of it.
    std::vector<float> tick_fractions;
    std::vector<Unit> units;  ///< Oldest first.
    std::vector<Vec3> houses;
    std::vector<TaskId> fallen;  ///< The bodies of the units that died in the last step.
    std::vector<Effect> begun;   ///< In the last step.

private:
    std::uint8_t below(int limit);
    Vec3 anywhere();
    [[nodiscard]] bool is_open(Vec3 at) const;
    void bury();
    void march(Unit& unit);
    void recruit();
    void begin_effects();
};

}  // namespace bench::army
