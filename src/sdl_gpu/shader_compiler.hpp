#pragma once

#include <string>

#include <SDL3/SDL_gpu.h>

#include <tierline/detail/api.hpp>
#include <tierline/result.hpp>

namespace tierline::detail::gpu {

/// Those that this build can compile to.
[[nodiscard]] SDL_GPUShaderFormat compiled_formats();

/// Turns GLSL for Vulkan into SPIR-V, or into Metal's language. An error has the compiler's message.
TIERLINE_SDL_GPU_API Result<std::string> compile_glsl(const std::string& source, SDL_GPUShaderStage stage,
                                                      SDL_GPUShaderFormat format);

[[nodiscard]] inline const char* entry_point(SDL_GPUShaderFormat format) {
    return format == SDL_GPU_SHADERFORMAT_MSL ? "main0" : "main";
}

}  // namespace tierline::detail::gpu
