#pragma once

#include <chrono>

#include <tierline/material.hpp>

#include "input.hpp"

namespace fuzz {

/// It may be out of range.
inline tierline::MaterialStyle some_material_style(Input& input, const tierline::Image& second_image = {}) {
    tierline::MaterialStyle style;
    style.palette.first = input.one_in(8) ? input.between(-1, 256) : input.between(0, 4);
    for (int count = input.between(0, 5); count > 0; --count) style.palette.colors.push_back(input.color());
    if (input.one_in(2)) style.palette.step = std::chrono::milliseconds{input.between(-9, 9)};
    for (auto* row : {&style.matrix.red, &style.matrix.green, &style.matrix.blue}) {
        if (input.one_in(2)) *row = {input.number(0.125F), input.number(0.03125F), 0.5F, input.number(0.015625F)};
    }
    if (second_image) {
        style.shader = tierline::Shader{"vec4 fragment(vec2 uv) { return second_image(uv); }"};
        style.parameters[0] = input.number();
        style.second_image = second_image;
    }
    return style;
}

/// None if it is refused.
inline tierline::Material some_material(Input& input, const tierline::Image& second_image = {}) {
    const auto material = tierline::Material::make(some_material_style(input, second_image));
    return material ? *material : tierline::Material{};
}

}  // namespace fuzz
