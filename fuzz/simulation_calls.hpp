#pragma once

#include <chrono>
#include <vector>

#include <tierline/ghosts.hpp>
#include <tierline/trails.hpp>

#include "input.hpp"

namespace fuzz {

inline tierline::FamilyLook some_family_look(Input& input) {
    return {input.pair(0.125F), tierline::Angle::degrees(input.number(4)), tierline::Angle::degrees(input.number(4))};
}

inline tierline::GroundHeights some_heights(Input& input) {
    tierline::GroundHeights heights{input.pair(), input.number(), {input.between(0, 3), input.between(0, 3)}};
    for (int point = 0; point < heights.points.width * heights.points.height; ++point)
        heights.z.push_back(input.number());
    return heights;
}

/// Makes one of the calls that show a game's own simulation. Returns the task that it added, if any.
inline tierline::TaskId call_simulation(Input& input, tierline::Scene& scene, tierline::TaskId task,
                                        tierline::TaskId other, const tierline::Clip& clip, const tierline::Fog& fog) {
    using namespace tierline;
    const Duration time = std::chrono::milliseconds{input.between(-1, 90)};
    switch (input.between(0, 14)) {
        case 0: scene.set_parent(task, other, input.up_to(Reattach::keep_offset)); break;
        case 1: scene.set_follow(task, other, input.up_to(Reattach::keep_offset)); break;
        case 2: scene.set_family_look(task, some_family_look(input)); break;
        case 3: scene.set_age(task, time); break;
        case 4: scene.run_due(); break;
        case 5: scene.set_clip_speed(task, input.number(0.125F)); break;
        case 6:
            if (const Result<Clip> chain = clip.then(clip.with_play(input.up_to(Play::hold))))
                scene.switch_clip(task, input.one_in(2) ? *chain : clip, input.up_to(ClipPhase::same));
            break;
        case 7:
            scene.set_needs(task, input.up_to(Sight::visible));
            scene.set_pickable(other, input.one_in(2));
            break;
        case 8: scene.finish_in(task, time); break;
        case 9: scene.set_heights(some_heights(input)); break;
        case 10: return scene.add(GhostGroup{fog});
        case 11: remember(scene, scene.as<GhostGroup>(task), std::vector{other}); break;
        case 12: return scene.add(Trail{{.clip = clip, .burst = 2, .life = {0.05F, 0.05F}}}, {.follow = task});
        case 13:
            aim(scene, scene.as<Trail>(task), Angle::degrees(input.number(4)));
            stop(scene, scene.as<Emitter>(task));
            break;
        default: {
            View view{.viewport = {0, 0, 50, 50}, .zoom = input.number(0.125F), .between_ticks = input.number(0.125F)};
            view.centre = scene.projection().project(scene.position(task, view).value_or(Vec3{}));
            view.keep_within({input.number(), input.number(), input.number(), input.number()});
            view.snap();
            static_cast<void>(scene.to_world(view, {input.number(), input.number()}));
        }
    }
    return {};
}

}  // namespace fuzz
