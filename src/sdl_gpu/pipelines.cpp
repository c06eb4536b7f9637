#include "sdl_gpu/pipelines.hpp"

#include <array>
#include <utility>

#include "sdl_gpu/shader_compiler.hpp"

namespace tierline::detail::gpu {
namespace {

SDL_GPUBlendFactor factor(BlendFactor name) {
    switch (name) {
        case BlendFactor::zero: return SDL_GPU_BLENDFACTOR_ZERO;
        case BlendFactor::one: return SDL_GPU_BLENDFACTOR_ONE;
        case BlendFactor::target_color: return SDL_GPU_BLENDFACTOR_DST_COLOR;
        case BlendFactor::one_minus_source_alpha: return SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
        case BlendFactor::one_minus_target_alpha: return SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_ALPHA;
    }
    return SDL_GPU_BLENDFACTOR_ZERO;
}

SDL_GPUGraphicsPipeline* create_pipeline(SDL_GPUDevice* device, SDL_GPUShader* vertex, SDL_GPUShader* fragment,
                                         BlendFactors blend, SDL_GPUTextureFormat format) {
    static constexpr SDL_GPUVertexBufferDescription buffer{0, sizeof(PreparedInstance),
                                                           SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0};
    static constexpr std::array<SDL_GPUVertexAttribute, 2> attributes{
        {{0, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT4, 0}, {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT3, 16}}};
    SDL_GPUColorTargetDescription target{};
    target.format = format;
    target.blend_state.enable_blend = true;
    target.blend_state.src_color_blendfactor = factor(blend.source);
    target.blend_state.dst_color_blendfactor = factor(blend.target);
    target.blend_state.src_alpha_blendfactor = factor(blend.source_alpha);
    target.blend_state.dst_alpha_blendfactor = factor(blend.target_alpha);
    target.blend_state.color_blend_op = target.blend_state.alpha_blend_op = SDL_GPU_BLENDOP_ADD;
    SDL_GPUGraphicsPipelineCreateInfo info{};
    info.vertex_shader = vertex;
    info.fragment_shader = fragment;
    info.vertex_input_state = {&buffer, 1, attributes.data(), attributes.size()};
    info.primitive_type = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP;
    // Clamping instead needs an optional feature of Vulkan.
    info.rasterizer_state.enable_depth_clip = true;
    info.target_info.color_target_descriptions = &target;
    info.target_info.num_color_targets = 1;
    return SDL_CreateGPUGraphicsPipeline(device, &info);
}

}  // namespace

Result<void> Pipelines::compile(const Program& program) {
    const Result<Compiled>& compiled = programs_.find(program, [this](const Program& each) { return build(each); });
    if (!compiled) return compiled.error();
    return {};
}

SDL_GPUGraphicsPipeline* Pipelines::find(const DrawRange& range, SDL_GPUTextureFormat target, Status& status) {
    Compiled* compiled =
        programs_.find_usable(range.program, [this](const Program& each) { return build(each); }, status);
    if (compiled == nullptr) return nullptr;
    for (const Variant& variant : compiled->variants) {
        if (variant.blend == range.blend && variant.target == target) return variant.pipeline.get();
    }
    auto pipeline =
        own(device_, create_pipeline(device_, compiled->vertex.get(), compiled->fragment.get(), range.blend, target));
    if (!pipeline) {
        status = {Code::limit, "the device could not make a pipeline"};
        return nullptr;
    }
    return compiled->variants.emplace_back(Variant{range.blend, target, std::move(pipeline)}).pipeline.get();
}

Result<Pipelines::Compiled> Pipelines::build(const Program& program) const {
    const ShaderSource source = shader_source(Glsl::vulkan, program);
    Result<Owned<SDL_GPUShader>> fragment = build(source.fragment, SDL_GPU_SHADERSTAGE_FRAGMENT);
    if (!fragment) return fragment.error();
    Result<Owned<SDL_GPUShader>> vertex = build(source.vertex, SDL_GPU_SHADERSTAGE_VERTEX);
    if (!vertex) return vertex.error();
    return Compiled{*std::move(vertex), *std::move(fragment)};
}

Result<Owned<SDL_GPUShader>> Pipelines::build(const std::string& source, SDL_GPUShaderStage stage) const {
    const Result<std::string> code = compile_glsl(source, stage, format_);
    if (!code) return code.error();
    const bool is_vertex = stage == SDL_GPU_SHADERSTAGE_VERTEX;
    SDL_GPUShaderCreateInfo info{};
    info.code_size = code->size();
    info.code = reinterpret_cast<const Uint8*>(code->data());
    info.entrypoint = entry_point(format_);
    info.format = format_;
    info.stage = stage;
    info.num_samplers = is_vertex ? 2 : fragment_samplers;
    info.num_uniform_buffers = is_vertex ? 1 : 0;
    Owned<SDL_GPUShader> shader = own(device_, SDL_CreateGPUShader(device_, &info));
    if (!shader) return Error{Code::unsupported, SDL_GetError()};
    return shader;
}

}  // namespace tierline::detail::gpu
