#pragma once

#include <cstdint>
#include <memory>

#include <tierline/detail/api.hpp>
#include <tierline/material.hpp>
#include <tierline/surface.hpp>
#include <tierline/triangles.hpp>

#include <tierline/detail/hide_macros.hpp>

struct SDL_GPUCommandBuffer;
struct SDL_GPUDevice;
struct SDL_GPUTexture;

namespace tierline {

/// A colour target with one sample a pixel, such as the swapchain's texture. It may differ in each call.
struct SdlGpuTarget {
    SDL_GPUTexture* texture = nullptr;
    Size size{};
    int format = 0;  ///< Its `SDL_GPUTextureFormat`.
};

/// Draws lists with SDL 3's GPU API, on Vulkan or Metal. It records into the game's command buffer, and never submits
/// or waits. A `TextureHandle` of the game's own is the address of an `SDL_GPUTexture`.
class TIERLINE_SDL_GPU_API SdlGpuRenderer {
public:
    /// The `SDL_GPUShaderFormat`s to give to `SDL_CreateGPUDevice`.
    [[nodiscard]] static std::uint32_t shader_formats();

    /// The device must outlive this, or its next `device_reset`. Refuses a null one, one that takes none of
    /// `shader_formats`, and options out of range. SDL does not tell a device's largest texture, so with no
    /// `max_texture_side` that is taken to be 8192, or 4096 on Android.
    static Result<SdlGpuRenderer> make(SDL_GPUDevice* device, DeviceOptions options = {});
    SdlGpuRenderer(SdlGpuRenderer&& other) noexcept;
    SdlGpuRenderer& operator=(SdlGpuRenderer&& other) noexcept;
    ~SdlGpuRenderer();

    /// Records a copy pass and then render passes. No pass may be open in `commands`, and none is open in `on_marker`
    /// or afterwards. Submit the command buffers in the order of these calls; any number may be in flight.
    /// Draws nothing and returns `invalid` for a null pointer or a size out of range, `unsupported` for an sRGB format
    /// or one that the device cannot draw into, `limit` if the device has no memory, and `busy` inside its own
    /// `on_marker`. After drawing the rest, it returns `invalid` if a shader does not compile.
    /// Cost: as that of `GlRenderer::render`.
    Status render(const DrawList& list, SDL_GPUCommandBuffer* commands, const SdlGpuTarget& target,
                  const RenderOptions& options = {});

    /// Compiles a shader now, and not in the first frame that shows it. An error has the shader's name, and the
    /// compiler's message with the line in its source.
    Result<void> compile(const Shader& shader);

    /// Releases all that it holds, and starts again on this device. Call it with the replacement of a lost device,
    /// before you destroy that. Call it with the same device if a command buffer from `render` was not submitted.
    /// Refuses what `make` does, and then changes nothing. Not inside `on_marker`.
    Result<void> device_reset(SDL_GPUDevice* device);

    /// Of the last `render`.
    [[nodiscard]] std::uint64_t draw_calls() const;

private:
    class Impl;
    explicit SdlGpuRenderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
