// Shaders and materials.

#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

std::array<float, 8> parameters_from(const float* parameters, std::size_t count) {
    std::array<float, 8> all{};
    if (count > all.size()) refuse(Code::limit, "a material has at most 8 `parameters`");
    std::ranges::copy(span_from(parameters, count), all.begin());
    return all;
}

MaterialStyle material_style_from(const tl_material_style* style) {
    const tl_material_style own = or_default(style, tl_default_material_style);
    const std::span numbers = span_from(own.matrix, own.matrix_count);
    ColorMatrix matrix;
    if (!numbers.empty()) {
        if (numbers.size() != 12) refuse(Code::invalid, "`matrix` does not have 12 numbers");
        const auto row = [&](std::size_t at) {
            return ColorMatrix::Row{numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]};
        };
        matrix = {row(0), row(4), row(8)};
    }
    return {.palette = {own.palette_first, vector_from(own.palette, own.palette_count), time_from(own.palette_step)},
            .matrix = own.saturation != 1 ? matrix * ColorMatrix::saturation(own.saturation) : matrix,
            .shader = copy_or_none(own.shader),
            .parameters = parameters_from(own.parameters, own.parameters_count)};
}

}  // namespace

tl_code tl_shader_create(const char* source, const char* name, tl_shader* out) {
    return create(out, [&] { return Shader{text_from(source), text_from(name)}; });
}

tl_code tl_shader_destroy(tl_shader shader) {
    return destroy(shader);
}

tl_material_style tl_default_material_style() {
    tl_material_style style{};
    style.saturation = 1;
    style.cookie = cookie;
    return style;
}

tl_code tl_material_create(const tl_material_style* style, tl_material* out) {
    return create(out, [&] { return value_of(Material::make(material_style_from(style))); });
}

tl_code tl_material_destroy(tl_material material) {
    return destroy(material);
}

tl_code tl_material_set(tl_material material, const tl_material_style* style) {
    return guarded([&] { return peek(material).set(material_style_from(style)); });
}

tl_code tl_material_set_parameters(tl_material material, const float* parameters, size_t parameters_count) {
    return guarded([&] { return peek(material).set_parameters(parameters_from(parameters, parameters_count)); });
}
