#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

#include <tierline/effects.hpp>
#include <tierline/scars.hpp>

#include "input.hpp"

namespace fuzz {

/// Makes one call for lasting scars. `layer` starts as none, and is replaced when it has ended.
/// Returns the task that it added, if any.
inline tierline::TaskId call_scars(Input& input, tierline::Scene& scene, tierline::Handle<tierline::ScarLayer>& layer,
                                   const tierline::Clip& clip, const tierline::Placement& placement) {
    using namespace tierline;
    constexpr int most_pages = 6;
    if (!scene.alive(layer) && !input.one_in(4)) {
        const auto pages = static_cast<std::size_t>(most_pages - input.between(0, most_pages));
        layer = scene.add(ScarLayer{pages * ScarLayer::page_bytes}, placement);
        return layer;
    }
    Look look{.team = input.color(), .heading = Angle::degrees(input.number(4)), .blend = input.up_to(Blend::erase)};
    if (input.one_in(2)) look.scale = input.pair(0.125F);
    if (input.one_in(2)) look.rotation = Angle::degrees(input.number(4));
    if (input.one_in(4)) look.offset = input.pair(4);
    if (input.one_in(4)) look.altitude = input.number();
    if (input.one_in(2)) look.filter = input.up_to(Filter::pixel_art);
    const Vec3 at = input.point();

    TaskId added;
    switch (input.between(0, 4)) {
        case 0: add_scar(scene, layer, clip, at, look, input.color()); break;
        case 1: {
            Frame frame = clip ? clip.frame(0) : Frame{};
            frame.source.x += input.between(-1, 1);
            frame.pivot = input.pair();
            add_scar(scene, layer, frame, at, look, input.color());
            break;
        }
        case 2: wipe_scars(scene, layer, Rect{at.x, at.y, input.number(4), input.number(4)}); break;
        case 3: wipe_scars(scene, layer); break;
        default: {
            const std::chrono::milliseconds lifetime{input.between(-1, 30)};
            added = scene.add(Decal{clip, {.look = look, .lifetime = lifetime, .stays_in = layer}}, placement);
        }
    }
    const ScarLayer* scars = scene.get(layer);
    check(scars == nullptr || scars->bytes() <= most_pages * ScarLayer::page_bytes);
    return added;
}

}  // namespace fuzz
