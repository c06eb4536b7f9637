#include "gl/program.hpp"

#include <array>
#include <string>

namespace tierline::detail::gl {
namespace {

Result<void> outcome(Name object, Enum status, decltype(Api::get_shaderiv) get,
                     decltype(Api::get_shader_info_log) log) {
    int succeeded = 0;
    get(object, status, &succeeded);
    if (succeeded != 0) return {};
    std::array<char, 4096> text{};
    log(object, static_cast<int>(text.size()), nullptr, text.data());
    return Error{Code::unsupported, text.data()};
}

Result<void> add_shader(const Api& gl, Name program, Enum kind, const std::string& source) {
    const char* text = source.c_str();
    const Name shader = gl.create_shader(kind);
    gl.shader_source(shader, 1, &text, nullptr);
    gl.compile_shader(shader);
    Result<void> compiled = outcome(shader, gl_compile_status, gl.get_shaderiv, gl.get_shader_info_log);
    gl.attach_shader(program, shader);
    // The shader lasts as long as the program does, but under Emscripten its name dies here.
    gl.delete_shader(shader);
    return compiled;
}

}  // namespace

Result<Name> link_program(const Api& gl, const ShaderSource& source) {
    const Name program = gl.create_program();
    Result<void> linked = add_shader(gl, program, gl_vertex_shader, source.vertex);
    if (linked) linked = add_shader(gl, program, gl_fragment_shader, source.fragment);
    if (linked) {
        gl.link_program(program);
        linked = outcome(program, gl_link_status, gl.get_programiv, gl.get_program_info_log);
    }
    if (linked) return program;
    gl.delete_program(program);
    return linked.error();
}

}  // namespace tierline::detail::gl
