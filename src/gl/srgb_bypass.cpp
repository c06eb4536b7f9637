#include "gl/srgb_bypass.hpp"

#include "gl/program.hpp"
#include "gl/textures.hpp"

namespace tierline::detail::gl {
namespace {

constexpr const char* covering_triangle = R"(#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
)";

constexpr const char* srgb_conversion = R"(#version 300 es
precision highp float;
uniform highp sampler2D picture;
uniform bool encodes;
out vec4 result;
void main() {
    result = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    vec3 own = result.rgb;
    result.rgb = encodes ? mix(1.055 * pow(own, vec3(1.0 / 2.4)) - 0.055, own * 12.92, lessThan(own, vec3(0.0031308)))
                         : mix(pow((own + 0.055) / 1.055, vec3(2.4)), own / 12.92, lessThan(own, vec3(0.04045)));
}
)";

}  // namespace

void SrgbBypass::destroy() {
    if (program_ == 0) return;
    destroy(plain_);
    destroy(copy_of_games_);
    gl_.delete_vertex_arrays(1, &vertex_array_);
    gl_.delete_program(program_);
}

bool SrgbBypass::is_needed() const {
    if (!may_be_needed_) return false;
    const Enum attachment = gl_.name(gl_draw_framebuffer_binding) == 0 ? gl_back : gl_color_attachment0;
    const auto ask = [&](Enum what) {
        int value = 0;
        gl_.get_framebuffer_attachment_parameteriv(gl_draw_framebuffer, attachment, what, &value);
        return static_cast<Enum>(value);
    };
    return ask(gl_framebuffer_attachment_object_type) != 0 && ask(gl_framebuffer_attachment_color_encoding) == gl_srgb;
}

bool SrgbBypass::begin(Size size, bool keeps_pixels) {
    if (program_ == 0) {
        const Result<Name> linked = link_program(gl_, {covering_triangle, srgb_conversion});
        if (!linked) return false;
        program_ = *linked;
        gl_.gen_vertex_arrays(1, &vertex_array_);
    }
    games_framebuffer_ = gl_.name(gl_draw_framebuffer_binding);
    if (size != size_) {
        size_ = size;
        destroy(plain_);
        destroy(copy_of_games_);
    }
    if (keeps_pixels) {
        bind(copy_of_games_, gl_srgb8_alpha8);
        const Name games_source = gl_.name(gl_read_framebuffer_binding);
        gl_.bind_framebuffer(gl_read_framebuffer, games_framebuffer_);
        gl_.blit_framebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, gl_color_buffer_bit,
                             gl_nearest);
        gl_.bind_framebuffer(gl_read_framebuffer, games_source);
    }
    bind(plain_, gl_rgba8);
    if (keeps_pixels) convert(copy_of_games_, true);
    return true;
}

void SrgbBypass::end() {
    gl_.bind_framebuffer(gl_draw_framebuffer, games_framebuffer_);
    convert(plain_, false);
}

void SrgbBypass::bind(Surface& surface, Enum format) const {
    if (surface.framebuffer == 0) gl_.gen_framebuffers(1, &surface.framebuffer);
    gl_.bind_framebuffer(gl_draw_framebuffer, surface.framebuffer);
    if (surface.texture != 0) return;
    surface.texture = create_texture(gl_, size_, format);
    gl_.framebuffer_texture_2d(gl_draw_framebuffer, gl_color_attachment0, gl_texture_2d, surface.texture, 0);
}

void SrgbBypass::destroy(Surface& surface) const {
    gl_.delete_framebuffers(1, &surface.framebuffer);
    gl_.delete_textures(1, &surface.texture);
    surface = {};
}

void SrgbBypass::convert(const Surface& from, bool encodes) const {
    gl_.set_viewport({0, 0, static_cast<float>(size_.width), static_cast<float>(size_.height)});
    gl_.set_blend_factors({gl_one, gl_zero, gl_one, gl_zero});
    gl_.use_program(program_);
    gl_.uniform1i(gl_.get_uniform_location(program_, "encodes"), encodes ? 1 : 0);
    gl_.bind_vertex_array(vertex_array_);
    gl_.active_texture(gl_texture0);
    gl_.bind_texture(gl_texture_2d, from.texture);
    gl_.bind_sampler(0, 0);
    gl_.draw_arrays_instanced(gl_triangles, 0, 3, 1);
}

}  // namespace tierline::detail::gl
