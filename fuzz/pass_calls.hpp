#pragma once

#include <chrono>

#include <tierline/lights.hpp>
#include <tierline/retouches.hpp>
#include <tierline/shapes.hpp>

#include "input.hpp"

namespace fuzz {

/// Makes one call for silhouettes, lights, finishes or rings. Returns the task that it added, if any.
inline tierline::TaskId call_passes(Input& input, tierline::Scene& scene, tierline::TaskId task,
                                    const tierline::Frame& picture, tierline::Placement placement) {
    using namespace tierline;
    const auto some_time = [&]() -> Duration { return std::chrono::milliseconds{input.between(-1, 60)}; };
    if (!input.one_in(4)) placement = {.parent = task, .glows = placement.glows};
    switch (input.between(0, 6)) {
        case 0: scene.set_cover(task, input.up_to(CoverRole::shows_through)); return {};
        case 1: scene.set_glows(task, input.one_in(2)); return {};
        case 2: return scene.add(Flash{{input.color(), some_time(), some_time(), input.one_in(3)}}, placement);
        case 3:
            return scene.add(Outline{{input.color(), input.number(0.25F), forever, {}, input.one_in(3)}}, placement);
        case 4:
            return scene.add(Fade{{input.number(0.125F), input.number(0.125F), some_time(), input.one_in(2)}},
                             placement);
        case 5:
            return scene.add(
                Ring{input.number(),
                     {.shape = {.width = input.number(0.25F)}, .lifetime = some_time(), .fade = some_time()}},
                placement);
        default:
            return scene.add(Light{{input.color(), input.number(), Angle::degrees(input.number(8)),
                                    input.one_in(3) ? picture : Frame{}, Angle::degrees(input.number(8)),
                                    input.number(0.125F), input.number()}},
                             placement);
    }
}

inline void draw_passes(Input& input, tierline::Canvas& canvas, tierline::TaskId task) {
    canvas.retouch(task, {input.color(), input.color(), input.number(0.25F), input.number(0.125F), input.one_in(3)});
    canvas.light(input.color(), input.number(), tierline::Angle::degrees(input.number(8)), canvas.heading());
}

}  // namespace fuzz
