#include <tierline/sdl_gpu_renderer.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "draw/device/device.hpp"
#include "draw/list/walker.hpp"
#include "sdl_gpu/pipelines.hpp"
#include "sdl_gpu/resources.hpp"
#include "sdl_gpu/shader_compiler.hpp"

namespace tierline {
namespace {

/// Vulkan promises the first. Every device outside Android has the second, and SDL allows no more than the last.
#ifdef __ANDROID__
constexpr int usual_texture_side = 4096;
#else
constexpr int usual_texture_side = 8192;
#endif
constexpr int largest_texture_side = 16384;

Status check_target(SDL_GPUDevice* device, const SdlGpuTarget& target) {
    if (target.texture == nullptr)
        return detail::invalid("`target` has no texture; skip the frame if the swapchain gives none");
    if (!detail::is_target_size(target.size)) return detail::bad_target_size;
    if (target.format <= SDL_GPU_TEXTUREFORMAT_INVALID || target.format > SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM_SRGB)
        return detail::invalid("`target.format` is not the SDL_GPUTextureFormat of a colour target");
    const auto format = static_cast<SDL_GPUTextureFormat>(target.format);
    if (format == SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB || format == SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM_SRGB)
        return {
            Code::unsupported,
            "an sRGB target would encode the colours twice; use SDL_GPU_SWAPCHAINCOMPOSITION_SDR or a UNORM texture"};
    if (!SDL_GPUTextureSupportsFormat(device, format, SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET))
        return {Code::unsupported, "the device cannot draw into `target.format`"};
    return {};
}

}  // namespace

/// All that a renderer holds on one device. It carries out prepared frames.
class SdlGpuRenderer::Impl {
public:
    Impl(SDL_GPUDevice* device, SDL_GPUShaderFormat format, const DeviceOptions& given)
        : options(given), pipelines(device, format), device_(device), resources_(device) {}

    Status render(const DrawList& list, SDL_GPUCommandBuffer* commands, const SdlGpuTarget& target,
                  const RenderOptions& how) {
        if (commands == nullptr) return detail::invalid("`commands` is null");
        if (const Status checked = check_target(device_, target); !checked) return checked;
        return detail::unless_nested(rendering_, [&] {
            draw_calls = 0;
            if (!std::exchange(is_complete_, false)) {
                resources_.clear();
                preparer_.reset();
            }
            pipelines.drop_dead_programs();
            const PreparedFrame& frame = preparer_.prepare(list, target.size, how);
            if (!resources_.update(frame, commands))
                return Status{Code::limit, "the device could not make a texture or a buffer"};
            Status status = frame.status;
            for (const PreparedPass& pass : frame.passes) {
                const bool is_own = pass.target == 0;
                if (is_own) is_complete_ = is_complete_ || status != Code::limit;
                const SdlGpuTarget into = is_own ? target
                                                 : SdlGpuTarget{resources_.binding(pass.target).texture, pass.size,
                                                                detail::gpu::image_format};
                detail::note_failure(status, draw(frame, pass, commands, into));
                if (pass.marker != nullptr) how.on_marker(*pass.marker);
            }
            return status;
        });
    }

    DeviceOptions options;
    detail::gpu::Pipelines pipelines;
    std::uint64_t draw_calls = 0;

private:
    [[nodiscard]] int texture_side() const {
        return options.max_texture_side != 0 ? std::min(options.max_texture_side, largest_texture_side)
                                             : usual_texture_side;
    }

    Status draw(const PreparedFrame& frame, const PreparedPass& pass, SDL_GPUCommandBuffer* commands,
                const SdlGpuTarget& target) {
        if (!pass.clear && pass.ranges.empty()) return {};
        const Color clear = pass.clear.value_or(Color{});
        const auto fraction = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        SDL_GPUColorTargetInfo info{};
        info.texture = target.texture;
        info.clear_color = {fraction(clear.r), fraction(clear.g), fraction(clear.b), fraction(clear.a)};
        info.load_op = pass.clear ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD;
        info.store_op = SDL_GPU_STOREOP_STORE;
        SDL_GPURenderPass* open = SDL_BeginGPURenderPass(commands, &info, 1, nullptr);
        if (open == nullptr) return detail::invalid("SDL cannot begin a render pass; end the pass that is open");
        const detail::OnExit end{[open] { SDL_EndGPURenderPass(open); }};
        if (pass.ranges.empty()) return {};

        const SDL_GPUViewport viewport{0, 0, static_cast<float>(pass.size.width), static_cast<float>(pass.size.height),
                                       0, 1};
        const SDL_GPUBufferBinding instances{resources_.instances(), 0};
        const std::array tables{resources_.binding(frame.tables[0]), resources_.binding(frame.tables[1])};
        SDL_SetGPUViewport(open, &viewport);
        Status status;
        for (const DrawRange& range : pass.ranges) {
            SDL_GPUGraphicsPipeline* pipeline =
                pipelines.find(range, static_cast<SDL_GPUTextureFormat>(target.format), status);
            if (pipeline == nullptr) continue;
            std::array<SDL_GPUTextureSamplerBinding, detail::gpu::fragment_samplers> textures{};
            std::ranges::transform(range.textures, textures.begin(),
                                   [this](TextureId id) { return resources_.binding(id); });
            textures.back() = tables[0];
            const std::array<float, 12> uniforms = shader_uniforms(pass, range, 1);
            SDL_BindGPUGraphicsPipeline(open, pipeline);
            SDL_BindGPUVertexBuffers(open, 0, &instances, 1);
            SDL_BindGPUVertexSamplers(open, 0, tables.data(), tables.size());
            SDL_BindGPUFragmentSamplers(open, 0, textures.data(), textures.size());
            SDL_PushGPUVertexUniformData(commands, 0, uniforms.data(), sizeof uniforms);
            SDL_DrawGPUPrimitives(open, range.vertex_count, range.count, 0, range.first);
            ++draw_calls;
        }
        return status;
    }

    SDL_GPUDevice* device_;
    FramePreparer preparer_ = *FramePreparer::make({.runs_shaders = true, .max_texture_side = texture_side()});
    detail::gpu::Resources resources_;
    bool is_complete_ = true;  ///< The device holds all that the preparer believes.
    bool rendering_ = false;
};

std::uint32_t SdlGpuRenderer::shader_formats() {
    return detail::gpu::compiled_formats();
}

Result<SdlGpuRenderer> SdlGpuRenderer::make(SDL_GPUDevice* device, DeviceOptions options) {
    if (device == nullptr) return Error{Code::invalid, "`device` is null"};
    if (const auto checked = detail::check_texture_side(options.max_texture_side); !checked) return checked.error();
    const SDL_GPUShaderFormat shared = SDL_GetGPUShaderFormats(device) & shader_formats();
    if (shared == 0) {
        return Error{Code::unsupported, std::string{"no shader can be compiled for SDL's driver "} +
                                            SDL_GetGPUDeviceDriver(device) +
                                            "; create the device with `SdlGpuRenderer::shader_formats()`"};
    }
    const bool takes_spirv = (shared & SDL_GPU_SHADERFORMAT_SPIRV) != 0;
    auto impl = std::make_unique<Impl>(device, takes_spirv ? SDL_GPU_SHADERFORMAT_SPIRV : shared, options);
    for (const Program::Kind kind : {Program::Kind::quads, Program::Kind::sprites}) {
        if (const Result<void> compiled = impl->pipelines.compile({kind}); !compiled)
            return Error{Code::unsupported, "the device refuses a shader: " + compiled.error().message};
    }
    return SdlGpuRenderer{std::move(impl)};
}

SdlGpuRenderer::SdlGpuRenderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
SdlGpuRenderer::SdlGpuRenderer(SdlGpuRenderer&&) noexcept = default;
SdlGpuRenderer& SdlGpuRenderer::operator=(SdlGpuRenderer&&) noexcept = default;
SdlGpuRenderer::~SdlGpuRenderer() = default;

Status SdlGpuRenderer::render(const DrawList& list, SDL_GPUCommandBuffer* commands, const SdlGpuTarget& target,
                              const RenderOptions& options) {
    return impl_->render(list, commands, target, options);
}

Result<void> SdlGpuRenderer::compile(const Shader& shader) {
    return impl_->pipelines.compile({Program::Kind::materials, shader});
}

Result<void> SdlGpuRenderer::device_reset(SDL_GPUDevice* device) {
    Result<SdlGpuRenderer> fresh = make(device, impl_->options);
    if (!fresh) return fresh.error();
    *this = *std::move(fresh);
    return {};
}

std::uint64_t SdlGpuRenderer::draw_calls() const {
    return impl_->draw_calls;
}

}  // namespace tierline
