// Tweens, flights and timers.

#include <tierline/actions.hpp>

#include "c/callback.hpp"
#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

/// `first(self)` gives the script that comes before the callback.
template <class First>
Script then_call(Self self, First first, Callback<tl_action> on_end) {
    Script steps = first(self);
    co_await std::move(steps);
    on_end(to_c(TaskId{self}));
}

/// `first(self, time, ease)` gives the tween. It is called when the script starts, so it must hold its own values.
template <class First>
tl_code start_tween(tl_scene scene, tl_task task, double time, const tl_tween_options* options, tl_script* out,
                    First first) {
    const tl_tween_options given = or_default(options, tl_default_tween_options);
    Callback on_end{given.on_end};
    return add_to(scene, out, [&](Scene& own) {
        auto script = [first = std::move(first), length = time_from(time),
                       ease = choice_from(given.ease, Ease::overshoot, "ease")](Self self) {
            return first(self, length, ease);
        };
        return own.run(from(task), then_call<decltype(script)>, std::move(script), std::move(on_end));
    });
}

auto as_timer(tl_action action) noexcept {
    return [own = Callback{action}](Self self) { own(to_c(TaskId{self})); };
}

}  // namespace

tl_tween_options tl_default_tween_options() {
    return {};
}

tl_code tl_scene_move_to(tl_scene scene, tl_task task, tl_vec3 to, double time, const tl_tween_options* options,
                         tl_script* out) {
    return start_tween(scene, task, time, options, out,
                       [to](Self self, Duration length, Ease ease) { return move_to(self, from(to), length, ease); });
}

tl_code tl_scene_tint_to(tl_scene scene, tl_task task, tl_color to, double time, const tl_tween_options* options,
                         tl_script* out) {
    return start_tween(scene, task, time, options, out,
                       [to](Self self, Duration length, Ease ease) { return tint_to(self, from(to), length, ease); });
}

tl_code tl_scene_tween(tl_scene scene, tl_task task, double time, tl_tween_step step, const tl_tween_options* options,
                       tl_script* out) {
    return start_tween(scene, task, time, options, out,
                       [task, own = Callback{step}](Self self, Duration length, Ease ease) {
                           return tween(self, length, ease, [task, &own](float fraction) { own(task, fraction); });
                       });
}

tl_code tl_scene_fly_to(tl_scene scene, tl_task task, tl_target target, const tl_flight* flight, tl_script* out) {
    Callback on_end{flight != nullptr ? flight->on_end : tl_action{}};
    return add_to(scene, out, [&](Scene& own) {
        auto script = [to = from(target), how = from(flight)](Self self) { return fly_to(self, to, how); };
        return own.run(from(task), then_call<decltype(script)>, script, std::move(on_end));
    });
}

tl_code tl_scene_after(tl_scene scene, tl_task task, double delay, tl_action action, tl_script* out) {
    auto timer = as_timer(action);
    return add_to(scene, out, [&](Scene& own) { return own.after(from(task), time_from(delay), std::move(timer)); });
}

tl_code tl_scene_every(tl_scene scene, tl_task task, double period, tl_action action, tl_script* out) {
    auto timer = as_timer(action);
    return add_to(scene, out, [&](Scene& own) { return own.every(from(task), time_from(period), std::move(timer)); });
}

tl_code tl_scene_stop_script(tl_scene scene, tl_script script) {
    return guarded([&] { return pin(scene)->stop(from(script)); });
}
