#include "backends/sdl_gpu_target.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "backends/driver_leaks.hpp"
#include "core/memory.hpp"

namespace tierline::test {
namespace {

SDL_GPUTextureRegion all_of(const SdlGpuTarget& target) {
    return {target.texture,
            0,
            0,
            0,
            0,
            0,
            static_cast<Uint32>(target.size.width),
            static_cast<Uint32>(target.size.height),
            1};
}

class GpuTarget : public Target {
public:
    GpuTarget(Size size, DeviceOptions options)
        : target_(device_->make_target(size)), renderer_(*SdlGpuRenderer::make(device_->get(), options)) {}

    Status render(const DrawList& list, const RenderOptions& options) override {
        commands_ = SDL_AcquireGPUCommandBuffer(device_->get());
        const detail::OnExit submit{[this] { EXPECT_TRUE(SDL_SubmitGPUCommandBuffer(commands_)); }};
        return renderer_.render(list, commands_, target_, options);
    }
    Bitmap read() override { return device_->read(target_); }
    std::function<Bitmap()> snapshot() override { return device_->download(commands_, target_); }

    void lose_device() override {
        auto replacement = std::make_unique<GpuDevice>();
        EXPECT_TRUE(renderer_.device_reset(replacement->get()));
        device_ = std::move(replacement);
        target_ = device_->make_target(target_.size);
    }
    TextureHandle games_texture(const Bitmap& bitmap) override {
        const SdlGpuTarget texture = device_->make_target(bitmap.size());
        device_->upload(bitmap, texture);
        return std::bit_cast<std::uintptr_t>(texture.texture);
    }
    Result<void> compile(const Shader& shader) override { return renderer_.compile(shader); }
    [[nodiscard]] std::uint64_t draw_calls() const override { return renderer_.draw_calls(); }

private:
    std::unique_ptr<GpuDevice> device_ = std::make_unique<GpuDevice>();
    SdlGpuTarget target_;
    SdlGpuRenderer renderer_;
    SDL_GPUCommandBuffer* commands_ = nullptr;
};

}  // namespace

GpuDevice::GpuDevice() {
    [[maybe_unused]] const DriverStart driver_start;
#ifdef __linux__
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
#endif
    // SDL says at this level if the layers are missing.
    SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU, SDL_LOG_PRIORITY_WARN);
    const auto open = [] {
        return SDL_InitSubSystem(SDL_INIT_VIDEO) ? SDL_CreateGPUDevice(SdlGpuRenderer::shader_formats(), true, nullptr)
                                                 : nullptr;
    };
    // This device keeps the driver and the layers loaded. NVIDIA's driver fails after about 14 loads in one process,
    // and what the globals of an unloaded library hold counts as a leak.
    static SDL_GPUDevice* const first = open();
    if (first != nullptr) device_ = open();
    if (device_ == nullptr)
        throw std::runtime_error(std::string{"these tests need a Vulkan driver, such as Mesa's lavapipe: "} +
                                 SDL_GetError());
}

GpuDevice::~GpuDevice() {
    for (SDL_GPUTexture* texture : textures_) SDL_ReleaseGPUTexture(device_, texture);
    SDL_DestroyGPUDevice(device_);
}

SdlGpuTarget GpuDevice::make_target(Size size, SDL_GPUTextureFormat format) {
    SDL_GPUTextureCreateInfo info{};
    info.format = format;
    info.usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    info.width = static_cast<Uint32>(size.width);
    info.height = static_cast<Uint32>(size.height);
    info.layer_count_or_depth = info.num_levels = 1;
    return {textures_.emplace_back(SDL_CreateGPUTexture(device_, &info)), size, format};
}

std::shared_ptr<SDL_GPUTransferBuffer> GpuDevice::make_transfer(Size size, SDL_GPUTransferBufferUsage usage) {
    const SDL_GPUTransferBufferCreateInfo info{usage, static_cast<Uint32>(size.width * size.height * 4), 0};
    return {SDL_CreateGPUTransferBuffer(device_, &info),
            [this](SDL_GPUTransferBuffer* buffer) { SDL_ReleaseGPUTransferBuffer(device_, buffer); }};
}

void GpuDevice::upload(const Bitmap& pixels, const SdlGpuTarget& target) {
    const auto transfer = make_transfer(target.size, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
    std::ranges::copy(pixels.pixels(), static_cast<Color*>(SDL_MapGPUTransferBuffer(device_, transfer.get(), false)));
    SDL_UnmapGPUTransferBuffer(device_, transfer.get());
    const SDL_GPUTextureTransferInfo from{transfer.get(), 0, 0, 0};
    const SDL_GPUTextureRegion to = all_of(target);
    SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device_);
    SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUTexture(pass, &from, &to, false);
    SDL_EndGPUCopyPass(pass);
    SDL_SubmitGPUCommandBuffer(commands);
}

std::function<Bitmap()> GpuDevice::download(SDL_GPUCommandBuffer* commands, const SdlGpuTarget& target) {
    const auto transfer = make_transfer(target.size, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD);
    const SDL_GPUTextureRegion from = all_of(target);
    const SDL_GPUTextureTransferInfo to{transfer.get(), 0, 0, 0};
    SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(pass, &from, &to);
    SDL_EndGPUCopyPass(pass);
    return [this, transfer, size = target.size] {
        SDL_WaitForGPUIdle(device_);
        Bitmap picture{size};
        const auto* pixels = static_cast<const Color*>(SDL_MapGPUTransferBuffer(device_, transfer.get(), false));
        std::copy_n(pixels, picture.pixels().size(), picture.pixels().begin());
        SDL_UnmapGPUTransferBuffer(device_, transfer.get());
        return picture;
    };
}

Bitmap GpuDevice::read(const SdlGpuTarget& target) {
    SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device_);
    const std::function<Bitmap()> picture = download(commands, target);
    SDL_SubmitGPUCommandBuffer(commands);
    return picture();
}

std::vector<Backend> all_backends() {
    return {{.name = "sdl_gpu",
             .open = [](Size size, DeviceOptions options) { return std::make_unique<GpuTarget>(size, options); },
             .runs_shaders = true}};
}

}  // namespace tierline::test
