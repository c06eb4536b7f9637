#include "gl/game_state.hpp"

namespace tierline::detail::gl {

GameState::GameState(const Api& gl, std::span<const Setting> settings, Leave leave, Size target)
    : gl_(gl),
      leave_(leave),
      settings_(gl, settings, leave),
      viewport_{0, 0, static_cast<float>(target.width), static_cast<float>(target.height)} {
    if (leave == Leave::as_found) note_games();
    gl.active_texture(gl_texture0);
    gl.set_color_mask({1, 1, 1, 1});
    gl.set_blend_equations(gl_func_add, gl_func_add);
    set_polygon_modes({gl_fill, gl_fill});
    set_clip_control(gl_lower_left, gl_negative_one_to_one);
}

GameState::~GameState() {
    const Api& gl = gl_;
    set_clip_control(clip_origin_, clip_depth_);
    set_polygon_modes(polygon_modes_);
    gl.set_blend_equations(blend_equations_[0], blend_equations_[1]);
    gl.set_blend_factors(blend_factors_);
    gl.set_color_mask(color_mask_);
    gl.set_viewport(viewport_);
    for (unsigned unit = 0; unit < texture_units; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        gl.bind_texture(gl_texture_2d, textures_[unit]);
        gl.bind_sampler(unit, samplers_[unit]);
    }
    gl.active_texture(active_texture_);
    gl.bind_vertex_array(vertex_array_);
    gl.bind_buffer(gl_array_buffer, array_buffer_);
    // A program that the game deleted while it was in use is gone by now.
    gl.use_program(program_ != 0 && gl.is_program(program_) != 0 ? program_ : 0);
}

void GameState::clear(Color color) const {
    const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    // glClearBufferfv would need no saved state, but Mesa 22.3 ignores it on a pbuffer.
    std::array<float, 4> afterwards{};
    if (leave_ == Leave::as_found) gl_.get_floatv(gl_color_clear_value, afterwards.data());
    gl_.clear_color(fraction(color.r), fraction(color.g), fraction(color.b), fraction(color.a));
    gl_.clear(gl_color_buffer_bit);
    gl_.clear_color(afterwards[0], afterwards[1], afterwards[2], afterwards[3]);
}

void GameState::note_games() {
    const Api& gl = gl_;
    program_ = gl.name(gl_current_program);
    vertex_array_ = gl.name(gl_vertex_array_binding);
    array_buffer_ = gl.name(gl_array_buffer_binding);
    active_texture_ = gl.name(gl_active_texture);
    for (unsigned unit = 0; unit < texture_units; ++unit) {
        gl.active_texture(gl_texture0 + unit);
        textures_[unit] = gl.name(gl_texture_binding_2d);
        samplers_[unit] = gl.name(gl_sampler_binding);
    }
    blend_equations_ = {gl.name(gl_blend_equation_rgb), gl.name(gl_blend_equation_alpha)};
    blend_factors_ = {gl.name(gl_blend_src_rgb), gl.name(gl_blend_dst_rgb), gl.name(gl_blend_src_alpha),
                      gl.name(gl_blend_dst_alpha)};
    gl.get_integerv(gl_color_writemask, color_mask_.data());
    gl.get_floatv(gl_viewport, viewport_.data());
    if (gl.polygon_mode != nullptr) gl.get_integerv(gl_polygon_mode, polygon_modes_.data());
    if (gl.clip_control != nullptr) {
        clip_origin_ = gl.name(gl_clip_origin);
        clip_depth_ = gl.name(gl_clip_depth_mode);
    }
}

void GameState::set_polygon_modes(std::array<int, 2> front_and_back) const {
    if (gl_.polygon_mode == nullptr) return;
    const auto [front, back] = front_and_back;
    gl_.polygon_mode(gl_front_and_back, static_cast<Enum>(front));
    // Other contexts have one mode, and may not tell a second.
    if (gl_.features.compatibility && back != front) gl_.polygon_mode(gl_back, static_cast<Enum>(back));
}

void GameState::set_clip_control(Enum origin, Enum depth) const {
    if (gl_.clip_control != nullptr) gl_.clip_control(origin, depth);
}

}  // namespace tierline::detail::gl
