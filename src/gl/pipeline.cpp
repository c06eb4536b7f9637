#include "gl/pipeline.hpp"

#include <bit>
#include <cstddef>
#include <string>

#include "gl/game_state.hpp"
#include "gl/program.hpp"

namespace tierline::detail::gl {
namespace {

constexpr unsigned first_table_unit = textures_per_range;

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

Pipeline::Pipeline(const Api& gl) : gl_(gl) {
    gl.gen_vertex_arrays(1, &vertex_array_);
    gl.gen_buffers(1, &buffer_);
    gl.bind_vertex_array(vertex_array_);
    for (const Name location : {0U, 1U}) {
        gl.enable_vertex_attrib_array(location);
        gl.vertex_attrib_divisor(location, 1);
    }

    // A sampler object leaves the parameters of the game's own textures alone.
    gl.gen_samplers(1, &sampler_);
    gl.sampler_parameteri(sampler_, gl_texture_min_filter, gl_linear);
    gl.sampler_parameteri(sampler_, gl_texture_mag_filter, gl_linear);
    gl.sampler_parameteri(sampler_, gl_texture_wrap_s, gl_clamp_to_edge);
    gl.sampler_parameteri(sampler_, gl_texture_wrap_t, gl_clamp_to_edge);
}

void Pipeline::destroy() {
    gl_.delete_samplers(1, &sampler_);
    gl_.delete_buffers(1, &buffer_);
    gl_.delete_vertex_arrays(1, &vertex_array_);
    programs_.sweep([this](const Linked& linked) { gl_.delete_program(linked.program); }, true);
}

void Pipeline::drop_dead_programs() {
    programs_.sweep([this](const Linked& linked) { gl_.delete_program(linked.program); });
}

Result<void> Pipeline::compile(const Program& program) {
    const Result<Linked>& linked = programs_.find(program, [this](const Program& each) { return link(each); });
    if (!linked) return linked.error();
    return {};
}

Result<Pipeline::Linked> Pipeline::link(const Program& program) const {
    const Result<Name> name =
        link_program(gl_, shader_source(gl_.features.embedded ? Glsl::es30 : Glsl::gl33, program));
    if (!name) return name.error();
    gl_.use_program(*name);
    const auto bind = [&](const std::string& sampler, unsigned unit) {
        gl_.uniform1i(gl_.get_uniform_location(*name, sampler.c_str()), static_cast<int>(unit));
    };
    for (unsigned unit = 0; unit < textures_per_range; ++unit) bind("tl_page" + std::to_string(unit), unit);
    bind("tl_table", first_table_unit);
    bind("tl_frames", first_table_unit + 1);
    return Linked{*name, gl_.get_uniform_location(*name, "tl_uniforms")};
}

void Pipeline::load(std::span<const PreparedInstance> instances) const {
    if (instances.empty()) return;
    gl_.bind_buffer(gl_array_buffer, buffer_);
    // New storage each time, so that the driver need not wait for the last frame.
    gl_.buffer_data(gl_array_buffer, static_cast<std::ptrdiff_t>(instances.size_bytes()), instances.data(),
                    gl_stream_draw);
}

Status Pipeline::draw(const PreparedFrame& frame, const PreparedPass& pass, const Textures& textures, float top) {
    if (pass.ranges.empty()) return {};
    const auto bind = [&](unsigned unit, TextureId texture) {
        gl_.active_texture(gl_texture0 + unit);
        gl_.bind_texture(gl_texture_2d, textures[texture]);
    };
    gl_.set_viewport({0, 0, static_cast<float>(pass.size.width), static_cast<float>(pass.size.height)});
    gl_.bind_vertex_array(vertex_array_);
    gl_.bind_buffer(gl_array_buffer, buffer_);
    for (unsigned unit = 0; unit < texture_units; ++unit)
        gl_.bind_sampler(unit, unit < first_table_unit ? sampler_ : 0);
    bind(first_table_unit, frame.tables[0]);
    bind(first_table_unit + 1, frame.tables[1]);

    Status status;
    const DrawRange* last = nullptr;
    for (const DrawRange& range : pass.ranges) {
        const Linked* linked =
            programs_.find_usable(range.program, [this](const Program& each) { return link(each); }, status);
        if (linked == nullptr) continue;
        gl_.use_program(linked->program);
        gl_.uniform4fv(linked->uniforms, 3, shader_uniforms(pass, range, top).data());
        // Spare units are emptied: what the game left on one may be the very target.
        for (unsigned unit = 0; unit < textures_per_range; ++unit) {
            if (last == nullptr || last->textures[unit] != range.textures[unit]) bind(unit, range.textures[unit]);
        }
        const auto [source, target, source_alpha, target_alpha] = range.blend;
        gl_.set_blend_factors({factor(source), factor(target), factor(source_alpha), factor(target_alpha)});
        // These versions of OpenGL cannot start a draw at a later instance.
        constexpr int stride = sizeof(PreparedInstance);
        const std::size_t first = range.first * sizeof(PreparedInstance);
        gl_.vertex_attrib_i_pointer(0, 4, gl_unsigned_int, stride, std::bit_cast<void*>(first));
        gl_.vertex_attrib_i_pointer(1, 3, gl_unsigned_int, stride, std::bit_cast<void*>(first + 16));
        gl_.draw_arrays_instanced(gl_triangle_strip, 0, static_cast<int>(range.vertex_count),
                                  static_cast<int>(range.count));
        last = &range;
    }
    return status;
}

}  // namespace tierline::detail::gl
