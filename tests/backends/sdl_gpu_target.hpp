#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <SDL3/SDL.h>

#include <tierline/sdl_gpu_renderer.hpp>

#include "backends/target.hpp"

namespace tierline::test {

/// A device with the validation layers, and what a game would create on it. It throws if it cannot be set up.
class GpuDevice {
public:
    GpuDevice();
    GpuDevice(const GpuDevice&) = delete;
    GpuDevice& operator=(const GpuDevice&) = delete;
    ~GpuDevice();

    [[nodiscard]] SDL_GPUDevice* get() const { return device_; }
    /// It lasts as long as the device.
    [[nodiscard]] SdlGpuTarget make_target(Size size,
                                           SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM);
    void upload(const Bitmap& pixels, const SdlGpuTarget& target);
    /// Call the result after the commands have been submitted.
    [[nodiscard]] std::function<Bitmap()> download(SDL_GPUCommandBuffer* commands, const SdlGpuTarget& target);
    [[nodiscard]] Bitmap read(const SdlGpuTarget& target);

private:
    [[nodiscard]] std::shared_ptr<SDL_GPUTransferBuffer> make_transfer(Size size, SDL_GPUTransferBufferUsage usage);

    SDL_GPUDevice* device_ = nullptr;
    std::vector<SDL_GPUTexture*> textures_;
};

}  // namespace tierline::test
