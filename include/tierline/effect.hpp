#pragma once

// An effect: a timeline of stock tasks, which one `add` plays. `load_effect` reads one from a file.
//
//     scene.add(blast, {.at = where});
//     scene.add(burning, {.parent = tank});
//     scene.add(laser.with({.target = enemy}), {.parent = tank});

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/lights.hpp>
#include <tierline/result.hpp>
#include <tierline/retouches.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

struct EffectPart;
namespace detail {
struct EffectData;
struct EffectSource;
class EffectPlayer;
}  // namespace detail

/// What differs between two plays of an effect.
struct EffectOptions {
    /// Unset: one from the time of its start and its place; or, under a task with an ID, that ID and its offset.
    std::optional<std::uint64_t> seed{};
    /// For its beams, its flashes and the parts that are `at_target`. Unset: the task that it hangs from or follows,
    /// unless that is a Group. Those parts are left out if the target has ended before the effect is added.
    std::optional<Target> target{};
    /// For the clips of its sprites, decals and scars, where their looks have none.
    Color team{};
};

/// Both the value and the task that plays it. Copies share the timeline, and only `reload_effect` changes that.
///
/// It is a Group of its parts. So each sorts on its own and is judged by fog at its own place, and they take its tint,
/// clock and family look. Those that name no layer also take its layer and depth. It retires with its last part.
/// Fog that hides the task under it hides its parts too, except those that act on another target.
/// A scene refuses it if it lacks one of its `layers`. If it follows a task that ends, it is `stop`ped.
class TIERLINE_API Effect final : public Group {
public:
    /// The most parts in one effect, where each counts as its `count`; and the most with all its nested effects.
    static constexpr int max_parts = 256, max_tasks = 4096;
    /// How deep effects can nest, and the most particles of all its parts together.
    static constexpr int max_nesting = 8, max_particles = 1 << 18U;

    /// Shows nothing.
    Effect() = default;
    /// Refuses a number that is not finite, a negative time, and what is past its limits.
    static Result<Effect> make(std::vector<EffectPart> parts);

    /// This effect, to be played with these options. Cost: O(1).
    [[nodiscard]] Effect with(const EffectOptions& options) const;

    /// Valid until it is reloaded.
    [[nodiscard]] std::span<const EffectPart> parts() const;
    /// The names of the layers that its parts ask for, with those of nested effects. Valid until it is reloaded.
    [[nodiscard]] std::span<const std::string> layers() const;
    /// The longest that it can play; `forever` if it has to be stopped. Cost: O(parts).
    [[nodiscard]] Duration length() const;

    /// Starts all its parts again at that age. It leaves each scar only once.
    void on_aged(Self self, Duration age);
    /// Not for games.
    void note_birth(const detail::Birthday& birthday);
    void after_set_follow(detail::AskedByScene /*asker*/, Self self);
    void after_reload(detail::AskedByScene /*asker*/, Self self);
    [[nodiscard]] Status check(detail::AskedByScene /*asker*/, const Scene& scene) const;

private:
    friend struct detail::EffectSource;
    friend class detail::EffectPlayer;

    /// What it has only as a task.
    struct Playing {
        std::shared_ptr<const detail::EffectData> data{};
        std::uint64_t seed = 0;
        /// When it last started or got a new age, on its clock; and that age.
        Duration began{}, began_at_age{};
        Duration started_until{-1};  ///< The parts that start by this age have been added.
        Duration scarred_until{-1};  ///< It had played to this age before, so those scars are there.
        ScriptId timeline{}, watcher{};
        TaskId target_mark{};
        bool is_stopped = false, is_finishing = false;
        /// For a nested one: whether the outermost was aimed away from its host; and what an ended target needed.
        std::optional<bool> is_aimed_away{};
        Sight targets_needs = Sight::unseen;
    };

    std::shared_ptr<detail::EffectSource> source_;
    EffectOptions options_;
    Playing playing_;
};

template <>
inline constexpr bool lingers<Effect> = true;

/// Ends what would go on for ever, and every trail: particles that are out live on, and other such parts retire.
/// The rest play to their end. Cost: O(parts).
TIERLINE_API Status stop(Scene& scene, Handle<Effect> effect);

struct SpritePart {
    Clip clip{};
    Look look{};
    /// Unset: once; or, with a lifetime, the clip's own.
    std::optional<Play> play{};
    Duration lifetime = forever;
    /// It fades out over this much of the end of its lifetime, or of a clip that plays once.
    Duration fade{};
};

/// Particles that stay where they were born, as those of a `Trail` do.
struct TrailPart {
    EmitterStyle style{};
};

struct BeamPart {
    BeamStyle style{};
    /// Its far end, from the part's place. Unset: the effect's target, without which it is left out.
    std::optional<Vec3> to{};
};

struct DecalPart {
    Clip clip{};
    DecalStyle style{};
};

/// It goes to the oldest `ScarLayer` in the layer that the part names; with no name, in the scene. Without one, or
/// above the ground, it is a decal that fades after ten seconds.
struct ScarPart {
    Clip clip{};
    Look look{};
    /// Until then its clip plays, as a decal.
    Duration after{};
};

/// One entry of an effect's timeline. Each of its copies draws its own values from the spreads.
struct EffectPart {
    /// A flash is on the effect's target, and is left out if that is no task.
    std::variant<SpritePart, EmitterStyle, TrailPart, LightStyle, BeamPart, DecalPart, ScarPart, FlashStyle, Effect>
        what{};

    /// In seconds, from the effect's start.
    Spread start{};
    /// How many copies it has, and the seconds from one to the next.
    int count = 1;
    float every = 0;
    /// That a copy is played, from 0 to 1.
    float chance = 1;
    /// Of the parts that have the same name here, one is played; each copy chooses anew.
    std::string one_of{};

    /// From the effect's place; or, with `at_target`, from its target, which it then follows.
    Vec3 at{};
    bool at_target = false;
    /// It lies within this distance of there, on that level.
    float scatter = 0;
    /// Its `FamilyLook`, with angles in degrees.
    Spread scale{1, 1}, rotation{}, heading{};

    /// The name of a layer of the scene. Empty: the effect's.
    std::string layer{};
    /// These are as in `Placement`. A nested effect's own parts say what they need.
    float depth = 0;
    std::optional<Box> box{};
    Color tint = white;
    Sight needs = Sight::visible;
    bool glows = false;
    bool takes_tint = true;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
