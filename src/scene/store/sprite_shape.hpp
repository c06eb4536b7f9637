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

/// An upright box as wide and as tall as a sprite's clip, around its position.
[[nodiscard]] TIERLINE_API Box box_around(const Sprite& sprite, Projection projection);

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
    static Duration shifted_start(Duration started, std::int16_t pace, Duration jump) {
        return pace == 0 ? started : std::clamp(started + jump, -longest_time, longest_time);
    }
    static void shift(Sprite& sprite, Duration jump) {
        sprite.started_ = shifted_start(sprite.started_, sprite.pace_, jump);
    }
    static void set_clip(Sprite& sprite, Clip clip, Play play) {
        sprite.clip_ = std::move(clip);
        sprite.play_ = play;
    }
    static void swap(Sprite& sprite, Clip& clip, Duration& started, Look& look, Play& play, std::int16_t& pace) {
        std::swap(sprite.pace_, pace);
        std::swap(sprite.clip_, clip);
        std::swap(sprite.started_, started);
        std::swap(sprite.look_, look);
        std::swap(sprite.play_, play);
    }
    static Look& look(Sprite& sprite) { return sprite.look_; }
};

}  // namespace tierline::detail
