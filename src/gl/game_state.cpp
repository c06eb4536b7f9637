#include "gl/game_state.hpp"

#include <utility>

namespace tierline::detail::gl {
namespace {

constexpr std::array switches{gl_cull_face, gl_depth_test, gl_dither, gl_rasterizer_discard,
                              gl_sample_alpha_to_coverage, gl_sample_coverage, gl_scissor_test, gl_stencil_test,
                              // OpenGL ES lacks the rest.
                              gl_color_logic_op, gl_framebuffer_srgb, gl_clip_distance0, gl_clip_distance0 + 1,
                              gl_clip_distance0 + 2, gl_clip_distance0 + 3, gl_clip_distance0 + 4,
                              gl_clip_distance0 + 5, gl_clip_distance0 + 6, gl_clip_distance0 + 7};
constexpr std::size_t embedded_switches = 8;

constexpr std::array<std::pair<Enum, int>, 4> plain_unpacking{
    {{gl_unpack_alignment, 4}, {gl_unpack_row_length, 0}, {gl_unpack_skip_pixels, 0}, {gl_unpack_skip_rows, 0}}};

}  // namespace

GameState::GameState(const Api& gl) : gl_(gl) {
    for (unsigned unit = 0; unit < texture_units; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        textures_[unit] = name(gl_texture_binding_2d);
        samplers_[unit] = name(gl_sampler_binding);
    }
    gl.get_integerv(gl_viewport, viewport_.data());
    gl.get_integerv(gl_color_writemask, color_mask_.data());
    gl.color_mask(1, 1, 1, 1);
    gl.blend_equation_separate(gl_func_add, gl_func_add);
    gl.enable(gl_blend);
    gl.bind_buffer(gl_pixel_unpack_buffer, 0);
    for (std::size_t i = 0; i < plain_unpacking.size(); ++i) {
        unpacking_[i] = gl.integer(plain_unpacking[i].first);
        gl.pixel_storei(plain_unpacking[i].first, plain_unpacking[i].second);
    }
    for (std::size_t i = 0; i < (gl.embedded ? embedded_switches : switches.size()); ++i) {
        if (gl.is_enabled(switches[i]) == 0) continue;
        switched_off_ |= 1U << i;
        gl.disable(switches[i]);
    }
    if (!gl.embedded) {
        gl.get_integerv(gl_polygon_mode, polygon_mode_.data());
        gl.polygon_mode(gl_front_and_back, gl_fill);
    }
}

GameState::~GameState() {
    const Api& gl = gl_;
    if (!gl.embedded) gl.polygon_mode(gl_front_and_back, static_cast<Enum>(polygon_mode_[0]));
    for (std::size_t i = 0; i < switches.size(); ++i) {
        if ((switched_off_ >> i & 1U) != 0) gl.enable(switches[i]);
    }
    for (std::size_t i = 0; i < plain_unpacking.size(); ++i) gl.pixel_storei(plain_unpacking[i].first, unpacking_[i]);
    gl.bind_buffer(gl_pixel_unpack_buffer, unpack_buffer_);
    if (!blending_) gl.disable(gl_blend);
    gl.blend_equation_separate(blend_equations_[0], blend_equations_[1]);
    gl.blend_func_separate(blend_factors_[0], blend_factors_[1], blend_factors_[2], blend_factors_[3]);
    const auto writes = [this](std::size_t channel) { return static_cast<Boolean>(color_mask_[channel]); };
    gl.color_mask(writes(0), writes(1), writes(2), writes(3));
    gl.viewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    for (unsigned unit = 0; unit < texture_units; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        gl.bind_texture(gl_texture_2d, textures_[unit]);
        gl.bind_sampler(unit, samplers_[unit]);
    }
    gl.active_texture(active_texture_);
    gl.bind_vertex_array(vertex_array_);
    gl.bind_buffer(gl_array_buffer, array_buffer_);
    // A program that the game deleted while it was in use is gone by now.
    gl.use_program(gl.is_program(program_) != 0 ? program_ : 0);
}

}  // namespace tierline::detail::gl
