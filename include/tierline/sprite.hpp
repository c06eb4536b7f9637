#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <tierline/clip.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/view.hpp>

namespace tierline {

namespace detail {
struct SpriteAccess;

/// A clip's own way of playing; but `Play::hold` if it is the art that plays once. Art never ends a task.
[[nodiscard]] TIERLINE_API Play play_as_task(const Clip& clip);
}  // namespace detail

/// How a picture is shown. It is scaled about its pivot, then rotated, then offset.
struct Look {
    /// Colours the clip's team mask. Transparent: the mask is not drawn.
    Color team{};
    /// Which way it faces on the ground, from the world's +x axis. This picks one of the clip's facings.
    Angle heading{};
    /// A negative scale mirrors.
    Vec2 scale{1, 1};
    /// Turns the picture on screen.
    Angle rotation{};
    /// Moves the picture, in projected units, but not the point that it sorts by.
    Vec2 offset{};
    /// How far below the picture's position the clip's shadow falls, in world units. Unless it is 0, a scene with
    /// heights puts the shadow on the hillside under the task: give the height above any level that the ground has, or
    /// above 0.
    float altitude = 0;
    /// The layer in which the shadow sorts. None: directly under the picture.
    Layer shadow_layer{};
    Blend blend = Blend::normal;
    /// Unset: the view's.
    std::optional<Filter> filter{};

    friend bool operator==(const Look&, const Look&) = default;
};

/// How a task shows with all its descendants: their pictures, and their offsets from it. See `Scene::set_family_look`.
struct FamilyLook {
    /// On screen, as a look's are. A negative scale mirrors.
    Vec2 scale{1, 1};
    Angle rotation{};
    /// Turns the family on the ground, before that. It is added to each look's heading.
    Angle heading{};
    friend bool operator==(const FamilyLook&, const FamilyLook&) = default;
};

/// The stock task that shows a clip. Its frame is a function of its clock, so no update ever visits it.
///
/// Once added it changes only through the scene: `set_clip`, `set_look` and so on. A game's own task may derive from
/// it, to be drawn as a sprite; if it also has a `draw`, that goes on top. Give it `bounds` for that `draw`, or
/// every view visits it; the clip is still shown wherever it reaches.
class Sprite {
public:
    /// Draws nothing. It can still hold children together, so that they sort as one object.
    Sprite() = default;
    /// Plays the clip in its own way. It retires with a clip that the game made with `Play::once`. A clip that plays
    /// once because its sheet says so is held.
    explicit Sprite(Clip clip, const Look& look = {})
        : clip_(std::move(clip)), look_(look), play_(detail::play_as_task(clip_)) {}
    /// With `Play::once`, the task retires when the clip ends.
    Sprite(Clip clip, Play play, const Look& look = {}) : clip_(std::move(clip)), look_(look), play_(play) {}

    Sprite(const Sprite&) = default;
    Sprite(Sprite&&) = default;
    Sprite& operator=(const Sprite&) = delete;
    Sprite& operator=(Sprite&&) = delete;
    ~Sprite() = default;

    [[nodiscard]] const Clip& clip() const { return clip_; }
    [[nodiscard]] Play play() const { return play_; }
    [[nodiscard]] const Look& look() const { return look_; }
    /// When the clip began, on the task's clock. At any speed but 1, use `clip_elapsed`.
    [[nodiscard]] Duration started() const { return started_; }
    /// See `Scene::set_clip_speed`.
    [[nodiscard]] double clip_speed() const { return double{1} * pace_ / full_pace; }
    /// How far into its clip it is when its clock reads `now`. `Scene::seek` takes that.
    [[nodiscard]] TIERLINE_API Duration clip_elapsed(Duration now) const;

private:
    friend struct detail::SpriteAccess;
    static constexpr std::int16_t full_pace = 256;

    Clip clip_;
    Duration started_{};  ///< While it stands still: how far it has come.
    Look look_;
    Play play_ = Play::loop;
    bool has_style_ = false;
    std::int16_t pace_ = full_pace;
};

/// Views between ticks show a task up to the moment when it ends. A game's own `draw` is not called for that, since
/// what it reads may be gone: the scene repeats what it last drew. Make this true for a type whose `draw` reads only
/// the task itself. That `draw` is then called, so its animation goes on, and the scene keeps no record of it. Such a
/// task is destroyed as the next tick begins.
///
///     template <> inline constexpr bool tierline::lingers<Spark> = true;
template <class Task>
inline constexpr bool lingers = false;

}  // namespace tierline
