#include "sdl_gpu/resources.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "draw/device/device.hpp"

namespace tierline::detail::gpu {
namespace {

Owned<SDL_GPUSampler> create_sampler(SDL_GPUDevice* device, SDL_GPUFilter filter) {
    SDL_GPUSamplerCreateInfo info{};
    info.min_filter = info.mag_filter = filter;
    info.address_mode_u = info.address_mode_v = info.address_mode_w = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE;
    return own(device, SDL_CreateGPUSampler(device, &info));
}

/// An upload must start at a multiple of its pixel's size.
std::size_t aligned(std::size_t bytes) {
    constexpr std::size_t step = pixel_size(TextureKind::table);
    return (bytes + step - 1) / step * step;
}

/// Calls `create(size)` if the buffer is too small, or much too large, as it is after the frame that loads the art.
template <class Sized, class Create>
bool fit_buffer(Sized& sized, std::size_t bytes, const Create& create) {
    constexpr std::size_t spare = std::size_t{1} << 16U;
    const std::uint64_t wanted = std::uint64_t{bytes} + bytes / 4 + spare;
    if (sized.buffer && bytes <= sized.capacity && sized.capacity / 16 < wanted) return true;
    if (wanted > std::numeric_limits<Uint32>::max()) return false;
    sized = {create(static_cast<Uint32>(wanted)), static_cast<std::size_t>(wanted)};
    return sized.buffer != nullptr;
}

}  // namespace

Resources::Resources(SDL_GPUDevice* device)
    : device_(device),
      nearest_(create_sampler(device, SDL_GPU_FILTER_NEAREST)),
      linear_(create_sampler(device, SDL_GPU_FILTER_LINEAR)) {}

bool Resources::update(const PreparedFrame& frame, SDL_GPUCommandBuffer* commands) {
    for (const TextureId id : frame.dead_textures) textures_[id] = {};
    return nearest_ && linear_ && (!textures_.empty() || create({.size = {1, 1}})) &&
           std::ranges::all_of(frame.new_textures, [this](const NewTexture& texture) { return create(texture); }) &&
           upload(frame, commands);
}

SDL_GPUTextureSamplerBinding Resources::binding(TextureId id) const {
    const Held& held = textures_[id];
    // A device need not be able to filter floats.
    return {held.texture.get(), (held.kind == TextureKind::table ? nearest_ : linear_).get()};
}

bool Resources::create(const NewTexture& texture) {
    if (texture.id >= textures_.size()) textures_.resize(texture.id + 1);
    Held& held = textures_[texture.id];
    held.kind = texture.kind;
    if (texture.kind == TextureKind::games_own) {
        held.texture = own(nullptr, std::bit_cast<SDL_GPUTexture*>(static_cast<std::uintptr_t>(texture.native)));
        return true;
    }
    SDL_GPUTextureCreateInfo info{};
    info.format = texture.kind == TextureKind::table ? SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT : image_format;
    info.usage =
        SDL_GPU_TEXTUREUSAGE_SAMPLER | (texture.kind == TextureKind::target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0);
    info.width = static_cast<Uint32>(texture.size.width);
    info.height = static_cast<Uint32>(texture.size.height);
    info.layer_count_or_depth = info.num_levels = 1;
    held.texture = own(device_, SDL_CreateGPUTexture(device_, &info));
    return held.texture != nullptr;
}

std::size_t Resources::bytes_of(const Upload& upload) const {
    return aligned(static_cast<std::size_t>(upload.area.width) * static_cast<std::size_t>(upload.area.height) *
                   pixel_size(textures_[upload.texture].kind));
}

bool Resources::reserve(std::size_t transfer_bytes, std::size_t instance_bytes) {
    const auto create_transfer = [this](Uint32 size) {
        const SDL_GPUTransferBufferCreateInfo info{SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size, 0};
        return own(device_, SDL_CreateGPUTransferBuffer(device_, &info));
    };
    const auto create_instances = [this](Uint32 size) {
        const SDL_GPUBufferCreateInfo info{SDL_GPU_BUFFERUSAGE_VERTEX, size, 0};
        return own(device_, SDL_CreateGPUBuffer(device_, &info));
    };
    return fit_buffer(transfer_, transfer_bytes, create_transfer) &&
           fit_buffer(instances_, instance_bytes, create_instances);
}

// Both buffers are cycled: SDL takes other memory for one that a frame in flight still reads. The textures keep their
// pixels, and SDL orders each upload after the passes that were recorded before it.
bool Resources::upload(const PreparedFrame& frame, SDL_GPUCommandBuffer* commands) {
    const std::size_t instance_bytes = frame.instances.size_bytes();
    std::size_t total = aligned(instance_bytes);
    for (const Upload& upload : frame.uploads) total += bytes_of(upload);
    if (total == 0) return true;
    if (!reserve(total, instance_bytes)) return false;
    SDL_GPUTransferBuffer* transfer = transfer_.buffer.get();
    auto* mapped = static_cast<std::byte*>(SDL_MapGPUTransferBuffer(device_, transfer, true));
    if (mapped == nullptr) return false;
    const auto for_each_upload = [&](const auto& visit) {
        std::size_t offset = aligned(instance_bytes);
        for (const Upload& upload : frame.uploads) visit(upload, std::exchange(offset, offset + bytes_of(upload)));
    };
    std::ranges::copy(std::as_bytes(frame.instances), mapped);
    for_each_upload([&](const Upload& upload, std::size_t offset) {
        copy_upload(upload, mapped + offset, upload.area.width, textures_[upload.texture].kind);
    });
    SDL_UnmapGPUTransferBuffer(device_, transfer);

    SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
    if (pass == nullptr) return false;
    if (instance_bytes != 0) {
        const SDL_GPUTransferBufferLocation from{transfer, 0};
        const SDL_GPUBufferRegion to{instances(), 0, static_cast<Uint32>(instance_bytes)};
        SDL_UploadToGPUBuffer(pass, &from, &to, true);
    }
    for_each_upload([&](const Upload& upload, std::size_t offset) {
        const auto [x, y, width, height] = std::bit_cast<std::array<Uint32, 4>>(upload.area);
        const SDL_GPUTextureTransferInfo from{transfer, static_cast<Uint32>(offset), width, height};
        const SDL_GPUTextureRegion to{textures_[upload.texture].texture.get(), 0, 0, x, y, 0, width, height, 1};
        SDL_UploadToGPUTexture(pass, &from, &to, false);
    });
    SDL_EndGPUCopyPass(pass);
    return true;
}

}  // namespace tierline::detail::gpu
