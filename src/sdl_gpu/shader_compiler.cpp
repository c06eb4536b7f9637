#include "sdl_gpu/shader_compiler.hpp"

#include <cstring>
#include <memory>
#include <vector>

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#ifdef TIERLINE_WITH_METAL
#include <spirv_cross/spirv_cross_c.h>
#endif

#include "core/memory.hpp"

namespace tierline::detail::gpu {
namespace {

Result<std::string> to_spirv(const std::string& source, SDL_GPUShaderStage stage) {
    // glslang counts its users. To finish each time would make it parse its built-in functions again.
    [[maybe_unused]] static const int started = glslang_initialize_process();
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): its members differ between versions.
    glslang_input_t input{};
    input.language = GLSLANG_SOURCE_GLSL;
    input.stage = stage == SDL_GPU_SHADERSTAGE_VERTEX ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT;
    input.client = GLSLANG_CLIENT_VULKAN;
    input.client_version = GLSLANG_TARGET_VULKAN_1_0;
    input.target_language = GLSLANG_TARGET_SPV;
    input.target_language_version = GLSLANG_TARGET_SPV_1_0;
    input.code = source.c_str();
    input.default_version = 450;
    input.default_profile = GLSLANG_NO_PROFILE;
    input.messages = GLSLANG_MSG_DEFAULT_BIT;
    input.resource = glslang_default_resource();

    const std::unique_ptr<glslang_shader_t, decltype(&glslang_shader_delete)> shader{glslang_shader_create(&input),
                                                                                     glslang_shader_delete};
    if (glslang_shader_preprocess(shader.get(), &input) == 0 || glslang_shader_parse(shader.get(), &input) == 0)
        return Error{Code::invalid, glslang_shader_get_info_log(shader.get())};
    const std::unique_ptr<glslang_program_t, decltype(&glslang_program_delete)> program{glslang_program_create(),
                                                                                        glslang_program_delete};
    glslang_program_add_shader(program.get(), shader.get());
    if (glslang_program_link(program.get(), GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT) == 0)
        return Error{Code::invalid, glslang_program_get_info_log(program.get())};
    glslang_program_SPIRV_generate(program.get(), input.stage);
    return std::string{reinterpret_cast<const char*>(glslang_program_SPIRV_get_ptr(program.get())),
                       glslang_program_SPIRV_get_size(program.get()) * sizeof(unsigned)};
}

#ifdef TIERLINE_WITH_METAL
Result<std::string> to_metal(const std::string& spirv) {
    std::vector<SpvId> words(spirv.size() / sizeof(SpvId));
    std::memcpy(words.data(), spirv.data(), words.size() * sizeof(SpvId));
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) return Error{Code::limit, "SPIRV-Cross has no memory"};
    const OnExit destroy{[context] { spvc_context_destroy(context); }};
    spvc_parsed_ir parsed = nullptr;
    spvc_compiler compiler = nullptr;
    spvc_compiler_options options = nullptr;
    const char* metal = nullptr;
    // SDL numbers a stage's textures, samplers and uniform buffers from 0, as the bindings in their sets do.
    if (spvc_context_parse_spirv(context, words.data(), words.size(), &parsed) == SPVC_SUCCESS &&
        spvc_context_create_compiler(context, SPVC_BACKEND_MSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ==
            SPVC_SUCCESS &&
        spvc_compiler_create_compiler_options(compiler, &options) == SPVC_SUCCESS &&
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_MSL_ENABLE_DECORATION_BINDING, SPVC_TRUE) ==
            SPVC_SUCCESS &&
        spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS &&
        spvc_compiler_compile(compiler, &metal) == SPVC_SUCCESS)
        return std::string{metal};
    return Error{Code::invalid, spvc_context_get_last_error_string(context)};
}
#endif

}  // namespace

SDL_GPUShaderFormat compiled_formats() {
#ifdef TIERLINE_WITH_METAL
    return SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_MSL;
#else
    return SDL_GPU_SHADERFORMAT_SPIRV;
#endif
}

Result<std::string> compile_glsl(const std::string& source, SDL_GPUShaderStage stage,
                                 [[maybe_unused]] SDL_GPUShaderFormat format) {
    Result<std::string> spirv = to_spirv(source, stage);
#ifdef TIERLINE_WITH_METAL
    if (spirv && format == SDL_GPU_SHADERFORMAT_MSL) return to_metal(*spirv);
#endif
    return spirv;
}

}  // namespace tierline::detail::gpu
