#include "gl/pipeline.hpp"

#include <bit>
#include <cstddef>
#include <numeric>
#include <string>

#include "gl/game_state.hpp"

namespace tierline::detail::gl {
namespace {

constexpr const char* vertex_source = R"(
uniform vec2 target_size;  // A negative height turns the picture upside down.
layout(location = 0) in vec4 a_bounds;
layout(location = 1) in vec2 a_start;
layout(location = 2) in vec4 a_steps;
layout(location = 3) in vec4 a_kept;
layout(location = 4) in vec4 a_source;
layout(location = 5) in vec4 a_tint;
layout(location = 6) in vec2 a_sampling;
out vec2 offset;
flat out vec4 start_and_size, steps, kept, source, tint;
flat out vec2 sampling;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 size = a_bounds.zw - a_bounds.xy;
    offset = corner * size;

    // A thin slanted quad, such as a line, is far smaller than its bounds: cover only it and a margin.
    mat2 to_source = mat2(a_steps);
    vec2 margin = abs(a_steps.xy) + abs(a_steps.zw);
    vec2 from = a_kept.xy - margin;
    vec2 to = a_kept.zw + margin;
    if ((to.x - from.x) * (to.y - from.y) < abs(determinant(to_source)) * size.x * size.y) {
        offset = inverse(to_source) * (mix(from, to, corner) - a_start) + 0.5;
    }

    gl_Position = vec4((a_bounds.xy + offset) / target_size * vec2(2, -2) + vec2(-1, sign(target_size.y)), 0, 1);
    start_and_size = vec4(a_start, size);
    steps = a_steps;
    kept = a_kept;
    source = a_source;
    tint = a_tint;
    sampling = a_sampling;
}
)";

static_assert(texture_units == 16, "the fragment shader names each unit");
constexpr const char* fragment_source = R"(
uniform highp sampler2D pages[16];
in vec2 offset;
flat in vec4 start_and_size, steps, kept, source, tint;
flat in vec2 sampling;
out vec4 color;

// An array of samplers takes only constant indices.
#define PAGE(n) case n: texel = textureLod(pages[n], at / vec2(textureSize(pages[n], 0)), 0.0); break;

void main() {
    vec2 pixel = floor(offset);
    vec2 at = start_and_size.xy + pixel.x * steps.xy + pixel.y * steps.zw;
    vec4 place = vec4(pixel, at);
    if (any(lessThan(place, vec4(0, 0, kept.xy))) || any(greaterThanEqual(place, vec4(start_and_size.zw, kept.zw)))) {
        discard;
    }

    // The sampler is linear. At a pixel's centre it gives that pixel alone.
    if (sampling.y == 0.0) at = floor(at) + 0.5;
    at = source.xy + clamp(at, vec2(0.5), source.zw - 0.5);
    vec4 texel = vec4(1);
    switch (int(sampling.x)) {
        PAGE(0) PAGE(1) PAGE(2) PAGE(3) PAGE(4) PAGE(5) PAGE(6) PAGE(7)
        PAGE(8) PAGE(9) PAGE(10) PAGE(11) PAGE(12) PAGE(13) PAGE(14) PAGE(15)
    }
    color = texel * tint;
}
)";

/// An error with the driver's log, if compiling or linking failed.
Result<void> outcome(Name object, Enum status, decltype(Api::get_shaderiv) get,
                     decltype(Api::get_shader_info_log) log) {
    int succeeded = 0;
    get(object, status, &succeeded);
    if (succeeded != 0) return {};
    std::array<char, 1024> text{};
    log(object, static_cast<int>(text.size()), nullptr, text.data());
    return Error{Code::unsupported, std::string{"the OpenGL driver refuses a shader: "} + text.data()};
}

Result<void> add_shader(const Api& gl, Name program, Enum kind, const char* source) {
    const std::array parts{gl.features.embedded ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n",
                           source};
    const Name shader = gl.create_shader(kind);
    gl.shader_source(shader, static_cast<int>(parts.size()), parts.data(), nullptr);
    gl.compile_shader(shader);
    Result<void> compiled = outcome(shader, gl_compile_status, gl.get_shaderiv, gl.get_shader_info_log);
    gl.attach_shader(program, shader);
    // The shader lasts as long as the program does, but under Emscripten its name dies here.
    gl.delete_shader(shader);
    return compiled;
}

Result<void> link(const Api& gl, Name program) {
    if (auto added = add_shader(gl, program, gl_vertex_shader, vertex_source); !added) return added;
    if (auto added = add_shader(gl, program, gl_fragment_shader, fragment_source); !added) return added;
    gl.link_program(program);
    return outcome(program, gl_link_status, gl.get_programiv, gl.get_program_info_log);
}

void describe_instances(const Api& gl) {
    Name location = 0;
    const auto attribute = [&](int count, Enum type, std::size_t offset, Boolean normalized = 0) {
        gl.enable_vertex_attrib_array(location);
        gl.vertex_attrib_pointer(location, count, type, normalized, sizeof(Instance), std::bit_cast<void*>(offset));
        gl.vertex_attrib_divisor(location++, 1);
    };
    attribute(4, gl_short, offsetof(Instance, bounds));
    attribute(2, gl_float, offsetof(Instance, start));
    attribute(4, gl_float, offsetof(Instance, steps));
    attribute(4, gl_short, offsetof(Instance, kept));
    attribute(4, gl_short, offsetof(Instance, source));
    attribute(4, gl_unsigned_byte, offsetof(Instance, tint), 1);
    attribute(4, gl_unsigned_byte, offsetof(Instance, sampling));
}

Enum factor(BlendFactor name) {
    switch (name) {
        case BlendFactor::zero: return gl_zero;
        case BlendFactor::one: return gl_one;
        case BlendFactor::target_color: return gl_dst_color;
        case BlendFactor::one_minus_source_alpha: return gl_one_minus_src_alpha;
        case BlendFactor::one_minus_target_alpha: return gl_one_minus_dst_alpha;
    }
    return gl_zero;
}

}  // namespace

Instance Instance::solid(PackedRect bounds, Color color) {
    const auto width = static_cast<std::int16_t>(bounds.width());
    const auto height = static_cast<std::int16_t>(bounds.height());
    return {bounds, {0.5F, 0.5F},         {1, 0, 0, 1}, {0, 0, width, height}, {0, 0, width, height},
            color,  {no_texture, 0, 0, 0}};
}

Instance Instance::drawn_earlier(PackedRect bounds, PackedRect area, Size texture) {
    Instance instance = solid(bounds, white);
    // A target's top row is the texture's last.
    instance.source[0] = area.left;
    instance.source[1] = static_cast<std::int16_t>(texture.height - area.bottom);
    instance.start[1] = static_cast<float>(area.height()) - 0.5F;
    instance.steps[3] = -1;
    return instance;
}

Result<Pipeline> Pipeline::create(const Api& gl) {
    Pipeline pipeline;
    pipeline.program_ = gl.create_program();
    if (const auto linked = link(gl, pipeline.program_); !linked) {
        pipeline.destroy(gl);
        return linked.error();
    }
    std::array<int, texture_units> units{};
    std::iota(units.begin(), units.end(), 0);
    gl.use_program(pipeline.program_);
    gl.uniform1iv(gl.get_uniform_location(pipeline.program_, "pages"), texture_units, units.data());
    pipeline.target_size_ = gl.get_uniform_location(pipeline.program_, "target_size");

    gl.gen_vertex_arrays(1, &pipeline.vertex_array_);
    gl.gen_buffers(1, &pipeline.buffer_);
    gl.bind_vertex_array(pipeline.vertex_array_);
    gl.bind_buffer(gl_array_buffer, pipeline.buffer_);
    describe_instances(gl);

    // A sampler object leaves the parameters of the game's own textures alone.
    gl.gen_samplers(1, &pipeline.sampler_);
    gl.sampler_parameteri(pipeline.sampler_, gl_texture_min_filter, gl_linear);
    gl.sampler_parameteri(pipeline.sampler_, gl_texture_mag_filter, gl_linear);
    gl.sampler_parameteri(pipeline.sampler_, gl_texture_wrap_s, gl_clamp_to_edge);
    gl.sampler_parameteri(pipeline.sampler_, gl_texture_wrap_t, gl_clamp_to_edge);
    return pipeline;
}

void Pipeline::destroy(const Api& gl) const {
    gl.delete_samplers(1, &sampler_);
    gl.delete_buffers(1, &buffer_);
    gl.delete_vertex_arrays(1, &vertex_array_);
    gl.delete_program(program_);
}

void Pipeline::bind(const Api& gl, Size target, TopRow top_row) const {
    const auto width = static_cast<float>(target.width);
    const auto height = static_cast<float>(target.height);
    gl.set_viewport({0, 0, width, height});
    gl.use_program(program_);
    gl.uniform2f(target_size_, width, top_row == TopRow::last ? height : -height);
    gl.bind_vertex_array(vertex_array_);
    gl.bind_buffer(gl_array_buffer, buffer_);
    for (unsigned unit = 0; unit < texture_units; ++unit) gl.bind_sampler(unit, sampler_);
}

void Pipeline::draw(const Api& gl, std::span<const Instance> instances, std::span<const Name> textures,
                    BlendFactors blend) {
    // Spare units are emptied: what the game left on one may be the very target.
    for (unsigned unit = 0; unit < texture_units; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        gl.bind_texture(gl_texture_2d, unit < textures.size() ? textures[unit] : 0);
    }
    gl.set_blend_factors(
        {factor(blend.source), factor(blend.target), factor(blend.source_alpha), factor(blend.target_alpha)});
    // New storage each time, so that the driver need not wait for the last draw.
    gl.buffer_data(gl_array_buffer, static_cast<std::ptrdiff_t>(instances.size_bytes()), instances.data(),
                   gl_stream_draw);
    gl.draw_arrays_instanced(gl_triangle_strip, 0, 4, static_cast<int>(instances.size()));
}

}  // namespace tierline::detail::gl
