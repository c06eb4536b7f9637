#pragma once

#include <tierline/sprite.hpp>

#include "core/math.hpp"
#include "queue/clocks.hpp"

namespace tierline::detail {

/// Whether its shadow layer exists is for the scene to say.
[[nodiscard]] Status check_look(const Look& look);
[[nodiscard]] bool well_formed(const FamilyLook& look);

/// How far a sprite is into its clip this long after it began that, at its speed.
[[nodiscard]] Duration elapsed_at(const Sprite& sprite, Duration age);

/// All that a clip can cover with this look, its shadow too, from its position. Empty if it shows nothing.
[[nodiscard]] Edges reach_of(const Clip& clip, const Look& look, Projection projection);

/// Whether all that a clip can cover lies within what another can, under any look.
[[nodiscard]] bool reaches_no_further(const Clip& clip, const Clip& other);

/// An upright box as wide and as tall as a sprite's clip, around its position.
[[nodiscard]] TIERLINE_API Box box_around(const Sprite& sprite, Projection projection);

/// Whether two looks differ at most in their team, heading and shadow layer.
inline bool same_style(const Look& a, const Look& b) {
    return a.offset == b.offset && a.rotation == b.rotation && a.scale == b.scale && a.altitude == b.altitude &&
           a.blend == b.blend && a.filter == b.filter;
}

struct SpriteAccess {
    static constexpr std::int16_t full_pace = Sprite::full_pace;

    /// Has it be `elapsed` into its clip when its clock reads `now`.
    static void start(Sprite& sprite, Duration now, Duration elapsed);
    /// The sprite must then be started again.
    static void set_pace(Sprite& sprite, std::int16_t pace) { sprite.pace_ = pace; }
    static std::int16_t pace(const Sprite& sprite) { return sprite.pace_; }
    /// How long it takes to go this far through its clip, either way; `never` if it stands still.
    static Duration time_for(const Sprite& sprite, Duration way);
    /// For a clock that reads this much more than the last.
    static void shift(Sprite& sprite, Duration jump) {
        if (sprite.pace_ != 0) sprite.started_ = std::clamp(sprite.started_ + jump, -longest_time, longest_time);
    }
    /// As `Sprite::clip_elapsed`.
    static Duration elapsed(const Sprite& sprite, Duration now) {
        const Duration passed = now - sprite.started_;
        if (sprite.pace_ == full_pace) [[likely]]
            return passed;
        // The product cannot overflow for 2^48 nanoseconds, which is three days.
        if (sprite.pace_ > 0 && static_cast<std::uint64_t>(passed.count()) >> 48U == 0)
            return Duration{static_cast<std::uint64_t>(passed.count() * sprite.pace_) / full_pace};
        return sprite.clip_elapsed(now);
    }

    static void set_clip(Sprite& sprite, const Clip& clip, Play play) {
        if (sprite.clip_ != clip) sprite.clip_ = clip;
        sprite.play_ = play;
    }
    static bool plays_alike(const Sprite& a, const Sprite& b) {
        return a.clip_ == b.clip_ && a.started_ == b.started_ && a.play_ == b.play_ && a.pace_ == b.pace_;
    }
    static void play_as(Sprite& sprite, const Sprite& model) {
        set_clip(sprite, model.clip_, model.play_);
        sprite.started_ = model.started_;
        sprite.pace_ = model.pace_;
    }

    static void set_heading(Sprite& sprite, Angle heading) { sprite.look_.heading = heading; }
    static void set_look(Sprite& sprite, const Look& look) {
        sprite.look_ = look;
        sprite.has_style_ = !same_style(look, {});
    }
    /// Of a sprite in a scene: whether its look sets more than a team, a heading and a shadow layer.
    static bool has_style(const Sprite& sprite) { return sprite.has_style_; }
};

}  // namespace tierline::detail
