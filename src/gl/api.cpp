#include "gl/api.hpp"

#include <string>

namespace tierline::detail::gl {

Result<Api> Api::load(const GlLoader& loader) {
    Api gl{};
    std::string missing;
    const auto load = [&]<class Pointer>(Pointer& function, const char* name) {
        function = reinterpret_cast<Pointer>(loader.find(name));
        if (function == nullptr && missing.empty()) missing = name;
    };

    load(gl.get_string, "glGetString");
    const char* version = missing.empty() ? gl.get_string(gl_version) : nullptr;
    if (version == nullptr) return Error{Code::unsupported, "no OpenGL context is current, or the loader finds none"};
    // "3.3.0 Vendor", "OpenGL ES 3.0 Vendor" or, for version 1 of that, "OpenGL ES-CM 1.1".
    const std::string text = version;
    gl.embedded = text.starts_with("OpenGL ES");
    const std::size_t number = text.find_first_of("0123456789");
    if (number == std::string::npos || text.compare(number, 3, gl.embedded ? "3.0" : "3.3") < 0) {
        return Error{Code::unsupported, "OpenGL 3.3 or OpenGL ES 3.0 is needed, and the context is " + text};
    }

    load(gl.active_texture, "glActiveTexture");
    load(gl.attach_shader, "glAttachShader");
    load(gl.bind_buffer, "glBindBuffer");
    load(gl.bind_framebuffer, "glBindFramebuffer");
    load(gl.bind_sampler, "glBindSampler");
    load(gl.bind_texture, "glBindTexture");
    load(gl.bind_vertex_array, "glBindVertexArray");
    load(gl.blend_equation_separate, "glBlendEquationSeparate");
    load(gl.blend_func_separate, "glBlendFuncSeparate");
    load(gl.buffer_data, "glBufferData");
    load(gl.check_framebuffer_status, "glCheckFramebufferStatus");
    load(gl.clear, "glClear");
    load(gl.clear_color, "glClearColor");
    load(gl.color_mask, "glColorMask");
    load(gl.compile_shader, "glCompileShader");
    load(gl.create_program, "glCreateProgram");
    load(gl.create_shader, "glCreateShader");
    load(gl.delete_buffers, "glDeleteBuffers");
    load(gl.delete_framebuffers, "glDeleteFramebuffers");
    load(gl.delete_program, "glDeleteProgram");
    load(gl.delete_samplers, "glDeleteSamplers");
    load(gl.delete_shader, "glDeleteShader");
    load(gl.delete_textures, "glDeleteTextures");
    load(gl.delete_vertex_arrays, "glDeleteVertexArrays");
    load(gl.disable, "glDisable");
    load(gl.draw_arrays_instanced, "glDrawArraysInstanced");
    load(gl.enable, "glEnable");
    load(gl.enable_vertex_attrib_array, "glEnableVertexAttribArray");
    load(gl.framebuffer_texture_2d, "glFramebufferTexture2D");
    load(gl.gen_buffers, "glGenBuffers");
    load(gl.gen_framebuffers, "glGenFramebuffers");
    load(gl.gen_samplers, "glGenSamplers");
    load(gl.gen_textures, "glGenTextures");
    load(gl.gen_vertex_arrays, "glGenVertexArrays");
    load(gl.get_floatv, "glGetFloatv");
    load(gl.get_integerv, "glGetIntegerv");
    load(gl.get_program_info_log, "glGetProgramInfoLog");
    load(gl.get_programiv, "glGetProgramiv");
    load(gl.get_shader_info_log, "glGetShaderInfoLog");
    load(gl.get_shaderiv, "glGetShaderiv");
    load(gl.get_uniform_location, "glGetUniformLocation");
    load(gl.is_enabled, "glIsEnabled");
    load(gl.is_program, "glIsProgram");
    load(gl.link_program, "glLinkProgram");
    load(gl.pixel_storei, "glPixelStorei");
    load(gl.sampler_parameteri, "glSamplerParameteri");
    load(gl.shader_source, "glShaderSource");
    load(gl.tex_image_2d, "glTexImage2D");
    load(gl.tex_parameteri, "glTexParameteri");
    load(gl.tex_sub_image_2d, "glTexSubImage2D");
    load(gl.uniform1iv, "glUniform1iv");
    load(gl.uniform2f, "glUniform2f");
    load(gl.use_program, "glUseProgram");
    load(gl.vertex_attrib_divisor, "glVertexAttribDivisor");
    load(gl.vertex_attrib_pointer, "glVertexAttribPointer");
    load(gl.viewport, "glViewport");
    if (!gl.embedded) load(gl.polygon_mode, "glPolygonMode");
    if (!missing.empty()) return Error{Code::unsupported, "the OpenGL loader does not find " + missing};
    return gl;
}

}  // namespace tierline::detail::gl
