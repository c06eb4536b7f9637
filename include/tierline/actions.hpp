#pragma once

// What a scene's scripts can wait for, besides time and each other.

#include <cstdint>
#include <type_traits>
#include <utility>

#include <tierline/detail/api.hpp>
#include <tierline/flight.hpp>
#include <tierline/scene.hpp>

namespace tierline {

/// How a change speeds up and slows down.
enum class Ease : std::uint8_t {
    linear,
    in,        ///< Starts slowly.
    out,       ///< Ends slowly.
    in_out,    ///< Both.
    overshoot  ///< Passes the end by a tenth, and comes back.
};

/// How much of a change is done after this share of its time: exactly 0 at 0 and before, and 1 at 1 and after.
[[nodiscard]] TIERLINE_API float eased(Ease ease, float fraction);

namespace detail {

[[nodiscard]] TIERLINE_API float fraction_of(Duration part, Duration whole);

template <class Apply>
Script run_tween(TaskRef self, Duration time, Ease ease, Apply apply) {
    const Duration start = script_time(self);
    for (Duration passed{}; passed < time; passed = script_time(self) - start) {
        apply(eased(ease, fraction_of(passed, time)));
        co_await NextStep{{}, time - passed};
        begin_gradual_step(self.tasks());
    }
    apply(1.0F);
}

}  // namespace detail

/// Calls `apply(fraction)` at once, then once an update, and last with 1 when exactly `time` has passed.
/// Views between ticks show the moves and tints that it makes as smooth.
template <class Apply>
Script tween(TaskRef self, Duration time, Ease ease, Apply&& apply) {
    detail::check_safe_temporary<Apply>();
    return detail::run_tween<std::decay_t<Apply>>(self, time, ease, std::forward<Apply>(apply));
}

/// Moves the task's `at` from where it is to `to`.
TIERLINE_API Script move_to(Self self, Vec3 to, Duration time, Ease ease = Ease::linear);
/// Changes the task's tint; `Color{}` fades it out.
TIERLINE_API Script tint_to(Self self, Color to, Duration time, Ease ease = Ease::linear);

/// Takes the task to a target at a speed, flying or walking, and returns at the moment when it is exactly there.
/// A sprite faces the way it goes.
TIERLINE_API Script fly_to(Self self, Target target, Flight flight = {});

/// Shows a clip once from its start, and holds its last frame. The task must be a sprite.
TIERLINE_API Script play(Self self, Clip clip);
/// Waits until the sprite's clip, or whichever replaces it, has run to its end; a repeating one, to the end of the
/// turn that it is in. It returns at once for a task that is no sprite.
TIERLINE_API Script until_clip_ends(Self self);
/// Waits until the sprite next begins a frame with this mark, in its clip or a later one.
TIERLINE_API Script until_mark(Self self, std::string_view mark);

}  // namespace tierline
