#include "gpu.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <tierline/sdl_gpu_renderer.hpp>

namespace tierline::app {
namespace {

template <class T>
T* require_made(T* made, const std::string& action) {
    if (made == nullptr) throw_sdl_error(action);
    return made;
}

using GpuDevice = std::unique_ptr<SDL_GPUDevice, decltype(&SDL_DestroyGPUDevice)>;

GpuDevice make_gpu_device() {
    return {
        require_made(SDL_CreateGPUDevice(SdlGpuRenderer::shader_formats(), false, nullptr), "start Vulkan or Metal"),
        SDL_DestroyGPUDevice};
}

class GpuScreen final : public Screen {
public:
    explicit GpuScreen(const WindowOptions& options)
        : window_(make_window(options.size, SDL_WINDOW_RESIZABLE)), vsync_(options.vsync) {
        claim_window();
    }
    GpuScreen(const GpuScreen&) = delete;
    GpuScreen& operator=(const GpuScreen&) = delete;
    ~GpuScreen() override { SDL_ReleaseWindowFromGPUDevice(device_.get(), window()); }

    [[nodiscard]] Backend backend() const override { return Backend::sdl_gpu; }
    [[nodiscard]] SDL_Window* window() const override { return window_.get(); }

    Status draw(const DrawList& list, Size /*size*/, const RenderOptions& options) override {
        commands_ = require_made(SDL_AcquireGPUCommandBuffer(device_.get()), "start a frame");
        SDL_GPUTexture* texture = nullptr;
        Uint32 width = 0;
        Uint32 height = 0;
        require_sdl(SDL_WaitAndAcquireGPUSwapchainTexture(commands_, window(), &texture, &width, &height),
                    "start a frame");
        // A minimised window has none.
        if (texture == nullptr) return {};
        const Size size{static_cast<int>(width), static_cast<int>(height)};
        return renderer_.render(list, commands_,
                                {texture, size, SDL_GetGPUSwapchainTextureFormat(device_.get(), window())}, options);
    }
    void show() override {
        // SDL reports a lost device only by such a failure.
        if (!SDL_SubmitGPUCommandBuffer(commands_)) device_reset();
    }
    void device_reset() override {
        GpuDevice replacement = make_gpu_device();
        if (const auto reset = renderer_.device_reset(replacement.get()); !reset)
            throw std::runtime_error(reset.error().message);
        SDL_ReleaseWindowFromGPUDevice(device_.get(), window());
        device_ = std::move(replacement);
        claim_window();
    }

private:
    void claim_window() const {
        require_sdl(SDL_ClaimWindowForGPUDevice(device_.get(), window()), "show Vulkan or Metal in a window");
        if (!vsync_ && SDL_WindowSupportsGPUPresentMode(device_.get(), window(), SDL_GPU_PRESENTMODE_IMMEDIATE))
            SDL_SetGPUSwapchainParameters(device_.get(), window(), SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                          SDL_GPU_PRESENTMODE_IMMEDIATE);
    }

    Owned<SDL_Window> window_;
    bool vsync_;
    GpuDevice device_ = make_gpu_device();
    SdlGpuRenderer renderer_ = value_of(SdlGpuRenderer::make(device_.get()));
    SDL_GPUCommandBuffer* commands_ = nullptr;
};

class GpuPicture {
public:
    explicit GpuPicture(Size size) {
        SDL_GPUTextureCreateInfo texture{};
        texture.format = format;
        texture.usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
        texture.width = region_.w = static_cast<Uint32>(size.width);
        texture.height = region_.h = static_cast<Uint32>(size.height);
        texture.layer_count_or_depth = texture.num_levels = region_.d = 1;
        // SDL allows no more, but checks that only in its debug mode.
        if (std::max(size.width, size.height) > 16384)
            throw std::runtime_error("the picture is too large for SDL's GPU API");
        const SDL_GPUTransferBufferCreateInfo transfer{SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, region_.w * region_.h * 4,
                                                       0};
        region_.texture = require_made(SDL_CreateGPUTexture(device_.get(), &texture), "create a picture");
        transfer_ = require_made(SDL_CreateGPUTransferBuffer(device_.get(), &transfer), "create a picture");
    }
    GpuPicture(const GpuPicture&) = delete;
    GpuPicture& operator=(const GpuPicture&) = delete;
    ~GpuPicture() {
        SDL_ReleaseGPUTransferBuffer(device_.get(), transfer_);
        SDL_ReleaseGPUTexture(device_.get(), region_.texture);
    }

    Status render(const DrawList& list, Bitmap& picture, const RenderOptions& options) {
        SDL_GPUCommandBuffer* commands = require_made(SDL_AcquireGPUCommandBuffer(device_.get()), "start a frame");
        const Status status = renderer_.render(list, commands, {region_.texture, picture.size(), format}, options);
        const SDL_GPUTextureTransferInfo to{transfer_, 0, 0, 0};
        SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
        SDL_DownloadFromGPUTexture(pass, &region_, &to);
        SDL_EndGPUCopyPass(pass);
        require_sdl(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device_.get()), "draw a frame");
        const void* pixels =
            require_made(SDL_MapGPUTransferBuffer(device_.get(), transfer_, false), "read the picture");
        std::copy_n(static_cast<const Color*>(pixels), picture.pixels().size(), picture.pixels().begin());
        SDL_UnmapGPUTransferBuffer(device_.get(), transfer_);
        return status;
    }

private:
    static constexpr SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;

    Video video_;
    GpuDevice device_ = make_gpu_device();
    SdlGpuRenderer renderer_ = value_of(SdlGpuRenderer::make(device_.get()));
    SDL_GPUTextureRegion region_{};
    SDL_GPUTransferBuffer* transfer_ = nullptr;
};

}  // namespace

std::unique_ptr<Screen> open_gpu_screen(const WindowOptions& options) {
    return std::make_unique<GpuScreen>(options);
}

RenderPicture open_gpu_picture(Size size) {
    return std::bind_front(&GpuPicture::render, std::make_shared<GpuPicture>(size));
}

}  // namespace tierline::app
