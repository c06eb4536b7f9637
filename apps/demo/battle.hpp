#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "demo/deployment.hpp"
#include "demo/unit.hpp"

namespace tierline::demo {

struct BattleOptions {
    /// The folder that tools/art wrote.
    std::string art{};
    /// A Tiled or LDtk map. Empty: the valley among the art.
    std::string map{};
    /// In both armies together. Unset: 500, or fewer on a small map.
    std::optional<std::size_t> units{};
    std::uint64_t seed = 1;
    /// The level of `map`, and how to read it.
    MapOptions map_options{};
    ReadFile read_art = read_file;
};

/// Two armies on a map. It needs no window, and the same options and calls always give the same battle.
///
///     Battle battle{{.art = "assets", .units = 10'000}};
///     for (int tick = 0; tick < 100; ++tick) battle.tick();
///     battle.scene().draw(battle.view({1920, 1080}), list);
class Battle {
public:
    static constexpr Duration tick_time = 40ms;

    /// Throws if the art or the map cannot be loaded.
    explicit Battle(const BattleOptions& options);
    Battle(const Battle&) = delete;
    Battle& operator=(const Battle&) = delete;
    /// Ends the tasks while the world that they refer to is still there.
    ~Battle() { scene_.clear(); }

    void tick();
    /// 0 pauses the battle.
    void set_speed(double speed) { scene_.set_speed(world_.group, speed); }
    /// See `World::density`.
    void set_density(float density) { world_.density = density; }

    /// The player's view of where the armies meet.
    [[nodiscard]] View view(Size size) const;
    /// The ground, or the deck over it, that shows at a point.
    [[nodiscard]] Vec3 ground_at(Projected point) const;

    /// Whether a task is one of the player's units, or a part of one.
    [[nodiscard]] bool commands(TaskId task) const { return static_cast<bool>(own_unit(task)); }
    /// Selects the player's units among some tasks, as picking gives them, and no others.
    void select(std::span<const TaskId> tasks);
    /// Sends the selected units to the open ground that is nearest to a point.
    void send(Vec3 goal);
    [[nodiscard]] std::span<const Handle<Unit>> selected() const { return selected_; }

    [[nodiscard]] std::size_t survivors(std::size_t side) const { return world_.armies[side].bodies.size(); }
    [[nodiscard]] bool over() const { return survivors(west) == 0 || survivors(east) == 0; }
    /// How long it has been fought.
    [[nodiscard]] Duration time() const { return scene_.now(world_.group); }

    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Map& map() const { return map_; }
    /// The valley's layer of waves. Other maps have none.
    [[nodiscard]] TaskId ripples() const { return ripples_; }
    /// What to clear the target with.
    [[nodiscard]] Color background() const;

private:
    [[nodiscard]] Handle<Unit> own_unit(TaskId task) const;
    void muster();
    void track();
    void scout();

    Assets assets_;
    Art art_;
    Map map_;
    Survey survey_;
    Terrain terrain_;
    Front front_;
    Fog fog_;
    Scene scene_;
    World world_;
    TaskId ripples_;
    std::vector<Handle<Unit>> selected_;
};

}  // namespace tierline::demo
