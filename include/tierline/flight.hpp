#pragma once

#include <optional>

#include <tierline/detail/api.hpp>
#include <tierline/geometry.hpp>
#include <tierline/handle.hpp>
#include <tierline/time.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

class Scene;
class Self;

/// A place to aim at: a point in the world, or a task.
struct Target {
    Target(Vec3 point) : at(point) {}
    Target(float x, float y, float z = 0) : at{x, y, z} {}
    Target(TaskId aimed_at, Vec3 offset = {}) : task(aimed_at), at(offset) {}
    template <class T>
    Target(Handle<T> aimed_at, Vec3 offset = {}) : Target(static_cast<TaskId>(aimed_at), offset) {}

    TaskId task{};
    Vec3 at{};  ///< In the world; or, with a task, from that.
};

/// How something flies. It never overshoots. If its target ends on the way, it lands at the last place that it knew;
/// if that has ended before it starts, it lands where it is.
struct Flight {
    /// World units a second, along the straight line. At 0 or less it lands at once.
    float speed = 300;
    /// How far above that line it is half way. Its shadow does not rise with it.
    float arc = 0;
    /// Whether it keeps steering at a task. If not, it makes for where the task was at the start.
    bool homing = true;
    /// Also turns a sprite's picture along its path on screen: for art with no facings that points right.
    bool rotates = false;
};

namespace detail {

class World;

/// A flight under way, as straight legs: a new one begins whenever the target has moved. Not for games.
class Course {
public:
    /// Where the shadow of a sprite in flight lies, less its `Look::altitude`.
    enum class Shadow : std::uint8_t { on_ground_level, on_its_line };

    Course(const Target& target, const Flight& flight, Shadow shadow)
        : target_(target), flight_(flight), shadow_(shadow) {}
    /// Has a task's shadow go by its look again. The task may have ended.
    static void free_shadow(World& world, TaskId task);

    /// It sets out from `from`, as `move` takes that, or else from where the task is. Times may count from
    /// anywhere.
    void start(Self self, Duration time, std::optional<Vec3> from = {});
    /// The same from where it first set out, if it has.
    void start_again(Self self, Duration time, std::optional<Vec3> from);
    /// Call it as a projectile is added, so that its first picture is right too.
    void place_shadow(Self self);
    /// Moves the task to where it is at a time, and returns the time that is left.
    Duration advance(Self self, Duration time);
    /// When it lands, unless its target moves.
    [[nodiscard]] Duration arrival() const { return leg_start_ + leg_time_; }
    [[nodiscard]] TIERLINE_API Status check() const;
    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] TaskId target() const { return target_.task; }

private:
    struct Step {
        Vec3 at, way;
    };

    [[nodiscard]] Step step_to(Duration time);
    [[nodiscard]] Vec3 whole_leg() const;
    void set_out(const Scene& scene, Duration time);
    void begin_leg(Vec3 to);
    void face_along(Self self, Vec3 way);
    void keep_shadow_down(World& world, std::uint32_t slot, float z) const;

    Target target_;
    Flight flight_;
    Vec3 origin_, leg_from_, leg_to_, on_line_;
    /// What rounding took from `leg_from_` and `on_line_`. Far from the origin, that can be a whole step.
    Vec3 leg_from_rest_, on_line_rest_;
    Duration leg_start_{}, leg_time_{}, last_step_{};
    float flown_before_leg_ = 0;
    /// The last way that it faced along, and the angles for that.
    Vec3 faced_;
    Angle heading_, rotation_;
    Shadow shadow_;
    bool started_ = false;
};

}  // namespace detail
}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
