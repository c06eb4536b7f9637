#pragma once

// The part of OpenGL that the back end uses, declared here so that no platform's headers or libraries are needed.

#include <array>
#include <cstddef>

#include <tierline/gl_renderer.hpp>

#include "gl/features.hpp"

namespace tierline::detail::gl {

using Enum = unsigned;
using Name = unsigned;
using Boolean = unsigned char;

inline constexpr Enum gl_active_texture = 0x84E0;
inline constexpr Enum gl_alpha_bias = 0x0D1D;
inline constexpr Enum gl_alpha_scale = 0x0D1C;
inline constexpr Enum gl_alpha_test = 0x0BC0;
inline constexpr Enum gl_array_buffer = 0x8892;
inline constexpr Enum gl_array_buffer_binding = 0x8894;
inline constexpr Enum gl_back = 0x0405;
inline constexpr Enum gl_blend = 0x0BE2;
inline constexpr Enum gl_blend_dst_alpha = 0x80CA;
inline constexpr Enum gl_blend_dst_rgb = 0x80C8;
inline constexpr Enum gl_blend_equation_alpha = 0x883D;
inline constexpr Enum gl_blend_equation_rgb = 0x8009;
inline constexpr Enum gl_blend_src_alpha = 0x80CB;
inline constexpr Enum gl_blend_src_rgb = 0x80C9;
inline constexpr Enum gl_blue_bias = 0x0D1B;
inline constexpr Enum gl_blue_scale = 0x0D1A;
inline constexpr Enum gl_clamp_to_edge = 0x812F;
inline constexpr Enum gl_clip_depth_mode = 0x935D;
inline constexpr Enum gl_clip_distance0 = 0x3000;
inline constexpr Enum gl_clip_origin = 0x935C;
inline constexpr Enum gl_color = 0x1800;
inline constexpr Enum gl_color_attachment0 = 0x8CE0;
inline constexpr Enum gl_color_buffer_bit = 0x4000;
inline constexpr Enum gl_color_clear_value = 0x0C22;
inline constexpr Enum gl_color_logic_op = 0x0BF2;
inline constexpr Enum gl_color_matrix = 0x80B1;
inline constexpr Enum gl_color_table = 0x80D0;
inline constexpr Enum gl_color_writemask = 0x0C23;
inline constexpr Enum gl_compile_status = 0x8B81;
inline constexpr Enum gl_conservative_rasterization_intel = 0x83FE;
inline constexpr Enum gl_conservative_rasterization_nv = 0x9346;
inline constexpr Enum gl_context_compatibility_profile_bit = 0x0002;
inline constexpr Enum gl_context_flag_forward_compatible_bit = 0x0001;
inline constexpr Enum gl_context_flags = 0x821E;
inline constexpr Enum gl_context_profile_mask = 0x9126;
inline constexpr Enum gl_convolution_2d = 0x8011;
inline constexpr Enum gl_cull_face = 0x0B44;
inline constexpr Enum gl_current_program = 0x8B8D;
inline constexpr Enum gl_depth_bounds_test = 0x8890;
inline constexpr Enum gl_depth_test = 0x0B71;
inline constexpr Enum gl_dither = 0x0BD0;
inline constexpr Enum gl_draw_framebuffer = 0x8CA9;
inline constexpr Enum gl_draw_framebuffer_binding = 0x8CA6;
inline constexpr Enum gl_dst_color = 0x0306;
inline constexpr Enum gl_extensions = 0x1F03;
inline constexpr Enum gl_fill = 0x1B02;
inline constexpr Enum gl_float = 0x1406;
inline constexpr Enum gl_fragment_shader = 0x8B30;
inline constexpr Enum gl_framebuffer_attachment_color_encoding = 0x8210;
inline constexpr Enum gl_framebuffer_attachment_object_type = 0x8CD0;
inline constexpr Enum gl_framebuffer_complete = 0x8CD5;
inline constexpr Enum gl_framebuffer_srgb = 0x8DB9;
inline constexpr Enum gl_front_and_back = 0x0408;
inline constexpr Enum gl_func_add = 0x8006;
inline constexpr Enum gl_green_bias = 0x0D19;
inline constexpr Enum gl_green_scale = 0x0D18;
inline constexpr Enum gl_histogram = 0x8024;
inline constexpr Enum gl_linear = 0x2601;
inline constexpr Enum gl_link_status = 0x8B82;
inline constexpr Enum gl_lower_left = 0x8CA1;
inline constexpr Enum gl_map_color = 0x0D10;
inline constexpr Enum gl_matrix_mode = 0x0BA0;
inline constexpr Enum gl_max_clip_distances = 0x0D32;
inline constexpr Enum gl_max_texture_size = 0x0D33;
inline constexpr Enum gl_max_viewport_dims = 0x0D3A;
inline constexpr Enum gl_max_viewports = 0x825B;
inline constexpr Enum gl_minmax = 0x802E;
inline constexpr Enum gl_modelview = 0x1700;
inline constexpr Enum gl_nearest = 0x2600;
inline constexpr Enum gl_negative_one_to_one = 0x935E;
inline constexpr Enum gl_num_extensions = 0x821D;
inline constexpr Enum gl_one = 1;
inline constexpr Enum gl_one_minus_dst_alpha = 0x0305;
inline constexpr Enum gl_one_minus_src_alpha = 0x0303;
inline constexpr Enum gl_pixel_unpack_buffer = 0x88EC;
inline constexpr Enum gl_pixel_unpack_buffer_binding = 0x88EF;
inline constexpr Enum gl_polygon_mode = 0x0B40;
inline constexpr Enum gl_polygon_smooth = 0x0B41;
inline constexpr Enum gl_polygon_stipple = 0x0B42;
inline constexpr Enum gl_post_color_matrix_color_table = 0x80D2;
inline constexpr Enum gl_post_color_matrix_red_bias = 0x80B8;
inline constexpr Enum gl_post_color_matrix_red_scale = 0x80B4;
inline constexpr Enum gl_post_convolution_color_table = 0x80D1;
inline constexpr Enum gl_post_convolution_red_bias = 0x8020;
inline constexpr Enum gl_post_convolution_red_scale = 0x801C;
inline constexpr Enum gl_primitive_restart = 0x8F9D;
inline constexpr Enum gl_rasterizer_discard = 0x8C89;
inline constexpr Enum gl_read_framebuffer = 0x8CA8;
inline constexpr Enum gl_read_framebuffer_binding = 0x8CAA;
inline constexpr Enum gl_red_bias = 0x0D15;
inline constexpr Enum gl_red_scale = 0x0D14;
inline constexpr Enum gl_rgba = 0x1908;
inline constexpr Enum gl_rgba32f = 0x8814;
inline constexpr Enum gl_rgba8 = 0x8058;
inline constexpr Enum gl_sample_alpha_to_coverage = 0x809E;
inline constexpr Enum gl_sample_alpha_to_one = 0x809F;
inline constexpr Enum gl_sample_coverage = 0x80A0;
inline constexpr Enum gl_sample_mask = 0x8E51;
inline constexpr Enum gl_sample_shading = 0x8C36;
inline constexpr Enum gl_sampler_binding = 0x8919;
inline constexpr Enum gl_scissor_test = 0x0C11;
inline constexpr Enum gl_separable_2d = 0x8012;
inline constexpr Enum gl_srgb = 0x8C40;
inline constexpr Enum gl_srgb8_alpha8 = 0x8C43;
inline constexpr Enum gl_stencil_test = 0x0B90;
inline constexpr Enum gl_stream_draw = 0x88E0;
inline constexpr Enum gl_texture0 = 0x84C0;
inline constexpr Enum gl_texture_2d = 0x0DE1;
inline constexpr Enum gl_texture_binding_2d = 0x8069;
inline constexpr Enum gl_texture_mag_filter = 0x2800;
inline constexpr Enum gl_texture_max_level = 0x813D;
inline constexpr Enum gl_texture_min_filter = 0x2801;
inline constexpr Enum gl_texture_wrap_s = 0x2802;
inline constexpr Enum gl_texture_wrap_t = 0x2803;
inline constexpr Enum gl_triangle_strip = 0x0005;
inline constexpr Enum gl_triangles = 0x0004;
inline constexpr Enum gl_unpack_alignment = 0x0CF5;
inline constexpr Enum gl_unpack_flip_y_webgl = 0x9240;
inline constexpr Enum gl_unpack_premultiply_alpha_webgl = 0x9241;
inline constexpr Enum gl_unpack_row_length = 0x0CF2;
inline constexpr Enum gl_unpack_skip_pixels = 0x0CF4;
inline constexpr Enum gl_unpack_skip_rows = 0x0CF3;
inline constexpr Enum gl_unpack_swap_bytes = 0x0CF0;
inline constexpr Enum gl_unsigned_byte = 0x1401;
inline constexpr Enum gl_unsigned_int = 0x1405;
inline constexpr Enum gl_version = 0x1F02;
inline constexpr Enum gl_vertex_array_binding = 0x85B5;
inline constexpr Enum gl_vertex_shader = 0x8B31;
inline constexpr Enum gl_viewport = 0x0BA2;
inline constexpr Enum gl_zero = 0;

#if defined(_WIN32)
template <class Return, class... Arguments>
using Function = Return(__stdcall*)(Arguments...);
#else
template <class Return, class... Arguments>
using Function = Return (*)(Arguments...);
#endif

/// The functions of one context.
struct Api {
    /// Refuses a context that is missing, or older than OpenGL 3.3 or OpenGL ES 3.0.
    static Result<Api> load(const GlLoader& loader);

    [[nodiscard]] int integer(Enum name) const {
        int value = 0;
        get_integerv(name, &value);
        return value;
    }
    [[nodiscard]] Name name(Enum binding) const { return static_cast<Name>(integer(binding)); }

    // These set only the first viewport or draw buffer, where the others have state of their own.
    void set_viewport(std::array<float, 4> area) const;
    void set_color_mask(std::array<int, 4> channels) const;
    void set_blend_equations(Enum color, Enum alpha) const;
    void set_blend_factors(std::array<Enum, 4> factors) const;

    Features features;
    Function<void, Enum> active_texture;
    Function<void, Name, Name> attach_shader;
    Function<void, Enum, Name> bind_buffer;
    Function<void, Enum, Name> bind_framebuffer;
    Function<void, Name, Name> bind_sampler;
    Function<void, Enum, Name> bind_texture;
    Function<void, Name> bind_vertex_array;
    Function<void, Enum, Enum> blend_equation_separate;
    Function<void, Enum, Enum, Enum, Enum> blend_func_separate;
    Function<void, int, int, int, int, int, int, int, int, Enum, Enum> blit_framebuffer;
    Function<void, Enum, std::ptrdiff_t, const void*, Enum> buffer_data;
    Function<Enum, Enum> check_framebuffer_status;
    Function<void, Enum> clear;
    Function<void, float, float, float, float> clear_color;
    Function<void, Boolean, Boolean, Boolean, Boolean> color_mask;
    Function<void, Name> compile_shader;
    Function<Name> create_program;
    Function<Name, Enum> create_shader;
    Function<void, int, const Name*> delete_buffers;
    Function<void, int, const Name*> delete_framebuffers;
    Function<void, Name> delete_program;
    Function<void, int, const Name*> delete_samplers;
    Function<void, Name> delete_shader;
    Function<void, int, const Name*> delete_textures;
    Function<void, int, const Name*> delete_vertex_arrays;
    Function<void, Enum> disable;
    Function<void, Enum, int, int, int> draw_arrays_instanced;
    Function<void, Enum> enable;
    Function<void, Name> enable_vertex_attrib_array;
    Function<void, Enum, Enum, Enum, Name, int> framebuffer_texture_2d;
    Function<void, int, Name*> gen_buffers;
    Function<void, int, Name*> gen_framebuffers;
    Function<void, int, Name*> gen_samplers;
    Function<void, int, Name*> gen_textures;
    Function<void, int, Name*> gen_vertex_arrays;
    Function<void, Enum, float*> get_floatv;
    Function<void, Enum, Enum, Enum, int*> get_framebuffer_attachment_parameteriv;
    Function<void, Enum, int*> get_integerv;
    Function<void, Name, int, int*, char*> get_program_info_log;
    Function<void, Name, Enum, int*> get_programiv;
    Function<void, Name, int, int*, char*> get_shader_info_log;
    Function<void, Name, Enum, int*> get_shaderiv;
    Function<const unsigned char*, Enum> get_string;
    Function<int, Name, const char*> get_uniform_location;
    Function<Boolean, Enum> is_enabled;
    Function<Boolean, Name> is_program;
    Function<void, Name> link_program;
    Function<void, Enum, int> pixel_storei;
    Function<void, Name, Enum, int> sampler_parameteri;
    Function<void, Name, int, const char* const*, const int*> shader_source;
    Function<void, Enum, int, int, int, int, int, Enum, Enum, const void*> tex_image_2d;
    Function<void, Enum, Enum, int> tex_parameteri;
    Function<void, Enum, int, int, int, int, int, Enum, Enum, const void*> tex_sub_image_2d;
    Function<void, int, int> uniform1i;
    Function<void, int, int, const float*> uniform4fv;
    Function<void, Name> use_program;
    Function<void, Name, Name> vertex_attrib_divisor;
    Function<void, Name, int, Enum, int, const void*> vertex_attrib_i_pointer;
    Function<void, int, int, int, int> viewport;

    // Null where the context or the loader lacks them.
    Function<void, Enum> blend_equation;
    Function<void, Name, Enum, Enum> blend_equation_separatei;
    Function<void, Name, Enum> blend_equationi;
    Function<void, Name, Enum, Enum, Enum, Enum> blend_func_separatei;
    Function<void, Enum, Enum> clip_control;
    Function<void, Name, Boolean, Boolean, Boolean, Boolean> color_maski;
    Function<void, Enum, Name> disablei;
    Function<void, Enum, Name> enablei;
    Function<const unsigned char*, Enum, Name> get_stringi;
    Function<Boolean, Enum, Name> is_enabledi;
    Function<void, const float*> load_matrixf;  ///< Only with a colour matrix.
    Function<void, Enum> matrix_mode;           ///< Only with a colour matrix.
    Function<void, Enum, float> pixel_transferf;
    Function<void, Enum, Enum> polygon_mode;
    Function<void, Name, float, float, float, float> viewport_indexedf;
};

}  // namespace tierline::detail::gl
