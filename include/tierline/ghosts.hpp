#pragma once

// Fog that remembers: in ground that a player has left, buildings show as that player last saw them.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/scene.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct GhostDrawing;
}

/// Something as it was last seen. But for each `drawing`, it is plain data, so a save needs only the game's own names
/// for the clips and materials.
struct Ghost {
    /// An object of its own within a ghost, such as a yard in the layer of the ground.
    struct Apart {
        Layer layer{};
        Vec3 at{};  ///< From the ghost.
        float depth = 0;
        Box box{};
        int number = 0;  ///< It tells apart the objects of one ghost that are otherwise equal.

        friend bool operator==(const Apart&, const Apart&) = default;
    };
    /// One member of its family, standing still.
    struct Picture {
        Clip clip{};
        Play play = Play::hold;
        Duration elapsed{};
        Look look{};  ///< Its `offset` is from the ghost.
        Color tint = white;
        Vec3 at{};  ///< Of its task, from the ghost.
        /// Unset: it sorts with the ghost.
        std::optional<Apart> apart{};
        CoverRole cover = CoverRole::inherited;
        bool glows = false, pickable = true;
        /// In place of a clip: what a task's `draw` drew, such as a light or a label. It cannot be saved.
        std::shared_ptr<const detail::GhostDrawing> drawing{};
        Material material{};
    };

    /// The `Placement::id` of what it stands for, if that had one.
    std::optional<std::uint64_t> id{};
    Layer layer{};
    Vec3 at{};  ///< In the world.
    float depth = 0;
    Box box{};
    CoverRole cover = CoverRole::none;
    bool glows = false;
    std::vector<Picture> pictures{};  ///< Far to near.
    float opacity = 1;                ///< It fades as one object.
    bool has_footprint = false;       ///< Its `box` is the game's own, so any part of that can be in sight.
};

/// The stock task that holds one player's ghosts, as its children. They show only in views with that player's fog, and
/// only where that is remembered. They sort, hide units and are picked as the real things are.
///
///     const auto memory = scene.add(GhostGroup{fog});
///     remember(scene, memory, buildings);  // in each tick, once the fog is up to date
class GhostGroup : public Group {
public:
    /// The fog must stay where it is while this task lives.
    explicit GhostGroup(const Fog& fog) : fog_(&fog) {}
    explicit GhostGroup(const Fog&& fog) = delete;
    [[nodiscard]] const Fog& fog() const { return *fog_; }

private:
    const Fog* fog_;
};

/// Forgets the ghosts that the player can now see are gone, and notes how each of `tasks` looks if it is in sight.
/// Give those tasks `needs = Sight::visible`. Leave out the player's own: one that falls takes its sight along, and
/// would stay as a ghost. Of each, it keeps all that the player sees of its family, and so calls the draws in that. It
/// leaves out what is only shown to the player: flashes, outlines and what does not zoom. Cost: O(tasks and ghosts).
TIERLINE_API Status remember(Scene& scene, Handle<GhostGroup> memory, std::span<const TaskId> tasks);

/// All that a player remembers, oldest first.
[[nodiscard]] TIERLINE_API std::vector<Ghost> ghosts_of(const Scene& scene, Handle<GhostGroup> memory);
/// The ghost that a task shows, or null: for what `pick` gives. It is valid until the scene changes.
[[nodiscard]] TIERLINE_API const Ghost* ghost_of(const Scene& scene, TaskId task);
/// Puts a ghost back, as after a load. In a tie in the order it is then as new as any task. It answers as `Scene::add`
/// does.
TIERLINE_API Status add_ghost(Scene& scene, Handle<GhostGroup> memory, Ghost ghost);

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
