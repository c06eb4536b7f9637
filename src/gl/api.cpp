#include "gl/api.hpp"

#include <string>

#include "core/math.hpp"

namespace tierline::detail::gl {
namespace {

const char* as_text(const unsigned char* bytes) {
    return reinterpret_cast<const char*>(bytes);
}

/// From "3.3.0 Vendor", "OpenGL ES 3.0 Vendor", "OpenGL ES 3.0 (WebGL 2.0)" or "OpenGL ES-CM 1.1".
Features features_of_version(const std::string& text) {
    Features features;
    features.embedded = text.starts_with("OpenGL ES");
    features.web = features.embedded && text.find("WebGL") != std::string::npos;
    const std::size_t number = text.find_first_of("0123456789");
    if (number != std::string::npos && number + 2 < text.size()) {
        features.version = (text[number] - '0') * 10 + (text[number + 2] - '0');
    }
    return features;
}

bool is_compatibility(const Api& gl) {
    return !gl.features.embedded && (gl.name(gl_context_profile_mask) & gl_context_compatibility_profile_bit) != 0 &&
           (gl.name(gl_context_flags) & gl_context_flag_forward_compatible_bit) == 0;
}

std::string extensions_of(const Api& gl) {
    std::string names = " ";
    // WebGL also lists extensions that are not enabled, and it is an error to ask for their state.
    if (gl.features.web || gl.get_stringi == nullptr) return names;
    for (Name i = 0, count = gl.name(gl_num_extensions); i < count; ++i) {
        if (const char* name = as_text(gl.get_stringi(gl_extensions, i))) names.append(name).append(" ");
    }
    return names;
}

/// A loader may give an address for any name, so only the context's features tell which functions work.
void load_optional(Api& gl, const GlLoader& loader) {
    const auto load_if = [&]<class Pointer>(bool present, Pointer& function, std::string name,
                                            const char* ending = "") {
        if (!present || function != nullptr) return;
        function = reinterpret_cast<Pointer>(loader.find(name.append(ending).c_str()));
    };
    load_if(true, gl.blend_equation, "glBlendEquation");
    load_if(true, gl.get_stringi, "glGetStringi");
    Features& features = gl.features;
    features.compatibility = is_compatibility(gl);
    features.extensions = extensions_of(gl);

    const auto load_indexed_switches_if = [&](bool present, const char* ending) {
        load_if(present, gl.color_maski, "glColorMaski", ending);
        load_if(present, gl.disablei, "glDisablei", ending);
        load_if(present, gl.enablei, "glEnablei", ending);
        load_if(present, gl.is_enabledi, "glIsEnabledi", ending);
    };
    const auto load_indexed_blending_if = [&](bool present, const char* ending) {
        load_indexed_switches_if(present && features.embedded, ending);
        load_if(present, gl.blend_equation_separatei, "glBlendEquationSeparatei", ending);
        load_if(present, gl.blend_equationi, "glBlendEquationi", ending);
        load_if(present, gl.blend_func_separatei, "glBlendFuncSeparatei", ending);
    };
    load_indexed_switches_if(!features.embedded, "");
    load_indexed_blending_if(features.desktop_since(40) || features.embedded_since(32), "");
    load_indexed_blending_if(features.has("ARB_draw_buffers_blend"), "ARB");
    load_indexed_blending_if(features.has("OES_draw_buffers_indexed"), "OES");
    load_indexed_blending_if(features.has("EXT_draw_buffers_indexed"), "EXT");

    load_if(features.desktop_since(41) || features.has("ARB_viewport_array"), gl.viewport_indexedf,
            "glViewportIndexedf");
    load_if(features.has("OES_viewport_array"), gl.viewport_indexedf, "glViewportIndexedfOES");
    load_if(features.has("NV_viewport_array"), gl.viewport_indexedf, "glViewportIndexedfNV");
    load_if(features.desktop_since(45) || features.has("ARB_clip_control"), gl.clip_control, "glClipControl");
    load_if(features.has("EXT_clip_control"), gl.clip_control, "glClipControlEXT");
    load_if(!features.embedded, gl.polygon_mode, "glPolygonMode");
    load_if(features.has("NV_polygon_mode"), gl.polygon_mode, "glPolygonModeNV");
    load_if(features.has("ANGLE_polygon_mode"), gl.polygon_mode, "glPolygonModeANGLE");

    const bool imaging = features.compatibility && features.has("ARB_imaging");
    load_if(features.compatibility, gl.pixel_transferf, "glPixelTransferf");
    load_if(imaging, gl.load_matrixf, "glLoadMatrixf");
    load_if(imaging, gl.matrix_mode, "glMatrixMode");
}

}  // namespace

Result<Api> Api::load(const GlLoader& loader) {
    Api gl{};
    std::string missing;
    const auto load = [&]<class Pointer>(Pointer& function, const char* name) {
        function = reinterpret_cast<Pointer>(loader.find(name));
        if (function == nullptr && missing.empty()) missing = name;
    };

    load(gl.get_string, "glGetString");
    const char* version = missing.empty() ? as_text(gl.get_string(gl_version)) : nullptr;
    if (version == nullptr) return Error{Code::unsupported, "no OpenGL context is current, or the loader finds none"};
    const std::string text = version;
    gl.features = features_of_version(text);
    if (!gl.features.desktop_since(33) && !gl.features.embedded_since(30)) {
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
    load(gl.blit_framebuffer, "glBlitFramebuffer");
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
    load(gl.get_framebuffer_attachment_parameteriv, "glGetFramebufferAttachmentParameteriv");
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
    load(gl.uniform1i, "glUniform1i");
    load(gl.uniform4fv, "glUniform4fv");
    load(gl.use_program, "glUseProgram");
    load(gl.vertex_attrib_divisor, "glVertexAttribDivisor");
    load(gl.vertex_attrib_i_pointer, "glVertexAttribIPointer");
    load(gl.viewport, "glViewport");
    if (!missing.empty()) return Error{Code::unsupported, "the OpenGL loader does not find " + missing};
    load_optional(gl, loader);
    return gl;
}

void Api::set_viewport(std::array<float, 4> area) const {
    const auto [x, y, width, height] = area;
    if (viewport_indexedf != nullptr) {
        viewport_indexedf(0, x, y, width, height);
    } else {
        viewport(floor_to_int(x), floor_to_int(y), floor_to_int(width), floor_to_int(height));
    }
}

void Api::set_color_mask(std::array<int, 4> channels) const {
    const auto writes = [&](std::size_t channel) { return static_cast<Boolean>(channels[channel]); };
    if (color_maski != nullptr) {
        color_maski(0, writes(0), writes(1), writes(2), writes(3));
    } else {
        color_mask(writes(0), writes(1), writes(2), writes(3));
    }
}

void Api::set_blend_equations(Enum color, Enum alpha) const {
    // The advanced equations, such as GL_MULTIPLY, cannot be set separately.
    if (blend_equationi != nullptr && color == alpha) {
        blend_equationi(0, color);
    } else if (blend_equation_separatei != nullptr) {
        blend_equation_separatei(0, color, alpha);
    } else if (blend_equation != nullptr && color == alpha) {
        blend_equation(color);
    } else {
        blend_equation_separate(color, alpha);
    }
}

void Api::set_blend_factors(std::array<Enum, 4> factors) const {
    const auto [source, target, source_alpha, target_alpha] = factors;
    if (blend_func_separatei != nullptr) {
        blend_func_separatei(0, source, target, source_alpha, target_alpha);
    } else {
        blend_func_separate(source, target, source_alpha, target_alpha);
    }
}

}  // namespace tierline::detail::gl
