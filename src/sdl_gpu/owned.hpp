#pragma once

#include <memory>

#include <SDL3/SDL_gpu.h>

namespace tierline::detail::gpu {

/// SDL frees an object only when the command buffers that use it have finished.
struct Release {
    SDL_GPUDevice* device = nullptr;  ///< Null for what the game owns.

    void operator()(SDL_GPUTexture* texture) const {
        if (device != nullptr) SDL_ReleaseGPUTexture(device, texture);
    }
    void operator()(SDL_GPUBuffer* buffer) const { SDL_ReleaseGPUBuffer(device, buffer); }
    void operator()(SDL_GPUTransferBuffer* buffer) const { SDL_ReleaseGPUTransferBuffer(device, buffer); }
    void operator()(SDL_GPUSampler* sampler) const { SDL_ReleaseGPUSampler(device, sampler); }
    void operator()(SDL_GPUShader* shader) const { SDL_ReleaseGPUShader(device, shader); }
    void operator()(SDL_GPUGraphicsPipeline* pipeline) const { SDL_ReleaseGPUGraphicsPipeline(device, pipeline); }
};

template <class T>
using Owned = std::unique_ptr<T, Release>;

template <class T>
[[nodiscard]] Owned<T> own(SDL_GPUDevice* device, T* made) {
    return {made, Release{device}};
}

}  // namespace tierline::detail::gpu
