#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <tierline/canvas.hpp>

#include "input.hpp"

namespace fuzz {

inline void draw_some_shape(Input& input, tierline::Canvas& canvas) {
    tierline::ShapeStyle style{input.color(), input.one_in(3), input.number(0.25F), input.one_in(2)};
    if (input.one_in(2)) {
        style.dash = input.number(0.25F);
        style.gap = input.number(0.25F);
        style.dash_offset = input.number();
    }
    style.on_ground = input.one_in(2);
    style.blend = input.up_to(tierline::Blend::erase);

    if (input.one_in(2)) {
        const tierline::Vec2 centre = input.pair(0.7F);
        const float radius = input.number();
        if (input.one_in(2)) {
            canvas.circle(centre, radius, style);
        } else {
            const tierline::Vec2 turns = input.pair(4);
            canvas.arc(centre, radius, tierline::Angle::degrees(turns.x), tierline::Angle::degrees(turns.y), style);
        }
        return;
    }
    std::array<tierline::Vec2, 8> room;
    const std::span points = std::span{room}.first(static_cast<std::size_t>(input.between(0, 8)));
    for (tierline::Vec2& point : points) point = input.pair(0.7F);
    input.one_in(2) ? canvas.polygon(points, style) : canvas.path(points, style);
}

}  // namespace fuzz
