#pragma once

#include <vector>

#include "draw/device/program_cache.hpp"
#include "sdl_gpu/owned.hpp"

namespace tierline::detail::gpu {

/// The samplers of a fragment shader: a range's textures, and then the first table.
inline constexpr Uint32 fragment_samplers = textures_per_range + 1;

/// A pipeline for each program, blend and format that has been drawn.
class Pipelines {
public:
    Pipelines(SDL_GPUDevice* device, SDL_GPUShaderFormat format) : device_(device), format_(format) {}

    [[nodiscard]] Result<void> compile(const Program& program);
    /// It notes in `status` what it leaves out. Null if the range cannot be drawn.
    [[nodiscard]] SDL_GPUGraphicsPipeline* find(const DrawRange& range, SDL_GPUTextureFormat target, Status& status);
    void drop_dead_programs() {
        programs_.sweep([](const Compiled&) {});
    }

private:
    struct Variant {
        BlendFactors blend;
        SDL_GPUTextureFormat target;
        Owned<SDL_GPUGraphicsPipeline> pipeline;
    };
    struct Compiled {
        Owned<SDL_GPUShader> vertex, fragment;
        std::vector<Variant> variants{};
    };

    [[nodiscard]] Result<Compiled> build(const Program& program) const;
    [[nodiscard]] Result<Owned<SDL_GPUShader>> build(const std::string& source, SDL_GPUShaderStage stage) const;

    SDL_GPUDevice* device_;
    SDL_GPUShaderFormat format_;
    ProgramCache<Compiled> programs_;
};

}  // namespace tierline::detail::gpu
